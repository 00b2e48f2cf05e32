//! What every strategy shares: the game, its pairs, the question and the [`Strategy`] trait.
//!
//! Nothing here works out who knows what. Programs should depend on the `sumprod` crate, which
//! exports all of this along with the strategies.

mod board;
mod dialogue;
mod error;
mod game;
mod limit;
mod listing;
mod pair;
mod pairs;
mod progress;
mod question;
mod session;
mod strategy;

pub use board::Board;
pub use dialogue::{Answer, Dialogue, Ending};
pub use error::Error;
pub use game::{Equal, Game, Player};
pub use limit::TooLarge;
pub use pair::Pair;
pub use pairs::{PairWord, Pairs};
pub use progress::Progress;
pub use question::Question;
pub use session::Session;
pub use strategy::{Playout, Strategy};
