//! The strategy for large ranges: it never lists the pairs that stay alive.
//!
//! Two pairs are twins when they have the same product. After a product turn, a pair is alive
//! exactly when the sum player has ruled out neither it nor all of its twins. So the few pairs that
//! the sum player rules out are the whole state. `events` follows them from turn to turn, and
//! `twins` finds the pairs of a sum that have twins.

mod events;
mod twins;

// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The most numbers in a bounded game. The work would be exact beyond it, but slow.
const WIDEST: u64 = 1_000_000_000;

/// The most numbers for a dense question, which it answers pair by pair.
const WIDEST_DENSE: u64 = 3_000;

/// Follows only the pairs that are ruled out.
///
/// It takes ranges of up to 10⁹ numbers and every game without an upper bound, in O(N) time and
/// O(N^⅔) memory. For a [dense](Question::is_dense) question it takes 3,000 numbers. Large games use
/// rayon's thread pool.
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
        let widest = if question.is_dense() { WIDEST_DENSE } else { WIDEST };
        let fits = |game: &Game| game.max().is_none() || game.board().width() <= widest;
        Ok(TooLarge::check(self.name(), question, fits)?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(events::Events::new(*game)))
    }
}
