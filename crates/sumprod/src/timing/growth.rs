//! How a time grows with the size. A point is a size and its seconds, and points ascend by size.

use std::fmt;

/// The default sizes. They lie closest where quadratic and cubic methods pass from milliseconds to seconds.
#[rustfmt::skip]
pub const SIZES: [u32; 20] = [
    10, 30, 100, 200, 300, 500, 1_000, 1_500, 2_000, 3_000, 5_000, 10_000, 20_000, 50_000, 100_000,
    1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 4_000_000_000,
];

/// The exponent is fitted to the sizes within this factor of the largest, since lower terms fade as the size
/// grows. A shorter stretch would mostly show where the caches run out.
const FITTED_SPAN: f64 = 5.0;

/// A line passes through any two points, so they say nothing of its fit.
const LEAST_SIZES: usize = 3;

/// However well the points happen to line up, each time is taken to be unsure by this share of itself.
const LEAST_SCATTER: f64 = 0.08;

/// A fit is poor if its exponent has a larger standard error than this.
const MOST_ERROR: f64 = 0.13;

/// Why some times have no exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoExponent {
    /// There are fewer than three sizes, or they lie too close together.
    TooFewSizes,
    /// The times lie too far from any one power of the size.
    PoorFit,
}

impl fmt::Display for NoExponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooFewSizes => "too few sizes",
            Self::PoorFit => "no one power fits",
        })
    }
}

impl std::error::Error for NoExponent {}

/// The k for which the time grows as size^k.
///
/// # Errors
///
/// If the points do not tell it.
pub fn exponent(points: &[(f64, f64)]) -> Result<f64, NoExponent> {
    let largest = points.last().map_or(0.0, |&(size, _)| size);
    let within_span = points.iter().filter(|&&(size, _)| size * FITTED_SPAN >= largest).count();
    let first = points.len().checked_sub(within_span.max(LEAST_SIZES));
    let line = Line::through(&points[first.ok_or(NoExponent::TooFewSizes)?..]);
    if line.slope_error(LEAST_SCATTER) > MOST_ERROR {
        Err(NoExponent::TooFewSizes)
    } else if line.slope_error(line.scatter) <= MOST_ERROR {
        Ok(line.slope)
    } else {
        Err(NoExponent::PoorFit)
    }
}

/// About how many seconds a run of this `size` will take, from the last two points.
pub fn forecast(points: &[(f64, f64)], size: f64) -> f64 {
    /// Most methods look at every pair.
    const USUAL_EXPONENT: f64 = 2.0;
    let Some(&(last_size, last_seconds)) = points.last() else { return 0.0 };
    let exponent = match points.last_chunk::<2>() {
        // Noise can give two points any slope, and no method is that flat or that steep.
        Some(last_two) => Line::through(last_two).slope.clamp(0.5, 4.0),
        None => USUAL_EXPONENT,
    };
    last_seconds * (size / last_size).powf(exponent)
}

/// A least-squares line, on log-log axes.
struct Line {
    slope: f64,
    /// How far a point typically lies from the line.
    scatter: f64,
    spread_of_sizes: f64,
}

impl Line {
    fn through(points: &[(f64, f64)]) -> Self {
        let count = points.len() as f64;
        let mean_x = points.iter().map(|(size, _)| size.ln()).sum::<f64>() / count;
        let mean_y = points.iter().map(|(_, seconds)| seconds.ln()).sum::<f64>() / count;
        let centred: Vec<(f64, f64)> = points
            .iter()
            .map(|(size, seconds)| (size.ln() - mean_x, seconds.ln() - mean_y))
            .collect();

        let spread_of_sizes: f64 = centred.iter().map(|(x, _)| x * x).sum();
        let slope = centred.iter().map(|(x, y)| x * y).sum::<f64>() / spread_of_sizes;
        let misses: f64 = centred.iter().map(|(x, y)| (y - slope * x).powi(2)).sum();
        // Two of the points go into fixing the line.
        let scatter = (misses / (count - 2.0)).sqrt();
        Self { slope, scatter, spread_of_sizes }
    }

    /// The standard error of the slope, if the points have this `scatter`.
    fn slope_error(&self, scatter: f64) -> f64 {
        scatter / self.spread_of_sizes.sqrt()
    }
}
