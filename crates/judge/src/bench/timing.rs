//! Times programs on one input, one run at a time, and checks every output before its time counts.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use sumprod::timing::{Budget, Comparison, Rounds, median};
use sumprod::{Solver, strategies};

use super::baseline::Saved;
use super::entrant::Entrant;
use super::inputs::Input;
use super::measurement::{Failed, Measurement, Status, Timed};
use super::ranking::{self, LEAST_RATIO};
use super::session::Bench;
use crate::judge::{self, Stop};
use crate::{Case, Cost, Error, Failure, Limits};

/// A program that is to be timed.
pub(super) struct Runner<'a> {
    pub entrant: &'a Entrant<'a>,
    pub limits: Limits,
    /// Its time on the same input in the baseline.
    pub saved: Option<Saved<'a>>,
}

/// What came of one program's runs.
pub(super) enum Finish {
    Timed(Timed),
    /// It is a strategy that does not take the input.
    Refused(Failed),
    Failed(Failure),
}

/// The runs of one program so far.
struct Runs<'a> {
    runner: &'a Runner<'a>,
    /// The other strategies that check it. Without any, a strategy is held against itself.
    checkers: Option<String>,
    /// The hashes of the inputs and outputs that were found right. The same output needs no second check.
    right: HashSet<u64>,
    /// One for each round.
    costs: Vec<Cost>,
    /// Why it gets no time.
    end: Option<Finish>,
}

/// The timing of some programs on one input.
pub(super) struct Timing<'a> {
    bench: &'a Bench<'a>,
    input: &'a Input,
    /// What gives the right answers, by the names of the checkers. Each solves the input once.
    solvers: HashMap<Option<String>, Solver<'static>>,
    hasher: RandomState,
    /// One for each round.
    yardsticks: Vec<f64>,
}

impl<'a> Timing<'a> {
    pub fn new(bench: &'a Bench, input: &'a Input) -> Self {
        Self {
            bench,
            input,
            solvers: HashMap::new(),
            hasher: RandomState::new(),
            yardsticks: Vec::new(),
        }
    }

    /// What came of each of the `runners`.
    pub fn run(mut self, runners: &[Runner], budget: Budget) -> Result<Vec<Finish>, Error> {
        let mut all: Vec<Runs> = runners.iter().map(|runner| self.prepare(runner)).collect();
        let margin =
            ranking::margin(LEAST_RATIO, self.input.processes().len(), Some(&self.bench.machine));
        let mut rounds = Rounds::new(all.len(), budget, margin);
        for (index, _) in all.iter().enumerate().filter(|(_, runs)| runs.end.is_some()) {
            rounds.withdraw(index);
        }
        let observer = self.bench.observer;
        observer.begin(
            &format!("timing `{}`", self.input.label),
            (budget.least_rounds * all.len()) as u64,
        );

        while let Some(order) = rounds.next_round(|index| self.to_saved(&all[index])) {
            self.yardsticks.push((self.bench.yardstick)());
            for index in order {
                match self.checked_run(&mut all[index]) {
                    Ok(cost) => {
                        rounds.add(index, cost.cpu.as_secs_f64(), 1);
                        all[index].costs.push(cost);
                    }
                    Err(Stop::Failed(failure)) => {
                        rounds.withdraw(index);
                        all[index].end = Some(Finish::Failed(failure));
                    }
                    Err(Stop::Error(error)) => return Err(error),
                }
                observer.advance(1);
            }
        }
        Ok(all.into_iter().map(|runs| self.finish(runs)).collect())
    }

    fn prepare<'r>(&self, runner: &'r Runner) -> Runs<'r> {
        let checker = |case: &Case| match runner.entrant.strategy {
            Some(own) => strategies::reference_for(own, &case.question()),
            None => strategies::able(&case.question()).next(),
        };
        let names: Option<BTreeSet<&str>> =
            self.input.cases.iter().map(|case| Some(checker(case)?.name())).collect();
        let checkers = names.map(|names| names.into_iter().collect::<Vec<_>>().join(", "));
        let refusal = runner.entrant.refusal(&self.input.cases);
        let end = refusal.map(|(_, why)| {
            Finish::Refused(Failed::new(self.input.name(), Status::TooLarge, &why))
        });
        Runs { runner, checkers, right: HashSet::new(), costs: Vec::new(), end }
    }

    /// Runs a program on the whole input, and gives the cost of all its processes.
    fn checked_run(&mut self, runs: &mut Runs) -> Result<Cost, Stop> {
        // Where there are several checkers, they are those that a new solver would choose.
        let solver = self.solvers.entry(runs.checkers.clone()).or_insert_with_key(|names| {
            let only = names.as_ref().and_then(|name| strategies::by_name(name).ok());
            only.map_or_else(Solver::new, Solver::with)
        });
        let Runner { entrant, limits, .. } = runs.runner;
        let is_cancelled = || self.bench.observer.is_interrupted();
        let mut total = Cost::default();
        for (index, cases) in self.input.processes().enumerate() {
            let run = judge::run_within(entrant.program, cases, *limits, solver, &is_cancelled)?;
            let hash = self.hasher.hash_one((index, &run.output));
            if !runs.right.contains(&hash) {
                judge::check_output(cases, &run, solver)?;
                runs.right.insert(hash);
            }
            // A coarse clock may charge a run nothing.
            total.cpu += run.cost.cpu.max(self.bench.machine.cpu_tick());
            total.wall += run.cost.wall;
            total.memory = total.memory.max(run.cost.memory);
        }
        Ok(total)
    }

    fn to_saved(&self, runs: &Runs) -> Option<Comparison> {
        let saved = runs.runner.saved.filter(|_| !runs.costs.is_empty())?;
        let yardstick = median(&self.yardsticks[..runs.costs.len()]);
        Some(saved.compare(&runs.costs, self.input.processes().len(), yardstick))
    }

    fn finish(&self, runs: Runs) -> Finish {
        let comparison = self.to_saved(&runs);
        runs.end.unwrap_or_else(|| {
            let change = runs.runner.saved.zip(comparison).map(|(saved, now)| saved.change(now));
            let timed = Timed::of(self.input.name(), runs.checkers, &runs.costs, &self.yardsticks);
            Finish::Timed(Timed { change, ..timed })
        })
    }
}

impl Finish {
    /// What it comes to on `input`, where the baseline had this time.
    pub fn into_measurement(self, input: &Input, saved: Option<Saved>) -> Measurement {
        let failed = match self {
            Self::Timed(timed) => return Measurement::Timed(timed),
            Self::Refused(failed) => failed,
            Self::Failed(failure) => Failed::of(input.name(), &failure),
        };
        Measurement::Failed(Failed { change: saved.map(|saved| saved.loss()), ..failed })
    }
}
