//! The results, as `--json` prints them and `--save` stores them.
//!
//! This is a stored format, which `docs/benchmarking.md` describes. Fields may be added, each with
//! a default. Anything else needs a new [`VERSION`], and a way to read the old one.

use std::collections::BTreeSet;
use std::fmt;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use sumprod::strategies;
use sumprod_judge::Problem;

use super::machine::Machine;
use super::measurement::{Measurement, Status};
use crate::input;
use crate::output::printable;

const MOST_BYTES: u64 = 16 << 20;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub version: u64,
    pub problem: Option<String>,
    /// The value of `--turns`, if one was given.
    pub turns: Option<u64>,
    /// The most cases in an input of the stress test.
    pub batch: Option<usize>,
    pub machine: Option<Machine>,
    pub programs: Vec<ProgramResults>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ProgramResults {
    pub name: String,
    pub kind: Option<Kind>,
    /// Its place, from 1, among the programs that a judge would accept.
    pub rank: Option<usize>,
    /// Its first failure on an input that the judge could send.
    pub failure: Option<Measurement>,
    pub exponent: Option<f64>,
    pub precheck: Option<Prechecked>,
    /// Its result on the contest's sample, which is next to no work.
    pub start: Option<Measurement>,
    /// By ascending size. Only the last can lack a time.
    pub results: Vec<Measurement>,
}

/// How many cases the stress test has, and how many of them were passed alone.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Prechecked {
    pub cases: usize,
    pub passed: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Strategy,
    Peer,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Record {
    pub fn new(
        problem: Problem,
        turns: Option<u64>,
        batch: usize,
        threads: Option<NonZeroUsize>,
        programs: Vec<ProgramResults>,
    ) -> Self {
        let (problem, machine) = (Some(problem.to_string()), Some(Machine::this(threads)));
        Self { version: VERSION, problem, turns, batch: Some(batch), machine, programs }.ranked()
    }

    /// Reads saved results, which must be for `problem` if that is given.
    pub fn read(path: &Path, problem: Option<Problem>) -> anyhow::Result<Self> {
        let (name, file) = input::open(Some(path))?;
        let record = parse(file).with_context(|| format!("cannot read the results in {name}"))?;
        match (&record.problem, problem) {
            (Some(other), Some(problem)) if other != problem.name() => {
                bail!("{name} holds results for {}, not {problem}", other.escape_debug())
            }
            _ => Ok(record.ranked()),
        }
    }

    pub fn json(&self) -> anyhow::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    /// Ranks the accepted programs by the largest input that they got right, then by their time on it.
    fn ranked(mut self) -> Self {
        let scores = Vec::from_iter(self.programs.iter().map(|program| {
            let (size, seconds) = program.points().next_back().unwrap_or_default();
            program.why_no_rank().is_none().then_some((size, program.points().count(), -seconds))
        }));
        for (program, score) in self.programs.iter_mut().zip(&scores) {
            program.rank = score.map(|_| 1 + scores.iter().filter(|&other| other > score).count());
        }
        self
    }

    /// The programs, from the best to those without a rank.
    pub fn by_rank(&self) -> Vec<&ProgramResults> {
        let mut programs = Vec::from_iter(&self.programs);
        programs.sort_by_key(|program| program.rank.unwrap_or(usize::MAX));
        programs
    }

    /// The labels of the inputs on which any program was measured, from small to large.
    pub fn inputs(&self) -> Vec<String> {
        let results = self.programs.iter().flat_map(ProgramResults::measured);
        let inputs = BTreeSet::from_iter(results.map(|result| (result.size, result.label())));
        inputs.into_iter().map(|(_, label)| label).collect()
    }

    /// Whether a program gave a wrong answer, broke down on a legal case, or fell behind the baseline.
    pub fn has_fault(&self) -> bool {
        let mut all = self.programs.iter().flat_map(ProgramResults::all_results);
        let mut failures = self.programs.iter().flat_map(|program| &program.failure);
        all.any(|result| result.verdict == Status::WrongAnswer || result.is_slower())
            || failures.any(Measurement::is_fault_on_one_case)
    }
}

impl ProgramResults {
    pub fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.to_owned(), kind: Some(kind), ..Self::default() }
    }

    /// Its name for people. A peer cannot pass for a strategy.
    pub fn label(&self) -> String {
        let is_namesake = self.kind == Some(Kind::Peer) && strategies::NAMES.contains(&&*self.name);
        printable(&self.name) + if is_namesake { " (peer)" } else { "" }
    }

    pub fn start_seconds(&self) -> Option<f64> {
        self.start.as_ref()?.seconds
    }

    /// Its result on the sample, and then the others.
    pub fn all_results(&self) -> impl Iterator<Item = &Measurement> + Clone {
        self.start.iter().chain(&self.results)
    }

    /// Why a judge would not accept it, in a few words.
    pub fn why_no_rank(&self) -> Option<String> {
        let Some(failure) = &self.failure else {
            let Prechecked { cases, passed } = self.precheck?;
            return (passed < cases).then(|| format!("passed only {passed} of {cases} tests"));
        };
        Some(match (failure.verdict, failure.cases) {
            (verdict @ Status::CannotStart, _) => verdict.to_string(),
            (verdict, Some(count @ 2..)) => format!("{verdict} on a batch of {count} cases"),
            (verdict, _) => format!("{verdict} on {}", printable(&failure.label())),
        })
    }

    /// Its results, unless it had a fault before it had any time.
    pub fn measured(&self) -> &[Measurement] {
        let is_out = self.results.first().is_some_and(|first| first.verdict.is_fault());
        if is_out { &[] } else { &self.results }
    }

    pub fn result_on(&self, label: &str) -> Option<&Measurement> {
        self.measured().iter().find(|result| result.label() == label)
    }

    /// Each size at which it has a time, and that time.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        self.measured().iter().filter_map(|result| Some((result.size.into(), result.seconds?)))
    }
}

fn parse(file: impl Read) -> anyhow::Result<Record> {
    /// Read first, as a later format may differ in all else.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    // PowerShell saves the output of `--json` as UTF-16.
    let file = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let text = std::io::read_to_string(file.take(MOST_BYTES + 1))?;
    ensure!(text.len() as u64 <= MOST_BYTES, "it is over {} MiB", MOST_BYTES >> 20);
    let not_ours = "it is not what `sumprod bench --save` writes";
    let Versioned { version } = serde_json::from_str(&text).context(not_ours)?;
    ensure!(
        version == VERSION,
        "it has version {version}, and this sumprod reads version {VERSION}"
    );
    let mut record: Record = serde_json::from_str(&text).context(not_ours)?;
    for program in &mut record.programs {
        ensure!(
            program.all_results().chain(&program.failure).all(Measurement::is_believable)
                && program.exponent.is_none_or(|exponent| exponent.abs() < 1e3),
            "it holds a figure for `{}` that no run could give",
            program.label()
        );
        // Results that were saved without `batch` have a program's failure only among the others.
        let is_legal = |size| Problem::ALL.iter().any(|one| size <= *one.sizes().end());
        if record.batch.is_none() {
            let failure = program.all_results().find(|r| r.seconds.is_none() && is_legal(r.size));
            program.failure = failure.cloned();
        }
    }
    Ok(record)
}
