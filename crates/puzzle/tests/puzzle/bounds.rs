//! One budget for each command, and a bounded number of groups.

use sumprod_puzzle::Puzzle;
use sumprod_puzzle::worked::Cause;

fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(text.replace(';', "\n")).unwrap()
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
