//! Step 1: what the strategy claims to answer.
//!
//! [`Terms`] say that of one question. A [`Claim`] is what they add up to: the small games that the
//! strategy plays, and its range of sizes for each shape.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Scope;
use super::games::{rules, with_game};
use super::played::Played;
use super::shape::Shape;
use crate::crosscheck::Gap;
use crate::strategies::Wanted;
use crate::{Ending, Error, Game, Question, contest};

/// How many sizes count as small. They go past both contests' 200, and past the overflow of a byte.
const SMALL_SIZES: usize = 261;

/// In a scope of huge games, only so many are played that their sizes add up to about this.
const MOST_PLAYED: u64 = 100_000_000;

/// A game is claimed if a question about one of so many of its first turns is.
const TRIED_TURNS: usize = 16;

/// A strategy's `accepts` and `accepts_count`. It gives the refusal, if there is one.
pub type Refusal<'a> = &'a dyn Fn(&Question, Wanted) -> Option<Error>;

/// Decides whether a question is claimed.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    scope: &'a Scope,
    is_scope_given: bool,
    refusal: Refusal<'a>,
    largest_size: u32,
}

impl<'a> Terms<'a> {
    /// The strategy has to answer the whole of `scope`.
    pub fn given(scope: &'a Scope, refusal: Refusal<'a>) -> Self {
        Self { scope, is_scope_given: true, refusal, largest_size: u32::MAX }
    }

    /// The strategy has to answer what it accepts of `scope`.
    pub fn accepted(scope: &'a Scope, refusal: Refusal<'a>) -> Self {
        Self { is_scope_given: false, ..Self::given(scope, refusal) }
    }

    /// The same terms for small games alone.
    pub fn only_small(self) -> Self {
        Self { largest_size: SMALL_SIZES as u32 - 1, ..self }
    }

    pub fn scope(&self) -> &'a Scope {
        self.scope
    }

    /// What the strategy has to give for `question`, if anything.
    pub fn wanted(&self, question: &Question) -> Option<Wanted> {
        let game = question.game();
        if !self.scope.contains(question) || contest::size(game) > self.largest_size {
            return None;
        }
        if self.scope.limits_size_of(game) {
            return Some(Wanted::Pairs);
        }
        match (self.refusal)(question, Wanted::Pairs) {
            None => Some(Wanted::Pairs),
            // A scope without bounds leaves the size to the strategy, and nothing else.
            Some(error) if self.is_scope_given && !matches!(error, Error::TooLarge(_)) => {
                Some(Wanted::Pairs)
            }
            Some(_) => (self.refusal)(question, Wanted::Count).is_none().then_some(Wanted::Count),
        }
    }

    pub fn claims(&self, question: &Question) -> bool {
        self.wanted(question).is_some()
    }

    pub fn claims_game(&self, game: Game) -> bool {
        let turns = self.scope.all_unknowns().take(TRIED_TURNS);
        turns.flat_map(|turn| self.scope.questions(game, turn)).any(|q| self.claims(&q))
    }

    /// The claimed questions about `game`, if it has any.
    pub fn play(&self, game: Game) -> Option<Played> {
        if !self.claims_game(game) {
            return None;
        }
        let mut played = Played::new(game, self.scope);
        played.answered.retain(|question| self.claims(question));
        played.unanswered.retain(|question| self.claims(question));
        if played.questions().next().is_none() {
            // The strategy takes only turns that this game does not reach.
            let turns = self.scope.all_unknowns().take(TRIED_TURNS);
            let late = turns.flat_map(|turn| self.scope.questions(game, turn));
            played.unanswered = late.filter(|question| self.claims(question)).collect();
        }
        Some(played)
    }
}

/// The sizes of one shape at which one kind of question is claimed.
#[derive(Clone, Debug)]
pub struct Extent {
    pub shape: Shape,
    /// It stands for all questions with its rules and its ending that are as dense as it is.
    pub example: Question,
    pub sizes: RangeInclusive<u32>,
}

impl Extent {
    /// The example at the largest size.
    pub fn largest(&self) -> Question {
        resized(self.example, self.shape, *self.sizes.end()).expect("it was found to be claimed")
    }

    /// Whether it ends only because there is no wider game.
    fn is_endless(&self) -> bool {
        let next = self.sizes.end().checked_add(1);
        next.and_then(|size| resized(self.example, self.shape, size)).is_none()
    }
}

/// All that a strategy claims.
pub struct Claim<'a> {
    pub terms: Terms<'a>,
    /// The least games from each of the first three lower bounds, and then the least unbounded games.
    pub small_games: Vec<Played>,
    pub shapes: [Shape; 6],
    pub extents: Vec<Extent>,
}

impl<'a> Claim<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        let start = least_lower_bound(terms);
        let small_games = small_games(terms, start);
        let shapes = Shape::all(start);
        let mut extents = Vec::new();
        for example in examples(&small_games) {
            for shape in shapes {
                extents.extend(extents_of(terms, shape, example, &small_games));
            }
        }
        Self { terms, small_games, shapes, extents }
    }

    /// Why no plan can cover this claim, if none can.
    pub fn gap(&self) -> Option<Gap> {
        if !self.small_games.is_empty() {
            self.missing_limit().map(Gap::NoLimit)
        } else if self.terms.is_scope_given {
            Some(Gap::EmptyScope)
        } else {
            Some(Gap::NothingAccepted)
        }
    }

    /// A huge question that is claimed only because nobody has stated a limit.
    ///
    /// Games of any width are taken for an oversight, with one exception. A strategy that limits its dense
    /// questions and no others, as `sparse` does, has thought about size and means it.
    fn missing_limit(&self) -> Option<Question> {
        let grows_in_cost = |extent: &&Extent| {
            !matches!(extent.shape, Shape::Narrow | Shape::Twins)
                && extent.example.ending() != Ending::Impossible
                && !self.terms.scope.limits_size_of(extent.example.game())
        };
        let (endless, limited): (Vec<&Extent>, Vec<&Extent>) =
            self.extents.iter().filter(grows_in_cost).partition(|extent| extent.is_endless());
        let is_dense = |extent: &&Extent| extent.example.is_dense();
        let limits_only_dense =
            !limited.is_empty() && limited.iter().all(is_dense) && !endless.iter().any(is_dense);
        if limits_only_dense { None } else { endless.first().map(|extent| extent.largest()) }
    }
}

/// The least lower bound from which some bounded game is claimed, or else the scope's least.
fn least_lower_bound(terms: Terms) -> u32 {
    const TRIED_WIDTHS: [usize; 4] = [0, 1, 10, 100];
    let scope = terms.scope;
    let has_game = |&min: &u32| {
        let maxes = TRIED_WIDTHS.map(|index| scope.upper_bounds_from(min).nth(index));
        let mut games = maxes.into_iter().flatten().flat_map(|max| scope.games_on(min, Some(max)));
        games.any(|game| terms.claims_game(game))
    };
    let least = *scope.all_lower_bounds().start();
    scope.all_lower_bounds().take(SMALL_SIZES).find(has_game).unwrap_or(least)
}

fn small_games(terms: Terms, start: u32) -> Vec<Played> {
    let scope = terms.scope;
    let mut games = Vec::new();
    for min in start..=start.saturating_add(2) {
        let bounds = scope.upper_bounds_from(min).map(|max| (min, Some(max)));
        games.extend(play_least(terms, bounds));
    }
    games.extend(play_least(terms, scope.all_lower_bounds().map(|min| (min, None))));
    games
}

/// Plays the claimed games on the first of these bounds.
fn play_least(terms: Terms, bounds: impl Iterator<Item = (u32, Option<u32>)>) -> Vec<Played> {
    let (mut games, mut total_size) = (Vec::new(), 0);
    for (min, max) in bounds.take(SMALL_SIZES) {
        for played in terms.scope.games_on(min, max).filter_map(|game| terms.play(game)) {
            total_size += u64::from(contest::size(played.game));
            games.push(played);
        }
        if total_size > MOST_PLAYED {
            break;
        }
    }
    games
}

/// A question of each kind that is claimed: each set of rules and each ending, dense or not, with an
/// upper bound or without.
fn examples(small_games: &[Played]) -> Vec<Question> {
    // The third turn is the first that both contests have, and that rests on both players.
    let distance = |question: &Question| question.unknowns().abs_diff(2);
    let mut examples = BTreeMap::new();
    for question in small_games.iter().flat_map(Played::questions) {
        let game = question.game();
        let rules = (game.equal() as u8, game.first() as u8);
        let kind = (rules, question.ending() as u8, question.is_dense(), game.max().is_some());
        let example = examples.entry(kind).or_insert(question);
        if distance(&question) < distance(example) {
            *example = question;
        }
    }
    examples.into_values().collect()
}

/// The sizes at which the pairs of `example` are claimed, and those at which at least its count is.
fn extents_of(
    terms: Terms,
    shape: Shape,
    example: Question,
    small_games: &[Played],
) -> Vec<Extent> {
    // A scope may begin anywhere, so its least sizes are tried beside the small ones and the powers.
    let least_games = small_games.first().into_iter().chain(small_games.last());
    let tried = (0..SMALL_SIZES as u32).chain(shape.powers());
    let mut tried = Vec::from_iter(tried.chain(least_games.map(|g| contest::size(g.game))));
    tried.push(contest::size(example.game()));
    tried.sort_unstable();

    let wanted = |size| terms.wanted(&resized(example, shape, size)?);
    let Some(for_count) = range_where(&tried, |size| wanted(size).is_some()) else {
        return Vec::new();
    };
    let for_pairs = range_where(&tried, |size| wanted(size) == Some(Wanted::Pairs));
    let for_pairs = for_pairs.filter(|sizes| *sizes != for_count);
    for_pairs.into_iter().chain([for_count]).map(|sizes| Extent { shape, example, sizes }).collect()
}

/// From the first of the `tried` sizes that passes `test` to the largest size that does, which is found by
/// bisection.
fn range_where(tried: &[u32], test: impl Fn(u32) -> bool) -> Option<RangeInclusive<u32>> {
    let least = *tried.iter().find(|&&size| test(size))?;
    let (mut low, mut high) = (*tried.iter().rfind(|&&size| test(size))?, u32::MAX);
    while low < high {
        let middle = high - (high - low) / 2;
        if test(middle) { low = middle } else { high = middle - 1 }
    }
    Some(least..=low)
}

/// `example` in the plainest game of this shape and size.
fn resized(example: Question, shape: Shape, size: u32) -> Option<Question> {
    let game = shape.game(size, 0, rules(example.game()))?;
    if game.max().is_some() != example.game().max().is_some() {
        return None;
    }
    with_game(example, game)
}
