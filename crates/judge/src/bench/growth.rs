//! A program's times over growing sizes, and what of them is more than its start-up.

use sumprod::timing::{self, NoExponent};

use super::measurement::{Measurement, Timed};

/// A time shows the algorithm's exponent once it is this many times the program's start-up time.
const TELLS_THE_EXPONENT: f64 = 10.0;

/// A forecast may be rough, so it takes shorter times too.
const TELLS_THE_TREND: f64 = 2.0;

/// A program's times over growing sizes.
#[derive(Clone, Debug, Default)]
pub struct Growth {
    /// Its result on an input that is next to no work.
    pub start: Option<Measurement>,
    /// By ascending size. Only the last can lack a time.
    pub results: Vec<Measurement>,
    /// Its work grows as the size to this power.
    pub exponent: Option<f64>,
    /// Why its results give no exponent.
    pub why_no_exponent: Option<String>,
}

impl Growth {
    /// Adds the result for the next size.
    pub(super) fn push(&mut self, result: Measurement) {
        self.results.push(result);
        let fitted = self.fit();
        (self.exponent, self.why_no_exponent) = (fitted.clone().ok(), fitted.err());
    }

    fn fit(&self) -> Result<f64, String> {
        if self.results.iter().any(|result| result.input().is_batch()) {
            return Err("files of many cases differ in more than their size".to_owned());
        }
        timing::exponent(&self.work(TELLS_THE_EXPONENT)).map_err(|why| match why {
            NoExponent::TooFewSizes => format!("{why} take ten times as long as the sample"),
            _ => why.to_string(),
        })
    }

    /// Its results that have a time.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = &Timed> {
        self.results.iter().filter_map(Measurement::timed)
    }

    /// Its result on the input with this label.
    pub fn result_on(&self, label: &str) -> Option<&Measurement> {
        self.results.iter().find(|result| result.input().label == label)
    }

    /// Whether it has failed at some size.
    pub(super) fn has_ended(&self) -> bool {
        self.results.last().is_some_and(|last| last.failed().is_some())
    }

    pub(super) fn start_seconds(&self) -> Option<f64> {
        Some(self.start.as_ref()?.timed()?.cpu_seconds)
    }

    /// About how many seconds of CPU time the program will take at `size`.
    pub(super) fn forecast(&self, size: u32) -> f64 {
        self.start_seconds().unwrap_or(0.0)
            + timing::forecast(&self.work(TELLS_THE_TREND), size.into())
    }

    /// The sizes from which on it takes so many times its start-up time, each with its CPU time less that.
    fn work(&self, times_the_start: f64) -> Vec<(f64, f64)> {
        let start = self.start_seconds().unwrap_or(0.0);
        let telling =
            self.times().rev().take_while(|timed| timed.cpu_seconds > times_the_start * start);
        let mut points: Vec<_> =
            telling.map(|timed| (timed.input.size.into(), timed.cpu_seconds - start)).collect();
        points.reverse();
        points
    }
}
