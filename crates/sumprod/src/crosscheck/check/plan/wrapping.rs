//! The part of a plan that makes a counter wrap while it still matters.
//!
//! A strategy may stamp the entries of a table with the number of its call, game or turn, and so never clear the
//! table. Once the stamp wraps, an old entry looks new. That shows only if nothing has written the entry since.
//!
//! So in a *run*, tiny games are asked between larger ones until the counter overflows. It begins with a *ladder* of
//! ever smaller games, each of which is the last to write some entries. Its last game is larger than all the others,
//! and reads those entries just when the counter has come round to one of their stamps.
//!
//! A counter that goes up equally for each question is sure to come round in a run. Any other does so by chance,
//! in about one run in four.

use super::dice::Dice;
use super::{Ask, Route, ask};
use crate::crosscheck::check::claim::{Claim, Terms};
use crate::crosscheck::check::games::{hears_product_player, rules, with_game, work};
use crate::crosscheck::check::played::Played;
use crate::{Ending, Game, Question, contest};

/// After how many calls a counter of 8 bits wraps, and one of 16.
const SHORT_PERIOD: usize = 1 << 8;
const LONG_PERIOD: usize = 1 << 16;

/// So many short runs go through each way in.
const SHORT_RUNS: usize = 16;

/// How many games the ladder has. A short run stays with games as small as its lowest few, and the long run with
/// the very lowest.
const LADDER: usize = 84;
const LOWEST_OF_A_SHORT_RUN: usize = 12;
const LOWEST_OF_THE_LONG_RUN: usize = 4;

/// The work that each case buys for the short runs together, and for the long one.
const WORK_PER_CASE: u64 = 20_000;

/// Runs for a counter of 8 bits, through each of the `routes` in turn. So that no cache can answer in the
/// counter's place, each is put to a new instance, and asks different questions about as many games as it can.
pub fn short_runs(claim: &Claim, routes: &[Route], cases: u64, dice: &mut Dice) -> Vec<Ask> {
    let ladder = ladder(&claim.small_games);
    let (lowest, upper) = ladder.split_at(LOWEST_OF_A_SHORT_RUN.min(ladder.len() / 2));
    let Some((&top, way_down)) = upper.split_last().filter(|(_, rest)| !rest.is_empty()) else {
        return Vec::new();
    };
    let tiny_games =
        lowest.last().map_or(Vec::new(), |highest| games_up_to(claim.terms, highest.game()));

    let (mut asks, mut allowance) = (Vec::new(), cases.saturating_mul(WORK_PER_CASE));
    for route in routes.repeat(SHORT_RUNS) {
        let stay = different_questions(claim.terms, dice.shuffled(tiny_games.iter().copied()));
        let run = run(way_down, &stay, top, SHORT_PERIOD, dice);
        let Some(left) = allowance.checked_sub(work_of(&run)) else { break };
        allowance = left;
        for (index, question) in run.into_iter().enumerate() {
            asks.extend(
                ask(claim.terms, question, route)
                    .map(|ask| Ask { is_to_new_instance: index == 0, ..ask }),
            );
        }
    }
    asks
}

/// One run for a counter of 16 bits. There are not that many different tiny questions, so it repeats a few. They have
/// the dialogue of the ladder, so that a counter of turns goes up equally too.
pub fn long_run(claim: &Claim, cases: u64, dice: &mut Dice) -> Vec<Question> {
    let ladder = ladder(&claim.small_games);
    let (lowest, upper) = ladder.split_at(LOWEST_OF_THE_LONG_RUN.min(ladder.len()));
    let Some((&top, way_down)) = upper.split_last().filter(|(_, rest)| !rest.is_empty()) else {
        return Vec::new();
    };
    let like_the_top = |own: &Question| {
        with_game(top, own.game()).filter(|q| claim.terms.claims(q)).unwrap_or(*own)
    };
    let stay: Vec<Question> = lowest.iter().map(like_the_top).collect();
    let run = run(way_down, &stay, top, LONG_PERIOD, dice);
    if work_of(&run) <= cases.saturating_mul(WORK_PER_CASE) { run } else { Vec::new() }
}

/// The `ascending` questions from the last to the first, then those of `stay`, and then `top`. That comes one
/// `period` after a question of the way down.
fn run(
    ascending: &[Question],
    stay: &[Question],
    top: Question,
    period: usize,
    dice: &mut Dice,
) -> Vec<Question> {
    // The step before it is on the way too, for a counter that skips 0.
    let step_on_the_way = dice.number(0..=ascending.len().saturating_sub(2) as u32) as usize;
    let before_the_top =
        ascending.iter().rev().chain(stay.iter().cycle()).take(period + step_on_the_way);
    before_the_top.copied().chain([top]).collect()
}

fn work_of(run: &[Question]) -> u64 {
    run.iter().map(|question| work(question.game())).fold(0, u64::saturating_add)
}

/// A question about each of the least games that differ only in size, ascending.
fn ladder(small_games: &[Played]) -> Vec<Question> {
    let Some(first) = small_games.first().map(|played| played.game) else { return Vec::new() };
    let is_alike = |played: &&Played| {
        let lower_bound = |game: Game| game.max().map(|_| game.min());
        rules(played.game) == rules(first) && lower_bound(played.game) == lower_bound(first)
    };
    small_games.iter().filter(is_alike).filter_map(most_sensitive).take(LADDER).collect()
}

/// The question whose answer one wrong entry is most likely to change. The product player's first `Y` rests
/// on the count of every product. Failing that, the deepest answer rests on most.
fn most_sensitive(played: &Played) -> Option<Question> {
    let on_every_product = |q: &&Question| q.is_dense() && q.ending() == Ending::Y;
    played.answered.iter().find(on_every_product).or(played.answered.last()).copied()
}

/// Some claimed games that are no larger than `highest`, and like it in having an upper bound or none.
fn games_up_to(terms: Terms, highest: Game) -> Vec<Game> {
    const SPAN: usize = LOWEST_OF_A_SHORT_RUN + 1;
    let (scope, size) = (terms.scope(), contest::size(highest));
    let mut games = Vec::new();
    if highest.max().is_some() {
        for min in (highest.min()..=size).take(SPAN) {
            games.extend(
                (min..=size).rev().take(SPAN).flat_map(|max| scope.games_on(min, Some(max))),
            );
        }
    } else {
        games.extend((0..=size).rev().take(SPAN).flat_map(|min| scope.games_on(min, None)));
    }
    games.retain(|&game| terms.claims_game(game));
    games
}

/// Enough questions for a short run, in which products matter. They go round the `games`, a turn deeper each time.
fn different_questions(terms: Terms, games: Vec<Game>) -> Vec<Question> {
    const WANTED: usize = SHORT_PERIOD + LADDER;
    let scope = terms.scope();
    let question_about = |game, turn| {
        scope.questions(game, turn).find(|q| hears_product_player(q) && terms.claims(q))
    };
    let turns = scope.all_unknowns().take(WANTED);
    turns
        .flat_map(|turn| games.iter().filter_map(move |&game| question_about(game, turn)))
        .take(WANTED)
        .collect()
}
