//! Judges a program's output.

use std::io::Read;

use sumprod::Solver;

use crate::value::quoted;
use crate::words::Words;
use crate::{Case, Error, Rejection};

/// The most pairs in an answer that is judged. Judging holds several copies of them.
const MOST_PAIRS: u64 = 15_000_000;

/// A dense answer has fewest pairs in a game from 0 or 1. Even there it has too many if the game is this wide.
const TOO_WIDE_WHEN_DENSE: u64 = 11_000;

/// Judges `output` as the answers to `cases`, and returns what is wrong with it, if anything.
///
/// White space is free. UVa's pairs may come in any order, and so may the two numbers of each.
///
/// ```
/// use sumprod_judge::{Case, check};
///
/// let (cases, solver) = ([Case::uva(10, 4)?], &mut sumprod::Solver::new());
/// assert_eq!(check(&cases, &b"3  3 10  2 5  3 6"[..], solver)?, None);
/// assert!(check(&cases, &b"0"[..], solver)?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a case cannot be solved or `output` cannot be read. Neither is the program's fault. A case
/// that is too large is refused before any is solved.
pub fn check(
    cases: &[Case],
    mut output: impl Read,
    solver: &mut Solver,
) -> Result<Option<Rejection>, Error> {
    cases.iter().try_for_each(|case| can_judge(case, solver))?;
    let mut words = Words::new(&mut output);
    let mut verdict = Ok(());
    for (number, case) in (1..).zip(cases) {
        let fitting = solver.answer(&case.question())?.into_vec()?;
        verdict = (case.contest().format().judge)(&fitting, number == cases.len(), &mut words);
        if let Err(rejection) = &mut verdict {
            rejection.case = Some((number, *case));
            break;
        }
    }
    let verdict = verdict.and_then(|()| match words.next() {
        Some(word) => {
            Err(Rejection::malformed(format!("{} follows the last answer", quoted(&word))))
        }
        None => Ok(()),
    });
    let rejection = verdict.err().map(|found| Rejection { is_blank: words.is_blank, ..*found });
    words.failure.map_or(Ok(rejection), |error| Err(error.into()))
}

/// Says quickly whether [`check`] takes `case`.
///
/// # Errors
///
/// If `solver` refuses it, or its answer is too long to judge.
pub fn can_judge(case: &Case, solver: &mut Solver) -> Result<(), Error> {
    let question = case.question();
    let width = question.game().board().width();
    let may_be_too_long = question.is_dense() && width.saturating_mul(width + 1) / 2 > MOST_PAIRS;
    if may_be_too_long && (width >= TOO_WIDE_WHEN_DENSE || solver.count(&question)? > MOST_PAIRS) {
        let cause =
            format!("the answer to `{case}` is too long to judge: it has over {MOST_PAIRS} pairs");
        return Err(Error::Unusable(cause));
    }
    Ok(solver.accepts(&question)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_refusal_begins_where_answers_get_too_long() {
        let can = |n| can_judge(&Case::uva(n, 1).unwrap(), &mut Solver::new()).is_ok();
        assert!(can(10_902) && !can(10_903));
    }
}
