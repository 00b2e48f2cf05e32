//! What a baseline compares, and when it may be replaced.

use std::sync::Mutex;

use super::*;

#[test]
fn a_baseline_compares_the_cpu_time_of_the_ranked_work_the_tests_and_the_curve() {
    type Pace = Box<dyn Fn(&Case) -> u64 + Sync>;
    let setup = Setup::new();
    let last = *setup.judge.tests.cases().last().unwrap();
    let on_a_busy_machine = Altered(setup.steady(10), |_: &str, run: &mut Run| run.cost.wall *= 5);
    let again = Setup::against(&setup.run(&[on_a_busy_machine]));
    let paces: [(Pace, Development); 6] = [
        (Box::new(|_| 10), Development::Timed(Trend::Unchanged)),
        (Box::new(|_| 5), Development::Timed(Trend::Faster)),
        (Box::new(|_| 12), Development::Timed(Trend::Unchanged)),
        (Box::new(|_| 13), Development::Timed(Trend::Slower)),
        (
            Box::new(move |case| if *case == last { 1_500 } else { 10 }),
            Development::Timed(Trend::Slower),
        ),
        (
            Box::new(|case| if case.size() == 400 { 20 } else { 10 }),
            Development::Timed(Trend::Slower),
        ),
    ];
    for (pace, expected) in paces {
        let results = again.run(&[Generated::right(setup.problem(), pace)]);
        assert_eq!((again.development(&results), ranks(&results)), (expected, vec![Some(1)]));
        assert_eq!(results.has_fault(), expected == Development::Timed(Trend::Slower));
    }
    for (size, expected) in [(7, Development::NowRejected), (400, Development::Fails)] {
        let results =
            again.run(&[Generated::new(setup.problem(), Habit::Wrong, move |c| c.size() == size)]);
        assert_eq!((again.development(&results), results.has_fault()), (expected, true));
    }
    let on_a_slow_machine = Setup { yardstick: 2.0, ..again };
    // A program may feel all of that or none. So it raises no alarm, and hides no slowdown.
    for (pace, trend) in
        [(10, Trend::Unchanged), (15, Trend::TooNoisy), (20, Trend::TooNoisy), (30, Trend::Slower)]
    {
        let results = on_a_slow_machine.run(&[setup.steady(pace)]);
        assert_eq!(on_a_slow_machine.development(&results), Development::Timed(trend));
    }
}

/// A right program that takes so many milliseconds for a case, times whatever `noise` gives for the n-th run.
fn noisy(setup: &Setup, milliseconds: u64, noise: impl Fn(usize) -> f64 + Sync) -> impl Program {
    let runs = AtomicUsize::new(0);
    Altered(setup.steady(milliseconds), move |_: &str, run: &mut Run| {
        run.cost.cpu = run.cost.cpu.mul_f64(noise(runs.fetch_add(1, SeqCst)));
    })
}

#[test]
fn at_any_noise_no_slowdown_passes_and_no_unchanged_program_is_slower() {
    let small = || Setup { judge: judge(Contest::Uva.problem().with_sizes(2..=9)), ..Setup::new() };
    let saved = small().run(&[small().steady(10)]);
    let setup = Setup { baseline: Setup::against(&saved).baseline, ..small() };
    let mut seen = Vec::new();
    for (seed, spread) in (0..).zip([0.0, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6]) {
        let noise = move |run| 1.0 + spread * Rng::with_seed(seed + 99 * run as u64).f64().powi(2);
        let [same, slower] =
            [10, 15].map(|pace| setup.development(&setup.run(&[noisy(&setup, pace, noise)])));
        seen.push([same, slower]);
    }
    assert_eq!(seen[..6], [[Trend::Unchanged, Trend::Slower].map(Development::Timed); 6]);
    assert_eq!(seen[6], [Trend::TooNoisy, Trend::Slower].map(Development::Timed));
}

#[test]
fn a_slow_spell_raises_no_alarm() {
    let setup = Setup::new();
    let steady = [setup.steady(10)];
    let again = Setup::against(&setup.run(&steady));
    let spell = steady[0].runs.load(SeqCst);
    let results = again.run(&[noisy(&setup, 10, move |run| if run < spell { 1.4 } else { 1.0 })]);
    assert_eq!(again.development(&results), Development::Timed(Trend::Unchanged));
}

#[test]
fn a_slow_spell_during_the_save_hides_no_slowdown() {
    let quick = || Setup {
        judge: judge(Contest::Uva.problem().with_sizes(2..=9)),
        request: Request::Sizes(Vec::new()),
        ..Setup::new()
    };
    let (saving, mut rng) = (Setup { is_to_be_saved: true, ..quick() }, Rng::with_seed(1));
    for _ in 0..20 {
        let (start, clock) = (rng.f64().powi(4) * 4.0, Mutex::new(0.0));
        let (spell, slowdown) = (start..start + 3.0 * rng.f64(), 1.2 + 0.6 * rng.f64());
        let saved = saving.run(&[Altered(saving.steady(2), |_: &str, run: &mut Run| {
            let mut clock = clock.lock().unwrap();
            if spell.contains(&*clock) {
                run.cost.cpu = run.cost.cpu.mul_f64(slowdown);
            }
            *clock += run.cost.cpu.as_secs_f64();
        })]);
        let setup = Setup { baseline: Setup::against(&saved).baseline, ..quick() };
        let seen = [2, 3].map(|pace| setup.development(&setup.run(&[setup.steady(pace)])));
        assert_eq!(seen, [Trend::Unchanged, Trend::Slower].map(Development::Timed), "{spell:?}");
    }
}

#[test]
fn a_save_on_a_slow_machine_hides_no_slowdown() {
    let slow = Setup { yardstick: 1.8, ..Setup::new() };
    let setup = Setup::against(&slow.run(&[slow.steady(18)]));
    for (pace, trend) in
        [(5, Trend::Faster), (10, Trend::Unchanged), (15, Trend::TooNoisy), (30, Trend::Slower)]
    {
        assert_eq!(setup.development(&setup.run(&[setup.steady(pace)])), Development::Timed(trend));
    }
}

#[test]
fn a_long_input_is_measured_again_only_a_few_times() {
    let setup =
        Setup { yardstick: 2.0, ..Setup::against(&Setup::new().run(&[Setup::new().steady(20)])) };
    let in_doubt = [setup.steady(30)];
    assert_eq!(setup.development(&setup.run(&in_doubt)), Development::Timed(Trend::TooNoisy));
    let (runs, tests) = (in_doubt[0].runs.load(SeqCst), setup.judge.tests.inputs().len());
    assert!(runs < 10 * tests + 250, "{runs} runs for {tests} tests");
}

#[test]
fn a_baseline_is_replaced_only_by_a_run_that_has_all_of_it_and_is_no_worse() {
    let setup = Setup::new();
    let wrong = || Generated::new(setup.problem(), Habit::Wrong, |_| true);
    let mut again = Setup::against(&setup.run(&[wrong(), setup.steady(10)]));
    again.baseline.as_mut().unwrap().is_to_be_replaced = true;
    for (programs, first, is_matched) in [
        ([wrong(), setup.steady(10)], Development::StillRejected, true),
        ([setup.steady(12), setup.steady(10)], Development::NowAccepted, true),
        ([wrong(), setup.steady(20)], Development::StillRejected, false),
        ([wrong(), wrong()], Development::StillRejected, false),
    ] {
        let results = again.run(&programs);
        assert_eq!(again.development(&results), first);
        assert_eq!(again.baseline.as_ref().unwrap().is_matched_by(&results), is_matched);
    }

    let programs = [setup.steady(10), setup.steady(10)];
    let refusal = |setup: &Setup, count| {
        setup.try_contestants(&peers(&programs[..count]), &()).unwrap_err().to_string()
    };
    assert!(refusal(&again, 1).contains("would lose the results of `p1`;"));
    for (sizes, lost) in [(vec![], "`20 2`, `300 2`, `400 2`;"), (vec![20, 400], "on `300 2`;")] {
        again.request = Request::Sizes(sizes);
        assert!(refusal(&again, 2).contains(lost));
    }
    assert_eq!(programs[0].runs.load(SeqCst), 0);
}

#[test]
fn a_file_is_one_program_with_its_dot_or_without() {
    let program = Setup::new().steady(1);
    let named =
        |name: &str| [Contestant { name: name.to_owned(), program: &program, strategy: None }];
    for (before, after) in [("./sol.c", "sol.c"), ("python3 a.py", "python3 ./a.py")] {
        let again = Setup::against(&Setup::new().try_contestants(&named(before), &()).unwrap());
        let results = again.try_contestants(&named(after), &()).unwrap();
        assert_eq!(again.development(&results), Development::Timed(Trend::Unchanged));
    }
}

#[test]
fn a_time_that_was_saved_under_a_higher_limit_is_not_lost_to_the_present_one() {
    let mut generous = Setup::new();
    generous.judge.limits = Limits { cpu: Duration::from_secs(6), ..Limits::default() };
    let program =
        || [Generated::right(generous.problem(), |c| if c.size() > 40 { 2_900 } else { 1 })];
    let results = Setup::against(&generous.run(&program())).run(&program());
    assert!(!results.has_fault() && largest_size(&results.rows[0]) == 400);
}

#[test]
fn a_baseline_that_cannot_be_compared_is_an_error() {
    let program = Setup::new().steady(1);
    let contestants = |peer: &str| {
        let strategy = Contestant {
            name: "dp".to_owned(),
            program: &program,
            strategy: Some(&strategies::Dp),
        };
        [strategy, Contestant { name: peer.to_owned(), program: &program, strategy: None }]
    };
    let saved = Setup::new().try_contestants(&contestants("mine"), &()).unwrap();
    let other_tests = Setup { judge: judge(Contest::Uva.problem()), ..Setup::against(&saved) };
    let other_inputs = Setup { request: Request::Sizes(vec![30]), ..Setup::against(&saved) };
    for (setup, peer, cause) in [
        (other_tests, "mine", "old.json was judged on other tests"),
        (other_inputs, "mine", "no times for these inputs"),
        (
            Setup::against(&saved),
            "renamed",
            "has no peer of this run to compare; its programs are `dp`, `mine`",
        ),
    ] {
        let error = setup.try_contestants(&contestants(peer), &()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
