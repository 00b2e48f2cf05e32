//! What the judge says of a program, and the failure that it shows.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use fastrand::Rng;
use sumprod_judge::{
    Case, Contest, Error, Failure, Judge, Limits, Observer, Program, Run, Verdict,
};

use crate::generated::{Generated, Habit, answered};
use crate::judge;

fn failure_of(judge: &Judge, program: &dyn Program) -> Failure {
    match judge.judge("it", program, &()).unwrap() {
        Verdict::Rejected { failure, .. } => judge.shrink(program, failure, &()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn generated_programs_get_the_verdict_of_a_plain_model_on_any_number_of_threads() {
    let (mut rng, mut rejected) = (Rng::with_seed(1), 0);
    for contest in Contest::ALL {
        let usual = judge(contest.problem().with_sizes(1..=60));
        let answered = answered(&usual.problem);
        for _ in 0..60 {
            let program = Generated::random(&usual.problem, &answered, &mut rng);
            let judge = Judge { threads: rng.usize(1..=8), ..usual.clone() };
            let found = match judge.judge("it", &program, &()).unwrap() {
                Verdict::Accepted(_) => None,
                Verdict::Rejected { passed, failure } => Some((passed, failure.fault.name())),
                interrupted @ Verdict::Interrupted { .. } => panic!("{interrupted:?}"),
            };
            assert_eq!(found, program.first_failure(&judge), "{:?}", program.habit);
            // The tests are complete, so a mistake on any one input with an answer is met.
            assert!(program.habit != Habit::Wrong || found.is_some());
            rejected += usize::from(found.is_some());
        }
    }
    assert!((50..100).contains(&rejected), "{rejected}");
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
    let (_, hint) = shrunk(Habit::Crashes, |_| true);
    assert!(hint.unwrap().starts_with("The likeliest cause is an index out of bounds"));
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
