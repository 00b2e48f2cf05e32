//! Goes through the steps of a benchmark.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use sumprod::Solver;
use sumprod::timing::{Budget, Rounds, median};

use super::baseline::Baseline;
use super::entrant::Entrant;
use super::growth::Growth;
use super::inputs::{Input, Inputs};
use super::machine::Machine;
use super::measurement::{Failed, Measurement, Status};
use super::ranking::{self, LEAST_RATIO};
use super::results::{Kind, Outcome, Ranked, RankedWork, Results, Row, TestCost, TestSet, Tested};
use super::timing::{Finish, Runner, Timing};
use crate::{Case, Cost, Error, Failure, Fault, Judge, Limits, Observer, Verdict};

/// The ranking may take this share of the CPU time that the tests took, or these seconds if that is more.
const SHARE_FOR_RANKING: f64 = 0.5;
const LEAST_SECONDS_FOR_RANKING: f64 = 2.0;
const MOST_RANKED_ROUNDS: usize = 30;

/// Unless a count is given, each program may take these seconds on one size, in up to so many runs.
const SECONDS_FOR_A_SIZE: f64 = 0.5;
const MOST_ROUNDS_FOR_A_SIZE: usize = 15;

/// So many runs tell a start-up time, or the time of the yardstick.
const FEW_RUNS: usize = 3;

/// All that decides a benchmark.
pub struct Bench<'a> {
    /// Decides which programs are accepted.
    pub judge: &'a Judge,
    /// The programs.
    pub entrants: &'a [Entrant<'a>],
    /// What their growth is measured on.
    pub inputs: &'a Inputs,
    /// How many timed runs each gets on each of those. The default depends on how long they take.
    pub runs: Option<NonZeroUsize>,
    /// Saved results to compare with.
    pub baseline: Option<&'a Baseline>,
    /// What is recorded of the machine.
    pub machine: Machine,
    /// Tells how fast the machine is just now, as [`yardstick`](super::yardstick) does.
    pub yardstick: &'a dyn Fn() -> f64,
    /// Is told how the work is getting on.
    pub observer: &'a dyn Observer,
}

impl Bench<'_> {
    /// Judges the entrants, and times those that are accepted on the ranked work. After an interrupt, the results
    /// are those so far.
    ///
    /// # Errors
    ///
    /// If no peer can start, if a baseline has nothing to compare, or if an input cannot be judged.
    pub fn rank(&self) -> Result<Results, Error> {
        if let Some(baseline) = self.baseline {
            baseline.ensure_overlap(self.judge, self.entrants, self.inputs)?;
        }
        let work = Input::ranked_part_of(&self.judge.tests);
        let mut rows = Vec::new();
        until_interrupted(|| {
            self.judge_all(&mut rows)?;
            self.time_ranked_work(&work, &mut rows)?;
            self.time_start_up(&mut rows)?;
            rows.iter_mut().try_for_each(|row| self.compare_tests(row))
        })?;
        // The peers were judged first, but the results keep the order that was given.
        rows.sort_by_key(|row| self.index_of(row));
        Ok(Results {
            problem: Some(self.judge.problem.contest().to_string()),
            rules: self.judge.problem.rules().options().join(" "),
            turns: self.inputs.turns,
            batch: Some(self.judge.tests.batch()),
            tests: Some(TestSet::of(self.judge)),
            ranked: Some(RankedWork { cases: work.cases.len(), processes: work.processes().len() }),
            machine: Some(self.machine.clone()),
            rows,
        })
    }

    /// Adds the growth of the accepted programs to the `results` of [`Self::rank`], from small inputs to large. A
    /// program may yet be rejected here. After an interrupt, the results are those so far.
    ///
    /// # Errors
    ///
    /// If an input cannot be judged.
    pub fn measure_growth(&self, results: &mut Results) -> Result<(), Error> {
        until_interrupted(|| {
            for (index, &size) in self.inputs.sizes.iter().enumerate() {
                let due: Vec<_> =
                    results.rows.iter_mut().filter(|row| self.is_due(row, size)).collect();
                if due.is_empty() {
                    continue;
                }
                let Some(input) = self.inputs.get(index) else { continue };
                let budget = match self.runs {
                    Some(count) => Budget::exactly(count.get()),
                    None => {
                        Budget::of(SECONDS_FOR_A_SIZE * due.len() as f64, MOST_ROUNDS_FOR_A_SIZE)
                    }
                };
                for (row, measurement) in self.time(&input, due, budget, |_| self.judge.limits)? {
                    row.growth.push(measurement);
                }
            }
            Ok(())
        })
    }

    /// The peers come first, so that a mistyped command is told at once.
    fn judge_all(&self, rows: &mut Vec<Row>) -> Result<(), Error> {
        for kind in [Kind::Peer, Kind::Strategy] {
            for entrant in self.entrants.iter().filter(|entrant| entrant.kind() == kind) {
                let task =
                    format!("{} ({} of {})", entrant.name, rows.len() + 1, self.entrants.len());
                rows.push(self.judge_one(entrant, &task)?);
            }
            ensure_any_peer_starts(rows)?;
        }
        Ok(())
    }

    fn judge_one(&self, entrant: &Entrant, task: &str) -> Result<Row, Error> {
        let cases = self.judge.tests.cases();
        let mut row = Row {
            name: entrant.name.clone(),
            kind: Some(entrant.kind()),
            outcome: Outcome::Accepted(Ranked::NotTimed),
            tested: Some(Tested { cases: cases.len(), tried: Some(0), passed: 0 }),
            test_cost: None,
            growth: Growth::default(),
            run: Some(self.baseline.map_or(1, Baseline::next_run)),
            machine: None,
        };
        if let Some((case, refusal)) = entrant.refusal(cases) {
            self.reject(
                &mut row,
                Failed::new(Input::of(&[case]).name(), Status::TooLarge, &refusal),
            );
            return Ok(row);
        }
        let tested =
            |tried, passed| Some(Tested { cases: cases.len(), tried: Some(tried), passed });
        let not_run =
            |status, cause: &String| Failed::new(Input::of(&cases[..1]).name(), status, cause);
        match self.judge.judge(task, entrant.program, self.observer) {
            Ok(Verdict::Accepted(accepted)) => {
                let yardsticks = [(); FEW_RUNS].map(|()| (self.yardstick)());
                row.test_cost = Some(TestCost::of(&accepted, median(&yardsticks)));
                row.tested = tested(cases.len(), cases.len());
            }
            Ok(Verdict::Rejected { passed, failure, .. }) => {
                let score =
                    self.judge.score(entrant.program, passed, &failure.fault, self.observer)?;
                row.tested = tested(score.tried, score.passed);
                self.reject(&mut row, Failed::of(Input::of(&failure.cases).name(), &failure));
            }
            Ok(Verdict::NotBuilt(cause)) => {
                self.reject(&mut row, not_run(Status::CompileError, &cause))
            }
            Ok(Verdict::Interrupted { .. }) => return Err(Error::Interrupted),
            Err(Error::CannotStart(cause)) => {
                self.reject(&mut row, not_run(Status::CannotStart, &cause))
            }
            Err(error) => return Err(error),
        }
        Ok(row)
    }

    /// Every failure that costs a program its rank comes through here.
    fn reject(&self, row: &mut Row, failed: Failed) {
        let change = self.baseline.and_then(|baseline| baseline.loss_of(self.entrant_of(row)));
        row.outcome = Outcome::of_failure(Failed { change, ..failed });
    }

    fn time_ranked_work(&self, work: &Input, rows: &mut [Row]) -> Result<(), Error> {
        let on_tests = |row: &Row| row.test_cost.map_or(0.0, |cost| cost.cpu_seconds);
        let seconds = SHARE_FOR_RANKING * rows.iter().map(on_tests).sum::<f64>();
        let budget = Budget::of(seconds.max(LEAST_SECONDS_FOR_RANKING), MOST_RANKED_ROUNDS);
        // One process may do the work of many tests, but has no cause to take twice as long as all of them.
        let limits = |row: &Row| {
            let cpu = self.judge.limits.cpu.max(Duration::from_secs_f64(2.0 * on_tests(row)));
            Limits { cpu, ..self.judge.limits }
        };
        for (row, measurement) in self.time(work, accepted(rows), budget, limits)? {
            row.outcome = Outcome::Accepted(Ranked::By(measurement.into()));
        }
        Ok(())
    }

    /// A program's start-up time is its time on an input that is next to no work.
    fn time_start_up(&self, rows: &mut [Row]) -> Result<(), Error> {
        let (least, budget) = (self.inputs.least(self.judge), Budget::exactly(FEW_RUNS));
        for (row, measurement) in
            self.time(&least, accepted(rows), budget, |_| self.judge.limits)?
        {
            row.growth.start = Some(measurement);
        }
        Ok(())
    }

    /// Holds the CPU time of all the tests against the baseline, as a slowdown may lie outside the ranked work. The
    /// tests are run again only while they look slower.
    fn compare_tests(&self, row: &mut Row) -> Result<(), Error> {
        let entrant = self.entrant_of(row);
        let saved = self.baseline.and_then(|baseline| baseline.time_on_tests(entrant));
        let (Some(saved), Some(first)) = (saved, row.test_cost) else { return Ok(()) };
        if !row.is_accepted() || row.has_fallen_behind() {
            return Ok(());
        }
        let processes = self.judge.tests.inputs().len();
        let compare = |all: &[TestCost]| {
            let cost = |one: &TestCost| Cost {
                cpu: Duration::from_secs_f64(one.cpu_seconds),
                ..Cost::default()
            };
            let yardsticks: Vec<f64> = all.iter().map(|one| one.yardstick).collect();
            saved.compare(&all.iter().map(cost).collect::<Vec<_>>(), processes, median(&yardsticks))
        };
        let mut all = vec![first];
        let mut rounds =
            Rounds::new(1, Budget::exactly(0), ranking::margin(LEAST_RATIO, processes, None));
        while rounds.next_round(|_| Some(compare(&all))).is_some() {
            let again = self.judge_one(entrant, &format!("{} again", entrant.name))?;
            let Some(cost) = again.test_cost else {
                *row = again;
                return Ok(());
            };
            all.push(cost);
        }
        row.test_cost = Some(TestCost { change: Some(saved.change(compare(&all))), ..first });
        Ok(())
    }

    /// Whether a program goes on to `size`.
    fn is_due(&self, row: &Row, size: u32) -> bool {
        if !row.is_accepted() || row.growth.has_ended() {
            return false;
        }
        if self.inputs.are_asked_for {
            return true;
        }
        let saved = self.baseline.and_then(|baseline| baseline.row(self.entrant_of(row)));
        match saved.filter(|old| old.growth.times().next().is_some()) {
            Some(old) => old.growth.times().any(|timed| timed.input.size == size),
            None => row.growth.forecast(size) <= self.judge.limits.cpu.as_secs_f64() / 2.0,
        }
    }

    /// Times the programs of `rows` on `input`. One that fails as it could before a judge is rejected. The others
    /// are given back, each with its measurement.
    fn time<'r>(
        &self,
        input: &Input,
        rows: Vec<&'r mut Row>,
        budget: Budget,
        limits_of: impl Fn(&Row) -> Limits,
    ) -> Result<Vec<(&'r mut Row, Measurement)>, Error> {
        let runner = |row: &Row| {
            let (entrant, limits) = (self.entrant_of(row), limits_of(row));
            let saved = self.baseline.and_then(|baseline| baseline.time_on(entrant, input));
            Runner { entrant, limits: saved.map_or(limits, |saved| saved.with_room(limits)), saved }
        };
        let runners: Vec<Runner> = rows.iter().map(|row| runner(row)).collect();
        let finishes = Timing::new(self, input).run(&runners, budget)?;

        let mut measured = Vec::new();
        for ((row, runner), finish) in rows.into_iter().zip(&runners).zip(finishes) {
            if let Finish::Failed(failure) = &finish
                && self.costs_the_rank(failure)?
            {
                let failure = self.examined(runner, failure)?;
                self.reject(row, Failed::of(input.name_of_part(&failure.cases), &failure));
            } else {
                measured.push((row, finish.into_measurement(input, runner.saved)));
            }
        }
        Ok(measured)
    }

    /// A failure in a timed run, run again and shrunk as one in a test is. Shrinking one with a case past the range
    /// could end at that case, which is no fault.
    fn examined(&self, runner: &Runner, failure: &Failure) -> Result<Failure, Error> {
        if !self.are_legal(&failure.cases)? {
            return Ok(failure.clone());
        }
        let (judge, program) =
            (Judge { limits: runner.limits, ..self.judge.clone() }, runner.entrant.program);
        match judge.repeat(program, failure.clone(), self.observer) {
            Ok(repeated) => judge.describe(program, repeated, self.observer),
            Err(Error::Interrupted) => Ok(failure.clone()),
            Err(error) => Err(error),
        }
    }

    /// A wrong answer to a legal case always does. Any other failure does if the judge could send the whole input.
    fn costs_the_rank(&self, failure: &Failure) -> Result<bool, Error> {
        if let Fault::WrongAnswer(rejection) = &failure.fault
            && let Some((_, case)) = rejection.case
            && !rejection.is_cut_short
        {
            return self.are_legal(&[case]);
        }
        Ok(failure.cases.len() <= self.judge.tests.batch() && self.are_legal(&failure.cases)?)
    }

    fn are_legal(&self, cases: &[Case]) -> Result<bool, Error> {
        let solver = &mut Solver::new();
        for case in cases {
            if !self.judge.problem.is_legal(case, solver)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn index_of(&self, row: &Row) -> usize {
        let is_its = |entrant: &Entrant| row.is_of(&entrant.name, Some(entrant.kind()));
        self.entrants.iter().position(is_its).expect("each row was made for an entrant")
    }

    fn entrant_of(&self, row: &Row) -> &Entrant<'_> {
        &self.entrants[self.index_of(row)]
    }
}

fn accepted(rows: &mut [Row]) -> Vec<&mut Row> {
    rows.iter_mut().filter(|row| row.is_accepted()).collect()
}

/// An interrupt ends the `work` early, and is no error.
fn until_interrupted(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    match work() {
        Err(Error::Interrupted) => Ok(()),
        other => other,
    }
}

/// A peer that cannot start is only a row of the results, unless none of them can.
fn ensure_any_peer_starts(rows: &[Row]) -> Result<(), Error> {
    let peers = rows.iter().filter(|row| row.kind == Some(Kind::Peer));
    let cause_of = |row: &Row| match &row.outcome {
        Outcome::NotStarted(failed) if failed.status == Status::CannotStart => {
            failed.detail.clone()
        }
        Outcome::NotStarted(_) | Outcome::Rejected(_) | Outcome::Accepted(_) => None,
    };
    match peers.map(cause_of).collect::<Option<Vec<String>>>() {
        Some(causes) if !causes.is_empty() => Err(Error::CannotStart(causes.join("\n"))),
        Some(_) | None => Ok(()),
    }
}

impl fmt::Debug for Bench<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bench").field("problem", &self.judge.problem).finish_non_exhaustive()
    }
}
