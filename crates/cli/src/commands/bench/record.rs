//! The results, as `--json` prints them and `--save` stores them.
//!
//! This is a stored format, which `docs/benchmarking.md` describes. Fields may be added, each with
//! a default. Anything else needs a new [`VERSION`], and a way to read the old one.

use std::fmt;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use sumprod::strategies;
use sumprod_judge::Case;

use super::Args;
use super::machine::Machine;
use crate::output::printable;
use crate::process::Cost;

pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub version: u64,
    pub problem: Option<String>,
    /// The value of `--turns`, if one was given.
    pub turns: Option<u64>,
    pub machine: Option<Machine>,
    pub programs: Vec<Program>,
}

#[derive(Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    pub kind: Option<Kind>,
    pub exponent: Option<f64>,
    /// Its result on the contest's sample, which is next to no work.
    pub start: Option<Measurement>,
    /// By ascending size. Only the last can lack a time.
    pub results: Vec<Measurement>,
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
    pub verdict: Verdict,
    /// What went wrong.
    pub detail: Option<String>,
    /// The other strategy that confirmed its output.
    pub judge: Option<String>,
    /// The median of the runs.
    pub seconds: Option<f64>,
    /// Half the distance between their quartiles, in seconds.
    pub spread: Option<f64>,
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
pub enum Verdict {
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
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Record {
    pub fn new(
        args: &Args,
        turns: Option<u64>,
        threads: Option<NonZeroUsize>,
        programs: Vec<Program>,
    ) -> Self {
        let (problem, machine) = (Some(args.problem.to_string()), Some(Machine::this(threads)));
        Self { version: VERSION, problem, turns, machine, programs }
    }

    /// Whether a program gave a wrong answer, or has fallen behind the baseline.
    pub fn has_fault(&self) -> bool {
        let mut all = self.programs.iter().flat_map(|p| p.results.iter().chain(&p.start));
        all.any(|result| result.verdict == Verdict::WrongAnswer || result.is_slower())
    }
}

impl Program {
    pub fn new(name: &str, kind: Kind) -> Self {
        let (name, kind) = (name.to_owned(), Some(kind));
        Self { name, kind, exponent: None, start: None, results: Vec::new() }
    }

    /// Its name for people. A peer cannot pass for a strategy.
    pub fn label(&self) -> String {
        let is_namesake = self.kind == Some(Kind::Peer) && strategies::NAMES.contains(&&*self.name);
        printable(&self.name) + if is_namesake { " (peer)" } else { "" }
    }

    pub fn start_seconds(&self) -> Option<f64> {
        self.start.as_ref()?.seconds
    }

    /// Each size at which it has a time, and that time.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        self.results.iter().filter_map(|result| Some((result.size.into(), result.seconds?)))
    }
}

impl Measurement {
    pub fn failed(case: Case, verdict: Verdict, detail: String) -> Self {
        Self { detail: Some(detail), ..Self::blank(case, verdict) }
    }

    pub fn timed(case: Case, judge: Option<&str>, costs: &[Cost], yardsticks: &[f64]) -> Self {
        let runs = Vec::from_iter(costs.iter().map(|cost| cost.seconds));
        let quartiles = quantile(&runs, 0.25).zip(quantile(&runs, 0.75));
        Self {
            judge: judge.map(str::to_owned),
            seconds: quantile(&runs, 0.5),
            spread: quartiles.map(|(lower, upper)| (upper - lower) / 2.0),
            bytes: costs.iter().filter_map(|cost| cost.bytes).max(),
            yardstick: quantile(yardsticks, 0.5),
            runs,
            ..Self::blank(case, if judge.is_some() { Verdict::Right } else { Verdict::Unchecked })
        }
    }

    fn blank(case: Case, verdict: Verdict) -> Self {
        Self {
            size: case.size(),
            input: Some(case.to_string()),
            verdict,
            detail: None,
            judge: None,
            seconds: None,
            spread: None,
            bytes: None,
            runs: Vec::new(),
            yardstick: None,
            baseline: None,
        }
    }

    pub fn is_slower(&self) -> bool {
        self.baseline.is_some_and(|change| change.slower)
    }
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
        let costs = Vec::from_iter(runs.iter().map(|&seconds| Cost { seconds, bytes: None }));
        Measurement::timed(Case::uva(size, 2).unwrap(), Some("dp"), &costs, &[1.0])
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let result = timed(10, &[4.0, 100.0, 1.0, 3.0, 2.0]);
        assert_eq!((result.seconds, result.spread), (Some(3.0), Some(1.0)));
        assert_eq!(timed(10, &[1.0, 4.0, 2.0, 3.0]).seconds, Some(2.5));
    }
}
