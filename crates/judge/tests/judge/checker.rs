//! Judging one output.

use sumprod::{Error, Pair, Question, Solver, Strategy};
use sumprod_judge::{Contest, check};

use crate::cases;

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
        (cases(Contest::Uva, "10 4\n2 0"), &uva[..]),
        (cases(Contest::Bjoi, "5 Bob 2\n200 Bob 15"), &bjoi[..]),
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
    let case = cases(Contest::Bjoi, "11 Bob 2");
    let rejection = check(&case, &b"12 21"[..], &mut Solver::new()).unwrap().unwrap();
    assert!(
        rejection.cause.contains("is not the least: (15, 16) has a smaller sum"),
        "{rejection}"
    );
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

    let cases = cases(Contest::Uva, "10 4\n60000 1");
    let result = check(&cases, &b"0"[..], &mut Solver::with(&Untouched));
    assert!(result.unwrap_err().to_string().contains("`60000 1` is too long to judge"));
}
