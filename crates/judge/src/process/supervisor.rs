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
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::{Deserialize, Serialize};

use super::census::{Census, Usage};
use super::tree::{self, Remains, Tree};
use super::{diagnosis, stack};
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
    /// The variables that it has beside ours, or in their place.
    pub environment: Vec<(String, OsString)>,
    pub stdin: Option<OsString>,
    pub stdout: OsString,
    pub stderr: OsString,
    /// Where its answers go: `stdout`, or a file that it opens.
    pub output: OsString,
    pub limits: Limits,
    /// The bytes of its stack, where we can set that.
    pub stack: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// With the status or signal described, if it is a failure.
    Ended { cost: Cost, crash: Option<String> },
    /// The program could not be started, for this cause.
    NotStarted(String),
    /// The files for its streams could not be opened, for this cause.
    NoFiles(String),
    /// The supervisor cannot go on, for this cause.
    Failed(String),
}

/// Whether this executable has shown that it can be a supervisor.
static CAN_SERVE: AtomicBool = AtomicBool::new(false);

pub(super) fn can_serve() -> bool {
    CAN_SERVE.load(Relaxed)
}

/// If this process was started as a supervisor, does that job and returns its status. An executable that uses
/// [`Process`](super::Process) has to call this first.
pub fn serve_as_supervisor() -> Option<ExitCode> {
    CAN_SERVE.store(true, Relaxed);
    if env::args_os().nth(1)? != FLAG {
        return None;
    }
    let Err(error) = serve() else { return Some(ExitCode::SUCCESS) };
    // If nobody reads this either, there is nobody left to tell.
    let _ = send(&Reply::Failed(error.to_string()));
    Some(ExitCode::FAILURE)
}

fn serve() -> io::Result<()> {
    tree::become_a_parent()?;
    let mut census = Census::default();
    for line in io::stdin().lines() {
        send(&supervise(&serde_json::from_str(&line?)?, &mut census)?)?;
    }
    Ok(())
}

fn send(reply: &Reply) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(reply)?)
}

fn supervise(request: &Request, census: &mut Census) -> io::Result<Reply> {
    let command = match request.command() {
        Ok(command) => command,
        Err(error) => return Ok(Reply::NoFiles(error.to_string())),
    };
    if let Some(bytes) = request.stack {
        stack::set(bytes);
    }
    let start = Instant::now();
    let mut tree = match Tree::spawn(command) {
        Ok(tree) => tree,
        Err(error) => {
            return Ok(Reply::NotStarted(diagnosis::explain(Path::new(&request.words[0]), &error)));
        }
    };
    census.begin(tree.id());
    let mut watch = Watch { request, census, start, cost: Cost::default() };
    let watched = watch.until_the_end(&mut tree);
    // This comes before any error is passed on, so that nothing is left running.
    let Remains { crash, memory } = tree.end(watch.census)?;
    watched?;
    watch.note_memory(memory);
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
    /// Returns once the program has ended or exceeds a limit.
    fn until_the_end(&mut self, tree: &mut Tree) -> io::Result<()> {
        let (own, end) = loop {
            if let Some(ended) = tree.wait(TICK)? {
                break ended;
            }
            self.cost.wall = self.start.elapsed();
            if !self.look(Duration::ZERO)? {
                return Ok(());
            }
        };
        self.cost.wall = end - self.start;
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
        self.note_output();
        Ok(())
    }

    /// Takes a census, adds the CPU time of a process that is `gone`, and says whether the run may go on.
    fn look(&mut self, gone: Duration) -> io::Result<bool> {
        writeln!(io::stdout())?;
        let usage = self.census.take();
        self.note(Usage { cpu: usage.cpu + gone, ..usage });
        Ok(!self.cost.exceeds(self.request.limits))
    }

    fn note(&mut self, usage: Usage) {
        self.cost.cpu = self.cost.cpu.max(usage.cpu);
        self.note_memory(usage.memory);
        self.note_output();
    }

    fn note_memory(&mut self, bytes: u64) {
        if bytes > 0 {
            self.cost.memory = self.cost.memory.max(Some(bytes));
        }
    }

    fn note_output(&mut self) {
        let length = |path| Path::new(path).metadata().map_or(0, |file| file.len());
        self.cost.output = length(&self.request.stdout).max(length(&self.request.output));
        self.cost.errors = length(&self.request.stderr);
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
        command.envs(self.environment.iter().cloned());
        command.stdin(match &self.stdin {
            Some(path) => File::open(path)?.into(),
            None => Stdio::null(),
        });
        command.stdout(File::create(&self.stdout)?).stderr(File::create(&self.stderr)?);
        Ok(command)
    }
}
