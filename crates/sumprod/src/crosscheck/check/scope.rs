//! Which questions a check may ask.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::contest::ContestForm::{self, Bjoi, Uva};
use crate::{Ending, Equal, Game, Player, Question};

/// By default a question in a contest's form has at most this many `N`s. A solution for that
/// contest alone may well play every turn, and would never get through 2⁶⁴ of them.
const MOST_CONTEST_UNKNOWNS: u64 = 300;

/// The widths of an integer, in bits.
const WIDTHS: [u32; 4] = [8, 16, 32, 64];

/// A count of `N`s this far from an edge is asked too. A program may number its turns from 0 or from 1, may look a
/// turn ahead, and may wrap around to the third turn, which is the first that rests on both players.
const AROUND_AN_EDGE: u128 = 2;

/// The questions that a strategy has to answer in a [`Check`](super::Check).
///
/// The default has every set of rules and every ending, and any count of `N`s; in the form of a contest,
/// up to 300. Each method replaces one part. Where a scope sets no bound, it reaches as far as the
/// strategy's own limit, which is where `accepts` gives [`TooLarge`](crate::TooLarge).
///
/// ```
/// use sumprod::Ending;
/// use sumprod::crosscheck::Scope;
///
/// let past_the_contest = Scope::uva().upper_bounds(201..=5_000);
/// let small = Scope::default().upper_bounds(0..=20).endings(&[Ending::Y, Ending::YY]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Scope {
    /// `None` allows any.
    lower_bounds: Option<RangeInclusive<u32>>,
    upper_bounds: UpperBounds,
    /// `None` leaves it to the form of the question.
    unknowns: Option<RangeInclusive<u64>>,
    endings: Vec<Ending>,
    equals: Vec<Equal>,
    firsts: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum UpperBounds {
    AnyOrNone,
    Within(RangeInclusive<u32>),
    None,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            lower_bounds: None,
            upper_bounds: UpperBounds::AnyOrNone,
            unknowns: None,
            endings: Ending::ALL.to_vec(),
            equals: vec![Equal::Allowed, Equal::Forbidden],
            firsts: vec![Player::Sum, Player::Product],
        }
    }
}

impl Scope {
    /// Exactly the inputs of UVa 1657: N from 2 to 200, and M from 0 to 100.
    pub fn uva() -> Self {
        let games = Self::default().lower_bounds(1..=1).upper_bounds(Uva.sizes());
        games
            .equal(Equal::Forbidden)
            .first(Player::Sum)
            .unknowns(Uva.unknowns())
            .endings(&[Ending::Y])
    }

    /// Exactly the inputs of BJOI2018, solvable or not: s from 1 to 200, and t from 2 to 15.
    pub fn bjoi() -> Self {
        let games = Self::default().lower_bounds(Bjoi.sizes()).no_upper_bound();
        games.equal(Equal::Allowed).unknowns(Bjoi.unknowns()).endings(&[Ending::YY])
    }

    /// Only games whose lower bound is in this range.
    pub fn lower_bounds(self, lower_bounds: RangeInclusive<u32>) -> Self {
        Self { lower_bounds: Some(lower_bounds), ..self }
    }

    /// Only games that have an upper bound, in this range.
    pub fn upper_bounds(self, upper_bounds: RangeInclusive<u32>) -> Self {
        Self { upper_bounds: UpperBounds::Within(upper_bounds), ..self }
    }

    /// Only games without an upper bound.
    pub fn no_upper_bound(self) -> Self {
        Self { upper_bounds: UpperBounds::None, ..self }
    }

    /// Only games with this rule on equal numbers.
    pub fn equal(self, equal: Equal) -> Self {
        Self { equals: vec![equal], ..self }
    }

    /// Only games that this player opens.
    pub fn first(self, first: Player) -> Self {
        Self { firsts: vec![first], ..self }
    }

    /// Only dialogues that open with this many `N`s.
    pub fn unknowns(self, unknowns: RangeInclusive<u64>) -> Self {
        Self { unknowns: Some(unknowns), ..self }
    }

    /// Only dialogues with one of these endings.
    pub fn endings(self, endings: &[Ending]) -> Self {
        let endings = Ending::ALL.into_iter().filter(|ending| endings.contains(ending)).collect();
        Self { endings, ..self }
    }

    /// Whether `question` is one of this scope's.
    pub fn contains(&self, question: &Question) -> bool {
        let game = question.game();
        let has_unknowns = match &self.unknowns {
            Some(unknowns) => unknowns.contains(&question.unknowns()),
            None if ContestForm::of(question).is_some() => {
                question.unknowns() <= MOST_CONTEST_UNKNOWNS
            }
            None => true,
        };
        has_unknowns
            && self.has_bounds(game.min(), game.max())
            && self.equals.contains(&game.equal())
            && self.firsts.contains(&game.first())
            && self.endings.contains(&question.ending())
    }

    fn has_bounds(&self, min: u32, max: Option<u32>) -> bool {
        let has_max = match (&self.upper_bounds, max) {
            (UpperBounds::AnyOrNone, _) | (UpperBounds::None, None) => true,
            (UpperBounds::Within(bounds), Some(max)) => bounds.contains(&max),
            (UpperBounds::Within(_), None) | (UpperBounds::None, Some(_)) => false,
        };
        has_max && self.all_lower_bounds().contains(&min)
    }

    /// Whether the scope says how large a game of this kind can be, and so leaves nothing to `accepts`.
    pub(super) fn limits_size_of(&self, game: Game) -> bool {
        match game.max() {
            Some(_) => self.upper_bounds != UpperBounds::AnyOrNone,
            None => self.lower_bounds.is_some(),
        }
    }

    pub(super) fn all_lower_bounds(&self) -> RangeInclusive<u32> {
        self.lower_bounds.clone().unwrap_or(0..=u32::MAX)
    }

    /// The upper bounds that go with the lower bound `min`, ascending.
    pub(super) fn upper_bounds_from(&self, min: u32) -> impl Iterator<Item = u32> + use<> {
        let bounds = match &self.upper_bounds {
            UpperBounds::AnyOrNone => Some(min..=u32::MAX),
            UpperBounds::Within(bounds) => Some(min.max(*bounds.start())..=*bounds.end()),
            UpperBounds::None => None,
        };
        bounds.into_iter().flatten()
    }

    /// The last upper bound, if the scope sets one.
    pub(super) fn last_upper_bound(&self) -> Option<u32> {
        match &self.upper_bounds {
            UpperBounds::Within(bounds) => Some(*bounds.end()),
            UpperBounds::AnyOrNone | UpperBounds::None => None,
        }
    }

    /// The counts of `N`s that any of the questions may have.
    pub(super) fn all_unknowns(&self) -> RangeInclusive<u64> {
        self.unknowns.clone().unwrap_or(0..=u64::MAX)
    }

    pub(super) fn count_of_endings(&self) -> usize {
        self.endings.len()
    }

    /// The scope's counts of `N`s, past the end of nearly every game, at which a program may go wrong. They lie on
    /// both sides of each *edge*: where an integer of some width ends, signed or not, where one with a bit for each
    /// turn is full, and where a contest's range or this scope ends.
    pub(super) fn far_unknowns(&self) -> BTreeSet<u64> {
        let all = self.all_unknowns();
        let of_integers =
            WIDTHS.into_iter().flat_map(|bits| [1 << (bits - 1), 1 << bits, u128::from(bits)]);
        let of_ranges =
            [Uva.unknowns(), Bjoi.unknowns(), all.clone()].map(|range| u128::from(*range.end()));
        let edges = of_integers.chain(of_ranges);
        let near =
            edges.flat_map(|edge| edge.saturating_sub(AROUND_AN_EDGE)..=edge + AROUND_AN_EDGE);
        near.filter_map(|count| u64::try_from(count).ok())
            .filter(|count| all.contains(count))
            .collect()
    }

    /// The scope's games with these bounds, one for each set of rules.
    pub(crate) fn games_on(&self, min: u32, max: Option<u32>) -> impl Iterator<Item = Game> {
        let rules = self.equals.iter().flat_map(|&e| self.firsts.iter().map(move |&f| (e, f)));
        let rules = rules.filter(move |_| self.has_bounds(min, max));
        rules.flat_map(move |(equal, first)| Game::new(min, max, equal, first))
    }

    /// Every game.
    pub(super) fn games(&self) -> impl Iterator<Item = Game> {
        let mins = self.all_lower_bounds();
        let unbounded = mins.clone().take_while(|&min| self.games_on(min, None).next().is_some());
        let bounded = mins.take_while(|&min| self.upper_bounds_from(min).next().is_some());
        let bounded =
            bounded.flat_map(|min| self.upper_bounds_from(min).map(move |max| (min, Some(max))));
        bounded
            .chain(unbounded.map(|min| (min, None)))
            .flat_map(|(min, max)| self.games_on(min, max))
    }

    /// The scope's questions about `game` that open with so many `N`s.
    pub(crate) fn questions(&self, game: Game, unknowns: u64) -> impl Iterator<Item = Question> {
        self.endings.iter().filter_map(move |&ending| {
            let question = Question::from_parts(game, unknowns, ending).ok()?;
            // One ending can turn into `Impossible`, which has a question of its own.
            (question.ending() == ending && self.contains(&question)).then_some(question)
        })
    }
}
