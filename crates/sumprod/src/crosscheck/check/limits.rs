//! Finds how large a game the strategy accepts, and asks a few questions on the way up to that.

use std::time::Duration;

use fastrand::Rng;

use super::report::Direction::{self, Band, Dense, Unbounded, Wide};
use super::tester::Tester;
use super::{Checked, Scope, candidates};
use crate::{Ending, Game, Question};

/// Past this size, even a sub-linear strategy is too slow for several questions at each size.
const LARGEST_CHEAP: u32 = 1 << 20;

/// Notes in the report how far the strategy accepts games in each direction.
pub(super) fn find(tester: &mut Tester) -> Checked<()> {
    for direction in Direction::ALL {
        let accepted =
            largest(direction, &Scope::default().widened(), tester, |q| tester.accepts(q));
        match tester.fault_in_accepts.take() {
            Some(failure) if tester.scope.contains(&failure.question) => return Err(failure),
            Some(_) => {} // What it does outside the scope is not for this check to judge.
            None => tester.report.reaches[direction as usize].accepted = accepted,
        }
    }
    Ok(())
}

/// Goes up in each direction, as far as the strategy accepts games, or until an answer is `too_slow`.
pub(super) fn approach(
    tester: &mut Tester,
    scope: &Scope,
    too_slow: Duration,
    rng: &mut Rng,
) -> Checked<()> {
    find(tester)?;
    for direction in Direction::ALL {
        let scope =
            if tester.report.has_limit_for(direction) { scope.widened() } else { scope.clone() };
        for (game, turn) in games_to_ask_about(direction, &scope, tester, rng) {
            let answered = candidates::answered(game, &scope, rng);
            let mut questions = Vec::from_iter(answered.filter(|q| tester.reference(q).is_some()));
            questions.retain(|q| direction == Band || q.is_dense() == (direction == Dense));
            let rests_on_products = |q: &&Question| {
                q.ending() != Ending::Open && q.unknowns() >= game.first_product_turn()
            };
            let question = match turn {
                Turn::FirstOnProducts => questions.iter().find(rests_on_products),
                Turn::Last => questions.last(),
                Turn::Random => None,
            };
            tester.start_sessions();
            question.or_else(|| rng.choice(&questions)).map(|q| tester.follow_up(q)).transpose()?;
            if tester.comparison.tallies().any(|tally| tally.time > too_slow) {
                tester.report.reaches[direction as usize].took_over = Some(too_slow);
                break;
            }
        }
    }
    tester.fault_in_accepts.take().map_or(Ok(()), Err)
}

/// Which of a game's turns with an answer to ask about.
enum Turn {
    FirstOnProducts,
    Last,
    Random,
}

/// A game for each question to ask, from small to large.
fn games_to_ask_about(
    direction: Direction,
    scope: &Scope,
    tester: &Tester,
    rng: &mut Rng,
) -> Vec<(Game, Turn)> {
    let can_compare = |question: &Question| tester.reference(question).is_some();
    let Some(top) = largest(direction, scope, tester, can_compare) else { return Vec::new() };
    let mut sizes = sizes_near_powers_of_two(direction, rng);
    // The top itself is left to wide games, unless dense questions have a limit of their own.
    // Where it is asked, a size just below it would cost nearly as much and show no more.
    let has_top = direction != Dense || tester.report.reaches[Wide as usize].accepted != Some(top);
    let far_below = if direction == Band { top } else { top / 3 * 2 };
    sizes.retain(|&size| size < if has_top { far_below } else { top });
    sizes.extend(has_top.then_some(top));
    // One step back down shows what a large game leaves behind in a buffer.
    sizes.extend(Some(top / 2).filter(|&size| has_top && size < LARGEST_CHEAP));

    let mut chosen = Vec::new();
    let mut previous_size = 0;
    for size in sizes {
        let mut games = games_of_size(size, direction, scope, can_compare);
        rng.shuffle(&mut games);
        games.sort_by_key(|game| (direction == Band).then_some(game.min())); // The widest first.
        // The top and the step back down from it get one question each.
        let is_cheap =
            direction == Band || (previous_size < size && size < far_below.min(LARGEST_CHEAP));
        previous_size = size;
        let turns = [Turn::FirstOnProducts, Turn::Last, Turn::Random, Turn::FirstOnProducts];
        chosen.extend(games.into_iter().cycle().zip(turns).take(if is_cheap { 4 } else { 1 }));
        if direction == Wide && is_cheap {
            chosen.extend(highest_band_with_twins(size, scope, rng).map(|game| (game, Turn::Last)));
        }
    }
    chosen
}

fn sizes_near_powers_of_two(direction: Direction, rng: &mut Rng) -> Vec<u32> {
    // In a band around the root of a power of two, the products cross that power. Every second
    // root is a power of two itself, so the numbers and the sums cross theirs too.
    let roots = (17..64).map(|bits| (1u64 << bits).isqrt() as u32);
    match direction {
        Band => roots.map(|root| root + rng.u32(1..30)).collect(),
        _ => (8..32).map(|bits| (1 << bits) + rng.u32(..3)).collect(),
    }
}

/// Twins lie at least 2√x apart, so this is about the highest band of this `width` with any.
fn highest_band_with_twins(width: u32, scope: &Scope, rng: &mut Rng) -> Option<Game> {
    let max = u32::try_from(u64::from(width).pow(2) / 5).ok()?;
    rng.choice(Vec::from_iter(scope.games_on(max - width, Some(max))))
}

/// The games of one `size` in a direction that have a question which passes `test`.
fn games_of_size(
    size: u32,
    direction: Direction,
    scope: &Scope,
    test: impl Fn(&Question) -> bool,
) -> Vec<Game> {
    let least = *scope.lower_bounds.start();
    let bounds: &[_] = match direction {
        Wide | Dense => &[0, 1, 2].map(|n| (least.saturating_add(n), Some(size))),
        // The narrower bands are for a strategy that refuses the first.
        Band => &[40, 8, 2].map(|span| (size.saturating_sub(span), Some(size))),
        Unbounded => &[(size, None)],
    };
    let games = bounds.iter().flat_map(|&(min, max)| scope.games_on(min, max));
    let passes = |question: Question| Direction::of(&question) == direction && test(&question);
    games.filter(|&game| scope.probes(game).any(passes)).collect()
}

/// Bisects for the largest size at which some question in `direction` passes `test`.
fn largest(
    direction: Direction,
    scope: &Scope,
    tester: &Tester,
    test: impl Fn(&Question) -> bool,
) -> Option<u32> {
    let passes = |size: &u32| !games_of_size(*size, direction, scope, &test).is_empty();
    // It starts from a size that passes: one that was compared, or else a small one.
    let compared = tester.report.reaches[direction as usize].compared;
    let mut low = compared.into_iter().chain([8]).find(passes)?;
    let mut high = direction.largest_size();
    while low < high {
        let middle = high - (high - low) / 2;
        if passes(&middle) { low = middle } else { high = middle - 1 }
    }
    Some(low)
}
