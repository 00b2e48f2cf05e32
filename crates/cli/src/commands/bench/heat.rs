//! Times programs on one input, and judges every output before its time counts.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use sumprod::{Solver, Strategy, strategies};
use sumprod_judge::{self as judge, Case};

use super::entrant::Entrant;
use super::machine;
use super::record::{Measurement, Verdict};
use crate::meter::Meter;
use crate::output::printable;
use crate::process::{Cost, Runner};

/// A program gets this many timed runs, and then more for as long as [`ENOUGH_SECONDS`] last.
const LEAST_RUNS: usize = 3;
const MOST_RUNS: usize = 15;
const ENOUGH_SECONDS: f64 = 0.5;

/// One yardstick fits in a turn on the processor, and so may not notice that other work wants it.
/// This many in a row do.
const LONG_YARDSTICK: u32 = 20;

pub struct Heat<'a> {
    case: Case,
    time_limit: Duration,
    meter: &'a Meter,
    /// By the name of their strategy. Each solves the case once.
    judges: HashMap<&'static str, Solver<'static>>,
    hasher: RandomState,
}

/// One entrant's part in a heat.
struct Lane<'a> {
    entrant: &'a Entrant,
    runner: Runner<'a>,
    judge: &'static dyn Strategy,
    /// The hash of the output that was last found right. The same output needs no second judging.
    right_output: Option<u64>,
    costs: Vec<Cost>,
    /// The verdict that ended it, and the detail.
    failure: Option<(Verdict, String)>,
}

impl<'a> Heat<'a> {
    pub fn new(case: Case, time_limit: Duration, meter: &'a Meter) -> Self {
        Self { case, time_limit, meter, judges: HashMap::new(), hasher: RandomState::new() }
    }

    /// A result for each of `entrants`.
    pub fn run(&mut self, entrants: &[&Entrant]) -> anyhow::Result<Vec<Measurement>> {
        self.run_with(entrants, 1)
    }

    /// A second result for an entrant, with a closer look at the machine.
    pub fn run_again(&mut self, entrant: &Entrant) -> anyhow::Result<Measurement> {
        Ok(self.run_with(&[entrant], LONG_YARDSTICK)?.remove(0))
    }

    fn run_with(
        &mut self,
        entrants: &[&Entrant],
        yardstick_repeats: u32,
    ) -> anyhow::Result<Vec<Measurement>> {
        let lanes = entrants.iter().map(|entrant| self.lane(entrant));
        let mut lanes = lanes.collect::<anyhow::Result<Vec<Lane>>>()?;
        // The warm-up brings each program into the cache. Its time is thrown away.
        for lane in lanes.iter_mut().filter(|lane| lane.wants_a_run()) {
            self.run_once(lane)?;
            lane.costs.clear();
        }
        // Runs take turns, so that a slow spell of the machine falls on all programs alike.
        let mut yardsticks = Vec::new();
        while lanes.iter().any(Lane::wants_a_run) {
            yardsticks.push(machine::yardstick(yardstick_repeats));
            for lane in lanes.iter_mut().filter(|lane| lane.wants_a_run()) {
                self.run_once(lane)?;
            }
        }
        Ok(lanes.into_iter().map(|lane| lane.finish(self.case, &yardsticks)).collect())
    }

    fn lane<'e>(&self, entrant: &'e Entrant) -> anyhow::Result<Lane<'e>> {
        let question = self.case.question();
        // A strategy that no other can check is held against its own answer.
        let other = entrant.strategy.and_then(|own| strategies::reference_for(own, &question));
        let judge = other.or_else(|| strategies::able(&question).next());
        let refusal = entrant.strategy.and_then(|strategy| strategy.accepts(&question).err());
        Ok(Lane {
            entrant,
            runner: Runner::new(&entrant.launch, self.time_limit)?,
            judge: judge.ok_or_else(|| anyhow::anyhow!("no strategy takes `{}`", self.case))?,
            right_output: None,
            costs: Vec::new(),
            failure: refusal.map(|refusal| (Verdict::TooLarge, refusal.to_string())),
        })
    }

    /// Gives the lane one more cost, or its failure.
    fn run_once(&mut self, lane: &mut Lane) -> anyhow::Result<()> {
        let (cases, judge) = ([self.case], lane.judge);
        let solver = self.judges.entry(judge.name()).or_insert_with(|| Solver::with(judge));
        let judging = format!("{} on `{}`, as the judge", judge.name(), self.case);
        let limit = self.meter.during(&judging, || judge::output_limit(&cases, solver))?;

        let running = format!("{} on `{}`", lane.entrant.program.label(), self.case);
        let input = Case::input(&cases);
        let (mut run, cost) = self.meter.during(running, || lane.runner.time(&input, limit))?;
        let output = Some(self.hasher.hash_one(&run.output));
        if run.verdict.is_none() && output != lane.right_output {
            let check = || judge::check(&cases, &run.output[..], solver);
            run.verdict = self.meter.during(&judging, check)?.map(judge::Verdict::WrongAnswer);
            lane.right_output = output;
        }
        lane.costs.extend(cost);
        lane.failure = run.verdict.as_ref().map(|verdict| self.describe(verdict, &run, lane));
        Ok(())
    }

    fn describe(
        &self,
        verdict: &judge::Verdict,
        run: &judge::Run,
        lane: &Lane,
    ) -> (Verdict, String) {
        let (verdict, mut detail) = match verdict {
            judge::Verdict::WrongAnswer(rejection) => (Verdict::WrongAnswer, rejection.to_string()),
            judge::Verdict::TimeLimit => {
                (Verdict::TimeLimit, format!("still running after {:?}", self.time_limit))
            }
            judge::Verdict::OutputLimit => {
                (Verdict::OutputLimit, "it wrote far more than any answer needs".to_owned())
            }
            judge::Verdict::Crash(status) => (Verdict::Crash, status.clone()),
            other => (Verdict::Crash, format!("{other:?}")),
        };
        let errors = String::from_utf8_lossy(&run.errors);
        if let Some(line) = errors.lines().rfind(|line| !line.trim().is_empty()) {
            detail += &format!("; its standard error ends: {}", printable(line));
        }
        let has_never_answered = lane.entrant.program.results.is_empty();
        if has_never_answered && run.output.is_empty() && verdict != Verdict::OutputLimit {
            detail += &format!(". {}", lane.entrant.launch.hint_for_no_output());
        }
        (verdict, detail)
    }
}

impl Lane<'_> {
    fn wants_a_run(&self) -> bool {
        let spent: f64 = self.costs.iter().map(|cost| cost.seconds).sum();
        let runs = self.costs.len();
        self.failure.is_none()
            && (runs < LEAST_RUNS || (runs < MOST_RUNS && spent < ENOUGH_SECONDS))
    }

    fn finish(self, case: Case, yardsticks: &[f64]) -> Measurement {
        let own_name = self.entrant.strategy.map(Strategy::name);
        let judge = Some(self.judge.name()).filter(|&judge| Some(judge) != own_name);
        match self.failure {
            Some((verdict, detail)) => Measurement::failed(case, verdict, detail),
            None => Measurement::timed(case, judge, &self.costs, yardsticks),
        }
    }
}
