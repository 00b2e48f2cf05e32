//! Puts a problem's tests to a program.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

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

/// What a judge says of a program.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It passed every test.
    Accepted(Accepted),
    /// It failed a test.
    Rejected {
        /// How many cases the tests before that one have.
        passed: usize,
        /// The first test that failed, and how.
        failure: Failure,
    },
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
pub(crate) struct Passage {
    /// What each of the first inputs cost, which it passed.
    pub costs: Vec<Cost>,
    /// What happened on the next input, if there is one.
    pub stop: Option<Stop>,
}

impl Judge {
    /// Runs `program` on the tests, up to the first that it fails.
    ///
    /// # Errors
    ///
    /// If the program cannot be run, or a case cannot be solved.
    pub fn judge(
        &self,
        name: &str,
        program: &dyn Program,
        observer: &dyn Observer,
    ) -> Result<Verdict, Error> {
        let inputs = Vec::from_iter(self.tests.inputs());
        observer.begin(&format!("testing {name}"), inputs.len() as u64);
        let Passage { costs, stop } = self.run_in_order(program, &inputs, observer);
        let passed = inputs[..costs.len()].iter().map(|input| input.len()).sum();
        match stop {
            None => Ok(Verdict::Accepted(Accepted::of(&inputs, &costs))),
            Some(Stop::Failed(mut failure)) => {
                // A program that has passed a test has found its input and its output.
                if passed == 0 && failure.is_silent {
                    failure.hint_for_no_output = program.hint_for_no_output();
                }
                Ok(Verdict::Rejected { passed, failure })
            }
            Some(Stop::Error(Error::Interrupted)) => Ok(Verdict::Interrupted { passed }),
            Some(Stop::Error(error)) => Err(error),
        }
    }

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
            costs.extend(passage.costs);
            let is_slow = matches!(
                passage.stop,
                Some(Stop::Failed(Failure { fault: Fault::TimeLimit(_), .. }))
            );
            if !(is_slow && threads > 1) {
                return Passage { costs, stop: passage.stop };
            }
            // Cores share caches, so our other runs add to a program's CPU time. It gets one more try, alone.
            let alone = self.run_at_once(program, &inputs[costs.len()..][..1], 1, observer);
            costs.extend(alone.costs);
            if alone.stop.is_some() {
                return Passage { costs, stop: alone.stop };
            }
        }
    }

    /// Each of the `threads` takes the next input that is left. A failure cancels only the inputs after it, so the
    /// first failure is always found.
    fn run_at_once(
        &self,
        program: &dyn Program,
        inputs: &[&[Case]],
        threads: usize,
        observer: &dyn Observer,
    ) -> Passage {
        let (next, first_stop) = (AtomicUsize::new(0), AtomicUsize::new(inputs.len()));
        let work = || {
            let (mut solver, mut outcomes) = (Solver::new(), Vec::new());
            loop {
                let index = next.fetch_add(1, SeqCst);
                if index >= first_stop.load(SeqCst) {
                    return outcomes;
                }
                let is_cancelled = || index > first_stop.load(SeqCst) || observer.is_interrupted();
                let outcome = self.run_one(program, inputs[index], &mut solver, &is_cancelled);
                match outcome {
                    Ok(_) => observer.advance(1),
                    Err(_) => _ = first_stop.fetch_min(index, SeqCst),
                }
                outcomes.push((index, outcome));
            }
        };
        let outcomes: BTreeMap<usize, Result<Cost, Stop>> = thread::scope(|scope| {
            let workers = Vec::from_iter((0..threads.max(1)).map(|_| scope.spawn(work)));
            workers.into_iter().flat_map(|worker| worker.join().expect("no run panics")).collect()
        });

        let mut costs = Vec::new();
        for outcome in outcomes.into_values() {
            match outcome {
                Ok(cost) => costs.push(cost),
                Err(stop) => return Passage { costs, stop: Some(stop) },
            }
        }
        Passage { costs, stop: None }
    }

    fn run_one(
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
    match Fault::of_cost(run.cost, limits).or(run.crash.clone().map(Fault::Crash)) {
        Some(fault) => Err(Stop::Failed(Failure::new(cases, fault, &run))),
        None => Ok(run),
    }
}

pub(crate) fn check_output(cases: &[Case], run: &Run, solver: &mut Solver) -> Result<(), Stop> {
    match check(cases, &run.output[..], solver)? {
        Some(rejection) => {
            Err(Stop::Failed(Failure::new(cases, Fault::WrongAnswer(rejection.into()), run)))
        }
        None => Ok(()),
    }
}

impl Accepted {
    fn of(inputs: &[&[Case]], costs: &[Cost]) -> Self {
        let mut accepted = Self::default();
        for (input, cost) in inputs.iter().zip(costs) {
            accepted.cpu += cost.cpu;
            accepted.memory = accepted.memory.max(cost.memory);
            if accepted.slowest.is_empty() || cost.cpu > accepted.slowest_cpu {
                (accepted.slowest, accepted.slowest_cpu) = (input.to_vec(), cost.cpu);
            }
        }
        accepted
    }
}
