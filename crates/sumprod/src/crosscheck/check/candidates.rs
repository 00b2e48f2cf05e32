//! Plays the games of a scope, to learn which of their questions have an answer.
//!
//! Most questions have none, and equal empty answers prove little. Deep games are rare, and only
//! playing finds them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Scope;
use super::strata::{self, FAR_UNKNOWNS, NOTABLE_SIZES};
use super::tester::Tester;
use crate::{Ending, Game, Question, Solver, strategies};

/// How many sizes, from the least up, are all played. They cover the default scope.
const SWEPT_SIZES: usize = 300;

/// How many other games are played, and how many are looked at to find them.
const OTHER_GAMES: usize = 500;
const MOST_DRAWN: usize = 3_000;
const MOST_LISTED: usize = 5_000;

/// How many games are played that span more numbers than `WIDEST_SMALL_GAME`.
const MOST_LARGE_GAMES: usize = 100;
const WIDEST_SMALL_GAME: u64 = 100_000;

/// In a game that spans more numbers, a dense question is slow and nearly always has an answer.
const WIDEST_TINY_GAME: u64 = 10;

/// A question, and where in its game it falls.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub question: Question,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Some pair fits.
    Answered { has_equal_numbers: bool },
    /// The game is not over, but no pair fits.
    Unanswered,
    /// It asks about the first turn after the game's end.
    JustOver,
    /// It asks about a later turn.
    LongOver,
}

impl Candidate {
    pub fn has_pairs(&self) -> bool {
        matches!(self.stage, Stage::Answered { .. })
    }
}

/// The questions about each turn of `game`, the turn after its end, and a few later ones.
pub fn of(game: Game, scope: &Scope, rng: &mut Rng) -> Vec<Candidate> {
    let mut solver = Solver::with(strategies::FOR_SAMPLING);
    let end = (0..).find(|&turn| solver.is_over(game, turn) != Ok(false)).unwrap_or(0);
    let mut stage_of = |question: &Question| match question.unknowns() {
        _ if question.ending() == Ending::Impossible => Stage::Unanswered,
        unknowns if unknowns > end => Stage::LongOver,
        unknowns if unknowns == end => Stage::JustOver,
        _ if question.is_dense() && game.board().width() > WIDEST_TINY_GAME => {
            Stage::Answered { has_equal_numbers: false }
        }
        _ => match solver.answer(question) {
            Ok(mut pairs) if !pairs.is_empty() => {
                Stage::Answered { has_equal_numbers: pairs.any(|pair| pair.x() == pair.y()) }
            }
            _ => Stage::Unanswered,
        },
    };
    // A game of a notable size gets all the far turns, and any other game gets one.
    let (first, last) = scope.all_unknowns().into_inner();
    let mut later = scope.turns_among(FAR_UNKNOWNS.into_iter().chain([first]));
    if !strata::is_notable(game, scope) {
        later = Vec::from_iter(rng.choice(later));
    }
    let random = first.saturating_add(rng.u64(0..=last.saturating_sub(first).min(100)));
    later.extend((!later.contains(&random)).then_some(random));
    let turns = (0..=end).chain(later.into_iter().filter(|&turn| turn > end));
    let questions = turns.flat_map(|unknowns| scope.questions(game, unknowns));
    questions.map(|question| Candidate { question, stage: stage_of(&question) }).collect()
}

/// The questions about `game` that some pair fits, by turn.
pub fn answered(
    game: Game,
    scope: &Scope,
    rng: &mut Rng,
) -> impl Iterator<Item = Question> + use<> {
    of(game, scope, rng).into_iter().filter(Candidate::has_pairs).map(|one| one.question)
}

/// The candidates of `scope` that can be compared, a list for each game.
pub(super) fn by_game(scope: &Scope, tester: &mut Tester, rng: &mut Rng) -> Vec<Vec<Candidate>> {
    let (usual, mut draws) = (usual_games(scope), rng.fork());
    let drawn = (0..MOST_DRAWN).filter_map(|_| draw_game(scope, &mut draws));
    // The list is for a strategy that takes so few games that no draw hits one.
    let all = usual.iter().copied().chain(drawn).chain(scope.games().take(MOST_LISTED));
    let (mut games, mut seen, mut large) = (Vec::new(), HashSet::new(), 0);
    let mut enough = OTHER_GAMES;
    for (index, game) in all.enumerate().filter(|&(_, game)| seen.insert(game)) {
        let is_large = game.board().width() > WIDEST_SMALL_GAME;
        let is_affordable = games.len() < enough && !(is_large && large == MOST_LARGE_GAMES);
        if is_affordable && scope.probes(game).any(|question| tester.admits(&question)) {
            let mut candidates = of(game, scope, rng);
            candidates.retain(|candidate| tester.admits(&candidate.question));
            games.push(candidates);
            large += usize::from(is_large);
            enough += usize::from(index < usual.len());
        }
    }
    games
}

/// The games that are always played: every small size, both from 1 as in UVa and without an upper
/// bound as in BJOI, and the notable sizes from 0 too.
fn usual_games(scope: &Scope) -> Vec<Game> {
    let sizes = |range: &RangeInclusive<u32>| {
        let all = [*range.end()].into_iter().chain(range.clone().take(SWEPT_SIZES));
        Vec::from_iter(all.filter(|size| range.contains(size)))
    };
    let lower = &scope.lower_bounds;
    let usual_min = if lower.contains(&1) { 1 } else { *lower.start() };
    let bounded = scope.upper_bounds.iter().flat_map(sizes).map(|max| (usual_min, Some(max)));
    let from_zero = NOTABLE_SIZES.map(|max| (0, Some(max)));
    let unbounded = sizes(lower).into_iter().map(|min| (min, None));
    let bounds = unbounded.chain(bounded).chain(from_zero);
    bounds.flat_map(|(min, max)| scope.games_on(min, max)).collect()
}

/// A random game, often with a notable bound or width.
fn draw_game(scope: &Scope, rng: &mut Rng) -> Option<Game> {
    let near_the_least = scope.lower_bounds.start().saturating_add(rng.u32(0..4));
    let min = if rng.bool() { near_the_least } else { draw(&scope.lower_bounds, rng)? };
    let max = match &scope.upper_bounds {
        // The usual games hold most of the unbounded ones already.
        Some(_) if scope.has_unbounded_games && rng.u8(0..8) == 0 => None,
        Some(_) if rng.u8(0..4) == 0 => {
            Some(min.checked_add(rng.choice(NOTABLE_SIZES)?.checked_sub(1)?)?)
        }
        Some(bounds) => Some(draw(&(min.max(*bounds.start())..=*bounds.end()), rng)?),
        None => None,
    };
    rng.choice(Vec::from_iter(scope.games_on(min, max)))
}

/// A number of `range`. In a wide range, each order of magnitude is as likely as any other.
fn draw(range: &RangeInclusive<u32>, rng: &mut Rng) -> Option<u32> {
    let span = range.end().checked_sub(*range.start())?;
    if rng.u8(0..4) == 0 {
        return rng.choice(NOTABLE_SIZES);
    }
    let halvings = (span as usize / SWEPT_SIZES).checked_ilog2().unwrap_or(0);
    let reach = span >> rng.u32(0..=halvings);
    Some(range.start() + rng.u32(0..=reach))
}
