//! The dense strategy: one bit for each pair, and all pairs eliminated at once.
//!
//! A speaker knows a pair when its sum or product is seen once, and not twice, among the pairs
//! still alive. `elimination` plays the turns, and `grid` finds those sums a word at a time. A pair
//! that shares its product has a *twin*. In a small game, `products` finds those by counting. In a large
//! one, `twins` finds them a row at a time, by laying `masks` of multiples on a `marked_row`.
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
//! 2. The product 4 is counted twice, for (1, 4) and (2, 2), and every other product once. The product
//!    player would know all pairs but those two.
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
mod marked_row;
mod masks;
mod products;
mod scaled_down;
mod tuning;
mod twins;

#[doc(hidden)]
pub use scaled_down::ScaledDown;
// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

use crate::elimination::Elimination;
use crate::tuning::Tuning;

/// The widest range of products in a game. Its grid has at most about half as many bits, and on a
/// 32-bit target bitvec can address only 2²⁹.
const MOST_PRODUCTS: u64 = if usize::BITS < 64 { 1 << 29 } else { 1 << 32 };

/// The largest number in a game of which the product player's first answer is only counted. That
/// needs no grid, so the limit is one of time: about a minute.
const LARGEST_COUNTED: u32 = 1_000_000;

/// Simultaneous elimination on bit sets.
///
/// It takes games whose products span up to 2³², such as the numbers from 1 to 65,536, or on a
/// 32-bit target 2²⁹. For N numbers, the whole game costs O(N² log N) time and N²/16 bytes. It counts the
/// product player's first `Y` up to N = 1,000,000, in O(N) memory. Large games use rayon's thread pool.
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
        Ok(TooLarge::check(self.name(), question, fits_a_grid)?)
    }

    fn accepts_count(&self, question: &Question) -> Result<(), Error> {
        let needs_no_grid =
            |game: &Game| is_quick_to_count(question) && game.max() <= Some(LARGEST_COUNTED);
        Ok(TooLarge::check(self.name(), question, |game| fits_a_grid(game) || needs_no_grid(game))?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(Elimination::new(*game, Tuning::FASTEST)))
    }

    fn quick_count(&self, question: &Question, progress: &Progress) -> Option<u64> {
        quick_count(question, Tuning::FASTEST, progress)
    }
}

fn quick_count(question: &Question, tuning: Tuning, progress: &Progress) -> Option<u64> {
    is_quick_to_count(question)
        .then(|| Elimination::new(question.game(), tuning).count_twin_turn(progress))
}

fn fits_a_grid(game: &Game) -> bool {
    let products = game.board().products();
    products.end() - products.start() < MOST_PRODUCTS
}

/// Whether the dialogue ends with the product player's first answer, and that is `Y`. Such a game
/// has an upper bound.
fn is_quick_to_count(question: &Question) -> bool {
    question.is_dense() && question.ending() == Ending::Y
}
