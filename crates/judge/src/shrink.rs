//! Looks for the smallest input on which a program fails.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use sumprod::crosscheck::drop_runs;

use crate::{Case, Error, Failure, Judge, Observer, Program, Seen};

/// After this long, shrinking settles for the smallest failure that it has.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// So many of the least cases are tried before any bisection, for a program that always fails.
const FIRST_TRIED: usize = 8;

impl Judge {
    /// Looks for a failure with fewer cases, and then with smaller ones, for up to 20 seconds. If it is
    /// interrupted, or the program fills the disk, it gives the smallest so far.
    pub(crate) fn shrink(
        &self,
        program: &dyn Program,
        failure: Failure,
        observer: &dyn Observer,
    ) -> Result<Failure, Error> {
        observer.begin("shrinking a failure", 0);
        let deadline = Deadline { observer, start: Instant::now() };
        let mut search = Search { judge: self, program, failure, passed: HashSet::new(), deadline };
        match search.run() {
            Ok(()) | Err(Error::Interrupted | Error::NoRoom(_)) => Ok(search.failure),
            Err(error) => Err(error),
        }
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
    /// Shrinks the failure, and finds out whether it needs all its cases together.
    fn run(&mut self) -> Result<(), Error> {
        if !self.narrow_to_one_case()? {
            // That holds for these cases even if there is no time to make them smaller.
            self.failure.seen = Seen::OnlyTogether;
        }
        self.make_smaller()?;
        if self.failure.seen != Seen::OnlyTogether && !self.narrow_to_one_case()? {
            self.failure.seen = Seen::OnlyTogether;
        }
        Ok(())
    }

    /// Whether one of the cases fails alone. If so, that is the new failure.
    fn narrow_to_one_case(&mut self) -> Result<bool, Error> {
        let singles: Vec<_> = self.failure.cases.iter().map(|&case| vec![case]).collect();
        Ok(singles.len() == 1 || self.any_fails(singles)?)
    }

    fn make_smaller(&mut self) -> Result<(), Error> {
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

    /// Whether one of `inputs` fails, and does so again alone. If so, the first that does is the new failure.
    fn any_fails(&mut self, mut inputs: Vec<Vec<Case>>) -> Result<bool, Error> {
        let Self { judge, program, deadline, .. } = self;
        loop {
            inputs.retain(|input| !input.is_empty() && !self.passed.contains(input));
            let slices: Vec<&[Case]> = inputs.iter().map(Vec::as_slice).collect();
            let passage = judge.run_at_once(*program, &slices, judge.threads, deadline);
            self.passed.extend(inputs.iter().take(passage.passed.len()).cloned());
            let Some(suspect) = passage.failure()? else { return Ok(false) };
            match judge.fails_alone(*program, &suspect.cases, deadline)? {
                Some(failure) => {
                    self.failure = Failure { seen: Seen::EveryTime, ..failure };
                    return Ok(true);
                }
                None => _ = self.passed.insert(suspect.cases),
            }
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
