//! What a race has measured. Every figure of its table is a value here.

use std::time::Duration;

use crate::timing::{self, NoExponent, Ratio};
use crate::{Error, Strategy, strategies};

/// What a [`Race`](super::Race) has measured. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// One for each strategy: the built-in ones, and then yours.
    pub curves: Vec<Curve>,
    /// Whether debug assertions were on, as they are without `--release`. Such times say little.
    pub is_from_debug_build: bool,
}

/// What one strategy took at each size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Curve {
    /// The strategy's name, with a number if an earlier one has it too.
    pub name: String,
    /// Whether it is one of sumprod's own entrants.
    pub is_built_in: bool,
    /// By ascending size.
    pub points: Vec<Point>,
    /// The sizes that it did not accept, ascending.
    pub refusals: Vec<Refusal>,
    /// The default size from which on it was not run, as a call was forecast to take too long.
    pub too_slow_from: Option<u32>,
}

/// A size that a strategy does not accept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// The size.
    pub size: u32,
    /// What it said.
    pub cause: Error,
}

/// What one strategy took at one size.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Point {
    /// The size that the workload was asked for.
    pub size: u32,
    /// The time of one call. Each sample is the lesser of the wall's time and the process's CPU time.
    pub time: Duration,
    /// One more than the number of strategies in better ranks.
    pub rank: usize,
    /// Whether it shares that rank with a time that is over a tenth less, as the machine was too busy to part them.
    pub is_rank_in_doubt: bool,
    /// Its time over the least at this size.
    pub ratio: Ratio,
    /// For each entrant of yours but the first, its time over that of the first, if that has one here.
    pub ratio_to_first: Option<Ratio>,
    /// The most bytes that a call held on the heap, if they were counted.
    pub heap: Option<usize>,
    /// The strategy that confirmed its answers, if any other takes the question.
    pub judge: Option<&'static str>,
}

impl Curve {
    /// The k for which its time grows as size^k.
    ///
    /// # Errors
    ///
    /// If its times do not tell that.
    pub fn exponent(&self) -> Result<f64, NoExponent> {
        timing::exponent(&self.times())
    }

    pub(super) fn times(&self) -> Vec<(f64, f64)> {
        self.points.iter().map(|point| (point.size.into(), point.time.as_secs_f64())).collect()
    }
}

impl Results {
    pub(super) fn before_a_race(strategies: &[impl Strategy]) -> Self {
        let curve = |(index, strategy): (usize, &_)| Curve {
            name: Strategy::name(strategy).to_owned(),
            is_built_in: index < strategies::compiled().len(),
            points: Vec::new(),
            refusals: Vec::new(),
            too_slow_from: None,
        };
        let curves = strategies.iter().enumerate().map(curve).collect();
        Self { curves, is_from_debug_build: cfg!(debug_assertions) }
    }

    /// The curve with this name.
    pub fn curve(&self, name: &str) -> Option<&Curve> {
        self.curves.iter().find(|curve| curve.name == name)
    }

    /// The sizes that any strategy was given, ascending.
    pub fn sizes(&self) -> Vec<u32> {
        let timed = self.curves.iter().flat_map(|curve| &curve.points).map(|point| point.size);
        let refused = self.curves.iter().flat_map(|curve| &curve.refusals).map(|one| one.size);
        let mut sizes: Vec<u32> = timed.chain(refused).collect();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    /// The names and points of the strategies that were timed at `size`, the fastest first.
    pub fn at(&self, size: u32) -> Vec<(&str, &Point)> {
        let mut all = Vec::new();
        for curve in &self.curves {
            let point = curve.points.iter().find(|point| point.size == size);
            all.extend(point.map(|point| (curve.name.as_str(), point)));
        }
        all.sort_by(|(_, a), (_, b)| a.ratio.value.total_cmp(&b.ratio.value));
        all
    }

    /// The sizes at which `curve` alone has the first rank. One that ran alone has beaten nobody.
    pub fn wins(&self, curve: &Curve) -> Vec<u32> {
        self.firsts(curve, |second| second.rank > 1)
    }

    /// The sizes at which `curve` shares the first rank.
    pub fn ties(&self, curve: &Curve) -> Vec<u32> {
        self.firsts(curve, |second| second.rank == 1)
    }

    fn firsts(&self, curve: &Curve, second_is: impl Fn(&Point) -> bool) -> Vec<u32> {
        let sizes = curve.points.iter().filter(|point| point.rank == 1).map(|point| point.size);
        sizes
            .filter(|&size| self.at(size).get(1).is_some_and(|(_, second)| second_is(second)))
            .collect()
    }
}
