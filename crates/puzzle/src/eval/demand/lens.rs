//! What a player knows without any reasoning about the others, put as formulas to solve.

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

    /// The lens of a player who sees the values `seen`, and has heard so many `facts`.
    pub fn lens<'t>(&self, seen: impl Iterator<Item = &'t Typed>, facts: usize) -> Lens {
        let (mut formulas, mut pins) = (self.formulas.clone(), Vec::new());
        let (rules, variables) = (formulas.len(), self.bounds.len());
        let (mut terms, mut seeing_cost) = (Vec::new(), 0);
        let mut cost = 1 + formulas.iter().map(|formula| formula.extent().cost).sum::<u64>();
        for (place, value) in seen.enumerate() {
            seeing_cost += value.term.extent().cost;
            terms.push(value.term.clone());
            if let Term::Variable(variable) = value.term {
                pins.push((variable, place));
            } else {
                let slot = Typed { term: Term::Variable(variables + place), ..*value };
                formulas.push(Formula::Compare(value.clone(), Relation::EQUAL, slot));
                cost += value.term.extent().cost + 1;
            }
        }
        for &(_, fact) in &self.facts[..facts] {
            formulas.push(fact.clone());
            cost += fact.extent().cost;
        }
        Lens { terms, seeing_cost, bounds: self.bounds.clone(), pins, formulas, rules, cost }
    }
}

/// The formulas that the choices of one view satisfy. They read each value that the player sees from
/// a *slot*: one more variable, after those of the puzzle.
pub(super) struct Lens {
    /// What the player sees, and the steps that it takes to work out.
    pub terms: Vec<Term>,
    pub seeing_cost: u64,
    bounds: Vec<Interval>,
    /// Each variable that is seen as it is, with its place among the `terms`.
    pins: Vec<(usize, usize)>,
    /// The rules, then an equation for each other term, then the facts.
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
