//! Runs a check on a thread of its own, for a deep stack and perhaps for a time limit.

use std::panic;
use std::sync::mpsc::Sender;
use std::thread::{self, Builder};

use crate::Question;

/// Enough for a recursive strategy. A test's own thread has 2 MiB.
const STACK_BYTES: usize = 256 << 20;

/// Takes the question as each call into a strategy begins, and `None` as it ends.
pub(super) type Watchdog = Sender<Option<Question>>;

/// Rust prints the name of the thread if its stack overflows all the same.
fn builder() -> Builder {
    let name = "cross-check (set SUMPROD_TRACE to a file to list its questions)";
    Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

/// Runs `check` on a new thread, or on this one where there are no threads.
pub(super) fn with_large_stack<T: Send>(check: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| match builder().spawn_scoped(scope, &check) {
        Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(_) => check(),
    })
}

/// Runs `check` on a new thread. If one call takes longer than `limit`, it leaves the thread behind
/// and gives the question of that call.
#[cfg(feature = "quickcheck")]
pub(super) fn with_time_limit<T: Send + 'static>(
    limit: std::time::Duration,
    check: impl FnOnce(&Watchdog) -> T + Send + 'static,
) -> Result<T, Question> {
    let (watchdog, calls) = std::sync::mpsc::channel();
    let thread = builder().spawn(move || check(&watchdog)).expect("a time limit needs a thread");
    // The channel closes when the thread ends, in whatever way.
    while let Ok(Some(question)) = calls.recv() {
        calls.recv_timeout(limit).map_err(|_| question)?;
    }
    Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
}
