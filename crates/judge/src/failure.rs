//! How a run failed, and what its author should look at.

use std::fmt;
use std::time::Duration;

use crate::units::mebibytes;
use crate::{Case, Cost, Limits, Problem, Rejection, Run, ShellLine};

/// How many frames in a row of a stack trace are kept. A deep one would push out its own cause.
const FRAMES_KEPT: usize = 2;

/// How much of the start of the output and the end of standard error is kept, and how much of that is shown.
const KEPT_BYTES: usize = 1024;
const SHOWN_LINES: usize = 6;

/// How a run failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It ended normally, with the wrong output.
    WrongAnswer(Box<Rejection>),
    /// It took more than this CPU time.
    TimeLimit(Duration),
    /// It was within its CPU time, but still running after this long.
    WallLimit(Duration),
    /// It held more than this many bytes.
    MemoryLimit(u64),
    /// It wrote too much output.
    OutputLimit,
    /// It wrote too much to standard error.
    ErrorLimit,
    /// The files that it made have filled the temporary folder.
    FullDisk,
    /// It ended with the status or signal described.
    Crash(String),
}

impl Fault {
    /// The limit that `cost` is over, if any.
    pub(crate) fn of_cost(cost: Cost, limits: Limits) -> Option<Self> {
        if cost.output > limits.output {
            Some(Self::OutputLimit)
        } else if cost.errors > limits.output {
            Some(Self::ErrorLimit)
        } else if cost.memory > Some(limits.memory) {
            Some(Self::MemoryLimit(limits.memory))
        } else if cost.cpu > limits.cpu {
            Some(Self::TimeLimit(limits.cpu))
        } else if cost.wall > limits.wall() {
            Some(Self::WallLimit(limits.wall()))
        } else {
            None
        }
    }

    /// What a judge calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::WrongAnswer(_) => "wrong answer",
            Self::TimeLimit(_) | Self::WallLimit(_) => "time limit",
            Self::MemoryLimit(_) => "memory limit",
            Self::OutputLimit | Self::ErrorLimit | Self::FullDisk => "output limit",
            Self::Crash(_) => "crash",
        }
    }
}

/// What happened, to follow its [name](Self::name).
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer(rejection) => rejection.fmt(f),
            Self::TimeLimit(limit) => write!(f, "it took over {limit:?} of CPU time"),
            Self::WallLimit(limit) => write!(f, "it was still waiting after {limit:?}"),
            Self::MemoryLimit(limit) => write!(f, "it held over {}", mebibytes(*limit)),
            Self::OutputLimit => f.write_str("its output is far longer than any answer"),
            Self::ErrorLimit => f.write_str("it wrote too much to standard error"),
            Self::FullDisk => f.write_str("its own files filled the temporary folder"),
            Self::Crash(status) => f.write_str(status),
        }
    }
}

/// An input on which a program fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The cases of the input.
    pub cases: Vec<Case>,
    /// How it failed.
    pub fault: Fault,
    /// The end of its standard error, with stack traces cut short.
    pub errors: Box<str>,
    /// What running it again has shown.
    pub seen: Seen,
    /// The start of its output.
    pub output: Box<str>,
    /// What the program adds, once the failure has been looked into.
    pub notes: Box<Notes>,
}

/// What a [`Program`](crate::Program) adds to one of its failures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Its own [hint](crate::Program::hint).
    pub(crate) cause: Option<String>,
    /// The first warnings of its compiler.
    pub warnings: Option<String>,
    /// The lines that repeat the failure.
    pub repeat_lines: Vec<ShellLine>,
}

/// What running a failure again has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// It has not been run again.
    Once,
    /// It failed each time.
    EveryTime,
    /// It failed each time, but each of its cases passes alone.
    OnlyTogether,
    /// It did not fail each time, and so has not been shrunk.
    NowAndThen {
        /// How often it failed again,
        failed: u32,
        /// in so many further runs with nothing beside them.
        runs: u32,
    },
}

impl Failure {
    pub(crate) fn new(cases: &[Case], fault: Fault, run: &Run) -> Self {
        let output =
            String::from_utf8_lossy(&run.output[..run.output.len().min(KEPT_BYTES)]).into();
        let errors = end_of_errors(&run.errors).into();
        Self {
            cases: cases.to_vec(),
            fault,
            errors,
            seen: Seen::Once,
            output,
            notes: Box::default(),
        }
    }

    /// All that its author is told, in lines. `stress` and `bench` both print this.
    pub fn report(&self, problem: &Problem) -> String {
        let heading = match self.seen {
            Seen::EveryTime | Seen::OnlyTogether => "The smallest failing input found:",
            Seen::Once | Seen::NowAndThen { .. } => "The input on which it failed:",
        };
        let mut report = paragraph(heading, Case::input(&self.cases).lines());
        report += &format!("Verdict: {}\n    {}\n", self.fault.name(), self.fault);
        if matches!(self.fault, Fault::WrongAnswer(_)) {
            report += &paragraph("Its output begins:", self.output.lines().take(SHOWN_LINES));
        }
        let errors: Vec<&str> =
            self.errors.lines().filter(|line| !line.trim().is_empty()).collect();
        let last_errors = errors.iter().copied().skip(errors.len().saturating_sub(SHOWN_LINES));
        report += &paragraph("Its standard error ends:", last_errors);
        let Notes { warnings, repeat_lines, .. } = &*self.notes;
        report += &paragraph("The compiler warned:", warnings.iter().flat_map(|text| text.lines()));
        report.extend(self.hint().map(|hint| hint + "\n"));
        for (shell, line) in repeat_lines {
            let place = if repeat_lines.len() > 1 { format!(" in {shell}") } else { String::new() };
            report +=
                &format!("Repeat it{place}, and compare with `sumprod {problem}`:\n    {line}\n");
        }
        report
    }

    /// What further runs have shown, and what to do about it.
    pub fn hint(&self) -> Option<String> {
        match self.seen {
            Seen::Once | Seen::EveryTime => self.notes.cause.clone(),
            Seen::OnlyTogether => {
                let causes = match self.fault {
                    Fault::WrongAnswer(_) | Fault::Crash(_) => {
                        " The usual causes are reading only one case, and state left from an earlier one."
                    }
                    Fault::TimeLimit(_) | Fault::WallLimit(_) | Fault::MemoryLimit(_) => "",
                    Fault::OutputLimit | Fault::ErrorLimit | Fault::FullDisk => "",
                };
                let last = "Only if your judge sends one case at a time, as POJ and Baekjoon do, give --batch 1.";
                Some(format!("Each of these cases passes alone.{causes} {last}"))
            }
            Seen::NowAndThen { failed, runs } => {
                // The run in which it was found counts too.
                let (failed, runs) = (failed + 1, runs + 1);
                Some(format!(
                    "It fails only now and then: in {failed} of {runs} runs on this input."
                ))
            }
        }
    }

    /// The last line of its standard error that says something.
    pub fn last_error(&self) -> Option<&str> {
        let says_something = |line: &&str| !line.trim().is_empty() && !is_frame(line.as_bytes());
        self.errors.lines().rfind(says_something).map(str::trim)
    }
}

/// A `heading` with its indented `lines`, or nothing if there are none.
fn paragraph<'a>(heading: &str, lines: impl Iterator<Item = &'a str>) -> String {
    let body: String = lines.map(|line| format!("    {line}\n")).collect();
    if body.is_empty() { body } else { format!("{heading}\n{body}") }
}

/// Whether a line is a frame of a stack trace, as Java, JavaScript and C# print them.
fn is_frame(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_whitespace) && line.trim_ascii().starts_with(b"at ")
}

fn end_of_errors(errors: &[u8]) -> String {
    let (mut kept, mut frames) = (Vec::new(), 0);
    for line in errors.split_inclusive(|&byte| byte == b'\n') {
        frames = if is_frame(line) { frames + 1 } else { 0 };
        if frames <= FRAMES_KEPT {
            kept.extend(line);
        }
    }
    String::from_utf8_lossy(&kept[kept.len().saturating_sub(KEPT_BYTES)..]).into_owned()
}
