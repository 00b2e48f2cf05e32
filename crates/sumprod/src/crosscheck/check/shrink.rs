//! Makes a failure small enough to follow by hand.

use std::mem::discriminant;

use quickcheck::Arbitrary;

use crate::crosscheck::{Disagreement, Fault};
use crate::{Game, Question};

/// When halving finds nothing, this many of the least sizes are tried one by one. A mistake that
/// needs a deep game shows at scattered sizes, which halving jumps over.
const SCANNED_SIZES: usize = 300;

/// The same for counts of `N`s.
const SCANNED_UNKNOWNS: u64 = 20;

/// The smallest failure of the same kind that can be reached from `failure`. `replay` asks a new
/// session some questions in order, and says what goes wrong.
pub(super) fn shrink(
    mut failure: Box<Disagreement>,
    mut replay: impl FnMut(&[Question]) -> Option<Box<Disagreement>>,
) -> Box<Disagreement> {
    if matches!(failure.fault, Fault::TimedOut(_) | Fault::NothingCompared(_)) {
        return failure;
    }
    loop {
        let questions = [&failure.earlier[..], &[failure.question]].concat();
        let is_alike = |other: &Disagreement| {
            other.strategy == failure.strategy
                && discriminant(&other.fault) == discriminant(&failure.fault)
        };
        let mut failures = smaller_sequences(&questions).filter_map(|smaller| replay(&smaller));
        match failures.find(|other| is_alike(other)) {
            Some(smaller) => failure = smaller,
            None => return failure,
        }
    }
}

/// Sequences to try in place of `questions`, which are about one game: with fewer questions, about
/// a smaller game, or with fewer `N`s in one question.
fn smaller_sequences(questions: &[Question]) -> impl Iterator<Item = Vec<Question>> {
    let (last, game) = (questions.len() - 1, questions[0].game());
    // Runs of the earlier questions go, from all of them down to one at a time.
    let lengths = std::iter::successors(Some(last), |length| Some(length / 2));
    let shorter = lengths.take_while(|&length| length > 0).flat_map(move |length| {
        let starts = (0..last).step_by(length);
        starts.map(move |i| [&questions[..i], &questions[last.min(i + length)..]].concat())
    });
    let about = move |game| questions.iter().map(|q| with(game, q.unknowns(), q)).collect();
    let shallower = questions.iter().enumerate().flat_map(move |(i, question)| {
        let counts =
            (0..question.unknowns().min(SCANNED_UNKNOWNS)).chain(question.unknowns().shrink());
        counts.filter_map(move |unknowns| {
            let mut changed = questions.to_vec();
            changed[i] = with(game, unknowns, question)?;
            Some(changed)
        })
    });
    shorter
        .chain(shallower)
        .chain(halved_games(game).filter_map(about))
        .chain(least_games(game).filter_map(about))
}

/// Questions to try in place of `question`, for quickcheck.
pub(in crate::crosscheck) fn smaller_questions(
    question: Question,
) -> impl Iterator<Item = Question> {
    let (game, unknowns) = (question.game(), question.unknowns());
    let parts = halved_games(game).map(move |game| (game, unknowns));
    let parts = parts.chain(unknowns.shrink().map(move |unknowns| (game, unknowns)));
    parts.filter_map(move |(game, unknowns)| with(game, unknowns, &question))
}

/// The question with these parts and the ending of `like`.
fn with(game: Game, unknowns: u64, like: &Question) -> Option<Question> {
    Question::from_parts(game, unknowns, like.ending()).ok()
}

/// `game` with a lower upper bound, or moved down as a whole, in steps that halve.
fn halved_games(game: Game) -> impl Iterator<Item = Game> {
    let (min, max) = (game.min(), game.max());
    let narrower = max.into_iter().flat_map(|max| max.shrink()).map(move |max| (min, Some(max)));
    let lower = min.shrink().map(move |low| (low, max.map(|max| max - (min - low))));
    narrower.chain(lower).filter_map(move |(min, max)| resized(game, min, max))
}

/// `game` with each of the least upper bounds, or without one, each of the least lower bounds.
fn least_games(game: Game) -> impl Iterator<Item = Game> {
    let sizes = game.max().map_or(0..game.min(), |max| game.min()..max);
    sizes.take(SCANNED_SIZES).filter_map(move |size| match game.max() {
        Some(_) => resized(game, game.min(), Some(size)),
        None => resized(game, size, None),
    })
}

fn resized(game: Game, min: u32, max: Option<u32>) -> Option<Game> {
    Game::new(min, max, game.equal(), game.first()).ok()
}
