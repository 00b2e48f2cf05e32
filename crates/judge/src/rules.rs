//! The rules of a contest's game, which a setter may change.

use std::fmt;
use std::ops::RangeInclusive;

use sumprod::{Ending, Equal, Error, Game, Player, Question};

use crate::Contest;

/// The rules of a contest's game. A variant keeps its contest's formats of input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// The input gives the upper bound, and the dialogue ends when one player knows.
    Uva {
        /// The lower bound.
        min: u32,
        /// Whether the two numbers may be the same.
        equal: Equal,
        /// Who speaks first.
        first: Player,
    },
    /// The input gives the lower bound and who speaks first, and the dialogue ends when both know.
    Bjoi {
        /// Whether the two numbers may be the same.
        equal: Equal,
        /// The upper bound, if there is one.
        max: Option<u32>,
    },
}

impl Rules {
    /// The rules of the contest's statement.
    pub fn usual(contest: Contest) -> Self {
        match contest {
            Contest::Uva => Self::Uva { min: 1, equal: Equal::Forbidden, first: Player::Sum },
            Contest::Bjoi => Self::Bjoi { equal: Equal::Allowed, max: None },
        }
    }

    /// The contest whose formats they go with.
    pub fn contest(self) -> Contest {
        match self {
            Self::Uva { .. } => Contest::Uva,
            Self::Bjoi { .. } => Contest::Bjoi,
        }
    }

    /// The words of a command line that give these rules. The usual ones need none.
    pub fn options(self) -> Vec<String> {
        let mut words = Vec::new();
        match self {
            Self::Uva { min, equal, first } => {
                if min != 1 {
                    words.extend(["--min".to_owned(), min.to_string()]);
                }
                if equal == Equal::Allowed {
                    words.push("--equal".to_owned());
                }
                if first == Player::Product {
                    words.extend(["--first".to_owned(), first.to_string()]);
                }
            }
            Self::Bjoi { equal, max } => {
                if equal == Equal::Forbidden {
                    words.push("--distinct".to_owned());
                }
                if let Some(max) = max {
                    words.extend(["--max".to_owned(), max.to_string()]);
                }
            }
        }
        words
    }

    /// The values of N or s whose game has a pair.
    pub(crate) fn sizes(self) -> RangeInclusive<u32> {
        let gap = |equal| u32::from(equal == Equal::Forbidden);
        match self {
            Self::Uva { min, equal, .. } => min.saturating_add(gap(equal))..=u32::MAX,
            Self::Bjoi { max: None, .. } => 0..=u32::MAX,
            Self::Bjoi { equal, max: Some(max) } => 0..=max.saturating_sub(gap(equal)),
        }
    }

    /// Those who may speak first, the sum player before the other.
    pub(crate) fn openers(self) -> &'static [Player] {
        match self {
            Self::Uva { first: Player::Sum, .. } => &[Player::Sum],
            Self::Uva { first: Player::Product, .. } => &[Player::Product],
            Self::Bjoi { .. } => &[Player::Sum, Player::Product],
        }
    }

    /// The question that an input asks.
    pub(crate) fn question(
        self,
        size: u32,
        first: Player,
        unknowns: u64,
    ) -> Result<Question, Error> {
        let (game, ending) = match self {
            Self::Uva { min, equal, .. } => (Game::new(min, Some(size), equal, first)?, Ending::Y),
            Self::Bjoi { equal, max } => (Game::new(size, max, equal, first)?, Ending::YY),
        };
        Question::from_parts(game, unknowns, ending)
    }

    /// About how much work it is to play a game of this size. That grows with its largest bound.
    pub(crate) fn work(self, size: u32) -> u64 {
        match self {
            Self::Uva { .. } | Self::Bjoi { max: None, .. } => size.into(),
            Self::Bjoi { max: Some(max), .. } => max.into(),
        }
    }
}

/// The contest and the options, as on the command line.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.contest())?;
        self.options().iter().try_for_each(|word| write!(f, " {word}"))
    }
}
