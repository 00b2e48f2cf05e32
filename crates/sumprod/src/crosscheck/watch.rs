//! Runs a strategy on another thread, and gives up on it at a time limit. No clock ever chooses a question.

use std::panic;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::screen::{Line, Screen};
use crate::Question;
use crate::crosscheck::threads;

/// How long one call into a strategy may take, unless a check is given another time limit.
pub const DEFAULT_CALL_LIMIT: Duration = Duration::from_secs(60);

/// How often the watching thread looks at the other.
const GLANCE: Duration = Duration::from_millis(10);

/// A span of time that began at some moment.
#[derive(Clone, Copy)]
pub struct Timer {
    start: Instant,
    limit: Duration,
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
#[derive(Clone, Default)]
pub struct Position {
    /// The strategy of the latest call, where several are timed.
    pub strategy: String,
    /// The question of the latest call into the strategy.
    pub question: Option<Question>,
    /// How many questions have been compared.
    pub compared: usize,
    calls: u64,
    is_in_call: bool,
}

/// Why the watching thread gave up.
pub enum Overrun {
    OneCall(Position),
    Whole(Position),
}

/// What the watched thread is busy with.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "quickcheck"), expect(dead_code))]
pub enum Stage {
    Planning,
    /// The plan has this many questions.
    Comparing(usize),
    Shrinking,
    Timing,
}

/// Through this the watched thread tells what it is doing.
pub struct Watch {
    stage: Stage,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    position: Position,
    is_abandoned: bool,
    /// It is there while progress is shown.
    line: Option<Line>,
}

impl Watch {
    /// Makes a call into the strategy. Its question is shown first, in case the call is the end of the process.
    pub fn call<T>(&self, question: &Question, call: impl FnOnce() -> T) -> T {
        {
            let mut state = self.state();
            state.position.question = Some(*question);
            state.position.calls += 1;
            state.position.is_in_call = true;
            state.show(self.stage);
        }
        let result = call();
        self.state().position.is_in_call = false;
        result
    }

    pub fn name_strategy(&self, name: &str) {
        name.clone_into(&mut self.state().position.strategy);
    }

    #[cfg(feature = "quickcheck")]
    pub fn count_question(&self) {
        self.state().position.compared += 1;
    }

    /// Whether nobody waits for the result any more.
    pub fn is_abandoned(&self) -> bool {
        self.state().is_abandoned
    }

    fn state(&self) -> MutexGuard<'_, State> {
        // No code that can panic runs under this lock.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn show(&mut self, stage: Stage) {
        let Some(line) = &mut self.line else { return };
        line.show(match (stage, self.position.question) {
            (Stage::Planning, _) => "making the plan of a check".to_owned(),
            (_, None) => "making the strategy".to_owned(),
            (Stage::Comparing(all), Some(question)) => {
                format!("{}/{all}: {question}", self.position.compared + 1)
            }
            (Stage::Shrinking, Some(question)) => format!("shrinking: {question}"),
            (Stage::Timing, Some(question)) => format!("timing {question}"),
        });
    }

    fn stop_showing(&mut self) {
        if let Some(mut line) = self.line.take() {
            line.clear();
        }
    }
}

/// Runs `job` on a new thread. A thread cannot be stopped from outside, so after an overrun it goes on until
/// it sees that it is abandoned.
pub fn run<T: Send + 'static>(
    whole: Timer,
    call_limit: Duration,
    (screen, stage): (Screen, Stage),
    job: impl FnOnce(&Watch) -> T + Send + 'static,
) -> Result<T, Overrun> {
    let line = screen.is_due().then(Line::default);
    let watch = Arc::new(Watch { stage, state: Mutex::new(State { line, ..State::default() }) });
    let watched = Arc::clone(&watch);
    let (is_running, ended) = mpsc::channel::<()>();
    let name = match stage {
        Stage::Timing => "race",
        _ => "cross-check (set SUMPROD_TRACE to a file to list its questions)",
    };
    let thread = threads::builder(name).spawn(move || {
        // The channel closes when this is dropped, even by a panic.
        let _is_running = is_running;
        job(&watched)
    });
    let thread = thread.expect("a check needs a thread");

    let (mut calls_seen, mut call) = (0, Timer::start(call_limit));
    while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
        let mut state = watch.state();
        if state.line.is_none() && screen.is_due() {
            state.line = Some(Line::default());
            state.show(stage);
        }
        let position = state.position.clone();
        if position.calls != calls_seen {
            (calls_seen, call) = (position.calls, Timer::start(call_limit));
        }
        let overrun = if position.is_in_call && call.has_run_out() {
            Overrun::OneCall(position)
        } else if whole.has_run_out() {
            Overrun::Whole(position)
        } else {
            continue;
        };
        state.is_abandoned = true;
        state.stop_showing();
        return Err(overrun);
    }
    watch.state().stop_showing();
    Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
}
