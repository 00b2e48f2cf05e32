//! Programs that are right but for one habit, and a plain model of what a judge says of them.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use fastrand::Rng;
use sumprod::Solver;
use sumprod_judge::{Case, Cases, Cost, Error, Judge, Limits, Problem, Program, Run};

/// What a program does on an input that holds one of its chosen cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    None,
    /// It adds a wrong pair, or gives a wrong one.
    Wrong,
    /// The same, but only after another case in the same input.
    KeepsState,
    Crashes,
    Floods,
    FloodsErrors,
    /// It takes just over the CPU time that is allowed, or just that.
    TooSlow,
    AsSlowAsAllowed,
    /// It takes just over the memory that is allowed, or just that.
    TooLarge,
    AsLargeAsAllowed,
    /// It waits for ever, or is kept from the processor for five times its limit.
    Waits,
    IsKeptWaiting,
}

impl Habit {
    pub const ALL: [Self; 12] = [
        Self::None,
        Self::Wrong,
        Self::KeepsState,
        Self::Crashes,
        Self::Floods,
        Self::FloodsErrors,
        Self::TooSlow,
        Self::AsSlowAsAllowed,
        Self::TooLarge,
        Self::AsLargeAsAllowed,
        Self::Waits,
        Self::IsKeptWaiting,
    ];
}

pub struct Generated {
    pub problem: Problem,
    pub habit: Habit,
    pub is_chosen: Box<dyn Fn(&Case) -> bool + Sync>,
    /// The CPU time of one case.
    pub pace: Box<dyn Fn(&Case) -> Duration + Sync>,
    pub runs: AtomicUsize,
}

impl Generated {
    pub fn new(
        problem: &Problem,
        habit: Habit,
        is_chosen: impl Fn(&Case) -> bool + Sync + 'static,
    ) -> Self {
        Self {
            problem: problem.clone(),
            habit,
            is_chosen: Box::new(is_chosen),
            pace: Box::new(|_| Duration::from_millis(1)),
            runs: AtomicUsize::new(0),
        }
    }

    /// A right program that takes so many milliseconds for a case.
    pub fn right(problem: &Problem, pace: impl Fn(&Case) -> u64 + Sync + 'static) -> Self {
        let pace = Box::new(move |case: &Case| Duration::from_millis(pace(case)));
        Self { pace, ..Self::new(problem, Habit::None, |_| false) }
    }

    /// A program with any habit, on one legal input that has an answer.
    pub fn random(problem: &Problem, answered: &[Case], rng: &mut Rng) -> Self {
        let (habit, chosen) = (rng.choice(Habit::ALL).unwrap(), *rng.choice(answered).unwrap());
        let pace = Duration::from_micros(rng.u64(1..5_000));
        Self { pace: Box::new(move |_| pace), ..Self::new(problem, habit, move |c| *c == chosen) }
    }

    /// Whether its habit shows on the case with this index of an input.
    fn shows_on(&self, index: usize, case: &Case) -> bool {
        (self.is_chosen)(case) && (self.habit != Habit::KeepsState || index > 0)
    }

    /// The model: the name of the verdict on one input, unless it passes.
    pub fn verdict_on(&self, input: &[Case]) -> Option<&'static str> {
        input.iter().enumerate().find(|(index, case)| self.shows_on(*index, case))?;
        match self.habit {
            Habit::Wrong | Habit::KeepsState => Some("wrong answer"),
            Habit::Crashes => Some("crash"),
            Habit::Floods | Habit::FloodsErrors => Some("output limit"),
            Habit::TooSlow | Habit::Waits => Some("time limit"),
            Habit::TooLarge => Some("memory limit"),
            Habit::None | Habit::AsSlowAsAllowed | Habit::AsLargeAsAllowed => None,
            Habit::IsKeptWaiting => None,
        }
    }

    /// The model: how many cases pass before the first test that fails, and how that fails.
    pub fn first_failure(&self, judge: &Judge) -> Option<(usize, &'static str)> {
        let mut passed = 0;
        for input in judge.tests.inputs() {
            if let Some(verdict) = self.verdict_on(input) {
                return Some((passed, verdict));
            }
            passed += input.len();
        }
        None
    }

    /// The model: how many cases are in the tests that are run, and in those that pass, when only a wrong answer or
    /// a crash lets the judging go on.
    pub fn score(&self, judge: &Judge) -> (usize, usize) {
        let (mut tried, mut passed) = (0, 0);
        for input in judge.tests.inputs() {
            tried += input.len();
            match self.verdict_on(input) {
                None => passed += input.len(),
                Some("wrong answer" | "crash") => {}
                Some(_) => break,
            }
        }
        (tried, passed)
    }

    fn act(&self, run: &mut Run, limits: Limits) {
        let cost = &mut run.cost;
        match self.habit {
            Habit::None | Habit::Wrong | Habit::KeepsState => {}
            Habit::Crashes => run.crash = Some("signal: 11 (SIGSEGV)".to_owned()),
            Habit::Floods => cost.output = limits.output + 1,
            Habit::FloodsErrors => cost.errors = limits.output + 1,
            Habit::TooSlow => cost.cpu = limits.cpu + Duration::from_micros(1),
            Habit::AsSlowAsAllowed => cost.cpu = limits.cpu,
            Habit::TooLarge => cost.memory = Some(limits.memory + 1),
            Habit::AsLargeAsAllowed => cost.memory = Some(limits.memory),
            Habit::Waits => cost.wall = limits.wall() + Duration::from_millis(1),
            Habit::IsKeptWaiting => cost.wall = 5 * limits.cpu,
        }
    }
}

impl Program for Generated {
    fn run(&self, input: &str, limits: Limits, _: &dyn Fn() -> bool) -> Result<Run, Error> {
        self.runs.fetch_add(1, SeqCst);
        let cases = Cases::new(self.problem.clone(), input.as_bytes());
        let cases = Vec::from_iter(cases.map(|case| case.unwrap().1));
        let cpu = cases.iter().map(&self.pace).sum();
        let cost = Cost { cpu, wall: cpu, memory: Some(1 << 20), ..Cost::default() };
        let mut run = Run { cost, ..Run::default() };
        for (index, case) in cases.iter().enumerate() {
            let shows = self.shows_on(index, case);
            if shows && matches!(self.habit, Habit::Wrong | Habit::KeepsState) {
                run.output.extend(b"1\n0 0\n");
            } else {
                case.answer(&mut Solver::new())?.write(&mut run.output)?;
            }
            if shows {
                self.act(&mut run, limits);
            }
        }
        Ok(run)
    }
}

/// A program whose runs are changed afterwards, given their input.
pub struct Altered<F>(pub Generated, pub F);

impl<F: Fn(&str, &mut Run) + Sync> Program for Altered<F> {
    fn run(&self, input: &str, limits: Limits, stop: &dyn Fn() -> bool) -> Result<Run, Error> {
        let mut run = self.0.run(input, limits, stop)?;
        self.1(input, &mut run);
        Ok(run)
    }
}

/// Every legal input that has an answer, found without the judge's help.
pub fn answered(problem: &Problem) -> Vec<Case> {
    let mut solver = Solver::new();
    problem.cases().filter(|case| !solver.answer(&case.question()).unwrap().is_empty()).collect()
}
