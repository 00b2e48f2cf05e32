//! Sees that a program under test leaves no process behind.
//!
//! On Unix the program gets a process group, which is killed whole. On Linux its supervisor also adopts the
//! descendants that left that group, and kills them. On Windows the supervisor serves one run, in a job object
//! that the judge ends whole, and that ends too if the judge is killed.

use std::io;
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

pub(super) use platform::{Tree, become_a_parent};
use wait4::ResUse;

use super::census::Usage;

/// What is found once all of a program's processes have ended.
pub(super) struct Remains {
    /// How the program crashed, if it did.
    pub crash: Option<String>,
    /// The highest peak of any process that had to be cleared away, or 0.
    pub memory: u64,
}

/// A thread that waits for the very moment at which a program ends, whatever we are doing then.
struct Waiter {
    ended: Receiver<(io::Result<ResUse>, Instant)>,
    status: Option<ExitStatus>,
}

impl Waiter {
    fn start(wait: impl FnOnce() -> io::Result<ResUse> + Send + 'static) -> Self {
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || sender.send((wait(), Instant::now())));
        Self { ended, status: None }
    }

    /// What the program has used, with the children that it waited for, and when it ended. It is `None` if it does
    /// not end within this time.
    fn wait(&mut self, patience: Duration) -> io::Result<Option<(Usage, Instant)>> {
        let Ok((ended, moment)) = self.ended.recv_timeout(patience) else { return Ok(None) };
        let ResUse { status, rusage } = ended?;
        self.status = Some(status);
        Ok(Some((Usage { cpu: rusage.utime + rusage.stime, memory: rusage.maxrss }, moment)))
    }

    fn crash(&self) -> Option<String> {
        self.status.filter(|status| !status.success()).map(|status| status.to_string())
    }
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::sync::Arc;
    use std::time::{Duration, Instant};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
    use wait4::Wait4;

    use super::{Remains, Usage, Waiter};
    use crate::process::census::Census;

    /// Sees that this process can wait for its children, and for any descendant whose own parent has ended.
    pub fn become_a_parent() -> io::Result<()> {
        // Some emulators and sandboxes refuse this. The process group is then all that holds a program's children.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // We may have been started with this signal ignored, and then no child could be waited for. Any handler
        // ends that, for the program too.
        signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default()).map(drop)
    }

    /// A program, and all that it has started.
    pub struct Tree {
        leader: Pid,
        waiter: Waiter,
    }

    impl Tree {
        pub fn spawn(mut command: Command) -> io::Result<Self> {
            let child = command.process_group(0).spawn()?;
            Ok(Self { leader: Pid::from_child(&child), waiter: Waiter::start(|| child.wait4()) })
        }

        pub fn id(&self) -> u32 {
            self.leader.as_raw_pid().cast_unsigned()
        }

        /// What the program has used and when it ended, if it ends within this time.
        pub fn wait(&mut self, patience: Duration) -> io::Result<Option<(Usage, Instant)>> {
            self.waiter.wait(patience)
        }

        /// Whether anything may be left, once the program has ended. It takes no census, and so is quick.
        pub fn may_have_left_others(&self) -> bool {
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let has_child = process::waitid(WaitId::All, peek).is_ok();
            has_child || process::test_kill_process_group(self.leader).is_ok()
        }

        /// Kills whatever is left.
        pub fn end(mut self, census: &mut Census) -> io::Result<Remains> {
            // A kill fails only if there is nothing left for it.
            let _ = process::kill_process_group(self.leader, Signal::KILL);
            if self.waiter.status.is_none() {
                let _ = process::kill_process(self.leader, Signal::KILL);
                self.wait(Duration::MAX)?;
            }
            // Each orphan that dies hands its own children to us.
            let mut memory = 0;
            while self.may_have_left_others() {
                let orphans = census.children().into_iter().filter_map(Pid::from_raw);
                let killed: Vec<Pid> =
                    orphans.filter(|&id| process::kill_process(id, Signal::KILL).is_ok()).collect();
                if killed.is_empty() {
                    break;
                }
                memory = killed.into_iter().filter_map(reap).fold(memory, u64::max);
            }
            Ok(Remains { crash: self.waiter.crash(), memory })
        }
    }

    /// Waits for a child that has been killed, and gives its peak of memory.
    fn reap(child: Pid) -> Option<u64> {
        process::waitid(WaitId::Pid(child), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).ok()?;
        let ended = wait4::try_wait4_pid(child.as_raw_pid().cast_unsigned()).ok()??;
        Some(ended.rusage.maxrss)
    }
}

#[cfg(windows)]
mod platform {
    use std::process::{Child, Command};
    use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
    use std::time::{Duration, Instant};
    use std::{io, thread};

    use wait4::Wait4;

    use super::{Remains, Usage, Waiter};
    use crate::process::census::Census;

    /// A wait that blocks would keep the child from being killed, so it is asked this often.
    const POLL: Duration = Duration::from_micros(500);

    /// The job holds all descendants.
    pub fn become_a_parent() -> io::Result<()> {
        Ok(())
    }

    pub struct Tree {
        child: Arc<Mutex<Child>>,
        waiter: Waiter,
    }

    fn lock(child: &Mutex<Child>) -> MutexGuard<'_, Child> {
        child.lock().unwrap_or_else(PoisonError::into_inner)
    }

    impl Tree {
        pub fn spawn(mut command: Command) -> io::Result<Self> {
            let child = Arc::new(Mutex::new(command.spawn()?));
            let watched = Arc::clone(&child);
            let waiter = Waiter::start(move || {
                loop {
                    if let Some(ended) = lock(&watched).try_wait4()? {
                        return Ok(ended);
                    }
                    thread::sleep(POLL);
                }
            });
            Ok(Self { child, waiter })
        }

        pub fn id(&self) -> u32 {
            lock(&self.child).id()
        }

        /// What the program has used and when it ended, if it ends within this time.
        pub fn wait(&mut self, patience: Duration) -> io::Result<Option<(Usage, Instant)>> {
            self.waiter.wait(patience)
        }

        /// Only a census can tell.
        pub fn may_have_left_others(&self) -> bool {
            true
        }

        /// Kills the program.
        pub fn end(mut self, _: &mut Census) -> io::Result<Remains> {
            if self.waiter.status.is_none() {
                let _ = lock(&self.child).kill();
                self.wait(Duration::MAX)?;
            }
            Ok(Remains { crash: self.waiter.crash(), memory: 0 })
        }
    }
}

#[cfg(test)]
mod tests {
    use wait4::ResourceUsage;

    use super::*;

    #[test]
    fn a_slow_census_does_not_move_the_end_of_a_run() {
        let rusage = ResourceUsage { utime: Duration::ZERO, stime: Duration::ZERO, maxrss: 0 };
        let mut waiter =
            Waiter::start(move || Ok(ResUse { status: ExitStatus::default(), rusage }));
        // This stands for the census.
        thread::sleep(Duration::from_millis(500));
        let after_the_census = Instant::now();
        assert!(waiter.wait(Duration::MAX).unwrap().unwrap().1 < after_the_census);
    }
}
