//! Looks for the smallest input on which a program fails.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use sumprod::crosscheck::drop_runs;

use crate::judge::Stop;
use crate::{Case, Error, Failure, Judge, Observer, Program};

/// After this long, shrinking settles for the smallest failure that it has.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// So many of the least cases are tried before any bisection, for a program that always fails.
const FIRST_TRIED: usize = 8;

impl Judge {
    /// Looks for a failure with fewer cases, and then with smaller ones, for up to 20 seconds. If it is
    /// interrupted, or the program can no longer be run, it gives the smallest so far.
    pub fn shrink(
        &self,
        program: &dyn Program,
        failure: Failure,
        observer: &dyn Observer,
    ) -> Failure {
        observer.begin("shrinking a failure", 0);
        let hint_for_no_output = failure.hint_for_no_output;
        let deadline = Deadline { observer, start: Instant::now() };
        let mut search = Search { judge: self, program, failure, passed: HashSet::new(), deadline };
        let _ = search.run();
        let hint_for_no_output = hint_for_no_output.filter(|_| search.failure.is_silent);
        Failure { hint_for_no_output, ..search.failure }
    }
}

/// Interrupts the search when its time is up.
struct Deadline<'a> {
    observer: &'a dyn Observer,
    start: Instant,
}

impl Observer for Deadline<'_> {
    fn is_interrupted(&self) -> bool {
        self.observer.is_interrupted() || self.start.elapsed() > SHRINKING_TIME
    }
}

struct Search<'a> {
    judge: &'a Judge,
    program: &'a dyn Program,
    failure: Failure,
    /// The inputs that need not be tried again.
    passed: HashSet<Vec<Case>>,
    deadline: Deadline<'a>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Error> {
        loop {
            drop_runs(self.failure.cases.clone(), |rest| self.any_fails(vec![rest.to_vec()]))?;
            let before = self.failure.cases.clone();
            for index in (0..before.len()).rev() {
                self.lower_case(index)?;
            }
            if self.failure.cases == before {
                return Ok(());
            }
        }
    }

    /// Whether one of `inputs` fails. If so, the first that does is the new failure.
    fn any_fails(&mut self, mut inputs: Vec<Vec<Case>>) -> Result<bool, Error> {
        inputs.retain(|input| !input.is_empty() && !self.passed.contains(input));
        let slices = Vec::from_iter(inputs.iter().map(Vec::as_slice));
        let passage = self.judge.run_in_order(self.program, &slices, &self.deadline);
        self.passed.extend(inputs.into_iter().take(passage.costs.len()));
        match passage.stop {
            None => Ok(false),
            Some(Stop::Failed(failure)) => {
                self.failure = failure;
                Ok(true)
            }
            Some(Stop::Error(error)) => Err(error),
        }
    }

    /// Replaces one case by the least that still fails.
    fn lower_case(&mut self, index: usize) -> Result<(), Error> {
        let cases = self.failure.cases.clone();
        let smaller = self.judge.tests.smaller_than(&self.judge.problem, cases[index]);
        let with_each = |replacements: &[Case]| {
            let replaced = |case: &Case| [&cases[..index], &[*case], &cases[index + 1..]].concat();
            Vec::from_iter(replacements.iter().map(replaced))
        };
        let (mut low, mut high) = (FIRST_TRIED.min(smaller.len()), smaller.len());
        if self.any_fails(with_each(&smaller[..low]))? {
            return Ok(());
        }
        // Bisection gets most of the way with few runs, in case the program is too slow for the full scan.
        while low < high {
            let middle = low.midpoint(high);
            if self.any_fails(with_each(&smaller[middle..=middle]))? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        self.any_fails(with_each(&smaller[..high])).map(drop)
    }
}
