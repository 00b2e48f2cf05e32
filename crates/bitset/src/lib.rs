//! The dense strategy: one bit for each pair, and all pairs eliminated at once.
//!
//! A speaker knows a pair when its sum or product is seen once, and not twice, among the pairs
//! still alive. `grid` finds those sums a word at a time, `sieve` finds those products a
//! cache-sized window at a time, and `elimination` plays the turns.
//!
//! # A tiny game
//!
//! Take the numbers from 1 to 4, with the sum player first. The grid has a row for each `x`, and
//! each pair's bit stands in the column of its sum:
//!
//! ```text
//!           at the start      after one N       after two
//! sum       2 3 4 5 6 7 8     2 3 4 5 6 7 8     2 3 4 5 6 7 8
//! x = 1     1 1 1 1           . . 1 1           . . . 1
//! x = 2         1 1 1             1 1 1             1 . .
//! x = 3             1 1               1 .               . .
//! x = 4                 1                 .                 .
//! ```
//!
//! 1. The columns 2, 3, 7 and 8 have one bit each. The sum player would know those pairs.
//! 2. The sieve counts the pairs of each product. Only 4 has two, so the rest are cleared.
//! 3. The columns 4 and 5 now have one bit each: the sum player would know (2, 2) and (1, 4).
//!
//! ```
//! use sumprod_bitset::{Bitset, Equal, Game, Pair, Player, Question, Strategy};
//!
//! let game = Game::new(1, Some(4), Equal::Allowed, Player::Sum)?;
//! let question = Question::new(game, &"NNY".parse()?)?;
//! assert_eq!(Bitset.solve(&question)?, [Pair::new(1, 4), Pair::new(2, 2)]);
//! # Ok::<(), sumprod_bitset::Error>(())
//! ```

mod elimination;
mod grid;
mod sieve;

// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The widest range of products that the sieve will sweep. A grid has about half as many bits, and
/// on a 32-bit target bitvec can address only 2²⁹.
const MOST_PRODUCTS: u64 = if usize::BITS < 64 { 1 << 29 } else { 1 << 32 };

/// Simultaneous elimination on bit sets.
///
/// It takes games whose products span up to 2³², such as the numbers from 1 to 65,536, or on a
/// 32-bit target 2²⁹. For N numbers, the whole game costs O(N²) time and N²/16 bytes. Large games use
/// rayon's thread pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitset;

impl Strategy for Bitset {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        // The work is in the playout that `start` gives.
        Session::new(self).solve(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Ok(TooLarge::check(self.name(), question, |game| {
            let products = game.board().products();
            products.end() - products.start() < MOST_PRODUCTS
        })?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(elimination::Elimination::new(*game)))
    }

    fn quick_count(&self, question: &Question, progress: &Progress) -> Option<u64> {
        (question.is_dense() && question.ending() == Ending::Y)
            .then(|| elimination::Elimination::new(question.game()).count_sieve_turn(progress))
    }
}
