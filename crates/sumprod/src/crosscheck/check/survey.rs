//! Plays the games of a scope, to learn which of their questions have an answer.
//!
//! Most questions have none, and equal empty answers prove little. Deep games are rare, and only
//! playing finds them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Scope;
use super::groups::{self, FAR_UNKNOWNS, LANDMARKS};
use crate::crosscheck::Disagreement;
use crate::{Ending, Game, Progress, Question, Session, strategies};

/// How many sizes, from the least up, are all played. They cover the default scope.
const SWEPT_SIZES: usize = 300;

/// How many other games are played, and how many are looked at to find them.
const OTHER_GAMES: usize = 500;
const MOST_DRAWN: usize = 3_000;
const MOST_LISTED: usize = 5_000;

/// Games that span more numbers than this are played only until their widths add up to
/// `LARGE_GAMES_WIDTH`.
const WIDEST_SMALL_GAME: u64 = 1_000;
const LARGE_GAMES_WIDTH: u64 = 100_000_000;

/// In a game that spans more numbers, a dense question is slow to scout and nearly always has an
/// answer.
const WIDEST_TINY_GAME: u64 = 10;

/// A game is played only if the strategy takes a question with one of the scope's first so many
/// counts of `N`s, or with its last.
const PROBED_UNKNOWNS: usize = 16;

/// A question that can be compared.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub question: Question,
    pub stage: Stage,
}

/// Where in its game a question falls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Some pair fits.
    Answered { has_equal_numbers: bool },
    /// The game is not over, but no pair fits.
    Unanswered,
    /// It asks about the first turn after the game's end.
    JustOver,
    /// It asks about a later turn.
    LongOver,
}

/// Says whether a question can be compared.
pub(super) type Admit<'a> = &'a mut dyn FnMut(&Question) -> Result<bool, Box<Disagreement>>;

/// The candidates of `scope`, a list for each game that has any.
pub(super) fn survey(
    scope: &Scope,
    rng: &mut Rng,
    admit: Admit,
) -> Result<Vec<Vec<Candidate>>, Box<Disagreement>> {
    let mut draws = rng.fork();
    let mut survey =
        Survey { scope, rng, admit, seen: HashSet::new(), large_width: 0, games: Vec::new() };
    for game in usual_games(scope) {
        survey.visit(game)?;
    }
    // The list is for a strategy that takes so few games that no draw hits one.
    let drawn = (0..MOST_DRAWN).filter_map(|_| draw_game(scope, &mut draws));
    let enough = survey.games.len() + OTHER_GAMES;
    for game in drawn.chain(scope.games().take(MOST_LISTED)) {
        if survey.games.len() == enough {
            break;
        }
        survey.visit(game)?;
    }
    Ok(survey.games)
}

/// The games that are always played: the ends of the ranges, the landmarks, and every small size,
/// both from 1 as in UVa and without an upper bound as in BJOI.
fn usual_games(scope: &Scope) -> impl Iterator<Item = Game> {
    let sizes = |range: &RangeInclusive<u32>| {
        let notable = [*range.end()].into_iter().chain(LANDMARKS.iter().copied());
        let mut sizes = Vec::from_iter(notable.chain(range.clone().take(SWEPT_SIZES)));
        sizes.retain(|size| range.contains(size));
        sizes
    };
    let lower = &scope.lower_bounds;
    let usual_min = if lower.contains(&1) { 1 } else { *lower.start() };
    let bounded = scope.upper_bounds.iter().flat_map(sizes).map(move |max| (usual_min, Some(max)));
    let unbounded = sizes(lower).into_iter().filter(|_| scope.has_unbounded_games);
    let bounds = unbounded.map(|min| (min, None)).chain(bounded);
    bounds.flat_map(|(min, max)| scope.games_on(min, max))
}

/// A random game, often with a bound or a width on a landmark. It may fall outside the scope.
fn draw_game(scope: &Scope, rng: &mut Rng) -> Option<Game> {
    let least = *scope.lower_bounds.start();
    let min = if rng.bool() {
        least.checked_add(rng.u32(0..4))?
    } else {
        draw(&scope.lower_bounds, rng)?
    };
    let max = match &scope.upper_bounds {
        // The usual games hold most of the unbounded ones already.
        Some(_) if scope.has_unbounded_games && rng.u8(0..8) == 0 => None,
        Some(_) if rng.u8(0..4) == 0 => {
            let width = rng.choice(&*LANDMARKS)?;
            Some(min.checked_add(width.checked_sub(1)?)?)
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
        return rng.choice(&*LANDMARKS).copied().filter(|landmark| range.contains(landmark));
    }
    let halvings = (span as usize / SWEPT_SIZES).checked_ilog2().unwrap_or(0);
    let reach = span >> rng.u32(0..=halvings);
    Some(range.start() + rng.u32(0..=reach))
}

struct Survey<'s> {
    scope: &'s Scope,
    rng: &'s mut Rng,
    admit: Admit<'s>,
    seen: HashSet<Game>,
    /// The widths of the large games played so far, added up.
    large_width: u64,
    games: Vec<Vec<Candidate>>,
}

impl Survey<'_> {
    /// Plays `game` and lists its candidates, if it is new, affordable and of any use.
    fn visit(&mut self, game: Game) -> Result<(), Box<Disagreement>> {
        let width = Some(game.board().width()).filter(|&width| width > WIDEST_SMALL_GAME);
        let is_affordable = width.is_none()
            || self.large_width < LARGE_GAMES_WIDTH
            || groups::is_notable(game, self.scope);
        if !(is_affordable && self.seen.insert(game) && self.has_admitted_question(game)?) {
            return Ok(());
        }
        // A game that is costly all by itself must leave room for the sizes below it.
        self.large_width += width.unwrap_or(0).min(LARGE_GAMES_WIDTH / 50);
        let mut candidates = Vec::new();
        for candidate in self.play(game) {
            if (self.admit)(&candidate.question)? {
                candidates.push(candidate);
            }
        }
        if !candidates.is_empty() {
            self.games.push(candidates);
        }
        Ok(())
    }

    fn has_admitted_question(&mut self, game: Game) -> Result<bool, Box<Disagreement>> {
        let all = self.scope.all_unknowns();
        let probed = all.clone().take(PROBED_UNKNOWNS).chain([100, *all.end()]);
        for question in probed.flat_map(|unknowns| self.scope.questions(game, unknowns)) {
            if (self.admit)(&question)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The questions about each turn of `game`, the turn after its end, and a few later ones.
    fn play(&mut self, game: Game) -> Vec<Candidate> {
        let (mut scout, progress) = (Session::new(strategies::SCOUT), Progress::default());
        let mut stage_of = |question: &Question| {
            if question.is_dense() && game.board().width() > WIDEST_TINY_GAME {
                return Stage::Answered { has_equal_numbers: false };
            }
            match scout.answer(question, &progress) {
                Ok(mut pairs) if !pairs.is_empty() => {
                    Stage::Answered { has_equal_numbers: pairs.any(|pair| pair.x() == pair.y()) }
                }
                _ => Stage::Unanswered,
            }
        };
        // From the third turn on, a turn that decides nothing is the end of the game.
        let first_know = |turn| Question::from_parts(game, turn, Ending::Y);
        let mut end = 2;
        while first_know(end).is_ok_and(|question| stage_of(&question) != Stage::Unanswered) {
            end += 1;
        }
        let turns = (0..=end).chain(self.later_turns(game, end));
        let questions = turns.flat_map(|unknowns| self.scope.questions(game, unknowns));
        let candidates = questions.map(|question| {
            let stage = match question.unknowns() {
                _ if question.ending() == Ending::Impossible => Stage::Unanswered,
                unknowns if unknowns > end => Stage::LongOver,
                unknowns if unknowns == end => Stage::JustOver,
                _ => stage_of(&question),
            };
            Candidate { question, stage }
        });
        candidates.collect()
    }

    /// Some turns past `end`: all the telling ones for a game of a notable size, or else one of
    /// them, and in either case one at random.
    fn later_turns(&mut self, game: Game, end: u64) -> Vec<u64> {
        let (first, last) = self.scope.all_unknowns().into_inner();
        let mut turns = Vec::from_iter(FAR_UNKNOWNS.into_iter().chain([first, last]));
        turns.retain(|turn| (first..=last).contains(turn));
        if !groups::is_notable(game, self.scope) {
            turns = Vec::from_iter(self.rng.choice(turns));
        }
        turns.push(first.saturating_add(self.rng.u64(0..=last.saturating_sub(first).min(100))));
        turns.retain(|&turn| turn > end);
        turns.sort_unstable();
        turns.dedup();
        turns
    }
}
