//! Expressions: what they are made of, their value for one choice, and their bounds for many.

use super::{Arena, Extent, FormulaId, Loop, TermId};
use crate::arithmetic::Op;
use crate::error::{Fault, Span};
use crate::interval::Interval;
use crate::value::Kind;
use crate::{cost, limits};

/// A term, with its type and its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Typed {
    pub term: TermId,
    pub kind: Kind,
    pub span: Span,
}

/// An operation, its second operand, and the text to blame if it fails.
pub(crate) type Link = (Op, TermId, Span);

/// Variables are known by numbers. The puzzle's own count from 0. From here on they are those of
/// loops, outermost first.
pub(crate) const FIRST_LOOP: usize = 1 << 30;
/// From here on they are the truths of formulas that mention a player or a moment.
pub(crate) const FIRST_MENTION: usize = 1 << 31;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Constant(i64),
    Variable(usize),
    /// Operations applied from left to right.
    Chain(TermId, Vec<Link>),
    /// 1 or 0.
    Truth(FormulaId),
    /// The letter of a string at a place, or without a place its length.
    Spelling(TermId, Option<TermId>, Span),
    Loop(Box<Loop>),
}

/// What bounds make of a value that does not fit in 64 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overflow {
    /// It is a failure, as it would be if the value were worked out.
    Fails,
    /// It is a number like any other. An endless range is full of them.
    Ignored,
}

impl Term {
    pub(super) fn extent(&self, _: TermId, arena: &Arena) -> Extent {
        match self {
            Self::Variable(index @ ..limits::VARIABLES) => {
                Extent { variables: 1 << index, ..Extent::above(1, []) }
            }
            Self::Variable(index @ FIRST_LOOP..) => {
                Extent { outer_loop: Some(*index), ..Extent::above(1, []) }
            }
            Self::Loop(each) => each.extent(arena),
            Self::Constant(_) | Self::Variable(_) => Extent::above(1, []),
            Self::Chain(first, rest) => {
                let operands = [*first].into_iter().chain(rest.iter().map(|link| link.1));
                let cost = rest.iter().map(|link| cost::operation(link.0)).sum();
                Extent::above(cost, operands.map(|operand| operand.extent(arena)))
            }
            Self::Truth(formula) => Extent::above(cost::ROW_BY_ROW, [formula.extent(arena)]),
            Self::Spelling(string, place, _) => {
                let operands = [string].into_iter().chain(place);
                Extent::above(cost::ROW_BY_ROW, operands.map(|operand| operand.extent(arena)))
            }
        }
    }
}

impl TermId {
    /// Its value, given those of the variables that it uses.
    #[inline(always)]
    pub fn value(self, arena: &Arena, variable: &impl Fn(usize) -> i64) -> Result<i64, Fault> {
        match &arena[self] {
            Term::Constant(value) => Ok(*value),
            Term::Variable(index) => Ok(variable(*index)),
            Term::Chain(first, rest) => chain(*first, rest, arena, variable),
            Term::Truth(formula) => formula.truth(arena, variable).map(i64::from),
            Term::Spelling(string, place, span) => {
                spelling(*string, *place, *span, arena, variable)
            }
            Term::Loop(each) => each.value(arena, variable),
        }
    }

    /// Bounds on its value, given bounds on the variables, or `None` if it might fail.
    pub fn bounds(
        self,
        arena: &Arena,
        variables: &[Interval],
        overflow: Overflow,
    ) -> Option<Interval> {
        let of = |term: &Self| term.bounds(arena, variables, overflow);
        match &arena[self] {
            Term::Constant(value) => Some(Interval::point(*value)),
            Term::Variable(index) => Some(variables[*index]),
            Term::Chain(first, rest) => rest.iter().try_fold(of(first)?, |a, (op, b, _)| {
                let result = op.bounds(a, of(b)?)?;
                (overflow == Overflow::Ignored || result.ends().is_some()).then_some(result)
            }),
            Term::Truth(formula) => formula.bounds(arena, variables, overflow),
            Term::Loop(_) => None,
            Term::Spelling(string, place, _) => {
                let letters =
                    of(string)?.only().and_then(|string| arena.letters.get(string as usize));
                let Some(place) = place else {
                    let unknown = Interval::new(0, limits::FILE_BYTES as i128);
                    return Some(letters.map_or(unknown, |all| Interval::point(all.len() as i64)));
                };
                letter(letters?, of(place)?.only()?).map(Interval::point)
            }
        }
    }
}

fn chain(
    first: TermId,
    rest: &[Link],
    arena: &Arena,
    variable: &impl Fn(usize) -> i64,
) -> Result<i64, Fault> {
    rest.iter().try_fold(first.value(arena, variable)?, |a, (op, b, span)| {
        let b = b.value(arena, variable)?;
        if *op == Op::IsPrime {
            return arena.is_prime(a).ok_or_else(|| arena.loops.refusal(*span));
        }
        op.apply(a, b).ok_or_else(|| op.failure(a, b, *span))
    })
}

impl Arena {
    /// 1 or 0, unless the steps for large numbers have run out.
    #[inline]
    pub fn is_prime(&self, number: i64) -> Option<i64> {
        let truth = self.loops.has(0).then(|| Op::IsPrime.apply(number, 0))??;
        self.loops.allows(cost::large_prime_test(number, truth == 1)).then_some(truth)
    }
}

fn spelling(
    string: TermId,
    place: Option<TermId>,
    span: Span,
    arena: &Arena,
    variable: &impl Fn(usize) -> i64,
) -> Result<i64, Fault> {
    let letters = &arena.letters[string.value(arena, variable)? as usize];
    let Some(place) = place else { return Ok(letters.len() as i64) };
    let place = place.value(arena, variable)?;
    letter(letters, place).ok_or_else(|| {
        let message = format!("a string of length {} has no letter {place}", letters.len());
        span.fault(message, "letters count from 1; test `length` first, with `and`")
    })
}

fn letter(letters: &[i64], place: i64) -> Option<i64> {
    letters.get(usize::try_from(place).ok()?.checked_sub(1)?).copied()
}
