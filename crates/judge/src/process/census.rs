//! Finds what all the descendants of this process use just now.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use self::platform::Table;

/// What some processes use.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// That of all of them together.
    pub cpu: Duration,
    /// The resident bytes of the largest. It is 0 if the system does not tell.
    pub memory: u64,
}

/// One line of the system's table of processes.
struct Entry {
    parent: u32,
    /// Its process group, where the system tells it.
    group: Option<u32>,
    is_alive: bool,
    usage: Usage,
}

#[derive(Default)]
pub(super) struct Census {
    table: Table,
    /// The program's process group. Its members are ours even where we may not adopt orphans.
    group: u32,
    /// Processes that are known not to descend from us, and so need not be read again.
    outsiders: HashSet<u32>,
    /// As of the latest look.
    descendants: HashMap<u32, Entry>,
}

impl Census {
    /// Turns to the program with this id.
    pub fn begin(&mut self, program: u32) {
        self.group = program;
    }

    pub fn take(&mut self) -> Usage {
        self.look();
        let usages = || self.descendants.values().map(|entry| entry.usage);
        Usage {
            cpu: usages().map(|usage| usage.cpu).sum(),
            memory: usages().map(|usage| usage.memory).max().unwrap_or(0),
        }
    }

    /// Whether any descendant was alive at the latest look.
    pub fn has_living(&self) -> bool {
        self.descendants.values().any(|entry| entry.is_alive)
    }

    /// Our own children, living or not yet reaped.
    #[cfg(unix)]
    pub fn children(&mut self) -> Vec<i32> {
        self.look();
        let ours = self.descendants.iter().filter(|(_, entry)| entry.parent == std::process::id());
        ours.filter_map(|(&id, _)| id.try_into().ok()).collect()
    }

    fn look(&mut self) {
        let ids = self.table.ids();
        self.outsiders.retain(|id| ids.contains(id));
        let unknown = ids.iter().filter(|id| !self.outsiders.contains(id));
        let mut entries =
            Vec::from_iter(unknown.filter_map(|&id| Some((id, self.table.entry(id)?))));

        // A parent that has ended may still be named by its children, as on Windows.
        let mut ancestors = HashSet::from([std::process::id()]);
        ancestors.extend(self.descendants.drain().map(|(id, _)| id));
        let is_in_group = |entry: &Entry| entry.group == Some(self.group);
        while let Some(index) =
            entries.iter().position(|(_, e)| ancestors.contains(&e.parent) || is_in_group(e))
        {
            let (id, entry) = entries.swap_remove(index);
            ancestors.insert(id);
            self.descendants.insert(id, entry);
        }
        // A process whose parent ended during this look may yet prove to be ours.
        let has_known_parent =
            |entry: &Entry| entry.parent == 0 || self.outsiders.contains(&entry.parent);
        let outsiders = entries.iter().filter(|(_, entry)| has_known_parent(entry));
        let outsiders = Vec::from_iter(outsiders.map(|&(id, _)| id));
        self.outsiders.extend(outsiders);
    }
}

/// Linux is read directly. It tells the time of children that have been waited for.
#[cfg(target_os = "linux")]
mod platform {
    use std::collections::HashSet;
    use std::fs;
    use std::time::Duration;

    use rustix::param::{clock_ticks_per_second, page_size};

    use super::{Entry, Usage};

    #[derive(Default)]
    pub struct Table {}

    impl Table {
        pub fn ids(&mut self) -> HashSet<u32> {
            let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
        }

        pub(super) fn entry(&self, id: u32) -> Option<Entry> {
            // The numbers of the fields, as proc_pid_stat(5) has them.
            const STATE: usize = 3;
            const PARENT: usize = 4;
            const GROUP: usize = 5;
            const TIMES: [usize; 4] = [14, 15, 16, 17];
            const PAGES: usize = 24;

            let line = fs::read(format!("/proc/{id}/stat")).ok()?;
            // The line is `id (name) state …`, and the name may hold anything.
            let line = String::from_utf8_lossy(&line);
            let fields = Vec::from_iter(line.rsplit_once(") ")?.1.split(' '));
            let number = |field: usize| fields.get(field - STATE)?.parse::<u64>().ok();
            let ticks: u64 = TIMES.into_iter().filter_map(number).sum();
            let usage = Usage {
                cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
                memory: number(PAGES)? * page_size() as u64,
            };
            let (parent, group) = (number(PARENT)? as u32, Some(number(GROUP)? as u32));
            Some(Entry { parent, group, is_alive: fields[0] != "Z", usage })
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use std::collections::HashSet;
    use std::time::Duration;

    use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

    use super::{Entry, Usage};

    /// Where the system cannot list processes, a program is measured only once it has ended.
    pub struct Table(Option<System>);

    impl Default for Table {
        fn default() -> Self {
            Self(System::new().ok())
        }
    }

    impl Table {
        pub fn ids(&mut self) -> HashSet<u32> {
            let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
            let Some(system) = &mut self.0 else { return HashSet::new() };
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
            system.processes().keys().map(|id| id.as_u32()).collect()
        }

        pub(super) fn entry(&self, id: u32) -> Option<Entry> {
            let system = self.0.as_ref()?;
            let process = system.process(Pid::from_u32(id))?;
            // An id is used again, so an older process may name one of ours as its parent.
            let us = system.process(Pid::from_u32(std::process::id()))?;
            let parent = process.parent().filter(|_| process.start_time() >= us.start_time());
            let cpu = Duration::from_millis(process.accumulated_cpu_time());
            Some(Entry {
                parent: parent.map_or(0, Pid::as_u32),
                group: None,
                is_alive: process.status() != ProcessStatus::Zombie,
                usage: Usage { cpu, memory: process.memory() },
            })
        }
    }
}
