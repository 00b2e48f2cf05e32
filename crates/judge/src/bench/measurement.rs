//! What one program did on one input.

use std::fmt;

use serde::{Deserialize, Serialize};
use sumprod::timing::{median, quantile};

use crate::{Cost, Failure, Fault};

/// A time, or why there is none.
#[derive(Clone, Debug, PartialEq)]
pub enum Measurement {
    /// Every run gave the right output.
    Timed(Timed),
    /// A run failed, or none could be made.
    Failed(Failed),
}

/// What results say of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputName {
    /// Its largest N or s.
    pub size: u32,
    /// How many cases it has. The earliest saved results do not tell.
    pub cases: Option<usize>,
    /// The cases themselves, or what to call many.
    pub label: Option<String>,
}

/// The runs of a program on one input.
#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    /// The input.
    pub input: InputName,
    /// Whether another strategy confirmed its output.
    pub is_checked: bool,
    /// That strategy.
    pub judge: Option<String>,
    /// The median of the runs, on the wall clock.
    pub seconds: f64,
    /// Half the distance between their quartiles, in seconds.
    pub spread: Option<f64>,
    /// The seconds of each run, on the wall clock.
    pub runs: Vec<f64>,
    /// The median CPU time, on all cores. The earliest saved results do not have it.
    pub cpu_seconds: Option<f64>,
    /// The CPU time of each run, round by round. Saved results may not have them.
    pub cpu_runs: Vec<f64>,
    /// The highest peak of memory.
    pub bytes: Option<u64>,
    /// The median time of the [yardstick](super::yardstick) between the rounds.
    pub yardstick: Option<f64>,
    /// How it stands to the baseline.
    pub change: Option<Change>,
}

/// An input on which a program has no time.
#[derive(Clone, Debug, PartialEq)]
pub struct Failed {
    /// The input.
    pub input: InputName,
    /// How it failed.
    pub status: Status,
    /// What went wrong.
    pub detail: Option<String>,
    /// It is set if the program had a time in the baseline.
    pub change: Option<Change>,
}

/// How a result stands to a saved time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The saved time.
    pub seconds: f64,
    /// Whether it is now clearly slower, or has no time at all.
    pub slower: bool,
    /// The time now over the saved one, allowing for the speed of the machine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// The least and the greatest that this ratio may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio_range: Option<[f64; 2]>,
}

/// Why a program has no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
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
    /// Its source does not compile.
    #[serde(rename = "compile error")]
    CompileError,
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
    /// Whether the program never got as far as an input.
    pub fn is_before_any_run(self) -> bool {
        matches!(self, Self::CompileError | Self::CannotStart)
    }

    /// Whether the program did something wrong. To be slow or large, or to refuse an input, is no mistake.
    pub fn is_a_mistake(self) -> bool {
        match self {
            Self::WrongAnswer | Self::Crash | Self::OutputLimit => true,
            Self::CompileError | Self::CannotStart => true,
            Self::TimeLimit | Self::MemoryLimit | Self::TooLarge => false,
        }
    }
}

impl InputName {
    /// Whether it has several cases.
    pub fn is_batch(&self) -> bool {
        self.cases > Some(1)
    }
}

/// Its label, or else its size.
impl fmt::Display for InputName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.label {
            Some(label) => label.fmt(f),
            None => self.size.fmt(f),
        }
    }
}

impl Measurement {
    /// What it was measured on.
    pub fn input(&self) -> &InputName {
        match self {
            Self::Timed(timed) => &timed.input,
            Self::Failed(failed) => &failed.input,
        }
    }

    /// Its runs, if it has a time.
    pub fn timed(&self) -> Option<&Timed> {
        match self {
            Self::Timed(timed) => Some(timed),
            Self::Failed(_) => None,
        }
    }

    /// Its failure, if it has no time.
    pub fn failed(&self) -> Option<&Failed> {
        match self {
            Self::Timed(_) => None,
            Self::Failed(failed) => Some(failed),
        }
    }

    /// How it stands to the baseline.
    pub fn change(&self) -> Option<Change> {
        match self {
            Self::Timed(timed) => timed.change,
            Self::Failed(failed) => failed.change,
        }
    }

    /// `ok` or `unchecked` if it has a time, and otherwise its status.
    pub fn verdict(&self) -> String {
        match self {
            Self::Timed(Timed { is_checked: true, .. }) => "ok".to_owned(),
            Self::Timed(_) => "unchecked".to_owned(),
            Self::Failed(failed) => failed.status.to_string(),
        }
    }
}

impl Timed {
    /// There is a cost for each round, and at least one.
    pub(super) fn of(
        input: InputName,
        judge: Option<String>,
        costs: &[Cost],
        yardsticks: &[f64],
    ) -> Self {
        let runs: Vec<f64> = costs.iter().map(|cost| cost.wall.as_secs_f64()).collect();
        let cpu_runs: Vec<f64> = costs.iter().map(|cost| cost.cpu.as_secs_f64()).collect();
        Self {
            input,
            is_checked: judge.is_some(),
            judge,
            seconds: median(&runs),
            spread: Some((quantile(&runs, 0.75) - quantile(&runs, 0.25)) / 2.0),
            runs,
            cpu_seconds: Some(median(&cpu_runs)),
            cpu_runs,
            bytes: costs.iter().filter_map(|cost| cost.memory).max(),
            // The rounds after its own say nothing of its time.
            yardstick: Some(median(&yardsticks[..costs.len()])),
            change: None,
        }
    }

    /// The time that is compared: its CPU time, or in saved results without one its wall time.
    pub fn figure(&self) -> f64 {
        self.cpu_seconds.unwrap_or(self.seconds)
    }

    /// The samples behind that. Where they were not saved, it counts as one.
    pub(super) fn samples(&self) -> Vec<f64> {
        if self.cpu_runs.is_empty() { vec![self.figure()] } else { self.cpu_runs.clone() }
    }
}

impl Failed {
    pub(super) fn new(input: InputName, status: Status, detail: &impl ToString) -> Self {
        Self { input, status, detail: Some(detail.to_string()), change: None }
    }

    /// A run on `input` that ended in this `failure`.
    pub(super) fn of(input: InputName, failure: &Failure) -> Self {
        let mut detail = failure.fault.to_string();
        if let Some(line) = failure.last_error() {
            detail += &format!("; its standard error ends: {line}");
        }
        if let Some(hint) = failure.hint() {
            detail += &format!(". {hint}");
        }
        let status = match failure.fault {
            Fault::WrongAnswer(_) => Status::WrongAnswer,
            Fault::TimeLimit(_) | Fault::WallLimit(_) => Status::TimeLimit,
            Fault::MemoryLimit(_) => Status::MemoryLimit,
            Fault::OutputLimit | Fault::ErrorLimit => Status::OutputLimit,
            Fault::Crash(_) => Status::Crash,
        };
        Self::new(input, status, &detail)
    }
}
