//! `bitset` against `dp` on every small game. The exceptions to a mask are single points, so no sample
//! would do.

use rayon::prelude::*;
use sumprod_bitset::{
    Bitset, Ending, Equal, Game, Pair, Player, Progress, Question, ScaledDown, Session, Strategy,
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

/// What `dp` answers for every ending on every turn of `game`.
fn answers_of_dp(game: Game) -> Vec<(Question, Vec<Pair>)> {
    let (mut session, mut answers) = (Session::new(&Dp), Vec::new());
    let (mut turn, mut idle_turns) = (0, 0);
    while idle_turns < IDLE_TURNS {
        let mut is_idle = false;
        for ending in Ending::ALL {
            // There is no question where infinitely many pairs would fit.
            let Ok(question) = Question::from_parts(game, turn, ending) else { continue };
            let pairs = Vec::from_iter(session.answer(&question, &Progress::default()).unwrap());
            if ending == Ending::Y {
                is_idle = pairs.is_empty();
            }
            answers.push((question, pairs));
        }
        idle_turns = if is_idle { idle_turns + 1 } else { 0 };
        turn += 1;
    }
    answers
}

fn assert_agrees(strategy: &dyn Strategy, answers: &[(Question, Vec<Pair>)]) {
    let (name, progress) = (strategy.name(), &Progress::default());
    let mut session = Session::new(strategy);
    // These are asked again when the game is over, since the playout then has to undo later turns.
    let open = answers.iter().filter(|(question, _)| question.ending() == Ending::Open);
    for (question, expected) in answers.iter().chain(open) {
        let (given, count) = (session.answer(question, progress).unwrap(), expected.len() as u64);
        assert_eq!(given.len(), count, "{name}: {question}");
        assert!(given.eq(expected.iter().copied()), "{name}: {question}");
        let quick_count = strategy.quick_count(question, progress);
        assert!(quick_count.is_none_or(|quick| quick == count), "{name}: {question}");
    }
}

#[test]
fn every_small_game_agrees_with_dp_under_both_tunings() {
    let compared = Vec::from_iter(small_games()).into_par_iter().map(|game| {
        let answers = answers_of_dp(game);
        assert_agrees(&Bitset, &answers);
        assert_agrees(&ScaledDown, &answers);
        answers.iter().map(|(_, pairs)| pairs.len()).sum::<usize>()
    });
    let pairs: usize = compared.sum();
    assert!(pairs > 10_000_000, "{pairs}");
}
