//! Sets the bits of a number's multiples in a row, a word at a time.

use crate::grid::{WORD_BITS, Word};
use crate::marked_row::MarkedRow;
use crate::tuning::Tuning;

/// For each small step, the words in which its multiples are set, up to where they repeat.
pub(crate) struct Masks(Vec<Vec<Word>>);

impl Masks {
    pub(crate) fn up_to(largest_y: u64, tuning: Tuning) -> Self {
        let mask = |step: u64| {
            // The words repeat once a multiple of the step falls on the start of one.
            let period = step >> step.trailing_zeros().min(WORD_BITS.ilog2());
            let words =
                tuning.shortest_mask.next_multiple_of(period).min(largest_y / WORD_BITS + 1);
            let mut words = vec![0; words as usize];
            set_singly(&mut words, 0, u64::MAX, step);
            words
        };
        Self((1..=largest_y.isqrt().min(tuning.largest_masked)).map(mask).collect())
    }

    /// Marks the multiples of `step` from `first` to `last`.
    #[inline(always)]
    pub(crate) fn mark(&self, row: &mut MarkedRow, step: u64, first: u64, last: u64) {
        let (start, words) = (row.start, row.bits.as_raw_mut_slice());
        let Some(mask) = self.0.get(step as usize - 1) else {
            return set_singly(words, first.next_multiple_of(step) - start, last - start, step);
        };
        // The words at both ends get only a part of their mask.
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
        // Those between get all of it, and the mask starts again wherever it runs out.
        let (mut between, mut phase) = (&mut words[low + 1..high], wrapped(word + 1));
        while !between.is_empty() {
            let piece = &mask[phase..];
            for (word, mask) in between.iter_mut().zip(piece) {
                *word |= mask;
            }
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
