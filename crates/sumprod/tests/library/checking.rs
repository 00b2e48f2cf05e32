//! The cross-check's settings, reports and messages. `planted` has the mistakes that it must find.

use std::sync::Mutex;
use std::time::Duration;

use sumprod::crosscheck::{self, Check, Difference, Fault, Scope};
use sumprod::{
    Ending, Equal, Error, Game, Pair, Pairs, Player, Playout, Progress, Question, Strategy,
    strategies,
};
use sumprod_bitset::Bitset;

use crate::{Mine, is_uva, pairs, question};

/// A check against a fast reference, whichever features are on and however slow the machine is.
fn check(strategy: &dyn Strategy) -> Check<'_> {
    Check::new(strategy).against(&[&Bitset]).stop_growing_after(Duration::MAX)
}

fn sample() -> Question {
    question(1, Some(10), Equal::Forbidden, Player::Sum, "4NY")
}

/// Is right, and notes what it is asked.
#[derive(Default)]
struct Recorder(Mutex<Vec<Question>>);

impl Strategy for Recorder {
    fn name(&self) -> &str {
        "recorder"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        self.0.lock().unwrap().push(*question);
        Bitset.solve(question)
    }
}

fn asked(settings: impl Fn(Check) -> Check) -> Vec<Question> {
    let recorder = Recorder::default();
    let report = settings(check(&recorder)).run().unwrap();
    let asked = recorder.0.into_inner().unwrap();
    assert_eq!(asked.len() as u64, report.cases + report.follow_ups);
    asked
}

#[test]
fn the_default_check_reaches_everywhere() {
    let report = check(&Mine::RIGHT).run().unwrap();
    assert_eq!((report.cases, report.different, report.refused), (500, 500, 0));
    assert_eq!((report.sizes, &report.endings[..]), (Some(0..=260), &Ending::ALL[..]));
    assert!(report.with_pairs > 300 && report.deepest >= Some(15));
}

#[test]
fn a_seed_fixes_the_questions() {
    let of_seed = |seed| asked(|check| check.scope(Scope::bjoi()).cases(50).seed(seed));
    assert_eq!(of_seed(7), of_seed(7));
    assert_ne!(of_seed(7), of_seed(8));
}

#[test]
fn every_case_is_one_that_the_strategy_takes() {
    let report = check(&Mine { takes: is_uva, ..Mine::RIGHT }).run().unwrap();
    assert_eq!((report.cases, report.different, report.deepest), (500, 500, Some(13)));
    assert!(report.refused > 0);
    let one = check(&Mine { takes: |q| *q == sample(), ..Mine::RIGHT }).run().unwrap();
    assert_eq!((one.cases, one.different, one.with_pairs), (500, 1, 500));
}

#[test]
fn a_scope_is_kept_to() {
    let band = Scope::default().lower_bounds(70_000..=70_050).upper_bounds(70_000..=70_100);
    let late = Scope::default().upper_bounds(0..=30).unknowns(1000..=2000);
    let large = Scope::uva().upper_bounds(1_000..=2_000).unknowns(2..=20);
    for scope in [Scope::uva(), Scope::bjoi(), band.endings(&[Ending::YN]), late, large] {
        let asked = asked(|check| check.scope(scope.clone()).cases(40));
        assert!(asked.iter().all(|question| scope.contains(question)), "{scope:?}");
    }
}

#[test]
fn an_exhaustive_check_asks_everything() {
    let report = check(&Mine::RIGHT).scope(Scope::bjoi()).exhaustive().run().unwrap();
    assert_eq!((report.cases, report.with_pairs), (5_600, 1_314));
    let wrong_once = |q: &Question| match (q.game().max(), q.unknowns()) {
        (Some(37), 59) => Ok(pairs("1,2")),
        _ => Bitset.solve(q),
    };
    let mine = Mine { solve: wrong_once, ..Mine::RIGHT };
    let failure = check(&mine).scope(Scope::uva()).exhaustive().run().unwrap_err();
    assert_eq!(failure.question, question(1, Some(37), Equal::Forbidden, Player::Sum, "59NY"));
}

#[test]
fn a_check_that_compares_nothing_fails() {
    let huge = Scope::uva().upper_bounds(100_000..=100_010);
    let (right, dp) = (&Mine::RIGHT, &sumprod_dp::Dp);
    #[expect(clippy::reversed_empty_ranges)]
    let backwards = Scope::default().lower_bounds(0..=u32::MAX).upper_bounds(u32::MAX..=0);
    for (check, reason) in [
        (check(&Mine { takes: |_| false, ..Mine::RIGHT }), "it accepts none"),
        (check(right).against(&[]), "there is no other strategy"),
        (check(right).against(&[dp]).scope(huge), "no other strategy answers"),
        (check(right).cases(0), "no cases"),
        (check(right).scope(Scope::uva().endings(&[])), "holds no question"),
        (check(right).scope(backwards), "holds no question"),
        (check(right).exhaustive(), "narrow its `Scope`"),
    ] {
        let failure = check.run().unwrap_err();
        assert!(matches!(failure.fault, Fault::NothingCompared(_)), "{failure}");
        assert!(failure.to_string().contains(reason), "{failure}");
    }
}

#[test]
fn a_strategy_is_not_its_own_reference() {
    let strategy = strategies::compiled()[0];
    match Check::new(strategy).scope(Scope::uva()).cases(5).run() {
        Ok(report) => assert!(!report.references.contains(&strategy.name().to_owned())),
        Err(failure) => assert_eq!(strategies::compiled().len(), 1, "{failure}"),
    }
}

#[test]
fn a_time_limit_names_the_question_that_hangs() {
    static HANGS: Mine = Mine {
        takes: is_uva,
        solve: |question| {
            while question.unknowns() == 13 {
                std::thread::park();
            }
            Bitset.solve(question)
        },
    };
    // On a slow machine another call may pass a short limit first, so the limit grows.
    let mut limits = (0..12).map(|doublings| Duration::from_millis(20 << doublings));
    assert!(limits.any(|limit| {
        let failure = check(&HANGS).run_with_time_limit(limit).unwrap_err();
        assert_eq!(failure.fault, Fault::TimedOut(limit));
        failure.question.unknowns() == 13
    }));
    let right = check(&Mine::RIGHT).scope(Scope::uva());
    assert_eq!(right.run_with_time_limit(Duration::MAX), right.run());
}

/// Its playout's count is off by this much.
struct Miscounts(i64);

impl Strategy for Miscounts {
    fn name(&self) -> &str {
        "miscounts"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        Bitset.solve(question)
    }

    fn start(&self, _: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(Self(self.0)))
    }
}

impl Playout for Miscounts {
    fn answer(&mut self, question: &Question, _: &Progress) -> Pairs {
        let pairs = Bitset.solve(question).unwrap();
        Pairs::lazy((pairs.len() as i64 + self.0) as u64, pairs.into_iter())
    }

    fn bytes(&self) -> usize {
        0
    }
}

#[test]
fn each_kind_of_fault_is_named() {
    let solving = |solve| Mine { solve, ..Mine::RIGHT };
    let repeats = solving(|_| Ok(pairs("2,5 2,5 3,6 3,9")));
    let faulty: [(&dyn Strategy, &str); 8] = [
        (&repeats, "mine differs from bitset: missing (3, 10); extra (3, 9); repeated (2, 5)"),
        (&solving(|_| Ok(pairs("3,6 2,5 3,10"))), "mine lists its pairs out of order"),
        (&solving(|_| Err(Error::Custom("no".into()))), "mine fails: no"),
        (&solving(|q| panic!("at {}", q.unknowns())), "mine panics: at 4"),
        (&Mine { takes: |_| panic!("early"), ..Mine::RIGHT }, "mine panics: early"),
        (&Miscounts(1), "miscounts's playout counts 4 pairs, but lists 3"),
        (&Miscounts(-1), "miscounts's playout counts 2 pairs, but lists 3"),
        (&Miscounts(-3), "miscounts's playout counts 0 pairs, but lists 3"),
    ];
    for (strategy, fault) in faulty {
        let expected = format!(
            "on 1 ≤ x < y ≤ 10, the sum player first, saying NNNNY: {fault}\n\
             the right answer: sumprod solve --min 1 --max 10 --distinct --first sum --says NNNNY"
        );
        let failure = crosscheck::agree(&[&Bitset, strategy], &sample()).unwrap_err();
        assert_eq!(failure.to_string(), expected);
    }
    let failure = crosscheck::agree(&[&repeats, &repeats], &sample()).unwrap_err();
    assert_eq!(failure.fault, Fault::Repeats(Pair::new(2, 5)));
}

#[test]
fn every_form_of_the_check_has_a_deep_stack() {
    fn descend(levels: u32) -> u8 {
        let frame = std::hint::black_box([0; 1 << 16]);
        if levels == 0 { 0 } else { descend(levels - 1) | std::hint::black_box(&frame)[0] }
    }
    // It takes over 16 MiB.
    static DEEP: Mine =
        Mine { solve: |q| Bitset.solve(q).inspect(|_| _ = descend(256)), ..Mine::RIGHT };
    let few = check(&DEEP).scope(Scope::uva().upper_bounds(2..=3).unknowns(0..=1)).cases(2);
    assert!(few.run().is_ok() && few.run_with_time_limit(Duration::MAX).is_ok());
    assert!(few.exhaustive().run().is_ok());
    assert_eq!(crosscheck::agree(&[&Bitset, &DEEP], &sample()), Ok(2));
}

/// The test runs itself as a child process, which dies.
#[test]
fn the_trace_names_the_question_on_which_the_process_dies() {
    let dies =
        |q: &Question| if q.unknowns() == 13 { std::process::exit(9) } else { Bitset.solve(q) };
    if std::env::var_os("SUMPROD_TRACE").is_some() {
        check(&Mine { takes: is_uva, solve: dies }).run().unwrap();
        return;
    }
    let trace = format!("{}/trace-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let ended = child.arg("the_trace_names").env("SUMPROD_TRACE", &trace).output().unwrap();
    let lines = std::fs::read_to_string(&trace).unwrap();
    std::fs::remove_file(trace).unwrap();
    assert_eq!(ended.status.code(), Some(9));
    let last = lines.lines().last().unwrap();
    assert!(last.starts_with("mine is asked 1 ≤ x < y") && last.ends_with("saying 13NY"), "{last}");
}

/// The test runs itself as a child process, whose messages it can read.
#[test]
fn a_panic_is_printed_once_and_blames_no_state() {
    if std::env::var_os("PANIC_IN_CHILD").is_some() {
        let solve =
            |q: &Question| Bitset.solve(q).inspect(|_| assert!(q.unknowns() < 9, "too deep"));
        let check = Check::fresh(move || Mine { solve, takes: is_uva }).against(&[&Bitset]);
        let failure = check.run().unwrap_err().to_string();
        assert_eq!(failure.lines().count(), 2, "{failure}");
        return;
    }
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child.args(["a_panic_is_printed_once", "--nocapture"]).env("PANIC_IN_CHILD", "1");
    let ended = child.output().unwrap();
    let messages = String::from_utf8(ended.stderr).unwrap();
    assert!(ended.status.success() && messages.matches("too deep").count() == 1, "{messages}");
}

#[test]
fn the_command_of_the_longest_dialogue_can_be_read() {
    let longest = Question::from_parts(sample().game(), u64::MAX, Ending::Impossible).unwrap();
    let wrong = Mine { solve: |_| Ok(pairs("1,2")), ..Mine::RIGHT };
    let command = crosscheck::agree(&[&Bitset, &wrong], &longest).unwrap_err().command();
    let says: sumprod::Dialogue = command.rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(says.ending(), Ending::Impossible);
}

#[test]
fn a_difference_tells_repeats_from_extra_pairs() {
    let given = pairs("7,8 3,4 1,1 3,4 5,6 7,8");
    let difference = Difference::between(&pairs("1,2 3,4 5,6"), &given);
    assert_eq!(difference.extra, pairs("1,1 3,4 7,8 7,8"));
    let expected = "missing (1, 2); extra (1, 1) (7, 8); repeated (3, 4) (7, 8)";
    assert_eq!(difference.to_string(), expected);
}
