//! The ways in which a game can grow.

use std::collections::BTreeSet;

use super::{Scope, with_bounds};
use crate::Question;
use crate::contest::ContestForm::{self, Bjoi, Uva};

/// A kind of game, with a meaning for its *size*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The size is N or s, within the contest's range.
    Contest(ContestForm),
    /// It has up to 40 numbers. The size is the last of them.
    Narrow,
    /// It starts at this number. The size is the upper bound.
    From(u32),
    /// It starts at this number or somewhat above. The size is how many numbers it has.
    Above(u32),
    /// It is just wide enough to hold twins, which lie 2√x apart. The size is its last number.
    Twins,
    /// The size is the lower bound.
    Unbounded,
}

impl Shape {
    /// `example` in a game of this shape and `size`. Where there is a choice, `pick(n)` gives 0 to n.
    pub fn resize(
        self,
        example: Question,
        size: u32,
        pick: impl FnOnce(u32) -> u32,
    ) -> Option<Question> {
        let (min, max) = match self {
            Self::Contest(Uva) => (1, Some(size)),
            Self::Contest(Bjoi) | Self::Unbounded => (size, None),
            Self::Narrow => (size.saturating_sub(1 + pick(38)), Some(size)),
            Self::From(min) => (min, Some(size)),
            Self::Above(least) => {
                let min = least.checked_add(pick(size))?;
                (min, Some(min.checked_add(size.checked_sub(1)?)?))
            }
            Self::Twins => (size.saturating_sub(size.isqrt() * 9 / 4), Some(size)),
        };
        let is_alike = |resized: &Question| match self {
            Self::Contest(form) => {
                ContestForm::of(resized) == Some(form) && form.sizes().contains(&size)
            }
            _ => max.is_some() == example.game().max().is_some(),
        };
        with_bounds(example, min, max).filter(is_alike)
    }

    /// The sizes at which a class ends: the powers of two, and the bounds that the user has set. Narrow
    /// bands also have the roots of the powers, where their products cross one.
    pub fn edges(self, scope: &Scope) -> BTreeSet<u32> {
        let step = if self == Self::Narrow { 1 } else { 2 };
        let powers = (6..64).step_by(step).map(|bits| (1u64 << bits).isqrt() as u32);
        powers.chain(scope.set_bounds()).collect()
    }

    /// Bisects for the largest size at which `example` passes `test`.
    pub fn limit(
        self,
        example: Question,
        scope: &Scope,
        test: impl Fn(&Question) -> bool,
    ) -> Option<u32> {
        let passes = |&size: &u32| self.resize(example, size, |_| 0).is_some_and(|q| test(&q));
        let (mut low, mut high) = (self.edges(scope).into_iter().find(passes)?, u32::MAX);
        while low < high {
            let middle = high - (high - low) / 2;
            if passes(&middle) { low = middle } else { high = middle - 1 }
        }
        Some(low)
    }
}
