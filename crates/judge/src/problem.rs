//! What a program has to solve.

use std::fmt;
use std::ops::RangeInclusive;

use sumprod::{Player, Solver};

use crate::format::Format;
use crate::value::Value;
use crate::{Case, Contest, Error, InputError, Rules};

/// A contest's format, the rules of its game, and the ranges that its inputs keep to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    rules: Rules,
    sizes: RangeInclusive<u32>,
    unknowns: RangeInclusive<u64>,
}

impl Problem {
    /// The problem with these `rules`, and as much of its contest's ranges as they leave.
    ///
    /// # Errors
    ///
    /// If they leave no input of any size.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        let problem = Self::within_the_contests_ranges(rules);
        let (sizes, unknowns) = (problem.possible_sizes(), problem.least_unknowns());
        if sizes.is_empty() || problem.cases_of(*sizes.start(), unknowns).next().is_none() {
            return Err(Error::Unusable(format!(
                "`{rules}` has no input at all, as no pair fits its rules"
            )));
        }
        Ok(problem)
    }

    pub(crate) fn within_the_contests_ranges(rules: Rules) -> Self {
        let form = rules.contest().format().form;
        Self { rules, sizes: form.sizes(), unknowns: form.unknowns() }.with_sizes(form.sizes())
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
        self.rules.contest()
    }

    /// The rules of its game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn format(&self) -> &'static Format {
        self.contest().format()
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
        let (least, greatest) = self.rules.sizes().into_inner();
        least.max(*self.format().form.sizes().start())..=greatest
    }

    /// Reads N or s.
    pub(crate) fn read_size(&self, value: &Value) -> Result<u32, InputError> {
        let name = self.format().values[0];
        let size = value.number(name, *self.format().form.sizes().start()..=u32::MAX)?;
        let (least, greatest) = self.possible_sizes().into_inner();
        let cause = if size < least {
            format!("is too small; it must be at least {least}")
        } else if size > greatest {
            format!("is too large; it can be at most {greatest}")
        } else {
            return Ok(size);
        };
        Err(value.bad(format!("{name} = `{size}` {cause} in `{self}`")))
    }

    /// The least M or t that makes an input.
    pub(crate) fn least_unknowns(&self) -> u64 {
        *self.format().form.unknowns().start()
    }

    /// The input with these values, inside the ranges or past them.
    pub(crate) fn case(
        &self,
        size: u32,
        first: Player,
        unknowns: u64,
    ) -> Result<Case, sumprod::Error> {
        let question = self.rules.question(size, first, unknowns)?;
        Ok(Case::new(self.contest(), question))
    }

    /// The inputs with this N or s and this M or t: one for each player who may speak first.
    pub(crate) fn cases_of(&self, size: u32, unknowns: u64) -> impl Iterator<Item = Case> {
        self.rules.openers().iter().flat_map(move |&first| self.case(size, first, unknowns))
    }

    /// Every input in the ranges, solvable or not, in ascending order.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.sizes().flat_map(move |size| {
            self.unknowns().flat_map(move |unknowns| self.cases_of(size, unknowns))
        })
    }

    /// The inputs of the statement's samples that the rules allow, even if they are outside the ranges.
    pub fn samples(&self) -> impl Iterator<Item = Case> {
        let samples = self.format().samples.iter();
        let cases = samples.flat_map(|&(size, first, unknowns)| {
            self.case(size, first.unwrap_or(self.rules.openers()[0]), unknowns)
        });
        cases.filter(|case| self.keeps_the_promise(case, &mut Solver::new()).unwrap_or(false))
    }

    /// Whether the judge could send `case`: it is in the ranges, and has a solution if one is promised.
    ///
    /// # Errors
    ///
    /// If that takes solving it, and `solver` cannot.
    pub fn is_legal(&self, case: &Case, solver: &mut Solver) -> Result<bool, Error> {
        let unknowns = case.question().unknowns();
        if !self.sizes.contains(&case.size()) || !self.unknowns.contains(&unknowns) {
            return Ok(false);
        }
        self.keeps_the_promise(case, solver)
    }

    fn keeps_the_promise(&self, case: &Case, solver: &mut Solver) -> Result<bool, Error> {
        Ok(!self.format().promises_a_solution || !solver.answer(&case.question())?.is_empty())
    }
}

/// The contest and the options for its rules, as on the command line.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}
