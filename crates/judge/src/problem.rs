//! What a program has to solve.

use std::fmt;
use std::ops::RangeInclusive;

use sumprod::{Player, Solver};

use crate::format::Format;
use crate::{Case, Contest, Error};

/// A contest's format, the rules of its game, and the ranges that its inputs keep to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    contest: Contest,
    sizes: RangeInclusive<u32>,
    unknowns: RangeInclusive<u64>,
}

impl Problem {
    pub(crate) fn of(contest: Contest) -> Self {
        let form = contest.format().form;
        Self { contest, sizes: form.sizes(), unknowns: form.unknowns() }
    }

    /// The same with another range of N or s. Sizes that are no input are left out.
    pub fn with_sizes(self, sizes: RangeInclusive<u32>) -> Self {
        let least = *self.possible_sizes().start().max(sizes.start());
        let greatest = *self.possible_sizes().end().min(sizes.end());
        Self { sizes: least..=greatest, ..self }
    }

    /// The same with another range of M or t. Counts that are no input are left out.
    pub fn with_unknowns(self, unknowns: RangeInclusive<u64>) -> Self {
        let least = self.least_unknowns().max(*unknowns.start());
        Self { unknowns: least..=*unknowns.end(), ..self }
    }

    /// The contest whose formats it has.
    pub fn contest(&self) -> Contest {
        self.contest
    }

    pub(crate) fn format(&self) -> &'static Format {
        self.contest.format()
    }

    /// The range of N or s in a legal input.
    pub fn sizes(&self) -> RangeInclusive<u32> {
        self.sizes.clone()
    }

    /// The range of M or t in a legal input.
    pub fn unknowns(&self) -> RangeInclusive<u64> {
        self.unknowns.clone()
    }

    /// The values of N or s that make an input, legal or past the range.
    pub(crate) fn possible_sizes(&self) -> RangeInclusive<u32> {
        *self.format().form.sizes().start()..=u32::MAX
    }

    /// The least M or t that makes an input.
    pub(crate) fn least_unknowns(&self) -> u64 {
        *self.format().form.unknowns().start()
    }

    /// Those who may speak first, the sum player before the other.
    pub(crate) fn openers(&self) -> Vec<Player> {
        let openers = self.format().form.openers();
        [Player::Sum, Player::Product].into_iter().filter(|p| openers.contains(p)).collect()
    }

    /// The input with these values, inside the ranges or past them.
    pub(crate) fn case(
        &self,
        size: u32,
        first: Player,
        unknowns: u64,
    ) -> Result<Case, sumprod::Error> {
        let question = self.format().form.question(size, first, unknowns)?;
        Ok(Case::new(self.contest, question))
    }

    /// The inputs with this N or s and this M or t: one for each player who may speak first.
    pub(crate) fn cases_of(&self, size: u32, unknowns: u64) -> impl Iterator<Item = Case> {
        self.openers().into_iter().flat_map(move |first| self.case(size, first, unknowns))
    }

    /// Every input in the ranges, solvable or not, in ascending order.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.sizes().flat_map(move |size| {
            self.unknowns().flat_map(move |unknowns| self.cases_of(size, unknowns))
        })
    }

    /// The inputs of the statement's samples, even if they are outside the ranges.
    pub fn samples(&self) -> impl Iterator<Item = Case> {
        let samples = self.format().samples.iter();
        samples.flat_map(|&(size, first, unknowns)| self.case(size, first, unknowns))
    }

    /// Whether the judge could send `case`: it is in the ranges, and has a solution if one is promised.
    ///
    /// # Errors
    ///
    /// If that takes solving it, and `solver` cannot.
    pub fn is_legal(&self, case: &Case, solver: &mut Solver) -> Result<bool, Error> {
        let question = case.question();
        if !self.sizes.contains(&case.size()) || !self.unknowns.contains(&question.unknowns()) {
            return Ok(false);
        }
        Ok(!self.format().promises_a_solution || !solver.answer(&question)?.is_empty())
    }
}

/// As it is named on the command line.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.contest.fmt(f)
    }
}
