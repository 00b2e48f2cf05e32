//! Judges a program's output.

use std::io::Read;

use sumprod::Solver;

use crate::value::quoted;
use crate::words::Words;
use crate::{Case, Error, Rejection};

/// The most pairs in an answer that is judged. Judging holds several copies of them.
pub(crate) const MOST_PAIRS: u64 = 15_000_000;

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

/// Says at once whether [`check`] takes `case`.
///
/// # Errors
///
/// If `solver` refuses it, or its answer is too long to judge.
pub fn can_judge(case: &Case, solver: &mut Solver) -> Result<(), Error> {
    if (case.contest().format().is_too_long_to_judge)(case) {
        return Err(Error::Unusable(format!(
            "the answer to `{case}` is too long to judge: it has over {MOST_PAIRS} pairs"
        )));
    }
    Ok(solver.accepts(&case.question())?)
}
