//! The results of a benchmark: one outcome for each program. The status, the ranks, the tables and the stored
//! JSON are all derived from these.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::growth::Growth;
use super::machine::Machine;
use super::measurement::{Change, Failed, Measurement, Timed};
use crate::{Accepted, Coverage, Judge};

/// The results of a benchmark. A field is `None` where saved results do not tell.
#[derive(Clone, Debug)]
pub struct Results {
    /// The contest.
    pub problem: Option<String>,
    /// The options that change its rules, as on the command line.
    pub rules: String,
    /// The count of "I don't know"s in the inputs for growth, if one was asked for.
    pub turns: Option<u64>,
    /// The most cases in one test.
    pub batch: Option<usize>,
    /// The judge's tests.
    pub tests: Option<TestSet>,
    /// The part of them that decides the rank.
    pub ranked: Option<RankedWork>,
    /// Where it was measured.
    pub machine: Option<Machine>,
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
    pub kind: Option<Kind>,
    /// What came of it.
    pub outcome: Outcome,
    /// How far it got through the tests.
    pub tested: Option<Tested>,
    /// What the tests cost it, if it passed them.
    pub test_cost: Option<TestCost>,
    /// Its times over growing sizes.
    pub growth: Growth,
    /// Rows with the same number were timed in the same rounds. Those without one had another kind of yardstick.
    pub run: Option<u32>,
    /// Where it was measured, if the results name another machine.
    pub machine: Option<Machine>,
}

/// What came of a program.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// It could not be built or started.
    NotStarted(Failed),
    /// A judge would reject it, for this failure. Some saved results do not say which.
    Rejected(Option<Failed>),
    /// It was right on every legal input that it was given.
    Accepted(Ranked),
}

/// What gives an accepted program its rank.
#[derive(Clone, Debug)]
pub enum Ranked {
    /// What it did on the [ranked work](RankedWork). If it could not finish that, it ranks last.
    By(Box<Measurement>),
    /// The rank that it was saved with, in results that have no ranked work.
    AsSaved(usize),
    /// It has not been timed on the ranked work, and has no rank.
    NotTimed,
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
    pub yardstick: f64,
    /// Whether the tests had to be run one at a time.
    #[serde(default)]
    pub one_at_a_time: bool,
    /// How `cpu_seconds` stands to the baseline.
    #[serde(rename = "baseline")]
    pub change: Option<Change>,
}

impl TestCost {
    pub(super) fn of(accepted: &Accepted, yardstick: f64) -> Self {
        Self {
            cpu_seconds: accepted.cpu.as_secs_f64(),
            slowest_seconds: accepted.slowest_cpu.as_secs_f64(),
            bytes: accepted.memory,
            yardstick,
            one_at_a_time: accepted.was_run_singly,
            change: None,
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
    pub fn problem_with_rules(&self) -> Option<String> {
        Some(format!("{} {}", self.problem.as_ref()?, self.rules).trim_end().to_owned())
    }

    /// The labels of the inputs on which the growth of any program was measured, from small to large.
    pub fn inputs(&self) -> Vec<String> {
        let inputs = self.rows.iter().flat_map(|row| &row.growth.results).map(Measurement::input);
        let inputs: BTreeSet<_> = inputs.map(|input| (input.size, input.to_string())).collect();
        inputs.into_iter().map(|(_, label)| label).collect()
    }

    /// For a program that failed a test, how many tests it passed, how many it ran, and how many there are.
    pub fn tests_passed(&self, row: &Row) -> Option<[usize; 3]> {
        let Tested { cases, tried, passed } = row.tested?;
        let (tried, batch) = (tried.filter(|&tried| tried > passed)?, self.batch?.max(1));
        // Only the last test can be short.
        Some([passed, tried, cases].map(|count| count.div_ceil(batch)))
    }

    /// Whether a program is at fault, or has fallen behind the baseline.
    pub fn has_fault(&self) -> bool {
        self.rows.iter().any(|row| row.is_at_fault() || row.has_fallen_behind())
    }
}

impl Outcome {
    /// That of a program which is not accepted, for this reason.
    pub(super) fn of_failure(failed: Failed) -> Self {
        if failed.status.is_before_any_run() {
            Self::NotStarted(failed)
        } else {
            Self::Rejected(Some(failed))
        }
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
    /// Whether this is the row of the program with this `name` and `kind`.
    pub(super) fn is_of(&self, name: &str, kind: Option<Kind>) -> bool {
        self.name == name && (self.kind.is_none() || self.kind == kind)
    }

    /// Whether a judge would accept it.
    pub fn is_accepted(&self) -> bool {
        matches!(self.outcome, Outcome::Accepted(_))
    }

    /// The failure for which it is not accepted.
    pub fn failure(&self) -> Option<&Failed> {
        match &self.outcome {
            Outcome::NotStarted(failed) => Some(failed),
            Outcome::Rejected(failed) => failed.as_ref(),
            Outcome::Accepted(_) => None,
        }
    }

    /// The failure for which it has no rank, or the last.
    pub fn setback(&self) -> Option<&Failed> {
        self.failure().or_else(|| self.ranked()?.failed())
    }

    /// What it did on the ranked work.
    pub fn ranked(&self) -> Option<&Measurement> {
        match &self.outcome {
            Outcome::Accepted(Ranked::By(measurement)) => Some(measurement),
            Outcome::Accepted(_) | Outcome::NotStarted(_) | Outcome::Rejected(_) => None,
        }
    }

    /// Its results on the ranked work, on the least input, and over growing sizes.
    pub fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.ranked().into_iter().chain(&self.growth.start).chain(&self.growth.results)
    }

    /// A peer has to be accepted, and what it does past the range is no fault. A strategy has to be right wherever
    /// it answers, but `naive` is not to blame for being too slow for a hard problem.
    fn is_at_fault(&self) -> bool {
        let mut failures =
            self.measurements().filter_map(Measurement::failed).chain(self.failure());
        match self.kind {
            Some(Kind::Strategy) => failures.any(|failed| failed.status.is_a_mistake()),
            Some(Kind::Peer) | None => !self.is_accepted(),
        }
    }

    /// Whether it has become slower than its baseline, or has lost a time that it had there.
    pub fn has_fallen_behind(&self) -> bool {
        self.changes().any(|change| change.slower)
    }

    /// Each comparison with the baseline.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let on_tests = self.test_cost.and_then(|cost| cost.change);
        let lost = self.failure().and_then(|failed| failed.change);
        self.measurements().filter_map(Measurement::change).chain(on_tests).chain(lost)
    }

    /// Whether most of a time went into starting so many `processes`.
    pub fn is_mostly_start(&self, timed: &Timed, processes: usize) -> bool {
        self.growth
            .start_seconds()
            .is_some_and(|start| timed.figure() < 2.0 * start * processes as f64)
    }

    /// Whether it is accepted, or else how it failed, in a word or two.
    pub fn verdict(&self) -> String {
        match (&self.outcome, self.tested) {
            (Outcome::Accepted(_), _) => "accepted".to_owned(),
            (Outcome::NotStarted(failed) | Outcome::Rejected(Some(failed)), _) => {
                failed.status.to_string()
            }
            (Outcome::Rejected(None), Some(Tested { cases, passed, .. })) => {
                format!("failed after {passed} of {cases} cases")
            }
            (Outcome::Rejected(None), None) => "rejected".to_owned(),
        }
    }

    /// The same with the input, if it is not accepted.
    pub fn why_rejected(&self) -> Option<String> {
        let input = match self.failure() {
            None => String::new(),
            Some(failed) if failed.status.is_before_any_run() => String::new(),
            Some(Failed { input, .. }) => match input.cases {
                Some(count @ 2..) => format!(" on a batch of {count} cases"),
                _ => format!(" on {input}"),
            },
        };
        (!self.is_accepted()).then(|| self.verdict() + &input)
    }
}
