//! The ways in which a game can grow.

use super::games::Rules;
use crate::{Game, contest};

/// A narrow band has at most this many numbers.
const WIDEST_NARROW: u32 = 40;

/// A kind of game, with a meaning for its *size*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It starts at this number. The size is the upper bound.
    From(u32),
    /// It starts at this number or higher up. The size is how many numbers it has.
    Above(u32),
    /// It ends at this number. The size is how many numbers it has.
    To(u32),
    /// It has only a few numbers. The size is the upper bound.
    Narrow,
    /// It is just wide enough to hold twins, which lie 2√x apart. The size is the upper bound.
    Twins,
    /// The size is the lower bound.
    Unbounded,
}

impl Shape {
    /// Every shape, for a strategy whose least bounded games begin at `start`. That is usually 0. Products
    /// behave differently at 0, at 1 and higher up, so each has a shape. `end` is the scope's last upper
    /// bound, if it sets one.
    pub fn all(start: u32, end: Option<u32>) -> Vec<Self> {
        let (next, rest) = (start.saturating_add(1), start.saturating_add(2));
        let mut shapes = vec![Self::From(start), Self::From(next), Self::Above(rest)];
        shapes.extend(end.map(Self::To));
        shapes.extend([Self::Narrow, Self::Twins, Self::Unbounded]);
        shapes
    }

    /// The most `slack` that [`Self::game`] takes at this size.
    pub fn most_slack(self, size: u32) -> u32 {
        match self {
            Self::Above(_) => size,
            Self::Narrow => WIDEST_NARROW - 2,
            Self::From(_) | Self::To(_) | Self::Twins | Self::Unbounded => 0,
        }
    }

    /// A game of this shape and `size`. `slack` moves an `Above` game up, and widens a `Narrow` one.
    pub fn game(self, size: u32, slack: u32, (equal, first): Rules) -> Option<Game> {
        let (min, max) = match self {
            Self::From(min) => (min, Some(size)),
            Self::Above(least) => {
                let min = least.checked_add(slack)?;
                (min, Some(min.checked_add(size.checked_sub(1)?)?))
            }
            Self::To(max) => (max.checked_sub(size.checked_sub(1)?)?, Some(max)),
            Self::Narrow => (size.saturating_sub(1 + slack), Some(size)),
            // 2¼ √x leaves room for a few twins.
            Self::Twins => (size.saturating_sub(size.isqrt() * 9 / 4), Some(size)),
            Self::Unbounded => (size, None),
        };
        Game::new(min, max, equal, first).ok()
    }

    /// The size that `game` has, taken as one of this shape.
    pub fn size_of(self, game: Game) -> u32 {
        match self {
            Self::Above(_) | Self::To(_) => game.board().width().try_into().unwrap_or(u32::MAX),
            Self::From(_) | Self::Narrow | Self::Twins | Self::Unbounded => contest::size(game),
        }
    }

    /// The sizes near which an integer may overflow: the powers of two from 8 up. Narrow bands are cheap,
    /// and also have the roots of the powers, where their products cross one.
    pub fn powers(self) -> impl Iterator<Item = u32> {
        let step = if self == Self::Narrow { 1 } else { 2 };
        (6..64).step_by(step).map(|bits| (1u64 << bits).isqrt() as u32)
    }
}
