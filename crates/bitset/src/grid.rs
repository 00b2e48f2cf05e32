//! A set of pairs, laid out so that each bit column is one sum.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bitvec::prelude::*;
use sumprod_core::{Board, Pair, Pairs};

/// A machine word. bitvec has no wider atomic on a 32-bit target.
pub(crate) type Word = usize;

/// How many sums one word holds.
pub(crate) const WORD_BITS: u64 = Word::BITS as u64;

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
/// Words are atomic so that the sieve's threads can clear bits in the same row. Hot loops work on
/// the raw words, which is many times faster than bitvec's operators.
pub(crate) struct Grid {
    rows: Vec<Row>,
    bits: BitVec<AtomicUsize>,
}

impl Grid {
    /// Every pair of the board.
    pub(crate) fn full(board: &Board) -> Self {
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
        let mut words = Vec::from_iter((0..total).map(|_| AtomicUsize::new(Word::MAX)));
        // Clear the padding before each row's first sum, and after its last.
        for row in &rows {
            let (first, last) = first_and_last_sum(row.x);
            let (before, after) = (first % WORD_BITS, WORD_BITS - 1 - last % WORD_BITS);
            *words[row.start].get_mut() &= Word::MAX << before;
            *words[row.start + row.len - 1].get_mut() &= Word::MAX >> after;
        }
        Self { rows, bits: BitVec::from_vec(words) }
    }

    fn words(&self, row: Row) -> &[AtomicUsize] {
        &self.bits.as_raw_slice()[row.start..][..row.len]
    }

    /// The index of the word of row `x` that holds `sum`.
    fn word_index(&self, x: u32, sum: u64) -> usize {
        let row = self.rows[(x - self.rows[0].x) as usize];
        row.start + (column_of(sum) - row.column)
    }

    fn bit_index(&self, pair: Pair) -> usize {
        let word = self.word_index(pair.x(), pair.sum());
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

    /// Removes the pairs of row `x` that `mask` picks from the word that holds `sum`.
    ///
    /// Unless the word `is_shared`, no other thread may be using it. That spares a locked write,
    /// which would stall on every miss of the cache.
    pub(crate) fn clear_word(&self, x: u32, sum: u64, mask: Word, is_shared: bool) {
        let word = &self.bits.as_raw_slice()[self.word_index(x, sum)];
        if is_shared {
            word.fetch_and(!mask, Relaxed);
        } else {
            word.store(word.load(Relaxed) & !mask, Relaxed);
        }
    }

    /// Replaces each word by `f` of it and of the same word of `other`, a grid of the same board.
    pub(crate) fn combine(&mut self, other: &Self, f: impl Fn(Word, Word) -> Word) {
        for (word, other) in self.bits.as_raw_mut_slice().iter_mut().zip(other.bits.as_raw_slice())
        {
            *word.get_mut() = f(*word.get_mut(), other.load(Relaxed));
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
                let word = word.load(Relaxed);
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
                let mut found = word.load(Relaxed) & lone;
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
        let count = words.iter().map(|word| u64::from(word.load(Relaxed).count_ones())).sum();
        // The place that the listing has reached, and the bits of that word that are still to come.
        let (mut row, mut word, mut left) = (0, 0, words[0].load(Relaxed));
        let pairs = std::iter::from_fn(move || {
            while left == 0 {
                word += 1;
                if word == self.rows.get(row)?.len {
                    (row, word) = (row + 1, 0);
                }
                left = self.words(*self.rows.get(row)?)[word].load(Relaxed);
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
