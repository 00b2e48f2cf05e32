//! Puts one question to several strategies.

use super::guarded::Guarded;
use super::{Failure, Gap, threads};
use crate::strategies::Wanted;
use crate::{Pair, Question, Strategy};

/// Checks that all of the `strategies` that accept `question` answer it alike, and returns how many
/// those are. The first of them is the reference.
///
/// A strategy that has a [`Playout`](crate::Playout) answers through `solve` once, and through the
/// playout twice. All of this runs on a thread with a large stack.
///
/// The first call installs a panic hook, which stays for the rest of the process. It notes where a panic
/// happened, and then calls the hook that was there before.
///
/// # Errors
///
/// The first mistake, of which a panic is one. If fewer than two strategies accept the question, nothing
/// can be compared, and that is an error too.
pub fn agree(strategies: &[&dyn Strategy], question: &Question) -> Result<usize, Failure> {
    threads::with_large_stack(|| {
        let mut able = Vec::new();
        for &strategy in strategies {
            let guarded = Guarded::new(strategy);
            if guarded.refusal(question, Wanted::Pairs)?.is_none() {
                able.push(guarded);
            }
        }
        if able.len() < 2 {
            return Err(Gap::TooFewStrategies(*question).into());
        }
        let (reference, expected) = (able[0].name().to_owned(), able[0].solve(question)?.pairs);
        for guarded in &mut able {
            check_every_route(guarded, question, (&reference, &expected))?;
        }
        Ok(able.len())
    })
}

fn check_every_route(
    guarded: &mut Guarded,
    question: &Question,
    expected: (&str, &[Pair]),
) -> Result<(), Failure> {
    let answer = guarded.answer(question)?;
    guarded.check_answer(question, &answer, expected)?;
    if answer.is_from_playout {
        let again = guarded.answer(question)?;
        guarded.check_answer(question, &again, expected)?;
        guarded.check_answer(question, &guarded.solve(question)?, expected)?;
    }
    guarded.check_quick_count(question, answer.pairs.len() as u64)
}
