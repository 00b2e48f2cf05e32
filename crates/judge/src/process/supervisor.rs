//! The process between the judge and a program. It is this same executable, started with [`FLAG`].
//!
//! It has to be a process of its own for three reasons. A child's peak memory starts from its parent's, and the
//! judge may hold a whole game. All its descendants belong to one run, however many runs are under way. And it
//! goes on while the judge is suspended, and cleans up after one that was killed.
//!
//! It reads a [`Request`] on a line. While the program runs it writes empty lines, and then a [`Reply`]. Once
//! nobody reads those, it ends the program and itself.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::{Deserialize, Serialize};

use super::census::{Census, Usage};
use super::diagnosis;
use super::tree::{self, Tree};
use crate::{Cost, Limits};

/// The first argument with which this executable is a supervisor.
pub(super) const FLAG: &str = "--internal-supervisor";

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);

/// Once a program has ended, its helpers, such as a `tee`, may go on while they write something this often.
const QUIET: Duration = Duration::from_millis(100);

/// One run. The paths are strings of the system, which unlike paths need not be Unicode to be serialized.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub words: Vec<OsString>,
    /// Where it runs, if not where we are.
    pub folder: Option<OsString>,
    pub stdin: Option<OsString>,
    pub stdout: OsString,
    pub stderr: OsString,
    /// Where its answers go: `stdout`, or a file that it opens.
    pub output: OsString,
    pub limits: Limits,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// With the status or signal described, if it is a failure.
    Ended { cost: Cost, crash: Option<String> },
    /// With the cause.
    NotStarted(String),
}

/// If this process was started as a supervisor, does that job and returns its status. An executable that uses
/// [`Process`](super::Process) has to call this first.
pub fn serve_as_supervisor() -> Option<ExitCode> {
    let is_supervisor = env::args_os().nth(1).is_some_and(|word| word == FLAG);
    is_supervisor.then(|| if serve().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve() -> io::Result<()> {
    tree::adopt_orphans()?;
    let mut census = Census::default();
    for line in io::stdin().lines() {
        let reply = supervise(&serde_json::from_str(&line?)?, &mut census)?;
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?;
    }
    Ok(())
}

fn supervise(request: &Request, census: &mut Census) -> io::Result<Reply> {
    let command = request.command()?;
    let start = Instant::now();
    let mut tree = match Tree::spawn(command) {
        Ok(tree) => tree,
        Err(error) => {
            return Ok(Reply::NotStarted(diagnosis::explain(Path::new(&request.words[0]), &error)));
        }
    };
    let mut watch = Watch { request, census, start, cost: Cost::default() };
    let watched = watch.until_the_end(&mut tree);
    // This comes before any error is passed on, so that nothing is left running.
    let crash = tree.end(watch.census)?;
    watched?;
    Ok(Reply::Ended { cost: watch.cost, crash })
}

/// Adds up what one run costs.
struct Watch<'a> {
    request: &'a Request,
    census: &'a mut Census,
    start: Instant,
    cost: Cost,
}

impl Watch<'_> {
    /// Returns once the program has ended or has passed a limit.
    fn until_the_end(&mut self, tree: &mut Tree) -> io::Result<()> {
        let own = loop {
            if let Some(own) = tree.wait(TICK)? {
                break own;
            }
            self.cost.wall = self.start.elapsed();
            if !self.look(Duration::ZERO)? {
                return Ok(());
            }
        };
        self.cost.wall = self.start.elapsed();
        self.note(own);
        if tree.may_have_left_others() {
            self.wait_for_late_output(own.cpu)?;
        }
        Ok(())
    }

    /// Gives what the program has left running a moment to finish its output. That counts towards its cost.
    fn wait_for_late_output(&mut self, cpu_of_the_program: Duration) -> io::Result<()> {
        let (mut written, mut last_write) = (self.cost.output, Instant::now());
        while self.look(cpu_of_the_program)? && self.census.has_living() {
            if self.cost.output != written {
                (written, last_write) = (self.cost.output, Instant::now());
            }
            // With no output at all, it gets ten times as long to begin.
            let patience = if written == 0 { 10 * QUIET } else { QUIET };
            if last_write.elapsed() > patience || self.start.elapsed() > self.request.limits.wall()
            {
                break;
            }
            thread::sleep(TICK);
        }
        // The last of them may have written between the look and its end.
        self.cost.output = self.request.bytes_written();
        Ok(())
    }

    /// Takes a census, adds the CPU time of a process that is `gone`, and says whether the run may go on.
    fn look(&mut self, gone: Duration) -> io::Result<bool> {
        writeln!(io::stdout())?;
        let usage = self.census.take();
        self.note(Usage { cpu: usage.cpu + gone, ..usage });
        Ok(!self.cost.passes(self.request.limits))
    }

    fn note(&mut self, usage: Usage) {
        self.cost.cpu = self.cost.cpu.max(usage.cpu);
        self.cost.memory = self.cost.memory.max(Some(usage.memory).filter(|&bytes| bytes > 0));
        self.cost.output = self.request.bytes_written();
    }
}

impl Request {
    /// The streams are files, as a judge gives. Unlike a pipe, a file never makes anybody wait.
    fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.stdin(match &self.stdin {
            Some(path) => File::open(path)?.into(),
            None => Stdio::null(),
        });
        command.stdout(File::create(&self.stdout)?).stderr(File::create(&self.stderr)?);
        Ok(command)
    }

    /// The length of the longest of its streams.
    fn bytes_written(&self) -> u64 {
        let length = |path| Path::new(path).metadata().map_or(0, |file| file.len());
        [&self.stdout, &self.stderr, &self.output].into_iter().map(length).max().unwrap_or(0)
    }
}
