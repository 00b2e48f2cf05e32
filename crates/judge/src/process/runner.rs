//! Gives a run its files, and hands it to a [supervisor](super::supervisor).

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::supervisor::{FLAG, Reply, Request};
use super::{Launch, diagnosis};
use crate::{Error, Limits, Program, Run};

/// How much of the end of standard error is read.
const ERROR_BYTES: u64 = 1 << 20;

/// The supervisors that are waiting for a run. They end when this is dropped.
#[derive(Debug, Default)]
pub struct Supervisors(Mutex<Vec<Supervisor>>);

impl Supervisors {
    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// When this returns, no process of the run is left.
    fn run(&self, request: &Request, is_cancelled: &dyn Fn() -> bool) -> Result<Reply, Error> {
        let idle = self.idle().pop();
        let mut supervisor = idle.map_or_else(Supervisor::start, Ok)?;
        let reply = supervisor.ask(request, is_cancelled)?;
        if platform::SERVES_MANY_RUNS {
            self.idle().push(supervisor);
        }
        Ok(reply)
    }
}

#[derive(Debug)]
struct Supervisor {
    // Fields are dropped in this order. The closed pipes tell it to end, and then we wait for that.
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    _process: platform::Child,
}

impl Supervisor {
    fn start() -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (process, requests, replies) = platform::spawn(command)?;
        let (requests, replies) = requests.zip(replies).expect("both are piped");
        Ok(Self { requests, replies: BufReader::new(replies), _process: process })
    }

    fn ask(&mut self, request: &Request, is_cancelled: &dyn Fn() -> bool) -> Result<Reply, Error> {
        let has_ended = || io::Error::other("the process that supervises the program has ended");
        let line = serde_json::to_string(request).map_err(io::Error::from)? + "\n";
        self.requests.write_all(line.as_bytes()).map_err(|_| has_ended())?;
        for line in self.replies.by_ref().lines() {
            let line = line?;
            if is_cancelled() {
                return Err(Error::Interrupted);
            }
            if !line.is_empty() {
                return Ok(serde_json::from_str(&line).map_err(io::Error::from)?);
            }
        }
        Err(has_ended().into())
    }
}

/// A command as a [`Program`].
#[derive(Debug)]
pub struct Process<'a> {
    launch: &'a Launch,
    supervisors: &'a Supervisors,
}

impl<'a> Process<'a> {
    /// The program that `launch` starts. Any number of them can share their `supervisors`.
    pub fn new(launch: &'a Launch, supervisors: &'a Supervisors) -> Self {
        Self { launch, supervisors }
    }

    /// Lays out the files of one run in `folder`.
    fn prepare(&self, folder: &Path, input: &str, limits: Limits) -> io::Result<Request> {
        let files = &self.launch.files;
        let own_folder = folder.join("run");
        if files.has_any() {
            fs::create_dir(&own_folder)?;
        }
        let named = |name: &Option<String>| Some(OsString::from(own_folder.join(name.as_ref()?)));
        let [stdin, stdout, stderr] =
            ["stdin", "stdout", "stderr"].map(|name| OsString::from(folder.join(name)));
        fs::write(named(&files.input).as_ref().unwrap_or(&stdin), input)?;
        Ok(Request {
            words: self.launch.words.clone(),
            output: named(&files.output).unwrap_or(stdout.clone()),
            stdin: files.input.is_none().then_some(stdin),
            folder: files.has_any().then(|| own_folder.into()),
            stdout,
            stderr,
            limits,
        })
    }
}

impl Program for Process<'_> {
    fn run(
        &self,
        input: &str,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, Error> {
        diagnosis::ensure_startable(Path::new(&self.launch.words[0]))
            .map_err(Error::CannotStart)?;
        let folder = tempfile::tempdir()?;
        let request = self.prepare(&std::path::absolute(folder.path())?, input, limits)?;
        match self.supervisors.run(&request, is_cancelled)? {
            Reply::Ended { cost, crash } => Ok(Run {
                output: read_end(&request.output, limits.output)?,
                errors: read_end(&request.stderr, ERROR_BYTES)?,
                crash,
                cost,
            }),
            Reply::NotStarted(cause) => Err(Error::CannotStart(cause)),
        }
    }

    fn hint_for_no_output(&self) -> Option<&'static str> {
        Some(if self.launch.files.output.is_some() {
            "Its output file is missing or empty. Are the names after --files the ones that it opens?"
        } else {
            "It printed nothing. If it reads and writes files, name them with --files IN,OUT."
        })
    }
}

/// Up to so many of the last bytes of a file. Anything but a plain file is empty, as opening it could block.
fn read_end(path: &OsStr, most: u64) -> io::Result<Vec<u8>> {
    let plain = Path::new(path).metadata().ok().filter(fs::Metadata::is_file);
    let length = plain.map_or(0, |file| file.len());
    let mut bytes = Vec::new();
    if length > 0 {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(length.saturating_sub(most)))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{ChildStdin, ChildStdout, Command};

    pub const SERVES_MANY_RUNS: bool = true;

    #[derive(Debug)]
    pub struct Child(std::process::Child);

    /// In a process group of its own it is not reached by Ctrl-C or Ctrl-Z.
    pub fn spawn(
        mut command: Command,
    ) -> io::Result<(Child, Option<ChildStdin>, Option<ChildStdout>)> {
        let mut child = command.process_group(0).spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        Ok((Child(child), stdin, stdout))
    }

    impl Drop for Child {
        fn drop(&mut self) {
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::process::{ChildStdin, ChildStdout, Command};

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

    /// Only the end of its job ends all that a program has started.
    pub const SERVES_MANY_RUNS: bool = false;

    #[derive(Debug)]
    pub struct Child(Box<dyn ChildWrapper>);

    pub fn spawn(command: Command) -> io::Result<(Child, Option<ChildStdin>, Option<ChildStdout>)> {
        let mut child = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let (stdin, stdout) = (child.stdin().take(), child.stdout().take());
        Ok((Child(child), stdin, stdout))
    }

    impl Drop for Child {
        /// Waits for the whole job, as any process of it may hold the run's folder.
        fn drop(&mut self) {
            let _ = self.0.start_kill();
            let _ = self.0.wait();
        }
    }
}
