//! Times programs on one input, one run at a time, and checks every output before its time counts.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use sumprod::{Solver, strategies};

use super::entrant::Entrant;
use super::inputs::Input;
use super::machine::Conditions;
use super::measurement::{Measurement, Status};
use crate::judge::{self, Stop};
use crate::{Case, Cost, Error, Failure, Limits, Observer};

/// Unless a count is given, a program gets this many timed runs, and then more for as long as [`ENOUGH`] lasts.
const LEAST_RUNS: usize = 3;
const MOST_RUNS: usize = 15;
const ENOUGH: Duration = Duration::from_millis(500);

pub(super) struct Timing<'a> {
    pub input: &'a Input,
    pub count: Option<NonZeroUsize>,
    pub yardstick_repeats: u32,
    pub conditions: &'a dyn Conditions,
    pub observer: &'a dyn Observer,
}

/// What one program did on the input.
pub(super) struct Timed {
    pub measurement: Measurement,
    pub failure: Option<Failure>,
}

/// The runs of one program.
struct Runs<'a> {
    entrant: &'a Entrant<'a>,
    limits: Limits,
    /// The other strategies that check it. Without any, a strategy is held against itself.
    checkers: Option<String>,
    /// The hash of the output that was last found right. The same output needs no second check.
    right_output: Option<u64>,
    costs: Vec<Cost>,
    /// Why it gets no time.
    end: Option<Timed>,
}

/// What gives the right answers, by the names of the checkers. Each solves the input once.
#[derive(Default)]
struct Answers {
    solvers: HashMap<Option<String>, Solver<'static>>,
    hasher: RandomState,
}

impl Timing<'_> {
    /// A result for each of `entrants`.
    pub fn run<'e>(
        &self,
        entrants: impl Iterator<Item = (&'e Entrant<'e>, Limits)>,
    ) -> Result<Vec<Timed>, Error> {
        let mut all =
            Vec::from_iter(entrants.map(|(entrant, limits)| self.prepare(entrant, limits)));
        let answers = &mut Answers::default();
        let rounds = 1 + self.count.map_or(LEAST_RUNS, usize::from);
        self.observer.begin(&format!("timing `{}`", self.input.label), (rounds * all.len()) as u64);

        // The warm-up brings each program into the cache. Its time is thrown away.
        for runs in all.iter_mut().filter(|runs| self.wants_another(runs)) {
            self.run_once(runs, answers)?;
            runs.costs.clear();
        }
        // Programs take turns, so that a slow spell of the machine falls on all of them alike.
        let mut yardsticks = Vec::new();
        while all.iter().any(|runs| self.wants_another(runs)) {
            yardsticks.push(self.conditions.yardstick(self.yardstick_repeats));
            for runs in all.iter_mut().filter(|runs| self.wants_another(runs)) {
                self.run_once(runs, answers)?;
            }
        }
        let result = |Runs { end, checkers, costs, .. }| {
            let timed = || Measurement::timed(self.input, checkers, &costs, &yardsticks);
            end.unwrap_or_else(|| Timed { measurement: timed(), failure: None })
        };
        Ok(all.into_iter().map(result).collect())
    }

    fn prepare<'e>(&self, entrant: &'e Entrant, limits: Limits) -> Runs<'e> {
        let checker = |case: &Case| match entrant.strategy {
            Some(own) => strategies::reference_for(own, &case.question()),
            None => strategies::able(&case.question()).next(),
        };
        let names: Option<BTreeSet<&str>> =
            self.input.cases.iter().map(|case| Some(checker(case)?.name())).collect();
        let end = entrant.refusal(&self.input.cases).map(|(_, refusal)| Timed {
            measurement: Measurement::not_run(self.input, Status::TooLarge, &refusal),
            failure: None,
        });
        let checkers = names.map(|names| Vec::from_iter(names).join(", "));
        Runs { entrant, limits, checkers, right_output: None, costs: Vec::new(), end }
    }

    fn wants_another(&self, runs: &Runs) -> bool {
        let spent: Duration = runs.costs.iter().map(|cost| cost.wall).sum();
        let usual = if spent < ENOUGH { MOST_RUNS } else { LEAST_RUNS };
        runs.end.is_none() && runs.costs.len() < self.count.map_or(usual, usize::from)
    }

    /// Adds one more cost to `runs`, or its failure.
    fn run_once(&self, runs: &mut Runs, answers: &mut Answers) -> Result<(), Error> {
        match self.checked_run(runs, answers) {
            Ok(cost) => runs.costs.push(cost),
            Err(Stop::Failed(failure)) => {
                let measurement = Measurement::failed(self.input, &failure);
                runs.end = Some(Timed { measurement, failure: Some(failure) });
            }
            Err(Stop::Error(error)) => return Err(error),
        }
        self.observer.advance(1);
        Ok(())
    }

    fn checked_run(&self, runs: &mut Runs, answers: &mut Answers) -> Result<Cost, Stop> {
        // Where there are several checkers, they are those that a new solver would choose.
        let solver = answers.solvers.entry(runs.checkers.clone()).or_insert_with_key(|names| {
            let only = names.as_ref().and_then(|name| strategies::by_name(name).ok());
            only.map_or_else(Solver::new, Solver::with)
        });
        let (cases, is_cancelled) = (&self.input.cases, || self.observer.is_interrupted());
        let run =
            judge::run_within(runs.entrant.program, cases, runs.limits, solver, &is_cancelled)?;
        let output = Some(answers.hasher.hash_one(&run.output));
        if output != runs.right_output {
            judge::check_output(cases, &run, solver)?;
            runs.right_output = output;
        }
        Ok(run.cost)
    }
}
