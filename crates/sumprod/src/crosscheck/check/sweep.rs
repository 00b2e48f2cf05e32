//! Plays small games, to learn which of their questions have an answer.
//!
//! Most questions have none, and equal empty answers prove little. Deep games are rare, and only
//! playing finds them.

use super::Scope;
use super::tester::Tester;
use crate::{Ending, Game, Question, Solver, contest, strategies};

/// Counts of `N`s, past the end of nearly every game, at which a program may go wrong: the ends of
/// the contests' ranges, a word full of turns, and integers that wrap around to a turn with an
/// answer.
pub(super) const FAR_UNKNOWNS: [u64; 13] =
    [15, 16, 64, 65, 100, 101, 256, 258, 1 << 16, (1 << 16) + 2, 1 << 32, (1 << 32) + 2, u64::MAX];

/// How many of the scope's least bounds are swept. They cover the default scope.
const SWEPT_BOUNDS: usize = 300;

/// A game is swept if the strategy takes a question about one of so many of its first turns.
const TRIED_TURNS: usize = 16;

/// In a scope of huge games, the sweep ends once their sizes add up to this.
const MOST_SWEPT: u64 = 100_000_000;

/// Where in its game a question falls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Some pair fits. A dense question is slow to answer, and is taken to be of this kind.
    Answered,
    /// The game is not over, but no pair fits.
    Unanswered,
    /// It asks about the first turn after the game's end.
    JustOver,
    LongOver,
}

/// The questions about each turn of `game`, and about some turns after its end, by turn.
pub fn play(game: Game, scope: &Scope) -> Vec<(Question, Stage)> {
    let mut solver = Solver::with(strategies::FOR_SAMPLING);
    let end = (0..).find(|&turn| solver.is_over(game, turn) != Ok(false)).unwrap_or(0);
    let mut stage_of = |question: &Question| match question.unknowns() {
        unknowns if unknowns > end => Stage::LongOver,
        unknowns if unknowns == end => Stage::JustOver,
        _ if question.ending() == Ending::Impossible => Stage::Unanswered,
        _ if question.is_dense() => Stage::Answered,
        _ if solver.answer(question).is_ok_and(|pairs| !pairs.is_empty()) => Stage::Answered,
        _ => Stage::Unanswered,
    };
    let turns = scope.turns_among((0..=end).chain(FAR_UNKNOWNS));
    scope.questions(game, &turns).map(|question| (question, stage_of(&question))).collect()
}

/// The questions that can be compared about the least unbounded games, and about the least games from
/// each of the first three lower bounds that the strategy takes.
pub(super) fn sweep(tester: &Tester) -> Vec<(Question, Stage)> {
    let scope = &tester.plan.scope;
    let turns = scope.turns_among(scope.all_unknowns().take(TRIED_TURNS));
    let is_taken =
        |&game: &Game| scope.questions(game, &turns).any(|q| tester.wanted(&q).is_some());
    let from = |min| scope.upper_bounds_from(min).take(SWEPT_BOUNDS).map(move |m| (min, Some(m)));
    let games = |(min, max)| scope.games_on(min, max).filter(is_taken);
    let mins = scope.lower_bounds.clone().take(SWEPT_BOUNDS);
    // Few strategies start at a high lower bound, so the search for one tries fewer and fewer games.
    let stride = |min| 1 + (min - scope.lower_bounds.start()) as usize / 3;
    let is_refused = |&min: &u32| from(min).step_by(stride(min)).flat_map(games).next().is_none();
    let taken = mins.clone().skip_while(is_refused);
    let bounds = taken.take(3).flat_map(from).chain(mins.map(|min| (min, None)));

    let (mut swept, mut total) = (Vec::new(), [0; 2]);
    for game in bounds.flat_map(games) {
        let total = &mut total[usize::from(game.max().is_some())];
        if *total < MOST_SWEPT {
            swept.extend(play(game, scope).into_iter().filter(|(q, _)| tester.wanted(q).is_some()));
            *total += u64::from(contest::size(game));
        }
    }
    swept
}
