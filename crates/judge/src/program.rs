//! What a judge needs of the world: a program to run, and somebody to report to.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Error, Failure, Limits};

/// A program under test. Several runs may be under way at once.
pub trait Program: Sync {
    /// Runs it once on `input`. A run that exceeds one of the `limits` should be stopped, and it is for the
    /// judge to tell that from what it cost.
    ///
    /// # Errors
    ///
    /// [`Error::NotBuilt`] or [`Error::CannotStart`], or [`Error::Interrupted`] soon after `is_cancelled` has become true.
    fn run(
        &self,
        input: &str,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, Error>;

    /// Whether each run has a folder to itself, so that no other can touch its files.
    fn has_own_folder(&self) -> bool {
        false
    }

    /// The standard under which its source was built, if ours refused it.
    fn other_standard(&self) -> Option<&str> {
        None
    }

    /// The first warnings of its compiler.
    fn warnings(&self) -> Option<&str> {
        None
    }

    /// The shells of this system, each with a line that runs it on `input` and needs none of our files.
    ///
    /// # Errors
    ///
    /// If the current folder is gone.
    fn repeat_lines(&self, _input: &str, _limits: Limits) -> Result<Vec<ShellLine>, Error> {
        Ok(Vec::new())
    }

    /// The cause of a `failure` and what to do about it, where a run bears that out. It may make such a run.
    fn hint(
        &self,
        _failure: &Failure,
        _limits: Limits,
        _is_cancelled: &dyn Fn() -> bool,
    ) -> Option<String> {
        None
    }
}

/// The name of a shell, and a line for it.
pub type ShellLine = (&'static str, String);

/// What one run of a program did.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// Its output, up to the limit.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    /// Its status or signal in words, unless it ended normally.
    pub crash: Option<String>,
    /// What it took.
    pub cost: Cost,
    /// Whether the files that it made have filled the temporary folder.
    pub has_filled_the_disk: bool,
}

/// What one run took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// The CPU time of all its processes, on all cores.
    pub cpu: Duration,
    /// From just before it started until it ended.
    pub wall: Duration,
    /// The peak of its largest process, in bytes, where the system tells it.
    pub memory: Option<u64>,
    /// The bytes of its output.
    pub output: u64,
    /// The bytes of its standard error.
    pub errors: u64,
}

impl Cost {
    /// Whether it is over any of the `limits`.
    pub fn exceeds(&self, limits: Limits) -> bool {
        crate::Fault::of_cost(*self, limits).is_some()
    }
}

/// Is told how the work is getting on, and may call it off. `()` is one that does nothing.
pub trait Observer: Sync {
    /// A piece of work begins, which has this many steps.
    fn begin(&self, _task: &str, _steps: u64) {}

    /// So many more steps are done.
    fn advance(&self, _steps: u64) {}

    /// Whether the work should stop.
    fn is_interrupted(&self) -> bool {
        false
    }
}

impl Observer for () {}
