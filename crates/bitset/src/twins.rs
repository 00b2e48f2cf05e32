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

use multiversion::multiversion;
use sumprod_core::{Board, Equal, Game, Progress};

use crate::grid::{self, Grid, Word};
use crate::masks::{Marks, Masks};

/// The pairs of the game's board that have a twin, and all those with the product 0.
pub(crate) fn pairs_with_twins(game: &Game, progress: &Progress) -> Grid {
    let (twins, board) = (Twins::of(game, progress), game.board());
    Grid::from_rows(&board, |scratch, x, words| {
        match x {
            0 => words.fill(Word::MAX),
            _ => twins.row(x, scratch).copy_to_sums(
                x.into(),
                u64::from(*board.row(x).start()),
                words,
            ),
        }
        progress.advance(row_length(&board, x));
    })
}

/// How many pairs [`pairs_with_twins`] leaves out. It keeps one row for each thread, and no grid.
pub(crate) fn count_twinless(game: &Game, progress: &Progress) -> u64 {
    let (twins, board) = (Twins::of(game, progress), game.board());
    grid::sum_over_rows(board.rows().filter(|&x| x > 0).collect(), |scratch, x| {
        let with_twins = grid::count_ones(twins.row(x, scratch).words());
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
}

/// Buffers that one thread reuses from row to row.
#[derive(Default)]
struct Scratch {
    splits: Vec<Split>,
    marks: Marks,
}

/// One way to write x as a·d, with the values of c for which d·c is in range.
#[derive(Clone, Copy)]
struct Split {
    a: u64,
    d: u64,
    least_c: u64,
    most_c: u64,
}

impl Twins {
    fn of(game: &Game, progress: &Progress) -> Self {
        let board = game.board();
        progress.begin(board.rows().map(|x| row_length(&board, x)).sum());
        Self { board, equal: game.equal(), masks: Masks::up_to(u64::from(*board.numbers().end())) }
    }

    /// The `y` that have a twin with `x`, which must be positive.
    fn row<'s>(&self, x: u32, scratch: &'s mut Scratch) -> &'s Marks {
        self.find_splits(x, &mut scratch.splits);
        mark_row(self, x, &scratch.splits, &mut scratch.marks);
        &scratch.marks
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
        splits.extend((1..=x.isqrt()).filter(|&d| x.is_multiple_of(d)).map(|d| split(x / d, d)));
        for index in (0..splits.len()).rev() {
            let Split { a, d, .. } = splits[index];
            splits.extend((a != d).then(|| split(d as u32, a as u32)));
        }
    }

    /// Marks the multiples of `b` from `first` to `last` that get a twin through one of the
    /// `splits`. For each of those, a·b is in range.
    #[inline(always)]
    fn mark_multiples(
        &self,
        b: u64,
        splits: &[Split],
        first: u64,
        mut last: u64,
        marks: &mut Marks,
    ) {
        // As d grows the intervals move down, so each adds only what lies below the one before.
        for split in splits.iter().filter(|split| split.d != b) {
            let (low, high) = (first.max(b * split.least_c), last.min(b * split.most_c));
            if high < first {
                return;
            } else if low > high {
                continue;
            }
            let lacks_a_twin = |c: &u64| {
                (low..=high).contains(&(b * c))
                    && !marks.has(b * c)
                    && !splits.iter().any(|other| self.gives_twin(other, b, *c))
            };
            let may_be_equal = self.equal == Equal::Forbidden
                && ((split.a * b) as u32).is_multiple_of(split.d as u32);
            let exceptions = [Some(split.a), may_be_equal.then(|| split.a * b / split.d)];
            let exceptions = exceptions.map(|c| c.filter(lacks_a_twin));
            self.masks.mark(marks, b, low, high);
            exceptions.into_iter().flatten().for_each(|c| marks.clear(b * c));
            last = low - 1;
        }
    }

    fn gives_twin(&self, &Split { a, d, least_c, most_c }: &Split, b: u64, c: u64) -> bool {
        let is_exception = d == b || c == a || (self.equal == Equal::Forbidden && a * b == d * c);
        (least_c..=most_c).contains(&c) && !is_exception
    }
}

/// This is compiled once for each set of vector instructions, and the widest that the processor has
/// is chosen at run time. ARM and WebAssembly use the plain version, with the vectors of their target.
#[multiversion(targets("x86_64+avx512f+bmi2", "x86_64+avx2+bmi2"))]
fn mark_row(twins: &Twins, x: u32, splits: &[Split], marks: &mut Marks) {
    let [min, max] = <[u32; 2]>::from(twins.board.numbers().into_inner()).map(u64::from);
    let [first, last] = <[u32; 2]>::from(twins.board.row(x).into_inner()).map(u64::from);
    marks.reset(first, last);
    // The splits with a·b in range are one stretch, which moves on as b grows.
    let (mut start, mut end) = (0, 0);
    for b in 1..=last.isqrt() {
        start += splits[start..].iter().take_while(|split| split.a * b > max).count();
        end += splits[end..].iter().take_while(|split| split.a * b >= min).count();
        twins.mark_multiples(b, &splits[start..end], first.max(b * b), last, marks);
    }
}

#[cfg(test)]
mod tests {
    use sumprod_core::{Ending, Player, Question, Session};
    use sumprod_dp::Dp;

    use super::*;
    use crate::Bitset;

    /// The exceptions are single points, so no sample would do.
    #[test]
    fn every_small_game_agrees_with_dp() {
        let from_anywhere =
            (0..=60).flat_map(|min| (min..=min + 70).map(move |max| (min, Some(max))));
        let wide = (0..=2).flat_map(|min| (70..=200).map(move |max| (min, Some(max))));
        let high = (1..=40).map(|n| (n * n * 3, Some(n * n * 3 + 150)));
        let (progress, mut pairs) = (&Progress::default(), 0);
        for (min, max) in
            from_anywhere.chain(wide).chain(high).chain((0..=120).map(|min| (min, None)))
        {
            let rules = [Equal::Allowed, Equal::Forbidden]
                .map(|e| [(e, Player::Sum), (e, Player::Product)]);
            for game in
                rules.as_flattened().iter().flat_map(|&(e, first)| Game::new(min, max, e, first))
            {
                let (mut ours, mut theirs) = (Session::new(&Bitset), Session::new(&Dp));
                for question in (0..4).flat_map(|turn| Question::from_parts(game, turn, Ending::Y))
                {
                    let expected = Vec::from_iter(theirs.answer(&question, progress).unwrap());
                    assert!(
                        ours.answer(&question, progress).unwrap().eq(expected.clone()),
                        "{question}"
                    );
                    let count = sumprod_core::Strategy::quick_count(&Bitset, &question, progress);
                    assert!(count.is_none_or(|count| count == expected.len() as u64), "{question}");
                    pairs += expected.len();
                }
            }
        }
        assert!(pairs > 10_000_000, "{pairs}");
    }
}
