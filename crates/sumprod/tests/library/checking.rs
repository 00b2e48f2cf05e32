//! The cross-check's settings, time limits and messages. `planted` has the mistakes that it must find.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sumprod::crosscheck::{self, Check, Difference, Fault, Gap, Scope};
use sumprod::{
    Ending, Equal, Error, Game, Pair, Pairs, Player, Playout, Progress, Question, Strategy,
};
use sumprod_bitset::Bitset;

use crate::{Mine, gap, mistake, pairs, question, right};

fn sample() -> Question {
    question(1, Some(10), Equal::Forbidden, Player::Sum, "4NY")
}

/// Is right, and notes what it is asked. It sleeps before each answer whose number is a power of two.
struct Recorder(Arc<Mutex<Vec<Question>>>, Duration);

impl Strategy for Recorder {
    fn name(&self) -> &str {
        "recorder"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let mut asked = self.0.lock().unwrap();
        asked.push(*question);
        if asked.len().is_power_of_two() {
            std::thread::sleep(self.1);
        }
        right(question)
    }
}

#[test]
fn a_slow_strategy_is_asked_the_same_questions_and_gets_the_same_report() {
    let run = |pause| {
        let asked = Arc::new(Mutex::new(Vec::new()));
        let noted = Arc::clone(&asked);
        let check = Check::fresh(move || Recorder(Arc::clone(&noted), pause)).against(&[&Bitset]);
        let report = check.scope(Scope::bjoi()).run().unwrap();
        let asked = asked.lock().unwrap().clone();
        assert_eq!(asked.iter().collect::<HashSet<_>>().len() as u64, report.questions);
        (report, asked)
    };
    let quick = run(Duration::ZERO);
    assert!(quick == run(Duration::from_millis(20)));
    let report = quick.0.to_string();
    let expected = format!(
        "recorder agrees with bitset on a sample of {} different questions.\n\
         Of those, 1314 have an answer, the deepest after 15 \"I don't know\"s.\n\
         Unbounded games had lower bounds up to 200.",
        quick.0.questions
    );
    assert!(report == expected && quick.0.questions < 5_600, "{report}");
}

#[test]
fn an_exhaustive_check_asks_everything() {
    let report = Mine::RIGHT.check().scope(Scope::bjoi()).exhaustive().run().unwrap();
    assert_eq!((report.questions, report.with_pairs), (5_600, 1_314));
    assert!(report.to_string().contains("on all 5600 questions of the scope."), "{report}");
    // It takes only the first turns of a long range, and some far ones.
    for (last, is_whole) in [(100, true), (150, false), (u64::MAX, false)] {
        let scope = Scope::uva().upper_bounds(2..=9).unknowns(0..=last);
        assert_eq!(
            Mine::RIGHT.check().scope(scope).exhaustive().run().unwrap().is_whole_scope,
            is_whole
        );
    }
    let wrong_once = |q: &Question| match (q.game().max(), q.unknowns()) {
        (Some(37), 59) => Ok(pairs("1,2")),
        _ => right(q),
    };
    let check = Mine { solve: wrong_once, ..Mine::RIGHT }.check().scope(Scope::uva());
    let failure = mistake(check.exhaustive().run());
    assert_eq!(failure.question, question(1, Some(37), Equal::Forbidden, Player::Sum, "59NY"));
}

/// On a slow machine the plan, or another call, may exceed a short limit first. So the limit grows.
fn growing_limits() -> impl Iterator<Item = Duration> {
    (0..10).map(|doublings| Duration::from_millis(250 << doublings))
}

#[test]
fn a_call_that_hangs_is_named() {
    let solve = |question: &Question| {
        while question.unknowns() == 13 {
            std::thread::park();
        }
        right(question)
    };
    let check = Mine { solve, ..Mine::RIGHT }.check().scope(Scope::uva());
    assert!(growing_limits().any(|limit| {
        let failure = check.clone().time_limit(limit).run().unwrap_err();
        let start = format!("one call into the strategy is still running after {:?}", limit / 5);
        let last = failure.questions().pop();
        failure.to_string().starts_with(&start) && last.is_some_and(|q| q.unknowns() == 13)
    }));
}

#[test]
fn a_check_that_is_too_slow_says_where_it_got_to() {
    let solve = |question: &Question| {
        std::thread::sleep(Duration::from_millis(5));
        right(question)
    };
    let check = Mine { solve, ..Mine::RIGHT }.check().scope(Scope::uva());
    assert!(growing_limits().any(|limit| match gap(check.clone().time_limit(limit).run()) {
        Gap::OutOfTime(stopped) if !stopped.compared.is_empty() => {
            let share = format!("with {} of {} questions", stopped.compared.len(), stopped.planned);
            let message = Gap::OutOfTime(stopped).to_string();
            message.contains(&share) && message.contains("raise `time_limit`")
        }
        _ => false,
    }));
    assert!(Mine::RIGHT.check().scope(Scope::bjoi()).time_limit(Duration::MAX).run().is_ok());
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
    let faulty: [(&dyn Strategy, &str); 7] = [
        (
            &solving(|_| Ok(pairs("2,5 3,6 3,9"))),
            "mine differs from bitset: missing (3, 10); extra (3, 9)",
        ),
        (&solving(|_| Ok(pairs("2,5 2,5 3,6 3,10"))), "mine has repeated (2, 5)"),
        (&solving(|_| Ok(pairs("3,6 2,5 3,10"))), "mine lists its pairs out of order"),
        (&solving(|_| Err(Error::Custom("no".into()))), "mine fails: no"),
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
}

#[test]
fn a_panic_is_named_with_its_file_and_line() {
    let (early, line) = (Mine { takes: |_| panic!("early"), ..Mine::RIGHT }, line!());
    for failure in
        [mistake(crosscheck::agree(&[&Bitset, &early], &sample())), mistake(early.check().run())]
    {
        let Fault::Panicked { message, location } = &failure.fault else { panic!("{failure}") };
        assert_eq!(message, "early");
        assert!(location.as_ref().unwrap().starts_with(&format!("{}:{line}:", file!())));
        assert!(failure.to_string().contains(&format!("mine panics at {}", file!())), "{failure}");
    }
}

#[test]
fn strategies_do_not_agree_unless_two_of_them_answer() {
    let refuses = Mine { takes: |_| false, ..Mine::RIGHT };
    for strategies in [&[][..], &[&Bitset as &dyn Strategy], &[&Bitset, &refuses]] {
        assert_eq!(gap(crosscheck::agree(strategies, &sample())), Gap::TooFewStrategies(sample()));
    }
    assert_eq!(crosscheck::agree(&[&Bitset, &refuses, &Mine::RIGHT], &sample()), Ok(2));
}

#[test]
fn a_strategy_has_a_deep_stack() {
    fn descend(levels: u32) -> u8 {
        let frame = std::hint::black_box([0; 1 << 16]);
        if levels == 0 { 0 } else { descend(levels - 1) | std::hint::black_box(&frame)[0] }
    }
    // It takes over 16 MiB.
    static DEEP: Mine =
        Mine { solve: |q| Bitset.solve(q).inspect(|_| _ = descend(256)), ..Mine::RIGHT };
    let few = Scope::uva().upper_bounds(2..=3).unknowns(0..=1);
    assert!(DEEP.check().scope(few).exhaustive().run().is_ok());
    assert_eq!(crosscheck::agree(&[&Bitset, &DEEP], &sample()), Ok(2));
}

/// The test runs itself as a child process, which dies.
#[test]
fn the_trace_names_the_question_on_which_the_process_dies() {
    let dies =
        |q: &Question| if q.unknowns() == 13 { std::process::exit(9) } else { Bitset.solve(q) };
    if std::env::var_os("SUMPROD_TRACE").is_some() {
        Mine { solve: dies, ..Mine::RIGHT }.check().scope(Scope::uva()).run().unwrap();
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

/// The test runs itself as a child process on a terminal, which util-linux's `script` gives it.
#[test]
#[cfg(target_os = "linux")]
fn a_long_check_leaves_the_question_on_the_screen_when_the_process_dies() {
    let solve = |question: &Question| {
        match (question.game().max(), question.unknowns()) {
            (Some(50), 2) => std::thread::sleep(Duration::from_millis(3_500)),
            (Some(99), 13) => std::process::exit(9),
            _ => {}
        }
        Bitset.solve(question)
    };
    if std::env::var_os("DIE_IN_CHILD").is_some() {
        Mine { solve, ..Mine::RIGHT }.check().scope(Scope::uva()).run().unwrap();
        return;
    }
    let child = format!("{:?} a_long_check_leaves", std::env::current_exe().unwrap());
    let mut script = std::process::Command::new("script");
    let ended =
        script.args(["-qec", &child, "/dev/null"]).env("DIE_IN_CHILD", "1").output().unwrap();
    let screen = String::from_utf8(ended.stdout).unwrap();
    assert!(screen.contains(": 1 ≤ x < y ≤ 50, the sum player first, saying NNY"), "{screen}");
    assert!(
        screen.trim_end().ends_with(": 1 ≤ x < y ≤ 99, the sum player first, saying 13NY"),
        "{screen}"
    );
}

/// The test runs itself as a child process, whose messages it can read.
#[test]
fn a_panic_is_printed_once_and_blames_no_state() {
    if std::env::var_os("PANIC_IN_CHILD").is_some() {
        let solve =
            |q: &Question| Bitset.solve(q).inspect(|_| assert!(q.unknowns() < 9, "too deep"));
        let check = Mine { solve, ..Mine::RIGHT }.check().scope(Scope::uva());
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
    let command = mistake(crosscheck::agree(&[&Bitset, &wrong], &longest)).command();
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
