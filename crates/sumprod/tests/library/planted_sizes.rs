//! Strategies that go wrong only on large games, or only because of what they were asked before.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use sumprod::crosscheck::{Check, Disagreement, Scope};
use sumprod::strategies::Sparse;
use sumprod::{Ending, Equal, Error, Game, Pair, Player, Question, Strategy};

use crate::{Mine, size};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=2;

/// A check that goes equally far however slow the machine is.
fn check(strategy: &dyn Strategy, seed: u64) -> Check<'_> {
    Check::new(strategy).seed(seed).stop_growing_after(Duration::MAX)
}

fn right(question: &Question) -> Result<Vec<Pair>, Error> {
    Sparse.solve(question)
}

fn wrong_if(is_wrong: bool, question: &Question) -> Result<Vec<Pair>, Error> {
    Ok(right(question)?.into_iter().skip(is_wrong.into()).collect())
}

/// The right answer, but for the product player's first `Y`, where `product` tells pairs apart and
/// `count` holds how many share a product.
fn counting<K: Hash + Eq>(
    question: &Question,
    product: fn(Pair) -> K,
    count: fn(u32) -> u32,
) -> Result<Vec<Pair>, Error> {
    let game = question.game();
    if (game.first(), question.unknowns(), question.ending()) != (Player::Product, 0, Ending::Y) {
        return right(question);
    }
    let mut counts = HashMap::new();
    game.board().pairs().for_each(|pair| *counts.entry(product(pair)).or_default() += 1);
    Ok(game.board().pairs().filter(|&pair| count(counts[&product(pair)]) == 1).collect())
}

fn spans_3000(question: &Question) -> bool {
    question.game().board().width() <= 3_000
}

#[test]
fn mistakes_of_size() {
    type Solve = fn(&Question) -> Result<Vec<Pair>, Error>;
    let mistakes: &[(&str, Solve)] = &[
        ("a product in 32 bits", |q| counting(q, |pair| pair.product() as i32, |n| n)),
        ("a product in an f32", |q| counting(q, |pair| (pair.product() as f32).to_bits(), |n| n)),
        ("a product in an f64", |q| counting(q, |pair| (pair.product() as f64).to_bits(), |n| n)),
        ("max + 1", |q| wrong_if(q.game().max() == Some(u32::MAX), q)),
        ("a sum in 16 bits", |q| {
            wrong_if(q.game().board().sums().contains(&(1 << 16)) && size(q) < 40_000, q)
        }),
        ("twins past 2^15", |q| {
            wrong_if(q.unknowns() >= 2 && !q.is_dense() && size(q) >> 15 > 0, q)
        }),
        ("an unbounded game cut at 500", |q| {
            let game = q.game();
            let cut = game.max().unwrap_or(game.min().max(499) + 1);
            let is_harmless = game.max().is_some() || game.min() <= 261;
            let cut = Game::new(game.min(), Some(cut), game.equal(), game.first())?;
            right(&if is_harmless {
                *q
            } else {
                Question::from_parts(cut, q.unknowns(), q.ending())?
            })
        }),
        ("a table one too short", |q| wrong_if(q.game().board().width() == 3_000, q)),
        ("an answer of 2^18 pairs", |q| Ok(right(q)?.into_iter().take(1 << 18).collect())),
    ];
    for (&(name, solve), seed) in mistakes.iter().flat_map(|one| SEEDS.map(move |seed| (one, seed)))
    {
        let mine = Mine { takes: spans_3000, solve };
        let Err(failure) = check(&mine, seed).cases(20).run() else {
            panic!("the seed {seed} passes: {name}");
        };
        assert!(failure.earlier.is_empty(), "{name}: {failure}");
        assert_ne!(mine.solve(&failure.question), right(&failure.question), "{name}");
    }
}

#[test]
fn a_count_in_a_byte_is_caught_without_any_limit() {
    let mine = Mine { solve: |q| counting(q, Pair::product, |n| n % 256), ..Mine::RIGHT };
    for seed in SEEDS {
        assert_eq!(check(&mine, seed).run().unwrap_err().question.game().min(), 0);
    }
}

#[test]
fn a_sub_linear_strategy_is_tested_on_the_widest_games() {
    let takes = |question: &Question| Sparse.accepts(question).is_ok();
    let mine = Mine { takes, solve: |q| wrong_if(q.game().board().width() >= 1 << 31, q) };
    let failure = check(&mine, 1).scope(Scope::default().lower_bounds(1..=1)).cases(20).run();
    assert!(size(&failure.unwrap_err().question) >= 1 << 31);
}

#[test]
fn the_report_says_how_far_the_check_went() {
    let report = |takes, check: fn(Check) -> Check| {
        check(self::check(&Mine { takes, solve: right }, 1).cases(100)).run().unwrap().to_string()
    };
    let limited = report(spans_3000, |check| check);
    for line in [
        "narrow bands: compared up to 4294967295; it accepts up to 4294967295\n",
        "wide games: compared up to 3001; it accepts up to 3001\n",
        "unbounded games: compared up to 2389; it accepts up to 2389\n",
    ] {
        assert!(limited.contains(line), "{limited}");
    }
    let unlimited = report(|_| true, |check| check);
    assert!(unlimited.contains("wide games: compared up to 260; to go further"), "{unlimited}");
    let scoped = report(spans_3000, |check| check.scope(Scope::uva()));
    assert!(scoped.contains("unbounded games: compared none; it accepts up to 2389"), "{scoped}");
    let hurried = report(spans_3000, |check| check.stop_growing_after(Duration::ZERO));
    assert!(hurried.contains("accepts up to 3001; an answer took over 0ns"), "{hurried}");
}

#[test]
fn a_limit_on_unbounded_games_alone_claims_no_large_bounded_ones() {
    let takes = |q: &Question| q.game().max().is_some() || q.game().min() <= 600;
    let mine = Mine { takes, solve: |q| wrong_if(q.game().max() > Some(260), q) };
    assert_eq!(check(&mine, 1).cases(50).run().unwrap().sizes.unwrap().last(), Some(600));
}

/// Keeps the first game that it meets under each key, and plays that in place of later ones.
struct GameCache {
    key: fn(Game) -> (Option<u32>, u32),
    keeps_only_the_last: bool,
    games: Mutex<HashMap<(Option<u32>, u32), Game>>,
}

impl Strategy for GameCache {
    fn name(&self) -> &str {
        "game-cache"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let (key, mut games) = ((self.key)(question.game()), self.games.lock().unwrap());
        games.retain(|other, _| !self.keeps_only_the_last || *other == key);
        let game = *games.entry(key).or_insert(question.game());
        right(&Question::from_parts(game, question.unknowns(), question.ending())?)
    }
}

#[test]
fn a_failure_that_rests_on_state_can_be_replayed_on_a_new_strategy() {
    fn rules(game: Game) -> u32 {
        2 * u32::from(game.equal() == Equal::Allowed) + u32::from(game.first() == Player::Sum)
    }
    type Key = fn(Game) -> (Option<u32>, u32);
    let keys: [(&str, Key); 4] = [
        ("equal numbers", |game| (game.max(), game.min() * 4 + rules(game) % 2)),
        ("who opens", |game| (game.max(), game.min() * 4 + rules(game) / 2)),
        ("the lower bound", |game| {
            (game.max(), game.max().map_or(game.min(), |_| 0) * 4 + rules(game))
        }),
        ("the upper bound", |game| (game.max().and(Some(0)), game.min() * 4 + rules(game))),
    ];
    for (left_out, key) in keys {
        for (keeps_only_the_last, seed) in SEEDS.flat_map(|seed| [(false, seed), (true, seed)]) {
            let new = || GameCache { key, keeps_only_the_last, games: Mutex::default() };
            let failure: Disagreement = *check(&new(), seed).run().unwrap_err();
            let (cache, printed) = (new(), failure.to_string());
            for earlier in &failure.earlier {
                assert!(printed.contains(&earlier.says()) && cache.solve(earlier).is_ok());
            }
            let context = format!("{left_out}, {keeps_only_the_last}, {seed}: {printed}");
            assert_ne!(cache.solve(&failure.question), right(&failure.question), "{context}");
            assert!(failure.earlier.len() <= 12, "{context}");
        }
    }
}

#[test]
fn what_a_larger_game_leaves_behind_is_caught_and_can_be_replayed() {
    /// Goes wrong on a bounded game of at least this size, once it has played a larger one.
    struct GrowOnly(u32, Mutex<Option<u32>>);

    impl Strategy for GrowOnly {
        fn name(&self) -> &str {
            "grow-only"
        }

        fn accepts(&self, question: &Question) -> Result<(), Error> {
            Mine { takes: |q| spans_3000(q) && q.game().min() <= 2, ..Mine::RIGHT }
                .accepts(question)
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            let (max, mut largest) = (question.game().max(), self.1.lock().unwrap());
            *largest = max.max(*largest);
            wrong_if(max >= Some(self.0) && max < *largest && question.unknowns() > 1, question)
        }
    }

    for seed in SEEDS {
        let failure = check(&GrowOnly(1_000, Mutex::default()), seed).cases(20).run().unwrap_err();
        assert!(failure.to_string().contains(&format!("the seed {seed} repeats")), "{failure}");

        let failure = check(&GrowOnly(0, Mutex::default()), seed).run().unwrap_err();
        let new = GrowOnly(0, Mutex::default());
        let answers =
            Vec::from_iter(failure.questions().iter().map(|question| new.solve(question)));
        assert_ne!(answers.last(), Some(&right(&failure.question)), "{failure}");
    }
}
