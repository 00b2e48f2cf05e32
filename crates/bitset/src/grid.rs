//! A set of pairs, laid out so that each bit column is one sum.

use bitvec::prelude::*;
use rayon::prelude::*;
use sumprod_core::{Board, Pair, Pairs};

/// A machine word. bitvec stores no wider one on a 32-bit target.
pub(crate) type Word = usize;

/// How many sums one word holds.
pub(crate) const WORD_BITS: u64 = Word::BITS as u64;

/// With fewer rows than this, starting threads costs more than it saves.
const FEWEST_PARALLEL_ROWS: usize = if cfg!(any(test, fuzzing)) { 100 } else { 1_000 };

/// Adds up what `work` makes of each of the `rows`, on all cores if they are many. Each thread has a
/// buffer of the type `B`.
pub(crate) fn sum_over_rows<R: Send, B: Default>(
    rows: Vec<R>,
    work: impl Fn(&mut B, R) -> u64 + Send + Sync,
) -> u64 {
    if rows.len() < FEWEST_PARALLEL_ROWS {
        let mut buffer = B::default();
        return rows.into_iter().map(|row| work(&mut buffer, row)).sum();
    }
    // The first rows are the longest, so each task gets only a few.
    rows.into_par_iter().with_max_len(64).map_init(B::default, work).sum()
}

/// How many bits are set.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
pub(crate) fn count_ones(words: &[Word]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// Where the words of one `x` are.
#[derive(Clone, Copy)]
struct Row {
    x: u32,
    /// The index of the row's first word in the grid.
    start: usize,
    /// That word holds the sums from `WORD_BITS * column`.
    column: usize,
    len: usize,
}

impl Row {
    /// The pair at this `bit` of the row's `word`.
    fn pair(self, word: usize, bit: u32) -> Pair {
        let sum = WORD_BITS * (self.column + word) as u64 + u64::from(bit);
        Pair::new(self.x, (sum - u64::from(self.x)) as u32)
    }
}

/// The column of words that holds `sum`. Sums are below 2³³, so it fits any `usize`.
fn column_of(sum: u64) -> usize {
    (sum / WORD_BITS) as usize
}

/// Clears the lowest bit that is set in `word`, and returns its place.
fn take_lowest(word: &mut Word) -> u32 {
    let bit = word.trailing_zeros();
    *word &= *word - 1;
    bit
}

/// A set of the pairs of a board: a row for each `x`, with the pair's bit in the column of its sum.
///
/// Rows line up by sum without any shifting. The padding at both ends of a row is always zero.
/// Hot loops work on the raw words, which is many times faster than bitvec's operators.
pub(crate) struct Grid {
    rows: Vec<Row>,
    bits: BitVec<Word>,
}

impl Grid {
    /// Every pair of the board.
    pub(crate) fn full(board: &Board) -> Self {
        Self::from_rows(board, |(), _, words| words.fill(Word::MAX))
    }

    /// A grid whose rows are written by `fill`, on all cores. It is given a buffer, the row's `x`, and
    /// its words. What it writes in the padding is cleared.
    pub(crate) fn from_rows<B: Default>(
        board: &Board,
        fill: impl Fn(&mut B, u32, &mut [Word]) + Sync,
    ) -> Self {
        let first_and_last_sum = |x| {
            let ys = board.row(x);
            (Pair::new(x, *ys.start()).sum(), Pair::new(x, *ys.end()).sum())
        };
        let mut total = 0;
        let rows = Vec::from_iter(board.rows().map(|x| {
            let (first, last) = first_and_last_sum(x);
            let (start, len) = (total, column_of(last) - column_of(first) + 1);
            total += len;
            Row { x, start, column: column_of(first), len }
        }));
        let mut words = vec![0; total];
        let mut rest = words.as_mut_slice();
        let parts = rows.iter().filter_map(|row| Some((row.x, rest.split_off_mut(..row.len)?)));
        sum_over_rows(parts.collect(), |buffer, (x, words)| {
            fill(buffer, x, words);
            let (first, last) = first_and_last_sum(x);
            words[0] &= Word::MAX << (first % WORD_BITS);
            words[words.len() - 1] &= Word::MAX >> (WORD_BITS - 1 - last % WORD_BITS);
            0
        });
        Self { rows, bits: BitVec::from_vec(words) }
    }

    /// A grid of the same `board`, with `f` of each word.
    pub(crate) fn map(&self, board: &Board, f: impl Fn(Word) -> Word + Sync) -> Self {
        Self::from_rows(board, |(), x, words| {
            words.iter_mut().zip(self.words(self.row(x))).for_each(|(new, &old)| *new = f(old));
        })
    }

    fn row(&self, x: u32) -> Row {
        self.rows[(x - self.rows[0].x) as usize]
    }

    fn words(&self, row: Row) -> &[Word] {
        &self.bits.as_raw_slice()[row.start..][..row.len]
    }

    fn bit_index(&self, pair: Pair) -> usize {
        let row = self.row(pair.x());
        let word = row.start + (column_of(pair.sum()) - row.column);
        word * WORD_BITS as usize + (pair.sum() % WORD_BITS) as usize
    }

    pub(crate) fn contains(&self, pair: Pair) -> bool {
        self.bits[self.bit_index(pair)]
    }

    pub(crate) fn set<'a>(&mut self, pairs: impl IntoIterator<Item = &'a Pair>, value: bool) {
        for &pair in pairs {
            let index = self.bit_index(pair);
            self.bits.set(index, value);
        }
    }

    /// For each column of words, from the first row's first, the sums that exactly one pair has.
    fn lone_sums(&self) -> Vec<Word> {
        let first = self.rows[0].column;
        let end = self.rows.iter().map(|row| row.column + row.len).max().unwrap_or(first);
        let mut seen: Vec<[Word; 2]> = vec![[0; 2]; end - first];
        for &row in &self.rows {
            for ([once, twice], word) in seen[row.column - first..].iter_mut().zip(self.words(row))
            {
                *twice |= *once & word;
                *once |= word;
            }
        }
        seen.into_iter().map(|[once, twice]| once & !twice).collect()
    }

    /// The pairs that share their sum with no other pair of the set, ascending.
    pub(crate) fn alone_in_sum(&self) -> Vec<Pair> {
        let lone = self.lone_sums();
        let mut pairs = Vec::new();
        for &row in &self.rows {
            let lone = &lone[row.column - self.rows[0].column..];
            for (index, (word, lone)) in self.words(row).iter().zip(lone).enumerate() {
                let mut found = word & lone;
                while found != 0 {
                    pairs.push(row.pair(index, take_lowest(&mut found)));
                }
            }
        }
        pairs
    }

    /// Lists the pairs on demand.
    pub(crate) fn into_pairs(self) -> Pairs {
        let words = self.bits.as_raw_slice();
        let count = count_ones(words);
        // The place that the listing has reached, and the bits of that word that are still to come.
        let (mut row, mut word, mut left) = (0, 0, words[0]);
        let pairs = std::iter::from_fn(move || {
            while left == 0 {
                word += 1;
                if word == self.rows.get(row)?.len {
                    (row, word) = (row + 1, 0);
                }
                left = self.words(*self.rows.get(row)?)[word];
            }
            Some(self.rows[row].pair(word, take_lowest(&mut left)))
        });
        Pairs::lazy(count, pairs)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.bits.as_raw_slice()) + size_of_val(self.rows.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use sumprod_core::{Equal, Game, Player};

    use super::*;

    #[test]
    fn padding_never_shows_as_a_pair() {
        for min in [0, 1, 31, 32, 33] {
            for max in [63, 64, 65, 127, 128, 129].map(Some).into_iter().chain([None]) {
                let board = Game::new(min, max, Equal::Allowed, Player::Sum).unwrap().board();
                let pairs = Grid::full(&board).into_pairs();
                assert_eq!(pairs.len(), board.pairs().count() as u64);
                assert!(pairs.eq(board.pairs()), "{min} {max:?}");
            }
        }
    }
}
