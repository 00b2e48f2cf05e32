//! Tests of the library. Each runs on every strategy that is compiled in.

mod agreement;
mod checking;
mod claims;
mod explain;
mod horizon;
mod known;
#[cfg(feature = "sparse")]
mod large;
mod limits;
#[cfg(all(feature = "bitset", feature = "sparse"))]
mod planted;
#[cfg(all(feature = "bitset", feature = "sparse"))]
mod planted_bounds;
#[cfg(all(feature = "bitset", feature = "sparse"))]
mod planted_state;
mod puzzle;
mod racing;
mod uncut;
mod workloads;

use sumprod::crosscheck::{Check, Disagreement, Failure, Gap};
use sumprod::{Equal, Error, Game, Pair, Player, Question, Strategy};

/// A user's strategy, made of two functions.
#[derive(Clone, Copy)]
struct Mine {
    takes: fn(&Question) -> bool,
    solve: fn(&Question) -> Result<Vec<Pair>, Error>,
}

impl Mine {
    const RIGHT: Self = Self { takes: |_| true, solve: right };

    /// A default check, against a fast reference that is there whichever features are on.
    fn check(self) -> Check {
        Check::fresh(move || self).against(&[&sumprod_bitset::Bitset, &sumprod_sparse::Sparse])
    }
}

fn right(question: &Question) -> Result<Vec<Pair>, Error> {
    sumprod_sparse::Sparse.solve(question)
}

/// The mistake that a comparison found.
#[track_caller]
fn mistake<T: std::fmt::Debug>(outcome: Result<T, Failure>) -> Disagreement {
    match outcome.unwrap_err() {
        Failure::Wrong(mistake) => *mistake,
        Failure::Incomplete(gap) => panic!("no mistake was found: {gap}"),
    }
}

/// Why a comparison that found no mistake did not pass.
#[track_caller]
fn gap<T: std::fmt::Debug>(outcome: Result<T, Failure>) -> Gap {
    match outcome.unwrap_err() {
        Failure::Wrong(mistake) => panic!("{mistake}"),
        Failure::Incomplete(gap) => *gap,
    }
}

impl Strategy for Mine {
    fn name(&self) -> &str {
        "mine"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        assert!((self.takes)(question), "asked what it does not accept");
        (self.solve)(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        if (self.takes)(question) { Ok(()) } else { Err(Error::Custom("not mine".to_owned())) }
    }
}

fn is_uva(question: &Question) -> bool {
    let game = question.game();
    (game.min(), game.equal(), game.first()) == (1, Equal::Forbidden, Player::Sum)
        && game.max().is_some()
        && question.ending() == sumprod::Ending::Y
}

fn size(question: &Question) -> u32 {
    sumprod::contest::size(question.game())
}

fn question(min: u32, max: Option<u32>, equal: Equal, first: Player, says: &str) -> Question {
    Question::new(Game::new(min, max, equal, first).unwrap(), &says.parse().unwrap()).unwrap()
}

/// Reads pairs written as `2,5 3,6`.
fn pairs(text: &str) -> Vec<Pair> {
    let numbers = text.split_whitespace().map(|pair| pair.split_once(',').unwrap());
    numbers.map(|(x, y)| Pair::new(x.parse().unwrap(), y.parse().unwrap())).collect()
}

/// The games on one range, under each choice of rules.
fn games(min: u32, max: Option<u32>) -> impl Iterator<Item = Game> {
    [Equal::Allowed, Equal::Forbidden].into_iter().flat_map(move |equal| {
        [Player::Sum, Player::Product].into_iter().flat_map(move |f| Game::new(min, max, equal, f))
    })
}
