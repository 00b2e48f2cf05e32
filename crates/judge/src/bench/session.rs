//! Goes through the steps of a benchmark.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use sumprod::Solver;
use sumprod::timing::Budget;

use super::baseline::Baseline;
use super::contestant::Contestant;
use super::inputs::{Input, Inputs};
use super::machine::Machine;
use super::measurement::{Failed, InputName, Measurement, Status};
use super::ranking;
use super::results::{Kind, RankedWork, Results, Row, TestCost, TestSet, Tested};
use super::runs::{Finish, Rounds, Timing};
use crate::{Case, Error, Failure, Fault, Judge, Limits, Observer, Verdict};

/// The ranking tells a fifth more work whatever that costs, and up to two seconds go to closer programs.
const RANKING: Budget = Budget { least_rounds: 3, sure_ratio: 1.2, seconds: 2.0, most_rounds: 30 };

/// A saved time is later taken as exact, so its rounds have to outlast a slow spell of the machine.
const RANKING_TO_SAVE: Budget = Budget { seconds: 5.0, most_rounds: 500, ..RANKING };

/// A size gives no ranks, so no round is owed to close programs. The seconds are those of each program.
const A_SIZE: Budget =
    Budget { least_rounds: 3, sure_ratio: f64::INFINITY, seconds: 0.1, most_rounds: 15 };

/// A longer failing input is named, and not listed.
const MOST_LISTED_CASES: usize = 300;

/// So many runs tell a start-up time.
const FEW_RUNS: usize = 3;

/// All that decides a benchmark.
pub struct Bench<'a> {
    /// Decides which programs are accepted.
    pub judge: &'a Judge,
    /// The programs.
    pub contestants: &'a [Contestant<'a>],
    /// What their growth is measured on.
    pub inputs: &'a Inputs,
    /// How many timed runs each gets on each of those. The default depends on how long they take.
    pub runs: Option<NonZeroUsize>,
    /// Saved results to compare with.
    pub baseline: Option<&'a Baseline>,
    /// Whether the results are to be saved, and so may become a baseline.
    pub is_to_be_saved: bool,
    /// What is recorded of the machine.
    pub machine: Machine,
    /// Tells how fast the machine is just now, as [`yardstick`](super::yardstick) does.
    pub yardstick: &'a dyn Fn() -> f64,
    /// Waits for so long, as [`std::thread::sleep`] does.
    pub pause: &'a dyn Fn(Duration),
    /// Is told how the work is getting on.
    pub observer: &'a dyn Observer,
}

impl Bench<'_> {
    /// Judges the contestants, and times those that are accepted on the ranked work. After an interrupt, the results
    /// are those so far.
    ///
    /// # Errors
    ///
    /// If no peer can start, if a baseline has nothing to compare or would lose a part of itself, or if an input cannot be judged.
    pub fn rank(&self) -> Result<Results, Error> {
        if let Some(baseline) = self.baseline {
            baseline.ensure_usable(self.judge, self.contestants, self.inputs)?;
        }
        let work = Input::ranked_part_of(&self.judge.tests);
        let rounds = if self.is_to_be_saved {
            Rounds::Filling(RANKING_TO_SAVE)
        } else {
            Rounds::Within(RANKING)
        };
        let mut rows = Vec::new();
        self.step(&mut rows, |rows| {
            self.judge_all(rows)?;
            for (row, measurement) in self.time(&work, accepted(rows), rounds)? {
                row.ranked = Some(measurement);
            }
            // A program's start-up time is its time on an input that is next to no work.
            let least = self.inputs.least(self.judge);
            for (row, measurement) in
                self.time(&least, accepted(rows), Rounds::Exactly(FEW_RUNS))?
            {
                row.growth.start = Some(measurement);
            }
            Ok(())
        })?;
        // The peers were judged first, but the results keep the order that was given.
        rows.sort_by_key(|row| self.index_of(row));
        let ranked = RankedWork { cases: work.cases.len(), processes: work.processes().len() };
        Ok(Results {
            contest: self.judge.problem.contest(),
            rules: self.judge.problem.rules().options().join(" "),
            turns: self.inputs.turns,
            batch: self.judge.tests.batch(),
            tests: TestSet::of(self.judge),
            ranked: rows.iter().any(|row| row.ranked.is_some()).then_some(ranked),
            machine: self.machine.clone(),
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
        self.step(&mut results.rows, |rows| {
            for (index, &size) in self.inputs.sizes.iter().enumerate() {
                let due: Vec<_> = rows.iter_mut().filter(|row| self.is_due(row, size)).collect();
                if !due.is_empty()
                    && let Some(input) = self.inputs.get(index)
                {
                    self.measure_size(&input, due)?;
                }
            }
            Ok(())
        })
    }

    fn measure_size(&self, input: &Input, due: Vec<&mut Row>) -> Result<(), Error> {
        let rounds = match self.runs {
            Some(count) => Rounds::Exactly(count.get()),
            None => Rounds::Within(Budget { seconds: A_SIZE.seconds * due.len() as f64, ..A_SIZE }),
        };
        let mut measured = self.time(input, due, rounds)?;
        let times = measured.iter_mut().filter_map(|(_, measurement)| measurement.timed_mut());
        ranking::set_ratios(times.collect(), &self.machine);
        for (row, measurement) in measured {
            row.growth.push(measurement);
        }
        Ok(())
    }

    /// Does a step's `work`, which an interrupt ends early. Any step may reject a program, so the ranks follow.
    pub(super) fn step(
        &self,
        rows: &mut Vec<Row>,
        work: impl FnOnce(&mut Vec<Row>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match work(rows) {
            Ok(()) | Err(Error::Interrupted) => {}
            Err(error) => return Err(error),
        }
        ranking::set_ranks(rows, &self.machine);
        Ok(())
    }

    /// The peers come first, so that a mistyped command is told at once.
    fn judge_all(&self, rows: &mut Vec<Row>) -> Result<(), Error> {
        for kind in [Kind::Peer, Kind::Strategy] {
            for contestant in self.contestants.iter().filter(|contestant| contestant.kind() == kind)
            {
                let task = format!(
                    "{} ({} of {})",
                    contestant.name,
                    rows.len() + 1,
                    self.contestants.len()
                );
                rows.push(self.judge_one(contestant, &task)?);
            }
            ensure_any_peer_starts(rows)?;
        }
        Ok(())
    }

    fn judge_one(&self, contestant: &Contestant, task: &str) -> Result<Row, Error> {
        let cases = self.judge.tests.cases();
        let tested =
            |tried, passed| Some(Tested { cases: cases.len(), tried: Some(tried), passed });
        let mut row = Row { tested: tested(0, 0), ..Row::new(&contestant.name, contestant.kind()) };
        row.standard = contestant.program.other_standard().map(str::to_owned);
        if let Some((case, refusal)) = contestant.refusal(cases) {
            row.reject(Failed::new(Input::of(&[case]).name(), Status::TooLarge, &refusal));
            return Ok(row);
        }
        let not_run =
            |status, cause: &String| Failed::new(Input::of(&cases[..1]).name(), status, cause);
        match self.judge.judge(task, contestant.program, self.observer) {
            Ok(Verdict::Accepted(accepted)) => {
                row.test_cost = Some(TestCost::of(&accepted, (self.yardstick)()));
                row.tested = tested(cases.len(), cases.len());
            }
            Ok(Verdict::Rejected { passed, failure, .. }) => {
                let score =
                    self.judge.score(contestant.program, passed, &failure.fault, self.observer)?;
                row.tested = tested(score.tried, score.passed);
                self.reject(&mut row, Input::of(&failure.cases).name(), failure);
            }
            Ok(Verdict::NotBuilt(cause)) => row.reject(not_run(Status::CompileError, &cause)),
            Ok(Verdict::Interrupted { .. }) => return Err(Error::Interrupted),
            Err(Error::CannotStart(cause)) => row.reject(not_run(Status::CannotStart, &cause)),
            Err(Error::NoRoom(cause)) => {
                return Err(Error::NoRoom(format!("while {} ran: {cause}", row.name)));
            }
            Err(error) => return Err(error),
        }
        Ok(row)
    }

    fn reject(&self, row: &mut Row, input: InputName, mut failure: Failure) {
        // A strategy is started by a path that means another program to a shell.
        failure.notes.repeat_lines.retain(|_| row.kind == Kind::Peer);
        let report =
            (failure.cases.len() <= MOST_LISTED_CASES).then(|| failure.report(&self.judge.problem));
        row.reject(Failed { report, ..Failed::of(input, &failure) });
    }

    /// Whether a program goes on to `size`.
    fn is_due(&self, row: &Row, size: u32) -> bool {
        if !row.is_accepted() || row.growth.has_ended() {
            return false;
        }
        if self.inputs.are_asked_for {
            return true;
        }
        let saved = self.baseline.and_then(|baseline| baseline.row(&row.name, row.kind));
        match saved.filter(|old| old.growth.times().next().is_some()) {
            Some(old) => old.growth.times().any(|timed| timed.input.size == size),
            None => row.growth.forecast(size) <= self.judge.limits.cpu.as_secs_f64() / 2.0,
        }
    }

    /// Times the programs of `rows` on `input`. One that fails as it could before a judge is rejected. The others
    /// are given back, each with its measurement.
    pub(super) fn time<'r>(
        &self,
        input: &Input,
        rows: Vec<&'r mut Row>,
        rounds: Rounds,
    ) -> Result<Vec<(&'r mut Row, Measurement)>, Error> {
        let programs: Vec<_> =
            rows.iter().map(|row| (self.contestant_of(row), self.limits_for(row, input))).collect();
        let Self { machine, yardstick, observer, .. } = self;
        let timing = Timing { input, machine, yardstick, observer: *observer };
        let finishes = timing.run(&programs, rounds)?;

        let mut measured = Vec::new();
        for ((row, program), finish) in rows.into_iter().zip(programs).zip(finishes) {
            match finish {
                Finish::Timed(timed) => measured.push((row, Measurement::Timed(timed))),
                Finish::Refused(failed) => measured.push((row, Measurement::Failed(failed))),
                Finish::Failed(failure) if self.costs_the_rank(&failure)? => {
                    let failure = self.examined(program, &failure)?;
                    self.reject(row, input.name_of_part(&failure.cases), failure);
                }
                Finish::Failed(failure) => {
                    measured.push((row, Measurement::Failed(Failed::of(input.name(), &failure))));
                }
            }
        }
        Ok(measured)
    }

    fn limits_for(&self, row: &Row, input: &Input) -> Limits {
        let mut limits = self.judge.limits;
        if let Some(cost) = row.test_cost.filter(|_| input.is_ranked) {
            // One process may do the work of many tests, but has no cause to take twice as long as all of them.
            limits.cpu = limits.cpu.max(Duration::from_secs_f64(2.0 * cost.cpu_seconds));
        }
        match self.baseline {
            Some(baseline) => baseline.with_room(limits, self.contestant_of(row), input),
            None => limits,
        }
    }

    /// A failure in a timed run, run again and shrunk as one in a test is. Shrinking one with a case past the range
    /// could end at that case, which is no fault.
    fn examined(
        &self,
        (contestant, limits): (&Contestant, Limits),
        failure: &Failure,
    ) -> Result<Failure, Error> {
        if !self.are_legal(&failure.cases)? {
            return Ok(failure.clone());
        }
        let (judge, program) = (Judge { limits, ..self.judge.clone() }, contestant.program);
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
        let is_its =
            |contestant: &Contestant| contestant.name == row.name && contestant.kind() == row.kind;
        self.contestants.iter().position(is_its).expect("each row was made for a contestant")
    }

    fn contestant_of(&self, row: &Row) -> &Contestant<'_> {
        &self.contestants[self.index_of(row)]
    }
}

fn accepted(rows: &mut [Row]) -> Vec<&mut Row> {
    rows.iter_mut().filter(|row| row.is_accepted()).collect()
}

/// A peer that cannot start is only a row of the results, unless none of them can.
fn ensure_any_peer_starts(rows: &[Row]) -> Result<(), Error> {
    let peers = rows.iter().filter(|row| row.kind == Kind::Peer);
    let cause_of = |row: &Row| {
        row.failure.as_ref().filter(|failed| failed.status == Status::CannotStart)?.detail.clone()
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
