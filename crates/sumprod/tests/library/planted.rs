//! Wrong strategies. The cross-check must catch each of them, whatever the seed.

use std::collections::HashMap;
use std::sync::Mutex;

use sumprod::crosscheck::{self, Disagreement, Fault};
use sumprod::{
    Ending, Equal, Error, Game, Pair, Pairs, Player, Playout, Progress, Question, Session, Strategy,
};

use crate::{Mine, is_uva, size};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=3;

fn is_bjoi(question: &Question) -> bool {
    sumprod::crosscheck::Scope::bjoi().lower_bounds(1..=u32::MAX).contains(question)
}

#[track_caller]
fn caught(name: &str, strategy: &dyn Strategy) -> Vec<Disagreement> {
    let failure = |seed| match crosscheck::random(strategy, seed, 500) {
        Ok(()) => panic!("the seed {seed} passes: {name}"),
        Err(failure) => *failure,
    };
    SEEDS.map(failure).collect()
}

fn right(question: &Question) -> Vec<Pair> {
    (Mine::RIGHT.solve)(question).unwrap()
}

fn with_unknowns(question: &Question, unknowns: u64) -> Result<Question, Error> {
    Question::from_parts(question.game(), unknowns, question.ending())
}

type Test = fn(&Question) -> bool;

/// Loses the last pair of some answers. An empty answer never shows that.
struct LosesAPair {
    takes: Test,
    when: Test,
}

impl Strategy for LosesAPair {
    fn name(&self) -> &str {
        "loses-a-pair"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let mut pairs = right(question);
        pairs.pop_if(|_| (self.when)(question));
        Ok(pairs)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Mine { takes: self.takes, ..Mine::RIGHT }.accepts(question)
    }
}

#[test]
fn mistakes_in_a_corner_of_all_questions() {
    let corners: &[(&str, Test)] = &[
        ("from N = 150", |q| q.game().max() >= Some(150)),
        ("past the contests", |q| size(q) > 200),
        ("UVa's largest N", |q| is_uva(q) && size(q) == 200),
        ("UVa's least N", |q| is_uva(q) && size(q) == 2),
        ("BJOI's largest s", |q| is_bjoi(q) && size(q) == 200),
        ("BJOI's least s", |q| is_bjoi(q) && size(q) == 1),
        ("from depth 10", |q| q.unknowns() >= 10 && !q.is_dense()),
        ("UVa's deepest game", |q| is_uva(q) && q.unknowns() == 13),
        ("BJOI's deepest games", |q| is_bjoi(q) && q.unknowns() == 15),
        ("deep and bounded", |q| q.unknowns() >= 14 && !q.is_dense() && q.game().max().is_some()),
        ("deep and YN", |q| q.unknowns() >= 7 && q.ending() == Ending::YN),
        ("two full words", |q| q.game().max() == Some(128)),
        ("a word and a bit wide", |q| q.game().min() > 1 && q.game().board().width() == 65),
        ("a full byte", |q| size(q) == 256),
        ("from 0, unbounded", |q| q.game().min() == 0 && q.game().max().is_none()),
        ("large, dense and YY", |q| size(q) >= 128 && q.is_dense() && q.ending() == Ending::YY),
        ("nobody knows, late", |q| q.ending() == Ending::Open && q.unknowns() > 20),
        ("one set of rules", |q| {
            let rules = (q.game().equal(), q.game().first(), q.game().max(), q.ending());
            rules == (Equal::Forbidden, Player::Product, None, Ending::YN)
        }),
    ];
    for &(name, when) in corners {
        for failure in caught(name, &LosesAPair { takes: |_| true, when }) {
            assert!(when(&failure.question), "{name}: {failure}");
        }
    }
}

#[test]
fn mistakes_of_a_strategy_that_takes_few_questions() {
    let partial: &[(&str, Test, Test)] = &[
        ("UVa from M = 4", is_uva, |q| q.unknowns() >= 4),
        ("UVa at N = 99", is_uva, |q| size(q) == 99),
        ("BJOI, Alice, deepest", is_bjoi, |q| {
            q.unknowns() == 15 && q.game().first() == Player::Product
        }),
        ("tiny games", |q| q.game().max().is_some_and(|max| max <= 9), |q| q.unknowns() == 8),
        ("one depth", |q| q.unknowns() == 6, |q| size(q) > 150),
        ("from 2", |q| q.game().min() == 2 && q.game().max().is_some(), |q| q.unknowns() >= 8),
        (
            "one game",
            |q| Ok(q.game()) == Game::new(2, Some(99), Equal::Forbidden, Player::Product),
            |q| q.ending() == Ending::YY,
        ),
    ];
    for &(name, takes, when) in partial {
        for failure in caught(name, &LosesAPair { takes, when }) {
            assert!(matches!(failure.fault, Fault::Differs { .. }), "{name}: {failure}");
        }
    }
}

#[test]
fn mistakes_in_reading_the_question() {
    type Misread = fn(&Question) -> Result<Vec<Pair>, Error>;
    let misreadings: &[(&str, Test, Misread)] = &[
        ("M in a byte", is_uva, |q| Ok(right(&with_unknowns(q, q.unknowns() % 256)?))),
        ("M cut to 13", is_uva, |q| Ok(right(&with_unknowns(q, q.unknowns().min(13))?))),
        ("M = 100", is_uva, |q| Ok(right(&with_unknowns(q, q.unknowns() % 100)?))),
        (
            "turns in 32 bits",
            |q| q.game().max().is_some(),
            |q| Ok(right(&with_unknowns(q, q.unknowns() % (1 << 32))?)),
        ),
        ("a guessed bound", is_bjoi, |q| {
            let game = q.game();
            let cut = Game::new(game.min(), Some(game.min().max(300)), game.equal(), game.first())?;
            Ok(right(&Question::from_parts(cut, q.unknowns(), q.ending())?))
        }),
        (
            "impossible endings",
            |_| true,
            |q| {
                let ending = if q.ending() == Ending::Impossible { Ending::YN } else { q.ending() };
                Ok(Question::from_parts(q.game(), q.unknowns(), ending)
                    .map_or(vec![], |q| right(&q)))
            },
        ),
        ("long answers", |_| true, |q| Ok(right(q).into_iter().take(10_000).collect())),
    ];
    for &(name, takes, solve) in misreadings {
        for failure in caught(name, &Mine { takes, solve }) {
            assert!(matches!(failure.fault, Fault::Differs { .. }), "{name}: {failure}");
        }
    }
}

#[test]
fn failures_are_shrunk_to_the_least_question() {
    for failure in caught("size", &LosesAPair { takes: is_uva, when: |q| size(q) >= 150 }) {
        let command = "sumprod solve --min 1 --max 150 --distinct --first sum --says Y";
        assert_eq!(failure.command(), command);
    }
    let panics = |q: &Question| {
        assert!(size(q) < 70 || q.unknowns() < 2, "index out of range");
        Ok(right(q))
    };
    for failure in caught("panic", &Mine { solve: panics, ..Mine::RIGHT }) {
        assert_eq!(failure.fault, Fault::Panicked("index out of range".to_owned()));
        assert_eq!((size(&failure.question), failure.question.unknowns()), (70, 2));
    }
}

/// Says whether a playout goes wrong on a question, given those that it was asked before.
type Slip = fn(&[Question], &Question) -> bool;

/// Its `solve` is right, and so is its playout until it slips.
#[derive(Clone)]
struct Forgetful {
    slips: Slip,
    earlier: Vec<Question>,
}

impl Strategy for Forgetful {
    fn name(&self) -> &str {
        "forgetful"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        Ok(right(question))
    }

    fn start(&self, _: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(self.clone()))
    }
}

impl Playout for Forgetful {
    fn answer(&mut self, question: &Question, _: &Progress) -> Pairs {
        let mut pairs = right(question);
        pairs.pop_if(|_| (self.slips)(&self.earlier, question));
        self.earlier.push(*question);
        pairs.into()
    }

    fn bytes(&self) -> usize {
        0
    }
}

#[test]
fn mistakes_in_kept_work() {
    // Each with how many earlier questions it needs.
    let slips: &[(&str, usize, Slip)] = &[
        ("at once", 0, |_, _| true),
        ("from the second question", 1, |earlier, _| !earlier.is_empty()),
        ("from the twentieth", 19, |earlier, _| earlier.len() >= 19),
        ("on a repeat", 1, |earlier, q| earlier.contains(q)),
        ("going back", 1, |earlier, q| earlier.iter().any(|e| e.unknowns() > q.unknowns())),
        ("going on, in a large game", 1, |earlier, q| {
            size(q) > 150 && earlier.last().is_some_and(|e| e.unknowns() < q.unknowns())
        }),
        ("after YY", 1, |earlier, q| {
            earlier.iter().any(|e| e.ending() == Ending::YY && e.unknowns() == q.unknowns())
                && q.ending() == Ending::Y
        }),
    ];
    for &(name, needed, slips) in slips {
        for failure in caught(name, &Forgetful { slips, earlier: Vec::new() }) {
            assert!(failure.is_in_playout && failure.earlier.len() == needed, "{name}: {failure}");
        }
    }
}

/// Has a right playout, and a `solve` of its own that is wrong.
struct WrongWithoutPlayout;

impl Strategy for WrongWithoutPlayout {
    fn name(&self) -> &str {
        "wrong-solve"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        LosesAPair { takes: |_| true, when: |q| q.unknowns() == 9 }.solve(question)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        sumprod_bitset::Bitset.start(game)
    }
}

/// Keeps answers under a key that leaves out the ending.
#[derive(Default)]
struct BadCache(Mutex<HashMap<(Game, u64), Vec<Pair>>>);

impl Strategy for BadCache {
    fn name(&self) -> &str {
        "bad-cache"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let key = (question.game(), question.unknowns());
        Ok(self.0.lock().unwrap().entry(key).or_insert_with(|| right(question)).clone())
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
    assert!(caught("solve", &WrongWithoutPlayout).iter().all(|failure| !failure.is_in_playout));
    for seed in SEEDS {
        assert!(crosscheck::random(&BadCache::default(), seed, 500).is_err());
    }
    for failure in caught("no start", &HalfCopied) {
        assert!(matches!(failure.fault, Fault::Failed(Error::NoPlayout { .. })), "{failure}");
    }
}
