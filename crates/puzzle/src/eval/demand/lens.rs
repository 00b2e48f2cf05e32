//! What a player knows without any reasoning about the others, put as formulas to solve.

use super::dissent::Seen;
use crate::arithmetic::Relation;
use crate::eval::table::root_bounds;
use crate::interval::Interval;
use crate::model::{Choice, Formula, Model, Overflow, Term, Typed};

/// Each new fact makes every view be searched anew, so only the first few are used.
const MOST_FACTS: usize = 64;

/// What all the players know.
pub(super) struct Rules<'a> {
    /// Bounds on the variables. They are empty if there is no choice at all.
    bounds: Vec<Interval>,
    /// What `choose` and `where` say beyond that.
    formulas: Vec<Formula>,
    /// What has been said that mentions no player, each after the moment from which it is known. A
    /// fact changes no result, but it spares going through the choices that it drops, which may be
    /// endlessly many.
    facts: Vec<(usize, &'a Formula)>,
}

impl<'a> Rules<'a> {
    pub fn new(model: &Model) -> Self {
        let conditions = model.conditions.iter().map(|condition| condition.formula.clone());
        let all = Vec::from_iter(model.choices.iter().map(Choice::membership).chain(conditions));
        let variables = model.variables.len();
        let bounds = root_bounds(variables, &Vec::from_iter(&all))
            .unwrap_or_else(|| vec![Interval::new(1, 0); variables]);
        let is_implied = |formula: &Formula| {
            bounds.iter().any(|bounds| bounds.is_empty())
                || formula.bounds(&bounds, Overflow::Ignored) == Some(Interval::point(1))
        };
        let formulas = all.into_iter().filter(|formula| !is_implied(formula)).collect();
        Self { bounds, formulas, facts: Vec::new() }
    }

    /// Notes the facts in a formula that is said at `moment`.
    pub fn hear(&mut self, formula: &'a Formula, moment: usize) {
        if let Formula::All(parts) = formula {
            parts.iter().for_each(|part| self.hear(part, moment));
        } else if self.facts.len() < MOST_FACTS
            && formula.first_mention().is_none()
            && !self.facts.iter().any(|&(_, fact)| std::ptr::eq(fact, formula))
        {
            self.facts.push((moment + 1, formula));
        }
    }

    /// How many facts are known at `moment`.
    pub fn facts_at(&self, moment: usize) -> usize {
        self.facts.partition_point(|&(from, _)| from <= moment)
    }

    /// The lens of a player who sees the values `seen`, and has heard so many `facts`. If any values
    /// are `disputed`, it shows only the choices that differ from the truth in one of them.
    pub fn lens(&self, seen: &[&Typed], facts: usize, disputed: &[Typed]) -> Lens {
        let slot = |place, value: &Typed| Typed {
            term: Term::Variable(self.bounds.len() + place),
            ..*value
        };
        let (mut formulas, mut pins, mut slots) = (self.formulas.clone(), Vec::new(), Vec::new());
        let mut cost = 1 + formulas.iter().map(|formula| formula.extent().cost).sum::<u64>();
        for (place, &value) in seen.iter().enumerate() {
            if let Term::Variable(variable) = value.term {
                pins.push((variable, place));
            } else {
                formulas.push(Formula::Compare(value.clone(), Relation::EQUAL, slot(place, value)));
                cost += value.term.extent().cost + 1;
                slots.push((value, slot(place, value)));
            }
        }
        if !disputed.is_empty() {
            let differs = |(place, value)| Seen(&slots).differs(value, slot(place, value));
            formulas.push(Formula::Any((seen.len()..).zip(disputed).map(differs).collect()));
            cost += disputed.iter().map(|value| 2 * value.term.extent().cost).sum::<u64>();
        }
        for &(_, fact) in &self.facts[..facts] {
            formulas.push(fact.clone());
            cost += fact.extent().cost;
        }
        let terms = Vec::from_iter(seen.iter().copied().chain(disputed).map(|v| v.term.clone()));
        let seeing_cost = terms.iter().map(|term| term.extent().cost).sum();
        let (bounds, rules) = (self.bounds.clone(), self.formulas.len());
        Lens { terms, seeing_cost, bounds, pins, formulas, rules, cost }
    }
}

/// The formulas that the choices of one view satisfy. They read each value that the player sees from
/// a *slot*: one more variable, after those of the puzzle.
pub(super) struct Lens {
    /// What the player sees and then what is disputed, and the steps that it takes to work out.
    pub terms: Vec<Term>,
    pub seeing_cost: u64,
    bounds: Vec<Interval>,
    /// Each variable that is seen as it is, with its place among the `terms`.
    pins: Vec<(usize, usize)>,
    /// The rules, an equation for each other term that is seen, any dispute, and the facts.
    pub formulas: Vec<Formula>,
    /// How many of them are rules.
    pub rules: usize,
    /// The steps that it takes to evaluate all the formulas.
    pub cost: u64,
}

impl Lens {
    pub fn variables(&self) -> usize {
        self.bounds.len()
    }

    /// Sets `bounds` to those of the variables and the slots, for a player who sees these `values`.
    pub fn focus(&self, values: &[i64], bounds: &mut Vec<Interval>) {
        bounds.clone_from(&self.bounds);
        bounds.extend(values.iter().map(|&value| Interval::point(value)));
        for &(variable, place) in &self.pins {
            bounds[variable] = Interval::point(values[place]);
        }
    }
}
