//! Which questions a check may ask.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::contest::ContestForm::{self, Bjoi, Uva};
use crate::{Ending, Equal, Game, Player, Question};

/// How far the default bounds go: past both contests' 200, and past the first overflow of a byte.
const LARGEST_BY_DEFAULT: u32 = 260;

/// By default a question in a contest's form has at most this many `N`s. A solution for that
/// contest alone may well play every turn, and would never get through 2⁶⁴ of them.
const MOST_CONTEST_UNKNOWNS: u64 = 300;

/// The questions that a [`Check`](super::Check) may ask.
///
/// The default has every set of rules and every ending, bounds from 0 to 260 or no upper bound, and
/// any count of `N`s; in the form of a contest, up to 300. Each method replaces one part. Where
/// the bounds are left as they are, a check also goes past them, up to the strategy's own limit.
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
    pub(super) lower_bounds: RangeInclusive<u32>,
    /// `None` if every game is unbounded.
    upper_bounds: Option<RangeInclusive<u32>>,
    has_unbounded_games: bool,
    is_lower_set: bool,
    is_upper_set: bool,
    /// `None` leaves it to the form of the question.
    unknowns: Option<RangeInclusive<u64>>,
    pub(super) endings: Vec<Ending>,
    equals: Vec<Equal>,
    firsts: Vec<Player>,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            lower_bounds: 0..=LARGEST_BY_DEFAULT,
            upper_bounds: Some(0..=LARGEST_BY_DEFAULT),
            has_unbounded_games: true,
            is_lower_set: false,
            is_upper_set: false,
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
        Self { lower_bounds, is_lower_set: true, ..self }
    }

    /// Only games that have an upper bound, in this range.
    pub fn upper_bounds(self, upper_bounds: RangeInclusive<u32>) -> Self {
        let upper_bounds = Some(upper_bounds);
        Self { upper_bounds, has_unbounded_games: false, is_upper_set: true, ..self }
    }

    /// Only games without an upper bound.
    pub fn no_upper_bound(self) -> Self {
        Self { upper_bounds: None, has_unbounded_games: true, is_upper_set: true, ..self }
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
        let has_max = |max| self.upper_bounds.as_ref().is_some_and(|bounds| bounds.contains(&max));
        self.lower_bounds.contains(&min) && max.map_or(self.has_unbounded_games, has_max)
    }

    /// The same, with any number allowed for a bound that the user has not set.
    pub(crate) fn widened(&self) -> Self {
        let mut wide = self.clone();
        if !self.is_lower_set {
            wide.lower_bounds = 0..=u32::MAX;
        }
        if !self.is_upper_set {
            wide.upper_bounds = Some(0..=u32::MAX);
        }
        wide
    }

    /// The ends of the ranges that the user has set.
    pub(super) fn set_bounds(&self) -> impl Iterator<Item = u32> {
        let lower = Some(&self.lower_bounds).filter(|_| self.is_lower_set);
        let upper = self.upper_bounds.as_ref().filter(|_| self.is_upper_set);
        lower.into_iter().chain(upper).flat_map(|range| [*range.start(), *range.end()])
    }

    /// Those of `turns` that are in the scope, and its first and last, ascending.
    pub(crate) fn turns_among(&self, turns: impl IntoIterator<Item = u64>) -> BTreeSet<u64> {
        let all = self.all_unknowns();
        turns
            .into_iter()
            .chain([*all.start(), *all.end()])
            .filter(|turn| all.contains(turn))
            .collect()
    }

    /// The counts of `N`s that any of the questions may have.
    pub(super) fn all_unknowns(&self) -> RangeInclusive<u64> {
        self.unknowns.clone().unwrap_or(0..=u64::MAX)
    }

    /// The scope's games with these bounds.
    pub(crate) fn games_on(&self, min: u32, max: Option<u32>) -> impl Iterator<Item = Game> {
        let rules = self.equals.iter().flat_map(|&e| self.firsts.iter().map(move |&f| (e, f)));
        let rules = rules.filter(move |_| self.has_bounds(min, max));
        rules.flat_map(move |(equal, first)| Game::new(min, max, equal, first))
    }

    /// The upper bounds that go with the lower bound `min`.
    pub(super) fn upper_bounds_from(&self, min: u32) -> impl Iterator<Item = u32> {
        self.upper_bounds.iter().flat_map(move |bounds| min.max(*bounds.start())..=*bounds.end())
    }

    /// Every game.
    pub(super) fn games(&self) -> impl Iterator<Item = Game> {
        let mins = self.lower_bounds.clone();
        let unbounded = mins.clone().take_while(|&min| self.games_on(min, None).next().is_some());
        let bounded = mins.take_while(|&min| self.upper_bounds_from(min).next().is_some());
        let bounded =
            bounded.flat_map(|min| self.upper_bounds_from(min).map(move |max| (min, Some(max))));
        bounded
            .chain(unbounded.map(|min| (min, None)))
            .flat_map(|(min, max)| self.games_on(min, max))
    }

    /// The scope's questions about `game` that open with one of these counts of `N`s.
    pub(crate) fn questions(
        &self,
        game: Game,
        turns: &BTreeSet<u64>,
    ) -> impl Iterator<Item = Question> {
        let parts =
            turns.iter().flat_map(|&turn| self.endings.iter().map(move |&ending| (turn, ending)));
        parts.filter_map(move |(unknowns, ending)| {
            let question = Question::from_parts(game, unknowns, ending).ok()?;
            // One ending can turn into `Impossible`, which has a question of its own.
            (question.ending() == ending && self.contains(&question)).then_some(question)
        })
    }
}
