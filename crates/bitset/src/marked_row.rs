//! The marks of one row, with a bit for each `y`.

use bitvec::prelude::*;

use crate::grid::{WORD_BITS, Word};

/// The place of a `y` in its word is `y % WORD_BITS` in every row, so the same masks fit them all.
#[derive(Default)]
pub(crate) struct MarkedRow {
    /// The `y` of the first bit. It is a whole number of words.
    pub start: u64,
    pub bits: BitVec<Word>,
}

impl MarkedRow {
    /// Clears all marks, and makes room for those from `first` to `last`.
    pub(crate) fn reset(&mut self, first: u64, last: u64) {
        self.start = first - first % WORD_BITS;
        self.bits.resize((last + 1 - self.start).next_multiple_of(WORD_BITS) as usize, false);
        self.bits.as_raw_mut_slice().fill(0);
    }

    #[inline]
    pub(crate) fn has(&self, y: u64) -> bool {
        self.bits[(y - self.start) as usize]
    }

    #[inline]
    pub(crate) fn clear(&mut self, y: u64) {
        self.bits.set((y - self.start) as usize, false);
    }

    /// Writes the marks into a row of the grid, where the bit of a pair is at its sum x + y. `first` is
    /// the first `y` of the row.
    pub(crate) fn copy_to_sums(&self, x: u64, first: u64, sums: &mut [Word]) {
        // Each mark moves up by `shift`, and those that leave one word come into the next. With a shift
        // of 0 none do, and `>>` would overflow where `unbounded_shr` gives 0.
        let (shift, words) = ((x % WORD_BITS) as u32, self.bits.as_raw_slice());
        let join =
            |before: Word, word: Word| word << shift | before.unbounded_shr(Word::BITS - shift);
        // If even the first mark leaves its word, the grid's row begins with the next word.
        let rest = if first % WORD_BITS + u64::from(shift) < WORD_BITS {
            sums[0] = join(0, words[0]);
            &mut sums[1..]
        } else {
            sums
        };
        for (sums, two) in rest.iter_mut().zip(words.windows(2)) {
            *sums = join(two[0], two[1]);
        }
        if let Some(last) = rest.get_mut(words.len() - 1) {
            *last = join(words[words.len() - 1], 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_comes_to_stand_at_its_sum() {
        let mut row = MarkedRow::default();
        for x in 0..=WORD_BITS {
            for (first, length) in (0..=WORD_BITS).flat_map(|y| [1, 2, 64, 65, 130].map(|n| (y, n)))
            {
                let last = first + length - 1;
                let ys: Vec<_> =
                    (first..=last).filter(|&y| y % 3 == 0 || y == first || y == last).collect();
                row.reset(first, last);
                for y in &ys {
                    row.bits.set((y - row.start) as usize, true);
                }

                let [column, last_column] = [first, last].map(|y| (x + y) / WORD_BITS);
                let mut sums = vec![Word::MAX; (last_column - column + 1) as usize];
                row.copy_to_sums(x, first, &mut sums);
                let found = sums.view_bits::<Lsb0>().iter_ones();
                assert!(
                    found.map(|bit| column * WORD_BITS + bit as u64 - x).eq(ys),
                    "{x} {first} {last}"
                );
            }
        }
    }
}
