//! Reads a term as a straight line in one variable.

use crate::arithmetic::Op;
use crate::model::{Arena, Link, Term, TermId};

/// `slope · x + offset`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub slope: i64,
    pub offset: i64,
}

impl Line {
    /// Only such numbers are solved with. So no root is near the end of the 64-bit range, and what
    /// holds at that end holds for ever after.
    pub fn is_moderate(number: i64) -> bool {
        number.unsigned_abs() < 1 << 62
    }

    pub fn constant(self) -> Option<i64> {
        (self.slope == 0).then_some(self.offset)
    }

    /// `None` if the result is not a straight line, or fails.
    #[inline(always)]
    pub fn combine(self, op: Op, other: Self) -> Option<Self> {
        let slope = match op {
            Op::Add | Op::Subtract => op.apply(self.slope, other.slope)?,
            _ if self.slope == 0 && other.slope == 0 => 0,
            Op::Multiply if self.slope == 0 => self.offset.checked_mul(other.slope)?,
            Op::Multiply if other.slope == 0 => other.offset.checked_mul(self.slope)?,
            // Giving up is always safe.
            _ => return None,
        };
        Some(Self { slope, offset: op.apply(self.offset, other.offset)? })
    }
}

/// Reads terms as lines in the variable `unknown`, where the others have these `values`.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    pub arena: &'a Arena,
    pub values: &'a [i64],
    pub unknown: usize,
}

impl Lines<'_> {
    /// `None` if `term` is not a straight line, or fails.
    #[inline(always)]
    pub(super) fn of(&self, term: TermId) -> Option<Line> {
        match &self.arena[term] {
            Term::Constant(value) => Some(Line { slope: 0, offset: *value }),
            Term::Variable(index) if *index == self.unknown => Some(Line { slope: 1, offset: 0 }),
            Term::Variable(index) => Some(Line { slope: 0, offset: self.values[*index] }),
            Term::Chain(first, rest) => self.of_chain(*first, rest),
            Term::Truth(_) | Term::Spelling(..) | Term::Loop(_) => self.of_constant(term),
        }
    }

    pub(super) fn of_chain(&self, first: TermId, rest: &[Link]) -> Option<Line> {
        let mut line = self.of(first)?;
        for (op, operand, _) in rest {
            line = line.combine(*op, self.of(*operand)?)?;
        }
        Some(line)
    }

    #[cold]
    fn of_constant(&self, term: TermId) -> Option<Line> {
        let is_constant = term.extent(self.arena).variables & 1 << self.unknown == 0;
        let offset =
            is_constant.then(|| term.value(self.arena, &|index| self.values[index]))?.ok()?;
        Some(Line { slope: 0, offset })
    }
}
