//! Runs a program on inputs, within limits, and checks its output.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use sumprod::Solver;

use crate::{
    Case, Cost, Error, Failure, Fault, Limits, Observer, Problem, Program, Run, Tests, check,
};

/// More than the longest pair takes, with generous white space.
const BYTES_PER_LINE: u64 = 32;

/// All that decides whether a program is accepted.
#[derive(Clone, Debug)]
pub struct Judge {
    /// What the program has to solve.
    pub problem: Problem,
    /// The inputs that it gets.
    pub tests: Tests,
    /// What it may take for each of them.
    pub limits: Limits,
    /// How many tests run at once. It does not change the verdict.
    pub threads: usize,
}

/// Why a list of inputs was not passed to its end.
pub(crate) enum Stop {
    Failed(Failure),
    Error(Error),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// How far a program got through a list of inputs.
pub(crate) struct Passage<T = Cost> {
    /// What came of each of the first inputs, which it got through.
    pub passed: Vec<T>,
    /// What happened on the next input, if there is one.
    pub stop: Option<Stop>,
}

impl<T> Passage<T> {
    /// The failure that ended it, if any.
    pub(crate) fn failure(self) -> Result<Option<Failure>, Error> {
        match self.stop {
            None => Ok(None),
            Some(Stop::Failed(failure)) => Ok(Some(failure)),
            Some(Stop::Error(error)) => Err(error),
        }
    }
}

impl Judge {
    /// Runs `program` on `inputs`, with the result that it would have on one at a time.
    pub(crate) fn run_in_order(
        &self,
        program: &dyn Program,
        inputs: &[&[Case]],
        observer: &dyn Observer,
    ) -> Passage {
        let mut costs = Vec::new();
        loop {
            let threads = self.threads.min(inputs.len() - costs.len());
            let passage = self.run_at_once(program, &inputs[costs.len()..], threads, observer);
            costs.extend(passage.passed);
            let may_be_our_doing = matches!(
                passage.stop,
                Some(
                    Stop::Failed(Failure { fault: Fault::TimeLimit(_), .. })
                        | Stop::Error(Error::NoRoom(_))
                )
            );
            if !(may_be_our_doing && threads > 1) {
                return Passage { passed: costs, stop: passage.stop };
            }
            // Our other runs share the caches and the disk with this one. It gets one more try, alone.
            let alone = self.run_at_once(program, &inputs[costs.len()..][..1], 1, observer);
            costs.extend(alone.passed);
            if alone.stop.is_some() {
                return Passage { passed: costs, stop: alone.stop };
            }
        }
    }

    /// Runs `program` on `inputs`, so many at once, up to the first that it fails.
    pub(crate) fn run_at_once(
        &self,
        program: &dyn Program,
        inputs: &[&[Case]],
        threads: usize,
        observer: &dyn Observer,
    ) -> Passage {
        on_threads(inputs, threads, observer, |cases, solver, is_cancelled| {
            self.run_one(program, cases, solver, is_cancelled)
        })
    }

    pub(crate) fn run_one(
        &self,
        program: &dyn Program,
        cases: &[Case],
        solver: &mut Solver,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Cost, Stop> {
        let run = run_within(program, cases, self.limits, solver, is_cancelled)?;
        check_output(cases, &run, solver)?;
        Ok(run.cost)
    }
}

/// Each of the `threads` takes the next input that is left, and calls `run` on it. A stop cancels only the inputs
/// after it, so the first stop is always found.
pub(crate) fn on_threads<T: Send>(
    inputs: &[&[Case]],
    threads: usize,
    observer: &dyn Observer,
    run: impl Fn(&[Case], &mut Solver, &dyn Fn() -> bool) -> Result<T, Stop> + Sync,
) -> Passage<T> {
    let (next, first_stop) = (AtomicUsize::new(0), AtomicUsize::new(inputs.len()));
    let work = || {
        let (mut solver, mut outcomes) = (Solver::new(), Vec::new());
        loop {
            let index = next.fetch_add(1, SeqCst);
            if index >= first_stop.load(SeqCst) {
                return outcomes;
            }
            let is_cancelled = || index > first_stop.load(SeqCst) || observer.is_interrupted();
            let outcome = run(inputs[index], &mut solver, &is_cancelled);
            match outcome {
                Ok(_) => observer.advance(1),
                Err(_) => _ = first_stop.fetch_min(index, SeqCst),
            }
            outcomes.push((index, outcome));
        }
    };
    let outcomes: BTreeMap<usize, Result<T, Stop>> = thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads.clamp(1, inputs.len().max(1))).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no run panics")).collect()
    });

    let mut passed = Vec::new();
    for outcome in outcomes.into_values() {
        match outcome {
            Ok(result) => passed.push(result),
            Err(stop) => return Passage { passed, stop: Some(stop) },
        }
    }
    Passage { passed, stop: None }
}

/// Runs `program` on `cases`. It has to end normally and within the `limits`.
pub(crate) fn run_within(
    program: &dyn Program,
    cases: &[Case],
    mut limits: Limits,
    solver: &mut Solver,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Run, Stop> {
    if is_cancelled() {
        return Err(Error::Interrupted.into());
    }
    for case in cases {
        // One line holds the count.
        limits.output += BYTES_PER_LINE * (solver.answer(&case.question())?.len() + 1);
    }
    let run = program.run(&Case::input(cases), limits, is_cancelled)?;
    // A program that was stopped at a limit looks as if it had crashed, so the limits come first.
    let over_a_limit =
        Fault::of_cost(run.cost, limits).or(run.has_filled_the_disk.then_some(Fault::FullDisk));
    let fault = match (over_a_limit, &run.crash) {
        (Some(fault), _) => fault,
        (None, None) => return Ok(run),
        (None, Some(status)) if check(cases, &run.output[..], solver)?.is_none() => Fault::Crash(
            format!("{status}; its output was right, but a program has to end with the status 0"),
        ),
        (None, Some(status)) => Fault::Crash(status.clone()),
    };
    Err(Stop::Failed(Failure::new(cases, fault, &run)))
}

pub(crate) fn check_output(cases: &[Case], run: &Run, solver: &mut Solver) -> Result<(), Stop> {
    match check(cases, &run.output[..], solver)? {
        Some(rejection) => {
            Err(Stop::Failed(Failure::new(cases, Fault::WrongAnswer(rejection.into()), run)))
        }
        None => Ok(()),
    }
}
