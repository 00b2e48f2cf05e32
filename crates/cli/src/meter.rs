//! A progress bar on standard error, if that is a terminal and the work takes over a second.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use sumprod::Progress;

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
        state.iter_mut().for_each(|state| state.clear());
        print()
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        if let Some(state) = &self.state {
            change(&mut lock(state));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.update(State::clear);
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

impl State {
    fn tick(&mut self, progress: &Progress) {
        if !std::mem::take(&mut self.has_worked_since_tick) && self.label.is_none() {
            self.busy_ticks = 0;
            return self.clear();
        }
        self.busy_ticks += 1;
        if let Some(label) = self.label.as_ref().filter(|_| self.busy_ticks > QUIET_TICKS) {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {msg}");
                ProgressBar::new(1000).with_style(style.expect("the template is valid"))
            });
            bar.set_position((progress.fraction() * 1000.0) as u64);
            bar.set_message(format!("{} s, {label}", self.busy_ticks / 10));
        }
    }

    fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
