//! What one run of a program may take.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::units::MEBIBYTE;

/// What one run of a program may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The CPU time of all its processes. A busy machine adds little to that.
    pub cpu: Duration,
    /// The bytes of memory that its largest process holds.
    pub memory: u64,
    /// The bytes that it writes to each stream. A judge adds what the right answers need.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu: Duration::from_secs(2), memory: 2048 * MEBIBYTE, output: 16 * MEBIBYTE }
    }
}

impl Limits {
    /// The limit on the wall clock, for a program that only waits. It is so long that a program which is
    /// merely kept from the processor does not reach it.
    pub fn wall(&self) -> Duration {
        const TIMES_THE_CPU_LIMIT: u32 = 10;
        const LEAST: Duration = Duration::from_secs(5);
        self.cpu.saturating_mul(TIMES_THE_CPU_LIMIT).max(LEAST)
    }
}
