//! The times of several strategies on the same questions.

use std::time::Duration;

use serde_json::json;
use sumprod::crosscheck::{Comparison, Tally};
use sumprod::{Question, Strategy};

use crate::prose::{Column, Table, counted};

/// A quick strategy is run in batches that last this long, which even a browser's clock can measure.
const BATCH: Duration = Duration::from_millis(20);
const BATCHES: u32 = 3;

/// What the strategies did with questions on which none disagreed.
#[derive(Debug)]
pub struct Race {
    /// One for each strategy.
    pub tallies: Vec<Tally>,
    cases: usize,
    unchecked: usize,
}

impl Race {
    /// Of so many `cases`, those `unchecked` were answered by only one strategy.
    pub fn new(tallies: Vec<Tally>, cases: usize, unchecked: usize) -> Self {
        Self { tallies, cases, unchecked }
    }

    /// Times each quick strategy again, by itself, and takes the mean of its best batch of runs.
    /// `clock` gives the time since any fixed moment.
    #[doc(hidden)]
    pub fn repeat_quick_ones(
        &mut self,
        strategies: &[&dyn Strategy],
        questions: &[Question],
        clock: impl Fn() -> Duration,
    ) {
        for (tally, &strategy) in self.tallies.iter_mut().zip(strategies) {
            let batch = |_| {
                let (start, mut runs) = (clock(), 0);
                while runs == 0 || clock().saturating_sub(start) < BATCH {
                    let mut alone = Comparison::new(&[strategy]);
                    questions.iter().for_each(|question| drop(alone.ask(question)));
                    runs += 1;
                }
                clock().saturating_sub(start) / runs
            };
            if tally.answered > 0 && tally.time < BATCH * BATCHES {
                tally.time = (0..BATCHES).map(batch).min().unwrap_or(tally.time);
            }
        }
    }

    /// A strategy's time over the best. Only those that took every case can be set side by side.
    fn ratio(&self, tally: &Tally) -> Option<f64> {
        let whole = self.tallies.iter().filter(|other| other.skipped == 0);
        let best = whole.map(|other| other.time).min()?.max(Duration::from_nanos(1));
        (tally.skipped == 0).then(|| tally.time.div_duration_f64(best))
    }

    /// For programs.
    pub fn json(&self) -> serde_json::Value {
        let strategies = self.tallies.iter().map(|tally| {
            let seconds = tally.time.as_secs_f64();
            json!({
                "name": tally.name,
                "seconds": (tally.skipped == 0).then_some(seconds),
                "ratio": self.ratio(tally),
                "skipped": tally.skipped,
                "answered": tally.answered,
                "answered_seconds": (tally.answered > 0).then_some(seconds),
            })
        });
        json!({
            "agree": (self.unchecked == 0).then_some(true),
            "cases": self.cases,
            "unchecked": self.unchecked,
            "strategies": Vec::from_iter(strategies),
        })
    }

    /// A row for each strategy. Where there is no ratio, the last cell says why.
    pub fn table(&self) -> Table {
        let rows = self.tallies.iter().map(|tally @ Tally { name, time, answered, .. }| {
            let (name, time, cases) = (name.clone(), format!("{time:.2?}"), self.cases);
            match self.ratio(tally) {
                Some(ratio) => [name, time, format!("{ratio:.1}"), String::new()],
                None if *answered == 0 => {
                    [name, "skipped".into(), String::new(), "past its limit".into()]
                }
                None => {
                    let why =
                        format!("for {answered} of {cases} cases; the rest are past its limit");
                    [name, time, String::new(), why]
                }
            }
        });
        Table::new(
            [
                Column::Left("strategy"),
                Column::Right("time"),
                Column::Right("ratio"),
                Column::Left(""),
            ],
            rows,
        )
    }

    /// Whether the answers were compared.
    pub fn verdict(&self) -> String {
        let Self { cases, unchecked, .. } = *self;
        if unchecked == 0 {
            return "The answers agree.".to_owned();
        }
        let total = counted(cases, "case");
        let others = if unchecked < cases { " No others differ." } else { "" };
        format!("{unchecked} of {total} went unchecked, as only one strategy answered.{others}")
    }
}
