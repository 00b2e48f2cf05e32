use std::fmt;

use crate::{Game, Pair, Pairs, Question, TooLarge};

/// Why a question has no exact answer here.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The range is empty, or holds one number where two different ones are needed.
    #[error("the range from {min} to {max} holds no pair{}", if min == max { " of different numbers" } else { "" })]
    NoPairs {
        /// The lower bound.
        min: u32,
        /// The upper bound.
        max: u32,
    },

    /// A game without an upper bound starts past [`Game::LARGEST_UNBOUNDED_MIN`].
    #[error(
        "without an upper bound, the lower bound can be at most {}, not {min}",
        Game::LARGEST_UNBOUNDED_MIN
    )]
    MinTooLarge {
        /// The lower bound.
        min: u32,
    },

    /// The text is not a [`Dialogue`](crate::Dialogue).
    #[error("not a dialogue such as NNY or 14NY: {reason}")]
    BadDialogue {
        /// What is wrong with it.
        reason: String,
    },

    /// The question needs an upper bound.
    #[error("infinitely many pairs fit this dialogue; give the game an upper bound")]
    Infinite,

    /// The game is past a strategy's limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),

    /// The answer has more than [`Pairs::MOST_COLLECTED`] pairs, and was asked for as a `Vec`.
    #[error(
        "{count} pairs fit, and at most {} are collected; count them or iterate over them",
        Pairs::MOST_COLLECTED
    )]
    TooManyPairs {
        /// How many pairs fit.
        count: u64,
    },

    /// The pair to explain is not one of the game's.
    #[error("{pair} is not a pair of the game {game}")]
    NotInGame {
        /// The pair.
        pair: Pair,
        /// The game.
        game: Game,
    },

    /// A player would have too many candidates, or too large ones, for a pair to be explained.
    #[error(
        "{pair} is too large to explain in this game, as a player would have over five million candidates or one with a number past 2^32; give the game an upper bound, or a smaller one"
    )]
    TooManyCandidates {
        /// The pair.
        pair: Pair,
    },

    /// A benchmark was asked for on a question whose answer is empty.
    #[error("no pair fits {question}, so a wrong strategy would pass; choose another size")]
    NothingFits {
        /// The question.
        question: Question,
    },

    /// No strategy has this name.
    #[error("there is no strategy {name:?}; the strategies are {}", known.join(", "))]
    UnknownStrategy {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<&'static str>,
    },

    /// The strategy exists, but this build leaves it out.
    #[error("the {feature} strategy is not compiled in; turn on the Cargo feature `{feature}`")]
    NotCompiled {
        /// The name of the strategy and of its feature.
        feature: &'static str,
    },

    /// A strategy's `solve` relies on a [`Playout`](crate::Playout) that it does not have.
    #[error(
        "the {strategy} strategy's `solve` hands the question to a `Session`, but its `start` gives no `Playout`; implement `start`, or compute the answer in `solve`"
    )]
    NoPlayout {
        /// The name of the strategy.
        strategy: String,
    },

    /// A strategy from another crate failed in a way of its own.
    #[error("{0}")]
    Custom(String),
}

/// The same as `Display`, since this is what `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
