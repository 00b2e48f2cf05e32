//! Says which choices are to be listed, and proves that they are finitely many.

use super::{Table, enumerate};
use crate::budget::{Share, Task};
use crate::error::Fault;
use crate::interval::{ENDLESS, Interval};
use crate::model::{Condition, Domain, Model, Overflow, TermId};
use crate::{cost, limits, solver};

/// The values of a puzzle's domains that satisfy some conditions.
#[derive(Clone)]
pub(crate) struct Space<'a> {
    pub(super) model: &'a Model,
    pub(super) conditions: Vec<&'a Condition>,
    /// Bounds on each variable, within 64 bits. They end any range that has no end of its own. If
    /// one is empty, there is no choice at all.
    pub(super) ranges: Vec<Interval>,
    /// The most choices that can be held.
    pub(super) most: u64,
}

impl<'a> Space<'a> {
    /// All that the players think possible. It fails if they may be endlessly many.
    pub fn of_choices(model: &'a Model) -> Result<Self, Fault> {
        let conditions = Vec::from_iter(&model.conditions);
        Ok(Self::new(model, &proved_ends(model, &conditions)?, conditions))
    }

    /// The choices that also satisfy `secretly`. It fails if they may be endlessly many.
    pub fn of_candidates(model: &'a Model) -> Result<Self, Fault> {
        let conditions = Vec::from_iter(model.conditions.iter().chain(&model.secrets));
        Ok(Self::new(model, &proved_ends(model, &conditions)?, conditions))
    }

    /// The choices in which no variable of a range is above `end`.
    pub fn up_to(model: &'a Model, end: i64) -> Self {
        Self::new(
            model,
            &vec![end.into(); model.variables.len()],
            model.conditions.iter().collect(),
        )
    }

    fn new(model: &'a Model, ends: &[i128], conditions: Vec<&'a Condition>) -> Self {
        let cells_in_a_row = (model.variables.len() + model.sights) as u64;
        let most = limits::CANDIDATES.min(limits::CELLS / cells_in_a_row);
        Self { model, ranges: ranges(model, ends), conditions, most }
    }

    /// At least as many as it has choices.
    pub fn volume(&self) -> u64 {
        let sizes = self.model.choices.iter().map(|choice| match &choice.domain {
            Domain::Range(..) => {
                let range = self.ranges[choice.first];
                (range.high - range.low + 1).clamp(0, u64::MAX.into()) as u64
            }
            Domain::List(columns) => columns[0].len() as u64,
            Domain::Computed(rows) => rows.len() as u64,
        });
        sizes.fold(1, u64::saturating_mul)
    }

    /// It is false only if the choices can be counted quickly, and are no more than `most`.
    pub fn may_have_more_than(&self, most: u64) -> bool {
        let budget = self.model.budget.share(Task::Candidates, most * cost::CHOICE);
        self.volume() > most && enumerate::count(&Self { most, ..self.clone() }, &budget).is_err()
    }

    pub fn list(&self, budget: &Share) -> Result<Table, Fault> {
        enumerate::list(self, budget)
    }
}

/// For each variable of an open range, an end beyond which the `conditions` leave nothing.
fn proved_ends(model: &Model, conditions: &[&Condition]) -> Result<Vec<i128>, Fault> {
    let mut ends = vec![ENDLESS; model.variables.len()];
    let open =
        model.choices.iter().filter(|choice| matches!(choice.domain, Domain::Range(_, None)));
    if open.clone().next().is_none() {
        return Ok(ends);
    }
    let (arena, formulas) = model.rules(conditions.iter().copied());
    let bounds = solver::root_bounds(&arena, &formulas, ends.len());
    for variable in open.map(|choice| choice.first) {
        ends[variable] = bounds.as_ref().map_or(-ENDLESS, |bounds| bounds[variable].high);
        if ends[variable] > i64::MAX.into() {
            return Err(endless(model, variable));
        }
    }
    Ok(ends)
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

fn ranges(model: &Model, ends: &[i128]) -> Vec<Interval> {
    let all = Interval::new(i64::MIN.into(), i64::MAX.into());
    let mut ranges: Vec<Interval> = Vec::new();
    for choice in &model.choices {
        let known = if ranges.iter().any(|range| range.is_empty()) { None } else { Some(&ranges) };
        let of = |term: &TermId| {
            known.and_then(|r| term.bounds(&model.arena, r, Overflow::Fails)).unwrap_or(all)
        };
        let added: Vec<Interval> = match &choice.domain {
            Domain::Range(first, last) => {
                vec![Interval::new(
                    of(first).low,
                    last.as_ref().map_or(all, of).high.min(ends[choice.first]),
                )]
            }
            Domain::List(columns) => {
                let points =
                    columns.iter().map(|column| column.iter().map(|&v| Interval::point(v)));
                points.filter_map(|points| points.reduce(Interval::hull)).collect()
            }
            Domain::Computed(rows) => {
                let column = |place| rows.iter().map(move |row: &Vec<TermId>| of(&row[place]));
                (0..rows[0].len()).filter_map(|i| column(i).reduce(Interval::hull)).collect()
            }
        };
        ranges.extend(added);
    }
    ranges
}
