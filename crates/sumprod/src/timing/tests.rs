//! The rules, on generated samples. No clock is read here.

use std::convert::Infallible;

use fastrand::Rng;

use super::*;

const MARGIN: f64 = 1.05;
const TRIES: usize = 200;

/// It buys no round beyond those that show a fifth more work.
const BARE: Budget = Budget { least_rounds: 3, sure_ratio: 1.2, seconds: 0.0, most_rounds: 30 };

/// A machine whose speed drifts, whose runs scatter, and on which one run in twenty takes up to twice as long.
struct Machine {
    rng: Rng,
    scatter: f64,
}

struct Table {
    samples: Vec<Vec<f64>>,
    times: Vec<f64>,
    places: Vec<Place>,
}

impl Machine {
    fn new(scatter: f64) -> Self {
        Self { rng: Rng::with_seed(7), scatter }
    }

    fn run(&mut self, work: f64) -> f64 {
        // The sum of twelve uniform values is close to normal.
        let normal = (0..12).map(|_| self.rng.f64()).sum::<f64>() - 6.0;
        let disturbance = if self.rng.u32(..20) == 0 { 1.0 + self.rng.f64() } else { 1.0 };
        work * disturbance * (self.scatter * normal).exp()
    }

    fn table(&mut self, works: &[f64], budget: Budget, margin: f64) -> Table {
        let drift: Vec<f64> = (0..budget.most_rounds).map(|_| 1.0 + self.rng.f64()).collect();
        let Ok(samples) = take_samples(works.len(), 0..0, budget, |Run { entrant, round }| {
            let seconds = self.run(works[entrant]) * round.map_or(1.0, |round| drift[round]);
            Ok::<_, Infallible>(Some(Sample { seconds, calls: 1 }))
        });
        let times = times(&samples.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let estimates = times.iter().zip(&samples);
        let estimates = estimates.map(|(&seconds, samples)| Estimate { seconds, samples });
        let places = places(&estimates.collect::<Vec<_>>(), margin, 0.0);
        Table { samples, times, places }
    }

    fn ranks(&mut self, works: &[f64], budget: Budget, margin: f64) -> Vec<usize> {
        self.table(works, budget, margin).places.iter().map(|place| place.rank).collect()
    }
}

fn count(mut is_so: impl FnMut() -> bool) -> usize {
    (0..TRIES).filter(|_| is_so()).count()
}

#[test]
fn a_table_agrees_with_its_own_times_at_any_noise() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2_000 {
        let mut machine = Machine { scatter: rng.f64().powi(3), rng: rng.fork() };
        let spread = 4.0 * rng.f64().powi(2);
        let works: Vec<f64> = (0..rng.usize(1..8)).map(|_| (spread * rng.f64()).exp()).collect();
        let budget = Budget { least_rounds: rng.usize(1..4), seconds: 200.0 * rng.f64(), ..BARE };
        let Table { times, places, .. } = machine.table(&works, budget, MARGIN);

        let best = times.iter().copied().fold(f64::INFINITY, f64::min);
        let is_told_busy = places.iter().any(|place| place.is_in_doubt);
        for (time, place) in times.iter().zip(&places) {
            assert_eq!(place.ratio.value, time / best);
            assert!(!place.ratio.is_above(time / best) && !place.ratio.is_below(time / best));
            for (other_time, other) in times.iter().zip(&places) {
                assert!(time <= other_time || place.rank >= other.rank, "{times:?} {places:?}");
                let is_hidden = place.rank == other.rank && time / other_time > 1.1;
                assert!(is_told_busy || !is_hidden, "{times:?} {places:?}");
            }
        }
    }
}

#[test]
fn a_class_of_copies_shares_a_rank() {
    for scatter in [0.02, 0.05, 0.1, 0.4] {
        let mut machine = Machine::new(scatter);
        let parted = count(|| machine.ranks(&[1.0; 30], BARE, MARGIN) != [1; 30]);
        assert!(parted <= TRIES / 100, "{scatter}: {parted}");
    }
}

#[test]
fn a_fifth_more_work_ranks_behind() {
    let budget = Budget { seconds: 100.0, ..BARE };
    for scatter in [0.0, 0.02, 0.05] {
        let mut machine = Machine::new(scatter);
        let works = [1.0, 1.0, 1.2, 1.0, 1.0];
        let behind = count(|| machine.ranks(&works, budget, MARGIN) == [1, 1, 5, 1, 1]);
        assert!(behind >= TRIES * 19 / 20, "{scatter}: {behind}");
    }
}

#[test]
fn many_rounds_tell_three_hundredths_apart() {
    let (mut machine, budget) =
        (Machine::new(0.02), Budget { seconds: 1e3, most_rounds: 300, ..BARE });
    let apart = count(|| machine.ranks(&[1.03, 0.01, 1.0], budget, 1.015) == [3, 1, 2]);
    assert!(apart >= TRIES * 19 / 20, "{apart}");
}

#[test]
fn one_sample_a_tick_or_a_difference_within_the_margin_is_a_tie() {
    let ranks = |times: &[f64], rounds: usize, tick: f64| {
        let samples: Vec<_> = times.iter().map(|&seconds| vec![seconds; rounds]).collect();
        let estimates = samples.iter().map(|samples| Estimate { seconds: samples[0], samples });
        let places = places(&estimates.collect::<Vec<_>>(), MARGIN, tick);
        places.iter().map(|place| place.rank).collect::<Vec<_>>()
    };
    assert_eq!(ranks(&[1.0, 100.0], 1, 0.0), [1, 1]);
    assert_eq!(ranks(&[1.0, 1.03, 1.06, 2.0], 20, 0.0), [1, 1, 3, 4]);
    assert_eq!(ranks(&[0.5, 1.4, 3.0], 20, 1.0), [1, 1, 3]);
    assert_eq!(ranks(&[0.0, 0.0], 5, 0.0), [1, 1]);
}

#[test]
fn all_the_ranges_of_a_table_hold_the_truth_in_99_of_100() {
    let works = [1.0, 1.0, 1.0, 1.1, 1.3, 3.0, 3.0, 50.0];
    for scatter in [0.02, 0.1, 0.4] {
        let mut machine = Machine::new(scatter);
        let mut misses = || {
            let Table { places, .. } = machine.table(&works, BARE, MARGIN);
            let best = places.iter().position(|place| place.ratio == Ratio::ONE).unwrap();
            let truths = works.iter().map(|work| work / works[best]);
            places
                .iter()
                .zip(truths)
                .any(|(place, truth)| place.ratio.is_above(truth) || place.ratio.is_below(truth))
        };
        let missed: usize = (0..5).map(|_| count(&mut misses)).sum();
        assert!(missed <= 5 * TRIES / 100, "{scatter}: {missed}");
    }
}

#[test]
fn the_rounds_go_to_the_close_and_the_cheap() {
    let budget = Budget { seconds: 200.0, ..BARE };
    let Table { samples, .. } = Machine::new(0.0).table(&[1.0, 1.0, 10.0], budget, MARGIN);
    assert_eq!(samples.iter().map(Vec::len).collect::<Vec<_>>(), [30, 30, 10]);
    let Table { samples, .. } = Machine::new(0.0).table(&[1e3, 1e3, 1e6], budget, MARGIN);
    assert!(samples[0].len() > 10 && samples[2].len() == 3, "{samples:?}");
}

#[test]
fn an_entrant_that_fails_is_not_run_again() {
    for failing_run in 1..8 {
        let mut runs = 0;
        let Ok(samples) = take_samples(2, 0..0, Budget { seconds: 1e3, ..BARE }, |run| {
            runs += run.entrant;
            let has_failed = run.entrant == 1 && runs == failing_run;
            Ok::<_, Infallible>((!has_failed).then_some(Sample { seconds: 1.0, calls: 1 }))
        });
        assert!(runs == failing_run && samples[0].len() >= 10);
    }
}

#[test]
fn a_trend_agrees_with_its_figure_and_its_threshold() {
    let mut rng = Rng::with_seed(1);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..2_000 {
        let mut machine = Machine { scatter: rng.f64().powi(4), rng: rng.fork() };
        let (work, threshold) = ((2.0 * rng.f64() - 1.0).exp(), 1.0 + rng.f64() / 2.0);
        let samples: Vec<f64> = (0..rng.usize(1..20)).map(|_| machine.run(work)).collect();
        let own = Estimate { seconds: times(&[&samples])[0], samples: &samples };
        let ratio = Ratio::to_saved(own, 1.0, Precision::of_ranges(10, 0.0));
        let trend = Trend::of(ratio, threshold);
        let agrees = match trend {
            Trend::Slower => own.seconds > threshold && work > threshold,
            Trend::Faster => own.seconds < 1.0 / threshold && work < 1.0,
            Trend::Unchanged => {
                let allows_no_change = own.seconds >= 1.0 / threshold || !ratio.is_below(1.0);
                own.seconds < threshold && allows_no_change
            }
            Trend::TooNoisy => !ratio.is_above(threshold) && !ratio.is_below(threshold),
        };
        assert!(agrees, "{trend:?} at {ratio}, for {work} and {threshold}");
        seen.insert(trend);
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn a_ratio_shows_its_range() {
    let shown = [(1.2, Some([1.15, 1.25])), (250.0, None), (1.0, None)];
    assert_eq!(
        shown.map(|(value, range)| Ratio::new(value, range).to_string()),
        ["1.20 (1.15–1.25)", "250 (unsure)", "1"]
    );
}

fn cubic(sizes: &[u32]) -> Vec<(f64, f64)> {
    sizes.iter().map(|&size| (size.into(), 1e-9 * f64::from(size).powi(3))).collect()
}

#[test]
fn an_exponent_is_close_to_the_truth_or_is_left_out() {
    let (mut rng, mut given) = (Rng::with_seed(1), 0);
    for _ in 0..TRIES {
        let mut points = cubic(&[200, 300, 500, 1_000, 1_500, 2_000, 3_000][..rng.usize(1..=7)]);
        let disturbed = rng.usize(..points.len());
        points[disturbed].1 *= [1.0, 1.1, 2.0, 4.0][rng.usize(..4)];
        if let Ok(found) = exponent(&points) {
            assert!((2.7..3.3).contains(&found), "{points:?}: {found}");
            given += 1;
        }
    }
    assert!(given > TRIES / 5, "{given}");
}

#[test]
fn a_missing_exponent_has_its_reason() {
    assert_eq!(exponent(&cubic(&[500, 1_000])), Err(NoExponent::TooFewSizes));
    assert_eq!(exponent(&cubic(&[1_000, 1_500, 2_000])), Err(NoExponent::TooFewSizes));
    assert_eq!(exponent(&[(1.0, 0.0), (3.0, 1.0), (9.0, 2.0)]), Err(NoExponent::PoorFit));
    assert!((exponent(&cubic(&[30, 100, 300])).unwrap() - 3.0).abs() < 1e-9);
}

#[test]
fn a_forecast_follows_the_last_times() {
    assert!((forecast(&cubic(&[10, 500, 1_000]), 2_000.0) - 8.0).abs() < 1e-9);
    assert_eq!([forecast(&[], 5.0), forecast(&[(1.0, 1.0)], 3.0)], [0.0, 9.0]);
}
