//! Finds the pairs that have no twin, one window of products at a time.

use std::ops::Range;

use rayon::prelude::*;
use sumprod_core::{Board, Progress};

use crate::grid::{Grid, WORD_BITS, Word};

/// Products in a window. At a byte each they stay in a core's L2 cache. Tests and fuzzing cut small
/// games finer, to cross many edges.
const WINDOW: u64 = if cfg!(any(test, fuzzing)) { 97 } else { 1 << 18 };

/// One thread takes this many windows in a row, a *stretch*.
const WINDOWS_PER_STRETCH: u64 = 64;

/// Removes from `alive` each pair whose product no other pair of the board has. The row of
/// `x = 0` is left alone.
pub(crate) fn remove_twinless(board: &Board, alive: &Grid, progress: &Progress) {
    sweep(board, progress, |window, stretch| {
        window.remove_twinless(alive, stretch);
        0
    });
}

/// How many pairs [`remove_twinless`] would remove from a full grid. It needs no second pass.
pub(crate) fn count_twinless(board: &Board, progress: &Progress) -> u64 {
    sweep(board, progress, |window, _| window.count_twinless())
}

/// Marks each window of the positive products, and adds up what `read` makes of it. `read` is also
/// given the products of the window's stretch.
fn sweep(
    board: &Board,
    progress: &Progress,
    read: impl Fn(&Window, &Range<u64>) -> u64 + Sync,
) -> u64 {
    let (first, last) = board.products().into_inner();
    let stretches = Vec::from_iter(cut(first.max(1)..last + 1, WINDOW * WINDOWS_PER_STRETCH));
    progress.begin(stretches.len() as u64);
    let sweep_stretch = |stretch: &Range<u64>| {
        let (mut window, mut total) = (Window::default(), 0);
        for products in cut(stretch.clone(), WINDOW) {
            window.find_runs(board, &products);
            window.mark(products.end - products.start);
            total += read(&window, stretch);
        }
        progress.advance(1);
        total
    };
    match &stretches[..] {
        // Starting threads would cost more than a small game does.
        [only] => sweep_stretch(only),
        all => all.par_iter().with_max_len(1).map(sweep_stretch).sum(),
    }
}

/// `range` in pieces of `len`. The last may be shorter.
fn cut(range: Range<u64>, len: u64) -> impl Iterator<Item = Range<u64>> {
    let end = range.end;
    range.step_by(len as usize).map(move |start| start..end.min(start.saturating_add(len)))
}

/// The pairs of one row whose products fall in a window. Those products are `x` apart.
struct Run {
    x: u32,
    first_y: u32,
    len: u32,
    /// The place of the first product in the window.
    offset: u32,
}

/// Buffers that one thread reuses from window to window.
#[derive(Default)]
struct Window {
    /// A byte for each product, into which each of its pairs shifts a bit. So it is 1 for one pair,
    /// and cannot overflow.
    marks: Vec<u8>,
    runs: Vec<Run>,
}

impl Window {
    fn find_runs(&mut self, board: &Board, products: &Range<u64>) {
        let last = products.end - 1;
        let (min, largest) = board.numbers().into_inner();
        let first_x = products.start.div_ceil(u64::from(largest)).max(u64::from(min));
        let last_x = last.isqrt().min(u64::from(*board.rows().end()));
        self.runs.clear();
        for x in first_x..last_x + 1 {
            let (row_start, row_end) = board.row(x as u32).into_inner();
            let first_y = products.start.div_ceil(x).max(row_start.into());
            let last_y = (last / x).min(row_end.into());
            if first_y <= last_y {
                self.runs.push(Run {
                    x: x as u32,
                    first_y: first_y as u32,
                    len: (last_y - first_y + 1) as u32,
                    offset: (x * first_y - products.start) as u32,
                });
            }
        }
    }

    /// The first pass: each pair marks its product.
    fn mark(&mut self, products: u64) {
        self.marks.clear();
        self.marks.resize(products as usize, 0);
        let marks = self.marks.as_mut_slice();
        for run in &self.runs {
            let (first, step) = (run.offset as usize, run.x as usize);
            for index in 0..run.len as usize {
                let mark = &mut marks[first + index * step];
                *mark = *mark << 1 | 1;
            }
        }
    }

    fn count_twinless(&self) -> u64 {
        // A byte can count a short chunk, which lets the compiler take many marks at once.
        let count = |chunk: &[u8]| chunk.iter().map(|&mark| u8::from(mark == 1)).sum::<u8>();
        self.marks.chunks(128).map(|chunk| u64::from(count(chunk))).sum()
    }

    /// The second pass: each pair looks whether its mark is the only one, a word of pairs at a time.
    fn remove_twinless(&self, alive: &Grid, stretch: &Range<u64>) {
        let marks = self.marks.as_slice();
        for run in &self.runs {
            let (x, first_sum) = (u64::from(run.x), u64::from(run.x) + u64::from(run.first_y));
            let (mut sum, end) = (first_sum, first_sum + u64::from(run.len));
            while sum < end {
                let len = (WORD_BITS - sum % WORD_BITS).min(end - sum);
                let first = run.offset as usize + ((sum - first_sum) * x) as usize;
                // From the last pair back to the first, so that each bit enters at the bottom.
                let twinless = (0..len as usize).rev().fold(0, |bits: Word, index| {
                    bits << 1 | Word::from(marks[first + index * x as usize] == 1)
                });
                // The word's products lie within `reach` of this one. Only near an end of the
                // stretch can another thread have a part of it.
                let (product, reach) = (x * (sum - x), x * WORD_BITS);
                let is_shared = (product - stretch.start).min(stretch.end - product) <= reach;
                alive.clear_word(run.x, sum, twinless << (sum % WORD_BITS), is_shared);
                sum += len;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use sumprod_core::{Equal, Game, Pair, Player};

    use super::*;

    #[test]
    fn across_many_windows_just_the_pairs_with_twins_remain() {
        for (min, max) in [(0, Some(9)), (1, Some(150)), (70, Some(200)), (40, None)] {
            let board = Game::new(min, max, Equal::Allowed, Player::Sum).unwrap().board();
            let alive = Grid::full(&board);
            remove_twinless(&board, &alive, &Progress::default());
            let has_twin =
                |pair: &Pair| board.candidates(Player::Product, pair.product()).count() > 1;
            let twinless = board.pairs().filter(|pair| !has_twin(pair)).count() as u64;
            assert_eq!(count_twinless(&board, &Progress::default()), twinless);
            assert!(alive.into_pairs().eq(board.pairs().filter(has_twin)), "{min} {max:?}");
        }
    }
}
