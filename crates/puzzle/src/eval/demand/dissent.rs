//! Puts it as a formula that a member of a view disagrees with the truth on some topic.
//!
//! A view may be endless and still hold only a few such choices, or none. To search for just those
//! is how a player with an endless view can be shown to know.

use hashbrown::HashMap;

use crate::arithmetic::Relation;
use crate::error::Span;
use crate::model::{Arena, Formula, FormulaId, Link, Term, TermId, Topic, TopicId, Typed};
use crate::value::Kind;

/// It is not, if it depends on the players or if every other choice disagrees.
pub(super) fn is_expressible(arena: &Arena, topic: TopicId) -> bool {
    arena[topic] != Topic::Everything && topic.extent(arena).is_plain()
}

/// The values on which a member of the view must agree.
pub(super) fn values(arena: &mut Arena, topic: TopicId) -> Vec<Typed> {
    debug_assert!(is_expressible(arena, topic));
    match arena[topic].clone() {
        Topic::Everything => Vec::new(),
        Topic::Values(values, _) => values,
        Topic::That(part, span) | Topic::Whether(part, span) => {
            vec![Typed { term: arena.term(Term::Truth(part)), kind: Kind::Integer, span }]
        }
    }
}

/// What the player sees, each with the slot that holds its value.
///
/// A slot is known exactly, where bounds on its term would say little. So one who sees `a % 3` is
/// shown to know anything about `a % 3`.
#[derive(Default)]
pub(super) struct Seen {
    /// By the shape of each term.
    slots: HashMap<Term, TermId>,
    /// The lengths of the chains among them. Such a chain may be the start of a longer one.
    lengths: Vec<usize>,
}

impl Seen {
    pub fn insert(&mut self, arena: &Arena, term: TermId, slot: TermId) {
        if let Term::Chain(_, rest) = &arena[term]
            && !self.lengths.contains(&rest.len())
        {
            self.lengths.push(rest.len());
        }
        self.slots.insert(arena[term].clone().shape(), slot);
    }

    /// That `value` is not what its `slot` holds.
    pub fn differs(&self, arena: &mut Arena, value: Typed, slot: TermId) -> FormulaId {
        let term = self.in_term(arena, value.term);
        let Term::Truth(formula) = arena[term] else {
            return arena.compare(term, Relation::UNEQUAL, slot, value.span);
        };
        let cases = [(formula, 0), (arena.formula(Formula::Not(formula)), 1)].map(|(case, own)| {
            let parts = vec![arena.equals(slot, own, Span::default()), case];
            arena.formula(Formula::All(parts))
        });
        arena.formula(Formula::Any(cases.into()))
    }

    fn in_term(&self, arena: &mut Arena, term: TermId) -> TermId {
        if let Some(&slot) = self.slots.get(&arena[term].clone().shape()) {
            return slot;
        }
        let replaced = match arena[term].clone() {
            Term::Chain(first, rest) => self.in_chain(arena, first, &rest),
            Term::Truth(formula) => Term::Truth(self.in_formula(arena, formula)),
            Term::Constant(_) | Term::Variable(_) | Term::Spelling(..) | Term::Loop(_) => {
                return term;
            }
        };
        arena.term(replaced)
    }

    fn in_chain(&self, arena: &mut Arena, first: TermId, rest: &[Link]) -> Term {
        let start = |&length: &usize| {
            Some((
                *self.slots.get(&Term::Chain(first, rest.get(..length)?.to_vec()).shape())?,
                length,
            ))
        };
        let (first, length) =
            self.lengths.iter().find_map(start).unwrap_or_else(|| (self.in_term(arena, first), 0));
        let rest = rest[length..].iter().map(|&(op, b, span)| (op, self.in_term(arena, b), span));
        Term::Chain(first, rest.collect())
    }

    fn in_formula(&self, arena: &mut Arena, formula: FormulaId) -> FormulaId {
        if let Some(&slot) = self.slots.get(&Term::Truth(formula)) {
            return arena.equals(slot, 1, Span::default());
        }
        let node = arena[formula].clone();
        let parts = Vec::from_iter(node.parts().iter().map(|&part| self.in_formula(arena, part)));
        match node {
            Formula::Compare(left, relation, right) => {
                let [a, b] = [left, right].map(|side| self.in_term(arena, side.term));
                arena.compare(a, relation, b, left.span)
            }
            Formula::Not(_) => arena.formula(Formula::Not(parts[0])),
            Formula::Noted(..) | Formula::All(_) => arena.formula(Formula::All(parts)),
            Formula::Any(_) => arena.formula(Formula::Any(parts)),
            Formula::Earlier(..) | Formula::Knows(..) => formula,
        }
    }
}
