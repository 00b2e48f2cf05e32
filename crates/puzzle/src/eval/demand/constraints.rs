//! What a player knows without any reasoning about the others, put as formulas to solve.

use super::dissent::{self, Seen};
use crate::arithmetic::Relation;
use crate::interval::Interval;
use crate::model::{
    Arena, Formula, FormulaId, Model, Overflow, Term, TermId, Topic, TopicId, Typed,
};
use crate::solver;

/// Each new fact makes every view be searched anew, so only the first few are used.
const MOST_FACTS: usize = 64;

/// What all the players know.
pub(super) struct Rules {
    /// The puzzle's own, and the formulas that have been made for views.
    pub arena: Arena,
    /// Bounds on the variables. They are empty if there is no choice at all.
    bounds: Vec<Interval>,
    /// What `choose` and `where` say beyond that.
    formulas: Vec<FormulaId>,
    /// What has been said that mentions no player, each after the moment from which it is known. A
    /// fact changes no result, but it spares going through the choices that it drops, which may be
    /// endlessly many.
    facts: Vec<(usize, FormulaId)>,
}

impl Rules {
    pub fn new(model: &Model) -> Self {
        let (arena, mut formulas) = model.rules(&model.conditions);
        let variables = model.variables.len();
        let bounds = solver::root_bounds(&arena, &formulas, variables);
        let says_more = |formula: &FormulaId, bounds: &[Interval]| {
            formula.bounds(&arena, bounds, Overflow::Ignored) != Some(Interval::point(1))
        };
        formulas.retain(|formula| bounds.as_ref().is_some_and(|bounds| says_more(formula, bounds)));
        let bounds = bounds.unwrap_or_else(|| vec![Interval::new(1, 0); variables]);
        Self { arena, bounds, formulas, facts: Vec::new() }
    }

    /// Notes the facts in a formula that is said at `moment`.
    pub fn hear(&mut self, formula: FormulaId, moment: usize) {
        for part in formula.conjuncts(&self.arena) {
            let is_new =
                self.facts.len() < MOST_FACTS && self.facts.iter().all(|fact| fact.1 != part);
            if is_new && part.extent(&self.arena).is_plain() {
                self.facts.push((moment + 1, part));
            } else if let Formula::Knows(_, topic, _) = self.arena[part]
                && let Topic::That(known, _) = self.arena[topic]
            {
                // What is known is true.
                self.hear(known, moment);
            }
        }
    }

    /// How many facts are known at `moment`.
    pub fn facts_at(&self, moment: usize) -> usize {
        self.facts.partition_point(|&(from, _)| from <= moment)
    }

    /// For a player who sees the values `seen`, and has heard so many `facts`. If a topic is
    /// `disputed`, they allow only the choices that differ from the truth on it.
    pub fn constraints(
        &mut self,
        seen: Vec<Typed>,
        facts: usize,
        disputed: Option<TopicId>,
    ) -> Constraints {
        let Self { arena, bounds, .. } = self;
        let disputed = disputed.map(|topic| dissent::values(arena, topic)).unwrap_or_default();
        let terms = Vec::from_iter(seen.iter().chain(&disputed).map(|value| value.term));
        let slots =
            Vec::from_iter((0..terms.len()).map(|i| arena.term(Term::Variable(bounds.len() + i))));
        let (mut formulas, mut pins, mut known) =
            (self.formulas.clone(), Vec::new(), Seen::default());
        for (place, value) in seen.iter().enumerate() {
            if let Term::Variable(variable) = arena[value.term] {
                pins.push((variable, place));
            } else {
                formulas.push(arena.compare(value.term, Relation::EQUAL, slots[place], value.span));
                known.insert(arena, value.term, slots[place]);
            }
        }
        if !disputed.is_empty() {
            let own = disputed.iter().zip(&slots[seen.len()..]);
            let differences =
                own.map(|(&value, &slot)| known.differs(arena, value, slot)).collect();
            formulas.push(arena.formula(Formula::Any(differences)));
        }
        formulas.extend(self.facts[..facts].iter().map(|&(_, fact)| fact));
        Constraints {
            seeing_cost: terms.iter().map(|term| term.extent(arena).cost).sum(),
            cost: 1 + formulas.iter().map(|formula| formula.extent(arena).cost).sum::<u64>(),
            bounds: bounds.clone(),
            rules: self.formulas.len(),
            terms,
            pins,
            formulas,
        }
    }
}

/// The formulas that the choices of one view satisfy. They read each value that the player sees from
/// a *slot*: one more variable, after those of the puzzle.
pub(super) struct Constraints {
    /// What the player sees and then what is disputed, and the steps that it takes to work out.
    pub terms: Vec<TermId>,
    pub seeing_cost: u64,
    bounds: Vec<Interval>,
    /// Each variable that is seen as it is, with its place among the `terms`.
    pins: Vec<(usize, usize)>,
    /// The rules, an equation for each other term that is seen, any dispute, and the facts.
    pub formulas: Vec<FormulaId>,
    /// How many of them are rules.
    pub rules: usize,
    /// The steps that it takes to evaluate all the formulas.
    pub cost: u64,
}

impl Constraints {
    pub fn variables(&self) -> usize {
        self.bounds.len()
    }

    /// Sets `bounds` to those of the variables and the slots, for a player who sees these `values`.
    pub fn set_bounds(&self, values: &[i64], bounds: &mut Vec<Interval>) {
        bounds.clone_from(&self.bounds);
        bounds.extend(values.iter().map(|&value| Interval::point(value)));
        for &(variable, place) in &self.pins {
            bounds[variable] = Interval::point(values[place]);
        }
    }
}
