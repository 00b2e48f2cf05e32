//! The race, on a clock that only the strategies under test move.

use std::cell::Cell;
use std::time::Duration;

use sumprod::race::{Clock, Curve, End, Heap, Race, RaceError, Results};
use sumprod::workload::Workload;
use sumprod::{Error, Pair, Question, strategies};

use crate::{Mine, right};

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Each reading takes a microsecond, so that is what a built-in strategy takes.
const CLOCK: Clock = Clock { now: || pass(1), shortest: Duration::ZERO };

fn pass(microseconds: u64) -> Duration {
    NOW.set(NOW.get() + Duration::from_micros(microseconds));
    NOW.get()
}

/// Takes `HUNDREDTHS` of a microsecond for each step of size³.
fn cubic<const HUNDREDTHS: u64>(question: &Question) -> Result<Vec<Pair>, Error> {
    pass(question.game().board().width().pow(3) * HUNDREDTHS / 100);
    right(question)
}

fn race(entrants: &[Mine]) -> Race<'static> {
    let race = Race::new(Workload::uva).clock(CLOCK).sizes([60, 10, 30]);
    entrants.iter().fold(race, |race, &mine| race.entrant(move || mine))
}

fn yours(results: &Results) -> &[Curve] {
    &results.curves[strategies::compiled().len()..]
}

#[test]
fn copies_tie_and_a_little_more_work_ranks_behind() {
    let entrants =
        [cubic::<100>, cubic::<103>, cubic::<100>].map(|solve| Mine { solve, ..Mine::RIGHT });
    let results = race(&entrants).run().unwrap();
    let behind_built_ins = |curve: &Curve| curve.points[1].rank() - strategies::compiled().len();
    assert_eq!(yours(&results).iter().map(behind_built_ins).collect::<Vec<_>>(), [1, 3, 1]);
    assert!((yours(&results)[0].exponent().unwrap() - 3.0).abs() < 0.01);
    assert_eq!(yours(&results)[0].points[1].time, Duration::from_micros(27_001));
    assert!(
        yours(&results).iter().all(|curve| curve.points.iter().all(|point| point.judge.is_some()))
    );

    let table = results.to_string();
    assert!(table.contains("(3)") && table.contains("27001 (27001–27001)"), "{table}");
    assert!(table.contains(" 10 30 60") && !table.contains("heap"), "{table}");
}

#[test]
fn a_refusal_ends_one_curve_and_a_wrong_answer_the_race() {
    let small = Mine { takes: |question| question.game().max() < Some(30), ..Mine::RIGHT };
    let results = race(&[small, Mine::RIGHT]).run().unwrap();
    let [small, other] = yours(&results) else { panic!() };
    assert_eq!((small.points.len(), other.points.len()), (1, 3));
    assert!(matches!(small.end, Some(End::Refused { size: 30, .. })) && other.end.is_none());
    assert!(results.to_string().contains("30, which it refuses"));

    let wrong = Mine { solve: |question| Ok(right(question)?.split_off(1)), ..Mine::RIGHT };
    assert!(matches!(race(&[wrong]).run(), Err(RaceError::Check(_))));
    assert!(matches!(race(&[]).sizes([10, 2]).run(), Err(RaceError::Workload(_))));
}

#[test]
fn growing_sizes_end_a_slow_curve_before_it_takes_long() {
    let up_to_100 = |size| Workload::uva(if size <= 100 { size } else { 2 });
    let slow = Mine { solve: cubic::<100>, ..Mine::RIGHT };
    let results = Race::new(up_to_100).clock(CLOCK).entrant(move || slow).run().unwrap();
    assert!(matches!(yours(&results)[0].end, Some(End::Slow { size: 100 })), "{results}");
    // A lone built-in strategy has nobody left to run against at the third size.
    assert_eq!(results.curves[0].points.len(), 2 + usize::from(strategies::compiled().len() > 1));
    assert!(Race::new(|_| Workload::uva(2)).run().is_err());
}

#[test]
fn an_allocator_that_is_not_installed_gives_no_figure() {
    static HEAP: Heap = Heap::system();
    let results = race(&[]).heap(&HEAP).run().unwrap();
    assert_eq!(results.curves[0].points[0].heap, None);
}
