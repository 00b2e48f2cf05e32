//! A progress bar on standard error, if that is a terminal and the work takes over a second.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sumprod::Progress;
use sumprod_judge::Observer;

use crate::interrupt;

const TICK: Duration = Duration::from_millis(100);
const QUIET_TICKS: u32 = 10;

pub struct Meter {
    progress: Progress,
    state: Option<Arc<Mutex<State>>>,
    /// Whether results appear on a terminal too, where the bar would be in their way.
    shares_screen: bool,
}

#[derive(Default)]
struct State {
    /// What is being worked on, if anything.
    label: Option<String>,
    has_worked_since_tick: bool,
    busy_ticks: u32,
    /// When the present task began, if its steps tell how long it will take.
    task_start: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Meter {
    pub fn new() -> Self {
        let progress = Progress::default();
        let state = io::stderr().is_terminal().then(Arc::default);
        if let Some(state) = &state {
            let (state, progress) = (Arc::downgrade(state), progress.clone());
            thread::spawn(move || watch(&state, &progress));
        }
        Self { progress, state, shares_screen: io::stdout().is_terminal() }
    }

    /// Where the work should report to.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Runs `work`. Pieces of work that follow each other closely count as one.
    pub fn during<T>(&self, label: impl std::fmt::Display, work: impl FnOnce() -> T) -> T {
        self.update(|state| {
            state.label = Some(crate::output::printable(&label.to_string()));
            state.has_worked_since_tick = true;
        });
        let result = work();
        self.update(|state| state.label = None);
        result
    }

    /// Runs `print` with the bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        let state = self.state.as_ref().filter(|_| self.shares_screen);
        let mut state = state.map(|state| lock(state));
        if let Some(state) = &mut state {
            state.clear();
        }
        print()
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        if let Some(state) = &self.state {
            change(&mut lock(state));
        }
    }
}

impl Observer for Meter {
    fn begin(&self, task: &str, steps: u64) {
        self.progress.begin(steps);
        self.update(|state| {
            state.label = Some(crate::output::printable(task));
            state.task_start = Some(Instant::now());
        });
    }

    fn advance(&self, steps: u64) {
        self.progress.advance(steps);
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_pending()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.update(|state| {
            state.label = None;
            state.clear();
        });
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(state: &Weak<Mutex<State>>, progress: &Progress) {
    while let Some(state) = state.upgrade() {
        lock(&state).tick(progress);
        drop(state);
        thread::sleep(TICK);
    }
}

/// The seconds that the rest of a task will take, once it has run long enough to tell.
fn time_left(spent: Duration, progress: &Progress) -> Option<f64> {
    let done = progress.fraction();
    let can_tell = spent >= TICK * QUIET_TICKS && done > 0.0 && done < 1.0;
    can_tell.then(|| (spent.as_secs_f64() * (1.0 - done) / done).ceil())
}

impl State {
    fn tick(&mut self, progress: &Progress) {
        if !std::mem::take(&mut self.has_worked_since_tick) && self.label.is_none() {
            self.busy_ticks = 0;
            return self.clear();
        }
        self.busy_ticks += 1;
        if let Some(label) = self.label.as_ref().filter(|_| self.busy_ticks > QUIET_TICKS) {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {wide_msg}");
                ProgressBar::new(1000).with_style(style.expect("the template is valid"))
            });
            bar.set_position((progress.fraction() * 1000.0) as u64);
            let left = self.task_start.and_then(|start| time_left(start.elapsed(), progress));
            let left =
                left.map(|seconds| format!(", about {seconds:.0} s left")).unwrap_or_default();
            bar.set_message(format!("{} s, {label}{left}", self.busy_ticks / 10));
        }
    }

    fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
