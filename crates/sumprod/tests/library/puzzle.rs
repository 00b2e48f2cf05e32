//! A plain dialogue, written as a puzzle, gives what the strategies give.

use std::sync::atomic::{AtomicU32, Ordering};

use quickcheck::{Gen, QuickCheck, TestResult};
use sumprod::crosscheck::Case;
use sumprod::puzzle::{Puzzle, Value};
use sumprod::{Ending, Equal};

static OPEN_WITH_ANSWERS: AtomicU32 = AtomicU32::new(0);

fn puzzle_agrees(Case(question): Case) -> TestResult {
    let (game, unknowns) = (question.game(), question.unknowns());
    // In an endless game each turn reaches further, so thousands of them exceed the limit on work.
    if game.max().is_none() && unknowns > 30 {
        return TestResult::discard();
    }
    let relation = if game.equal() == Equal::Allowed { "<=" } else { "<" };
    // An endless game is searched as far as this, which is past most of its answers.
    let reach = game.max().unwrap_or(game.min().saturating_add(40));
    let mut text = match game.max() {
        Some(max) => format!("choose x, y in {}..{max}\n", game.min()),
        None => format!("choose x, y in {}..\nsecretly y <= {reach}\n", game.min()),
    };
    text += &format!("where x {relation} y\n");
    text += "sum sees x + y\nproduct sees x * y\n";
    let say = |turn, knows| {
        format!("say {} {}\n", game.speaker(turn), if knows { "knows" } else { "does not know" })
    };
    text += &format!("repeat {}\n{}{}end\n", unknowns / 2, say(0, false), say(1, false));
    text += &say(0, false).repeat((unknowns % 2) as usize);
    let ending: &[bool] = match question.ending() {
        Ending::Open => &[],
        Ending::Y => &[true],
        Ending::YY => &[true, true],
        Ending::YN => &[true, false],
        Ending::Impossible => &[true, false, false],
    };
    text.extend((unknowns % 2..).zip(ending).map(|(turn, &knows)| say(turn, knows)));

    let solution = Puzzle::parse(text).unwrap().solve().unwrap();
    let pairs = sumprod::solve(&question).unwrap().into_iter().filter(|pair| pair.y() <= reach);
    let rows = pairs.map(|pair| [pair.x(), pair.y()].map(|n| Value::Integer(n.into())));
    if game.max().is_none() && solution.answers.rows().len() > 0 {
        OPEN_WITH_ANSWERS.fetch_add(1, Ordering::Relaxed);
    }
    TestResult::from_bool(solution.answers.rows().eq(rows))
}

#[test]
fn a_plain_dialogue_gives_what_the_strategies_give() {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(80, 1969));
    check.tests(600).min_tests_passed(600).quickcheck(puzzle_agrees as fn(Case) -> _);
    let open = OPEN_WITH_ANSWERS.load(Ordering::Relaxed);
    assert!(open >= 30, "only {open} endless games had answers");
}
