//! The statistics.

use distrs::StudentsT;

/// The mean of the middle values, by Tukey and McLaughlin's method. A few values that lie far out move neither it
/// nor its error.
pub(super) struct TrimmedMean {
    pub mean: f64,
    standard_error: f64,
    kept: usize,
}

impl TrimmedMean {
    /// There is at least one value.
    pub fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let cut = cut_from_each_end(values.len());
        let middle = &values[cut..values.len() - cut];
        let kept = middle.len();

        // For the scatter, a value that was cut counts as the nearest that was kept.
        let clamped: Vec<f64> =
            values.iter().map(|v| v.clamp(middle[0], middle[kept - 1])).collect();
        let centre = mean(&clamped);
        let squares: f64 = clamped.iter().map(|value| (value - centre).powi(2)).sum();
        let standard_error = (squares / (kept * (kept - 1)) as f64).sqrt();
        Self { mean: mean(middle), standard_error, kept }
    }

    /// What to expect of so many values, if they are normal with this standard `deviation`.
    pub fn expected(count: usize, deviation: f64) -> Self {
        let kept = count - 2 * cut_from_each_end(count);
        /// Trimming adds about a tenth to the error.
        const COST_OF_TRIMMING: f64 = 1.1;
        let standard_error = COST_OF_TRIMMING * deviation / (count as f64).sqrt();
        Self { mean: 0.0, standard_error, kept }
    }

    /// Half the width of the interval that misses the true mean with this `chance`. It is infinite for one value.
    pub fn half_width(&self, chance: f64) -> f64 {
        match self.kept - 1 {
            0 => f64::INFINITY,
            freedom => StudentsT::ppf(1.0 - chance / 2.0, freedom as f64) * self.standard_error,
        }
    }
}

/// Up to a quarter, but three values are too few to spare any.
fn cut_from_each_end(count: usize) -> usize {
    count.saturating_sub(3) / 4
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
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

/// The lower quartile of these `times`. A slow spell of the machine only ever adds time, and may last for most of them.
pub fn outside_slow_spells(times: &[f64]) -> f64 {
    quantile(times, 0.25)
}

/// The middle of `values`, or 0 if there are none.
pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}
