//! Finds the pairs of a row that have a twin: another pair with the same product.
//!
//! Write x = a·d and y = b·c. Then (a·b, d·c) has the same product, and every pair with that product
//! arises so. Its two numbers can be taken in either order, which swaps b with c, so b ≤ √y is enough.
//!
//! Fix x, d and b. Then a·b is fixed, and is in the game's range or not. d·c is in range for one
//! interval of c. So the `y` that get a twin are the multiples of b in one interval, and a mask marks
//! them a word at a time. There are three exceptions, which give no other pair of the game:
//!
//! | If | The new pair is |
//! |---|---|
//! | d = b | (x, y) itself |
//! | c = a | (y, x), the same pair swapped |
//! | a·b = d·c | two equal numbers, which the game may forbid |
//!
//! For example, take the numbers from 1 to 12, x = 3 = 3·1 and b = 2. Then a·b = 6 is in range, and so is
//! d·c = c for any even y. The mask of even numbers marks y = 4, 6, 8, 10 and 12, whose twins are (6, 2)
//! to (6, 6). The exception is y = 6, as (6, 3) is the same pair. It keeps its mark only because d = 3
//! gives it the twin (2, 9).

use multiversion::multiversion;
use sumprod_core::{Board, Equal, Game, Progress};

use crate::grid::{self, Grid, Word};
use crate::marked_row::MarkedRow;
use crate::masks::Masks;
use crate::tuning::Tuning;

/// The pairs of the game's board that have a twin, and all those with the product 0.
pub(crate) fn pairs_with_twins(game: &Game, tuning: Tuning, progress: &Progress) -> Grid {
    let (twins, board) = (Twins::of(game, tuning, progress), game.board());
    Grid::from_rows(&board, tuning, |scratch, x, words| {
        let first = *board.row(x).start();
        match x {
            0 => words.fill(Word::MAX),
            _ => twins.row(x, scratch).copy_to_sums(x.into(), first.into(), words),
        }
        progress.advance(row_length(&board, x));
    })
}

/// How many pairs [`pairs_with_twins`] leaves out. It keeps one row for each thread, and no grid.
pub(crate) fn count_twinless(game: &Game, tuning: Tuning, progress: &Progress) -> u64 {
    let (twins, board) = (Twins::of(game, tuning, progress), game.board());
    grid::sum_over_rows(board.rows().filter(|&x| x > 0).collect(), tuning, |scratch, x| {
        let with_twins = grid::count_ones(twins.row(x, scratch).bits.as_raw_slice());
        progress.advance(row_length(&board, x));
        row_length(&board, x) - with_twins
    })
}

fn row_length(board: &Board, x: u32) -> u64 {
    u64::from(board.row(x).end() - board.row(x).start()) + 1
}

/// What the rows of one game share.
struct Twins {
    board: Board,
    equal: Equal,
    masks: Masks,
    /// For each b, two of its divisors.
    divisors: Vec<[u16; 2]>,
}

/// Buffers that one thread reuses from row to row.
#[derive(Default)]
struct Scratch {
    splits: Vec<Split>,
    row: MarkedRow,
    /// For each b so far, a number up to which all of its multiples from b² on are marked.
    all_marked_to: Vec<u64>,
}

/// One way to write x as a·d, with the values of c for which d·c is in range.
#[derive(Clone, Copy)]
struct Split {
    a: u64,
    d: u64,
    least_c: u64,
    most_c: u64,
}

/// The `y` whose multiples of b get a twin through one split, but for the exceptions.
#[derive(Clone, Copy)]
struct Interval<'s> {
    split: &'s Split,
    low: u64,
    high: u64,
}

/// The intervals of the `splits` within `first..=last`. They move down as d grows, so each is cut to what
/// lies below the one before.
#[inline(always)]
fn intervals(
    b: u64,
    splits: &[Split],
    first: u64,
    mut last: u64,
) -> impl Iterator<Item = Interval<'_>> {
    let mut splits = splits.iter().filter(move |split| split.d != b);
    std::iter::from_fn(move || {
        loop {
            let split = splits.next()?;
            let (low, high) = (first.max(b * split.least_c), last.min(b * split.most_c));
            if high < first {
                return None;
            } else if low <= high {
                last = low - 1;
                return Some(Interval { split, low, high });
            }
        }
    })
}

/// The lowest stretch of `y` so far in which every multiple of b is marked.
struct Unbroken {
    low: u64,
    high: u64,
}

impl Unbroken {
    #[inline(always)]
    fn extend_down(&mut self, b: u64, interval: Interval) {
        // An interval that stops short of this stretch ends on a multiple of b. If the next multiple
        // is below the stretch too, nothing has marked it, and a new stretch begins.
        if interval.high + b < self.low {
            self.high = interval.high;
        }
        self.low = interval.low;
    }
}

impl Twins {
    fn of(game: &Game, tuning: Tuning, progress: &Progress) -> Self {
        let board = game.board();
        progress.begin(board.rows().map(|x| row_length(&board, x)).sum());
        let largest = *board.numbers().end();
        let (masks, divisors) =
            (Masks::up_to(largest.into(), tuning), greatest_divisors(largest.isqrt() as usize));
        Self { board, equal: game.equal(), masks, divisors }
    }

    /// The `y` that have a twin with `x`, which must be positive.
    fn row<'s>(&self, x: u32, scratch: &'s mut Scratch) -> &'s MarkedRow {
        self.find_splits(x, &mut scratch.splits);
        mark_row(self, x, scratch);
        &scratch.row
    }

    /// In ascending order of d.
    fn find_splits(&self, x: u32, splits: &mut Vec<Split>) {
        // A board without an upper bound holds every twin of its pairs, so its end serves as one.
        let (min, max) = self.board.numbers().into_inner();
        let split = |a: u32, d: u32| {
            let (least_c, most_c) = (min.div_ceil(d).max(1).into(), (max / d).into());
            Split { a: a.into(), d: d.into(), least_c, most_c }
        };
        splits.clear();
        splits.extend((1..x.isqrt() + 1).filter(|&d| x.is_multiple_of(d)).map(|d| split(x / d, d)));
        // Then come their mirror images, but for those whose a is too small to reach the range.
        let reaches = |a: u64| a * self.divisors.len() as u64 > u64::from(min);
        for index in (0..splits.len()).rev() {
            let Split { a, d, .. } = splits[index];
            splits.extend((a != d && reaches(d)).then(|| split(d as u32, a as u32)));
        }
    }

    /// Marks the multiples of `b` from `first` to `last` that get a twin through one of the
    /// `splits`. For each of those, a·b is in range. Returns a number up to which every multiple from
    /// `first` on is now marked.
    #[inline(always)]
    fn mark_multiples(
        &self,
        b: u64,
        splits: &[Split],
        first: u64,
        last: u64,
        row: &mut MarkedRow,
    ) -> u64 {
        let mut unbroken = Unbroken { low: last + 1, high: last };
        for interval in intervals(b, splits, first, last) {
            let exceptions = self.exceptions(b, interval, splits, row);
            self.masks.mark(row, b, interval.low, interval.high);
            unbroken.extend_down(b, interval);
            for y in exceptions.into_iter().flatten() {
                row.clear(y);
                unbroken.high = unbroken.high.min(y - 1);
            }
        }
        if unbroken.low == first { unbroken.high } else { first - 1 }
    }

    /// The `y` that the mask of `interval` would mark, although they have no twin so far.
    #[inline(always)]
    fn exceptions(
        &self,
        b: u64,
        interval: Interval,
        splits: &[Split],
        row: &MarkedRow,
    ) -> [Option<u64>; 2] {
        let if_twinless = |c: u64| {
            let is_twinless = (interval.low..=interval.high).contains(&(b * c))
                && !row.has(b * c)
                && !splits.iter().any(|other| self.gives_twin(other, b, c));
            is_twinless.then_some(b * c)
        };
        [if_twinless(interval.split.a), self.equal_at(interval.split, b).and_then(if_twinless)]
    }

    /// The c for which a·b = d·c, if there is one and the game forbids that.
    #[inline(always)]
    fn equal_at(&self, split: &Split, b: u64) -> Option<u64> {
        // a·b is in the game's range, and dividing is quicker in 32 bits.
        let (number, d) = ((split.a * b) as u32, split.d as u32);
        (self.equal == Equal::Forbidden && number.is_multiple_of(d)).then(|| (number / d).into())
    }

    fn gives_twin(&self, &Split { a, d, least_c, most_c }: &Split, b: u64, c: u64) -> bool {
        let is_exception = d == b || c == a || (self.equal == Equal::Forbidden && a * b == d * c);
        (least_c..=most_c).contains(&c) && !is_exception
    }
}

/// This is compiled once for each set of vector instructions, and the widest that the processor has
/// is chosen at run time. ARM and WebAssembly use the plain version, with the vectors of their target.
#[multiversion(targets("x86_64+avx512f+bmi2", "x86_64+avx2+bmi2"))]
fn mark_row(twins: &Twins, x: u32, scratch: &mut Scratch) {
    let Scratch { splits, row, all_marked_to } = scratch;
    let [min, max] = <[u32; 2]>::from(twins.board.numbers().into_inner()).map(u64::from);
    let [first, last] = <[u32; 2]>::from(twins.board.row(x).into_inner()).map(u64::from);
    row.reset(first, last);
    all_marked_to.resize(twins.divisors.len(), 0);
    // The splits with a·b in range are one stretch, which moves on as b grows.
    let (mut start, mut end) = (0, 0);
    for (b, divisors) in (1..last.isqrt() + 1).zip(&twins.divisors[1..]) {
        start += splits[start..].iter().take_while(|split| split.a * b > max).count();
        end += splits[end..].iter().take_while(|split| split.a * b >= min).count();
        // Where all multiples of a divisor of b are marked, so are those of b.
        let done =
            all_marked_to[usize::from(divisors[0])].max(all_marked_to[usize::from(divisors[1])]);
        let from = first.max(b * b).max(done + 1);
        all_marked_to[b as usize] = twins.mark_multiples(b, &splits[start..end], from, last, row);
    }
}

/// For each number up to `last`, its two greatest divisors other than itself. 0 stands for none.
fn greatest_divisors(last: usize) -> Vec<[u16; 2]> {
    let mut divisors = vec![[0; 2]; last + 1];
    for divisor in 1..=last / 2 {
        for greatest in divisors.iter_mut().step_by(divisor).skip(2) {
            *greatest = [divisor as u16, greatest[0]];
        }
    }
    divisors
}
