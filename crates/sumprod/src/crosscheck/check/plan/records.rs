//! The part of a plan that finds a guessed bound: so many turns, so far from an end, a list of such a length.
//!
//! Such a bound does not shrink as the game grows. So the first game that exceeds it also exceeds every smaller
//! game: it sets a record. This part plays each *series* of growing games, and asks every question that sets a record
//! for one of the [`MEASURES`].

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::dice::Dice;
use crate::crosscheck::check::claim::{Claim, Terms};
use crate::crosscheck::check::games::rules;
use crate::crosscheck::check::shape::Shape;
use crate::{Ending, Game, Pair, Player, Progress, Question, Session, strategies};

/// Every size up to this is played, and no band is wider. Beyond it a series goes by powers of two.
const LARGEST_OF_EVERY_SIZE: u32 = 1_500;

/// Up to this size, a sample of the others is searched for one deeper game. Each case buys so many of them.
const LARGEST_OF_THE_SAMPLE: u32 = 5_000;
const SAMPLED_PER_CASE: u64 = 4;

/// How many sliding bands each case buys. By default that is enough for every bound.
const BANDS_PER_CASE: u64 = 18;

/// No sliding band is wider than this. Wider ones cost more, and are hardly deeper.
const WIDEST_SLIDING_BAND: u32 = 300;

/// The scarce sums at an end of a band spread over a few times the square root of its numbers. A sliding band is so
/// many such roots wide, if it may be. In small bands the two ends act on each other, so further passes take other widths.
const ROOTS_BY_PASS: [f64; 3] = [3.4, 3.7, 4.0];

/// With fewer roots than this, few twins are left.
const ROOTS_NEEDED: f64 = 3.2;

/// One turn of a game, on which somebody knows.
struct Turn<'a> {
    question: Question,
    /// The pairs that fit the question.
    pairs: &'a [Pair],
    /// How many pairs were known on this turn and the earlier ones, leaving out the dense turn.
    known_so_far: u64,
}

/// Something that an optimiser may put a cap on.
struct Measure {
    of: fn(&Turn) -> u64,
    /// A guess at it is taken to grow no faster than this power of the size. A record is then left out if a later one
    /// beats it by more, as that exceeds any bound which it does.
    growth: f64,
}

const FIXED: f64 = 0.0;
const AS_THE_ROOT: f64 = 0.5;
const AS_THE_SIZE: f64 = 1.0;

const MEASURES: [Measure; 9] = [
    // The number of turns.
    Measure { of: |turn| turn.question.unknowns(), growth: AS_THE_ROOT },
    // How far a known sum lies from the nearer end. Without an upper bound, that is the horizon.
    Measure { of: |turn| turn.reach(Player::Sum).0, growth: AS_THE_SIZE },
    Measure { of: |turn| turn.reach(Player::Sum).1, growth: AS_THE_SIZE },
    Measure { of: |turn| turn.reach(Player::Product).0, growth: FIXED },
    Measure { of: |turn| turn.reach(Player::Product).1, growth: FIXED },
    // Where an endless range may be cut off.
    Measure { of: |turn| turn.highest_above_the_bound(), growth: AS_THE_ROOT },
    // The length of each player's worklist.
    Measure { of: |turn| turn.of(Player::Sum).len() as u64, growth: AS_THE_SIZE },
    Measure { of: |turn| turn.of(Player::Product).len() as u64, growth: FIXED },
    // The capacity of a table of all that has been ruled out.
    Measure { of: |turn| turn.known_so_far, growth: FIXED },
];

impl Turn<'_> {
    /// The pairs, if it is `player` who knows them.
    fn of(&self, player: Player) -> &[Pair] {
        let speaker = self.question.game().speaker(self.question.unknowns());
        if speaker == player { self.pairs } else { &[] }
    }

    /// How far the sums of `player`'s pairs reach in from the low end, and from the high end.
    fn reach(&self, player: Player) -> (u64, u64) {
        let game = self.question.game();
        let (least, greatest) =
            (2 * u64::from(game.min()), game.max().map_or(u64::MAX, |max| 2 * u64::from(max)));
        let (mut low, mut high) = (0, 0);
        for pair in self.of(player) {
            let (from_low, from_high) = (pair.sum() - least, greatest - pair.sum());
            if from_low <= from_high { low = low.max(from_low) } else { high = high.max(from_high) }
        }
        (low, high)
    }

    fn highest_above_the_bound(&self) -> u64 {
        let game = self.question.game();
        let highest = self.pairs.iter().map(|pair| pair.y() - game.min()).max();
        highest.filter(|_| game.max().is_none()).map_or(0, u64::from)
    }
}

/// A question with the value of each of the [`MEASURES`].
type Measured = (Question, [u64; MEASURES.len()]);

/// Games, each with the size that a bound in it would follow from, ascending.
type Series = Vec<(u32, Game)>;

/// The questions that set a record, with those about one game together.
pub fn questions(claim: &Claim, cases: u64, dice: &mut Dice) -> Vec<Question> {
    let terms = claim.terms;
    let from_a_fixed_bound = |shape| matches!(shape, Shape::From(_) | Shape::Above(_));
    let unbounded = |shape| shape == Shape::Unbounded;

    let mut questions = Vec::new();
    for is_of_series in [from_a_fixed_bound, unbounded] {
        questions.extend(records(terms, &growing_games(claim, is_of_series, dice)));
    }
    // All the bands count as one size, so only the best for each measure is asked about.
    let bands = [widest_bands(claim), deep_bands(claim, cases, dice)].concat();
    questions.extend(records(terms, &bands.into_iter().map(|band| (1, band)).collect()));

    let sizes = LARGEST_OF_EVERY_SIZE + 1..=LARGEST_OF_THE_SAMPLE;
    let mut sample = dice.shuffled(games_of_sizes(
        claim,
        |shape| from_a_fixed_bound(shape) || unbounded(shape),
        sizes,
    ));
    sample.truncate((cases * SAMPLED_PER_CASE) as usize);
    let to_beat = questions.iter().map(Question::unknowns).max();
    questions.extend(
        deepest(terms, sample).first().filter(|deepest| Some(deepest.unknowns()) > to_beat),
    );
    questions
}

/// The questions that set a record along a `series`, in its order.
fn records(terms: Terms, series: &Series) -> Vec<Question> {
    let measured = measure(terms, series.iter().map(|&(_, game)| game).collect());
    let turns_of = |&(size, game): &(u32, Game)| {
        measured.get(&game).into_iter().flatten().map(move |turn| (size, turn))
    };
    let turns: Vec<(u32, &Measured)> = series.iter().flat_map(turns_of).collect();

    let mut places = BTreeSet::new();
    for (index, measure) in MEASURES.iter().enumerate() {
        let points: Vec<(u32, u64)> =
            turns.iter().map(|(size, (_, values))| (*size, values[index])).collect();
        places.extend(needed_records(&points, measure.growth));
    }
    places.into_iter().map(|place| turns[place].1.0).collect()
}

/// The places of the `points`, each a size and a value, that set a record which no later one makes needless.
fn needed_records(points: &[(u32, u64)], growth: f64) -> Vec<usize> {
    let for_its_size =
        |place: usize| points[place].1 as f64 / f64::from(points[place].0.max(1)).powf(growth);
    let (mut needed, mut record) = (Vec::<usize>::new(), 0);
    for (place, &(_, value)) in points.iter().enumerate() {
        if value > record {
            record = value;
            while needed.pop_if(|earlier| for_its_size(*earlier) <= for_its_size(place)).is_some() {
            }
            needed.push(place);
        }
    }
    needed
}

/// The claimed questions about `games` that have an answer, the deepest first.
fn deepest(terms: Terms, games: Vec<Game>) -> Vec<Question> {
    let mut measured = measure(terms, games.clone());
    let lasts = games.iter().filter_map(|game| measured.remove(game)?.pop());
    let mut questions: Vec<Question> = lasts.map(|(question, _)| question).collect();
    questions.sort_by_key(|question| std::cmp::Reverse(question.unknowns()));
    questions
}

/// Plays the claimed ones of `games` on all cores, and measures each turn that is claimed.
fn measure(terms: Terms, games: Vec<Game>) -> HashMap<Game, Vec<Measured>> {
    // A strategy is asked what it claims only on this thread, so the ending is chosen here.
    let endings = [Ending::Y, Ending::YY, Ending::YN];
    let ending_of = |game| endings.into_iter().find(|&ending| terms.claims_ending(game, ending));
    let games: Vec<(Game, Ending)> =
        games.into_iter().filter_map(|game| Some((game, ending_of(game)?))).collect();
    let mut measured: HashMap<Game, Vec<Measured>> =
        games.into_par_iter().map(|(game, ending)| (game, measure_turns(game, ending))).collect();
    for turns in measured.values_mut() {
        turns.retain(|(question, _)| terms.claims(question));
    }
    measured
}

/// The turns of `game` on which some pair fits the `ending`, apart from the dense one.
fn measure_turns(game: Game, ending: Ending) -> Vec<Measured> {
    let (mut session, progress) = (Session::new(strategies::FOR_PLANNING), Progress::default());
    let mut answer = |turn, ending| {
        let question = Question::from_parts(game, turn, ending).ok()?;
        Some((question, session.answer(&question, &progress).ok()?.collect::<Vec<Pair>>()))
    };
    let (mut measured, mut known_so_far) = (Vec::new(), 0);
    for turn in game.first_product_turn() + 1.. {
        let Some(known) = answer(turn, Ending::Y).filter(|(_, pairs)| !pairs.is_empty()) else {
            break;
        };
        known_so_far += known.1.len() as u64;
        let asked = if ending == Ending::Y { Some(known) } else { answer(turn, ending) };
        if let Some((question, pairs)) = asked.filter(|(_, pairs)| !pairs.is_empty()) {
            let turn = Turn { question, pairs: &pairs, known_so_far };
            measured.push((question, MEASURES.map(|measure| (measure.of)(&turn))));
        }
    }
    measured
}

/// The games of some shapes at every size that is cheap, and then one at each power of two and at the limit.
fn growing_games(claim: &Claim, is_of_series: fn(Shape) -> bool, dice: &mut Dice) -> Series {
    let of_size = |size| games_of_sizes(claim, is_of_series, size..=size);
    let mut series = Series::new();
    for size in 0..=LARGEST_OF_EVERY_SIZE {
        series.extend(of_size(size).into_iter().map(|game| (size, game)));
    }
    let limit = claim.largest_size(is_of_series);
    let steps = Shape::Unbounded.powers().filter(|&power| power < limit / 2).chain([limit]);
    for size in steps.filter(|&size| size > LARGEST_OF_EVERY_SIZE) {
        series.extend(dice.pick(&of_size(size)).map(|game| (size, game)));
    }
    series
}

/// The plainest games of some shapes that have these `sizes`.
fn games_of_sizes(
    claim: &Claim,
    is_of_series: impl Fn(Shape) -> bool,
    sizes: RangeInclusive<u32>,
) -> Vec<Game> {
    let Some(any_rules) = claim.small_games.first().map(|played| rules(played.game)) else {
        return Vec::new();
    };
    let mut games = Vec::new();
    for &shape in claim.shapes.iter().filter(|&&shape| is_of_series(shape)) {
        let limit = claim.largest_size(|other| other == shape);
        let plainest = sizes
            .clone()
            .take_while(|&size| size <= limit)
            .filter_map(|size| shape.game(size, 0, any_rules));
        games.extend(plainest.flat_map(|game| games_on(claim.terms, game.min(), game.max())));
    }
    games
}

/// The claimed games with these bounds. Who opens changes little but the first turn, so one opener is enough.
fn games_on(terms: Terms, min: u32, max: Option<u32>) -> Vec<Game> {
    let mut games: Vec<Game> =
        terms.scope().games_on(min, max).filter(|&game| terms.claims_game(game)).collect();
    games.dedup_by_key(|game| game.equal());
    games
}

fn widest_band(claim: &Claim) -> u32 {
    claim.largest_size(|shape| matches!(shape, Shape::Above(_)))
}

/// The widest band from each power of two. Higher up, twins are scarce in more of its sums.
fn widest_bands(claim: &Claim) -> Vec<Game> {
    let width = widest_band(claim).min(LARGEST_OF_EVERY_SIZE);
    let band = |min: u32| games_on(claim.terms, min, Some(min + width.saturating_sub(1)));
    Shape::Unbounded.powers().flat_map(band).collect()
}

/// Bands that last long. Most games are over within ten turns, and about one in a thousand lasts over twenty. Late
/// turns happen among the scarce sums at the two ends, so a long game mostly owes that to one of its bounds. A band
/// therefore slides up through the numbers, which tries each once as a lower bound and once as an upper one.
fn deep_bands(claim: &Claim, cases: u64, dice: &mut Dice) -> Vec<Game> {
    /// The rules change the depth by a turn or two, so the deepest few are tried under all of them.
    const DEEPEST_FEW: usize = 12;
    let (terms, scope) = (claim.terms, claim.terms.scope());
    let widest = widest_band(claim).min(WIDEST_SLIDING_BAND);
    let bounds = dice.shuffled(1..=(f64::from(widest) / ROOTS_NEEDED).powi(2) as u32);

    let mut bands = Vec::new();
    let passes = ROOTS_BY_PASS.iter().flat_map(|roots| bounds.iter().map(move |&max| (roots, max)));
    for (roots, max) in passes.take(cases.saturating_mul(BANDS_PER_CASE) as usize) {
        let width = widest.min((roots * f64::from(max).sqrt()) as u32);
        bands.extend(dice.pick(&games_on(terms, (max + 1).saturating_sub(width), Some(max))));
    }
    let deep = deepest(terms, bands).into_iter().take(DEEPEST_FEW).map(|question| question.game());
    deep.flat_map(|game| scope.games_on(game.min(), game.max())).collect()
}
