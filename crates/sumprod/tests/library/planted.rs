//! Wrong strategies, which the default check must catch. The tests of the plan show which questions it has,
//! so a mistake that depends only on the question needs few examples here.

use std::collections::HashMap;
use std::hash::Hash;

use sumprod::crosscheck::{Check, Fault, Scope, Shrinking};
use sumprod::{
    Ending, Equal, Error, Game, Pair, Player, Playout, Progress, Question, Session, Strategy,
};

use crate::{Mine, mistake, question, right, size};

type Solve = fn(&Question) -> Result<Vec<Pair>, Error>;

/// The right answer, less its last pair if `is_wrong`. An empty answer never shows that.
fn wrong_if(is_wrong: bool, question: &Question) -> Result<Vec<Pair>, Error> {
    let mut pairs = right(question)?;
    pairs.pop_if(|_| is_wrong);
    Ok(pairs)
}

/// The right answer, but for the product player's first `Y`. There `product` tells pairs apart.
fn counting<K: Hash + Eq>(question: &Question, product: fn(Pair) -> K) -> Result<Vec<Pair>, Error> {
    let game = question.game();
    if (game.first(), question.unknowns(), question.ending()) != (Player::Product, 0, Ending::Y) {
        return right(question);
    }
    let mut counts = HashMap::new();
    for pair in game.board().pairs() {
        *counts.entry(product(pair)).or_insert(0) += 1;
    }
    Ok(game.board().pairs().filter(|&pair| counts[&product(pair)] == 1).collect())
}

#[test]
fn mistakes_of_size() {
    let mistakes: &[(&str, Solve)] = &[
        ("a product in 32 bits", |q| counting(q, |pair| pair.product() as i32)),
        ("a product in an f64", |q| counting(q, |p| (p.product() as f64).to_bits())),
        ("a count of the product 0 in a byte", |q| {
            let zeros = u64::from(size(q)) + u64::from(q.game().equal() == Equal::Allowed);
            wrong_if(q.game().min() == 0 && zeros == 257 && q.is_dense(), q)
        }),
        ("a table one too short", |q| wrong_if(q.game().board().width() == 300, q)),
    ];
    for &(name, solve) in mistakes {
        let mine = Mine { takes: |q| q.game().board().width() <= 300, solve };
        let outcome = mine.check().run();
        assert!(outcome.is_err(), "{name}");
        let failure = mistake(outcome);
        assert!(failure.earlier.is_empty(), "{name}: {failure}");
        assert_ne!(mine.solve(&failure.question), right(&failure.question), "{name}");
    }
}

#[test]
fn a_guessed_bound() {
    let solve = |q: &Question| {
        let game = q.game();
        let cut = Game::new(game.min(), Some(game.min().max(300)), game.equal(), game.first())?;
        right(&Question::from_parts(cut, q.unknowns(), q.ending())?)
    };
    let failure = mistake(Mine { solve, ..Mine::RIGHT }.check().scope(Scope::bjoi()).run());
    assert!(matches!(failure.fault, Fault::Differs { .. }), "{failure}");
}

#[test]
fn failures_are_shrunk_to_the_least_question() {
    let from_150 = Mine { solve: |q| wrong_if(size(q) >= 150, q), ..Mine::RIGHT };
    let failure = mistake(from_150.check().scope(Scope::uva()).run());
    assert_eq!(
        failure.command(),
        "sumprod solve --min 1 --max 150 --distinct --first sum --says Y"
    );
    assert_eq!(failure.shrinking, Some(Shrinking::Finished));

    // Moving down in halving steps would meet a lower bound on the way at which it is right.
    let solve = |q: &Question| {
        let (min, width) = (q.game().min(), q.game().board().width());
        wrong_if(width == 37 && (min == 1 || min > 40), q)
    };
    let takes = |q: &Question| q.game().max().is_some() && q.game().board().width() <= 40;
    for seed in 1..=2 {
        let failure = mistake(Mine { takes, solve }.check().seed(seed).run());
        assert_eq!((failure.question.game().min(), size(&failure.question)), (1, 37), "{failure}");
    }
}

/// Lists the pairs of small games, and takes larger ones only for their count.
#[derive(Clone, Copy)]
struct Counter(fn(&Question, u64) -> Option<u64>);

impl Counter {
    fn takes(question: &Question, largest: u32) -> Result<(), Error> {
        let is_taken = question.game().min() <= 1 && size(question) <= largest;
        if is_taken { Ok(()) } else { Err(Error::Custom("too large".to_owned())) }
    }
}

impl Strategy for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Self::takes(question, 50)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        right(question)
    }

    fn accepts_count(&self, question: &Question) -> Result<(), Error> {
        Self::takes(question, 600)
    }

    fn quick_count(&self, question: &Question, _: &Progress) -> Option<u64> {
        self.0(question, right(question).unwrap().len() as u64)
    }
}

#[test]
fn mistakes_in_a_count() {
    let run = |count| Check::fresh(move || Counter(count)).cases(50).run();
    let in_16_bits = mistake(run(|_, count| Some(count % (1 << 16))));
    let fault = &in_16_bits.fault;
    assert!(matches!(fault, Fault::WrongCount { counted: Some(_), right: 65_536.. }), "{fault}");
    assert!(in_16_bits.command().ends_with(" --count"), "{in_16_bits}");
    let absent = mistake(run(|q, count| (size(q) < 600).then_some(count)));
    assert!(matches!(absent.fault, Fault::WrongCount { counted: None, .. }), "{absent}");
    let tiny = mistake(run(|q, count| {
        Some(count + u64::from(*q == question(0, Some(2), Equal::Allowed, Player::Sum, "NY")))
    }));
    assert_eq!(tiny.command(), "sumprod solve --min 0 --max 2 --first sum --says NY --count");
    assert_eq!(run(|_, count| Some(count)).unwrap().largest_upper_bound, Some(600));
}

/// Has a right playout, and a `solve` of its own that is wrong on one input.
struct WrongWithoutPlayout;

impl Strategy for WrongWithoutPlayout {
    fn name(&self) -> &str {
        "wrong-solve"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        wrong_if((size(question), question.unknowns()) == (150, 3), question)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        sumprod_bitset::Bitset.start(game)
    }
}

/// Has the `solve` of a built-in strategy, but no `start`.
struct HalfCopied;

impl Strategy for HalfCopied {
    fn name(&self) -> &str {
        "half-copied"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        Session::new(self).solve(question)
    }
}

#[test]
fn mistakes_in_the_use_of_the_trait() {
    let failure = mistake(Check::fresh(|| WrongWithoutPlayout).scope(Scope::uva()).run());
    assert_eq!((size(&failure.question), failure.is_in_playout), (150, false), "{failure}");
    let failure = mistake(Check::fresh(|| HalfCopied).scope(Scope::uva()).run());
    assert!(matches!(failure.fault, Fault::Failed(Error::NoPlayout { .. })), "{failure}");
}
