//! Starts [supervisors](super::supervisor), and hands runs to them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::scratch::cannot_write;
use super::supervisor::{self, FLAG, Reply, Request};
use crate::{Cost, Error};

/// A path by which this executable can be started. On Linux it works even after the file has been replaced.
///
/// # Errors
///
/// If the system does not tell.
pub fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// The supervisors that are waiting for a run. They end when this is dropped.
#[derive(Debug, Default)]
pub struct Supervisors(Mutex<Vec<Supervisor>>);

impl Supervisors {
    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What a run cost, and how it crashed if it did. When this returns, no process of the run is left.
    pub(super) fn run(
        &self,
        request: &Request,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(Cost, Option<String>), Error> {
        let idle = self.idle().pop();
        let mut supervisor = idle.map_or_else(Supervisor::start, Ok)?;
        let ended = match supervisor.ask(request, is_cancelled)? {
            Reply::Ended { cost, crash } => Ok((cost, crash)),
            Reply::NotStarted(cause) => Err(Error::CannotStart(cause)),
            Reply::NoFiles(cause) => Err(cannot_write(&cause)),
            Reply::Failed(cause) => return Err(failed(&cause)),
        };
        if platform::SERVES_MANY_RUNS {
            self.idle().push(supervisor);
        }
        ended
    }
}

fn failed(cause: &dyn std::fmt::Display) -> Error {
    Error::Unusable(format!("the process that supervises the program has failed: {cause}"))
}

#[derive(Debug)]
struct Supervisor {
    // Fields are dropped in this order. The closed pipes tell it to end, and then we wait for that.
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    process: platform::Child,
}

impl Supervisor {
    fn start() -> Result<Self, Error> {
        if !supervisor::can_serve() {
            return Err(failed(&"`main` has to call `serve_as_supervisor` first"));
        }
        let mut command = Command::new(own_executable()?);
        command.arg(FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (process, requests, replies) = platform::spawn(command)
            .map_err(|error| failed(&format!("it cannot start: {error}")))?;
        let (requests, replies) = requests.zip(replies).expect("both are piped");
        Ok(Self { requests, replies: BufReader::new(replies), process })
    }

    fn ask(&mut self, request: &Request, is_cancelled: &dyn Fn() -> bool) -> Result<Reply, Error> {
        let line = serde_json::to_string(request).map_err(io::Error::from)? + "\n";
        // If it has ended, what it wrote last or its status tells why.
        let _ = self.requests.write_all(line.as_bytes());
        for line in self.replies.by_ref().lines() {
            let line = line?;
            if is_cancelled() {
                return Err(Error::Interrupted);
            }
            if !line.is_empty() {
                return serde_json::from_str(&line)
                    .map_err(|_| failed(&format!("it wrote `{line}`")));
            }
        }
        Err(match self.process.wait() {
            Ok(status) => failed(&format!("it ended with {status}")),
            Err(_) => failed(&"it has ended"),
        })
    }
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};

    pub const SERVES_MANY_RUNS: bool = true;

    #[derive(Debug)]
    pub struct Child(std::process::Child);

    /// In a process group of its own it is not reached by Ctrl-C or Ctrl-Z.
    pub fn spawn(
        mut command: Command,
    ) -> io::Result<(Child, Option<ChildStdin>, Option<ChildStdout>)> {
        let mut child = command
            .arg0(std::env::args_os().next().unwrap_or_default())
            .process_group(0)
            .spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        Ok((Child(child), stdin, stdout))
    }

    impl Child {
        pub fn wait(&mut self) -> io::Result<ExitStatus> {
            self.0.wait()
        }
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
    use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};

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

    impl Child {
        /// What the program has left running would keep the job from ending.
        pub fn wait(&mut self) -> io::Result<ExitStatus> {
            let _ = self.0.start_kill();
            self.0.wait()
        }
    }

    impl Drop for Child {
        /// Waits for the whole job, as any process of it may hold the run's folder.
        fn drop(&mut self) {
            let _ = self.wait();
        }
    }
}
