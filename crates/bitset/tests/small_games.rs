//! `bitset` against `dp` on every small game. The exceptions to a mask are single points, so no sample
//! would do.

use rayon::prelude::*;
use sumprod_bitset::{
    Bitset, Ending, Equal, Game, Player, Progress, Question, ScaledDown, Session, Strategy,
};
use sumprod_dp::Dp;

fn small_games() -> impl Iterator<Item = Game> {
    let from_anywhere = (0..=40).flat_map(|min| (min..=min + 66).map(move |max| (min, Some(max))));
    // Wide games are slow for `dp`. These lie where the scaled-down tuning starts threads, where rows
    // outgrow two words, and where the tuning that ships turns to masks.
    let edges = || (99..=102).chain(126..=131).chain(255..=258);
    let wide = (0..=2).flat_map(move |min| edges().map(move |max| (min, Some(max))));
    let high = (1..=40).step_by(2).map(|n| (n * n * 3, Some(n * n * 3 + 150)));
    let bounds = from_anywhere.chain(wide).chain(high).chain((0..=120).map(|min| (min, None)));
    let rules =
        [Equal::Allowed, Equal::Forbidden].map(|e| [(e, Player::Sum), (e, Player::Product)]);
    bounds.flat_map(move |(min, max)| {
        rules
            .into_iter()
            .flatten()
            .flat_map(move |(equal, first)| Game::new(min, max, equal, first))
    })
}

/// A game is over once neither player's turn decides a pair. The third idle turn is one past its end.
const IDLE_TURNS: u32 = 3;

/// Asks every ending on every turn of `game`, and returns how many pairs the answers hold.
fn compare_whole_game(game: Game) -> usize {
    let progress = &Progress::default();
    let mut reference = Session::new(&Dp);
    let mut ours = [&Bitset as &dyn Strategy, &ScaledDown].map(|one| (one, Session::new(one)));
    let (mut turn, mut idle_turns, mut pairs) = (0, 0, 0);
    while idle_turns < IDLE_TURNS {
        let mut is_idle = false;
        for ending in Ending::ALL {
            // There is no question where infinitely many pairs would fit.
            let Ok(question) = Question::from_parts(game, turn, ending) else { continue };
            let expected = Vec::from_iter(reference.answer(&question, progress).unwrap());
            for (strategy, session) in &mut ours {
                let (name, given) = (strategy.name(), session.answer(&question, progress).unwrap());
                assert_eq!(given.len(), expected.len() as u64, "{name}: {question}");
                assert!(given.eq(expected.iter().copied()), "{name}: {question}");
                let count = strategy.quick_count(&question, progress);
                assert!(count.is_none_or(|n| n == expected.len() as u64), "{name}: {question}");
            }
            if ending == Ending::Y {
                is_idle = expected.is_empty();
            }
            pairs += expected.len();
        }
        idle_turns = if is_idle { idle_turns + 1 } else { 0 };
        turn += 1;
    }
    pairs
}

#[test]
fn every_small_game_agrees_with_dp_under_both_tunings() {
    let games = Vec::from_iter(small_games());
    let pairs: usize = games.into_par_iter().map(compare_whole_game).sum();
    assert!(pairs > 10_000_000, "{pairs}");
}
