//! The contests.

use std::fmt;
use std::ops::RangeInclusive;

use crate::contest::Contest;
use crate::{Case, bjoi, uva};

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// UVa 1657, also POJ 1900 and Baekjoon 7403: `N M`.
    Uva,
    /// BJOI2018, also Luogu P4459: `s Alice|Bob t`.
    Bjoi,
}

impl Problem {
    /// Every contest.
    pub const ALL: &'static [Self] = &[Self::Uva, Self::Bjoi];

    pub(crate) fn contest(self) -> &'static Contest {
        match self {
            Self::Uva => &uva::CONTEST,
            Self::Bjoi => &bjoi::CONTEST,
        }
    }

    /// The name on the command line, which is also how it displays.
    pub fn name(self) -> &'static str {
        self.contest().name
    }

    /// The contest called `name`, in any letter case.
    pub fn by_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|problem| problem.name().eq_ignore_ascii_case(name))
    }

    /// The contest's range of N or s.
    pub fn sizes(self) -> RangeInclusive<u32> {
        self.contest().form.sizes()
    }

    /// What its size is, such as "N, the upper bound".
    #[doc(hidden)]
    pub fn size_name(self) -> &'static str {
        self.contest().size_name
    }

    /// The contest's range of M or t.
    pub fn unknowns(self) -> RangeInclusive<u64> {
        self.contest().form.unknowns()
    }

    /// How many cases a generated test holds. It is 1 if the judge sends one case at a time.
    pub fn cases_per_test(self) -> usize {
        self.contest().cases_per_test
    }

    /// Says which inputs are left out of tests.
    pub fn rule_for_tests(self) -> &'static str {
        self.contest().rule_for_tests
    }

    /// The inputs of the problem statement's samples.
    pub fn samples(self) -> impl Iterator<Item = Case> {
        let samples = self.contest().samples.iter();
        samples.flat_map(move |&(size, first, turns)| Case::new(self, size, first, turns))
    }

    /// Every input in the contest's ranges, solvable or not, in ascending order.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        self.cases_within(self.sizes(), self.unknowns())
    }

    /// The inputs with this N or s and this M or t: one for each player who may speak first.
    pub fn cases_of(self, size: u32, unknowns: u64) -> impl Iterator<Item = Case> {
        self.cases_within(size..=size, unknowns..=unknowns)
    }

    /// Every input in these ranges, solvable or not, in ascending order.
    pub(crate) fn cases_within(
        self,
        sizes: impl Iterator<Item = u32>,
        unknowns: impl Iterator<Item = u64> + Clone,
    ) -> impl Iterator<Item = Case> {
        let openers = self.contest().form.openers();
        let games = sizes.flat_map(move |size| openers.iter().map(move |&first| (size, first)));
        games.flat_map(move |(size, first)| {
            unknowns.clone().flat_map(move |unknowns| Case::new(self, size, first, unknowns))
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
