//! Sees that a program under test leaves no process behind.
//!
//! On Unix the program gets a process group, which is killed whole. On Linux we also adopt the
//! descendants that left that group, and kill them. On Windows it gets a job object, which is ended whole,
//! even if we are killed.

pub use platform::{ProcessTree, has_ended, take_streams};

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// Asks whether a child has ended without reaping it, so that its id stays ours.
    const PEEK: WaitIdOptions =
        WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

    pub struct ProcessTree {
        /// Children that this process had from the shell that started it. They are not ours to end.
        inherited: Vec<Pid>,
    }

    impl ProcessTree {
        pub fn new() -> io::Result<Self> {
            #[cfg(target_os = "linux")]
            process::set_child_subreaper(Some(process::getpid()))?;
            Ok(Self { inherited: children() })
        }

        pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
            command.process_group(0).spawn()
        }

        /// Kills whatever is left of `child` and its descendants.
        pub fn end(&self, mut child: Child) -> io::Result<ExitStatus> {
            // Either fails only if there is nothing left for it to kill.
            let _ = process::kill_process_group(Pid::from_child(&child), Signal::KILL);
            let _ = child.kill();
            let status = child.wait();
            // Each orphan that dies hands its own children to us.
            loop {
                let mut orphans = children();
                orphans.retain(|&id| {
                    !self.inherited.contains(&id) && process::kill_process(id, Signal::KILL).is_ok()
                });
                if orphans.is_empty() {
                    return status;
                }
                for orphan in orphans {
                    let _ = process::waitpid(Some(orphan), WaitOptions::empty());
                }
            }
        }
    }

    /// Our children, living or not yet reaped, as far as `/proc` shows them.
    fn children() -> Vec<Pid> {
        if process::waitid(WaitId::All, PEEK).is_err() {
            return Vec::new();
        }
        let us = std::process::id().to_string();
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let children = entries.filter_map(|entry| {
            let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            // The line is `id (name) state parent …`, and the name may hold anything.
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit_once(") ")?.1.split(' ').nth(1)? == us).then_some(id)
        });
        children.collect()
    }

    pub fn has_ended(child: &mut Child) -> bool {
        match process::waitid(WaitId::Pid(Pid::from_child(child)), PEEK) {
            // macOS also reports a child that is only stopped.
            Ok(change) => {
                change.is_some_and(|child| child.exited() || child.killed() || child.dumped())
            }
            Err(_) => true,
        }
    }

    pub fn take_streams(child: &mut Child) -> (Option<ChildStdout>, Option<ChildStderr>) {
        // With a larger pipe a long answer waits less for us, and that wait would count as the program's time.
        #[cfg(target_os = "linux")]
        let _ = child.stdout.as_ref().map(|pipe| rustix::pipe::fcntl_setpipe_size(pipe, 1 << 18));
        (child.stdout.take(), child.stderr.take())
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

    type Child = Box<dyn ChildWrapper>;

    pub struct ProcessTree;

    impl ProcessTree {
        pub fn new() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn spawn(&self, command: Command) -> io::Result<Child> {
            CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()
        }

        pub fn end(&self, mut child: Child) -> io::Result<ExitStatus> {
            let _ = child.start_kill();
            child.inner_mut().wait()
        }
    }

    pub fn has_ended(child: &mut Child) -> bool {
        !matches!(child.inner_mut().try_wait(), Ok(None))
    }

    pub fn take_streams(child: &mut Child) -> (Option<ChildStdout>, Option<ChildStderr>) {
        (child.stdout().take(), child.stderr().take())
    }
}
