//! The results, as `--json` prints them and `--save` stores them.
//!
//! This is a stored format, which `docs/benchmarking.md` describes. Fields may be added, each with
//! a default. Anything else needs a new [`VERSION`], and a way to read the old one.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::measurement::{Change, Measurement, Status};
use crate::{Accepted, Coverage, Judge};

pub(super) const VERSION: u64 = 1;

/// The results of a benchmark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// That of the format.
    pub version: u64,
    /// The contest.
    pub problem: Option<String>,
    /// The options that change its rules, as on the command line.
    #[serde(default)]
    pub rules: String,
    /// The count of "I don't know"s in the timed inputs, if one was asked for.
    pub turns: Option<u64>,
    /// The most cases in one test.
    pub batch: Option<usize>,
    /// The judge's tests.
    pub tests: Option<TestSet>,
    /// Where it was measured.
    pub machine: Option<Machine>,
    /// The results of each program.
    pub programs: Vec<ProgramResults>,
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

/// The results of one program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProgramResults {
    /// What it is called.
    pub name: String,
    /// Whether it is ours.
    pub kind: Option<Kind>,
    /// Its place, from 1, among the programs that are accepted.
    pub rank: Option<usize>,
    /// The failure for which it is not accepted.
    pub failure: Option<Measurement>,
    /// Its work grows as the size to this power.
    pub exponent: Option<f64>,
    /// How far it got through the tests.
    pub precheck: Option<Tested>,
    /// What the tests cost it, if it passed them.
    pub tests: Option<TestCost>,
    /// Its result on an input that is next to no work.
    pub start: Option<Measurement>,
    /// By ascending size. Only the last can lack a time. If it failed a test, that is its only result.
    pub results: Vec<Measurement>,
}

/// How far a program got through the tests.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tested {
    /// How many cases the tests have.
    pub cases: usize,
    /// How many of them came before the first test that failed.
    pub passed: usize,
}

/// What it cost a program to pass the tests.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TestCost {
    /// The CPU time of all of them together, which decides the rank.
    pub cpu_seconds: f64,
    /// The CPU time of the slowest.
    pub slowest_seconds: f64,
    /// The highest peak of memory.
    pub bytes: Option<u64>,
    /// The time of a fixed piece of work, just after the tests.
    pub yardstick: f64,
    /// How `cpu_seconds` stands to the baseline.
    pub baseline: Option<Change>,
}

impl TestCost {
    pub(super) fn of(accepted: &Accepted, yardstick: f64) -> Self {
        Self {
            cpu_seconds: accepted.cpu.as_secs_f64(),
            slowest_seconds: accepted.slowest_cpu.as_secs_f64(),
            bytes: accepted.memory,
            yardstick,
            baseline: None,
        }
    }

    /// Whether it has fallen behind the baseline.
    pub fn is_slower(&self) -> bool {
        self.baseline.is_some_and(|change| change.slower)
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

impl Record {
    pub(super) fn new(
        judge: &Judge,
        turns: Option<u64>,
        machine: Machine,
        programs: Vec<ProgramResults>,
    ) -> Self {
        let mut record = Self {
            version: VERSION,
            problem: Some(judge.problem.contest().to_string()),
            rules: judge.problem.rules().options().join(" "),
            turns,
            batch: Some(judge.tests.batch()),
            tests: Some(TestSet::of(judge)),
            machine: Some(machine),
            programs,
        };
        record.rank_by(|program| program.tests.map(|tests| tests.cpu_seconds));
        record
    }

    /// The contest and the options for its rules, as on the command line.
    pub fn problem_with_rules(&self) -> Option<String> {
        Some(format!("{} {}", self.problem.as_ref()?, self.rules).trim_end().to_owned())
    }

    /// Ranks the accepted programs, the least `cost` first. Equal costs share a rank.
    pub(super) fn rank_by<T: PartialOrd>(&mut self, cost: impl Fn(&ProgramResults) -> Option<T>) {
        let of_accepted =
            |program: &ProgramResults| cost(program).filter(|_| program.is_accepted());
        let costs = Vec::from_iter(self.programs.iter().map(of_accepted));
        for (program, own) in self.programs.iter_mut().zip(&costs) {
            let ahead_of = |own: &T| costs.iter().flatten().filter(|&other| other < own).count();
            program.rank = own.as_ref().map(|own| 1 + ahead_of(own));
        }
    }

    /// The programs, from the best to those without a rank.
    pub fn by_rank(&self) -> Vec<&ProgramResults> {
        let mut programs = Vec::from_iter(&self.programs);
        programs.sort_by_key(|program| program.rank.unwrap_or(usize::MAX));
        programs
    }

    /// The labels of the inputs on which any program was measured, from small to large.
    pub fn inputs(&self) -> Vec<String> {
        let results = self.programs.iter().flat_map(ProgramResults::curve);
        let inputs = BTreeSet::from_iter(results.map(|result| (result.size, result.label())));
        inputs.into_iter().map(|(_, label)| label).collect()
    }

    /// Whether a program is at fault, or has fallen behind the baseline.
    pub fn has_fault(&self) -> bool {
        self.programs.iter().any(|program| program.is_at_fault() || program.has_fallen_behind())
    }

    /// Whether anything was compared with a baseline.
    pub fn has_comparison(&self) -> bool {
        self.programs.iter().any(|program| program.changes().next().is_some())
    }
}

impl TestSet {
    pub(super) fn of(judge: &Judge) -> Self {
        let (least, greatest) = judge.problem.sizes().into_inner();
        let (cases, coverage) = (judge.tests.cases().len(), judge.tests.coverage());
        Self { sizes: [least, greatest], cases, coverage }
    }
}

impl ProgramResults {
    pub(super) fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.to_owned(), kind: Some(kind), ..Self::default() }
    }

    /// Whether a judge would accept it.
    pub fn is_accepted(&self) -> bool {
        self.failure.is_none() && self.precheck.is_none_or(|tested| tested.passed >= tested.cases)
    }

    /// A peer has to be accepted, and what it does past the range is no fault. A strategy has to be right wherever
    /// it answers, but `naive` is not to blame for being too slow for a hard problem.
    fn is_at_fault(&self) -> bool {
        match self.kind {
            Some(Kind::Strategy) => self.all_results().any(|result| result.verdict.is_a_mistake()),
            Some(Kind::Peer) | None => !self.is_accepted(),
        }
    }

    /// Whether it has become slower than its baseline, or has lost a time that it had there.
    pub fn has_fallen_behind(&self) -> bool {
        self.changes().any(|change| change.slower || !self.is_accepted())
    }

    /// Each comparison with the baseline.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let on_tests = self.tests.and_then(|tests| tests.baseline);
        on_tests.into_iter().chain(self.results.iter().filter_map(|result| result.baseline))
    }

    /// Its time on an input that is next to no work.
    pub fn start_seconds(&self) -> Option<f64> {
        self.start.as_ref()?.seconds
    }

    /// Its result for the start-up time, and then the others.
    pub fn all_results(&self) -> impl Iterator<Item = &Measurement> + Clone {
        self.start.iter().chain(&self.results)
    }

    /// Its results on the timed inputs. A program that was rejected before it had any time has none.
    pub fn curve(&self) -> &[Measurement] {
        let has_a_time = self.results.iter().any(|result| result.seconds.is_some());
        if has_a_time || self.is_accepted() { &self.results } else { &[] }
    }

    /// Its result on the timed input with this label.
    pub fn result_on(&self, label: &str) -> Option<&Measurement> {
        self.curve().iter().find(|result| result.label() == label)
    }

    /// Its last result that has a time.
    pub fn furthest(&self) -> Option<&Measurement> {
        self.results.iter().rfind(|result| result.seconds.is_some())
    }

    /// Each size at which it has a time, and that time.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        self.results.iter().filter_map(|result| Some((result.size.into(), result.seconds?)))
    }

    /// Whether it is accepted, or else how it failed, in a word or two.
    pub fn verdict(&self) -> String {
        match (&self.failure, self.precheck) {
            (Some(failure), _) => failure.verdict.to_string(),
            (None, Some(Tested { cases, passed })) if passed < cases => {
                format!("passed only {passed} of {cases} tests")
            }
            (None, _) => "accepted".to_owned(),
        }
    }

    /// The same with the input, if it is not accepted.
    pub fn why_no_rank(&self) -> Option<String> {
        let input = match &self.failure {
            Some(failure) if failure.verdict == Status::CannotStart => String::new(),
            Some(Measurement { cases: Some(count @ 2..), .. }) => {
                format!(" on a batch of {count} cases")
            }
            Some(failure) => format!(" on {}", failure.label()),
            None => String::new(),
        };
        (!self.is_accepted()).then(|| self.verdict() + &input)
    }
}
