//! Says which choices are to be listed, and proves that they are finitely many.

use super::{Table, enumerate};
use crate::arithmetic::Op;
use crate::error::Fault;
use crate::interval::Interval;
use crate::limits;
use crate::model::{Choice, Condition, Domain, Formula, Model, Overflow, Term};
use crate::solver;

/// The values of some domains that satisfy some conditions. Every range has both its ends.
pub(in crate::eval) struct Space<'a> {
    pub(super) choices: Vec<Choice>,
    pub(super) conditions: Vec<&'a Condition>,
    /// Bounds on each variable, within 64 bits. If one is empty, there is no choice at all.
    pub(super) ranges: Vec<Interval>,
    /// The most choices that can be held.
    pub(super) most: u64,
    pub(super) most_steps: u64,
}

impl<'a> Space<'a> {
    /// All that the players think possible. It fails if they may be endlessly many.
    pub fn of_choices(model: &'a Model) -> Result<Self, Fault> {
        Self::new(model, model.conditions.iter().collect())
    }

    /// The choices that also satisfy `secretly`. It fails if they may be endlessly many.
    pub fn of_candidates(model: &'a Model) -> Result<Self, Fault> {
        Self::new(model, model.conditions.iter().chain(&model.secrets).collect())
    }

    /// The choices in which no variable of a range is above `end`.
    pub fn up_to(model: &'a Model, end: i64) -> Self {
        let mut choices = model.choices.clone();
        for Choice { domain, span, .. } in &mut choices {
            if let Domain::Range(_, last) = domain {
                let least = |last: &Term| vec![(Op::Min, last.clone(), *span)];
                let rest = last.as_deref().map(least).unwrap_or_default();
                *last = Some(Term::Chain(Term::Constant(end).into(), rest).into());
            }
        }
        Self::closed(model, choices, model.conditions.iter().collect())
    }

    fn new(model: &Model, conditions: Vec<&'a Condition>) -> Result<Self, Fault> {
        let mut choices = model.choices.clone();
        if choices.iter().any(|choice| matches!(choice.domain, Domain::Range(_, None))) {
            close_ranges(model, &mut choices, &conditions)?;
        }
        Ok(Self::closed(model, choices, conditions))
    }

    fn closed(model: &Model, choices: Vec<Choice>, conditions: Vec<&'a Condition>) -> Self {
        let cells_in_a_row = (model.variables.len() + model.sights) as u64;
        let most = limits::CANDIDATES.min(limits::CELLS / cells_in_a_row);
        Self { ranges: ranges(&choices), choices, conditions, most, most_steps: model.most_steps }
    }

    /// At least as many as it has choices.
    pub fn volume(&self) -> u64 {
        let sizes = self.choices.iter().map(|choice| match &choice.domain {
            Domain::Range(..) => {
                let range = self.ranges[choice.first];
                (range.high - range.low + 1).clamp(0, u64::MAX.into()) as u64
            }
            Domain::List(columns) => columns[0].len() as u64,
            Domain::Computed(rows) => rows.len() as u64,
        });
        sizes.fold(1, u64::saturating_mul)
    }

    pub fn is_sure_to_fit(&self) -> bool {
        self.volume() <= self.most
    }

    pub fn list(&self) -> Result<Table, Fault> {
        enumerate::list(self)
    }
}

/// Bounds on the variables of any choice that satisfies `formulas`, which must include the
/// membership of each domain. `None` if there is no such choice.
pub(in crate::eval) fn root_bounds(
    variables: usize,
    formulas: &[&Formula],
) -> Option<Vec<Interval>> {
    let mut bounds = vec![Interval::ALL; variables];
    let formulas = formulas.iter().map(|&formula| (formula, true));
    // An end that one variable gets may pass to another in the next round.
    for reach in (0..=60).step_by(6).map(|bits| 1 << bits) {
        if !solver::narrow(formulas.clone(), &mut bounds) {
            return None;
        } else if bounds.iter().all(|bounds| bounds.ends().is_some()) {
            break;
        }
        solver::give_ends(formulas.clone(), &mut bounds, reach);
    }
    solver::narrow(formulas, &mut bounds).then_some(bounds)
}

/// Gives each open range an end beyond which the `conditions` are proved to leave nothing.
fn close_ranges(
    model: &Model,
    choices: &mut [Choice],
    conditions: &[&Condition],
) -> Result<(), Fault> {
    let memberships = Vec::from_iter(choices.iter().map(Choice::membership));
    let formulas = memberships.iter().chain(conditions.iter().map(|condition| &condition.formula));
    let bounds = root_bounds(model.variables.len(), &Vec::from_iter(formulas));
    for choice in choices {
        let Domain::Range(first, last @ None) = &mut choice.domain else { continue };
        let Some(bounds) = &bounds else {
            (*first, *last) = (Term::Constant(1).into(), Some(Term::Constant(0).into()));
            continue;
        };
        let end = bounds[choice.first].high.try_into().map_err(|_| endless(model, choice.first))?;
        *last = Some(Term::Constant(end).into());
    }
    Ok(())
}

fn endless(model: &Model, variable: usize) -> Fault {
    let span = model.variables[variable].span;
    let name = model.source.quote(span);
    let message = match model.secrets.is_empty() {
        true => format!("`{name}` has no end, so the candidates may be endlessly many"),
        false => format!("`secretly` is not seen to put an end to `{name}`"),
    };
    span.fault(
        message,
        format!("say how far to search, with a line such as `secretly {name} <= 100`"),
    )
}

fn ranges(choices: &[Choice]) -> Vec<Interval> {
    let all = Interval::new(i64::MIN.into(), i64::MAX.into());
    let mut ranges: Vec<Interval> = Vec::new();
    for choice in choices {
        let known = if ranges.iter().any(|range| range.is_empty()) { None } else { Some(&ranges) };
        let of = |term: &Term| known.and_then(|r| term.bounds(r, Overflow::Fails)).unwrap_or(all);
        let added: Vec<Interval> = match &choice.domain {
            Domain::Range(first, last) => {
                vec![Interval::new(of(first).low, last.as_deref().map_or(all, of).high)]
            }
            Domain::List(columns) => {
                let points =
                    columns.iter().map(|column| column.iter().map(|&v| Interval::point(v)));
                points.filter_map(|points| points.reduce(Interval::hull)).collect()
            }
            Domain::Computed(rows) => {
                let column = |place| rows.iter().map(move |row: &Vec<Term>| of(&row[place]));
                (0..rows[0].len()).filter_map(|i| column(i).reduce(Interval::hull)).collect()
            }
        };
        ranges.extend(added);
    }
    ranges
}
