//! The results as `--json` prints them and `--save` stores them. Only this module knows that shape.
//!
//! This is a stored format, which `docs/benchmarking.md` describes. Fields may be added, each with a default.
//! Anything else needs a new [`VERSION`], and a way to read the old one.

use std::cmp::Reverse;
use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use super::growth::Growth;
use super::machine::Machine;
use super::measurement::{Change, Failed, InputName, Measurement, Timed};
use super::ranking::Ranking;
use super::results::{Kind, Outcome, Ranked, RankedWork, Results, Row, TestCost, TestSet, Tested};
use crate::{Contest, Error, lines};

const VERSION: u64 = 1;
const MOST_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct File {
    version: u64,
    problem: Option<String>,
    #[serde(default)]
    rules: String,
    turns: Option<u64>,
    batch: Option<usize>,
    tests: Option<TestSet>,
    ranked: Option<RankedWork>,
    machine: Option<Machine>,
    programs: Vec<Program>,
}

#[derive(Serialize, Deserialize)]
struct Program {
    name: String,
    kind: Option<Kind>,
    rank: Option<usize>,
    ratio: Option<f64>,
    ratio_range: Option<[f64; 2]>,
    failure: Option<Entry>,
    exponent: Option<f64>,
    precheck: Option<Tested>,
    tests: Option<TestCost>,
    ranked: Option<Entry>,
    start: Option<Entry>,
    results: Vec<Entry>,
    run: Option<u32>,
    machine: Option<Machine>,
}

/// A [`Measurement`].
#[derive(Clone, Default, Serialize, Deserialize)]
struct Entry {
    size: u32,
    cases: Option<usize>,
    input: Option<String>,
    verdict: String,
    detail: Option<String>,
    judge: Option<String>,
    seconds: Option<f64>,
    spread: Option<f64>,
    cpu_seconds: Option<f64>,
    bytes: Option<u64>,
    #[serde(default)]
    runs: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cpu_runs: Vec<f64>,
    yardstick: Option<f64>,
    baseline: Option<Change>,
}

impl Results {
    /// One line of JSON.
    pub fn to_json(&self) -> String {
        let file = File {
            version: VERSION,
            problem: self.problem.clone(),
            rules: self.rules.clone(),
            turns: self.turns,
            batch: self.batch,
            tests: self.tests,
            ranked: self.ranked,
            machine: self.machine.clone(),
            programs: self.ranks().into_iter().map(Program::of).collect(),
        };
        serde_json::to_string(&file).expect("every key is a string") + "\n"
    }

    /// Reads what `sumprod bench --save` has written, in any version of sumprod.
    ///
    /// # Errors
    ///
    /// If it is something else, or has been damaged.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let mut file = File::read(file)?;
        if file.batch.is_none() {
            file.find_failures();
        }
        if file.tests.is_none() {
            file.rank_by_reach();
        }
        let File { problem, rules, turns, batch, tests, ranked, machine, programs, .. } = file;
        let mut rows = Vec::new();
        for program in programs {
            let cause = format!("it holds a result for `{}` that no run could give", program.name);
            rows.push(program.into_row().ok_or(Error::Unusable(cause))?);
        }
        Ok(Self { problem, rules, turns, batch, tests, ranked, machine, rows })
    }
}

impl File {
    fn read(file: impl Read) -> Result<Self, Error> {
        /// Read first, as a later format may differ in all else.
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }

        // PowerShell saves the output of `--json` as UTF-16.
        let text = io::read_to_string(lines::decoded(file).take(MOST_BYTES + 1))?;
        if text.len() as u64 > MOST_BYTES {
            return Err(Error::Unusable(format!("it is over {} MiB", MOST_BYTES >> 20)));
        }
        let not_ours = |error| {
            Error::Unusable(format!("it is not what `sumprod bench --save` writes: {error}"))
        };
        let Versioned { version } = serde_json::from_str(&text).map_err(not_ours)?;
        if version != VERSION {
            let cause =
                format!("it has version {version}, and this sumprod reads version {VERSION}");
            return Err(Error::Unusable(cause));
        }
        serde_json::from_str(&text).map_err(not_ours)
    }

    /// A file without `batch` has a program's failure only among its other results.
    fn find_failures(&mut self) {
        let is_legal = |size| Contest::ALL.iter().any(|one| size <= *one.problem().sizes().end());
        for program in &mut self.programs {
            let mut entries = program.start.iter().chain(&program.results);
            program.failure =
                entries.find(|entry| entry.seconds.is_none() && is_legal(entry.size)).cloned();
        }
    }

    /// A file without `tests` was ranked by the largest input that a program got right, and then by its time there.
    fn rank_by_reach(&mut self) {
        let reach = |program: &Program| {
            let times =
                || program.results.iter().filter_map(|entry| Some((entry.size, entry.seconds?)));
            let (size, seconds) = times().next_back().unwrap_or_default();
            program.is_accepted().then(|| (Reverse(size), Reverse(times().count()), seconds))
        };
        let reaches: Vec<_> = self.programs.iter().map(reach).collect();
        for (program, own) in self.programs.iter_mut().zip(&reaches) {
            program.rank =
                own.map(|own| 1 + reaches.iter().flatten().filter(|&&other| other < own).count());
        }
    }
}

impl Program {
    fn of(Ranking { row, rank, time }: Ranking) -> Self {
        let failure = row.failure().map(Entry::of_failure);
        let mut results: Vec<Entry> = row.growth.results.iter().map(Entry::of).collect();
        if results.is_empty() {
            results.extend(failure.clone());
        }
        Self {
            name: row.name.clone(),
            kind: row.kind,
            rank,
            ratio: time.map(|(_, place)| place.ratio()),
            ratio_range: time.and_then(|(_, place)| place.to_best?.range()),
            failure,
            exponent: row.growth.exponent,
            precheck: row.tested,
            tests: row.test_cost,
            ranked: row.ranked().map(Entry::of),
            start: row.growth.start.as_ref().map(Entry::of),
            results,
            run: row.run,
            machine: row.machine.clone(),
        }
    }

    fn is_accepted(&self) -> bool {
        self.failure.is_none() && self.precheck.is_none_or(|tested| tested.passed >= tested.cases)
    }

    /// `None` if any of it could not have been measured.
    fn into_row(self) -> Option<Row> {
        let outcome = self.outcome()?;
        let mut results: Vec<_> =
            self.results.iter().map(Entry::measurement).collect::<Option<_>>()?;
        if let ([only], Some(failure)) = (&results[..], &self.failure)
            && only.timed().is_none()
            && (only.input().size, &only.input().label) == (failure.size, &failure.input)
        {
            results.clear();
        }
        let start = match &self.start {
            Some(entry) => Some(entry.measurement()?),
            None => None,
        };
        let is_believable = self.tests.is_none_or(|tests| are_believable(&tests))
            && self.exponent.is_none_or(|exponent| exponent.abs() < 1e3);
        is_believable.then_some(Row {
            name: self.name,
            kind: self.kind,
            outcome,
            tested: self.precheck,
            test_cost: self.tests,
            growth: Growth { start, results, exponent: self.exponent },
            run: self.run,
            machine: self.machine,
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some(failure) = &self.failure {
            let mut failed = failure.measurement()?.failed()?.clone();
            // Some files note the loss of a baseline's times only on the copy among the results.
            failed.change = failed.change.or(self
                .results
                .last()
                .and_then(|last| last.baseline)
                .filter(|c| c.slower));
            return Some(Outcome::of_failure(failed));
        }
        if !self.is_accepted() {
            return Some(Outcome::Rejected(None));
        }
        Some(Outcome::Accepted(match (&self.ranked, self.rank) {
            (Some(entry), _) => Ranked::By(entry.measurement()?.into()),
            (None, Some(rank)) => Ranked::AsSaved(rank),
            (None, None) => Ranked::NotTimed,
        }))
    }
}

impl Entry {
    fn of(measurement: &Measurement) -> Self {
        let timed = match measurement {
            Measurement::Timed(timed) => timed.clone(),
            Measurement::Failed(failed) => return Self::of_failure(failed),
        };
        let Timed { judge, spread, runs, cpu_seconds, cpu_runs, bytes, yardstick, .. } = timed;
        let (seconds, baseline) = (Some(timed.seconds), timed.change);
        let blank = Self::blank(&timed.input, measurement.verdict());
        Self {
            judge,
            seconds,
            spread,
            cpu_seconds,
            bytes,
            runs,
            cpu_runs,
            yardstick,
            baseline,
            ..blank
        }
    }

    fn of_failure(failed: &Failed) -> Self {
        let blank = Self::blank(&failed.input, failed.status.to_string());
        Self { detail: failed.detail.clone(), baseline: failed.change, ..blank }
    }

    fn blank(input: &InputName, verdict: String) -> Self {
        Self {
            size: input.size,
            cases: input.cases,
            input: input.label.clone(),
            verdict,
            ..Self::default()
        }
    }

    /// `None` if it could not have been measured.
    fn measurement(&self) -> Option<Measurement> {
        if !self.is_believable() {
            return None;
        }
        let Self { size, cases, input: label, verdict, baseline: change, .. } = self.clone();
        let input = InputName { size, cases, label };
        let Some(seconds) = self.seconds else {
            let status = serde_json::from_value(verdict.into()).ok()?;
            return Some(Measurement::Failed(Failed {
                input,
                status,
                detail: self.detail.clone(),
                change,
            }));
        };
        let is_checked = match verdict.as_str() {
            "ok" => true,
            "unchecked" => false,
            _ => return None,
        };
        let Self { judge, spread, runs, cpu_seconds, cpu_runs, bytes, yardstick, .. } =
            self.clone();
        Some(Measurement::Timed(Timed {
            input,
            is_checked,
            judge,
            seconds,
            spread,
            runs,
            cpu_seconds,
            cpu_runs,
            bytes,
            yardstick,
            change,
        }))
    }

    fn is_believable(&self) -> bool {
        let mut times =
            self.runs.iter().chain(&self.cpu_runs).chain(&self.spread).chain(&self.cpu_seconds);
        self.size > 0
            && self.seconds.iter().chain(&self.yardstick).all(is_a_divisor)
            && times.all(is_a_time)
            && self.baseline.is_none_or(is_a_change)
    }
}

fn are_believable(tests: &TestCost) -> bool {
    [tests.cpu_seconds, tests.slowest_seconds].iter().all(is_a_time)
        && is_a_divisor(&tests.yardstick)
        && tests.change.is_none_or(is_a_change)
}

fn is_a_change(change: Change) -> bool {
    let mut ratios = change.ratio.into_iter().chain(change.ratio_range.into_iter().flatten());
    is_a_time(&change.seconds) && ratios.all(|ratio| (0.0..1e18).contains(&ratio))
}

fn is_a_time(seconds: &f64) -> bool {
    (0.0..1e9).contains(seconds)
}

/// Any time can be divided by such a one.
fn is_a_divisor(seconds: &f64) -> bool {
    (1e-9..1e9).contains(seconds)
}
