//! The ranges that test inputs are drawn from.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::Problem;

/// A sample has at most this many sizes.
pub(crate) const MOST_SIZES: usize = 400;

/// A sample stops growing when its sizes add up to this, which takes a few seconds to play.
const SAMPLE_WORK: u64 = 300_000_000;

/// Which inputs to test with. Parts of the ranges below the contest's own are left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scope {
    /// The contest.
    pub problem: Problem,
    /// The range of N or s.
    pub sizes: RangeInclusive<u32>,
    /// The range of M or t.
    pub unknowns: RangeInclusive<u64>,
    /// The same seed gives the same inputs.
    pub seed: u64,
    /// How many inputs at most, or `None` for every legal one.
    pub count: Option<usize>,
}

impl Scope {
    /// The most inputs that are listed.
    pub const MOST_CASES: usize = 1_000_000;

    /// Past this N, UVa's M = 1 is left out, as its answer is too long for a test.
    pub const LARGEST_DENSE: u32 = 2_000;

    /// Every legal input in the contest's own ranges.
    pub fn new(problem: Problem) -> Self {
        Self { problem, sizes: problem.sizes(), unknowns: problem.unknowns(), seed: 0, count: None }
    }

    /// Whether the ranges hold no more than [`Self::MOST_CASES`] inputs.
    pub fn can_list_all(&self) -> bool {
        let (sizes, unknowns) = (self.sizes.size_hint().0, self.unknowns.size_hint().0);
        sizes.saturating_mul(unknowns).saturating_mul(self.problem.contest().form.openers().len())
            <= Self::MOST_CASES
    }

    pub(crate) fn legal_part(&self) -> Self {
        let sizes = *self.sizes.start().max(self.problem.sizes().start())..=*self.sizes.end();
        let unknowns =
            *self.unknowns.start().max(self.problem.unknowns().start())..=*self.unknowns.end();
        Self { sizes, unknowns, ..*self }
    }

    /// The sizes whose games are played: all of them, or both ends and a sample that is spread
    /// evenly over the orders of magnitude.
    pub(crate) fn sizes_to_play(&self, rng: &mut Rng) -> BTreeSet<u32> {
        let (first, last) = (*self.sizes.start(), *self.sizes.end());
        let total = self.sizes.size_hint().0;
        // Where an input must have a solution, only playing tells which are legal.
        if total == 0 || (self.count.is_none() && self.problem.contest().promises_a_solution) {
            return self.sizes.clone().take(Self::MOST_CASES).collect();
        }
        let mut sizes = BTreeSet::from([first, last]);
        let mut work = u64::from(first) + u64::from(last);
        while sizes.len() < total.min(MOST_SIZES) && work < SAMPLE_WORK {
            let magnitude = rng.u32(first.ilog2()..=last.ilog2());
            let size = rng.u32(first.max(1 << magnitude)..=last.min(u32::MAX >> (31 - magnitude)));
            work += if sizes.insert(size) { size.into() } else { 0 };
        }
        sizes
    }
}
