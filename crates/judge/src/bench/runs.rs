//! Times programs on one input, one run at a time, and checks every output before its time counts.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use sumprod::timing::{self, Budget, Run, Sample};
use sumprod::{Solver, strategies};

use super::contestant::Contestant;
use super::inputs::Input;
use super::machine::Machine;
use super::measurement::{Failed, Status, Timed};
use crate::judge::{self, Stop};
use crate::{Case, Cost, Error, Failure, Limits, Observer};

/// How many timed runs programs get.
#[derive(Clone, Copy)]
pub(super) enum Rounds {
    Exactly(usize),
    /// The budget goes to programs that are close.
    Within(Budget),
    /// All of the budget is spent.
    Filling(Budget),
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
    contestant: &'a Contestant<'a>,
    limits: Limits,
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
    pub input: &'a Input,
    pub machine: &'a Machine,
    pub yardstick: &'a dyn Fn() -> f64,
    pub observer: &'a dyn Observer,
}

/// What gives the right answers, by the names of the checkers. Each solves the input once.
#[derive(Default)]
struct Answers {
    solvers: HashMap<Option<String>, Solver<'static>>,
    hasher: RandomState,
}

impl Timing<'_> {
    /// What came of each of the `programs`, within its limits.
    pub fn run(
        &self,
        programs: &[(&Contestant, Limits)],
        rounds: Rounds,
    ) -> Result<Vec<Finish>, Error> {
        self.observer.begin(&format!("timing `{}`", self.input.label), 0);
        let mut all: Vec<Runs> = programs.iter().map(|&program| self.prepare(program)).collect();
        let (mut answers, mut yardsticks) = (Answers::default(), Vec::new());
        let run = |Run { entrant, round }| {
            // The first run of a round finds as many yardsticks as there were rounds before.
            if round == Some(yardsticks.len()) {
                yardsticks.push((self.yardstick)());
            }
            let runs = &mut all[entrant];
            let Some(cost) = self.run_once(runs, &mut answers)? else { return Ok(None) };
            if round.is_some() {
                runs.costs.push(cost);
            }
            Ok::<_, Error>(Some(Sample { seconds: cost.cpu.as_secs_f64(), calls: 1 }))
        };
        let samples = match rounds {
            Rounds::Exactly(count) => timing::in_rounds(&vec![count; programs.len()], run)?,
            Rounds::Within(budget) => timing::take_samples(programs.len(), 0..0, budget, run)?,
            Rounds::Filling(budget) => {
                timing::take_samples(programs.len(), 0..programs.len(), budget, run)?
            }
        };

        let yardstick = timing::outside_slow_spells(&yardsticks);
        let finished = all.iter().zip(&samples).filter(|(runs, _)| runs.end.is_none());
        let samples: Vec<&[f64]> = finished.map(|(_, samples)| &samples[..]).collect();
        let mut times = timing::times(&samples).into_iter();
        let finish = |runs: Runs| {
            runs.end.unwrap_or_else(|| {
                let cpu_seconds = times.next().expect("each that finished has a time");
                let name = self.input.name();
                Finish::Timed(Timed::of(name, runs.checkers, cpu_seconds, &runs.costs, yardstick))
            })
        };
        Ok(all.into_iter().map(finish).collect())
    }

    fn prepare<'r>(&self, (contestant, limits): (&'r Contestant, Limits)) -> Runs<'r> {
        let checker = |case: &Case| match contestant.strategy {
            Some(own) => strategies::reference_for(own, &case.question()),
            None => strategies::able(&case.question()).next(),
        };
        let names: Option<BTreeSet<&str>> =
            self.input.cases.iter().map(|case| Some(checker(case)?.name())).collect();
        let checkers = names.map(|names| names.into_iter().collect::<Vec<_>>().join(", "));
        let end = contestant.refusal(&self.input.cases).map(|(_, why)| {
            Finish::Refused(Failed::new(self.input.name(), Status::TooLarge, &why))
        });
        Runs { contestant, limits, checkers, right: HashSet::new(), costs: Vec::new(), end }
    }

    /// The cost of one more run, unless the program has come to its end.
    fn run_once(&self, runs: &mut Runs, answers: &mut Answers) -> Result<Option<Cost>, Error> {
        if runs.end.is_none() {
            match self.checked_run(runs, answers) {
                Ok(cost) => return Ok(Some(cost)),
                Err(Stop::Failed(failure)) => runs.end = Some(Finish::Failed(failure)),
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        Ok(None)
    }

    /// Runs a program on the whole input, and gives the cost of all its processes.
    fn checked_run(&self, runs: &mut Runs, answers: &mut Answers) -> Result<Cost, Stop> {
        // Where there are several checkers, they are those that a new solver would choose.
        let solver = answers.solvers.entry(runs.checkers.clone()).or_insert_with_key(|names| {
            let only = names.as_ref().and_then(|name| strategies::by_name(name).ok());
            only.map_or_else(Solver::new, Solver::with)
        });
        let is_cancelled = || self.observer.is_interrupted();
        let mut total = Cost::default();
        for (index, cases) in self.input.processes().enumerate() {
            let program = runs.contestant.program;
            let run = judge::run_within(program, cases, runs.limits, solver, &is_cancelled)?;
            let hash = answers.hasher.hash_one((index, &run.output));
            if !runs.right.contains(&hash) {
                judge::check_output(cases, &run, solver)?;
                runs.right.insert(hash);
            }
            total.cpu += run.cost.cpu;
            total.wall += run.cost.wall;
            total.memory = total.memory.max(run.cost.memory);
        }
        // A coarse clock may charge a run nothing.
        total.cpu = total.cpu.max(Duration::from_secs_f64(self.machine.cpu_tick()));
        Ok(total)
    }
}
