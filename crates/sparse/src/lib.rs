//! The strategy for large ranges: it never lists the pairs that stay alive.
//!
//! Two pairs are *twins* when they have the same product. The product player's first "I don't know"
//! rules out every pair without a twin. From then on, a pair is alive exactly when the sum player
//! has ruled out neither it nor all of its twins. So the few pairs that the sum player rules out
//! are the whole state of the game.
//!
//! # A tiny game
//!
//! Take the numbers from 1 to 4, with the sum player first.
//!
//! 1. The sum player would know only at the ends of the range: (1, 1), (1, 2), (3, 4) and (4, 4).
//! 2. The product player would know every pair without a twin. Nothing is listed or stored.
//! 3. The *survey* looks for sums that have just one pair with a twin. The only twins here are
//!    (1, 4) and (2, 2). They are alone in the sums 5 and 4, so the sum player would know both.
//! 4. A pair that is ruled out may leave a twin alone. Here none is left, and the game is over.
//!
//! ```
//! use sumprod_sparse::{Equal, Game, Pair, Player, Question, Sparse, Strategy};
//!
//! let game = Game::new(1, Some(4), Equal::Allowed, Player::Sum)?;
//! let question = Question::new(game, &"NNY".parse()?)?;
//! assert_eq!(Sparse.solve(&question)?, [Pair::new(1, 4), Pair::new(2, 2)]);
//! # Ok::<(), sumprod_sparse::Error>(())
//! ```
//!
//! # The code
//!
//! | Module | Job |
//! |---|---|
//! | `twins` | Walks the twins of a window of sums, without factorising |
//! | `crowded` | Proves that nearly all sums keep two pairs |
//! | `survey` | Goes through the other sums, and keeps the twins of the scarce ones |
//! | `events` | Plays the turns, by following what each one rules out |
//! | `history`, `dense` | Read answers from the turns |

mod crowded;
mod dense;
mod events;
mod history;
#[cfg(test)]
mod oracle;
mod survey;
mod twins;

// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The most numbers for a dense question, which it answers pair by pair.
const WIDEST_DENSE: u64 = 3_000;

/// Follows only the pairs that are ruled out.
///
/// It takes every game, in about O(N^⅔) time and O(√N) memory, where N is the largest number. For a
/// [dense](Question::is_dense) question it takes 3,000 numbers. Large games use rayon's thread pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sparse;

impl Strategy for Sparse {
    fn name(&self) -> &str {
        "sparse"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        // The work is in the playout that `start` gives.
        Session::new(self).solve(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        let fits = |game: &Game| !question.is_dense() || game.board().width() <= WIDEST_DENSE;
        Ok(TooLarge::check(self.name(), question, fits)?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(history::History::new(*game)))
    }
}
