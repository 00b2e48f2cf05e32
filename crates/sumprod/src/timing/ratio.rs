//! One time over another, with the range in which the true ratio lies.

use std::fmt;

use super::statistics::TrimmedMean;

/// The chance that any range of a whole table misses its true ratio.
const CHANCE_OF_ERROR: f64 = 0.01;

/// A clock may read 0, which has no ratio. A time counts as at least this many seconds.
const SHORTEST: f64 = 1e-12;

/// A range that reaches this many times its ratio says nothing.
const WIDEST: f64 = 1_000.0;

/// An entrant's time, and the samples that it comes from.
#[derive(Clone, Copy, Debug)]
pub struct Estimate<'a> {
    /// The time.
    pub seconds: f64,
    /// One for each of the first rounds, and at least one.
    pub samples: &'a [f64],
}

/// How sure each range of a table has to be.
#[derive(Clone, Copy, Debug)]
pub struct Precision {
    /// The chance that one range misses.
    pub(super) chance: f64,
    tick: f64,
}

impl Precision {
    /// For a table with so many `ranges`, from a clock that counts in steps of `tick` seconds.
    pub fn of_ranges(ranges: usize, tick: f64) -> Self {
        Self { chance: CHANCE_OF_ERROR / ranges.max(1) as f64, tick }
    }

    /// The same for a ranking. The samples choose which entrants are compared, so every pair counts.
    pub fn of_ranking(entrants: usize, tick: f64) -> Self {
        Self::of_ranges(entrants * entrants, tick)
    }
}

/// One time over another. It displays as `1.20 (1.16–1.24)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// How many times as long it takes.
    pub value: f64,
    /// The least and the greatest that the true ratio may be. It is `None` if the runs are too few to tell, and for
    /// an entrant's ratio to itself.
    pub range: Option<[f64; 2]>,
}

impl Ratio {
    /// An entrant's ratio to itself.
    pub(crate) const ONE: Self = Self { value: 1.0, range: None };

    /// A ratio that was worked out before.
    #[doc(hidden)]
    pub fn new(value: f64, range: Option<[f64; 2]>) -> Self {
        Self { value, range }
    }

    /// The time of `own` over that of `other`. Their samples are paired round by round, so that the machine's
    /// drift cancels.
    #[doc(hidden)]
    pub fn between(own: Estimate, other: Estimate, precision: Precision) -> Self {
        let pairs = own.samples.iter().zip(other.samples);
        let paired = TrimmedMean::of(pairs.map(|(&own, &other)| log(own) - log(other)).collect());
        let value = own.seconds.max(SHORTEST) / other.seconds.max(SHORTEST);

        // The times also draw on rounds that only one of the two was in. The range is centred on their ratio, and
        // is made wide enough to hold all of the paired interval.
        let offset = (value.ln() - paired.mean).abs();
        let of_the_runs = (paired.half_width(precision.chance) + offset).exp();
        let of_the_clock = 1.0 + precision.tick / own.seconds.min(other.seconds).max(SHORTEST);
        let reach = of_the_runs * of_the_clock;
        Self { value, range: (reach < WIDEST).then_some([value / reach, value * reach]) }
    }

    /// The time of `own` over a `saved` one, which is taken as exact.
    #[doc(hidden)]
    pub fn to_saved(own: Estimate, saved: f64, precision: Precision) -> Self {
        let samples = &vec![saved; own.samples.len()];
        Self::between(own, Estimate { seconds: saved, samples }, precision)
    }

    /// The same on a machine that has become `slowdown` times as slow. A program may feel all of that or none, so the
    /// range allows for both.
    #[doc(hidden)]
    #[must_use]
    pub fn allowing_for(self, slowdown: f64) -> Self {
        let widened = |[low, high]: [f64; 2]| [low.min(low / slowdown), high.max(high / slowdown)];
        Self { range: self.range.map(widened), ..self }
    }

    /// Whether the whole range lies above `ratio`.
    pub fn is_above(&self, ratio: f64) -> bool {
        self.range.is_some_and(|[low, _]| low > ratio)
    }

    /// Whether the whole range lies below `ratio`.
    pub fn is_below(&self, ratio: f64) -> bool {
        self.range.is_some_and(|[_, high]| high < ratio)
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = three_digits(self.value);
        f.pad(&match self.range.map(|ends| ends.map(three_digits)) {
            Some([low, high]) => format!("{value} ({low}–{high})"),
            None if *self == Self::ONE => "1".to_owned(),
            None => format!("{value} (unsure)"),
        })
    }
}

fn three_digits(ratio: f64) -> String {
    match ratio {
        ..0.0995 => format!("{ratio:.3}"),
        0.0995..9.995 => format!("{ratio:.2}"),
        9.995..99.95 => format!("{ratio:.1}"),
        _ => format!("{ratio:.0}"),
    }
}

pub(super) fn log(seconds: f64) -> f64 {
    seconds.max(SHORTEST).ln()
}

/// What a ratio to a saved time shows, from the best news to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trend {
    /// The whole range is below the threshold, and it does not show the program to be faster.
    Unchanged,
    /// The saved time is over the threshold times the new one, and the whole range is below 1.
    Faster,
    /// The range reaches to both sides of the threshold.
    TooNoisy,
    /// The whole range is above the threshold.
    Slower,
}

impl Trend {
    /// The verdict follows from nothing but the two figures that are printed beside it.
    pub fn of(ratio: Ratio, threshold: f64) -> Self {
        if ratio.is_above(threshold) {
            Self::Slower
        } else if ratio.value < 1.0 / threshold && ratio.is_below(1.0) {
            Self::Faster
        } else if ratio.is_below(threshold) {
            Self::Unchanged
        } else {
            Self::TooNoisy
        }
    }
}
