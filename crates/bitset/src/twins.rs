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

use crate::grid::{self, Grid, WORD_BITS, Word};
use crate::masks::{Marks, Masks};

/// With fewer products than this, as in the contests, rows are only a few words long and masks do
/// not pay. Tests and fuzzing use the masks on all but the very smallest games.
const FEWEST_PRODUCTS: u64 = if cfg!(any(test, fuzzing)) { 8 } else { 1 << 16 };

/// The pairs of the game's board that have a twin, and all those with the product 0.
pub(crate) fn pairs_with_twins(game: &Game, progress: &Progress) -> Grid {
    let board = game.board();
    if board.products().end() - board.products().start() < FEWEST_PRODUCTS {
        return by_counting_products(&board);
    }
    let twins = Twins::of(game, progress);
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

/// The same for a tiny board, with a byte for each product.
fn by_counting_products(board: &Board) -> Grid {
    let (least, most) = board.products().into_inner();
    // The places of a row's products, which are x apart.
    let places = |x: u32| {
        let place = |y: &u32| (u64::from(x) * u64::from(*y) - least) as usize;
        place(board.row(x).start())..place(board.row(x).end()) + 1
    };
    // Each pair shifts a bit into the byte of its product, which is then 1 only for a single pair.
    let mut seen = vec![0u8; (most - least) as usize + 1];
    for x in board.rows().filter(|&x| x > 0) {
        let (products, mut place) = (&mut seen[places(x)], 0);
        while let Some(byte) = products.get_mut(place) {
            *byte = *byte << 1 | 1;
            place += x as usize;
        }
    }
    Grid::from_rows(board, |(), x, words| {
        let (products, mut place) = (&seen[places(x)], 0);
        let mut bit: Word = 1 << ((u64::from(x) + u64::from(*board.row(x).start())) % WORD_BITS);
        for word in words {
            let mut twinless = 0;
            while bit != 0 && place < products.len() {
                twinless |= if products[place] == 1 { bit } else { 0 };
                (bit, place) = (bit << 1, place + x as usize);
            }
            (*word, bit) = (!twinless, 1);
        }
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
    /// For each b, two of its divisors.
    divisors: Vec<[u16; 2]>,
}

/// Buffers that one thread reuses from row to row.
#[derive(Default)]
struct Scratch {
    splits: Vec<Split>,
    marks: Marks,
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

impl Twins {
    fn of(game: &Game, progress: &Progress) -> Self {
        let board = game.board();
        progress.begin(board.rows().map(|x| row_length(&board, x)).sum());
        let largest = *board.numbers().end();
        let (masks, divisors) =
            (Masks::up_to(largest.into()), greatest_divisors(largest.isqrt() as usize));
        Self { board, equal: game.equal(), masks, divisors }
    }

    /// The `y` that have a twin with `x`, which must be positive.
    fn row<'s>(&self, x: u32, scratch: &'s mut Scratch) -> &'s Marks {
        self.find_splits(x, &mut scratch.splits);
        mark_row(self, x, scratch);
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
        mut last: u64,
        marks: &mut Marks,
    ) -> u64 {
        let mut all_marked_to = last;
        // As d grows the intervals move down, so each adds only what lies below the one before.
        for split in splits.iter().filter(|split| split.d != b) {
            let (low, high) = (first.max(b * split.least_c), last.min(b * split.most_c));
            if high < first {
                break;
            } else if low > high {
                continue;
            } else if high + b <= last {
                all_marked_to = high;
            }
            // The mask also marks the exceptions. Those that have no twin otherwise are taken back.
            let lacks_a_twin = |c: u64| {
                (low..=high).contains(&(b * c))
                    && !marks.has(b * c)
                    && !splits.iter().any(|other| self.gives_twin(other, b, c))
            };
            let swapped = Some(split.a).filter(|&c| lacks_a_twin(c));
            let equal = self.equal_at(split, b).filter(|&c| lacks_a_twin(c));
            self.masks.mark(marks, b, low, high);
            for c in swapped.into_iter().chain(equal) {
                marks.clear(b * c);
                all_marked_to = all_marked_to.min(b * c - 1);
            }
            if low == first {
                return all_marked_to;
            }
            last = low - 1;
        }
        first - 1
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
    let Scratch { splits, marks, all_marked_to } = scratch;
    let [min, max] = <[u32; 2]>::from(twins.board.numbers().into_inner()).map(u64::from);
    let [first, last] = <[u32; 2]>::from(twins.board.row(x).into_inner()).map(u64::from);
    marks.reset(first, last);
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
        all_marked_to[b as usize] = twins.mark_multiples(b, &splits[start..end], from, last, marks);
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
            (0..=40).flat_map(|min| (min..=min + 66).map(move |max| (min, Some(max))));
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
