//! What one program did on one input.

use std::fmt;

use serde::{Deserialize, Serialize};
use sumprod::timing::{Estimate, Ratio, Trend, median, quantile};

use crate::{Cost, Failure, Fault};

/// What a [`Change`] calls the judge's tests together.
pub(super) const ALL_THE_TESTS: &str = "all the tests";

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
    /// How many cases it has.
    pub cases: usize,
    /// The cases themselves, or what to call many.
    pub label: String,
}

/// The runs of a program on one input.
#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    /// The input.
    pub input: InputName,
    /// The other strategy that confirmed its output, if any takes the input.
    pub judge: Option<String>,
    /// The median of the runs, on the wall clock.
    pub seconds: f64,
    /// Half the distance between their quartiles, in seconds.
    pub spread: Option<f64>,
    /// The seconds of each run, on the wall clock.
    pub runs: Vec<f64>,
    /// Its CPU time, on all cores. Every ratio and rank comes from this.
    pub cpu_seconds: f64,
    /// The CPU time of each run, round by round.
    pub cpu_runs: Vec<f64>,
    /// Its CPU time over the least on this input, once it has been set beside the others.
    pub ratio: Option<Ratio>,
    /// The highest peak of memory.
    pub bytes: Option<u64>,
    /// The time of the [yardstick](super::yardstick) between the rounds, outside slow spells.
    pub yardstick: Option<f64>,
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
    /// For a failure that costs the rank, all that `stress` would tell of it.
    pub report: Option<String>,
}

/// How a program stands to one of its saved times.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The label of the input.
    pub input: String,
    /// The saved CPU time.
    pub saved_seconds: f64,
    /// Its time now, unless it fails.
    pub now: Option<Compared>,
}

/// A CPU time beside a saved one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compared {
    /// The time. If it was measured again, it is that of the quickest further runs.
    pub seconds: f64,
    /// That over the saved time.
    pub ratio: Ratio,
    /// What the ratio shows.
    pub trend: Trend,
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
        self.cases > 1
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

    pub(super) fn timed_mut(&mut self) -> Option<&mut Timed> {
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

    /// `ok` or `unchecked` if it has a time, and otherwise its status.
    pub fn verdict(&self) -> String {
        match self {
            Self::Timed(Timed { judge: Some(_), .. }) => "ok".to_owned(),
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
        cpu_seconds: f64,
        costs: &[Cost],
        yardstick: f64,
    ) -> Self {
        let runs: Vec<f64> = costs.iter().map(|cost| cost.wall.as_secs_f64()).collect();
        let cpu_runs: Vec<f64> = costs.iter().map(|cost| cost.cpu.as_secs_f64()).collect();
        Self {
            input,
            judge,
            seconds: median(&runs),
            spread: Some((quantile(&runs, 0.75) - quantile(&runs, 0.25)) / 2.0),
            runs,
            cpu_seconds,
            cpu_runs,
            bytes: costs.iter().filter_map(|cost| cost.memory).max(),
            yardstick: Some(yardstick),
            ratio: None,
        }
    }

    pub(super) fn estimate(&self) -> Estimate<'_> {
        Estimate { seconds: self.cpu_seconds, samples: &self.cpu_runs }
    }
}

impl Failed {
    pub(super) fn new(input: InputName, status: Status, detail: &impl ToString) -> Self {
        Self { input, status, detail: Some(detail.to_string()), report: None }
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
            Fault::OutputLimit | Fault::ErrorLimit | Fault::FullDisk => Status::OutputLimit,
            Fault::Crash(_) => Status::Crash,
        };
        Self::new(input, status, &detail)
    }
}
