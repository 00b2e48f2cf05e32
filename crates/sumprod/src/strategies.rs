//! The strategies, and which of them this build holds. All feature gates on them are here.

#[cfg(feature = "bitset")]
pub use sumprod_bitset::Bitset;
#[cfg(feature = "dp")]
pub use sumprod_dp::Dp;
#[cfg(feature = "naive")]
pub use sumprod_naive::Naive;
#[cfg(feature = "sparse")]
pub use sumprod_sparse::Sparse;

use crate::{Error, Question, Strategy};

/// The name of every strategy, compiled in or not. Each is also the name of its Cargo feature.
pub const NAMES: &[&str] = &["naive", "dp", "bitset", "sparse"];

/// The strategy that is tried first where it pays to look at every pair: for a
/// [dense](crate::Question::is_dense) question, or in a small game.
const BEST_ON_EVERY_PAIR: &str = "bitset";

/// `sparse` takes any question, unless it is dense and has more numbers in play than this.
const WIDEST_DENSE_FOR_SPARSE: u64 = 3_000;

/// Plays the games from which a cross-check chooses its questions. It never judges an answer
/// unless it is also compiled in.
#[cfg(feature = "quickcheck")]
pub(crate) const FOR_PLANNING: &dyn Strategy = &sumprod_sparse::Sparse;

/// The strategies that are compiled in, from the plainest to the fastest on most questions.
pub fn compiled() -> &'static [&'static dyn Strategy] {
    &[
        #[cfg(feature = "naive")]
        &Naive,
        #[cfg(feature = "dp")]
        &Dp,
        #[cfg(feature = "bitset")]
        &Bitset,
        #[cfg(feature = "sparse")]
        &Sparse,
    ]
}

/// `strategies`, each with its index, in the order in which to try them on `question`. They are
/// given as [`compiled`] gives them, the fastest last. A game counts as small if its products span less than
/// `small_span`.
pub(crate) fn best_first<'a>(
    strategies: &[&'a dyn Strategy],
    question: &Question,
    small_span: u64,
) -> impl Iterator<Item = (usize, &'a dyn Strategy)> {
    let (least, most) = question.game().board().products().into_inner();
    let needs_every_pair = question.is_dense() || most - least < small_span;
    let ranked = strategies.iter().copied().enumerate().rev();
    let is_favourite =
        move |strategy: &dyn Strategy| needs_every_pair && strategy.name() == BEST_ON_EVERY_PAIR;
    let favourite = ranked.clone().filter(move |&(_, strategy)| is_favourite(strategy));
    favourite.chain(ranked.filter(move |&(_, strategy)| !is_favourite(strategy)))
}

/// The compiled strategies that accept `question`, the best for it first.
pub fn able(question: &Question) -> impl Iterator<Item = &'static dyn Strategy> {
    let ranked = best_first(compiled(), question, 0).map(|(_, strategy)| strategy);
    ranked.filter(move |strategy| strategy.accepts(question).is_ok())
}

/// What is wanted of an answer. A strategy may take larger games for the count alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Pairs,
    Count,
}

impl Wanted {
    /// What `strategy` says to being asked for this.
    pub fn ask(self, strategy: &dyn Strategy, question: &Question) -> Result<(), Error> {
        match self {
            Self::Pairs => strategy.accepts(question),
            Self::Count => strategy.accepts_count(question),
        }
    }
}

/// The index of the best of `strategies` that accepts `question`.
pub(crate) fn best(
    strategies: &[&dyn Strategy],
    question: &Question,
    wanted: Wanted,
) -> Option<usize> {
    let mut ranked = best_first(strategies, question, 0);
    ranked.find(|&(_, strategy)| wanted.ask(strategy, question).is_ok()).map(|(index, _)| index)
}

/// The strategy that reaches furthest on such a `question`, if this build leaves it out.
pub(crate) fn left_out_for(question: &Question) -> Option<&'static str> {
    Some(furthest_on(question)).filter(|name| by_name(name).is_err())
}

fn furthest_on(question: &Question) -> &'static str {
    let is_wide = question.game().board().width() > WIDEST_DENSE_FOR_SPARSE;
    if question.is_dense() && is_wide { "bitset" } else { "sparse" }
}

/// The compiled strategies that may judge `strategy`: all but itself, whatever it is called.
pub(crate) fn others(strategy: &dyn Strategy) -> Vec<&'static dyn Strategy> {
    let is_other =
        |other: &&dyn Strategy| other.implementing_type() != strategy.implementing_type();
    compiled().iter().copied().filter(is_other).collect()
}

/// The best other compiled strategy that can check the answer of `strategy` to `question`.
pub fn reference_for(
    strategy: &dyn Strategy,
    question: &Question,
) -> Option<&'static dyn Strategy> {
    let others = others(strategy);
    best(&others, question, Wanted::Pairs).map(|index| others[index])
}

/// The strategy called `name`, in any letter case.
///
/// # Errors
///
/// [`Error::NotCompiled`] if its feature is off, and [`Error::UnknownStrategy`] if there is none.
pub fn by_name(name: &str) -> Result<&'static dyn Strategy, Error> {
    let Some(&feature) = NAMES.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
        return Err(Error::UnknownStrategy { name: name.to_owned(), known: NAMES.to_vec() });
    };
    let found = compiled().iter().find(|strategy| strategy.name() == feature);
    found.copied().ok_or(Error::NotCompiled { feature })
}

#[cfg(all(test, feature = "naive", feature = "dp", feature = "bitset", feature = "sparse"))]
mod tests {
    use super::*;
    use crate::{Equal, Game, Player};

    #[test]
    fn the_feature_that_a_refusal_suggests_takes_whatever_any_strategy_does() {
        for min in [1, 1_000_000_000] {
            for width in [100, 2_001, 3_000, 3_001, 65_000, 70_000] {
                for says in ["NY", "NNY"] {
                    let game = Game::new(min, Some(min + width - 1), Equal::Allowed, Player::Sum);
                    let question = Question::new(game.unwrap(), &says.parse().unwrap()).unwrap();
                    let suggested = by_name(furthest_on(&question)).unwrap();
                    assert_eq!(suggested.accepts(&question).is_ok(), able(&question).count() > 0);
                }
            }
        }
    }
}
