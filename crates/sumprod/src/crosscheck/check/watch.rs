//! Keeps a time limit on each call into a strategy, from another thread.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::Report;
use crate::Question;
use crate::crosscheck::entrant::Timekeeper;
use crate::crosscheck::{Disagreement, Fault};

/// How often the watching thread looks at the clock.
const TICK: Duration = Duration::from_millis(10);

/// A recursive strategy gets at least the stack that it would have on a main thread.
const STACK_BYTES: usize = 64 << 20;

pub(super) struct Watch {
    limit: Duration,
    /// The call that is under way, and when it began.
    call: Mutex<Option<(Question, Instant)>>,
}

impl Watch {
    fn call(&self) -> MutexGuard<'_, Option<(Question, Instant)>> {
        self.call.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The question of the call that is under way, if that is past the limit.
    fn overdue(&self) -> Option<Question> {
        self.call().filter(|(_, start)| start.elapsed() > self.limit).map(|(question, _)| question)
    }
}

impl Timekeeper for Watch {
    fn begin(&self, question: &Question) {
        *self.call() = Some((*question, Instant::now()));
    }

    fn end(&self) -> Result<(), Fault> {
        // A late call stays on record for the watching thread. The error ends the check, which
        // that thread may have left behind already.
        if self.overdue().is_some() {
            return Err(Fault::TimedOut(self.limit));
        }
        *self.call() = None;
        Ok(())
    }
}

/// Runs `check` on a new thread, and leaves it behind if one call takes longer than `limit`.
pub(super) fn run(
    strategy: &str,
    limit: Duration,
    check: impl FnOnce(&Watch) -> Result<Report, Box<Disagreement>> + Send + 'static,
) -> Result<Report, Box<Disagreement>> {
    let watch = Arc::new(Watch { limit, call: Mutex::new(None) });
    // Nothing is sent. The channel closes when the thread ends, in whatever way.
    let (running, ended) = mpsc::channel::<()>();
    let watched = Arc::clone(&watch);
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _running = running;
        check(&watched)
    });
    let thread = thread.expect("a time limit needs a thread");
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        if let Some(question) = watch.overdue() {
            return Err(Disagreement::new(strategy, &question, Fault::TimedOut(limit)));
        }
    }
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
