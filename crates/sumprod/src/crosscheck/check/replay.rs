//! Makes sure that a failure can be replayed on a new strategy, from the questions that it lists.
//!
//! A strategy may keep state of its own, which the check cannot reset. Once that state is wrong, a
//! question fails here even though it would pass if it were asked first. So a list of questions is
//! trusted only if it also fails at a size that the strategy has not seen.

use std::collections::HashSet;
use std::mem::discriminant;

use super::tester::Tester;
use super::{Checked, resized, shrink};
use crate::crosscheck::Disagreement;
use crate::crosscheck::comparison::Routes;
use crate::{Pair, Question, contest};

/// How many replays may be about games that span more numbers than `WIDEST_QUICK`.
const MOST_SLOW_REPLAYS: u32 = 12;
const WIDEST_QUICK: u64 = 700;

/// How many sizes above that of a question are searched for one that the strategy has not seen.
const SEARCHED_SIZES: i64 = 300;

/// How many of the questions that the strategy has passed are tried again at other sizes.
const MOST_RETRIED: usize = 20;

/// Up to this many earlier questions are all listed. Of more, only the suspects are.
const MOST_LISTED_WHOLE: usize = 10;

/// The smallest form of `failure` that a new strategy would show too.
pub(super) fn minimize(failure: Disagreement, tester: &mut Tester) -> Disagreement {
    let mut before = tester.history[..tester.session_start].to_vec();
    before.retain(|other| size(other).0 == size(&failure.question).0);
    let seen = HashSet::from_iter(tester.history.iter().map(size));
    let is_new = before.iter().all(|other| size(other) != size(&failure.question));
    let trusted = if is_new { failure.earlier.len() } else { usize::MAX };
    let mut replayer = Replayer { tester, original: &failure, seen, trusted, slow_replays: 0 };
    let smallest = shrink::shrink(failure.clone(), &mut replayer);

    // A size that the strategy has not seen proves something only if other sizes cannot spoil it.
    let mut passed = before.iter().chain(&failure.earlier).take(MOST_RETRIED).peekable();
    let tells_sizes_apart =
        passed.peek().is_none() || passed.any(|&other| replayer.tells_sizes_apart(other));
    let are_sizes_independent = tells_sizes_apart
        && [&failure, &smallest].iter().all(|one| replayer.forgets_larger_games(one.question));
    if are_sizes_independent && replayer.is_trusted(&smallest) {
        return smallest;
    }
    // The strategy may have state. If one earlier question is enough to spoil it, that shows.
    let earlier = questions_that_may_matter(&before, &failure, are_sizes_independent);
    let mut culprits = earlier.iter().filter(|_| are_sizes_independent);
    let shown =
        culprits.find_map(|&other| replayer.fails_at_a_new_size(&[other, failure.question]));
    shown.unwrap_or(Disagreement { earlier, ..failure.clone() })
}

/// Those of the questions asked `before` the session of a `failure` that may have caused it, and
/// then those of that session.
fn questions_that_may_matter(
    before: &[Question],
    failure: &Disagreement,
    are_sizes_independent: bool,
) -> Vec<Question> {
    let mut earlier = if before.len() <= MOST_LISTED_WHOLE {
        before.to_vec()
    } else {
        suspects(before, &failure.question)
    };
    earlier.retain(|other| !are_sizes_independent || size(other) == size(&failure.question));
    earlier.extend(before.last().filter(|last| !earlier.contains(last)));
    earlier.extend(&failure.earlier);
    earlier
}

/// Tells an upper bound from the same lower bound of a game that has none.
fn size(question: &Question) -> (bool, u32) {
    (question.game().max().is_some(), contest::size(question.game()))
}

/// The questions that may have filled a cache whose key leaves out some parts of `question`: for
/// each set of parts, the first that has those in common with it.
fn suspects(history: &[Question], question: &Question) -> Vec<Question> {
    let parts = |q: &Question| {
        let game = q.game();
        let (min, max) = (game.min().into(), game.max().map_or(u64::MAX, u64::from));
        [min, max, game.equal() as u64, game.first() as u64, q.unknowns(), q.ending() as u64]
    };
    let (mut suspects, mut sets) = (history.to_vec(), Vec::<u8>::new());
    suspects.retain(|other| {
        let pairs = parts(question).into_iter().zip(parts(other));
        let common = pairs.fold(0, |bits, (a, b)| bits << 1 | u8::from(a == b));
        let is_first = !sets.iter().any(|set| set & common == common);
        sets.extend(is_first.then_some(common));
        is_first
    });
    suspects
}

pub(super) struct Replayer<'t, 'a> {
    tester: &'t mut Tester<'a>,
    original: &'t Disagreement,
    seen: HashSet<(bool, u32)>,
    /// The fewest earlier questions with which it has failed at a size that was not yet `seen`.
    trusted: usize,
    slow_replays: u32,
}

impl Replayer<'_, '_> {
    /// Asks `questions` on a new session, and gives the last answer, if that could be compared.
    fn replay(&mut self, questions: &[Question]) -> Checked<Option<Vec<Pair>>> {
        let is_slow = |question: &Question| question.game().board().width() > WIDEST_QUICK;
        self.tester.start_sessions();
        questions.iter().try_fold(None, |_, question| {
            let is_due = self.tester.reference(question).is_some();
            self.slow_replays += u32::from(is_due && is_slow(question));
            if is_slow(question) && self.slow_replays > MOST_SLOW_REPLAYS {
                return Ok(None);
            }
            self.seen.extend(is_due.then(|| size(question)));
            self.tester.ask(question, Routes::PlayoutAndSolve)
        })
    }

    fn have_new_sizes(&self, questions: &[Question]) -> bool {
        questions.iter().all(|question| !self.seen.contains(&size(question)))
    }

    /// The failure of a new session on `questions`, if it is of the same kind as the original.
    pub fn fails_alike(&mut self, questions: &[Question]) -> Option<Disagreement> {
        let is_new = self.have_new_sizes(questions);
        let failure = self.replay(questions).err().filter(|other| {
            other.strategy == self.original.strategy
                && discriminant(&other.fault) == discriminant(&self.original.fault)
        })?;
        self.trusted = self.trusted.min(if is_new { failure.earlier.len() } else { usize::MAX });
        Some(*failure)
    }

    /// Whether the fault cannot be due to anything that was asked before the listed questions.
    fn is_trusted(&mut self, failure: &Disagreement) -> bool {
        self.trusted <= failure.earlier.len()
            || (!failure.earlier.is_empty() && self.replay(&[failure.question]).is_ok())
            || self.fails_at_a_new_size(&failure.questions()).is_some()
    }

    fn fails_at_a_new_size(&mut self, questions: &[Question]) -> Option<Disagreement> {
        (1..=SEARCHED_SIZES).find_map(|step| {
            let moved: Vec<_> =
                questions.iter().map(|&q| resized(q, step)).collect::<Option<_>>()?;
            self.have_new_sizes(&moved).then(|| self.fails_alike(&moved))?
        })
    }

    /// Whether `question`, moved past all sizes so far, fares the same after a still larger game.
    fn forgets_larger_games(&mut self, question: Question) -> bool {
        let (is_bounded, own) = size(&question);
        let largest =
            self.seen.iter().filter(|seen| seen.0 == is_bounded).max().map_or(own, |seen| seen.1);
        let mut passes = |step| {
            let moved = resized(question, i64::from(largest.saturating_sub(own)) + step);
            self.replay(moved.as_slice()).is_ok()
        };
        let [before, _, after] =
            [[1, 2, 3], [8, 16, 32], [1, 2, 3]].map(|steps| steps.map(&mut passes));
        before == after
    }

    /// Whether the strategy rightly gives a question that it `passed` another answer at another size, and then the old
    /// one again. If not, its state may spoil sizes that it has not seen.
    fn tells_sizes_apart(&mut self, passed: Question) -> bool {
        let mut answer = |question| self.replay(&[question]).ok().flatten();
        let Some(old) = answer(passed) else { return false };
        let steps = (0..8).flat_map(|bits| [1 << bits, -1 << bits]);
        let mut others = steps.filter_map(|step| resized(passed, step));
        others.any(|other| answer(other).is_some_and(|new| new != old)) && answer(passed).is_some()
    }
}
