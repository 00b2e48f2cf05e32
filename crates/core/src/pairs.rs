use std::fmt;

use crate::{Error, Pair};

/// The pairs that fit a question, ascending. Their number is known before any is listed.
pub struct Pairs {
    left: u64,
    pairs: Box<dyn Iterator<Item = Pair> + Send>,
}

impl Pairs {
    /// The most pairs that [`Self::into_vec`] collects: 1 GiB of them.
    pub const MOST_COLLECTED: u64 = 1 << 27;

    /// An answer that is listed on demand. `pairs` must yield `count` pairs, ascending.
    pub fn lazy(count: u64, pairs: impl Iterator<Item = Pair> + Send + 'static) -> Self {
        Self { left: count, pairs: Box::new(pairs) }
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
        self.pairs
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
        pairs.sort_unstable();
        Self::lazy(pairs.len() as u64, pairs.into_iter())
    }
}

impl Iterator for Pairs {
    type Item = Pair;

    #[inline]
    fn next(&mut self) -> Option<Pair> {
        self.left = self.left.checked_sub(1)?;
        self.pairs.next()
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
