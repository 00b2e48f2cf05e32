//! The race, on a clock that only the strategies under test move.

use std::cell::Cell;
use std::error::Error as _;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use sumprod::crosscheck::Fault;
use sumprod::race::{Clock, Curve, Heap, Questioning, Race, RaceError, Results};
use sumprod::workload::Workload;
use sumprod::{Error, Pair, Progress, Question, Strategy, strategies};

use crate::{Mine, mistake, right, size};

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Each reading takes a microsecond, so that is what a built-in strategy takes.
const CLOCK: Clock = Clock { now: || pass(1), cpu: None, shortest: Duration::ZERO };
const PATIENT: Duration = Duration::from_secs(600);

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
    let race = Race::new(Workload::uva).clock(CLOCK, PATIENT).sizes([60, 10, 30]);
    entrants.iter().fold(race, |race, &mine| race.entrant(move || mine))
}

fn yours(results: &Results) -> &[Curve] {
    &results.curves[strategies::compiled().len()..]
}

fn sizes(curve: &Curve) -> Vec<u32> {
    curve.points.iter().map(|point| point.size).collect()
}

#[test]
fn copies_tie_and_a_little_more_work_ranks_behind() {
    let entrants =
        [cubic::<100>, cubic::<103>, cubic::<100>].map(|solve| Mine { solve, ..Mine::RIGHT });
    let results = race(&entrants).run().unwrap();
    let points: Vec<_> = yours(&results).iter().map(|curve| curve.points[1]).collect();
    let behind_built_ins = points.iter().map(|point| point.rank - strategies::compiled().len());
    assert_eq!(behind_built_ins.collect::<Vec<_>>(), [1, 3, 1]);
    let is_slower = points.iter().map(|point| Some(point.ratio_to_first?.is_above(1.02)));
    assert_eq!(is_slower.collect::<Vec<_>>(), [None, Some(true), Some(false)]);
    assert!((results.curve("mine").unwrap().exponent().unwrap() - 3.0).abs() < 0.01);
    assert_eq!(points[0].time, Duration::from_micros(27_001));
    assert!(points.iter().all(|point| point.judge.is_some()));

    let table = results.to_string();
    for part in
        ["mine (3)", "27001 (27001–27001)", "ratio to mine", "1.03 (1.03–1.03)", " 10 to 60"]
    {
        assert!(table.contains(part), "{part} in {table}");
    }
    assert!(!table.contains("heap") && table.contains("debug build") == cfg!(debug_assertions));
}

#[test]
fn the_lesser_of_the_two_clocks_counts() {
    let slow = Mine { solve: cubic::<100>, ..Mine::RIGHT };
    let half: fn() -> Duration = || NOW.get() / 2;
    for (cpu, microseconds) in [(half, 501), (|| NOW.get() * 2, 1_001)] {
        let results =
            race(&[slow]).clock(Clock { cpu: Some(cpu), ..CLOCK }, PATIENT).run().unwrap();
        assert_eq!(yours(&results)[0].points[0].time, Duration::from_micros(microseconds));
    }
}

#[test]
fn a_refusal_costs_only_its_size() {
    let results =
        race(&[Mine { takes: |question| size(question) != 10, ..Mine::RIGHT }]).run().unwrap();
    let curve = &yours(&results)[0];
    assert_eq!((sizes(curve), curve.refusals[0].size), (vec![30, 60], 10));
    assert!(results.to_string().contains("refuses"));
    assert!(matches!(race(&[]).sizes([10, 2]).run(), Err(RaceError::Workload { size: 2, .. })));
}

type Lapse = fn() -> Result<Vec<Pair>, Error>;

/// Is right but for one call at the size 30, and borrows a built-in's name.
#[derive(Clone)]
struct Lapsing {
    calls: Arc<AtomicU32>,
    bad_call: u32,
    lapse: Lapse,
}

impl Lapsing {
    fn new(bad_call: u32, lapse: Lapse) -> Self {
        Self { calls: Arc::default(), bad_call, lapse }
    }

    fn race(&self, call_limit: Duration) -> Result<Results, RaceError> {
        let mine = self.clone();
        // On a real clock, quick calls come many in a row.
        race(&[])
            .sizes([10, 30])
            .clock(Clock::SYSTEM, call_limit)
            .entrant(move || mine.clone())
            .run()
    }
}

impl Strategy for Lapsing {
    fn name(&self) -> &str {
        "sparse"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let is_bad = size(question) == 30 && self.calls.fetch_add(1, Relaxed) == self.bad_call;
        if is_bad { (self.lapse)() } else { right(question) }
    }
}

const LAPSES: [(Lapse, &str); 3] = [
    (|| Ok(Vec::new()), "differs from"),
    (|| Err(Error::Custom("ouch".to_owned())), "fails: ouch"),
    (|| panic!("ouch"), "panics at"),
];

#[test]
fn a_lapse_in_any_call_ends_the_race_with_the_table_so_far() {
    for (bad_call, (lapse, words)) in
        [0, 1, 2, 3, 4, 9, 12, 14, 15].into_iter().zip(LAPSES.iter().cycle())
    {
        let error = Lapsing::new(bad_call, *lapse).race(PATIENT).unwrap_err();
        let RaceError::Strategy { size: 30, so_far, .. } = &error else { panic!("{error}") };
        assert!(so_far.curves.iter().all(|curve| sizes(curve) == [10]));
        let named = format!("{} {words}", yours(so_far)[0].name);
        assert!(error.to_string().contains(&named) && error.source().is_some(), "{error}");
        assert!(!error.to_string().contains("sparse differs from sparse"));
    }
}

#[test]
fn a_hang_ends_the_race() {
    let hang: Lapse = || loop {
        std::thread::park();
    };
    let error = Lapsing::new(5, hang).race(Duration::from_secs(2)).unwrap_err();
    let RaceError::Strategy { size: 30, source, so_far, .. } = error else { panic!("{error}") };
    let found = source.disagreement().unwrap();
    assert!(matches!(found.fault, Fault::Hangs(_)) && found.strategy == yours(&so_far)[0].name);
}

#[test]
fn a_workload_and_a_comparison_see_a_later_lapse_too() {
    let workload = Workload::uva(30).unwrap();
    for (lapse, _) in LAPSES {
        let mine = Lapsing::new(2, lapse);
        assert_eq!(mistake(workload.entrant(move || mine.clone())).strategy, "sparse (2)");

        let mine = Lapsing::new(2, lapse);
        let mut questioning = Questioning::new(&[&Mine::RIGHT, &mine], CLOCK, &Progress::default());
        questioning.ask(&workload.question()).unwrap();
        assert_eq!(mistake(questioning.finish()).strategy, "sparse");
    }
}

#[test]
fn growing_sizes_end_a_slow_curve_before_it_takes_long() {
    // A point's size is the one that was asked for, and so is that of the forecast.
    let doubled = |size| Workload::uva(if size <= 100 { 2 * size } else { 2 });
    let slow = Mine { solve: cubic::<10>, ..Mine::RIGHT };
    let results = Race::new(doubled).clock(CLOCK, PATIENT).entrant(move || slow).run().unwrap();
    let curve = &yours(&results)[0];
    assert_eq!((sizes(curve), curve.too_slow_from), (vec![10, 30], Some(100)), "{results}");
    // A lone built-in strategy has nobody left to run against at the third size.
    assert_eq!(results.curves[0].points.len(), 2 + usize::from(strategies::compiled().len() > 1));
    assert!(Race::new(|_| Workload::uva(2)).run().is_err());
}

#[test]
fn an_allocator_that_is_not_installed_is_an_error() {
    static HEAP: Heap = Heap::system();
    assert!(matches!(race(&[]).heap(&HEAP).run(), Err(RaceError::HeapIsNotGlobal)));
}
