//! The results, as `--json` prints them and `--save` stores them.
//!
//! This is a stored format, which `docs/benchmarking.md` describes. Fields may be added, each with
//! a default. Anything else needs a new [`VERSION`], and a way to read the old one.

use std::collections::BTreeSet;
use std::fmt;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use sumprod::strategies;
use sumprod_judge::{self as judge, Problem};

use super::inputs::Input;
use super::machine::Machine;
use crate::input;
use crate::output::printable;
use crate::process::{Cost, failure};

const MOST_BYTES: u64 = 16 << 20;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub version: u64,
    pub problem: Option<String>,
    /// The value of `--turns`, if one was given.
    pub turns: Option<u64>,
    pub machine: Option<Machine>,
    pub programs: Vec<ProgramResults>,
}

#[derive(Serialize, Deserialize)]
pub struct ProgramResults {
    pub name: String,
    pub kind: Option<Kind>,
    /// Its place among the right programs, from 1.
    pub rank: Option<usize>,
    pub exponent: Option<f64>,
    /// How a peer fared in the short stress test.
    pub precheck: Option<Prechecked>,
    /// Its result on the contest's sample, which is next to no work.
    pub start: Option<Measurement>,
    /// By ascending size. Only the last can lack a time.
    pub results: Vec<Measurement>,
}

/// The cases that were not passed were too slow, unless the program has a fault.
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

/// What one program did on one input.
#[derive(Serialize, Deserialize)]
pub struct Measurement {
    pub size: u32,
    pub input: Option<String>,
    pub verdict: Status,
    /// What went wrong.
    pub detail: Option<String>,
    /// The other strategy that confirmed its output.
    pub judge: Option<String>,
    /// The median of the runs.
    pub seconds: Option<f64>,
    /// Half the distance between their quartiles, in seconds.
    pub spread: Option<f64>,
    /// The median time of the processor, on all cores.
    pub cpu_seconds: Option<f64>,
    /// The highest peak of memory.
    pub bytes: Option<u64>,
    #[serde(default)]
    pub runs: Vec<f64>,
    /// The median time of a [fixed piece of work](super::machine::yardstick) between the runs.
    pub yardstick: Option<f64>,
    pub baseline: Option<Change>,
}

/// How a result stands to a saved one that had a time.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Change {
    /// The saved time.
    pub seconds: f64,
    /// Whether it is now slower beyond the noise, or has no time at all.
    pub slower: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[serde(rename = "ok")]
    Right,
    /// It has a time, but no other strategy takes the input.
    #[serde(rename = "unchecked")]
    Unchecked,
    #[serde(rename = "wrong answer")]
    WrongAnswer,
    #[serde(rename = "crash")]
    Crash,
    #[serde(rename = "time limit")]
    TimeLimit,
    #[serde(rename = "output limit")]
    OutputLimit,
    /// The strategy refuses the input.
    #[serde(rename = "too large")]
    TooLarge,
}

/// The same words as in JSON.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Status {
    /// Whether the program did something wrong. To be slow, or to refuse an input, is no fault.
    pub fn is_fault(self) -> bool {
        match self {
            Self::WrongAnswer | Self::Crash | Self::OutputLimit => true,
            Self::Right | Self::Unchecked | Self::TimeLimit | Self::TooLarge => false,
        }
    }
}

impl Record {
    pub fn new(
        problem: Problem,
        turns: Option<u64>,
        threads: Option<NonZeroUsize>,
        programs: Vec<ProgramResults>,
    ) -> Self {
        let (problem, machine) = (Some(problem.to_string()), Some(Machine::this(threads)));
        Self { version: VERSION, problem, turns, machine, programs }.ranked()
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

    /// Ranks the right programs by the largest input that they answered, and then by their time on it.
    fn ranked(mut self) -> Self {
        let scores = Vec::from_iter(self.programs.iter().map(|program| {
            let (size, seconds) = program.points().next_back().unwrap_or_default();
            let is_right = program.fault().is_none() && program.has_answered();
            is_right.then_some((size, program.points().count(), -seconds))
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

    /// Whether a program gave a wrong answer, or has fallen behind the baseline.
    pub fn has_fault(&self) -> bool {
        let mut all = self.programs.iter().flat_map(ProgramResults::all_results);
        all.any(|result| result.verdict == Status::WrongAnswer || result.is_slower())
    }
}

impl ProgramResults {
    pub fn new(name: &str, kind: Kind) -> Self {
        let (name, kind) = (name.to_owned(), Some(kind));
        Self {
            name,
            kind,
            rank: None,
            exponent: None,
            precheck: None,
            start: None,
            results: Vec::new(),
        }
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

    /// The result that shows it to be wrong. A right solution may well crash past the contest's sizes.
    pub fn fault(&self) -> Option<&Measurement> {
        self.all_results().find(|result| {
            let is_in_range = Problem::ALL.iter().any(|one| result.size <= *one.sizes().end());
            result.verdict == Status::WrongAnswer || (result.verdict.is_fault() && is_in_range)
        })
    }

    pub fn has_answered(&self) -> bool {
        let has_time = self.results.iter().any(|result| result.seconds.is_some());
        has_time || self.precheck.is_some_and(|precheck| precheck.passed > 0)
    }

    /// Its results, unless it failed before it had any time, or failed the sample.
    pub fn measured(&self) -> &[Measurement] {
        let is_out = |result: &Measurement| result.verdict.is_fault();
        if self.start.iter().chain(self.results.first()).any(is_out) { &[] } else { &self.results }
    }

    pub fn result_on(&self, label: &str) -> Option<&Measurement> {
        self.measured().iter().find(|result| result.label() == label)
    }

    /// Each size at which it has a time, and that time.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        self.measured().iter().filter_map(|result| Some((result.size.into(), result.seconds?)))
    }
}

impl Measurement {
    /// `hint` is for a run that gave no output, if no better cause shows.
    pub fn failed(
        input: &Input,
        verdict: &judge::Verdict,
        errors: &[u8],
        hint: Option<&str>,
        time_limit: Duration,
    ) -> Self {
        let (mut detail, errors) =
            (failure::detail(verdict, time_limit), String::from_utf8_lossy(errors));
        let is_telling =
            |line: &&str| !line.trim().is_empty() && !failure::is_frame(line.as_bytes());
        if let Some(line) = errors.lines().rfind(is_telling) {
            detail += &format!("; its standard error ends: {}", printable(line));
        }
        detail.extend(failure::hint(verdict, &errors, hint).map(|hint| format!(". {hint}")));
        let verdict = match verdict {
            judge::Verdict::WrongAnswer(_) => Status::WrongAnswer,
            judge::Verdict::TimeLimit => Status::TimeLimit,
            judge::Verdict::OutputLimit => Status::OutputLimit,
            _ => Status::Crash,
        };
        Self { detail: Some(detail), ..Self::blank(input, verdict) }
    }

    pub fn refused(input: &Input, refusal: &sumprod::Error) -> Self {
        Self { detail: Some(refusal.to_string()), ..Self::blank(input, Status::TooLarge) }
    }

    pub fn timed(input: &Input, judge: Option<String>, costs: &[Cost], yardsticks: &[f64]) -> Self {
        let runs = Vec::from_iter(costs.iter().map(|cost| cost.seconds));
        let quartiles = quantile(&runs, 0.25).zip(quantile(&runs, 0.75));
        let verdict = if judge.is_some() { Status::Right } else { Status::Unchecked };
        Self {
            judge,
            seconds: quantile(&runs, 0.5),
            spread: quartiles.map(|(lower, upper)| (upper - lower) / 2.0),
            cpu_seconds: quantile(&Vec::from_iter(costs.iter().map(|cost| cost.cpu_seconds)), 0.5),
            bytes: costs.iter().filter_map(|cost| cost.bytes).max(),
            yardstick: quantile(yardsticks, 0.5),
            runs,
            ..Self::blank(input, verdict)
        }
    }

    fn blank(input: &Input, verdict: Status) -> Self {
        Self {
            size: input.size(),
            input: Some(input.label.clone()),
            verdict,
            detail: None,
            judge: None,
            seconds: None,
            spread: None,
            cpu_seconds: None,
            bytes: None,
            runs: Vec::new(),
            yardstick: None,
            baseline: None,
        }
    }

    /// Its input, or else its size.
    pub fn label(&self) -> String {
        self.input.clone().unwrap_or_else(|| self.size.to_string())
    }

    pub fn is_slower(&self) -> bool {
        self.baseline.is_some_and(|change| change.slower)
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
    let record: Record = serde_json::from_str(&text).context(not_ours)?;
    let results = record.programs.iter().flat_map(|program| &program.results);
    ensure!(results.clone().all(|result| result.size > 0), "it holds a size of 0");
    let mut times = results.flat_map(|result| [result.seconds, result.yardstick]).flatten();
    ensure!(
        times.all(|seconds| (1e-9..1e9).contains(&seconds)),
        "it holds a time that is not positive, or past belief"
    );
    Ok(record)
}

/// The value that this `share` of `values` lies below. Between two values it is interpolated.
fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = share * sorted.len().checked_sub(1)? as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A result at `size` with these runs, on a machine whose yardstick took one second.
    pub fn timed(size: u32, runs: &[f64]) -> Measurement {
        let costs = Vec::from_iter(runs.iter().map(|&seconds| Cost {
            seconds,
            cpu_seconds: seconds,
            bytes: None,
        }));
        Measurement::timed(
            &Input::of(judge::Case::uva(size, 2).unwrap()),
            Some("dp".into()),
            &costs,
            &[1.0],
        )
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let result = timed(10, &[4.0, 100.0, 1.0, 3.0, 2.0]);
        assert_eq!((result.seconds, result.spread), (Some(3.0), Some(1.0)));
        assert_eq!(timed(10, &[1.0, 4.0, 2.0, 3.0]).seconds, Some(2.5));
    }
}
