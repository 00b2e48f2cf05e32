//! Step 1: what the strategy claims to answer.
//!
//! [`Terms`] say that of one question. A [`Claim`] is what they add up to: the small games that the
//! strategy plays, and its range of sizes for each shape. It is found by trying small games and by bisection,
//! and so misses an island of large games that lies apart from all else that is accepted.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Scope;
use super::games::{LARGEST_TINY, rules, with_game};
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

/// Each of so many first turns may have a limit of its own, as each is another kind of work.
const SEPARATE_TURNS: u64 = 3;

/// What a strategy's `accepts` or `accepts_count` says of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Accepts,
    TooLarge,
    /// It gives any other error.
    Refuses,
    /// It is no longer asked.
    Unknown,
}

impl Reply {
    pub fn of(refusal: Option<Error>) -> Self {
        match refusal {
            None => Self::Accepts,
            Some(Error::TooLarge(_)) => Self::TooLarge,
            Some(_) => Self::Refuses,
        }
    }
}

/// Asks a strategy whether it takes a question.
pub type Asker<'a> = &'a dyn Fn(&Question, Wanted) -> Reply;

/// Decides whether a question is claimed.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    scope: &'a Scope,
    is_scope_given: bool,
    reply: Asker<'a>,
    largest_size: u32,
}

impl<'a> Terms<'a> {
    /// The strategy has to answer the whole of `scope`.
    pub fn given(scope: &'a Scope, reply: Asker<'a>) -> Self {
        Self { scope, is_scope_given: true, reply, largest_size: u32::MAX }
    }

    /// The strategy has to answer what it accepts of `scope`.
    pub fn accepted(scope: &'a Scope, reply: Asker<'a>) -> Self {
        Self { is_scope_given: false, ..Self::given(scope, reply) }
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
        // A scope without bounds leaves only the size to the strategy. A limit that leaves out even the tiniest
        // games is none of size, as it refuses a whole kind of game.
        let reply = (self.reply)(question, Wanted::Pairs);
        let is_a_limit = reply == Reply::TooLarge && contest::size(game) > LARGEST_TINY;
        match reply {
            Reply::Accepts => Some(Wanted::Pairs),
            Reply::Unknown => None,
            // It is claimed all the same, so that the run reports the refusal.
            Reply::TooLarge | Reply::Refuses if self.is_scope_given && !is_a_limit => {
                Some(Wanted::Pairs)
            }
            Reply::TooLarge | Reply::Refuses => {
                ((self.reply)(question, Wanted::Count) == Reply::Accepts).then_some(Wanted::Count)
            }
        }
    }

    pub fn claims(&self, question: &Question) -> bool {
        self.wanted(question).is_some()
    }

    pub fn claims_game(&self, game: Game) -> bool {
        self.early_questions(game).any(|question| self.claims(&question))
    }

    /// Whether a question about `game` with this `ending` is claimed, other than a dense one.
    pub fn claims_ending(&self, game: Game, ending: Ending) -> bool {
        self.early_questions(game).any(|q| q.ending() == ending && !q.is_dense() && self.claims(&q))
    }

    fn early_questions(&self, game: Game) -> impl Iterator<Item = Question> {
        let turns = self.scope.all_unknowns().take(TRIED_TURNS);
        turns.flat_map(move |turn| self.scope.questions(game, turn))
    }

    /// The claimed questions about `game`, if it has any.
    pub fn play(&self, game: Game) -> Option<Played> {
        self.claims_game(game).then(|| self.claimed_part(Played::new(game, self.scope)))
    }

    /// The same for each of `games`, which are played on all cores.
    pub fn play_all(&self, mut games: Vec<Game>) -> Vec<Played> {
        games.retain(|&game| self.claims_game(game));
        let scope = self.scope;
        let played: Vec<Played> =
            games.into_par_iter().map(|game| Played::new(game, scope)).collect();
        played.into_iter().map(|played| self.claimed_part(played)).collect()
    }

    fn claimed_part(&self, mut played: Played) -> Played {
        played.answered.retain(|question| self.claims(question));
        played.unanswered.retain(|question| self.claims(question));
        if played.questions().next().is_none() {
            // The strategy takes only turns that this game does not reach.
            let late = self.early_questions(played.game);
            played.unanswered = late.filter(|question| self.claims(question)).collect();
        }
        played
    }
}

/// The sizes of one shape at which one kind of question is claimed.
#[derive(Clone, Debug)]
pub struct Extent {
    pub shape: Shape,
    /// It stands for all questions with its rules, its ending and its turn, or any later turn if it is
    /// past [`SEPARATE_TURNS`].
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
    pub shapes: Vec<Shape>,
    pub extents: Vec<Extent>,
}

impl<'a> Claim<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        let start = least_lower_bound(terms);
        let small_games = small_games(terms, start);
        let shapes = Shape::all(start, terms.scope.last_upper_bound());
        let mut extents = Vec::new();
        for example in examples(&small_games) {
            for &shape in &shapes {
                extents.extend(extents_of(terms, shape, example));
            }
        }
        Self { terms, small_games, shapes, extents }
    }

    /// The largest size at which a question that is not dense is claimed in any of some shapes, or 0.
    pub fn largest_size(&self, is_meant: impl Fn(Shape) -> bool) -> u32 {
        let has_turns =
            |example: Question| !example.is_dense() && example.ending() != Ending::Impossible;
        let meant = self
            .extents
            .iter()
            .filter(|extent| is_meant(extent.shape) && has_turns(extent.example));
        meant.map(|extent| *extent.sizes.end()).max().unwrap_or(0)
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
    fn missing_limit(&self) -> Option<Question> {
        let needs_a_limit = |extent: &&Extent| {
            // A narrow game is cheap wherever it lies, and an impossible ending needs no game at all.
            let is_cheap = matches!(extent.shape, Shape::Narrow | Shape::Twins)
                || extent.example.ending() == Ending::Impossible;
            !is_cheap && !self.terms.scope.limits_size_of(extent.example.game())
        };
        let (endless, limited): (Vec<&Extent>, Vec<&Extent>) =
            self.extents.iter().filter(needs_a_limit).partition(|extent| extent.is_endless());
        if limits_only_dense(&endless, &limited) {
            return None;
        }
        endless.first().map(|extent| extent.largest())
    }
}

/// Games of any width are taken for an oversight, with this exception. A strategy that limits its dense
/// questions and no others, as `sparse` does, has thought about size and means it.
fn limits_only_dense(endless: &[&Extent], limited: &[&Extent]) -> bool {
    let is_dense = |extent: &&Extent| extent.example.is_dense();
    !limited.is_empty() && limited.iter().all(is_dense) && !endless.iter().any(is_dense)
}

/// The least lower bound from which some bounded game is claimed, or else the scope's least.
fn least_lower_bound(terms: Terms) -> u32 {
    let bounds = terms.scope.all_lower_bounds();
    let found = bounds.clone().take(SMALL_SIZES).find(|&min| claims_a_game_from(terms, min));
    found.unwrap_or(*bounds.start())
}

fn claims_a_game_from(terms: Terms, min: u32) -> bool {
    /// Which of the upper bounds that go with it are tried, counted from the least.
    const TRIED: [usize; 4] = [0, 1, 10, 100];
    let maxes = TRIED.into_iter().filter_map(|index| terms.scope.upper_bounds_from(min).nth(index));
    maxes.flat_map(|max| terms.scope.games_on(min, Some(max))).any(|game| terms.claims_game(game))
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
        for game in terms.scope.games_on(min, max).filter(|&game| terms.claims_game(game)) {
            total_size += u64::from(contest::size(game));
            games.push(game);
        }
        if total_size > MOST_PLAYED {
            break;
        }
    }
    terms.play_all(games)
}

/// A question of each kind that is claimed: each set of rules, each ending and each of the first turns, with
/// an upper bound or without.
fn examples(small_games: &[Played]) -> Vec<Question> {
    let mut examples = BTreeMap::new();
    for question in small_games.iter().flat_map(Played::questions) {
        let game = question.game();
        let rules = (game.equal() as u8, game.first() as u8);
        let turn = question.unknowns().min(SEPARATE_TURNS);
        let kind = (rules, question.ending() as u8, turn, game.max().is_some());
        examples.entry(kind).or_insert(question);
    }
    examples.into_values().collect()
}

/// The sizes at which the pairs of `example` are claimed, and those at which at least its count is.
fn extents_of(terms: Terms, shape: Shape, example: Question) -> Vec<Extent> {
    let first_tries = first_tries(shape, example);
    let wanted_at = |size: u32| terms.wanted(&resized(example, shape, size)?);
    let for_pairs = range_of(&first_tries, |size| wanted_at(size) == Some(Wanted::Pairs));
    let for_count = range_of(&first_tries, |size| wanted_at(size).is_some());
    let mut ranges: Vec<_> = for_pairs.into_iter().chain(for_count).collect();
    ranges.dedup();
    ranges.into_iter().map(|sizes| Extent { shape, example, sizes }).collect()
}

/// The sizes from which the search for an extent begins, ascending. A scope may begin anywhere, so those near the
/// example's are tried beside the least and the powers.
fn first_tries(shape: Shape, example: Question) -> Vec<u32> {
    // A shape's size may count the numbers or name a bound, and may leave out 0 and 1.
    const NEAR: u32 = 2;
    let own = shape.size_of(example.game());
    let near_own = own.saturating_sub(NEAR)..=own.saturating_add(NEAR);
    let mut sizes: Vec<u32> = (0..=LARGEST_TINY).chain(shape.powers()).chain(near_own).collect();
    sizes.sort_unstable();
    sizes
}

/// The range of the sizes that are claimed, if any of the `first_tries` is. Its ends are found by bisection,
/// outwards from the least and the greatest of those.
fn range_of(first_tries: &[u32], is_claimed: impl Fn(u32) -> bool) -> Option<RangeInclusive<u32>> {
    let mut claimed = first_tries.iter().copied().filter(|&size| is_claimed(size));
    let least = claimed.next()?;
    let greatest = claimed.next_back().unwrap_or(least);
    let passes = |size: u64| is_claimed(size as u32);
    let start = first_passing(0, least.into(), passes);
    let end = last_passing(greatest.into(), u32::MAX.into(), passes);
    Some(start as u32..=end as u32)
}

/// Bisects for the first number from `low` on that passes `test`, as `high` does.
fn first_passing(mut low: u64, mut high: u64, test: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if test(middle) { high = middle } else { low = middle + 1 }
    }
    high
}

/// Bisects for the last number up to `high` that passes `test`, as `low` does.
pub fn last_passing(mut low: u64, mut high: u64, test: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = high - (high - low) / 2;
        if test(middle) { low = middle } else { high = middle - 1 }
    }
    low
}

/// `example` in the plainest game of this shape and size.
fn resized(example: Question, shape: Shape, size: u32) -> Option<Question> {
    let game = shape.game(size, 0, rules(example.game()))?;
    if game.max().is_some() != example.game().max().is_some() {
        return None;
    }
    with_game(example, game)
}
