//! How a run failed, and what its author should look at.

use std::fmt;
use std::time::Duration;

use crate::units::mebibytes;
use crate::{Case, Cost, Limits, Rejection, Run};

/// How many frames in a row of a stack trace are kept. A deep one would push out its own cause.
const FRAMES_KEPT: usize = 2;

/// How much of the end of standard error is kept.
const KEPT_BYTES: usize = 1024;

const FOR_A_FULL_STACK: &str = if cfg!(windows) {
    "It ran out of stack. Judges give far more than Windows does; link it with `-Wl,--stack,536870912` or `/STACK:536870912`."
} else {
    "It ran out of stack. Judges give far more than a shell does; run `ulimit -s hard` in this shell first."
};

/// What shows in the status or the messages of a program that has crashed, and what to do.
const CRASH_HINTS: [(&[&str], &str); 6] = [
    (
        &["StackOverflowError"],
        "It ran out of stack. Judges give Java far more; run it as `java -Xss512m …`.",
    ),
    (
        &["RecursionError"],
        "It passed Python's limit on recursion; raise that with `sys.setrecursionlimit`.",
    ),
    (
        &["Maximum call stack size"],
        "It ran out of stack. Judges give far more; run it as `node --stack-size=…`.",
    ),
    (&["overflowed its stack", "0xc00000fd"], FOR_A_FULL_STACK),
    (
        // A shell reports a segmentation fault as 139.
        &["SIGSEGV", "status: 139"],
        "The likeliest cause is an index out of bounds. Deep recursion or a large local array can also fill the stack, which `ulimit -s hard` raises.",
    ),
    (&["0xc0000005"], "The likeliest cause is an index out of bounds."),
];

const FOR_A_BATCH: &str = "It fails on several cases in one input. For a judge that sends one at a time, as POJ and Baekjoon do, add --batch 1.";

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
    /// It wrote too much.
    OutputLimit,
    /// It ended with the status or signal described.
    Crash(String),
}

impl Fault {
    /// The limit that `cost` is over, if any.
    pub(crate) fn of_cost(cost: Cost, limits: Limits) -> Option<Self> {
        if cost.output > limits.output {
            Some(Self::OutputLimit)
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
            Self::OutputLimit => "output limit",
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
            Self::OutputLimit => f.write_str("it wrote far more than any answer needs"),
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
    pub errors: String,
    pub(crate) is_silent: bool,
    /// It is set if the program has never given any output.
    pub(crate) hint_for_no_output: Option<&'static str>,
}

impl Failure {
    pub(crate) fn new(cases: &[Case], fault: Fault, run: &Run) -> Self {
        let (errors, is_silent) = (end_of_errors(&run.errors), run.output.is_empty());
        Self { cases: cases.to_vec(), fault, errors, is_silent, hint_for_no_output: None }
    }

    /// The likely cause, and what to do about it.
    pub fn hint(&self) -> Option<&'static str> {
        if self.cases.len() > 1 && self.hint_for_no_output.is_none() {
            return Some(FOR_A_BATCH);
        }
        match &self.fault {
            Fault::Crash(status) => self.hint_for_crash(status).or(self.hint_for_no_output),
            Fault::WrongAnswer(_) | Fault::TimeLimit(_) | Fault::WallLimit(_) => {
                self.hint_for_no_output
            }
            Fault::MemoryLimit(_) | Fault::OutputLimit => None,
        }
    }

    fn hint_for_crash(&self, status: &str) -> Option<&'static str> {
        let shows = |sign: &&str| status.contains(sign) || self.errors.contains(sign);
        CRASH_HINTS.iter().find(|(signs, _)| signs.iter().any(shows)).map(|&(_, hint)| hint)
    }

    /// The last line of its standard error that says something.
    pub fn last_error(&self) -> Option<&str> {
        self.errors.lines().rfind(|line| !line.trim().is_empty() && !is_frame(line.as_bytes()))
    }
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
