//! Random variants of both contests, held against `naive`.

use std::collections::HashSet;

use fastrand::Rng;
use sumprod::strategies::Naive;
use sumprod::{Ending, Equal, Game, Pair, Player, Question, Solver};
use sumprod_judge::{
    Cases, Contest, Coverage, Error, Limits, Problem, Program, Rules, Run, Selection, Tests,
    Verdict,
};

use crate::judge;

const LARGEST: u32 = 30;

/// Reads a contest's input and answers it under these rules, with none of the judge's code.
struct Solution(Rules);

impl Solution {
    fn pairs(&self, line: &str, solver: &mut Solver) -> Option<Vec<Pair>> {
        let words = Vec::from_iter(line.split(' '));
        let (size, unknowns) = (words[0].parse().unwrap(), words.last()?.parse().unwrap());
        let (game, ending) = match self.0 {
            Rules::Uva { min, equal, first } => {
                (Game::new(min, Some(size), equal, first), Ending::Y)
            }
            Rules::Bjoi { equal, max } => {
                let first = if words[1] == "Bob" { Player::Sum } else { Player::Product };
                (Game::new(size, max, equal, first), Ending::YY)
            }
        };
        let question = Question::from_parts(game.ok()?, unknowns, ending).unwrap();
        Some(solver.answer(&question).unwrap().collect())
    }

    /// Every line of input up to [`LARGEST`] that some pair fits.
    fn answered_lines(&self) -> HashSet<String> {
        let mut lines = Vec::new();
        for size in 1..=LARGEST {
            match self.0.contest() {
                Contest::Uva if size < 2 => {}
                Contest::Uva => lines.extend((0..=100).map(|m| format!("{size} {m}"))),
                Contest::Bjoi => {
                    for name in ["Alice", "Bob"] {
                        lines.extend((2..=15).map(|t| format!("{size} {name} {t}")));
                    }
                }
            }
        }
        let solver = &mut Solver::with(&Naive);
        lines.retain(|line| self.pairs(line, solver).is_some_and(|pairs| !pairs.is_empty()));
        lines.into_iter().collect()
    }
}

impl Program for Solution {
    fn run(&self, input: &str, _: Limits, _: &dyn Fn() -> bool) -> Result<Run, Error> {
        let (mut text, solver) = (String::new(), &mut Solver::with(&Naive));
        for line in input.lines() {
            let mut pairs = self.pairs(line, solver).unwrap();
            match self.0.contest() {
                Contest::Uva => text += &format!("{}\n", pairs.len()),
                Contest::Bjoi => {
                    pairs.sort_by_key(|pair| pair.sum());
                    pairs.truncate(1);
                }
            }
            text.extend(pairs.iter().map(|pair| format!("{} {}\n", pair.x(), pair.y())));
        }
        Ok(Run { output: text.into_bytes(), ..Run::default() })
    }
}

fn random_rules(rng: &mut Rng) -> Rules {
    let equal = if rng.bool() { Equal::Allowed } else { Equal::Forbidden };
    if rng.bool() {
        let first = if rng.bool() { Player::Sum } else { Player::Product };
        Rules::Uva { min: rng.u32(..12), equal, first }
    } else {
        Rules::Bjoi { equal, max: rng.bool().then(|| rng.u32(12..40)) }
    }
}

#[test]
fn the_tests_of_a_variant_are_complete_and_only_its_own_solution_passes() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..30 {
        let rules = random_rules(&mut rng);
        let judge = judge(Problem::new(rules).unwrap().with_sizes(1..=LARGEST));
        let sent = HashSet::from_iter(judge.tests.cases().iter().map(ToString::to_string));
        let answered = Solution(rules).answered_lines();
        assert!(answered.is_subset(&sent) && !answered.is_empty(), "{rules}");
        assert!(rules.contest() == Contest::Uva || answered == sent, "{rules}");
        assert_eq!(judge.tests.coverage(), Coverage::Complete);

        let usual = Rules::usual(rules.contest());
        for (solved, is_right) in [(rules, true), (usual, usual == rules)] {
            let verdict = judge.judge("it", &Solution(solved), &()).unwrap();
            assert_eq!(matches!(verdict, Verdict::Accepted(_)), is_right, "{rules}: {verdict:?}");
        }
    }
}

#[test]
fn the_long_answers_are_those_of_the_product_players_first_turn() {
    let rules = Rules::Uva { min: 1, equal: Equal::Forbidden, first: Player::Product };
    let problem = Problem::new(rules).unwrap().with_sizes(50_000..=50_000);
    let tests = Tests::choose(&problem, Selection::default(), &()).unwrap();
    let has_turn = |turn| tests.cases().iter().any(|case| case.question().unknowns() == turn);
    assert!(!has_turn(0) && has_turn(1) && tests.coverage() == Coverage::Sample);

    // Higher up fewer pairs have twins, so a narrower game has too long an answer.
    let high =
        Problem::new(Rules::Uva { min: 50_000, equal: Equal::Forbidden, first: Player::Product });
    let case = Cases::new(high.unwrap(), &b"56000 0"[..]).next().unwrap().unwrap().1;
    let error = sumprod_judge::can_judge(&case, &mut Solver::new()).unwrap_err().to_string();
    assert!(error.contains("too long to judge"), "{error}");
}

#[test]
fn a_sample_without_a_solution_is_no_sample() {
    let samples = |max| {
        let problem = Problem::new(Rules::Bjoi { equal: Equal::Allowed, max }).unwrap();
        Vec::from_iter(problem.samples().map(|case| case.to_string()))
    };
    assert_eq!(samples(None), ["5 Bob 2", "2 Alice 3"]);
    assert!(samples(Some(5)).is_empty());
}

#[test]
fn rules_that_leave_no_input_and_an_input_that_they_forbid_are_errors() {
    let uva_from = |min| Rules::Uva { min, equal: Equal::Forbidden, first: Player::Sum };
    let bjoi_to = |max| Rules::Bjoi { equal: Equal::Forbidden, max: Some(max) };
    for (rules, cause) in [
        (uva_from(200), "`uva --min 200` was found in these ranges; N is at least 201"),
        (uva_from(u32::MAX), "has no input at all"),
        (bjoi_to(1), "`bjoi --distinct --max 1` has no input at all"),
        (bjoi_to(5), "none of their inputs has a solution"),
    ] {
        let tests = Problem::new(rules).and_then(|p| Tests::choose(&p, Selection::default(), &()));
        let error = tests.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (rules, line, cause) in [
        (
            uva_from(5),
            "5 0",
            "line 1: N = `5` is too small; it must be at least 6 in `uva --min 5`",
        ),
        (bjoi_to(9), "9 Bob 2", "it can be at most 8 in `bjoi --distinct --max 9`"),
    ] {
        let case = Cases::new(Problem::new(rules).unwrap(), line.as_bytes()).next().unwrap();
        let error = case.unwrap_err().to_string();
        assert!(error.ends_with(cause), "{error}");
    }
}
