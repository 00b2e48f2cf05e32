//! The machine that results come from: what it is, and how fast it is just now.

use std::fmt;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::thread;

use serde::{Deserialize, Serialize};

/// What is recorded of a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's name, where the system tells it.
    pub cpu: Option<String>,
    /// How many cores it has.
    pub cores: usize,
    /// The value of `--threads`.
    pub threads: Option<NonZeroUsize>,
    /// Its operating system.
    pub os: String,
    /// Its architecture.
    pub arch: String,
}

impl Machine {
    /// The one that we are on.
    pub fn this(threads: Option<NonZeroUsize>) -> Self {
        let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let cpu = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
        Self {
            cpu: cpu.map(|(_, name)| name.to_owned()),
            cores: cores(),
            threads,
            os: std::env::consts::OS.to_owned(),
            arch: std::env::consts::ARCH.to_owned(),
        }
    }

    /// The seconds of a step in which its system counts CPU time, where that is coarse.
    pub(super) fn cpu_tick(&self) -> f64 {
        if self.os == "windows" { 1.0 / 64.0 } else { 0.0 }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cpu, plural) = (self.cpu.as_ref(), if self.cores == 1 { "" } else { "s" });
        write!(
            f,
            "{} core{plural} of {}, under {}",
            self.cores,
            cpu.unwrap_or(&self.arch),
            self.os
        )?;
        match self.threads {
            Some(threads) => write!(f, ", with --threads {threads}"),
            None => Ok(()),
        }
    }
}

/// The seconds that a fixed piece of work takes just now. When they rise, the machine is slow. Each core has slow
/// spells of its own, so the work is also done on a new thread, which mostly gets another core.
pub fn yardstick() -> f64 {
    let here = time_fixed_work();
    thread::spawn(time_fixed_work).join().map_or(here, |there| here.min(there))
}

#[cfg(unix)]
fn time_fixed_work() -> f64 {
    use rustix::time::{ClockId, clock_gettime};
    let start = clock_gettime(ClockId::ThreadCPUTime);
    fixed_work();
    let spent = clock_gettime(ClockId::ThreadCPUTime) - start;
    spent.tv_sec as f64 + spent.tv_nsec as f64 / 1e9
}

/// The clock for CPU time is too coarse here, but the best of several tries has no wait for the processor.
#[cfg(not(unix))]
fn time_fixed_work() -> f64 {
    const TRIES: usize = 3;
    let once = |_| {
        let start = std::time::Instant::now();
        fixed_work();
        start.elapsed().as_secs_f64()
    };
    (0..TRIES).map(once).fold(f64::INFINITY, f64::min)
}

/// A few milliseconds of work. Saved results hold its time, so it must never change.
fn fixed_work() {
    const STEPS: u64 = 1 << 21;
    // Independent steps keep the core full, so this feels a busy neighbour as real programs do.
    let mut counts = [0_u32; 1 << 12];
    for step in 0..STEPS {
        counts[(black_box(step).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize] += 1;
    }
    black_box(counts);
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
