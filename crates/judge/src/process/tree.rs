//! Sees that a program under test leaves no process behind.
//!
//! On Unix the program gets a process group, which is killed whole. On Linux its supervisor also adopts the
//! descendants that left that group, and kills them. On Windows the supervisor serves one run, in a job object
//! that the judge ends whole, and that ends too if the judge is killed.

use std::process::ExitStatus;

pub(super) use platform::{Tree, adopt_orphans};
use wait4::ResUse;

use super::census::Usage;

/// What a process has used, with the children that it waited for.
fn usage_of(ended: &ResUse) -> Usage {
    Usage { cpu: ended.rusage.utime + ended.rusage.stime, memory: ended.rusage.maxrss }
}

fn crash_of(status: ExitStatus) -> Option<String> {
    (!status.success()).then(|| status.to_string())
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, ExitStatus};
    use std::sync::mpsc::{self, Receiver};
    use std::time::Duration;
    use std::{io, thread};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
    use wait4::{ResUse, Wait4};

    use super::{Usage, crash_of, usage_of};
    use crate::process::census::Census;

    /// Makes this process the parent of any descendant whose own parent has ended.
    pub fn adopt_orphans() -> io::Result<()> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        Ok(())
    }

    /// A program, and all that it has started.
    pub struct Tree {
        leader: Pid,
        /// A thread waits for the very moment at which the program ends.
        ended: Receiver<io::Result<ResUse>>,
        status: Option<ExitStatus>,
    }

    impl Tree {
        pub fn spawn(mut command: Command) -> io::Result<Self> {
            let child = command.process_group(0).spawn()?;
            let (leader, (sender, ended)) = (Pid::from_child(&child), mpsc::channel());
            thread::spawn(move || sender.send(child.wait4()));
            Ok(Self { leader, ended, status: None })
        }

        /// What the program has used, if it ends within this time.
        pub fn wait(&mut self, patience: Duration) -> io::Result<Option<Usage>> {
            let ended = self.ended.recv_timeout(patience).ok().transpose()?;
            self.status = ended.map(|ended| ended.status);
            Ok(ended.as_ref().map(usage_of))
        }

        /// Whether anything may be left, once the program has ended. It takes no census, and so is quick.
        pub fn may_have_left_others(&self) -> bool {
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let has_child = process::waitid(WaitId::All, peek).is_ok();
            has_child || process::test_kill_process_group(self.leader).is_ok()
        }

        /// Kills whatever is left. Tells how the program crashed, if it did.
        pub fn end(mut self, census: &mut Census) -> io::Result<Option<String>> {
            // A kill fails only if there is nothing left for it.
            let _ = process::kill_process_group(self.leader, Signal::KILL);
            if self.status.is_none() {
                let _ = process::kill_process(self.leader, Signal::KILL);
                self.wait(Duration::MAX)?;
            }
            // Each orphan that dies hands its own children to us.
            while self.may_have_left_others() {
                let orphans = census.children().into_iter().filter_map(Pid::from_raw);
                let killed = orphans.filter(|&id| process::kill_process(id, Signal::KILL).is_ok());
                let killed = Vec::from_iter(killed);
                if killed.is_empty() {
                    break;
                }
                for orphan in killed {
                    let _ = process::waitpid(Some(orphan), WaitOptions::empty());
                }
            }
            Ok(self.status.and_then(crash_of))
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};
    use std::{io, thread};

    use wait4::Wait4;

    use super::{Usage, crash_of, usage_of};
    use crate::process::census::Census;

    /// The job holds them.
    pub fn adopt_orphans() -> io::Result<()> {
        Ok(())
    }

    pub struct Tree(Child);

    impl Tree {
        pub fn spawn(mut command: Command) -> io::Result<Self> {
            command.spawn().map(Self)
        }

        /// What the program has used, if it ends within this time.
        pub fn wait(&mut self, patience: Duration) -> io::Result<Option<Usage>> {
            let start = Instant::now();
            while start.elapsed() < patience {
                if let Some(ended) = self.0.try_wait4()? {
                    return Ok(Some(usage_of(&ended)));
                }
                thread::sleep(Duration::from_micros(500));
            }
            Ok(None)
        }

        /// Only a census can tell.
        pub fn may_have_left_others(&self) -> bool {
            true
        }

        /// Kills the program. Tells how it crashed, if it did.
        pub fn end(mut self, _: &mut Census) -> io::Result<Option<String>> {
            let _ = self.0.kill();
            self.0.wait().map(crash_of)
        }
    }
}
