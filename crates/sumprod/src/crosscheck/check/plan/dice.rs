//! Random choices that are the same on every machine. fastrand's own depend on the width of `usize`.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// Dice whose use leaves these as they are.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.u64(..))
    }

    pub fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.u32(range)
    }

    pub fn heads(&mut self) -> bool {
        self.0.bool()
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let last = items.len().checked_sub(1)?;
        Some(items[self.number(0..=last as u32) as usize])
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        for last in 1..items.len() {
            items.swap(last, self.number(0..=last as u32) as usize);
        }
        items
    }
}
