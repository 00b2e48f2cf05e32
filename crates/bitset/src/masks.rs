//! Sets the bits of a number's multiples in a row, a word at a time.

use bitvec::prelude::*;

use crate::grid::{WORD_BITS, Word};

/// Past this step, setting single bits is quicker than a mask. Tests and fuzzing cut far lower, so
/// that small games take both paths.
const LARGEST_MASKED: u64 = if cfg!(any(test, fuzzing)) { 5 } else { 256 };

/// A mask repeats until it has at least this many words, so that vectors get a long run.
const SHORTEST_MASK: u64 = if cfg!(any(test, fuzzing)) { 1 } else { 128 };

/// A bit for each `y` of one row. Word `n` of any row holds the numbers from `n · WORD_BITS`, so the
/// same masks fit every row.
#[derive(Default)]
pub(crate) struct Marks {
    /// The `y` of the first bit. It is a whole number of words.
    start: u64,
    bits: BitVec<Word>,
}

impl Marks {
    /// Clears all marks, and makes room for those from `first` to `last`.
    pub(crate) fn reset(&mut self, first: u64, last: u64) {
        self.start = first - first % WORD_BITS;
        let mut words = std::mem::take(&mut self.bits).into_vec();
        words.clear();
        words.resize(((last - self.start) / WORD_BITS + 1) as usize, 0);
        self.bits = BitVec::from_vec(words);
    }

    pub(crate) fn words(&self) -> &[Word] {
        self.bits.as_raw_slice()
    }

    /// Writes the marks into a row of the grid, where the bit of a pair is at its sum x + y. `first` is
    /// the first `y` of the row.
    pub(crate) fn copy_to_sums(&self, x: u64, first: u64, row: &mut [Word]) {
        // The first mark moves from one place in its word to another. Bits that a move up pushes out
        // of one word go into the next, and a move down is a move up from the word before.
        let (from, to) = (first % WORD_BITS, (x + first) % WORD_BITS);
        let (shift, words) = (x % WORD_BITS, self.words());
        let join =
            |before: Word, word: Word| word << shift | before >> 1 >> (WORD_BITS - 1 - shift);
        let rest = if to >= from {
            row[0] = join(0, words[0]);
            &mut row[1..]
        } else {
            row
        };
        rest.iter_mut().zip(words.windows(2)).for_each(|(sums, two)| *sums = join(two[0], two[1]));
        if let Some(last) = rest.get_mut(words.len() - 1) {
            *last = join(words[words.len() - 1], 0);
        }
    }

    pub(crate) fn has(&self, y: u64) -> bool {
        self.words()[((y - self.start) / WORD_BITS) as usize] >> (y % WORD_BITS) & 1 == 1
    }

    pub(crate) fn clear(&mut self, y: u64) {
        self.bits.as_raw_mut_slice()[((y - self.start) / WORD_BITS) as usize] &=
            !(1 << (y % WORD_BITS));
    }
}

/// For each small step, the words in which its multiples are set, up to where they repeat.
pub(crate) struct Masks(Vec<BitVec<Word>>);

impl Masks {
    pub(crate) fn up_to(largest_y: u64) -> Self {
        let mask = |step: u64| {
            // The words repeat once a multiple of the step falls on the start of one.
            let period = step >> step.trailing_zeros().min(WORD_BITS.ilog2());
            let words = SHORTEST_MASK.next_multiple_of(period).min(largest_y / WORD_BITS + 1);
            let mut words = vec![0; words as usize];
            set_singly(&mut words, 0, u64::MAX, step);
            BitVec::from_vec(words)
        };
        Self((1..=largest_y.isqrt().min(LARGEST_MASKED)).map(mask).collect())
    }

    /// Marks the multiples of `step` from `first` to `last`.
    #[inline(always)]
    pub(crate) fn mark(&self, marks: &mut Marks, step: u64, first: u64, last: u64) {
        let (start, words) = (marks.start, marks.bits.as_raw_mut_slice());
        let Some(mask) = self.0.get(step as usize - 1).map(BitVec::as_raw_slice) else {
            return set_singly(words, first.next_multiple_of(step) - start, last - start, step);
        };
        let [low, high] = [first, last].map(|y| ((y - start) / WORD_BITS) as usize);
        let word = (first / WORD_BITS) as usize;
        let [from_first, to_last] =
            [Word::MAX << (first % WORD_BITS), Word::MAX >> (WORD_BITS - 1 - last % WORD_BITS)];
        let wrapped = |word: usize| if word < mask.len() { word } else { word % mask.len() };
        if low == high {
            words[low] |= mask[wrapped(word)] & from_first & to_last;
            return;
        }
        words[low] |= mask[wrapped(word)] & from_first;
        words[high] |= mask[wrapped(word + high - low)] & to_last;
        let (mut between, mut phase) = (&mut words[low + 1..high], wrapped(word + 1));
        while !between.is_empty() {
            let piece = &mask[phase..];
            between.iter_mut().zip(piece).for_each(|(word, mask)| *word |= mask);
            let done = piece.len().min(between.len());
            (between, phase) = (&mut between[done..], 0);
        }
    }
}

/// Sets every `step`th bit from `first`, up to `last` or the end of the words.
#[inline(always)]
fn set_singly(words: &mut [Word], first: u64, last: u64, step: u64) {
    let (mut bit, end) = (first, last.min(words.len() as u64 * WORD_BITS - 1));
    while bit <= end {
        words[(bit / WORD_BITS) as usize] |= 1 << (bit % WORD_BITS);
        bit += step;
    }
}
