//! Turns the samples of two entrants into a ratio with its uncertainty, and comparisons into ranks.

use std::fmt;

/// Student's t for an interval that misses the truth once in a thousand times, by degrees of freedom. Each value
/// serves up to the next row. The odds are so long because an interval is looked at again after every round.
#[rustfmt::skip]
const STUDENTS_T: [(usize, f64); 14] = [
    (1, 636.6), (2, 31.6), (3, 12.92), (4, 8.61), (5, 6.87), (6, 5.96), (7, 5.41), (8, 5.04), (10, 4.59),
    (12, 4.32), (15, 4.07), (20, 3.85), (30, 3.65), (60, 3.46),
];

/// A clock may read 0, which has no ratio. A sample counts as at least this many seconds.
const SHORTEST: f64 = 1e-12;

/// The least difference that counts. A smaller one is a tie however steady it is, as two copies of one program
/// can differ that much.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    /// The slower must take over this many times as long,
    pub ratio: f64,
    /// and over this many seconds more.
    pub seconds: f64,
}

/// How one entrant stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The runs show that it is faster, by more than the margin.
    Faster,
    /// The runs show that it is slower, by more than the margin.
    Slower,
    /// The runs do not tell them apart.
    Level,
}

/// One entrant's time over another's. It displays as `1.20 (1.16–1.24)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    ratio: f64,
    /// The true ratio lies within this factor of `ratio`, on either side. It is infinite for a single sample.
    uncertainty: f64,
    /// The margin, as one ratio.
    margin: f64,
}

impl Comparison {
    /// Compares samples that were taken in the same rounds, so that the machine's drift cancels. Rounds that only
    /// one of the two was in are left out. Each needs a sample.
    pub fn paired(own: &[f64], other: &[f64], margin: Margin) -> Self {
        let log = |seconds: &f64| seconds.max(SHORTEST).ln();
        let log_ratios = own.iter().zip(other).map(|(own, other)| log(own) - log(other)).collect();
        let (mean, half_width) = trimmed_mean(log_ratios);
        let faster = median(own).min(median(other)).max(SHORTEST);
        Self {
            ratio: mean.exp(),
            uncertainty: half_width.exp(),
            margin: margin.ratio.max(1.0 + margin.seconds / faster),
        }
    }

    /// Compares with a time from another run. Since then the machine has become `machine_slowdown` times as slow,
    /// and the `margin` has to cover whatever else has changed.
    pub fn unpaired(own: &[f64], saved: f64, machine_slowdown: f64, margin: Margin) -> Self {
        // Programs feel a change of machine unequally. So a faster one may use up only half of the margin, and
        // never makes a program that takes no longer look slower.
        let expected = saved * machine_slowdown.max(1.0 / margin.ratio.sqrt());
        Self::paired(own, &vec![expected; own.len()], margin)
    }

    /// How many times as long it takes.
    pub fn ratio(&self) -> f64 {
        self.ratio
    }

    /// The least and the greatest that the ratio may be, unless the samples are too few to tell.
    pub fn range(&self) -> Option<[f64; 2]> {
        const SAYS_NOTHING: f64 = 1_000.0;
        (self.uncertainty < SAYS_NOTHING).then_some([self.low(), self.high()])
    }

    /// Whether it is faster, slower or level.
    pub fn standing(&self) -> Standing {
        if self.looks_slower() && self.low() > 1.0 {
            Standing::Slower
        } else if self.ratio < 1.0 / self.margin && self.high() < 1.0 {
            Standing::Faster
        } else {
            Standing::Level
        }
    }

    /// Whether it looks slower, but the samples do not yet show it.
    pub fn is_suspect(&self) -> bool {
        self.looks_slower() && self.standing() == Standing::Level
    }

    /// Whether more samples would leave the standing as it is.
    pub(super) fn is_clear(&self) -> bool {
        let is_surely_level = self.high() < self.margin && self.low() > 1.0 / self.margin;
        self.standing() != Standing::Level || is_surely_level
    }

    fn looks_slower(&self) -> bool {
        self.ratio > self.margin
    }

    fn low(&self) -> f64 {
        self.ratio / self.uncertainty
    }

    fn high(&self) -> f64 {
        self.ratio * self.uncertainty
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&ratio_text(self.ratio, self.range()))
    }
}

/// A ratio with the range in which it lies, if that is known.
pub fn ratio_text(ratio: f64, range: Option<[f64; 2]>) -> String {
    let three_digits = |ratio: f64| match ratio {
        ..9.995 => format!("{ratio:.2}"),
        9.995..99.95 => format!("{ratio:.1}"),
        _ => format!("{ratio:.0}"),
    };
    match range.map(|ends| ends.map(three_digits)) {
        Some([low, high]) => format!("{} ({low}–{high})", three_digits(ratio)),
        None => format!("{} (unsure)", three_digits(ratio)),
    }
}

/// The mean of the middle of `values`, and half the width of its confidence interval, by Tukey and McLaughlin's
/// method. A few runs that were disturbed move neither.
fn trimmed_mean(mut values: Vec<f64>) -> (f64, f64) {
    values.sort_by(f64::total_cmp);
    // Up to a quarter is cut from each end, but three values are too few to spare any.
    let cut = values.len().saturating_sub(3) / 4;
    let middle = &values[cut..values.len() - cut];
    let mean = middle.iter().sum::<f64>() / middle.len() as f64;
    let freedom = middle.len().saturating_sub(1);
    let Some((_, t)) = STUDENTS_T.iter().rfind(|&&(least, _)| least <= freedom) else {
        return (mean, f64::INFINITY);
    };
    // For the scatter, a value that was cut counts as the nearest that was kept.
    let clamped: Vec<f64> = values.iter().map(|v| v.max(middle[0]).min(middle[freedom])).collect();
    let centre = clamped.iter().sum::<f64>() / clamped.len() as f64;
    let squares: f64 = clamped.iter().map(|value| (value - centre).powi(2)).sum();
    (mean, t * (squares / (middle.len() * freedom) as f64).sqrt())
}

/// The value that this `share` of `values` lies below, or 0 if there are none. Between two values it is
/// interpolated.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else { return 0.0 };
    let place = share * last as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

/// The time that is shown for an entrant with these samples.
pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// Where an entrant stands among others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// One more than the number of entrants that are clearly faster.
    pub rank: usize,
    /// Its time over that of the best, unless it is the best.
    pub to_best: Option<Comparison>,
}

impl Place {
    /// The ratio to the best.
    pub fn ratio(&self) -> f64 {
        self.to_best.map_or(1.0, |comparison| comparison.ratio)
    }

    /// The same with its range, for a table.
    pub fn ratio_text(&self) -> String {
        self.to_best.map_or("1".to_owned(), |comparison| comparison.to_string())
    }
}

/// The place of each entrant, given its `median` time and a way to `compare` it with another by their indices.
pub fn places(medians: &[f64], compare: impl Fn(usize, usize) -> Comparison) -> Vec<Place> {
    let all = 0..medians.len();
    let rank_of = |own: usize| {
        let others = all.clone().filter(|&other| other != own);
        1 + others.filter(|&other| compare(own, other).standing() == Standing::Slower).count()
    };
    let ranks: Vec<usize> = all.clone().map(rank_of).collect();
    let order =
        |&a: &usize, &b: &usize| ranks[a].cmp(&ranks[b]).then(medians[a].total_cmp(&medians[b]));
    let Some(best) = all.clone().min_by(order) else { return Vec::new() };
    all.map(|own| Place { rank: ranks[own], to_best: (own != best).then(|| compare(own, best)) })
        .collect()
}
