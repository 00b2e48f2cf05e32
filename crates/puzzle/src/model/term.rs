//! Expressions: what they are made of, their value for one choice, and their bounds for many.

use std::sync::Arc;

use super::{Formula, Kind};
use crate::arithmetic::Op;
use crate::error::{Fault, Span};
use crate::interval::Interval;

/// A term, with its type and its text.
#[derive(Clone)]
pub(crate) struct Typed {
    pub term: Term,
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum Term {
    Constant(i64),
    Variable(usize),
    /// Operations applied from left to right, each with the text to blame if it fails.
    Chain(Box<Term>, Vec<(Op, Term, Span)>),
    /// 1 or 0, by a formula that mentions no player.
    Truth(Box<Formula>),
    Spelling(Box<Spelling>),
}

/// The letter of a string at a `place`, or without one its length.
#[derive(Clone)]
pub(crate) struct Spelling {
    pub string: Term,
    pub place: Option<Term>,
    /// For each string of the file, its letters, which are strings too.
    pub letters: Arc<[Vec<i64>]>,
    pub span: Span,
}

/// What bounds make of a value that does not fit in 64 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overflow {
    /// It is a failure, as it would be if the value were worked out.
    Fails,
    /// It is a number like any other. An endless range is full of them.
    Ignored,
}

/// How much is in a term or a formula.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub nodes: u64,
    pub depth: usize,
    /// About how many steps it takes for one choice, if it mentions no player.
    pub cost: u64,
    /// A bit for each variable that it uses.
    pub variables: u64,
}

impl Extent {
    /// Of a node with these `parts`, which adds a `cost` of its own.
    pub(super) fn above(cost: u64, parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self { nodes: 1, depth: 1, cost, variables: 0 }, |all, part| Self {
            nodes: all.nodes + part.nodes,
            depth: all.depth.max(part.depth + 1),
            cost: all.cost + part.cost,
            variables: all.variables | part.variables,
        })
    }

    /// How many variables must be chosen before it has a value.
    pub fn needs(self) -> usize {
        (u64::BITS - self.variables.leading_zeros()) as usize
    }
}

impl Term {
    /// Its value, given those of the variables that it uses.
    #[inline]
    pub fn value(&self, variable: &impl Fn(usize) -> i64) -> Result<i64, Fault> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(index) => Ok(variable(*index)),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.value(variable)?, |a, (op, b, span)| {
                    let b = b.value(variable)?;
                    op.apply(a, b).ok_or_else(|| {
                        let (message, hint) = op.failure(a, b);
                        span.fault(message, hint)
                    })
                })
            }
            Self::Truth(formula) => formula.truth(variable).map(i64::from),
            Self::Spelling(spelling) => spelling.value(variable),
        }
    }

    /// Bounds on its value, given bounds on the variables, or `None` if it might fail.
    pub fn bounds(&self, variables: &[Interval], overflow: Overflow) -> Option<Interval> {
        match self {
            Self::Constant(value) => Some(Interval::point(*value)),
            Self::Variable(index) => Some(variables[*index]),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.bounds(variables, overflow)?, |a, (op, b, _)| {
                    let result = op.bounds(a, b.bounds(variables, overflow)?)?;
                    (overflow == Overflow::Ignored || result.ends().is_some()).then_some(result)
                })
            }
            Self::Truth(formula) => formula.bounds(variables, overflow),
            Self::Spelling(spelling) => spelling.bounds(variables, overflow),
        }
    }

    pub fn extent(&self) -> Extent {
        // These two are worked out a choice at a time, and not a column at a time.
        const ROW_BY_ROW: u64 = 8;
        match self {
            Self::Constant(_) => Extent::above(1, []),
            Self::Variable(index) => Extent { variables: 1 << index, ..Extent::above(1, []) },
            Self::Chain(first, rest) => {
                let operands = [&**first].into_iter().chain(rest.iter().map(|step| &step.1));
                Extent::above(
                    rest.iter().map(|step| step.0.cost()).sum(),
                    operands.map(Self::extent),
                )
            }
            Self::Truth(formula) => Extent::above(ROW_BY_ROW, [formula.extent()]),
            Self::Spelling(spelling) => {
                let operands = [&spelling.string].into_iter().chain(&spelling.place);
                Extent::above(ROW_BY_ROW, operands.map(Self::extent))
            }
        }
    }
}

impl Spelling {
    fn value(&self, variable: &impl Fn(usize) -> i64) -> Result<i64, Fault> {
        let letters = &self.letters[self.string.value(variable)? as usize];
        let Some(place) = &self.place else { return Ok(letters.len() as i64) };
        let place = place.value(variable)?;
        let index = usize::try_from(place).ok().and_then(|place| place.checked_sub(1));
        index.and_then(|index| letters.get(index).copied()).ok_or_else(|| {
            let message = format!("a string of length {} has no letter {place}", letters.len());
            self.span.fault(message, "letters count from 1; test `length` first, with `and`")
        })
    }

    fn bounds(&self, variables: &[Interval], overflow: Overflow) -> Option<Interval> {
        let string = self.string.bounds(variables, overflow)?.only();
        let letters = string.and_then(|string| self.letters.get(usize::try_from(string).ok()?));
        let Some(place) = &self.place else {
            let unknown = Interval::new(0, crate::limits::FILE_BYTES as i128);
            return Some(letters.map_or(unknown, |letters| Interval::point(letters.len() as i64)));
        };
        let place = usize::try_from(place.bounds(variables, overflow)?.only()?).ok()?;
        Some(Interval::point(*letters?.get(place.checked_sub(1)?)?))
    }
}
