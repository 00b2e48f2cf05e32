//! `bitset` against `dp` on every small game. The exceptions to a mask are single points, so no sample
//! would do.

use sumprod_bitset::{
    Bitset, Ending, Equal, Game, Player, Progress, Question, ScaledDown, Session, Strategy,
};
use sumprod_dp::Dp;

fn small_games() -> impl Iterator<Item = Game> {
    let from_anywhere = (0..=40).flat_map(|min| (min..=min + 66).map(move |max| (min, Some(max))));
    let wide = (0..=2).flat_map(|min| (70..=200).chain(254..=259).map(move |max| (min, Some(max))));
    let high = (1..=40).map(|n| (n * n * 3, Some(n * n * 3 + 150)));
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

#[test]
fn every_small_game_agrees_with_dp_under_both_tunings() {
    let (progress, mut pairs) = (&Progress::default(), 0);
    for game in small_games() {
        let mut reference = Session::new(&Dp);
        let mut ours = [&Bitset as &dyn Strategy, &ScaledDown].map(|one| (one, Session::new(one)));
        for question in (0..4).flat_map(|turn| Question::from_parts(game, turn, Ending::Y)) {
            let expected = Vec::from_iter(reference.answer(&question, progress).unwrap());
            for (strategy, session) in &mut ours {
                let (name, given) = (strategy.name(), session.answer(&question, progress).unwrap());
                assert!(given.eq(expected.iter().copied()), "{name}: {question}");
                let count = strategy.quick_count(&question, progress);
                assert!(count.is_none_or(|n| n == expected.len() as u64), "{name}: {question}");
            }
            pairs += expected.len();
        }
    }
    assert!(pairs > 10_000_000, "{pairs}");
}
