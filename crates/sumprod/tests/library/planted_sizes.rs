//! Strategies that go wrong only at some sizes.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use sumprod::crosscheck::{Check, Fault, Fresh, Scope};
use sumprod::strategies::Sparse;
use sumprod::{Ending, Equal, Error, Game, Pair, Player, Progress, Question, Strategy};

use crate::{Mine, games, question, size};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=2;

/// A check that goes equally far however slow the machine is.
fn check(strategy: impl Strategy + Copy + Send + 'static, seed: u64) -> Check<'static, Fresh> {
    Check::fresh(move || strategy).seed(seed).stop_growing_after(Duration::MAX)
}

fn right(question: &Question) -> Result<Vec<Pair>, Error> {
    Sparse.solve(question)
}

fn wrong_if(is_wrong: bool, question: &Question) -> Result<Vec<Pair>, Error> {
    Ok(right(question)?.into_iter().skip(is_wrong.into()).collect())
}

/// The right answer, but for the product player's first `Y`, where `product` tells pairs apart.
fn counting<K: Hash + Eq>(question: &Question, product: fn(Pair) -> K) -> Result<Vec<Pair>, Error> {
    let game = question.game();
    if (game.first(), question.unknowns(), question.ending()) != (Player::Product, 0, Ending::Y) {
        return right(question);
    }
    let mut counts = HashMap::new();
    game.board().pairs().for_each(|pair| *counts.entry(product(pair)).or_insert(0) += 1);
    Ok(game.board().pairs().filter(|&pair| counts[&product(pair)] == 1).collect())
}

fn spans_3000(question: &Question) -> bool {
    question.game().board().width() <= 3_000
}

#[test]
fn mistakes_of_size() {
    type Solve = fn(&Question) -> Result<Vec<Pair>, Error>;
    let mistakes: &[(&str, Solve)] = &[
        ("a product in 32 bits", |q| counting(q, |pair| pair.product() as i32)),
        ("a product in an f32", |q| counting(q, |pair| (pair.product() as f32).to_bits())),
        ("a product in an f64", |q| counting(q, |pair| (pair.product() as f64).to_bits())),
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
        let Err(failure) = check(mine, seed).cases(100).run() else {
            panic!("the seed {seed} passes: {name}");
        };
        assert!(failure.earlier.is_empty(), "{name}: {failure}");
        assert_ne!(mine.solve(&failure.question), right(&failure.question), "{name}");
    }
}

/// From 0, the product 0 has 257 pairs at one size alone, where a byte counts them as one.
#[test]
fn a_count_in_a_byte_is_caught_without_any_limit() {
    let solve = |q: &Question| {
        let zeros = q.game().max().map(|max| max + u32::from(q.game().equal() == Equal::Allowed));
        wrong_if(q.game().min() == 0 && zeros == Some(257) && q.is_dense(), q)
    };
    for seed in 1..=4 {
        assert!(check(Mine { solve, ..Mine::RIGHT }, seed).run().is_err(), "{seed}");
    }
}

#[test]
fn a_sub_linear_strategy_is_tested_on_the_widest_games() {
    let takes = |question: &Question| Sparse.accepts(question).is_ok();
    let scope = Scope::default().lower_bounds(1..=1).endings(&[Ending::YY]);
    let report = check(Mine { takes, solve: right }, 1).scope(scope).cases(1).run().unwrap();
    assert_eq!(report.sizes, Some(1..=u32::MAX), "{report}");
}

/// Each combination of rules and ending in turn is wrong, and only in the widest games.
#[test]
fn every_combination_is_compared_at_the_limit() {
    #[derive(Clone, Copy)]
    struct WrongAtLimit(Equal, Player, Ending);

    impl Strategy for WrongAtLimit {
        fn name(&self) -> &str {
            "wrong-at-limit"
        }

        fn accepts(&self, question: &Question) -> Result<(), Error> {
            let takes = |q: &Question| q.game().min() == 1 && (1..=90).contains(&size(q));
            Mine { takes, ..Mine::RIGHT }.accepts(question)
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            let game = question.game();
            let is_due =
                (game.equal(), game.first(), question.ending()) == (self.0, self.1, self.2);
            if is_due && game.max() == Some(90) {
                Ok(vec![Pair::new(0, 0)])
            } else {
                right(question)
            }
        }
    }

    for (game, ending) in games(1, Some(90)).flat_map(|game| Ending::ALL.map(|e| (game, e))) {
        let failure = check(WrongAtLimit(game.equal(), game.first(), ending), 1).run().unwrap_err();
        assert_eq!((failure.question.game(), failure.question.ending()), (game, ending));
    }
}

/// Lists the pairs of small games, and takes larger ones only for their count.
#[derive(Clone, Copy)]
struct Counter(fn(&Question, u64) -> Option<u64>);

impl Strategy for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Mine { takes: |q| size(q) <= 50, ..Mine::RIGHT }.accepts(question)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        right(question)
    }

    fn accepts_count(&self, question: &Question) -> Result<(), Error> {
        Mine { takes: |q| size(q) <= 600, ..Mine::RIGHT }.accepts(question)
    }

    fn quick_count(&self, question: &Question, _: &Progress) -> Option<u64> {
        self.0(question, right(question).unwrap().len() as u64)
    }
}

#[test]
fn mistakes_in_a_count() {
    let failure = |count| check(Counter(count), 1).run().unwrap_err();
    let in_16_bits = failure(|_, count| Some(count % (1 << 16)));
    assert!(matches!(in_16_bits.fault, Fault::WrongCount(Some(_), 65_536..)), "{in_16_bits}");
    assert!(in_16_bits.command().ends_with(" --count"), "{in_16_bits}");
    let absent = failure(|q, count| (size(q) < 600).then_some(count));
    assert!(matches!(absent.fault, Fault::WrongCount(None, _)), "{absent}");
    let tiny = failure(|q, count| {
        Some(count + u64::from(*q == question(0, Some(2), Equal::Allowed, Player::Sum, "NY")))
    });
    assert_eq!(tiny.command(), "sumprod solve --min 0 --max 2 --first sum --says NY");
    let report = check(Counter(|_, count| Some(count)), 1).cases(50).run().unwrap().to_string();
    assert!(report.contains("wide games, counts alone: compared up to 600"), "{report}");
}

#[test]
fn the_report_says_how_far_the_check_went() {
    let spans_100 = |q: &Question| q.game().board().width() <= 100;
    let check = |takes| check(Mine { takes, solve: right }, 1);
    let full = check(spans_100).run().unwrap();
    for line in [
        "narrow bands: compared up to 4294967295, which is the limit\n",
        "wide games: compared up to 100, which is the limit\n",
        "unbounded games: compared up to 68, which is the limit\n",
    ] {
        assert!(full.to_string().contains(line), "{full}");
    }
    assert!(full.combinations > 1_000 && full.combinations_left == 0, "{full:#}");

    let few = check(spans_100).cases(50).run().unwrap();
    assert!(few.combinations_left > few.combinations / 2, "{few}");
    assert!(few.to_string().contains("  not compared at 100: x < y"), "{few}");
    let hurried = check(spans_100).stop_growing_after(Duration::ZERO).run().unwrap().to_string();
    assert!(hurried.contains("of 100, as an answer took too long"), "{hurried}");
    let unlimited = check(|_| true).cases(50).run().unwrap().to_string();
    assert!(
        unlimited.contains("wide games: compared up to 260, which is the limit"),
        "{unlimited}"
    );
    assert!(unlimited.contains("to go further, state a limit"), "{unlimited}");
}

#[test]
fn a_limit_on_unbounded_games_alone_claims_no_large_bounded_ones() {
    let takes = |q: &Question| q.game().max().is_some() || q.game().min() <= 600;
    let mine = Mine { takes, solve: |q| wrong_if(q.game().max() > Some(260), q) };
    assert_eq!(check(mine, 1).cases(50).run().unwrap().sizes.unwrap().last(), Some(600));
}
