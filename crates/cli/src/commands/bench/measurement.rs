//! One result in a [record](super::record).

use std::fmt;

use serde::{Deserialize, Serialize};
use sumprod_judge as judge;

use super::inputs::Input;
use crate::output::printable;
use crate::process::{Cost, Limits, failure};

/// What one program did on one input.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Measurement {
    pub size: u32,
    /// How many cases the input has.
    pub cases: Option<usize>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[serde(rename = "ok")]
    Right,
    /// It has a time, but no other strategy takes the input.
    #[default]
    #[serde(rename = "unchecked")]
    Unchecked,
    #[serde(rename = "wrong answer")]
    WrongAnswer,
    #[serde(rename = "crash")]
    Crash,
    #[serde(rename = "time limit")]
    TimeLimit,
    #[serde(rename = "memory limit")]
    MemoryLimit,
    #[serde(rename = "cannot start")]
    CannotStart,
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

impl Status {
    /// Whether the program did something wrong. To be slow or large, or to refuse an input, is no fault.
    pub fn is_fault(self) -> bool {
        match self {
            Self::WrongAnswer | Self::Crash | Self::OutputLimit | Self::CannotStart => true,
            Self::Right | Self::Unchecked => false,
            Self::TimeLimit | Self::MemoryLimit | Self::TooLarge => false,
        }
    }
}

impl Measurement {
    /// `hint` is for a run that gave no output, if no better cause shows.
    pub fn failed(
        input: &Input,
        verdict: &judge::Verdict,
        errors: &[u8],
        hint: Option<&str>,
        limits: Limits,
    ) -> Self {
        let (mut detail, errors) =
            (failure::detail(verdict, limits), String::from_utf8_lossy(errors));
        let is_telling =
            |line: &&str| !line.trim().is_empty() && !failure::is_frame(line.as_bytes());
        if let Some(line) = errors.lines().rfind(is_telling) {
            detail += &format!("; its standard error ends: {}", printable(line));
        }
        detail.extend(failure::hint(verdict, &errors, hint).map(|hint| format!(". {hint}")));
        let verdict = match verdict {
            judge::Verdict::WrongAnswer(_) => Status::WrongAnswer,
            judge::Verdict::TimeLimit => Status::TimeLimit,
            judge::Verdict::MemoryLimit(_) => Status::MemoryLimit,
            judge::Verdict::OutputLimit => Status::OutputLimit,
            _ => Status::Crash,
        };
        Self { detail: Some(detail), ..Self::blank(input, verdict) }
    }

    pub fn not_run(input: &Input, verdict: Status, cause: &impl ToString) -> Self {
        Self { detail: Some(cause.to_string()), ..Self::blank(input, verdict) }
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
        let (size, cases) = (input.size(), Some(input.cases.len()));
        Self { size, cases, input: Some(input.label.clone()), verdict, ..Self::default() }
    }

    /// Its input, or else its size.
    pub fn label(&self) -> String {
        self.input.clone().unwrap_or_else(|| self.size.to_string())
    }

    pub fn is_batch(&self) -> bool {
        self.cases > Some(1)
    }

    pub fn is_fault_on_one_case(&self) -> bool {
        self.verdict.is_fault() && !self.is_batch()
    }

    /// Whether each figure could have been measured. Any two of them then have a finite ratio.
    pub fn is_believable(&self) -> bool {
        let times = [self.seconds, self.yardstick, self.baseline.map(|old| old.seconds)];
        let mut others = self.runs.iter().chain(&self.spread).chain(&self.cpu_seconds);
        self.size > 0
            && times.iter().flatten().all(|seconds| (1e-9..1e9).contains(seconds))
            && others.all(|seconds| (0.0..1e9).contains(seconds))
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
        let cost = |&seconds: &f64| Cost { seconds, cpu_seconds: seconds, bytes: None };
        let input = Input::of(&[judge::Case::uva(size, 2).unwrap()]);
        Measurement::timed(&input, None, &Vec::from_iter(runs.iter().map(cost)), &[1.0])
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let result = timed(10, &[4.0, 100.0, 1.0, 3.0, 2.0]);
        assert_eq!((result.seconds, result.spread), (Some(3.0), Some(1.0)));
        assert_eq!(timed(10, &[1.0, 4.0, 2.0, 3.0]).seconds, Some(2.5));
    }
}
