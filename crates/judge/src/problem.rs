//! The contests, and what sets one apart from another.

use std::fmt;
use std::ops::RangeInclusive;

use sumprod::contest::ContestForm;
use sumprod::{Error, Pair, Pairs, Player, Solver};

use crate::check::Judged;
use crate::value::Value;
use crate::words::Words;
use crate::{Case, InputError, Reply, bjoi, uva};

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// UVa 1657, also POJ 1900 and Baekjoon 7403: `N M`.
    Uva,
    /// BJOI2018, also Luogu P4459: `s Alice|Bob t`.
    Bjoi,
}

/// All that is particular to one contest. The rest of this crate knows a contest only by this.
pub(crate) struct Contest {
    /// The name on the command line.
    pub name: &'static str,
    /// The values of a case, as the statement names them.
    pub values: &'static [&'static str],
    /// Its games and its ranges.
    pub form: ContestForm,
    /// The statement's samples: a size, an opener and a count of "I don't know"s.
    pub samples: &'static [(u32, Player, u64)],
    /// How many cases a generated test holds. It is 1 if the judge sends one case at a time.
    pub cases_per_test: usize,
    /// Whether the statement promises that some pair fits every input.
    pub promises_a_solution: bool,
    /// Which inputs are left out of tests, for a user who asked for nothing else.
    pub rule_for_tests: &'static str,
    /// Reads a case from as many values as [`Self::values`] names.
    pub read: fn(&[Value]) -> Result<Case, InputError>,
    /// Writes a case as a line of input.
    pub write: fn(&Case, &mut fmt::Formatter<'_>) -> fmt::Result,
    /// What to print, given all the pairs that fit.
    pub reply: fn(Pairs) -> Reply,
    /// Whether a case is known, without solving it, to have too many pairs to judge.
    pub is_too_long_to_judge: fn(&Case) -> bool,
    /// Judges the next answer of an output against all the pairs that fit. The flag says that no
    /// answer should follow it.
    pub judge: fn(&[Pair], bool, &mut Words) -> Judged,
    /// The traps that a solvable case sets.
    pub traps: fn(&Case, &mut Solver) -> Result<Traps, Error>,
}

/// The usual mistakes that one case exposes.
#[derive(Default)]
pub(crate) struct Traps {
    /// For each mistake that the contest knows of, whether this case exposes it.
    pub are_set: Vec<bool>,
    /// The largest number in the answer, where solvers have to guess how large it can be.
    pub largest_number: Option<u32>,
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
