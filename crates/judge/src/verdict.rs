//! What a judge says of a program: it puts the tests to it, and looks into the first failure.

use std::time::Duration;

use crate::examine::Trial;
use crate::judge::{Passage, Stop, on_threads};
use crate::{Case, Cost, Error, Failure, Fault, Judge, Observer, Program, Seen, Tests};

/// What a judge says of a program.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It passed every test.
    Accepted(Accepted),
    /// It failed a test.
    Rejected {
        /// How many cases the tests before that one have.
        passed: usize,
        /// How it failed there, on as small an input as was found.
        failure: Failure,
        /// As for a program that is [accepted](Accepted::was_run_singly).
        was_run_singly: bool,
    },
    /// Its source does not compile. This is what the compiler said, or why it was stopped.
    NotBuilt(String),
    /// The judging was called off.
    Interrupted {
        /// How many of the first cases had passed by then.
        passed: usize,
    },
}

/// What it cost a program to pass every test.
#[derive(Clone, Debug, Default)]
pub struct Accepted {
    /// The CPU time of all the tests together.
    pub cpu: Duration,
    /// The test that took most CPU time.
    pub slowest: Vec<Case>,
    /// That time.
    pub slowest_cpu: Duration,
    /// The highest peak of memory, where the system tells it.
    pub memory: Option<u64>,
    /// Whether it kept failing beside its own other runs, so that the tests had to be run one at a time.
    pub was_run_singly: bool,
}

/// How many cases are in the tests that a program has run, and in those that it has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// In those that it has run.
    pub tried: usize,
    /// In those that it has passed.
    pub passed: usize,
}

impl Judge {
    /// Runs `program` on the tests, up to the first that it fails. That failure is run again, and then shrunk.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, a case cannot be solved, or the machine fails.
    pub fn judge(
        &self,
        name: &str,
        program: &dyn Program,
        observer: &dyn Observer,
    ) -> Result<Verdict, Error> {
        let inputs: Vec<&[Case]> = self.tests.inputs().collect();
        observer.begin(&format!("testing {name}"), inputs.len() as u64);
        let passage = self.run_in_order(program, &inputs, observer);
        let passed = self.cases_in_first(passage.passed.len());
        match self.verdict_on(program, passage, observer) {
            Err(Error::Interrupted) => Ok(Verdict::Interrupted { passed }),
            Err(Error::NotBuilt(cause)) => Ok(Verdict::NotBuilt(cause)),
            other => other,
        }
    }

    /// What a `passage` through the tests comes to, once its failure has been looked into.
    fn verdict_on(
        &self,
        program: &dyn Program,
        passage: Passage,
        observer: &dyn Observer,
    ) -> Result<Verdict, Error> {
        let (count, accepted) = (passage.passed.len(), Accepted::of(&self.tests, &passage.passed));
        let Some(failure) = passage.failure()? else { return Ok(Verdict::Accepted(accepted)) };
        let failure = self.repeat(program, failure, observer)?;
        let had_company = self.threads.min(self.tests.inputs().len()) > 1;
        if had_company
            && matches!(failure.seen, Seen::NowAndThen { failed: 0, .. })
            && let Trial::OneAtATime(passage) =
                self.try_beside_and_alone(program, count + 1, observer)?
        {
            return Ok(Self { threads: 1, ..self.clone() }
                .verdict_on(program, passage, observer)?
                .singly());
        }
        let failure = self.describe(program, failure, observer)?;
        Ok(Verdict::Rejected { passed: self.cases_in_first(count), failure, was_run_singly: false })
    }

    fn cases_in_first(&self, tests: usize) -> usize {
        self.tests.inputs().take(tests).map(<[Case]>::len).sum()
    }

    /// Goes on through the tests with a program that has failed one after so many cases had `passed`. Its `fault`
    /// there, or any later one, ends that unless it is a wrong answer or a crash. So does an interrupt.
    ///
    /// # Errors
    ///
    /// As for [`Self::judge`].
    pub fn score(
        &self,
        program: &dyn Program,
        passed: usize,
        fault: &Fault,
        observer: &dyn Observer,
    ) -> Result<Score, Error> {
        let goes_on = |fault: &Fault| matches!(fault, Fault::WrongAnswer(_) | Fault::Crash(_));
        let mut rest = self.tests.inputs().skip(passed / self.tests.batch());
        let mut score = Score { tried: passed + rest.next().map_or(0, <[Case]>::len), passed };
        if !goes_on(fault) {
            return Ok(score);
        }
        let rest: Vec<&[Case]> = rest.collect();
        observer.begin("running the other tests", rest.len() as u64);
        // These failures are not run again, so runs that share a folder must not meet.
        let threads = if program.has_own_folder() { self.threads } else { 1 };
        let passage =
            on_threads(&rest, threads, observer, |cases, solver, is_cancelled| {
                match self.run_one(program, cases, solver, is_cancelled) {
                    Ok(_) => Ok(true),
                    Err(Stop::Failed(failure)) if goes_on(&failure.fault) => Ok(false),
                    Err(stop) => Err(stop),
                }
            });
        for (cases, &has_passed) in rest.iter().zip(&passage.passed) {
            score.tried += cases.len();
            score.passed += if has_passed { cases.len() } else { 0 };
        }
        match passage.failure() {
            Ok(last) => score.tried += last.map_or(0, |failure| failure.cases.len()),
            Err(Error::Interrupted | Error::NoRoom(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(score)
    }
}

impl Verdict {
    /// The same, from tests that had to be run one at a time.
    fn singly(mut self) -> Self {
        match &mut self {
            Self::Accepted(Accepted { was_run_singly, .. }) => *was_run_singly = true,
            // A program that fails now and then by itself has not shown that its runs were in each other's way.
            Self::Rejected { failure, was_run_singly, .. } => {
                *was_run_singly = !matches!(failure.seen, Seen::NowAndThen { .. });
            }
            Self::NotBuilt(_) | Self::Interrupted { .. } => {}
        }
        self
    }
}

impl Accepted {
    fn of(tests: &Tests, costs: &[Cost]) -> Self {
        let mut accepted = Self::default();
        for (input, cost) in tests.inputs().zip(costs) {
            accepted.cpu += cost.cpu;
            accepted.memory = accepted.memory.max(cost.memory);
            if accepted.slowest.is_empty() || cost.cpu > accepted.slowest_cpu {
                (accepted.slowest, accepted.slowest_cpu) = (input.to_vec(), cost.cpu);
            }
        }
        accepted
    }
}
