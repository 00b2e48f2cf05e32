//! The part of a plan that goes up to the strategy's limit.
//!
//! A *step* is one shape of game near one size. There is one at each power of two, and one at each end of
//! what is claimed. A step gets as many questions as its allowance of work buys. At an end, and at the lower powers,
//! it never gets fewer than have each set of rules and each ending once, with an answer. What the plan has already
//! asked about a step's games counts towards that.

use std::collections::{BTreeMap, HashMap};

use super::Ask;
use super::dice::Dice;
use crate::crosscheck::check::claim::{Claim, Extent, Terms};
use crate::crosscheck::check::games::{
    Rules, hears_product_player, rules, with_bounds, with_game, work,
};
use crate::crosscheck::check::played::Played;
use crate::crosscheck::check::shape::Shape;
use crate::{Ending, Game, Question};

/// The work that each case buys for a step.
const WORK_PER_CASE: u64 = 2_250;

/// The steps at which an overflow shows in only a few questions, so that they get more work.
const RARE_OVERFLOWS: [(Shape, u32); 2] = [
    // The product 0 has a pair for each number, so a count in a byte wraps at one size for each set of rules.
    (Shape::From(0), 1 << 8),
    // Products pass 32 bits, which matters only in the late turns of a band with twins.
    (Shape::Twins, 1 << 16),
];
const WEIGHT_OF_A_RARE_OVERFLOW: u64 = 4;

/// A step at an end of the claim gets this many times as much.
const WEIGHT_OF_AN_END: u64 = 2;

/// From this power on games are dear, and a step owes only one question at the power and one on each side.
const LEAST_DEAR_POWER: u32 = 512;

/// A game is cheap if it has at most this many numbers.
const WIDEST_CHEAP: u64 = 70;

struct Step {
    shape: Shape,
    /// A question of each kind that is claimed here.
    examples: Vec<Question>,
    /// The sizes and rules of its games, the most important first.
    games: Vec<(u32, Rules)>,
    owed: Owed,
    allowance: u64,
}

/// What a step gets whatever it costs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owed {
    /// The bands with twins are the dearest games to a plain strategy, and their widths and their numbers also occur
    /// in other shapes.
    Nothing,
    ThreeGames,
    /// There are four games even where fewer sets of rules share them, so that both sides of a power are met.
    FourGamesAndEachEnding,
}

impl Owed {
    fn games(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::ThreeGames => 3,
            Self::FourGamesAndEachEnding => 4,
        }
    }
}

/// What the plan has asked about games that are too dear to ask twice.
#[derive(Default)]
struct DearQuestions(HashMap<Game, Vec<Question>>);

impl DearQuestions {
    fn note(&mut self, questions: impl Iterator<Item = Question>) {
        for question in questions {
            if question.game().board().width() >= u64::from(LEAST_DEAR_POWER) {
                self.0.entry(question.game()).or_default().push(question);
            }
        }
    }

    fn about(&self, game: Game) -> impl Iterator<Item = Question> {
        self.0.get(&game).into_iter().flatten().copied()
    }
}

/// The questions of each step, the cheapest step first. A few more then go down through the sizes again, for
/// what a large game leaves behind. The `earlier` questions of the plan are not asked again in a dear game.
pub fn steps(claim: &Claim, earlier: &[Ask], cases: u64, dice: &mut Dice) -> Vec<Question> {
    let allowance = cases * WORK_PER_CASE;
    let mut asked = DearQuestions::default();
    asked.note(earlier.iter().map(|ask| ask.question));
    let mut steps = Vec::new();
    for &shape in &claim.shapes {
        let extents: Vec<_> = claim.extents.iter().filter(|extent| extent.shape == shape).collect();
        let mut of_shape = at_ends(shape, &extents, allowance * WEIGHT_OF_AN_END, dice);
        of_shape.extend(at_powers(shape, &extents, allowance, dice));
        for step in of_shape {
            let questions = step.questions(claim.terms, &asked, dice);
            asked.note(questions.iter().copied());
            steps.push(questions);
        }
    }
    steps.retain(|questions| !questions.is_empty());
    steps.sort_by_key(|questions| work(questions[0].game()));
    [steps.concat(), way_down(&steps)].concat()
}

fn at_powers(shape: Shape, extents: &[&Extent], allowance: u64, dice: &mut Dice) -> Vec<Step> {
    let mut steps = Vec::new();
    for power in shape.powers() {
        let passes_it = |extent: &&&Extent| extent.sizes.contains(&(power + 1));
        let examples: Vec<_> = extents.iter().filter(passes_it).map(|e| e.example).collect();
        // A count can reach the power from a size on either side, as 0 and equal numbers count or not.
        // The sum player's first answer takes two more pairs from a product.
        let [between, other_between] = [(); 2].map(|()| dice.number(power / 2..=power));
        let sizes =
            [power, power + 1, power - 1, between, power + 2, power - 2, power + 3, other_between];
        let games = cross(&sizes, &sets_of_rules(&examples, dice));
        let weight =
            if RARE_OVERFLOWS.contains(&(shape, power)) { WEIGHT_OF_A_RARE_OVERFLOW } else { 1 };
        let owed = match shape {
            Shape::Twins => Owed::Nothing,
            _ if power >= LEAST_DEAR_POWER => Owed::ThreeGames,
            _ => Owed::FourGamesAndEachEnding,
        };
        steps.push(Step { shape, examples, games, owed, allowance: allowance * weight });
    }
    steps
}

fn at_ends(shape: Shape, extents: &[&Extent], allowance: u64, dice: &mut Dice) -> Vec<Step> {
    let mut examples_by_end = BTreeMap::<u32, Vec<Question>>::new();
    for extent in extents {
        for end in [extent.sizes.start(), extent.sizes.end()] {
            examples_by_end.entry(*end).or_default().push(extent.example);
        }
    }
    let step = |(end, examples): (u32, Vec<Question>)| {
        let rules = sets_of_rules(&examples, dice);
        let games = [cross(&[end], &rules), cross(&[end.saturating_sub(1)], &rules)].concat();
        let owed = if shape == Shape::Twins { Owed::Nothing } else { Owed::FourGamesAndEachEnding };
        Step { shape, examples, games, owed, allowance }
    };
    examples_by_end.into_iter().map(step).collect()
}

/// The different sets of rules of `examples`, in random order.
fn sets_of_rules(examples: &[Question], dice: &mut Dice) -> Vec<Rules> {
    let mut sets = Vec::new();
    for example in examples {
        if !sets.contains(&rules(example.game())) {
            sets.push(rules(example.game()));
        }
    }
    dice.shuffled(sets)
}

/// Each size with each set of rules. Neighbours in the list differ in both, so even the first few are varied.
fn cross(sizes: &[u32], sets_of_rules: &[Rules]) -> Vec<(u32, Rules)> {
    let mut games = Vec::new();
    for round in 0..sizes.len() {
        for (index, &rules) in sets_of_rules.iter().enumerate() {
            games.push((sizes[(round + index) % sizes.len()], rules));
        }
    }
    games
}

/// The first question of one step for each doubling of the width, from a quarter of the greatest
/// width down.
fn way_down(steps: &[Vec<Question>]) -> Vec<Question> {
    let mut firsts: Vec<_> = steps.iter().rev().map(|questions| questions[0]).collect();
    firsts.dedup_by_key(|question| question.game().board().width().ilog2());
    firsts.into_iter().skip(2).collect()
}

impl Step {
    /// The questions, with those about one game together.
    fn questions(&self, terms: Terms, asked: &DearQuestions, dice: &mut Dice) -> Vec<Question> {
        let games = self.play_games(terms, dice);
        let known: Vec<_> = games.iter().flat_map(|played| asked.about(played.game)).collect();
        let mut chosen = known.clone();
        add_one_for_each_game(&games, &mut chosen, dice);
        if self.owed == Owed::FourGamesAndEachEnding {
            chosen.extend(missing_endings(&games, &chosen));
        }
        self.spend_the_rest(&games, &mut chosen, dice);
        chosen.retain(|question| !known.contains(question));

        let mut questions = Vec::new();
        for played in &games {
            let about_it = dice.shuffled(chosen.iter().filter(|q| q.game() == played.game));
            questions.extend(about_it.iter().copied());
            if let Some(last) = about_it.last() {
                questions.extend(cheap_neighbours(**last));
            }
        }
        questions
    }

    /// As many different games as half of the allowance buys, each with the questions that are of this step's
    /// kinds.
    fn play_games(&self, terms: Terms, dice: &mut Dice) -> Vec<Played> {
        let (mut games, mut spent) = (Vec::<Played>::new(), 0u64);
        for &(size, rules) in &self.games {
            let Some(game) = self.claimed_game(terms, size, rules, dice) else { continue };
            if games.iter().any(|played| played.game == game) {
                continue;
            }
            spent = spent.saturating_add(work(game));
            if games.len() >= self.owed.games() && spent > self.allowance / 2 {
                break;
            }
            games.extend(self.play(terms, game));
        }
        games
    }

    /// A game of this size. Its slack is random, and is halved until the game is claimed.
    fn claimed_game(&self, terms: Terms, size: u32, set: Rules, dice: &mut Dice) -> Option<Game> {
        let mut slack = dice.number(0..=self.shape.most_slack(size));
        loop {
            let game = self.shape.game(size, slack, set);
            if game.is_some_and(|game| self.examples_in(game).any(|q| terms.claims(&q))) {
                return game;
            }
            if slack == 0 {
                return None;
            }
            slack /= 2;
        }
    }

    /// The examples that have the rules of `game`, moved into it.
    fn examples_in(&self, game: Game) -> impl Iterator<Item = Question> {
        let alike = self.examples.iter().filter(move |q| rules(q.game()) == rules(game));
        alike.filter_map(move |&example| with_game(example, game))
    }

    fn play(&self, terms: Terms, game: Game) -> Option<Played> {
        let mut played = terms.play(game)?;
        let kind = |question: &Question| (question.ending(), question.is_dense());
        let kinds: Vec<_> = self.examples_in(game).map(|example| kind(&example)).collect();
        played.answered.retain(|question| kinds.contains(&kind(question)));
        played.unanswered.retain(|question| kinds.contains(&kind(question)));
        Some(played)
    }

    /// Goes round the games, and gives each a question of a new combination for as long as there is work left.
    fn spend_the_rest(&self, games: &[Played], chosen: &mut Vec<Question>, dice: &mut Dice) {
        let mut spent = chosen.iter().map(|q| work(q.game())).fold(0, u64::saturating_add);
        let mut queues: Vec<_> = games.iter().map(|game| each_combination(game, dice)).collect();
        while queues.iter().any(|queue| !queue.is_empty()) {
            for question in queues.iter_mut().filter_map(Vec::pop) {
                if chosen.contains(&question) {
                    continue;
                }
                spent = spent.saturating_add(work(question.game()));
                if spent > self.allowance {
                    return;
                }
                chosen.push(question);
            }
        }
    }
}

/// Adds a telling question about each game that has none. Its ending is one that has been used least, and dense
/// questions take turns with the others. The first has any depth, and the rest have the least, which is cheapest.
fn add_one_for_each_game(games: &[Played], chosen: &mut Vec<Question>, dice: &mut Dice) {
    for played in games {
        if chosen.iter().any(|question| question.game() == played.game) {
            continue;
        }
        let preference = |question: &Question| {
            let of_ending = chosen.iter().filter(|q| q.ending() == question.ending()).count();
            let of_density = chosen.iter().filter(|q| q.is_dense() == question.is_dense()).count();
            let depth = if chosen.is_empty() { 0 } else { question.unknowns() };
            (of_ending, of_density, depth)
        };
        let preferred = dice.shuffled(played.telling()).into_iter().min_by_key(preference);
        chosen.extend(preferred);
    }
}

/// A question for each ending that `chosen` lacks, with an answer if any of the games has one.
fn missing_endings(games: &[Played], chosen: &[Question]) -> Vec<Question> {
    let answered = games.iter().flat_map(|played| &played.answered);
    let all = answered.chain(games.iter().flat_map(|played| &played.unanswered));
    let missing = Ending::ALL.into_iter().filter(|&e| chosen.iter().all(|q| q.ending() != e));
    missing.filter_map(|ending| all.clone().find(|q| q.ending() == ending)).copied().collect()
}

/// A question for each ending, dense or not, before the product player has spoken and after, in random order.
/// It has an answer if it can, and half the time it is the deepest that has one.
fn each_combination(played: &Played, dice: &mut Dice) -> Vec<Question> {
    let combination = |q: &Question| (q.ending() as u8, q.is_dense(), hears_product_player(q));
    let mut groups = BTreeMap::<_, Vec<Question>>::new();
    for question in &played.answered {
        groups.entry(combination(question)).or_default().push(*question);
    }
    for question in &played.unanswered {
        groups.entry(combination(question)).or_insert(vec![*question]);
    }
    let mut questions = Vec::new();
    for group in groups.into_values() {
        questions.extend(if dice.heads() { group.last().copied() } else { dice.pick(&group) });
    }
    dice.shuffled(questions)
}

/// `question` in the cheap games that a cache could take for its own: the game without its upper bound, and
/// with its bounds cut to 8 or 16 bits.
fn cheap_neighbours(question: Question) -> Vec<Question> {
    let (min, max) = (question.game().min(), question.game().max());
    let mut bounds = vec![(min, None)];
    for modulus in [1 << 8, 1 << 16] {
        bounds.push((min % modulus, max.map(|max| max % modulus)));
    }
    bounds.dedup();
    let others = bounds.into_iter().filter_map(|(min, max)| with_bounds(question, min, max));
    others.filter(|q| *q != question && q.game().board().width() <= WIDEST_CHEAP).collect()
}
