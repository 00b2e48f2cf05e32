//! The rules, on generated samples. No clock is read here.

use fastrand::Rng;

use super::*;

const MARGIN: Margin = Margin { ratio: 1.05, seconds: 0.0 };
const THRESHOLD: Margin = Margin { ratio: 1.25, seconds: 0.0 };
const TRIES: usize = 200;

/// A machine whose speed drifts, whose runs scatter, and on which one run in twenty takes up to twice as long.
struct Machine {
    rng: Rng,
    scatter: f64,
    slowdown: f64,
}

impl Machine {
    fn new(scatter: f64) -> Self {
        Self { rng: Rng::with_seed(7), scatter, slowdown: 1.0 }
    }

    fn run(&mut self, work: f64) -> f64 {
        // The sum of twelve uniform values is close to normal.
        let normal = (0..12).map(|_| self.rng.f64()).sum::<f64>() - 6.0;
        let disturbance = if self.rng.u32(..20) == 0 { 1.0 + self.rng.f64() } else { 1.0 };
        work * self.slowdown * disturbance * (self.scatter * normal).exp()
    }

    fn rounds(&mut self, works: &[f64], budget: Budget, margin: Margin) -> Rounds {
        let mut rounds = Rounds::new(works.len(), budget, margin);
        while let Some(order) = rounds.next_round(|_| None) {
            self.slowdown = 1.0 + self.rng.f64();
            for index in order {
                rounds.add(index, self.run(works[index]), 1);
            }
        }
        rounds
    }

    fn ranks(&mut self, works: &[f64], budget: Budget, margin: Margin) -> Vec<usize> {
        let rounds = self.rounds(works, budget, margin);
        let medians: Vec<f64> =
            (0..works.len()).map(|index| median(rounds.samples(index))).collect();
        let places = places(&medians, |own, other| rounds.compare(own, other));
        places.iter().map(|place| place.rank).collect()
    }

    /// How one entrant stands to a saved time of 1 s, with the three rounds that a slow program gets.
    fn against_saved(&mut self, work: f64) -> Standing {
        let slowdown = self.slowdown;
        let compare = |own: &[f64]| Comparison::unpaired(own, 1.0, slowdown, THRESHOLD);
        let mut rounds = Rounds::new(1, Budget::exactly(3), MARGIN);
        let mut own = Vec::new();
        while rounds.next_round(|_| (!own.is_empty()).then(|| compare(&own))).is_some() {
            own.push(self.run(work));
        }
        compare(&own).standing()
    }
}

fn count(mut is_so: impl FnMut() -> bool) -> usize {
    (0..TRIES).filter(|_| is_so()).count()
}

#[test]
fn copies_share_a_rank_however_noisy_the_machine_is() {
    for scatter in [0.0, 0.02, 0.1, 0.4] {
        let mut machine = Machine::new(scatter);
        for budget in [Budget::exactly(1), Budget::exactly(3), Budget::of(1e9, 30)] {
            let shared = count(|| machine.ranks(&[1.0; 4], budget, MARGIN) == [1; 4]);
            assert!(shared >= TRIES * 19 / 20, "{scatter}, {budget:?}: {shared}");
        }
    }
}

#[test]
fn a_fifth_more_work_ranks_behind() {
    for scatter in [0.0, 0.02, 0.08] {
        let mut machine = Machine::new(scatter);
        let behind =
            count(|| machine.ranks(&[1.0, 1.2, 1.0], Budget::of(1e9, 30), MARGIN) == [1, 3, 1]);
        assert!(behind >= TRIES * 19 / 20, "{scatter}: {behind}");
    }
}

#[test]
fn many_rounds_tell_three_hundredths_apart() {
    let (mut machine, margin) = (Machine::new(0.02), Margin { ratio: 1.015, seconds: 0.0 });
    let apart = count(|| machine.ranks(&[1.03, 1.0], Budget::of(1e9, 300), margin) == [2, 1]);
    assert!(apart >= TRIES * 19 / 20, "{apart}");
}

#[test]
fn one_sample_or_a_difference_within_the_margin_is_a_tie() {
    let mut steady = Machine::new(0.0);
    assert_eq!(steady.ranks(&[1.0, 100.0], Budget::exactly(1), MARGIN), [1, 1]);
    assert_eq!(steady.ranks(&[1.0, 1.03, 2.0], Budget::exactly(20), MARGIN), [1, 1, 3]);
    let start_up = Margin { seconds: 0.001, ..MARGIN };
    assert_eq!(steady.ranks(&[0.0005, 0.0009, 0.003], Budget::exactly(20), start_up), [1, 1, 3]);
    assert_eq!(steady.ranks(&[0.0, 0.0], Budget::exactly(5), MARGIN), [1, 1]);
}

#[test]
fn the_range_holds_the_true_ratio() {
    let mut machine = Machine::new(0.05);
    for rounds in [3, 5, 8, 20, 100] {
        let holds = count(|| {
            let rounds = machine.rounds(&[3.0, 1.0], Budget::exactly(rounds), MARGIN);
            rounds.compare(0, 1).range().is_none_or(|[low, high]| (low..high).contains(&3.0))
        });
        assert!(holds >= TRIES - 2, "{rounds}: {holds}");
    }
    let shown = |own: &[f64]| Comparison::paired(own, &[1.0; 4], MARGIN).to_string();
    assert_eq!(
        [shown(&[1.19, 1.2, 1.21, 1.2]), shown(&[250.0])],
        ["1.20 (1.15–1.25)", "250 (unsure)"]
    );
}

#[test]
fn an_entrant_stops_once_its_place_is_clear_or_its_share_is_spent() {
    let rounds =
        Machine::new(0.1).rounds(&[1.0, 1.0, 10.0, 1_000.0], Budget::of(1_000.0, 30), MARGIN);
    assert_eq!([0, 1, 2, 3].map(|index| rounds.samples(index).len()), [30, 30, 8, 3]);
}

#[test]
fn a_difference_that_looks_real_gets_more_rounds_than_the_budget_has() {
    let (mut machine, budget) = (Machine::new(0.05), Budget::of(0.0, 30));
    let apart = count(|| machine.ranks(&[1.0, 2.0], budget, MARGIN) == [1, 2]);
    assert!(apart >= TRIES * 19 / 20, "{apart}");
}

#[test]
fn a_saved_time_tells_a_slower_program_from_a_slower_machine() {
    for slowdown in [0.9, 1.0, 2.0] {
        let mut machine = Machine { slowdown, ..Machine::new(0.04) };
        assert_eq!(count(|| machine.against_saved(1.0) == Standing::Slower), 0);
        let found = count(|| machine.against_saved(1.5) == Standing::Slower);
        assert!(found >= TRIES * 19 / 20, "{slowdown}: {found}");
    }
    // Only the yardstick has become faster.
    assert_eq!(Comparison::unpaired(&[1.0; 5], 1.0, 0.3, THRESHOLD).standing(), Standing::Level);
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
        if let Some(found) = exponent(&points) {
            assert!((2.7..3.3).contains(&found), "{points:?}: {found}");
            given += 1;
        }
    }
    assert!(given > TRIES / 5, "{given}");
}

#[test]
fn too_few_or_too_close_sizes_give_no_exponent() {
    assert_eq!(exponent(&cubic(&[500, 1_000])), None);
    assert_eq!(exponent(&cubic(&[1_000, 1_500, 2_000])), None);
    assert_eq!(exponent(&[(1.0, 0.0), (3.0, 1.0), (9.0, 2.0)]), None);
    assert!((exponent(&cubic(&[30, 100, 300])).unwrap() - 3.0).abs() < 1e-9);
}

#[test]
fn a_forecast_follows_the_last_times() {
    assert!((forecast(&cubic(&[10, 500, 1_000]), 2_000.0) - 8.0).abs() < 1e-9);
    assert_eq!([forecast(&[], 5.0), forecast(&[(1.0, 1.0)], 3.0)], [0.0, 9.0]);
}
