//! Differential testing: do strategies, your own included, give the same answers?
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | Test a strategy on the questions that matter | `Check` | `quickcheck` |
//! | Draw questions in a property test of your own | `Case` | `quickcheck` |
//! | Put one question to several strategies | [`agree`] | |
//! | Put many questions to them, and time them | [`Comparison`] | |
//!
//! ```
//! use sumprod::{Equal, Game, Player, Question, crosscheck, strategies};
//!
//! let game = Game::new(5, None, Equal::Allowed, Player::Sum)?;
//! let question = Question::new(game, &"NNYY".parse()?)?;
//! let answered = crosscheck::agree(strategies::compiled(), &question)?;
//! assert_eq!(answered, strategies::compiled().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "quickcheck")]
mod arbitrary;
#[cfg(feature = "quickcheck")]
mod check;
mod comparison;
mod difference;
mod fault;
mod guarded;
mod runs;
mod threads;

#[cfg(feature = "quickcheck")]
pub use arbitrary::Case;
#[cfg(feature = "quickcheck")]
pub use check::{Check, Fresh, Report, Scope, random};
pub use comparison::{Comparison, agree};
pub use difference::Difference;
pub use fault::{Disagreement, Fault};
pub use guarded::Tally;
#[doc(hidden)]
pub use runs::drop_runs;

/// A step of a check either goes well, or finds a fault.
type Checked<T> = Result<T, Box<Disagreement>>;
