//! The rules of `bench`: who is accepted, the rank, and the growth.

mod baselines;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use fastrand::Rng;
use sumprod::strategies;
use sumprod::timing::Trend;
use sumprod_judge::bench::{
    Baseline, Bench, Contestant, DEFAULT_THRESHOLD, Development, Input, Inputs, Machine, Request,
    Results, Row, Status, Timed,
};
use sumprod_judge::{Case, Contest, Error, Judge, Limits, Observer, Problem, Program, Run};

use crate::generated::{Altered, Generated, Habit, answered};
use crate::{cases, judge};

struct Setup {
    judge: Judge,
    request: Request,
    baseline: Option<Baseline>,
    /// The seconds that the yardstick always takes.
    yardstick: f64,
    is_to_be_saved: bool,
}

impl Setup {
    /// UVa up to N = 40, with growth measured inside that range and past it.
    fn new() -> Self {
        let judge = judge(Contest::Uva.problem().with_sizes(2..=40));
        Self {
            judge,
            request: Request::Sizes(vec![20, 300, 400]),
            baseline: None,
            yardstick: 1.0,
            is_to_be_saved: false,
        }
    }

    fn problem(&self) -> &Problem {
        &self.judge.problem
    }

    /// A right program that takes so many milliseconds for each case.
    fn steady(&self, milliseconds: u64) -> Generated {
        Generated::right(self.problem(), move |_| milliseconds)
    }

    /// The same, against `results` as they are read back from a file.
    fn against(results: &Results) -> Self {
        let results = Results::read(results.to_json().as_bytes()).unwrap();
        let baseline = Baseline {
            name: "old.json".to_owned(),
            results,
            threshold: DEFAULT_THRESHOLD,
            is_to_be_replaced: false,
        };
        Self { baseline: Some(baseline), ..Self::new() }
    }

    fn try_contestants(
        &self,
        contestants: &[Contestant],
        observer: &dyn Observer,
    ) -> Result<Results, Error> {
        let bench = Bench {
            judge: &self.judge,
            contestants,
            inputs: &Inputs::plan(self.problem(), self.request.clone(), None)?,
            runs: Some(2.try_into().unwrap()),
            baseline: self.baseline.as_ref(),
            is_to_be_saved: self.is_to_be_saved,
            machine: Machine { os: "linux".to_owned(), ..Machine::this(None) },
            yardstick: &|| self.yardstick,
            pause: &|_| {},
            observer,
        };
        let mut results = bench.rank()?;
        bench.measure_growth(&mut results)?;
        bench.compare_with_baseline(&mut results)?;
        // Whatever the results are, their file holds all of them.
        let read = Results::read(results.to_json().as_bytes()).unwrap();
        assert_eq!((ranks(&read), read.has_fault()), (ranks(&results), results.has_fault()));
        assert_agrees_with_itself(&results);
        Ok(results)
    }

    fn run(&self, programs: &[impl Program]) -> Results {
        self.try_contestants(&peers(programs), &()).unwrap()
    }

    fn development(&self, results: &Results) -> Development {
        self.baseline.as_ref().unwrap().development(&results.rows[0])
    }
}

fn peers(programs: &[impl Program]) -> Vec<Contestant<'_>> {
    let peer = |(index, program)| Contestant { name: format!("p{index}"), program, strategy: None };
    programs.iter().map(|program| program as _).enumerate().map(peer).collect()
}

fn ranks(results: &Results) -> Vec<Option<usize>> {
    results.rows.iter().map(|row| row.rank).collect()
}

/// Every ratio is that of two times which are shown, and the ranks follow the times.
fn assert_agrees_with_itself(results: &Results) {
    let ranked: Vec<&Timed> =
        results.ranking().iter().filter_map(|row| row.ranked_time()).collect();
    assert!(ranked.is_sorted_by_key(|timed| timed.cpu_seconds));
    let on_input = |label: &String| {
        results.rows.iter().filter_map(|row| row.growth.result_on(label)?.timed()).collect()
    };
    for table in results.inputs().iter().map(on_input).chain([ranked]) {
        let best = table.iter().map(|timed| timed.cpu_seconds).fold(f64::INFINITY, f64::min);
        assert!(table.iter().all(|timed| timed.ratio.unwrap().value == timed.cpu_seconds / best));
    }
}

fn largest_size(row: &Row) -> u32 {
    row.growth.times().next_back().unwrap().input.size
}

#[test]
fn a_generated_class_is_judged_as_a_plain_model_judges_it_and_ranked_by_its_work() {
    let (setup, mut rng) = (Setup::new(), Rng::with_seed(1));
    let answered = answered(setup.problem());
    let ranked = &setup.judge.tests.cases()[..300];
    for _ in 0..12 {
        let class = [(); 5].map(|()| Generated::random(setup.problem(), &answered, &mut rng));
        let results = setup.run(&class);
        let is_accepted = |program: &Generated| {
            let is_wrong_in_one_input = program.verdict_on(ranked) == Some("wrong answer");
            program.first_failure(&setup.judge).is_none() && !is_wrong_in_one_input
        };
        let seconds = |program: &Generated| {
            let run = program.run(&Case::input(ranked), setup.judge.limits, &|| false).unwrap();
            run.cost.cpu.as_secs_f64()
        };
        for (program, row) in class.iter().zip(&results.rows) {
            assert_eq!(row.rank.is_some(), is_accepted(program));
            for (other, other_row) in class.iter().zip(&results.rows) {
                if let Some((own_rank, other_rank)) = row.rank.zip(other_row.rank) {
                    let ratio = seconds(program) / seconds(other);
                    assert!(own_rank > other_rank || ratio < 1.1, "{ratio}");
                    assert!(own_rank <= other_rank || ratio > 1.0, "{ratio}");
                }
            }
            let (tested, (tried, passed)) = (row.tested.unwrap(), program.score(&setup.judge));
            assert_eq!((tested.tried, tested.passed), (Some(tried), passed));
            assert_eq!(row.growth.results.len(), if is_accepted(program) { 3 } else { 0 });
        }
        assert_eq!(results.has_fault(), !class.iter().all(is_accepted));
    }
}

#[test]
fn the_judging_goes_on_after_a_slip_until_a_limit_is_exceeded() {
    type Fault = fn(&mut Run);
    let setup = Setup::new();
    let tests: Vec<String> = setup.judge.tests.inputs().map(Case::input).collect();
    let with_faults = |faults: [(usize, Fault); 2]| {
        let tests = &tests;
        Altered(setup.steady(1), move |input: &str, run: &mut Run| {
            for (_, fault) in faults.iter().filter(|&&(index, _)| input == tests[index]) {
                fault(run);
            }
        })
    };
    let [wrong, crash, slow]: [Fault; 3] = [
        |run| run.output.insert(0, b'7'),
        |run| run.crash = Some("7".into()),
        |run| run.cost.cpu *= 999,
    ];
    let all = tests.len();
    let programs =
        [[(2, wrong), (all - 1, crash)], [(2, crash), (9, slow)], [(2, slow), (9, wrong)]];
    let results = setup.run(&programs.map(with_faults));
    let counts: Vec<_> = results.rows.iter().filter_map(|row| results.tests_passed(row)).collect();
    assert_eq!(counts, [[all - 2, all, all], [8, 10, all], [2, 3, all]]);
}

#[test]
fn a_quick_start_does_not_make_up_for_a_slow_algorithm() {
    let program = |problem: &Problem, start: u64, per_case: u64| {
        Altered(Generated::right(problem, |_| 1), move |input: &str, run: &mut Run| {
            run.cost.cpu = Duration::from_micros(start + per_case * input.lines().count() as u64);
        })
    };
    let uva = Setup::new();
    let results = uva.run(&[program(uva.problem(), 500, 70), program(uva.problem(), 1_400, 10)]);
    assert_eq!((ranks(&results), results.ranked.unwrap().processes), (vec![Some(2), Some(1)], 1));

    // With a process for each case, the quicker start wins, and the figures say why.
    let bjoi = Setup { judge: judge(Contest::Bjoi.problem().with_sizes(1..=20)), ..Setup::new() };
    let paces = [(500, 70), (1_400, 10), (500, 3_000)];
    let results =
        bjoi.run(&paces.map(|(start, per_case)| program(bjoi.problem(), start, per_case)));
    assert_eq!(ranks(&results), [Some(1), Some(2), Some(3)]);
    let (row, processes) = (&results.rows[0], results.ranked.unwrap().processes);
    assert!(processes > 1 && row.is_as_long_on_the_sample(row.ranked_time().unwrap(), processes));
}

#[test]
fn a_program_that_cannot_finish_the_ranked_work_is_last_but_one_that_is_wrong_on_it_is_rejected() {
    let setup = Setup::new();
    let on_many = |fault: fn(&mut Run)| {
        Altered(setup.steady(1), move |input: &str, run: &mut Run| {
            if input.lines().count() > 10 {
                fault(run);
            }
        })
    };
    let results = setup.run(&[
        on_many(|run| run.crash = Some("signal: 11".to_owned())),
        on_many(|run| run.output.clear()),
        on_many(|run| run.cost.cpu *= 1_000),
        on_many(|run| run.cost.cpu *= 2),
        on_many(|run| run.output.insert(0, b'7')),
    ]);
    assert_eq!(ranks(&results), [Some(2), Some(2), Some(2), Some(1), None]);
    let cause = |row: &Row| row.ranked.as_ref()?.failed().map(|failed| failed.status);
    let causes: Vec<_> = results.rows.iter().filter_map(cause).collect();
    assert_eq!(causes, [Status::Crash, Status::WrongAnswer, Status::TimeLimit]);
}

#[test]
fn a_wrong_answer_in_any_run_costs_the_rank() {
    let saved = Setup::new().run(&[Setup::new().steady(1)]);
    // It looks slower on all the tests, so they are run again.
    let last = *Setup::new().judge.tests.cases().last().unwrap();
    let setup = Setup { request: Request::Sizes(vec![20]), ..Setup::against(&saved) };
    let slower =
        || Generated::right(setup.problem(), move |case| if *case == last { 900 } else { 1 });
    let right = [slower()];
    assert_eq!(setup.development(&setup.run(&right)), Development::Timed(Trend::Slower));
    let (tests, all) = (setup.judge.tests.inputs().len(), right[0].runs.load(SeqCst));
    assert!(all > 2 * tests);

    for wrong_run in (tests..all).filter(|run| run % 23 == 0 || run + 3 > all) {
        let count = AtomicUsize::new(0);
        let results = setup.run(&[Altered(slower(), |_: &str, run: &mut Run| {
            if count.fetch_add(1, SeqCst) == wrong_run {
                run.output.insert(0, b'7');
            }
        })]);
        assert_eq!((ranks(&results), results.has_fault()), (vec![None], true), "{wrong_run}");
    }
}

#[test]
fn an_interrupt_at_any_step_leaves_the_results_so_far() {
    /// Interrupts as soon as a task with this in its name begins.
    struct At(&'static str, AtomicBool);

    impl Observer for At {
        fn begin(&self, task: &str, _: u64) {
            self.1.fetch_or(task.contains(self.0), SeqCst);
        }

        fn is_interrupted(&self) -> bool {
            self.1.load(SeqCst)
        }
    }

    let setup = Setup::new();
    let programs = [setup.steady(1), Generated::new(setup.problem(), Habit::Wrong, |_| true)];
    for (task, expected) in [
        ("p1", vec![None]),
        ("shrinking", vec![None, None]),
        ("the first tests", vec![None, None]),
        ("300 2", vec![Some(1), None]),
    ] {
        let results = setup.try_contestants(&peers(&programs), &At(task, false.into())).unwrap();
        assert_eq!(ranks(&results), expected, "{task}");
        assert!(results.rows[0].is_accepted() && results.inputs().len() <= 1);
    }
}

#[test]
fn what_a_peer_does_past_the_range_only_ends_its_curve() {
    let setup = Setup::new();
    for habit in [Habit::Wrong, Habit::Crashes, Habit::TooSlow, Habit::TooLarge, Habit::Floods] {
        let sized_for_the_contest = Generated::new(setup.problem(), habit, |case| case.size() > 40);
        let results = setup.run(&[sized_for_the_contest, setup.steady(45)]);
        let [quick, slow] = &results.rows[..] else { panic!() };
        assert_eq!((ranks(&results), results.has_fault()), (vec![Some(1), Some(2)], false));
        assert_eq!((largest_size(quick), quick.growth.results.len()), (20, 2));
        assert_eq!(largest_size(slow), 400);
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
        let results = setup.run(&[Generated::new(setup.problem(), habit, move |c| *c == chosen)]);
        assert_eq!((results.has_fault(), ranks(&results) == [None]), (is_at_fault, is_at_fault));
    }
}

#[test]
fn a_strategy_has_to_be_right_everywhere_but_need_not_take_everything() {
    let run = |setup: &Setup, program: &Generated| {
        let contestant =
            Contestant { name: "dp".to_owned(), program, strategy: Some(&strategies::Dp) };
        setup.try_contestants(&[contestant], &()).unwrap()
    };
    let setup = Setup::new();
    let wrong = Generated::new(setup.problem(), Habit::Wrong, |case| case.size() == 300);
    assert!(run(&setup, &wrong).has_fault());

    let hard = Setup { judge: judge(Contest::Uva.problem().with_sizes(9_000..=9_001)), ..setup };
    let program = hard.steady(1);
    let results = run(&hard, &program);
    assert_eq!(results.rows[0].failure.as_ref().unwrap().status, Status::TooLarge);
    assert_eq!((results.has_fault(), program.runs.load(SeqCst)), (false, 0));
}

#[test]
fn sizes_grow_until_a_run_is_forecast_to_take_half_the_limit() {
    let setup = Setup { request: Request::Growing, ..Setup::new() };
    let cubic =
        Generated::right(setup.problem(), |case| 1 + u64::from(case.size()).pow(3) / 4_000_000);
    let results = setup.run(&[cubic]);
    let row = &results.rows[0];
    assert_eq!(
        (largest_size(row), row.growth.results.last().unwrap().verdict()),
        (1_500, "ok".into())
    );
    assert!((2.9..3.1).contains(&row.growth.exponent.unwrap()), "{:?}", row.growth.exponent);
}

#[test]
fn timed_inputs_have_answers_or_are_refused() {
    let setup = Setup { request: Request::Sizes(vec![10, 2]), ..Setup::new() };
    // `2 2` answers 0.
    assert_eq!(setup.run(&[setup.steady(1)]).inputs(), ["2 0", "10 2"]);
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
