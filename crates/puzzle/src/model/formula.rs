//! Formulas: what they are made of, and what can be said of those that mention no player.

use super::term::Extent;
use super::{Overflow, Typed};
use crate::arithmetic::Relation;
use crate::error::{Fault, Span};
use crate::interval::Interval;

#[derive(Clone)]
pub(crate) enum Formula {
    Compare(Typed, Relation, Typed),
    /// One thing to the author, such as `prime(n)`, and so explained as a whole. It mentions no
    /// player.
    Fact(Box<Formula>, Span),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Earlier(When, Box<Formula>, Span),
    /// With the number of the player.
    Knows(usize, Topic, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Initially,
    Previously,
}

impl When {
    /// The moment that it speaks of. A moment is a count of `say`s played.
    pub fn moment(self, now: usize) -> usize {
        match self {
            Self::Initially => 0,
            Self::Previously => now - 1,
        }
    }
}

/// What a player knows or does not.
#[derive(Clone)]
pub(crate) enum Topic {
    Everything,
    Values(Vec<Typed>, Span),
    That(Box<Formula>, Span),
    Whether(Box<Formula>, Span),
}

impl Topic {
    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::That(part, _) | Self::Whether(part, _) => Some(part),
            Self::Everything | Self::Values(..) => None,
        }
    }

    pub fn extent(&self) -> Extent {
        match self {
            Self::Everything => Extent::above(1, []),
            Self::Values(values, _) => Extent::above(1, values.iter().map(|v| v.term.extent())),
            Self::That(part, _) | Self::Whether(part, _) => part.extent(),
        }
    }
}

impl Formula {
    /// Its parts, other than those inside `knows`.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Fact(part, _) | Self::Not(part) | Self::Earlier(_, part, _) => {
                std::slice::from_ref(part)
            }
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Compare(..) | Self::Knows(..) => &[],
        }
    }

    /// Where it first speaks of a player or an earlier moment. If nowhere, it is *plain*.
    pub fn first_mention(&self) -> Option<Span> {
        match self {
            Self::Earlier(_, _, span) | Self::Knows(_, _, span) => Some(*span),
            _ => self.parts().iter().find_map(Self::first_mention),
        }
    }

    pub fn extent(&self) -> Extent {
        match self {
            Self::Compare(left, _, right) => {
                Extent::above(0, [left.term.extent(), right.term.extent()])
            }
            Self::Knows(_, topic, _) => Extent::above(1, [topic.extent()]),
            _ => Extent::above(1, self.parts().iter().map(Self::extent)),
        }
    }

    /// The truth of a plain formula, given the values of the variables.
    pub fn truth(&self, variable: &impl Fn(usize) -> i64) -> Result<bool, Fault> {
        match self {
            Self::Compare(left, relation, right) => {
                Ok(relation.holds(left.term.value(variable)?, right.term.value(variable)?))
            }
            Self::Fact(part, _) => part.truth(variable),
            Self::Not(part) => Ok(!part.truth(variable)?),
            Self::All(parts) | Self::Any(parts) => {
                self.junction(parts, |part| part.truth(variable))
            }
            Self::Earlier(_, _, span) | Self::Knows(_, _, span) => {
                Err(span.fault("this has no value for one choice alone", "use it in a `say`"))
            }
        }
    }

    /// The truth that settles this `and` or `or` as soon as one part has it.
    pub fn settling_truth(&self) -> bool {
        matches!(self, Self::Any(_))
    }

    /// The truth of this `and` or `or`. No part after the one that settles it is looked at.
    #[inline]
    pub fn junction<'a, E>(
        &self,
        parts: &'a [Self],
        mut holds: impl FnMut(&'a Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let settling = self.settling_truth();
        for part in parts {
            if holds(part)? == settling {
                return Ok(settling);
            }
        }
        Ok(!settling)
    }

    /// Bounds on its truth as 1 or 0, given bounds on the variables, or `None` if it might fail or
    /// is not plain.
    pub fn bounds(&self, variables: &[Interval], overflow: Overflow) -> Option<Interval> {
        match self {
            Self::Compare(left, relation, right) => {
                let left = left.term.bounds(variables, overflow)?;
                Some(left.compared(*relation, right.term.bounds(variables, overflow)?))
            }
            Self::Fact(part, _) => part.bounds(variables, overflow),
            Self::Not(part) => Some(Interval::point(1).minus(part.bounds(variables, overflow)?)),
            Self::All(parts) | Self::Any(parts) => {
                let settled = Interval::point(self.settling_truth());
                let mut so_far = Interval::point(!self.settling_truth());
                for part in parts {
                    match part.bounds(variables, overflow)? {
                        truth if truth == settled => return Some(settled),
                        truth => so_far = so_far.hull(truth),
                    }
                }
                Some(so_far)
            }
            Self::Earlier(..) | Self::Knows(..) => None,
        }
    }
}
