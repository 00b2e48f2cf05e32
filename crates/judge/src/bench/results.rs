//! The results of one run of a benchmark. The status, the tables and the stored JSON all show just these.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use sumprod::timing::{Ratio, Trend};

use super::growth::Growth;
use super::machine::Machine;
use super::measurement::{Change, Failed, Measurement, Timed};
use crate::{Accepted, Contest, Coverage, Judge};

/// The results of a benchmark.
#[derive(Clone, Debug)]
pub struct Results {
    /// The contest.
    pub contest: Contest,
    /// The options that change its rules, as on the command line.
    pub rules: String,
    /// The count of "I don't know"s in the inputs for growth, if one was asked for.
    pub turns: Option<u64>,
    /// The most cases in one test.
    pub batch: usize,
    /// The judge's tests.
    pub tests: TestSet,
    /// The part of them that decides the rank, once programs have been timed on it.
    pub ranked: Option<RankedWork>,
    /// Where it was measured.
    pub machine: Machine,
    /// One for each program.
    pub rows: Vec<Row>,
}

/// Which tests the programs were judged on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestSet {
    /// The least and the greatest legal size.
    pub sizes: [u32; 2],
    /// How many cases they have.
    pub cases: usize,
    /// How much of the problem that is.
    pub coverage: Coverage,
}

/// The part of the tests that decides the rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RankedWork {
    /// How many of the first cases it has.
    pub cases: usize,
    /// How many processes they take.
    pub processes: usize,
}

/// The results of one program.
#[derive(Clone, Debug)]
pub struct Row {
    /// What it is called.
    pub name: String,
    /// Whether it is ours.
    pub kind: Kind,
    /// The standard under which its source was built, if ours refused it.
    pub standard: Option<String>,
    /// Why a judge would reject it. Such a program has no rank.
    pub failure: Option<Failed>,
    /// Its rank, from 1.
    pub rank: Option<usize>,
    /// Whether it shares that with a program that looks clearly faster, as its range is too wide.
    pub is_rank_in_doubt: bool,
    /// What it did on the [ranked work](RankedWork).
    pub ranked: Option<Measurement>,
    /// How far it got through the tests.
    pub tested: Option<Tested>,
    /// What the tests cost it, if it passed them.
    pub test_cost: Option<TestCost>,
    /// Its times over growing sizes.
    pub growth: Growth,
    /// How it stands to its times in a baseline.
    pub changes: Vec<Change>,
}

/// How far a program got through the tests.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tested {
    /// How many cases the tests have.
    pub cases: usize,
    /// How many of them are in the tests that it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tried: Option<usize>,
    /// How many of those are in the tests that it passed.
    pub passed: usize,
}

/// What it cost a program to pass the tests.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TestCost {
    /// The CPU time of all of them together.
    pub cpu_seconds: f64,
    /// The CPU time of the slowest.
    pub slowest_seconds: f64,
    /// The highest peak of memory.
    pub bytes: Option<u64>,
    /// The time of the [yardstick](super::yardstick), just after the tests.
    pub yardstick: Option<f64>,
    /// Whether the tests had to be run one at a time.
    #[serde(default)]
    pub one_at_a_time: bool,
}

impl TestCost {
    pub(super) fn of(accepted: &Accepted, yardstick: f64) -> Self {
        Self {
            cpu_seconds: accepted.cpu.as_secs_f64(),
            slowest_seconds: accepted.slowest_cpu.as_secs_f64(),
            bytes: accepted.memory,
            yardstick: Some(yardstick),
            one_at_a_time: accepted.was_run_singly,
        }
    }
}

/// Whose a program is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A built-in strategy.
    Strategy,
    /// The user's.
    Peer,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Results {
    /// The contest and the options for its rules, as on the command line.
    pub fn problem_with_rules(&self) -> String {
        format!("{} {}", self.contest, self.rules).trim_end().to_owned()
    }

    /// The labels of the inputs on which the growth of any program was measured, from small to large.
    pub fn inputs(&self) -> Vec<String> {
        let inputs = self.rows.iter().flat_map(|row| &row.growth.results).map(Measurement::input);
        let inputs: BTreeSet<_> = inputs.map(|input| (input.size, input.label.clone())).collect();
        inputs.into_iter().map(|(_, label)| label).collect()
    }

    /// The rows from the best to those without a rank.
    pub fn ranking(&self) -> Vec<&Row> {
        let key = |row: &Row| (row.rank.unwrap_or(usize::MAX), !row.is_accepted());
        let time = |row: &Row| row.ranked_time().map_or(0.0, |timed| timed.cpu_seconds);
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by(|a, b| key(a).cmp(&key(b)).then(time(a).total_cmp(&time(b))));
        rows
    }

    /// For a program that ran any, how many tests it passed, how many it ran, and how many there are.
    pub fn tests_passed(&self, row: &Row) -> Option<[usize; 3]> {
        let Tested { cases, tried, passed } = row.tested?;
        let tried = tried.filter(|&tried| tried > 0)?;
        // Only the last test can be short.
        Some([passed, tried, cases].map(|count| count.div_ceil(self.batch)))
    }

    /// Whether a program is at fault, or has fallen behind the baseline.
    pub fn has_fault(&self) -> bool {
        self.rows.iter().any(|row| row.is_at_fault() || row.has_fallen_behind())
    }
}

impl TestSet {
    pub(super) fn of(judge: &Judge) -> Self {
        let (least, greatest) = judge.problem.sizes().into_inner();
        let (cases, coverage) = (judge.tests.cases().len(), judge.tests.coverage());
        Self { sizes: [least, greatest], cases, coverage }
    }
}

impl Row {
    /// The row of a program that has done nothing yet.
    pub(super) fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            standard: None,
            failure: None,
            rank: None,
            is_rank_in_doubt: false,
            ranked: None,
            tested: None,
            test_cost: None,
            growth: Growth::default(),
            changes: Vec::new(),
        }
    }

    pub(super) fn reject(&mut self, failed: Failed) {
        (self.failure, self.ranked) = (Some(failed), None);
    }

    /// Whether a judge would accept it.
    pub fn is_accepted(&self) -> bool {
        self.failure.is_none()
    }

    /// The failure for which it has no rank, or the last.
    pub fn setback(&self) -> Option<&Failed> {
        self.failure.as_ref().or_else(|| self.ranked.as_ref()?.failed())
    }

    /// Its time on the ranked work.
    pub fn ranked_time(&self) -> Option<&Timed> {
        self.ranked.as_ref()?.timed()
    }

    /// That time over the best.
    pub fn ratio(&self) -> Option<Ratio> {
        self.ranked_time()?.ratio
    }

    /// Its result on the ranked work or at a size, by the input's label.
    pub(super) fn result_on(&self, label: &str) -> Option<&Measurement> {
        let ranked = self.ranked.as_ref().filter(|ranked| ranked.input().label == label);
        ranked.or_else(|| self.growth.result_on(label))
    }

    /// Its results on the ranked work, on the least input, and over growing sizes.
    pub fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.ranked.iter().chain(&self.growth.start).chain(&self.growth.results)
    }

    /// A peer has to be accepted, and what it does past the range is no fault. A strategy has to be right wherever
    /// it answers, but `naive` is not to blame for being too slow for a hard problem.
    fn is_at_fault(&self) -> bool {
        let mut failures = self.measurements().filter_map(Measurement::failed).chain(&self.failure);
        match self.kind {
            Kind::Strategy => failures.any(|failed| failed.status.is_a_mistake()),
            Kind::Peer => !self.is_accepted(),
        }
    }

    pub(super) fn change_on(&self, label: &str) -> Option<&Change> {
        self.changes.iter().find(|change| change.input == label)
    }

    /// The first time of the baseline that it has lost by failing.
    pub fn lost_time(&self) -> Option<&Change> {
        self.changes.iter().find(|change| change.now.is_none())
    }

    /// The worst that any of its times shows against the baseline.
    pub fn trend(&self) -> Option<Trend> {
        self.changes.iter().filter_map(|change| Some(change.now?.trend)).max()
    }

    /// Whether it has become slower than its baseline, or has lost a time that it had there.
    pub fn has_fallen_behind(&self) -> bool {
        self.lost_time().is_some() || self.trend() == Some(Trend::Slower)
    }

    /// Whether so many `processes` take about as long as this even on the contest's sample.
    pub fn is_as_long_on_the_sample(&self, timed: &Timed, processes: usize) -> bool {
        const ABOUT_AS_LONG: f64 = 1.25;
        let on_the_sample = self.growth.start_seconds();
        on_the_sample
            .is_some_and(|seconds| timed.cpu_seconds < ABOUT_AS_LONG * seconds * processes as f64)
    }

    /// Whether it is accepted, or else how it failed, in a word or two.
    pub fn verdict(&self) -> String {
        self.failure.as_ref().map_or("accepted".to_owned(), |failed| failed.status.to_string())
    }

    /// The same with the input, if it is not accepted.
    pub fn why_rejected(&self) -> Option<String> {
        let Failed { input, status, .. } = self.failure.as_ref()?;
        Some(match input.cases {
            _ if status.is_before_any_run() => status.to_string(),
            count @ 2.. => format!("{status} on a batch of {count} cases"),
            _ => format!("{status} on {}", input.label),
        })
    }
}
