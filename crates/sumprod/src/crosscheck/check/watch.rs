//! Runs a strategy on another thread, and gives up on it at a time limit. This is the only clock of a check.

use std::panic;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::Question;
use crate::crosscheck::threads;

/// How often the watching thread looks at the other.
const GLANCE: Duration = Duration::from_millis(10);

/// A span of time that began at some moment.
#[derive(Clone, Copy)]
pub struct Timer {
    start: Instant,
    pub limit: Duration,
}

impl Timer {
    pub fn start(limit: Duration) -> Self {
        Self { start: Instant::now(), limit }
    }

    pub fn has_run_out(&self) -> bool {
        self.start.elapsed() > self.limit
    }
}

/// How far the watched thread has got.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// The question of the latest call into the strategy.
    pub question: Option<Question>,
    /// How many questions have been compared.
    pub compared: usize,
    calls: u64,
    is_in_call: bool,
    is_abandoned: bool,
}

/// Why the watching thread gave up.
pub enum Overrun {
    OneCall(Position),
    Whole(Position),
}

/// Through this the watched thread tells what it is doing.
#[derive(Default)]
pub struct Watch(Mutex<Position>);

impl Watch {
    /// Makes a call into the strategy.
    pub fn call<T>(&self, question: &Question, call: impl FnOnce() -> T) -> T {
        {
            let mut position = self.position();
            position.question = Some(*question);
            position.calls += 1;
            position.is_in_call = true;
        }
        let result = call();
        self.position().is_in_call = false;
        result
    }

    pub fn count_question(&self) {
        self.position().compared += 1;
    }

    /// Whether nobody waits for the result any more.
    pub fn is_abandoned(&self) -> bool {
        self.position().is_abandoned
    }

    fn position(&self) -> MutexGuard<'_, Position> {
        // No code that can panic runs under this lock.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `job` on a new thread. A thread cannot be stopped from outside, so after an overrun it goes on until
/// it sees that it is abandoned.
pub fn run<T: Send + 'static>(
    whole: Timer,
    call_limit: Duration,
    job: impl FnOnce(&Watch) -> T + Send + 'static,
) -> Result<T, Overrun> {
    let watch = Arc::new(Watch::default());
    let watched = Arc::clone(&watch);
    let (is_running, ended) = mpsc::channel::<()>();
    let name = "cross-check (set SUMPROD_TRACE to a file to list its questions)";
    let thread = threads::builder(name).spawn(move || {
        // The channel closes when this is dropped, even by a panic.
        let _is_running = is_running;
        job(&watched)
    });
    let thread = thread.expect("a check needs a thread");

    let (mut calls_seen, mut call) = (0, Timer::start(call_limit));
    while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
        let mut position = watch.position();
        if position.calls != calls_seen {
            (calls_seen, call) = (position.calls, Timer::start(call_limit));
        }
        let overrun = if position.is_in_call && call.has_run_out() {
            Overrun::OneCall(*position)
        } else if whole.has_run_out() {
            Overrun::Whole(*position)
        } else {
            continue;
        };
        position.is_abandoned = true;
        return Err(overrun);
    }
    Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
}
