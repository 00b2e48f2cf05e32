//! The part of a plan that looks for the longest games of a claim.
//!
//! Most games are over within ten turns, and the least games within sixteen. About one in a thousand lasts over
//! twenty, and only playing finds it. A game's late turns happen among the scarce sums at the two ends of its range,
//! so a long game mostly owes that to one of its bounds. The search therefore slides a band up through the numbers,
//! which tries each of them once as a lower bound and once as an upper one.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::dice::Dice;
use crate::crosscheck::check::claim::{Claim, Terms};
use crate::crosscheck::check::games::{rules, work};
use crate::crosscheck::check::played::last_turn;
use crate::crosscheck::check::shape::Shape;
use crate::{Game, Question};

/// How many bands each case buys for the search. By default that is enough for every bound.
const BANDS_PER_CASE: u64 = 18;

/// The search ends where a band would have to be wider than this. Wider ones cost more, and are hardly deeper.
const WIDEST_BAND: u32 = 300;

/// The scarce sums at an end of a band spread over a few times the square root of its numbers. A band is so many
/// such roots wide, if it may be. In small bands the two ends act on each other, so further passes take other widths.
const ROOTS_BY_PASS: [f64; 3] = [3.4, 3.7, 4.0];

/// With fewer roots than this, few twins are left.
const ROOTS_NEEDED: f64 = 3.2;

/// How many games of the other shapes each case buys, and their sizes. The least games are asked about anyway.
const OTHERS_PER_CASE: u64 = 6;
const OTHER_SIZES: RangeInclusive<u32> = 261..=5_000;

/// So many of the deepest bands are asked about.
const ASKED_BANDS: usize = 2;

/// A game, and the last turn on which anybody knows.
struct Found {
    game: Game,
    depth: u64,
}

/// The questions about the last turn of the deepest bands. A game of another shape costs more, so it is asked about
/// only if it is deeper than those.
pub fn questions(claim: &Claim, cases: u64, dice: &mut Dice) -> Vec<Question> {
    let mut deepest = deepest_bands(claim, cases.saturating_mul(BANDS_PER_CASE), dice);
    deepest.truncate(ASKED_BANDS);
    let to_beat = deepest.first().map_or(0, |band| band.depth);
    let others =
        dice.shuffled(other_games(claim)).into_iter().take((cases * OTHERS_PER_CASE) as usize);
    let other = deepest_first(play(claim.terms, others)).into_iter().next();
    deepest.extend(other.filter(|other| other.depth > to_beat));

    let mut questions = Vec::new();
    for played in deepest.iter().filter_map(|found| claim.terms.play(found.game)) {
        let mut with_a_y = played.answered;
        with_a_y.retain(|question| !question.is_dense());
        let last = with_a_y.last().map(Question::unknowns);
        questions.extend(with_a_y.iter().filter(|question| Some(question.unknowns()) == last));
    }
    questions
}

fn deepest_bands(claim: &Claim, count: u64, dice: &mut Dice) -> Vec<Found> {
    let (terms, scope) = (claim.terms, claim.terms.scope());
    let of_bands = claim.extents.iter().filter(|extent| matches!(extent.shape, Shape::Above(_)));
    let Some(widest) = of_bands.map(|extent| *extent.sizes.end()).max() else { return Vec::new() };
    let widest = widest.min(WIDEST_BAND);
    let last_bound = (f64::from(widest) / ROOTS_NEEDED).powi(2) as u32;

    let mut bands = Vec::new();
    let bounds = dice.shuffled(1..=last_bound);
    let passes = ROOTS_BY_PASS.iter().flat_map(|roots| bounds.iter().map(move |&max| (roots, max)));
    for (roots, max) in passes.take(count as usize) {
        let width = widest.min((roots * f64::from(max).sqrt()) as u32);
        let mut games: Vec<Game> =
            scope.games_on((max + 1).saturating_sub(width), Some(max)).collect();
        games.retain(|&game| terms.claims_game(game));
        bands.extend(dice.pick(&games));
    }
    // The rules change the depth by a turn or two, so the best bands are tried under all of them.
    let best = deepest_first(play(terms, bands.into_iter())).into_iter().take(ASKED_BANDS);
    deepest_first(play(
        terms,
        best.flat_map(|band| scope.games_on(band.game.min(), band.game.max())),
    ))
}

/// The claimed games from a fixed lower bound, and those without an upper bound.
fn other_games(claim: &Claim) -> Vec<Game> {
    let (mut kinds, mut games) = (Vec::new(), Vec::new());
    for extent in claim.extents.iter().filter(|extent| !extent.example.is_dense()) {
        let (shape, rules) = (extent.shape, rules(extent.example.game()));
        if matches!(shape, Shape::From(_) | Shape::Unbounded) && !kinds.contains(&(shape, rules)) {
            kinds.push((shape, rules));
            let sizes = OTHER_SIZES.filter(|size| extent.sizes.contains(size));
            games.extend(sizes.filter_map(|size| shape.game(size, 0, rules)));
        }
    }
    games
}

fn play(terms: Terms, games: impl Iterator<Item = Game>) -> Vec<Found> {
    let claimed: Vec<Game> = games.filter(|&game| terms.claims_game(game)).collect();
    claimed.into_par_iter().map(|game| Found { game, depth: last_turn(game) }).collect()
}

/// Of equally deep games, the cheapest comes first.
fn deepest_first(mut found: Vec<Found>) -> Vec<Found> {
    found.sort_by_key(|one| (Reverse(one.depth), work(one.game), one.game.min()));
    found
}
