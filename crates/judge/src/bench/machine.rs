//! The machine that results come from: what it is, and how fast it is just now.

use std::fmt;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// One yardstick fits in a turn on the processor, and so may not notice that other work wants it. Twenty in a
/// row do.
pub(super) const SHORT_YARDSTICK: u32 = 1;
pub(super) const LONG_YARDSTICK: u32 = 20;

/// What is recorded of a machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        self.threads.iter().try_for_each(|threads| write!(f, ", with --threads {threads}"))
    }
}

/// How fast a machine is just now.
pub trait Conditions {
    /// The seconds that a fixed piece of work takes, with every core doing it. When they rise, the machine is slow
    /// or busy, and no program is to blame. It is the mean of as many `repeats`.
    fn yardstick(&self, repeats: u32) -> f64;

    /// Waits for a slow spell to pass.
    fn pause(&self, time: Duration);
}

/// The conditions on the machine that we are on.
#[derive(Clone, Copy, Debug)]
pub struct ThisMachine;

impl Conditions for ThisMachine {
    fn yardstick(&self, repeats: u32) -> f64 {
        let start = Instant::now();
        thread::scope(|scope| {
            for _ in 0..cores() {
                scope.spawn(|| (0..repeats).for_each(|_| fixed_work()));
            }
        });
        start.elapsed().as_secs_f64() / f64::from(repeats)
    }

    fn pause(&self, time: Duration) {
        thread::sleep(time);
    }
}

/// The yardstick for a CPU time. The best of several short ones leaves out any wait for the processor, as CPU time
/// does.
pub(super) fn cpu_yardstick(conditions: &dyn Conditions) -> f64 {
    const TRIES: usize = 10;
    (0..TRIES).map(|_| conditions.yardstick(SHORT_YARDSTICK)).fold(f64::INFINITY, f64::min)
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
