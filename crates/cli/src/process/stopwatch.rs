//! Takes the time and the peak memory of one run.
//!
//! The stopwatch is a process of its own, between the [`Runner`](super::Runner) and the program.
//! A child's peak memory starts from its parent's, and ours may hold a whole game. The stopwatch can
//! also wait for the very moment that the program ends, while the runner has limits to watch.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs, io};

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::diagnosis;

/// The first argument with which sumprod is a stopwatch. A file for its note and a command follow.
const FLAG: &str = "--internal-stopwatch";

/// What one run cost. On Unix it includes the children that the program waited for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    /// From just before the process starts until it has ended.
    pub seconds: f64,
    /// The processor's time, on all cores.
    pub cpu_seconds: f64,
    /// The peak resident memory of the largest process, where the system tells it.
    pub bytes: Option<u64>,
}

/// What the stopwatch leaves for the runner.
#[derive(Serialize, Deserialize)]
pub(super) enum RunResult {
    /// With the status or signal described, if it is a failure.
    Ended { cost: Cost, crash: Option<String> },
    /// With the cause.
    NotStarted(String),
}

impl RunResult {
    /// `None` if the stopwatch was killed before it could write.
    pub(super) fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(file).ok()?).ok()
    }
}

/// The command that runs `words` under a stopwatch.
pub(super) fn command(words: &[OsString], note: &Path) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(FLAG).arg(note).args(words);
    Ok(command)
}

/// If this process was started as a stopwatch, does that job and returns its status.
pub fn serve() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == FLAG)?;
    let (file, program) = (words.next()?, words.next()?);
    let mut command = Command::new(&program);
    command.args(words);

    let start = Instant::now();
    let note = match command.spawn().and_then(Wait4::wait4) {
        Ok(used) => RunResult::Ended {
            cost: Cost {
                seconds: start.elapsed().as_secs_f64(),
                cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
                bytes: Some(used.rusage.maxrss).filter(|&bytes| bytes > 0),
            },
            crash: (!used.status.success()).then(|| used.status.to_string()),
        },
        Err(error) => {
            RunResult::NotStarted(diagnosis::explain(Path::new(&program), &error).to_string())
        }
    };
    let written = fs::write(file, serde_json::to_vec(&note).ok()?);
    Some(if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
