use std::fmt;

use crate::{Board, Error, Pair};

/// One of the two players, named for what they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Is told `x + y`.
    Sum,
    /// Is told `x · y`.
    Product,
}

impl Player {
    /// The player who is not this one.
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Sum => Self::Product,
            Self::Product => Self::Sum,
        }
    }

    /// What this player is told when the numbers are `pair`.
    #[inline]
    pub fn told(self, pair: Pair) -> u64 {
        match self {
            Self::Sum => pair.sum(),
            Self::Product => pair.product(),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sum => "sum",
            Self::Product => "product",
        })
    }
}

/// Whether the two numbers may be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Equal {
    /// `x ≤ y`.
    Allowed,
    /// `x < y`.
    Forbidden,
}

/// The rules that both players know: which pairs there are, and who speaks first.
///
/// A game always holds at least one pair.
///
/// ```
/// use sumprod_core::{Equal, Game, Pair, Player};
///
/// let game = Game::new(1, Some(10), Equal::Forbidden, Player::Sum)?;
/// assert!(game.contains(Pair::new(3, 6)));
/// assert!(!game.contains(Pair::new(4, 4)));
/// assert_eq!(game.speaker(3), Player::Product);
/// # Ok::<(), sumprod_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    min: u32,
    max: Option<u32>,
    equal: Equal,
    first: Player,
    horizon_margin: u16,
}

impl Game {
    /// The largest `min` of a game without an upper bound. Its [`Board`] reaches 2.25 · `min`,
    /// which has to fit in a `u32`.
    pub const LARGEST_UNBOUNDED_MIN: u32 = 1_000_000_000;

    /// The game on the numbers from `min` to `max`, both included, or from `min` up.
    ///
    /// # Errors
    ///
    /// [`Error::NoPairs`] if the range holds no pair, and [`Error::MinTooLarge`] if there is no
    /// `max` and `min` is past [`Self::LARGEST_UNBOUNDED_MIN`].
    #[inline]
    pub fn new(min: u32, max: Option<u32>, equal: Equal, first: Player) -> Result<Self, Error> {
        match max {
            Some(max) if max < min || (max == min && equal == Equal::Forbidden) => {
                Err(Error::NoPairs { min, max })
            }
            None if min > Self::LARGEST_UNBOUNDED_MIN => Err(Error::MinTooLarge { min }),
            _ => Ok(Self { min, max, equal, first, horizon_margin: 0 }),
        }
    }

    /// The lower bound.
    pub fn min(&self) -> u32 {
        self.min
    }

    /// The upper bound, if there is one.
    pub fn max(&self) -> Option<u32> {
        self.max
    }

    /// Whether the two numbers may be the same.
    pub fn equal(&self) -> Equal {
        self.equal
    }

    /// Who speaks first.
    pub fn first(&self) -> Player {
        self.first
    }

    /// Who speaks on `turn`, counted from 0.
    #[inline]
    pub fn speaker(&self, turn: u64) -> Player {
        if turn.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// The product player's first turn, 0 or 1. It is the only turn that can decide more pairs
    /// than there are sums.
    pub fn first_product_turn(&self) -> u64 {
        u64::from(self.first == Player::Sum)
    }

    /// Whether `pair` is one of this game's pairs.
    pub fn contains(&self, pair: Pair) -> bool {
        pair.x() >= self.min
            && self.max.is_none_or(|max| pair.y() <= max)
            && (pair.x() < pair.y() || self.equal == Equal::Allowed)
    }

    /// For a game without an upper bound, the sum `3 · min + 10`. A player who holds that sum or
    /// a larger one does not know the pair as long as nobody has said "I know".
    #[inline]
    pub fn horizon(&self) -> Option<u64> {
        self.max.is_none().then(|| 3 * u64::from(self.min) + 10 + u64::from(self.horizon_margin))
    }

    /// The finite set of pairs on which this game can be played exactly.
    #[inline]
    pub fn board(&self) -> Board {
        Board::of(self)
    }

    /// The same game with its horizon further out, for testing that no answer changes.
    #[doc(hidden)]
    #[must_use]
    pub fn with_horizon_margin(self, horizon_margin: u16) -> Self {
        Self { horizon_margin, ..self }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = if self.equal == Equal::Allowed { "≤" } else { "<" };
        write!(f, "{} ≤ x {relation} y", self.min)?;
        if let Some(max) = self.max {
            write!(f, " ≤ {max}")?;
        }
        write!(f, ", the {} player first", self.first)
    }
}
