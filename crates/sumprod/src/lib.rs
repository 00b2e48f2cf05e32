//! Exact answers to sum-and-product knowledge puzzles.
//!
//! One player is told the sum of two numbers, the other their product, and in turn they say whether
//! they know the pair. A [`Question`] asks which pairs of a [`Game`] give a certain [`Dialogue`].
//!
//! ```
//! use sumprod::{Equal, Game, Pair, Player, Question};
//!
//! let game = Game::new(1, Some(99), Equal::Allowed, Player::Product)?;
//! let question = Question::new(game, &"14NY".parse()?)?;
//! assert_eq!(sumprod::solve(&question)?, [Pair::new(77, 84)]);
//! # Ok::<(), sumprod::Error>(())
//! ```
//!
//! Use a [`Solver`] for many questions, to count without listing, or to pick a [`Strategy`], and
//! [`explain`] to see who knew what. To test a strategy of your own there is [`crosscheck`], and to
//! benchmark it, [`race`] and [`workload`].
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `naive`, `dp`, `bitset`, `sparse` | on | The strategy of that name. Any one is enough. |
//! | `harness` | on | The modules [`race`], [`workload`] and [`crosscheck`]. |
//! | `puzzle` | off | The module `puzzle`, a language for other knowledge puzzles. |
//! | `quickcheck` | off | Testing a strategy on chosen or random questions, in [`crosscheck`]. It turns `harness` on. |

#[doc(hidden)]
pub mod contest;
#[cfg(feature = "harness")]
pub mod crosscheck;
pub mod explain;
#[cfg(feature = "harness")]
pub mod race;
mod solver;
pub mod strategies;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod timing;
#[cfg(feature = "harness")]
pub mod workload;

pub use solver::Solver;
pub use sumprod_core::{
    Answer, Board, Dialogue, Ending, Equal, Error, Game, Pair, Pairs, Player, Playout, Progress,
    Question, Session, Strategy, TooLarge,
};
#[cfg(feature = "puzzle")]
pub use sumprod_puzzle as puzzle;

/// Every pair that fits, ascending, by the best strategy that is compiled in.
///
/// # Errors
///
/// [`Error::TooLarge`] if no strategy takes the question, and [`Error::TooManyPairs`] if the answer
/// is too long to collect.
pub fn solve(question: &Question) -> Result<Vec<Pair>, Error> {
    Solver::new().answer(question)?.into_vec()
}

#[cfg(all(doctest, feature = "quickcheck"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

#[cfg(all(doctest, feature = "quickcheck"))]
// This is a link to the manual's page, so that a package holds a copy.
#[doc = include_str!("../crosscheck.md")]
struct Manual;
