//! Times programs on one input, and checks every output before its time counts.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};

use sumprod::{Solver, strategies};
use sumprod_judge::{self as judge, Case};

use super::inputs::Input;
use super::machine;
use super::measurement::{Measurement, Status};
use super::options::Args;
use super::subject::Subject;
use crate::meter::Meter;
use crate::process::{Cost, Runner};

/// Without `--runs`, a program gets this many timed runs, and then more for as long as
/// [`ENOUGH_SECONDS`] last.
const LEAST_RUNS: usize = 3;
const MOST_RUNS: usize = 15;
const ENOUGH_SECONDS: f64 = 0.5;

pub struct Timing<'a> {
    input: &'a Input,
    args: &'a Args,
    meter: &'a Meter,
    /// What gives the right answers, by the name of the judge. Each solves the input once.
    solvers: HashMap<Option<String>, Solver<'static>>,
    hasher: RandomState,
}

/// The runs of one program.
struct Runs<'a> {
    subject: &'a Subject,
    runner: Runner<'a>,
    /// The other strategies that check it. Without any, a strategy is held against itself.
    judge: Option<String>,
    /// The hash of the output that was last found right. The same output needs no second check.
    right_output: Option<u64>,
    costs: Vec<Cost>,
    failure: Option<Measurement>,
}

impl<'a> Timing<'a> {
    pub fn new(input: &'a Input, args: &'a Args, meter: &'a Meter) -> Self {
        Self { input, args, meter, solvers: HashMap::new(), hasher: RandomState::new() }
    }

    /// A result for each of `subjects`.
    pub fn run<'s>(
        &mut self,
        subjects: impl Iterator<Item = &'s Subject>,
        yardstick_repeats: u32,
    ) -> anyhow::Result<Vec<Measurement>> {
        let mut all = subjects.map(|one| self.prepare(one)).collect::<Result<Vec<_>, _>>()?;
        let count = self.args.runs.map(usize::from);
        // The warm-up brings each program into the cache. Its time is thrown away.
        for runs in all.iter_mut().filter(|runs| runs.wants_another(count)) {
            self.run_once(runs)?;
            runs.costs.clear();
        }
        // Programs take turns, so that a slow spell of the machine falls on all of them alike.
        let mut yardsticks = Vec::new();
        while all.iter().any(|runs| runs.wants_another(count)) {
            yardsticks.push(machine::yardstick(yardstick_repeats));
            for runs in all.iter_mut().filter(|runs| runs.wants_another(count)) {
                self.run_once(runs)?;
            }
        }
        let results = all.into_iter().map(|Runs { failure, judge, costs, .. }| {
            failure.unwrap_or_else(|| Measurement::timed(self.input, judge, &costs, &yardsticks))
        });
        Ok(results.collect())
    }

    fn prepare<'s>(&self, subject: &'s Subject) -> anyhow::Result<Runs<'s>> {
        let mut questions = self.input.cases.iter().map(Case::question);
        let judges = questions.clone().map(|question| match subject.strategy {
            Some(own) => strategies::reference_for(own, &question),
            None => strategies::able(&question).next(),
        });
        let names: Option<BTreeSet<&str>> = judges.map(|judge| Some(judge?.name())).collect();
        let refusal =
            subject.strategy.and_then(|own| questions.find_map(|q| own.accepts(&q).err()));
        Ok(Runs {
            subject,
            runner: Runner::new(&subject.launch, self.args.limits())?,
            judge: names.map(|names| Vec::from_iter(names).join(", ")),
            right_output: None,
            costs: Vec::new(),
            failure: refusal
                .map(|refusal| Measurement::not_run(self.input, Status::TooLarge, &refusal)),
        })
    }

    /// Adds one more cost to `runs`, or its failure.
    fn run_once(&mut self, runs: &mut Runs) -> anyhow::Result<()> {
        let Input { cases, label } = self.input;
        // Where there are several judges, they are those that a new solver would choose.
        let solver = self.solvers.entry(runs.judge.clone()).or_insert_with_key(|judge| {
            let only = judge.as_ref().and_then(|name| strategies::by_name(name).ok());
            only.map_or_else(Solver::new, Solver::with)
        });
        let judging = format!("solving `{label}` to check the answers");
        let limit = self.meter.during(&judging, || judge::output_limit(cases, solver))?;

        let (running, text) =
            (format!("{} on `{label}`", runs.subject.program.label()), Case::input(cases));
        let (mut run, cost) = self.meter.during(running, || runs.runner.time(&text, limit))?;
        let output = Some(self.hasher.hash_one(&run.output));
        if run.verdict.is_none() && output != runs.right_output {
            let check = || judge::check(cases, &run.output[..], solver);
            run.verdict = self.meter.during(&judging, check)?.map(judge::Verdict::WrongAnswer);
            runs.right_output = output;
        }
        runs.costs.extend(cost);
        runs.failure = run.verdict.map(|verdict| {
            Measurement::failed(self.input, &verdict, &run.errors, None, self.args.limits())
        });
        Ok(())
    }
}

impl Runs<'_> {
    fn wants_another(&self, count: Option<usize>) -> bool {
        let spent: f64 = self.costs.iter().map(|cost| cost.seconds).sum();
        let usual = if spent < ENOUGH_SECONDS { MOST_RUNS } else { LEAST_RUNS };
        self.failure.is_none() && self.costs.len() < count.unwrap_or(usual)
    }
}
