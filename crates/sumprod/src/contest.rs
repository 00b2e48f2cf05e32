//! The games and ranges of the two contests. The cross-check, the workloads and the judge all take
//! them from here.

use std::ops::RangeInclusive;

use crate::{Ending, Equal, Error, Game, Player, Question};

/// The form of a contest's questions, inside its ranges or past them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ContestForm {
    /// Different numbers from 1 to N, until somebody knows.
    Uva,
    /// Any numbers from s up, until both know.
    Bjoi,
}

impl ContestForm {
    /// The contest that could ask `question` if its ranges had no upper end.
    pub fn of(question: &Question) -> Option<Self> {
        let (size, first) = (size(question.game()), question.game().first());
        [Self::Uva, Self::Bjoi].into_iter().find(|form| {
            size >= *form.sizes().start()
                && question.unknowns() >= *form.unknowns().start()
                && form.openers().contains(&first)
                && form.question(size, first, question.unknowns()) == Ok(*question)
        })
    }

    /// The statement's range of N or s.
    pub fn sizes(self) -> RangeInclusive<u32> {
        match self {
            Self::Uva => 2..=200,
            Self::Bjoi => 1..=200,
        }
    }

    /// The statement's range for the count of "I don't know"s.
    pub fn unknowns(self) -> RangeInclusive<u64> {
        match self {
            Self::Uva => 0..=100,
            Self::Bjoi => 2..=15,
        }
    }

    /// Those who may speak first.
    pub fn openers(self) -> &'static [Player] {
        match self {
            Self::Uva => &[Player::Sum],
            Self::Bjoi => &[Player::Product, Player::Sum],
        }
    }

    /// The question that an input asks.
    ///
    /// # Errors
    ///
    /// Those of [`Game::new`] and [`Question::new`].
    pub fn question(self, size: u32, first: Player, unknowns: u64) -> Result<Question, Error> {
        let (game, ending) = match self {
            Self::Uva => (Game::new(1, Some(size), Equal::Forbidden, first)?, Ending::Y),
            Self::Bjoi => (Game::new(size, None, Equal::Allowed, first)?, Ending::YY),
        };
        Question::from_parts(game, unknowns, ending)
    }
}

/// The upper bound of a game, or the lower bound of one that has none: a contest's N or s.
pub fn size(game: Game) -> u32 {
    game.max().unwrap_or(game.min())
}

/// The sizes to try in place of one whose answer is empty. They are larger by up to 8 or by up to a
/// quarter, and few enough to be played in about a second.
pub fn sizes_near(size: u32) -> RangeInclusive<u32> {
    const MOST_WORK: u32 = 20_000_000;
    size..=size.saturating_add((size / 4).max(8).min(MOST_WORK / size.max(1) + 1))
}
