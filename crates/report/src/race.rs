//! The times of several strategies on the same questions.

use std::time::Duration;

use serde_json::json;
use sumprod::crosscheck::Tally;

use crate::prose::{Column, Table, counted};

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
            let (time, ratio) = match self.ratio(tally) {
                Some(ratio) => (format!("{time:.2?}"), format!("{ratio:.1}")),
                None if *answered == 0 => ("skipped".to_owned(), "past its limit".to_owned()),
                None => {
                    let cases = self.cases;
                    let why =
                        format!("for {answered} of {cases} cases; the rest are past its limit");
                    (format!("{time:.2?}"), why)
                }
            };
            [name.clone(), time, ratio]
        });
        Table::new([Column::Left("strategy"), Column::Right("time"), Column::Right("ratio")], rows)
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
