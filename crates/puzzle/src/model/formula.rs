//! Formulas: what they are made of, their truth for one choice, and their bounds for many.

use super::{Arena, Extent, FormulaId, Overflow, Term, TermId, TopicId, Typed};
use crate::arithmetic::Relation;
use crate::error::{Fault, Span};
use crate::interval::Interval;
use crate::syntax::When;
use crate::value::Kind;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Compare(Typed, Relation, Typed),
    /// It means what its part does. The note says how to explain it.
    Noted(FormulaId, Note),
    Not(FormulaId),
    All(Vec<FormulaId>),
    Any(Vec<FormulaId>),
    Earlier(When, FormulaId, Span),
    /// With the number of the player.
    Knows(usize, TopicId, Span),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Note {
    /// One thing to the author, such as `prime(n)`, and so explained as a whole.
    Test(Span),
    /// `some` or `every`.
    Quantifier(Span),
    /// A call, or one item of a quantifier, with each name and the value that it stands for.
    Instance(Span, Vec<(Span, Typed)>),
}

/// What a player knows or does not.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Everything,
    Values(Vec<Typed>, Span),
    That(FormulaId, Span),
    Whether(FormulaId, Span),
}

impl Topic {
    pub fn formula(&self) -> Option<FormulaId> {
        match self {
            Self::That(part, _) | Self::Whether(part, _) => Some(*part),
            Self::Everything | Self::Values(..) => None,
        }
    }

    pub(super) fn extent(&self, _: TopicId, arena: &Arena) -> Extent {
        match self {
            Self::Everything => Extent::above(1, []),
            Self::Values(values, _) => {
                Extent::above(1, values.iter().map(|v| v.term.extent(arena)))
            }
            Self::That(part, _) | Self::Whether(part, _) => part.extent(arena).clone(),
        }
    }
}

impl Formula {
    /// Its parts, other than those inside `knows`.
    pub fn parts(&self) -> &[FormulaId] {
        match self {
            Self::Noted(part, _) | Self::Not(part) | Self::Earlier(_, part, _) => {
                std::slice::from_ref(part)
            }
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Compare(..) | Self::Knows(..) => &[],
        }
    }

    pub(super) fn extent(&self, id: FormulaId, arena: &Arena) -> Extent {
        let of_parts = || Extent::above(1, self.parts().iter().map(|part| part.extent(arena)));
        let mention = |extent| Extent { mentions: vec![id], ..extent };
        match self {
            Self::Compare(left, _, right) => {
                Extent::above(0, [left, right].map(|side| side.term.extent(arena)))
            }
            Self::Knows(_, topic, _) => mention(Extent::above(1, [topic.extent(arena)])),
            Self::Earlier(..) => mention(of_parts()),
            Self::Noted(_, Note::Instance(_, names)) => {
                let (all, values) = (of_parts(), names.iter().map(|(_, v)| v.term.extent(arena)));
                Extent {
                    outer_loop: values.chain([&all]).filter_map(|e| e.outer_loop).min(),
                    ..all
                }
            }
            Self::Noted(..) | Self::Not(_) | Self::All(_) | Self::Any(_) => of_parts(),
        }
    }

    /// The truth that settles this `and` or `or` as soon as one part has it.
    pub fn settling_truth(&self) -> bool {
        matches!(self, Self::Any(_))
    }

    /// The truth of this `and` or `or`. No part after the one that settles it is looked at.
    #[inline]
    pub fn junction<E>(
        &self,
        mut holds: impl FnMut(FormulaId) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let settling = self.settling_truth();
        for &part in self.parts() {
            if holds(part)? == settling {
                return Ok(settling);
            }
        }
        Ok(!settling)
    }
}

impl FormulaId {
    /// The formulas that it joins with `and`, or else just itself.
    pub fn conjuncts(self, arena: &Arena) -> Vec<Self> {
        match &arena[self] {
            Formula::All(parts) => parts.iter().flat_map(|part| part.conjuncts(arena)).collect(),
            Formula::Noted(part, Note::Quantifier(_) | Note::Instance(..)) => part.conjuncts(arena),
            _ => vec![self],
        }
    }

    /// Its truth, given the values of the variables and the truths of its mentions.
    pub fn truth(self, arena: &Arena, variable: &impl Fn(usize) -> i64) -> Result<bool, Fault> {
        match &arena[self] {
            Formula::Compare(left, relation, right) => Ok(relation
                .holds(left.term.value(arena, variable)?, right.term.value(arena, variable)?)),
            Formula::Noted(part, _) => part.truth(arena, variable),
            Formula::Not(part) => Ok(!part.truth(arena, variable)?),
            all @ (Formula::All(_) | Formula::Any(_)) => {
                all.junction(|part| part.truth(arena, variable))
            }
            Formula::Earlier(..) | Formula::Knows(..) => Ok(variable(self.as_variable()) == 1),
        }
    }

    /// Bounds on its truth as 1 or 0, given bounds on the variables, or `None` if it might fail or
    /// is not plain.
    pub fn bounds(
        self,
        arena: &Arena,
        variables: &[Interval],
        overflow: Overflow,
    ) -> Option<Interval> {
        let of = |part: &Self| part.bounds(arena, variables, overflow);
        match &arena[self] {
            Formula::Compare(left, relation, right) => {
                let left = left.term.bounds(arena, variables, overflow)?;
                Some(left.compared(*relation, right.term.bounds(arena, variables, overflow)?))
            }
            Formula::Noted(part, _) => of(part),
            Formula::Not(part) => Some(Interval::point(1).minus(of(part)?)),
            junction @ (Formula::All(parts) | Formula::Any(parts)) => {
                let settled = Interval::point(junction.settling_truth());
                let mut so_far = Interval::point(!junction.settling_truth());
                for part in parts {
                    match of(part)? {
                        truth if truth == settled => return Some(settled),
                        truth => so_far = so_far.hull(truth),
                    }
                }
                Some(so_far)
            }
            Formula::Earlier(..) | Formula::Knows(..) => None,
        }
    }
}

impl Arena {
    /// Adds a comparison that is not in the file's text.
    pub fn compare(
        &mut self,
        left: TermId,
        relation: Relation,
        right: TermId,
        span: Span,
    ) -> FormulaId {
        let [left, right] = [left, right].map(|term| Typed { term, kind: Kind::Integer, span });
        self.formula(Formula::Compare(left, relation, right))
    }

    /// Adds the comparison `term = value`.
    pub fn equals(&mut self, term: TermId, value: i64, span: Span) -> FormulaId {
        let value = self.term(Term::Constant(value));
        self.compare(term, Relation::EQUAL, value, span)
    }
}
