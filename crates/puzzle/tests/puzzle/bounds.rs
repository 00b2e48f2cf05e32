//! One budget for each command, and explanations of bounded size.

use fastrand::Rng;
use sumprod_puzzle::worked::Cause;
use sumprod_puzzle::{Puzzle, limits};

fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(text.replace(';', "\n")).unwrap()
}

fn size(data: &impl std::fmt::Debug) -> usize {
    format!("{data:?}").len()
}

#[test]
fn no_explanation_outgrows_its_room() {
    let (mut rng, mut cut) = (Rng::with_seed(1), 0);
    for _ in 0..24 {
        // Each of these is small or huge: the strings, the nesting, a formula's text and the rounds.
        let [length, depth, terms, rounds] =
            [5_000, 13, 1_000, 100].map(|huge| if rng.bool() { huge } else { 1 });
        let (long, topic) = ("a".repeat(length), ["whether", "that"][rng.usize(..2)]);
        let nested = format!("A knows {topic} B knows {topic} ").repeat(depth);
        let text = format!(
            "choose s in {{'{long}'}};choose x, y in 1..{};where abs(x - y) = 1;A sees s, x;B sees s, y;\
            say x > 0 or {nested} x > 3{};say not {nested} x > 3 or x > 0;\
            repeat {rounds};say B does not know;say A does not know;end",
            rounds + 9,
            " + 0".repeat(terms),
        );
        let worked = puzzle(&text).worked().unwrap();
        let steps = size(&Vec::from_iter(worked.solution.steps.iter().map(|step| &step.listed)));
        assert!(
            size(&worked.stages) + steps < limits::EXPLANATION_BYTES * 11 / 10,
            "{length} {depth}"
        );
        let why = puzzle(&text).why(&[&*long, "8", "9"], 6).unwrap();
        assert!(size(&why) < limits::EXPLANATION_BYTES * 11 / 10, "{length} {depth}");
        cut += usize::from(worked.stages.iter().any(|stage| stage.is_cut));
    }
    assert!(cut > 0);
}

#[test]
fn a_line_that_the_budget_does_not_reach_cannot_be_judged() {
    let text = format!("choose x in 1..2000{}", ";say x > 0".repeat(40));
    let needs = puzzle(&text).restricted(None, Some(400_000)).needed().unwrap();
    assert_eq!([needs[0].is_needed(), needs[39].is_needed()], [Some(false), None]);
    assert!(needs[39].without.as_ref().unwrap_err().message.contains("all the work together"));
}

#[test]
fn a_large_prime_costs_more_than_a_small_one() {
    let solve = |prime| {
        let text = format!("choose x in 1..1000;say prime({prime} + 0 * x)");
        puzzle(&text)
            .restricted(None, Some(500_000))
            .solve()
            .map(|found| found.answers.rows().len())
    };
    assert_eq!(solve(101), Ok(1000));
    assert!(solve(i64::MAX - 24).unwrap_err().message.contains("large primes"));
}

#[test]
fn past_twelve_groups_one_cause_is_still_named() {
    for (parts, is_named) in [(13, true), (14, false)] {
        let tests = Vec::from_iter((1..=parts).map(|n| format!("x != {n}"))).join(" and ");
        let worked = puzzle(&format!("choose x in 1..20;say {tests}")).worked().unwrap();
        let last = &worked.stages[0].groups[12].cause;
        assert!(if is_named { matches!(last, Cause::Test { .. }) } else { *last == Cause::Others });
    }
}
