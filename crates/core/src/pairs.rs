use std::fmt;
use std::num::NonZeroU64;

use crate::{Error, Pair};

/// The pairs that fit a question, ascending. Their number is known before any is listed.
pub struct Pairs {
    left: u64,
    /// What is left of the current word.
    word: PairWord,
    words: Box<dyn Iterator<Item = PairWord> + Send>,
}

/// Up to 64 pairs with one `x`, so that a dense answer needs no boxed call for each pair.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PairWord {
    pub x: u32,
    /// The `y` of the lowest bit. It is at least `x`.
    pub first_y: u32,
    pub bits: u64,
}

impl Iterator for PairWord {
    type Item = Pair;

    #[inline]
    fn next(&mut self) -> Option<Pair> {
        let place = NonZeroU64::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(Pair::ordered(self.x, self.first_y + place))
    }
}

impl Pairs {
    /// The most pairs that [`Self::into_vec`] collects: 1 GiB of them.
    pub const MOST_COLLECTED: u64 = 1 << 27;

    /// An answer that is listed on demand. `pairs` must yield `count` pairs, ascending.
    pub fn lazy(count: u64, pairs: impl Iterator<Item = Pair> + Send + 'static) -> Self {
        Self::in_words(
            count,
            pairs.map(|pair| PairWord { x: pair.x(), first_y: pair.y(), bits: 1 }),
        )
    }

    /// The same for a strategy that keeps its pairs as bits.
    #[doc(hidden)]
    pub fn in_words(count: u64, words: impl Iterator<Item = PairWord> + Send + 'static) -> Self {
        Self { left: count, word: PairWord::default(), words: Box::new(words) }
    }

    /// How many pairs are still to come. It takes constant time.
    pub fn len(&self) -> u64 {
        self.left
    }

    /// Whether no pair is left.
    pub fn is_empty(&self) -> bool {
        self.left == 0
    }

    /// All that the list yields, even past its count. The cross-check holds one against the other.
    #[doc(hidden)]
    pub fn into_uncounted(self) -> impl Iterator<Item = Pair> {
        self.word.chain(self.words.flatten())
    }

    /// The pairs that are still to come, a word at a time.
    pub(crate) fn into_words(self) -> impl Iterator<Item = PairWord> {
        // A list that was given pair by pair ends at its count, as it does for `next`.
        let most = usize::try_from(self.left).unwrap_or(usize::MAX);
        let current = (self.word.bits != 0).then_some(self.word);
        current.into_iter().chain(self.words).take(most)
    }

    /// Collects the pairs.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyPairs`] past [`Self::MOST_COLLECTED`], before any memory is taken.
    pub fn into_vec(self) -> Result<Vec<Pair>, Error> {
        if self.left > Self::MOST_COLLECTED {
            return Err(Error::TooManyPairs { count: self.left });
        }
        Ok(self.collect())
    }
}

/// Sorts the pairs.
impl From<Vec<Pair>> for Pairs {
    fn from(mut pairs: Vec<Pair>) -> Self {
        // Most answers are empty, and a box of nothing takes no memory.
        if pairs.is_empty() {
            return Self::in_words(0, std::iter::empty());
        }
        pairs.sort_unstable();
        Self::lazy(pairs.len() as u64, pairs.into_iter())
    }
}

impl Iterator for Pairs {
    type Item = Pair;

    #[inline]
    fn next(&mut self) -> Option<Pair> {
        self.left = self.left.checked_sub(1)?;
        while self.word.bits == 0 {
            self.word = self.words.next()?;
        }
        self.word.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.left).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl fmt::Debug for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pairs").field("len", &self.left).finish_non_exhaustive()
    }
}
