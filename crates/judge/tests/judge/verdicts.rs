//! What the judge says of a program, and the failure that it shows.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use fastrand::Rng;
use sumprod_judge::process::{FileNames, Launch, Process, Supervisors};
use sumprod_judge::{
    Case, Contest, Error, Failure, Judge, Limits, Observer, Program, Run, Seen, Verdict,
};

use crate::generated::{Altered, Generated, Habit, answered};
use crate::judge;

fn failure_of(judge: &Judge, program: &dyn Program) -> Failure {
    match judge.judge("it", program, &()).unwrap() {
        Verdict::Rejected { failure, .. } => failure,
        other => panic!("{other:?}"),
    }
}

#[test]
fn generated_programs_get_the_verdict_of_a_plain_model_on_any_number_of_threads() {
    let (mut rng, mut rejected) = (Rng::with_seed(1), 0);
    for contest in Contest::ALL {
        let usual = judge(contest.problem().with_sizes(1..=60));
        let answered = answered(&usual.problem);
        for _ in 0..40 {
            let program = Generated::random(&usual.problem, &answered, &mut rng);
            let judge = Judge { threads: rng.usize(1..=8), ..usual.clone() };
            let found = match judge.judge("it", &program, &()).unwrap() {
                Verdict::Accepted(_) => None,
                Verdict::Rejected { passed, failure, was_run_singly } => {
                    // All that is said of the failure is so.
                    let is_alone = |case: &Case| program.verdict_on(&[*case]).is_some();
                    let seen = if failure.cases.iter().any(is_alone) {
                        Seen::EveryTime
                    } else {
                        Seen::OnlyTogether
                    };
                    assert_eq!((failure.seen, was_run_singly), (seen, false));
                    assert_eq!(failure.cases.len(), if seen == Seen::EveryTime { 1 } else { 2 });
                    assert_eq!(program.verdict_on(&failure.cases), Some(failure.fault.name()));
                    Some((passed, failure.fault.name()))
                }
                other => panic!("{other:?}"),
            };
            assert_eq!(found, program.first_failure(&judge), "{:?}", program.habit);
            // The tests are complete, so a mistake on any one input with an answer is met.
            assert!(program.habit != Habit::Wrong || found.is_some());
            rejected += usize::from(found.is_some());
        }
    }
    assert!((35..70).contains(&rejected), "{rejected}");
}

#[test]
fn a_pass_tells_the_cpu_time_of_all_tests_and_the_slowest() {
    let judge = judge(Contest::Bjoi.problem());
    let pace = |case: &Case| if case.to_string() == "180 Bob 15" { 700 } else { 1 };
    let verdict = judge.judge("it", &Generated::right(&judge.problem, pace), &()).unwrap();
    let Verdict::Accepted(accepted) = verdict else { panic!("{verdict:?}") };
    assert_eq!(accepted.cpu, Duration::from_millis(1_313 + 700));
    assert_eq!(Case::input(&accepted.slowest), "180 Bob 15\n");
}

#[test]
fn shrinking_finds_the_least_failure() {
    let judge = judge(Contest::Uva.problem());
    let shrunk = |habit, is_chosen: fn(&Case) -> bool| {
        let failure = failure_of(&judge, &Generated::new(&judge.problem, habit, is_chosen));
        (Case::input(&failure.cases), failure.hint())
    };
    assert_eq!(shrunk(Habit::TooSlow, |case| case.size() % 37 == 0), ("37 0\n".into(), None));
    assert_eq!(shrunk(Habit::Wrong, |case| case.question().unknowns() > 63).0, "2 64\n");

    let (input, hint) = shrunk(Habit::KeepsState, |case| case.size() >= 50);
    assert!(input == "2 0\n50 0\n" && hint.unwrap().contains("--batch 1"), "{input}");
    assert_eq!(shrunk(Habit::Crashes, |_| true), ("2 0\n".into(), None));
}

#[test]
fn a_program_that_fails_by_chance_is_rejected_and_not_shrunk() {
    let judge = judge(Contest::Uva.problem().with_sizes(2..=60));
    for (seed, one_in) in (0..30).zip([3, 10, 40].into_iter().cycle()) {
        let (rng, failures) = (Mutex::new(Rng::with_seed(seed)), AtomicUsize::new(0));
        let program = Altered(Generated::right(&judge.problem, |_| 1), |_: &str, run: &mut Run| {
            if rng.lock().unwrap().u32(..one_in) == 0 {
                failures.fetch_add(1, SeqCst);
                run.output.insert(0, b'7');
            }
        });
        match judge.judge("it", &program, &()).unwrap() {
            Verdict::Rejected { failure, was_run_singly, .. } => {
                assert!(matches!(failure.seen, Seen::NowAndThen { runs: 40, .. }), "{failure:?}");
                assert!(judge.tests.inputs().any(|test| test == failure.cases) && !was_run_singly);
                assert!(failure.hint().unwrap().ends_with(" of 41 runs on this input."));
            }
            other => assert_eq!(failures.load(SeqCst), 0, "{seed}: {other:?}"),
        }
    }
}

#[test]
fn a_program_whose_runs_spoil_each_other_gets_the_verdict_of_one_test_at_a_time() {
    /// Crashes whenever its judge has several threads, which it is told as an observer.
    struct SharesAFile(Generated, AtomicBool);

    impl Observer for SharesAFile {
        fn begin(&self, task: &str, _: u64) {
            self.1.store(task.starts_with("testing") || task == "running the tests again", SeqCst);
        }
    }

    impl Program for SharesAFile {
        fn run(&self, input: &str, limits: Limits, stop: &dyn Fn() -> bool) -> Result<Run, Error> {
            let crash = self.1.load(SeqCst).then(|| "the file is gone".to_owned());
            let run = self.0.run(input, limits, stop)?;
            Ok(Run { crash: crash.or(run.crash), ..run })
        }
    }

    let (judge, mut rng) = (judge(Contest::Uva.problem().with_sizes(2..=40)), Rng::with_seed(1));
    let answered = answered(&judge.problem);
    for _ in 0..20 {
        let program =
            SharesAFile(Generated::random(&judge.problem, &answered, &mut rng), false.into());
        let expected = program.0.first_failure(&judge);
        let (found, was_run_singly) = match judge.judge("it", &program, &program).unwrap() {
            Verdict::Accepted(accepted) => (None, accepted.was_run_singly),
            Verdict::Rejected { passed, failure, was_run_singly } => {
                (Some((passed, failure.fault.name())), was_run_singly)
            }
            other => panic!("{other:?}"),
        };
        // One that fails the first test by itself needs no more than that.
        assert_eq!(
            (found, was_run_singly),
            (expected, expected.is_none_or(|(passed, _)| passed > 0))
        );
    }
}

#[test]
fn an_executable_that_cannot_supervise_is_not_started_again() {
    let (judge, supervisors) =
        (judge(Contest::Uva.problem().with_sizes(2..=3)), Supervisors::default());
    let launch = Launch::of_file(&std::env::current_exe().unwrap(), FileNames::default()).unwrap();
    let programs = Process::all(&[&launch], &supervisors, &judge, &()).unwrap();
    let error = judge.judge("it", &programs[0], &()).unwrap_err();
    assert!(error.to_string().contains("`serve_as_supervisor`"), "{error}");
}

#[test]
fn our_own_runs_beside_a_program_do_not_cost_it_the_time_limit() {
    /// Is too slow whenever another run is under way, and its first run waits for one.
    struct Crowded(Generated, AtomicUsize, Mutex<bool>);

    impl Program for Crowded {
        fn run(&self, input: &str, limits: Limits, stop: &dyn Fn() -> bool) -> Result<Run, Error> {
            let is_crowded = self.1.fetch_add(1, SeqCst) > 0;
            if !std::mem::replace(&mut *self.2.lock().unwrap(), true) {
                while self.0.runs.load(SeqCst) == 0 {
                    std::thread::yield_now();
                }
            }
            let mut run = self.0.run(input, limits, stop)?;
            self.1.fetch_sub(1, SeqCst);
            run.cost.cpu += limits.cpu * u32::from(is_crowded);
            Ok(run)
        }
    }

    let judge = judge(Contest::Bjoi.problem().with_sizes(1..=9));
    let program = Crowded(Generated::right(&judge.problem, |_| 1), 0.into(), false.into());
    assert!(matches!(judge.judge("it", &program, &()).unwrap(), Verdict::Accepted(_)));
    assert!(program.0.runs.load(SeqCst) > judge.tests.cases().len());
}

#[test]
fn an_interrupt_is_no_pass_and_says_how_far_it_got() {
    /// Interrupts once so many steps are done.
    struct After(AtomicU64);

    impl Observer for After {
        fn advance(&self, steps: u64) {
            self.0.fetch_sub(steps, SeqCst);
        }

        fn is_interrupted(&self) -> bool {
            self.0.load(SeqCst) == 0
        }
    }

    let judge = Judge { threads: 1, ..judge(Contest::Uva.problem()) };
    let verdict = judge.judge("it", &Generated::right(&judge.problem, |_| 1), &After(7.into()));
    assert!(matches!(verdict, Ok(Verdict::Interrupted { passed: 70 })), "{verdict:?}");
}
