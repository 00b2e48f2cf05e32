//! Makes a failure small enough to follow by hand.

use std::mem::discriminant;

use super::{with_bounds, with_unknowns};
use crate::Question;
use crate::crosscheck::fault::LISTED;
use crate::crosscheck::{Disagreement, drop_runs};

/// This many of the least sizes are tried one by one. A mistake that needs a deep game shows at
/// scattered sizes, which halving jumps over.
const SCANNED_SIZES: usize = 300;

/// The same for counts of `N`s.
const SCANNED_UNKNOWNS: u64 = 20;

/// Asks a list of questions from the start, and gives the first failure.
type Replay<'a> = &'a dyn Fn(&[Question]) -> Option<Disagreement>;

/// The smallest failure of the same kind that can be reached from `failure`.
pub(super) fn shrink(failure: Disagreement, replay: Replay) -> Disagreement {
    let mut shrinker = Shrinker { failure, replay };
    // The questions about its own game are usually enough, and far fewer than all.
    let mut has_shrunk =
        shrinker.adopt(&shrinker.questions()) || shrinker.adopt(&shrinker.failure.questions());
    while has_shrunk {
        let before = shrinker.questions();
        shrinker.drop_earlier();
        shrinker.lower_bounds();
        (0..shrinker.questions().len())
            .rev()
            .take(LISTED)
            .for_each(|index| shrinker.lower_unknowns(index));
        shrinker.scan_least_sizes();
        has_shrunk = shrinker.questions() != before;
    }
    shrinker.failure
}

struct Shrinker<'a> {
    failure: Disagreement,
    replay: Replay<'a>,
}

impl Shrinker<'_> {
    fn questions(&self) -> Vec<Question> {
        [&self.failure.earlier[..], &[self.failure.question]].concat()
    }

    /// Whether the questions fail alike when each has had `edit`. If so, that is the new failure.
    fn still_fails(&mut self, edit: impl Fn(usize, Question) -> Option<Question>) -> bool {
        let questions = self.questions().into_iter().enumerate();
        let edited: Option<Vec<_>> =
            questions.map(|(index, question)| edit(index, question)).collect();
        edited.is_some_and(|questions| self.adopt(&questions))
    }

    fn adopt(&mut self, questions: &[Question]) -> bool {
        let kind =
            |failure: &Disagreement| (failure.strategy.clone(), discriminant(&failure.fault));
        let alike = (self.replay)(questions).filter(|other| kind(other) == kind(&self.failure));
        alike.map(|failure| self.failure = failure).is_some()
    }

    fn drop_earlier(&mut self) {
        let (earlier, last) = (self.failure.earlier.clone(), self.failure.question);
        let Ok(()) = drop_runs(earlier, |rest| {
            Ok::<_, std::convert::Infallible>(self.adopt(&[rest, &[last]].concat()))
        });
    }

    /// Lowers the upper bounds, and then moves the games down as a whole, in steps that halve.
    /// Neighbouring games stay neighbours.
    fn lower_bounds(&mut self) {
        let steps = (0..u32::BITS).rev().map(|bit| 1 << bit);
        for step in steps.clone() {
            self.still_fails(|_, q| q.game().max().and(smaller(q, step)));
        }
        for step in steps {
            self.still_fails(|_, q| {
                with_bounds(q, q.game().min().checked_sub(step)?, q.game().max().map(|n| n - step))
            });
        }
    }

    fn lower_unknowns(&mut self, index: usize) {
        let Some(old) = self.questions().get(index).map(Question::unknowns) else { return };
        let halved = (0..u64::BITS).map(|bits| old - (old >> bits));
        let counts = (0..SCANNED_UNKNOWNS).chain(halved.skip(1));
        counts.filter(|&new| new < old).any(|new| {
            self.still_fails(|i, q| if i == index { with_unknowns(q, new) } else { Some(q) })
        });
    }

    fn scan_least_sizes(&mut self) {
        let game = self.failure.question.game();
        let above_least = game.max().map_or(game.min(), |max| max - game.min());
        let mut steps = (1..=above_least).rev().take(SCANNED_SIZES);
        steps.any(|step| self.still_fails(|_, question| smaller(question, step)));
    }
}

/// `question` with `step` taken from its upper bound, or without one from its lower bound.
fn smaller(question: Question, step: u32) -> Option<Question> {
    match (question.game().min(), question.game().max()) {
        (min, Some(max)) => with_bounds(question, min, Some(max.checked_sub(step)?)),
        (min, None) => with_bounds(question, min.checked_sub(step)?, None),
    }
}
