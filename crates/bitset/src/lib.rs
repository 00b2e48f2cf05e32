//! The dense strategy: one bit for each pair, and all pairs eliminated at once.
//!
//! A speaker knows a pair when its sum or product is seen once, and not twice, among the pairs
//! still alive. `grid` finds those sums a word at a time, `sieve` finds those products a
//! cache-sized window at a time, and `elimination` plays the turns.

mod elimination;
mod grid;
mod sieve;

// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The widest range of products that the sieve will sweep. It also keeps a grid to 2³¹ pairs.
const MOST_PRODUCTS: u64 = 1 << 32;

/// Simultaneous elimination on bit sets.
///
/// It takes games whose products span up to 2³², such as the numbers from 1 to 65,536. For N
/// numbers, the whole game costs O(N²) time and N²/16 bytes. Large games use rayon's thread pool.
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
}
