//! The reference strategy: ask of each pair what the players would say, straight from the rules.
//!
//! Read `definition.rs` first: it is the whole game in one function. `shortcuts.rs` makes it quick
//! enough to use.
//!
//! # A tiny game
//!
//! Take the numbers from 1 to 4, with the sum player first. What is said if the pair is (2, 2)?
//!
//! 1. The sum player has 4, which could also be (1, 3). "I don't know."
//! 2. The product player has 4, which could also be (1, 4). Would that have caused the same first
//!    answer? Its sum 5 could also be (2, 3), so it would. "I don't know."
//! 3. The sum player tries (1, 3) again. No other pair has its product, so the product player would
//!    have known. That leaves (2, 2) alone. "I know."
//!
//! ```
//! use sumprod_naive::{Equal, Game, Naive, Pair, Player, Question, Strategy};
//!
//! let game = Game::new(1, Some(4), Equal::Allowed, Player::Sum)?;
//! let question = Question::new(game, &"NNY".parse()?)?;
//! assert_eq!(Naive.solve(&question)?, [Pair::new(1, 4), Pair::new(2, 2)]);
//! # Ok::<(), sumprod_naive::Error>(())
//! ```

mod definition;
mod shortcuts;

// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The most numbers that a game's [`Board`] may span.
const WIDEST: u64 = 2_000;

/// A depth-first search for each pair, memoized.
///
/// It takes games whose [`Board`] spans up to 2,000 numbers. For N numbers, a turn costs O(N³) time
/// at worst and O(N²) memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naive;

impl Strategy for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        // The work is in the playout that `start` gives.
        Session::new(self).solve(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Ok(TooLarge::check(self.name(), question, |game| game.board().width() <= WIDEST)?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(shortcuts::DecidedByTurn::new(*game)))
    }
}
