//! Tests a program on many inputs, and shrinks the first failure.

use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use sumprod::Solver;
use sumprod::crosscheck::drop_runs;

use crate::{Case, CheckError, Rejection, Suite, check};

/// After this long, shrinking settles for the smallest failure that it has.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// What a run may write to each stream, on top of what its answers need.
const SPARE_OUTPUT: u64 = 16 << 20;

/// More than the longest pair takes, with generous white space.
const BYTES_PER_LINE: u64 = 32;

/// How many bytes a program may write to each stream when it answers `cases`.
///
/// # Errors
///
/// If a case cannot be solved.
pub fn output_limit(cases: &[Case], solver: &mut Solver) -> Result<u64, CheckError> {
    cases.iter().try_fold(SPARE_OUTPUT, |limit, case| {
        // One line holds the count.
        Ok(limit + BYTES_PER_LINE * (solver.answer(&case.question())?.len() + 1))
    })
}

/// The program under test.
pub trait Program {
    /// Runs it once on `input`, and stops it if it writes more than `output_limit` bytes.
    ///
    /// # Errors
    ///
    /// If it cannot be run at all. That ends the test.
    fn run(&mut self, input: &str, output_limit: u64) -> io::Result<Run>;
}

/// What one run of a program did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// Its standard output.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    /// What went wrong, if it did not end normally.
    pub verdict: Option<Verdict>,
}

/// How a run failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It ended normally, with the wrong output.
    WrongAnswer(Rejection),
    /// It ran for too long.
    TimeLimit,
    /// It ended with the status or signal described.
    Crash(String),
    /// It wrote too much.
    OutputLimit,
    /// It used too much memory: this many bytes at its peak.
    MemoryLimit(u64),
}

/// An input on which a program fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The cases of the input.
    pub cases: Vec<Case>,
    /// How it failed.
    pub verdict: Verdict,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    /// Whether its output was empty.
    pub is_silent: bool,
}

/// A stress test of one program.
#[derive(Debug)]
pub struct Stress<'a, P> {
    program: P,
    solver: Solver<'a>,
    passed: HashSet<Vec<Case>>,
}

impl<'a, P: Program> Stress<'a, P> {
    /// A test of `program` against the answers of `solver`.
    pub fn new(program: P, solver: Solver<'a>) -> Self {
        Self { program, solver, passed: HashSet::new() }
    }

    /// Ends the test, and gives the program back.
    #[doc(hidden)]
    pub fn into_program(self) -> P {
        self.program
    }

    /// Runs the program once on all of `cases`, unless it has passed that input before.
    ///
    /// # Errors
    ///
    /// If the program cannot be run, or a case cannot be solved.
    pub fn attempt(&mut self, cases: &[Case]) -> Result<Option<Failure>, CheckError> {
        if self.passed.contains(cases) {
            return Ok(None);
        }
        let limit = output_limit(cases, &mut self.solver)?;
        let run = self.program.run(&Case::input(cases), limit)?;
        let verdict = match run.verdict {
            None => check(cases, &run.output[..], &mut self.solver)?.map(Verdict::WrongAnswer),
            verdict => verdict,
        };
        if verdict.is_none() {
            self.passed.insert(cases.to_vec());
        }
        let (errors, is_silent) = (run.errors, run.output.is_empty());
        Ok(verdict.map(|verdict| Failure { cases: cases.to_vec(), verdict, errors, is_silent }))
    }

    /// Looks for a failure with fewer cases, and then with smaller ones from `suite`, for up to
    /// about 20 seconds. If the program can no longer be run, it returns the smallest so far.
    pub fn shrink(&mut self, failure: Failure, suite: &Suite) -> Failure {
        let mut search = Shrinking { stress: self, failure, start: Instant::now() };
        let _ = search.run(suite);
        search.failure
    }
}

struct Shrinking<'s, 'a, P> {
    stress: &'s mut Stress<'a, P>,
    failure: Failure,
    start: Instant,
}

impl<P: Program> Shrinking<'_, '_, P> {
    fn run(&mut self, suite: &Suite) -> Result<(), CheckError> {
        loop {
            drop_runs(self.failure.cases.clone(), |rest| self.still_fails(rest.to_vec()))?;
            let before = self.failure.cases.clone();
            (0..before.len()).rev().try_for_each(|index| self.lower_case(index, suite))?;
            if self.failure.cases == before {
                return Ok(());
            }
        }
    }

    /// Whether the input `cases` fails. If so, it is the new failure.
    fn still_fails(&mut self, cases: Vec<Case>) -> Result<bool, CheckError> {
        if self.start.elapsed() > SHRINKING_TIME {
            return Ok(false);
        }
        let failure = if cases.is_empty() { None } else { self.stress.attempt(&cases)? };
        Ok(failure.map(|failure| self.failure = failure).is_some())
    }

    /// Replaces one case by the least that still fails.
    fn lower_case(&mut self, index: usize, suite: &Suite) -> Result<(), CheckError> {
        let smaller = suite.smaller_than(self.failure.cases[index]);
        let mut fails = |i: usize| {
            let mut cases = self.failure.cases.clone();
            cases[index] = smaller[i];
            self.still_fails(cases)
        };
        // A few of the least catch a program that always fails. Bisection then gets most of the
        // way with few runs, in case the program is too slow for the full scan to finish.
        let (mut low, mut high) = (0, smaller.len());
        while low < high {
            let next = if low < 8 { low } else { low.midpoint(high) };
            if fails(next)? { high = next } else { low = next + 1 }
        }
        for i in 0..high {
            if fails(i)? {
                break;
            }
        }
        Ok(())
    }
}
