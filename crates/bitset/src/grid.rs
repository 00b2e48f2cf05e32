//! A set of pairs, laid out so that each bit column is one sum.
//!
//! This crate uses bitvec to read and write single bits. Loops over whole words use the raw words, as
//! bitvec's `&=` measured about 65 times slower than they are, and its `iter_ones` about 8 times.

use std::num::NonZero;

use bitvec::prelude::*;
use rayon::prelude::*;
use sumprod_core::{Board, Pair, PairWord, Pairs};

use crate::tuning::Tuning;

/// A machine word. bitvec stores no wider one on a 32-bit target.
pub(crate) type Word = usize;

/// How many sums one word holds.
pub(crate) const WORD_BITS: u64 = Word::BITS as u64;

/// Adds up what `work` makes of each of the `rows`, on all cores if they are many. Each thread has a
/// buffer of the type `B`.
pub(crate) fn sum_over_rows<R: Send, B: Default>(
    rows: Vec<R>,
    tuning: Tuning,
    work: impl Fn(&mut B, R) -> u64 + Send + Sync,
) -> u64 {
    if rows.len() < tuning.fewest_parallel_rows {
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
    /// The pairs of the `bits` that are set, where those stand for the row's word of this `index`.
    #[inline]
    fn pairs(self, index: usize, bits: Word) -> Option<PairWord> {
        let lowest = NonZero::new(bits)?.trailing_zeros();
        let sum = WORD_BITS * (self.column + index) as u64 + u64::from(lowest);
        Some(PairWord {
            x: self.x,
            first_y: (sum - u64::from(self.x)) as u32,
            bits: (bits >> lowest) as u64,
        })
    }
}

/// The column of words that holds `sum`. Sums are below 2³³, so it fits any `usize`.
fn column_of(sum: u64) -> usize {
    (sum / WORD_BITS) as usize
}

/// A set of the pairs of a board: a row for each `x`, with the pair's bit in the column of its sum.
///
/// Rows line up by sum without any shifting. The padding at both ends of a row is always zero.
pub(crate) struct Grid {
    rows: Vec<Row>,
    bits: BitVec<Word>,
}

impl Grid {
    /// Every pair of the board.
    pub(crate) fn full(board: &Board, tuning: Tuning) -> Self {
        Self::from_rows(board, tuning, |(), _, words| words.fill(Word::MAX))
    }

    /// A grid whose rows are written by `fill`, on all cores. It is given a buffer, the row's `x`, and
    /// its words. What it writes in the padding is cleared.
    pub(crate) fn from_rows<B: Default>(
        board: &Board,
        tuning: Tuning,
        fill: impl Fn(&mut B, u32, &mut [Word]) + Sync,
    ) -> Self {
        let first_and_last_sum = |x| {
            let ys = board.row(x);
            (Pair::new(x, *ys.start()).sum(), Pair::new(x, *ys.end()).sum())
        };
        let mut total = 0;
        let rows: Vec<_> = board
            .rows()
            .map(|x| {
                let (first, last) = first_and_last_sum(x);
                let (start, len) = (total, column_of(last) - column_of(first) + 1);
                total += len;
                Row { x, start, column: column_of(first), len }
            })
            .collect();
        let mut words = vec![0; total];
        let mut rest = words.as_mut_slice();
        let parts = rows.iter().filter_map(|row| Some((row.x, rest.split_off_mut(..row.len)?)));
        sum_over_rows(parts.collect(), tuning, |buffer, (x, words)| {
            fill(buffer, x, words);
            let (first, last) = first_and_last_sum(x);
            words[0] &= Word::MAX << (first % WORD_BITS);
            words[words.len() - 1] &= Word::MAX >> (WORD_BITS - 1 - last % WORD_BITS);
            0
        });
        Self { rows, bits: BitVec::from_vec(words) }
    }

    /// A grid of the same `board`, with `f` of each word.
    pub(crate) fn map(
        &self,
        board: &Board,
        tuning: Tuning,
        f: impl Fn(Word) -> Word + Sync,
    ) -> Self {
        Self::from_rows(board, tuning, |(), x, words| {
            for (new, &old) in words.iter_mut().zip(self.words(self.row(x))) {
                *new = f(old);
            }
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
                if let Some(found) = row.pairs(index, word & lone) {
                    pairs.extend(found);
                }
            }
        }
        pairs
    }

    /// Lists the pairs on demand.
    pub(crate) fn into_pairs(self) -> Pairs {
        let count = count_ones(self.bits.as_raw_slice());
        let places =
            self.rows.into_iter().flat_map(|row| (0..row.len).map(move |index| (row, index)));
        let words = places.zip(self.bits.into_vec());
        Pairs::in_words(count, words.filter_map(|((row, index), bits)| row.pairs(index, bits)))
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
                let pairs = Grid::full(&board, Tuning::FASTEST).into_pairs();
                assert_eq!(pairs.len(), board.pairs().count() as u64);
                assert!(pairs.eq(board.pairs()), "{min} {max:?}");
            }
        }
    }
}
