//! One result in a [record](super::record).

use std::fmt;

use serde::{Deserialize, Serialize};

use super::inputs::Input;
use crate::{Cost, Failure, Fault};

/// What one program did on one input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measurement {
    /// The input's largest N or s.
    pub size: u32,
    /// How many cases the input has.
    pub cases: Option<usize>,
    /// The input's label.
    pub input: Option<String>,
    /// Whether it has a time, or else why not.
    pub verdict: Status,
    /// What went wrong.
    pub detail: Option<String>,
    /// The other strategy that confirmed its output.
    pub judge: Option<String>,
    /// The median of the runs, on the wall clock.
    pub seconds: Option<f64>,
    /// Half the distance between their quartiles, in seconds.
    pub spread: Option<f64>,
    /// The median time of the processor, on all cores.
    pub cpu_seconds: Option<f64>,
    /// The highest peak of memory.
    pub bytes: Option<u64>,
    /// The seconds of each run.
    #[serde(default)]
    pub runs: Vec<f64>,
    /// The median time of a [fixed piece of work](super::Conditions::yardstick) between the runs.
    pub yardstick: Option<f64>,
    /// How it stands to the baseline.
    pub baseline: Option<Change>,
}

/// How a result stands to a saved one that had a time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Change {
    /// The saved time.
    pub seconds: f64,
    /// Whether it is now slower beyond the noise, or has no time at all.
    pub slower: bool,
}

/// Whether a result has a time, or else why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It has a time, and its output was checked.
    #[serde(rename = "ok")]
    Right,
    /// It has a time, but no other strategy takes the input.
    #[default]
    #[serde(rename = "unchecked")]
    Unchecked,
    /// Its output was wrong.
    #[serde(rename = "wrong answer")]
    WrongAnswer,
    /// It did not end normally.
    #[serde(rename = "crash")]
    Crash,
    /// It took too long.
    #[serde(rename = "time limit")]
    TimeLimit,
    /// It held too much memory.
    #[serde(rename = "memory limit")]
    MemoryLimit,
    /// It could not be started.
    #[serde(rename = "cannot start")]
    CannotStart,
    /// It wrote too much.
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
    /// Whether the program did something wrong. To be slow or large, or to refuse an input, is no mistake.
    pub(super) fn is_a_mistake(self) -> bool {
        match self {
            Self::WrongAnswer | Self::Crash | Self::OutputLimit | Self::CannotStart => true,
            Self::Right | Self::Unchecked => false,
            Self::TimeLimit | Self::MemoryLimit | Self::TooLarge => false,
        }
    }
}

impl Measurement {
    /// A failure on a timed input.
    pub(super) fn failed(input: &Input, failure: &Failure) -> Self {
        let mut detail = failure.fault.to_string();
        if let Some(line) = failure.last_error() {
            detail += &format!("; its standard error ends: {line}");
        }
        let verdict = match failure.fault {
            Fault::WrongAnswer(_) => Status::WrongAnswer,
            Fault::TimeLimit(_) | Fault::WallLimit(_) => Status::TimeLimit,
            Fault::MemoryLimit(_) => Status::MemoryLimit,
            Fault::OutputLimit => Status::OutputLimit,
            Fault::Crash(_) => Status::Crash,
        };
        Self { detail: Some(detail), ..Self::blank(input, verdict) }
    }

    /// A failure on one of the judge's tests, with what to do about it.
    pub(super) fn rejected(failure: &Failure) -> Self {
        let mut result = Self::failed(&Input::of(&failure.cases), failure);
        if let Some((detail, hint)) = result.detail.as_mut().zip(failure.hint()) {
            *detail += &format!(". {hint}");
        }
        result
    }

    pub(super) fn not_run(input: &Input, verdict: Status, cause: &impl ToString) -> Self {
        Self { detail: Some(cause.to_string()), ..Self::blank(input, verdict) }
    }

    pub(super) fn timed(
        input: &Input,
        judge: Option<String>,
        costs: &[Cost],
        yardsticks: &[f64],
    ) -> Self {
        let runs = Vec::from_iter(costs.iter().map(|cost| cost.wall.as_secs_f64()));
        let quartiles = quantile(&runs, 0.25).zip(quantile(&runs, 0.75));
        let verdict = if judge.is_some() { Status::Right } else { Status::Unchecked };
        Self {
            judge,
            seconds: quantile(&runs, 0.5),
            spread: quartiles.map(|(lower, upper)| (upper - lower) / 2.0),
            cpu_seconds: quantile(
                &Vec::from_iter(costs.iter().map(|cost| cost.cpu.as_secs_f64())),
                0.5,
            ),
            bytes: costs.iter().filter_map(|cost| cost.memory).max(),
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

    /// Whether its input has several cases.
    pub fn is_batch(&self) -> bool {
        self.cases > Some(1)
    }

    /// Whether each figure could have been measured. Any two of them then have a finite ratio.
    pub(super) fn is_believable(&self) -> bool {
        let times = [self.seconds, self.yardstick, self.baseline.map(|old| old.seconds)];
        let mut others = self.runs.iter().chain(&self.spread).chain(&self.cpu_seconds);
        self.size > 0
            && times.iter().flatten().all(|seconds| (1e-9..1e9).contains(seconds))
            && others.all(|seconds| (0.0..1e9).contains(seconds))
    }

    /// Whether it has fallen behind the baseline.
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
        let cost = |&seconds: &f64| {
            let time = std::time::Duration::from_secs_f64(seconds);
            Cost { wall: time, cpu: time, ..Cost::default() }
        };
        let input = Input::of(&[crate::Case::uva(size, 2).unwrap()]);
        Measurement::timed(&input, None, &Vec::from_iter(runs.iter().map(cost)), &[1.0])
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let result = timed(10, &[4.0, 100.0, 1.0, 3.0, 2.0]);
        assert_eq!((result.seconds, result.spread), (Some(3.0), Some(1.0)));
        assert_eq!(timed(10, &[1.0, 4.0, 2.0, 3.0]).seconds, Some(2.5));
    }
}
