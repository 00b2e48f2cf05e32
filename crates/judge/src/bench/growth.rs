//! How a program's time grows with the size.

use super::measurement::Measurement;
use super::record::ProgramResults;

/// A time tells of the algorithm once it is this many times the program's start-up time.
const DWARFS: f64 = 10.0;

/// The exponent is fitted to the sizes within this factor of the largest, since lower terms fade as
/// the size grows. A shorter stretch would mostly show where the caches run out.
const FITTED_SPAN: f64 = 5.0;

/// With fewer sizes, or over a smaller factor, noise would swamp the fit.
const LEAST_SIZES: usize = 3;
const LEAST_SPAN: f64 = 2.0;

/// Whether most of `seconds` went into starting the program.
pub fn is_mostly_start(program: &ProgramResults, seconds: f64) -> bool {
    program.start_seconds().is_some_and(|start| seconds < 2.0 * start)
}

/// The k for which the work grows as size^k, if enough sizes show it.
pub(super) fn exponent(program: &ProgramResults) -> Option<f64> {
    // Files of many cases differ in more than their size.
    let start =
        program.start_seconds().filter(|_| !program.results.iter().any(Measurement::is_batch))?;
    let mut fitted: Vec<(f64, f64)> = Vec::new();
    let is_enough = |fitted: &[(f64, f64)]| {
        fitted.len() >= LEAST_SIZES && fitted[0].0 >= LEAST_SPAN * fitted[fitted.len() - 1].0
    };
    for (size, seconds) in program.points().rev().take_while(|&(_, time)| time >= DWARFS * start) {
        if is_enough(&fitted) && fitted[0].0 > FITTED_SPAN * size {
            break;
        }
        fitted.push((size, seconds - start));
    }
    is_enough(&fitted).then(|| slope(&fitted))
}

/// About how many seconds of CPU time the program will take at `size`, from its last two times.
pub(super) fn forecast(program: &ProgramResults, size: u32) -> f64 {
    let point = |result: &Measurement| Some((f64::from(result.size), result.cpu_seconds?));
    let latest = Vec::from_iter(program.results.iter().rev().filter_map(point).take(2));
    let Some(&(last_size, last_seconds)) = latest.first() else { return 0.0 };
    let start = program.start.as_ref().and_then(|start| start.cpu_seconds).unwrap_or(0.0);
    let exponent = match latest[..] {
        [_, (_, before)] if before > 0.0 && last_seconds > 2.0 * start => {
            slope(&latest).clamp(0.5, 4.0)
        }
        // Noise is all that the times show so far.
        _ => 0.0,
    };
    start + (last_seconds - start).max(0.0) * (f64::from(size) / last_size).powf(exponent)
}

/// The slope of the least-squares line through `points`, on log-log axes.
fn slope(points: &[(f64, f64)]) -> f64 {
    let logs = Vec::from_iter(points.iter().map(|(x, y)| (x.ln(), y.ln())));
    let mean_x = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    let covariance: f64 = logs.iter().map(|(x, y)| (x - mean_x) * y).sum();
    let variance: f64 = logs.iter().map(|(x, _)| (x - mean_x).powi(2)).sum();
    covariance / variance
}

#[cfg(test)]
mod tests {
    use super::super::measurement::tests::timed;
    use super::super::record::Kind;
    use super::*;

    /// A program that takes 10 ms to start, and 1 ns for each step of size³.
    fn cubic(sizes: &[u32]) -> ProgramResults {
        let result = |size| timed(size, &[0.01 + 1e-9 * f64::from(size).powi(3)]);
        let results = sizes.iter().copied().map(result).collect();
        ProgramResults {
            start: Some(result(2)),
            results,
            ..ProgramResults::new("cubic", Kind::Peer)
        }
    }

    #[test]
    fn the_start_does_not_bend_the_exponent() {
        let found = exponent(&cubic(&[10, 100, 500, 700, 1_000])).unwrap();
        assert!((found - 3.0).abs() < 1e-3, "{found}");
    }

    #[test]
    fn one_slow_size_at_the_top_does_not_decide_the_exponent() {
        let mut program = cubic(&[500, 1_000, 2_000, 3_000]);
        program.results.push(timed(5_000, &[1.6 * 125.0]));
        assert!((3.0..3.3).contains(&exponent(&program).unwrap()));
    }

    #[test]
    fn too_few_or_too_close_sizes_give_no_exponent() {
        assert_eq!(exponent(&cubic(&[10, 100, 300, 500, 1_000])), None);
        assert_eq!(exponent(&cubic(&[1_000, 1_100, 1_200, 1_300])), None);
        assert!(exponent(&cubic(&[600, 1_000, 1_100, 1_200, 1_300])).is_some());
    }

    #[test]
    fn a_forecast_follows_the_last_times() {
        assert!((7.0..9.0).contains(&forecast(&cubic(&[500, 1_000]), 2_000)));
        assert!(forecast(&cubic(&[10, 30]), 100) < 0.02);
    }
}
