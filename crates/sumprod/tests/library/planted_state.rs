//! Strategies that go wrong only because of what they were asked before.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use sumprod::crosscheck::{Check, Disagreement};
use sumprod::strategies::Sparse;
use sumprod::{Equal, Error, Game, Pair, Player, Question, Strategy};

use crate::Mine;

/// Checks the strategy in both forms, and replays each failure on a new instance. Returns that of
/// [`Check::fresh`].
#[track_caller]
fn replayed<S: Strategy + 'static>(
    make: impl Fn() -> S + Copy + Send + Sync + 'static,
    seed: u64,
) -> Disagreement {
    let fresh = Check::fresh(make).seed(seed).stop_growing_after(Duration::MAX).run().unwrap_err();
    let borrowed =
        Check::new(&make()).seed(seed).stop_growing_after(Duration::MAX).run().unwrap_err();
    for failure in [&fresh, &borrowed] {
        let new = make();
        let answers = Vec::from_iter(failure.questions().iter().map(|q| new.solve(q)));
        assert_ne!(answers.last(), Some(&Sparse.solve(&failure.question)), "{failure}");
    }
    assert!(borrowed.to_string().contains(&format!("found with the seed {seed};")), "{borrowed}");
    assert_eq!(fresh.to_string().matches("asked before").count(), fresh.earlier.len());
    *fresh
}

type Key = (Option<u32>, u32, u32);
type MakeKey = fn(Game) -> Key;

/// Keeps the first game that it meets under each key, and plays that in place of later ones.
struct GameCache {
    key: MakeKey,
    keeps_only_the_last: bool,
    games: Mutex<HashMap<Key, Game>>,
}

impl Strategy for GameCache {
    fn name(&self) -> &str {
        "game-cache"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Mine { takes: |q| q.game().board().width() <= 400, ..Mine::RIGHT }.accepts(question)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let (key, mut games) = ((self.key)(question.game()), self.games.lock().unwrap());
        games.retain(|other, _| !self.keeps_only_the_last || *other == key);
        let game = *games.entry(key).or_insert(question.game());
        Sparse.solve(&Question::from_parts(game, question.unknowns(), question.ending())?)
    }
}

#[test]
fn a_cache_whose_key_leaves_something_out_needs_one_earlier_question() {
    fn rules(game: Game) -> u32 {
        2 * u32::from(game.equal() == Equal::Allowed) + u32::from(game.first() == Player::Sum)
    }
    let keys: [(&str, MakeKey); 6] = [
        ("equal numbers", |game| (game.max(), game.min(), rules(game) % 2)),
        ("who opens", |game| (game.max(), game.min(), rules(game) / 2)),
        ("the lower bound", |game| (game.max(), game.max().map_or(game.min(), |_| 0), rules(game))),
        ("the upper bound", |game| (game.max().and(Some(0)), game.min(), rules(game))),
        ("the upper bound's high bits", |game| {
            (game.max().map(|n| n % 256), game.min(), rules(game))
        }),
        ("all high bits", |game| {
            (game.max().map(|n| n % 65_536), game.min() % 65_536, rules(game))
        }),
    ];
    for (left_out, key) in keys {
        for (keeps_only_the_last, seed) in [(false, 1), (true, 1), (true, 2)] {
            let make = move || GameCache { key, keeps_only_the_last, games: Mutex::default() };
            let failure = replayed(make, seed);
            assert_eq!(failure.earlier.len(), 1, "{left_out}: {failure}");
        }
    }
}

/// Goes wrong on a bounded game of at least this size, once it has played a larger one.
struct GrowOnly(u32, Mutex<Option<u32>>);

impl Strategy for GrowOnly {
    fn name(&self) -> &str {
        "grow-only"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        let takes = |q: &Question| q.game().board().width() <= 3_000 && q.game().min() <= 2;
        Mine { takes, ..Mine::RIGHT }.accepts(question)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let (max, mut largest) = (question.game().max(), self.1.lock().unwrap());
        *largest = max.max(*largest);
        let is_wrong = max >= Some(self.0) && max < *largest && question.unknowns() > 1;
        Ok(Sparse.solve(question)?.into_iter().skip(is_wrong.into()).collect())
    }
}

#[test]
fn what_a_larger_game_leaves_behind_needs_one_earlier_question() {
    for (least, seed) in [(0, 1), (1_000, 2)] {
        let failure = replayed(move || GrowOnly(least, Mutex::default()), seed);
        assert_eq!(failure.earlier.len(), 1, "{failure}");
    }
}
