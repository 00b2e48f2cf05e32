//! Differential testing: do strategies, your own included, give the same answers?
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | Test a strategy on all that it claims | `Check` | `quickcheck` |
//! | Draw questions in a property test of your own | `Case` | `quickcheck` |
//! | Put one question to several strategies | [`agree`] | |
//!
//! ```
//! use sumprod::{Equal, Game, Player, Question, crosscheck};
//! # use {sumprod_bitset::Bitset, sumprod_dp::Dp};
//!
//! let game = Game::new(5, None, Equal::Allowed, Player::Sum)?;
//! let question = Question::new(game, &"NNYY".parse()?)?;
//! assert_eq!(crosscheck::agree(&[&Dp, &Bitset], &question)?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agree;
#[cfg(feature = "quickcheck")]
mod arbitrary;
#[cfg(feature = "quickcheck")]
mod check;
mod difference;
mod disagreement;
mod failure;
pub(crate) mod guarded;
mod panics;
mod runs;
pub(crate) mod screen;
mod threads;
pub(crate) mod watch;

pub use agree::agree;
#[cfg(feature = "quickcheck")]
pub use arbitrary::Case;
#[cfg(feature = "quickcheck")]
pub use check::{Check, Report, Scope};
pub use difference::Difference;
pub use disagreement::{Disagreement, Fault, Shrinking};
pub use failure::{Failure, Gap, Stopped};
#[doc(hidden)]
pub use runs::drop_runs;
