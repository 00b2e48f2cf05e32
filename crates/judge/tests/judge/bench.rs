//! The rules of `bench`: who is accepted, the rank, and what a baseline compares.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use fastrand::Rng;
use sumprod::strategies;
use sumprod_judge::bench::{
    Baseline, Bench, Conditions, Entrant, Input, Inputs, Machine, Record, Request, Status,
};
use sumprod_judge::{Case, Contest, Error, Judge, Limits, Problem};

use crate::generated::{Generated, Habit, answered};
use crate::{cases, judge};

/// A machine whose yardstick always takes these seconds.
struct Steady(f64);

impl Conditions for Steady {
    fn yardstick(&self, _: u32) -> f64 {
        self.0
    }

    fn pause(&self, _: Duration) {}
}

struct Setup {
    judge: Judge,
    request: Request,
    baseline: Option<Baseline>,
    machine: Steady,
}

impl Setup {
    /// UVa up to N = 40, with growth measured inside that range and past it.
    fn new() -> Self {
        let judge = judge(Contest::Uva.problem().with_sizes(2..=40));
        Self {
            judge,
            request: Request::Sizes(vec![20, 300, 400]),
            baseline: None,
            machine: Steady(1.0),
        }
    }

    fn problem(&self) -> &Problem {
        &self.judge.problem
    }

    /// The same, against `record` as it is read back from a file.
    fn against(record: &Record) -> Self {
        let record = Record::read(serde_json::to_string(record).unwrap().as_bytes()).unwrap();
        let baseline = Baseline { name: "old.json".to_owned(), record, threshold: 1.4 };
        Self { baseline: Some(baseline), ..Self::new() }
    }

    fn try_entrants(&self, entrants: &[Entrant]) -> Result<Record, Error> {
        let bench = Bench {
            judge: &self.judge,
            inputs: &Inputs::plan(self.problem(), self.request.clone(), None)?,
            runs: Some(2.try_into().unwrap()),
            baseline: self.baseline.as_ref(),
            machine: Machine::this(None),
            conditions: &self.machine,
            observer: &(),
        };
        Ok(bench.run(entrants)?.0)
    }

    fn try_run(&self, programs: &[Generated]) -> Result<Record, Error> {
        let peer =
            |(index, program)| Entrant { name: format!("p{index}"), program, strategy: None };
        let programs = programs.iter().map(|program| program as _).enumerate();
        self.try_entrants(&Vec::from_iter(programs.map(peer)))
    }

    fn run(&self, programs: &[Generated]) -> Record {
        self.try_run(programs).unwrap()
    }
}

#[test]
fn a_generated_class_is_ranked_as_a_plain_model_ranks_it() {
    let (setup, mut rng) = (Setup::new(), Rng::with_seed(1));
    let answered = answered(setup.problem());
    for _ in 0..12 {
        let class = [(); 5].map(|()| Generated::random(setup.problem(), &answered, &mut rng));
        let record = setup.run(&class);
        let is_accepted = |program: &Generated| program.first_failure(&setup.judge).is_none();
        let total = |program: &Generated| -> Duration {
            let of_input = |input: &[Case]| match program.habit {
                Habit::AsSlowAsAllowed if input.iter().any(&program.is_chosen) => {
                    setup.judge.limits.cpu
                }
                _ => input.iter().map(&program.pace).sum(),
            };
            setup.judge.tests.inputs().map(of_input).sum()
        };
        for (program, results) in class.iter().zip(&record.programs) {
            let ahead =
                class.iter().filter(|other| is_accepted(other) && total(other) < total(program));
            assert_eq!(results.rank, is_accepted(program).then(|| 1 + ahead.count()));
            assert_eq!(results.curve().len(), if is_accepted(program) { 3 } else { 0 });
        }
        assert_eq!(record.has_fault(), !class.iter().all(is_accepted));
    }
}

#[test]
fn what_a_peer_does_past_the_range_only_ends_its_curve() {
    let setup = Setup::new();
    for habit in [Habit::Wrong, Habit::Crashes, Habit::TooSlow, Habit::TooLarge, Habit::Floods] {
        let sized_for_the_contest = Generated::new(setup.problem(), habit, |case| case.size() > 40);
        let record = setup.run(&[sized_for_the_contest, Generated::right(setup.problem(), |_| 45)]);
        let [quick, slow] = &record.programs[..] else { panic!() };
        assert_eq!((quick.rank, slow.rank, record.has_fault()), (Some(1), Some(2), false));
        assert_eq!((quick.furthest().unwrap().size, quick.curve().len()), (20, 2));
        assert_eq!(slow.furthest().unwrap().size, 400);
    }
}

#[test]
fn a_wrong_answer_to_a_legal_input_counts_in_whatever_file_it_came() {
    // No test has this case, and no judge would send so long a file, nor its first case.
    let file = cases(Contest::Uva, &format!("300 2\n{}17 57\n", "5 0\n".repeat(20)));
    let request = Request::Files(vec![Input::of_file("mine.txt", file.clone()).unwrap()]);
    let setup = Setup { request, ..Setup::new() };
    let (illegal, legal) = (file[0], file[21]);
    assert!(!setup.judge.tests.cases().contains(&legal));
    for (habit, chosen, is_at_fault) in [
        (Habit::Wrong, legal, true),
        (Habit::Wrong, illegal, false),
        (Habit::TooSlow, legal, false),
    ] {
        let record = setup.run(&[Generated::new(setup.problem(), habit, move |c| *c == chosen)]);
        assert_eq!(
            (record.has_fault(), record.programs[0].rank.is_none()),
            (is_at_fault, is_at_fault)
        );
    }
}

#[test]
fn a_strategy_has_to_be_right_everywhere_but_need_not_take_everything() {
    let run = |setup: &Setup, program: &Generated| {
        let entrant = Entrant { name: "dp".to_owned(), program, strategy: Some(&strategies::Dp) };
        setup.try_entrants(&[entrant]).unwrap()
    };
    let setup = Setup::new();
    let wrong = Generated::new(setup.problem(), Habit::Wrong, |case| case.size() == 300);
    assert!(run(&setup, &wrong).has_fault());

    let hard = Setup { judge: judge(Contest::Uva.problem().with_sizes(9_000..=9_001)), ..setup };
    let program = Generated::right(hard.problem(), |_| 1);
    let record = run(&hard, &program);
    assert_eq!(record.programs[0].failure.as_ref().unwrap().verdict, Status::TooLarge);
    assert_eq!((record.has_fault(), program.runs.load(SeqCst)), (false, 0));
}

#[test]
fn sizes_grow_until_a_run_is_forecast_to_take_half_the_limit() {
    let setup = Setup { request: Request::Growing, ..Setup::new() };
    let cubic =
        Generated::right(setup.problem(), |case| 1 + u64::from(case.size()).pow(3) / 4_000_000);
    let record = setup.run(&[cubic]);
    let results = &record.programs[0];
    assert_eq!(
        results.results.last().map(|last| (last.size, last.verdict)),
        Some((1_500, Status::Right))
    );
    assert!((2.9..3.1).contains(&results.exponent.unwrap()), "{:?}", results.exponent);
}

#[test]
fn a_baseline_compares_the_tests_and_the_curve() {
    type Pace = fn(&Case) -> u64;
    let setup = Setup::new();
    let again = Setup::against(&setup.run(&[Generated::right(setup.problem(), |_| 10)]));
    let paces: [(Pace, bool); 4] = [
        (|_| 10, false),
        (|_| 13, false),
        (|case| if case.question().unknowns() == 100 { 150 } else { 10 }, true),
        (|case| if case.size() == 400 { 20 } else { 10 }, true),
    ];
    for (pace, is_slower) in paces {
        let record = again.run(&[Generated::right(setup.problem(), pace)]);
        let results = &record.programs[0];
        assert_eq!((results.rank, results.changes().count()), (Some(1), 4));
        assert_eq!((results.has_fallen_behind(), record.has_fault()), (is_slower, is_slower));
    }
    for is_chosen in [(|c| c.size() == 7) as fn(&Case) -> bool, |c| c.size() == 400] {
        let record = again.run(&[Generated::new(setup.problem(), Habit::Wrong, is_chosen)]);
        assert!(record.programs[0].has_fallen_behind());
    }
    let on_a_slow_machine = Setup { machine: Steady(2.0), ..again };
    assert!(!on_a_slow_machine.run(&[Generated::right(setup.problem(), |_| 20)]).has_fault());
}

#[test]
fn a_time_that_was_saved_under_a_higher_limit_is_not_lost_to_the_present_one() {
    let mut generous = Setup::new();
    generous.judge.limits = Limits { cpu: Duration::from_secs(6), ..Limits::default() };
    let program =
        || [Generated::right(generous.problem(), |c| if c.size() > 40 { 2_900 } else { 1 })];
    let record = Setup::against(&generous.run(&program())).run(&program());
    assert!(!record.has_fault() && record.programs[0].furthest().unwrap().size == 400);
}

#[test]
fn a_baseline_that_cannot_be_compared_is_an_error() {
    let program = || [Generated::right(&Contest::Uva.problem(), |_| 1)];
    let mut saved = Setup::new().run(&program());
    let other_tests = Setup { judge: judge(Contest::Uva.problem()), ..Setup::against(&saved) };
    let other_inputs = Setup { request: Request::Sizes(vec![30]), ..Setup::against(&saved) };
    saved.programs[0].name = "another".to_owned();
    for (setup, cause) in [
        (other_tests, "old.json was judged on other tests"),
        (other_inputs, "no times for these inputs"),
        (Setup::against(&saved), "it has them for `another`"),
    ] {
        let error = setup.try_run(&program()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn timed_inputs_have_answers_or_are_refused() {
    let setup = Setup { request: Request::Sizes(vec![10, 2]), ..Setup::new() };
    // `2 2` answers 0.
    assert_eq!(setup.run(&[Generated::right(setup.problem(), |_| 1)]).inputs(), ["2 0", "10 2"]);
    for (contest, request, turns, cause) in [
        (Contest::Uva, Request::Sizes(vec![10]), Some(50), "is empty"),
        (Contest::Uva, Request::Sizes(vec![1]), None, "at least 2"),
        (Contest::Uva, Request::Sizes(vec![60_000]), Some(1), "too long to judge"),
        (Contest::Bjoi, Request::Growing, Some(1), "at least 2"),
    ] {
        let error = Inputs::plan(&contest.problem(), request, turns).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
