//! The checker, the choice of inputs, and shrinking.

use std::collections::HashSet;
use std::io;

use sumprod::{Error, Pair, Progress, Question, Solver, Strategy};
use sumprod_judge::{
    Case, Cases, CheckError, Problem, Program, Run, Scope, Stress, Suite, Verdict, check,
};

fn cases(problem: Problem, input: &str) -> Vec<Case> {
    Cases::new(problem, input.as_bytes()).map(|case| case.unwrap().1).collect()
}

#[test]
fn the_checker_says_what_is_wrong() {
    let uva = [
        ("3 3 10\r\n\r\n2\t5 3 6 1 1 2", "ok"),
        ("\u{feff}3\n2 5\n3 6\n3 10\n1\n1 2\n\x1a", "ok"),
        ("2 2 5 3 6", "wrong case 1 (`10 4`): the count is 2, but should be 3; missing (3, 10)"),
        ("3 2 5 2 5 3 6", "wrong case 1 (`10 4`): (2, 5) is listed twice"),
        (
            "3 2 5 3 6 3 9",
            "wrong case 1 (`10 4`): the count is right, but the pairs are not; missing (3, 10); extra (3, 9)",
        ),
        ("3 5 2 3 6 10 3 1 2 1", "ok"),
        ("3 2 5 5 2 3 6", "wrong case 1 (`10 4`): (2, 5) is listed twice"),
        ("3 2 5 3 6 3 4294967306", "wrong case 1 (`10 4`): `3 4294967306` is out of range"),
        ("99999999999999999999 2 5", "wrong case 1 (`10 4`): the count is 99999999999999999999"),
        ("4 -7 3 2 5 3 6 3 10", "wrong case 1 (`10 4`): the count is 4, but should be 3$"),
        ("3 2 5 3 6 3 10 0 1 2", "wrong case 2 (`2 0`): the count is 0, but should be 1$"),
        ("-1", "wrong case 1 (`10 4`): the count is -1"),
        ("3 2 5 3 6 3 10 0", "wrong case 2 (`2 0`): the count is 0"),
        ("3 2 5 3 6 3", "malformed case 1 (`10 4`): the output ends"),
        ("Case 1: 3", "malformed case 1 (`10 4`): expected the count, but found `Case`"),
        ("3 2 5 3 6 3 10 1 1 2 bye", "malformed `bye` follows the last answer"),
    ];
    let bjoi = [
        ("6 10 none", "ok"),
        ("10 6", "wrong case 1 (`5 Bob 2`): `10 6` should have its smaller number first"),
        ("6 11", "wrong case 1 (`5 Bob 2`): (6, 11) does not fit the dialogue"),
        ("8 9", "wrong case 1 (`5 Bob 2`): (8, 9) does not fit"),
        (
            "none",
            "wrong case 1 (`5 Bob 2`): the output says `none`, but a pair fits; missing (6, 10)",
        ),
        (
            "6 10 1 2",
            "wrong case 2 (`200 Bob 15`): (1, 2) does not fit the dialogue, and no pair does",
        ),
        ("", "malformed case 1 (`5 Bob 2`): the output ends"),
    ];
    let solver = &mut Solver::new();
    for (cases, outputs) in [
        (cases(Problem::Uva, "10 4\n2 0"), &uva[..]),
        (cases(Problem::Bjoi, "5 Bob 2\n200 Bob 15"), &bjoi[..]),
    ] {
        for (output, expected) in outputs {
            let verdict =
                check(&cases, output.as_bytes(), solver).unwrap().map_or("ok".into(), |r| {
                    format!("{} {r}$", if r.is_malformed { "malformed" } else { "wrong" })
                });
            assert!(verdict.starts_with(expected), "{output:?}: {verdict}");
        }
    }
}

#[test]
fn the_checker_tells_a_pair_that_fits_from_the_least() {
    let case = cases(Problem::Bjoi, "11 Bob 2");
    let rejection = check(&case, &b"12 21"[..], &mut Solver::new()).unwrap().unwrap();
    assert!(
        rejection.cause.contains("is not the least: (15, 16) has a smaller sum"),
        "{rejection}"
    );
}

fn suite(problem: Problem, change: impl FnOnce(&mut Scope)) -> Suite {
    let mut scope = Scope::new(problem);
    change(&mut scope);
    Suite::survey(&scope, &mut Solver::new(), &Progress::default()).unwrap()
}

fn choose(problem: Problem, seed: u64) -> Vec<Case> {
    suite(problem, |scope| (scope.seed, scope.count) = (seed, Some(300))).cases()
}

#[test]
fn the_default_choice_covers_what_matters() {
    for (problem, landmarks, depths, least_answered, legal) in [
        (Problem::Uva, "10 4\n2 0\n2 100\n200 0\n200 100\n99 13", 0..=13, 220, 20_099),
        (Problem::Bjoi, "5 Bob 2\n2 Alice 3\n1 Bob 2\n200 Bob 2", 2..=15, 300, 1_314),
    ] {
        let chosen = choose(problem, 7);
        assert_eq!(chosen, choose(problem, 7));
        assert_ne!(chosen, choose(problem, 8));
        assert_eq!(chosen.iter().collect::<HashSet<_>>().len(), 300);
        assert!(cases(problem, landmarks).iter().all(|case| chosen.contains(case)), "{problem}");
        let mut answered: Vec<_> = chosen.iter().map(Case::question).collect();
        answered.retain(|question| !sumprod::solve(question).unwrap().is_empty());
        assert!(answered.len() >= least_answered, "{problem}: {}", answered.len());
        assert!(depths.into_iter().all(|depth| answered.iter().any(|q| q.unknowns() == depth)));
        assert_eq!(suite(problem, |_| {}).cases().len(), legal);
    }
}

#[test]
fn wide_ranges_are_sampled_and_kept_to() {
    let sizes = 50..=200_000;
    let chosen = suite(Problem::Uva, |scope| {
        (scope.sizes, scope.unknowns, scope.count) = (sizes.clone(), 1..=u64::MAX, Some(200));
        assert!(!scope.can_list_all());
    });
    let chosen = chosen.cases();
    assert!(chosen.iter().all(|c| sizes.contains(&c.size()) && c.question().unknowns() >= 1));
    assert!(chosen.contains(&Case::uva(200_000, u64::MAX).unwrap()));
    assert!((1..=5).all(|digits| chosen.iter().any(|case| case.size().ilog10() == digits)));
    assert!(chosen.iter().map(Case::size).collect::<HashSet<_>>().len() > 100);
}

#[test]
fn an_answer_too_long_to_hold_is_refused_before_any_case_is_solved() {
    struct Untouched;

    impl Strategy for Untouched {
        fn name(&self) -> &str {
            "untouched"
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            panic!("solved {question}");
        }
    }

    let cases = cases(Problem::Uva, "10 4\n60000 1");
    let result = check(&cases, &b"0"[..], &mut Solver::with(&Untouched));
    assert!(matches!(result, Err(CheckError::TooLong { .. })));
}

/// Right, except that it hangs on the inputs that a function picks.
struct HangsIf(fn(&[Case]) -> bool);

impl Program for HangsIf {
    fn run(&mut self, input: &str, _: u64) -> io::Result<Run> {
        let (cases, mut run) = (cases(Problem::Uva, input), Run::default());
        for case in &cases {
            case.answer(&mut Solver::new()).unwrap().write(&mut run.output)?;
        }
        run.verdict = self.0(&cases).then_some(Verdict::TimeLimit);
        Ok(run)
    }
}

#[test]
fn shrinking_finds_the_least_failure() {
    let suite = suite(Problem::Uva, |_| {});
    let shrunk = |hangs, input| {
        let mut stress = Stress::new(HangsIf(hangs), Solver::new());
        let failure = stress.attempt(&cases(Problem::Uva, input)).unwrap().unwrap();
        Case::input(&stress.shrink(failure, &suite).cases)
    };
    assert_eq!(shrunk(|c| c.iter().any(|c| c.size() % 37 == 0), "9 1\n185 4\n7 2"), "37 0\n");
    assert_eq!(shrunk(|c| c[0].question().unknowns() > 63, "200 100"), "2 64\n");
    assert_eq!(
        shrunk(|c| c.windows(2).any(|w| w[0].size() > w[1].size()), "5 1\n90 4\n80 2\n99 3"),
        "3 0\n2 0\n"
    );
}
