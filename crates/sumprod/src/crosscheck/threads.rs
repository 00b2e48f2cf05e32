//! Threads with a deep stack, for a comparison to run on.

use std::panic;
use std::thread::{self, Builder};

/// Enough for a recursive strategy. A test's own thread has 2 MiB.
const STACK_BYTES: usize = 256 << 20;

/// Rust prints the `name` of the thread if its stack overflows all the same.
pub(super) fn builder(name: &str) -> Builder {
    Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

/// Runs `check` on a new thread, or on this one where there are no threads.
pub(super) fn with_large_stack<T: Send>(check: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| match builder("cross-check").spawn_scoped(scope, &check) {
        Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(_) => check(),
    })
}
