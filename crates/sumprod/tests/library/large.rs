//! `sparse` on games that no other built-in strategy takes.

use std::collections::HashMap;

use sumprod::strategies::Sparse;
use sumprod::{Ending, Equal, Game, Pair, Player, Question, Solver, Strategy, crosscheck};

use crate::{games, question};

/// Lists every pair that has a twin, by its own loops, and plays the whole game on that list. It
/// serves for a narrow band of large numbers, where few pairs have one.
fn play_on_all_twins(game: Game) -> Vec<Vec<Pair>> {
    let (min, max) = (u64::from(game.min()), u64::from(game.max().unwrap()));
    let mut alive = Vec::new();
    // The least of the four numbers is q·u, and the greatest r·v.
    for q in 1..=max.isqrt() {
        for u in min.div_ceil(q).max(q)..=max / (q + 1) {
            for r in (q + 1..).take_while(|r| r * (u + 1) <= max) {
                for v in u + 1..=max / r {
                    let twins = [(q * u, r * v), (r * u, q * v)];
                    let twins = twins.map(|(x, y)| Pair::new(x as u32, y as u32));
                    if twins.iter().all(|&pair| game.contains(pair)) {
                        alive.extend(twins);
                    }
                }
            }
        }
    }
    alive.sort_unstable();
    alive.dedup();

    // These are the turns after the product player's first, which has left just the twins.
    let mut turns: Vec<Vec<Pair>> = Vec::new();
    for speaker in [Player::Sum, Player::Product].into_iter().cycle() {
        let mut counts: HashMap<u64, u32> = HashMap::new();
        alive.iter().for_each(|&pair| *counts.entry(speaker.told(pair)).or_default() += 1);
        turns.push(alive.extract_if(.., |pair| counts[&speaker.told(*pair)] == 1).collect());
        if turns.ends_with(&[vec![], vec![]]) {
            break;
        }
    }
    turns
}

#[test]
fn bands_up_to_the_largest_number_match_a_game_played_on_all_twins() {
    let mut compared = 0;
    for (max, width, equal, first) in [
        (u32::MAX, 140_000, Equal::Allowed, Player::Sum),
        (u32::MAX, 260_000, Equal::Forbidden, Player::Product),
        ((1 << 31) + 90_000, 180_000, Equal::Allowed, Player::Product),
        (10_000_000, 30_000, Equal::Forbidden, Player::Sum),
    ] {
        let game = Game::new(max - width, Some(max), equal, first).unwrap();
        let mut solver = Solver::with(&Sparse);
        for (turn, known) in (game.first_product_turn() + 1..).zip(play_on_all_twins(game)) {
            let question = Question::from_parts(game, turn, Ending::Y).unwrap();
            assert!(solver.answer(&question).unwrap().eq(known.iter().copied()), "{question}");
            compared += known.len();
        }
    }
    assert!(compared > 100_000, "{compared}");
}

#[test]
fn the_narrowest_bands_at_the_top_match_dp() {
    for game in [1, 2, 3, 40].into_iter().flat_map(|w| games(u32::MAX - w, Some(u32::MAX))) {
        for (unknowns, ending) in (0..4).flat_map(|n| Ending::ALL.map(|ending| (n, ending))) {
            let question = Question::from_parts(game, unknowns, ending).unwrap();
            assert_eq!(crosscheck::agree(&[&sumprod_dp::Dp, &Sparse], &question), Ok(2));
        }
    }
}

/// The counts come from programs independent of this project.
#[test]
fn large_games_have_their_known_counts() {
    let band = [18_882, 5_998, 1_203, 711, 161, 141, 36, 32, 9, 9, 1, 1, 1, 1, 0];
    let mut solver = Solver::with(&Sparse);
    for (min, max, equal, counts) in [
        (999_900_000, 1_000_000_000, Equal::Allowed, &band[..]),
        (1, 1_000_000_000, Equal::Forbidden, &[18_359]),
        (1, 1_000_000, Equal::Forbidden, &[562, 292, 74, 52, 16, 16, 4, 4, 1, 1]),
    ] {
        for (unknowns, &count) in (2..).zip(counts) {
            let question = question(min, Some(max), equal, Player::Sum, &format!("{unknowns}NY"));
            assert_eq!(solver.answer(&question).unwrap().len(), count, "{question}");
        }
    }
}

#[test]
fn the_top_of_the_widest_game_is_that_of_a_band() {
    // Twins have nearly the same sum, so nothing below the band bears on pairs this far up.
    let near_the_top = |min| {
        let question = question(min, Some(u32::MAX), Equal::Forbidden, Player::Sum, "4NY");
        let mut pairs = Sparse.solve(&question).unwrap();
        pairs.retain(|pair| pair.x() > u32::MAX - 1_000_000);
        pairs
    };
    let widest = near_the_top(1);
    assert!(widest.len() > 1_000 && widest == near_the_top(u32::MAX - 3_000_000));
}
