//! The parts of a plan that are about small games.

use std::collections::BTreeMap;

use super::dice::Dice;
use crate::contest::ContestForm;
use crate::crosscheck::check::claim::{Claim, Terms, last_passing};
use crate::crosscheck::check::games::{with_unknowns, work};
use crate::{Game, Question};

/// Each count of `N`s far past the end is asked of so many bounded games, and as many unbounded ones.
const GAMES_FOR_A_FAR_TURN: usize = 2;

/// Of the contests' games, one in so many is asked an input past its end. That costs as much as its deepest.
const ONE_EMPTY_INPUT_IN: u32 = 8;

/// Every game whose numbers are at most this is asked about.
const LARGEST_OF_ALL_BANDS: u32 = 40;

/// The random bands: how many each case buys, how wide they are at most, and how many bits their lower
/// bound has at most. A band this wide that starts any higher has no twins.
const BANDS_PER_CASE: u64 = 3;
const WIDEST_BAND: u32 = 100;
const MOST_BITS_OF_A_BAND: u32 = 12;

/// For each game of the two contests: every input that has an answer. Some also get the first input after those.
pub fn contests(terms: Terms, dice: &mut Dice) -> Vec<Question> {
    let mut questions = Vec::new();
    for form in [ContestForm::Uva, ContestForm::Bjoi] {
        for size in form.sizes() {
            for &first in form.openers() {
                let Ok(least) = form.question(size, first, *form.unknowns().start()) else {
                    continue;
                };
                questions.extend(inputs_of_game(terms, form, least, dice));
            }
        }
    }
    questions
}

/// The inputs for the game of `least`, which is its input with the fewest `N`s.
fn inputs_of_game(
    terms: Terms,
    form: ContestForm,
    least: Question,
    dice: &mut Dice,
) -> Vec<Question> {
    let Some(played) = terms.play(least.game()) else { return Vec::new() };
    let all = form.unknowns().filter_map(|unknowns| with_unknowns(least, unknowns));
    let (mut inputs, empty): (Vec<_>, Vec<_>) = all.partition(|q| played.answered.contains(q));
    let deepest = inputs.last().map(Question::unknowns);
    if dice.number(1..=ONE_EMPTY_INPUT_IN) == 1 {
        inputs.extend(empty.iter().find(|input| Some(input.unknowns()) > deepest));
    }
    dice.shuffled(inputs)
}

/// Every depth with every ending, with an upper bound and without. Each of these groups gets one question
/// that has no answer, and an equal share of `cases` that have one. So the rare deep games get as many as
/// the common ones.
pub fn depths(claim: &Claim, cases: u64, dice: &mut Dice) -> Vec<Question> {
    let games = &claim.small_games;
    let answered = by_depth(games.iter().flat_map(|played| &played.answered), dice);
    let unanswered = by_depth(games.iter().flat_map(|played| &played.unanswered), dice);
    let share = cases.div_ceil(answered.len().max(1) as u64).max(1);
    let share = usize::try_from(share).unwrap_or(usize::MAX);
    let mut questions = Vec::new();
    for group in answered {
        questions.extend(group.into_iter().take(share));
    }
    questions.extend(unanswered.iter().map(|group| group[0]));
    questions.extend(far_turns(claim, dice));
    questions
}

/// Groups questions by depth, ending and whether there is an upper bound. A group is in random order, with
/// the narrower games tending to come first, as they are quicker.
fn by_depth<'a>(
    questions: impl Iterator<Item = &'a Question>,
    dice: &mut Dice,
) -> Vec<Vec<Question>> {
    let mut groups = BTreeMap::<_, Vec<(u64, Question)>>::new();
    for &question in questions {
        let game = question.game();
        let place = game.board().width() * u64::from(dice.number(1..=1 << 20));
        let key = (question.unknowns(), question.ending() as u8, game.max().is_some());
        groups.entry(key).or_default().push((place, question));
    }
    let in_order = |mut group: Vec<(u64, Question)>| {
        group.sort_by_key(|&(place, _)| place);
        group.into_iter().map(|(_, question)| question).collect()
    };
    groups.into_values().map(in_order).collect()
}

/// Every ending after each count of `N`s that lies far past the end of a game, and after the last count that
/// is claimed.
fn far_turns(claim: &Claim, dice: &mut Dice) -> Vec<Question> {
    let (terms, scope) = (claim.terms, claim.terms.scope());
    let mut games: Vec<_> = claim.small_games.iter().map(|played| played.game).collect();
    games.sort_by_key(|&game| work(game));
    let (bounded, unbounded): (Vec<Game>, Vec<Game>) =
        games.into_iter().partition(|game| game.max().is_some());
    let mut questions = Vec::new();
    for family in [bounded, unbounded] {
        let Some(&cheapest) = family.first() else { continue };
        let is_claimed = |turn| scope.questions(cheapest, turn).any(|q| terms.claims(&q));
        let mut turns = scope.far_unknowns();
        turns.insert(last_passing(*scope.all_unknowns().start(), u64::MAX, is_claimed));
        let cheapest_eighth = &family[..family.len().div_ceil(8)];
        for turn in turns {
            let picked = (0..GAMES_FOR_A_FAR_TURN).filter_map(|_| dice.pick(cheapest_eighth));
            questions.extend(picked.flat_map(|game| scope.questions(game, turn)));
        }
    }
    questions
}

/// A telling question about each of thousands of different games, in random order: every game of the least
/// numbers, and random bands higher up.
pub fn bands(terms: Terms, cases: u64, dice: &mut Dice) -> Vec<Question> {
    let scope = terms.scope();
    let mut games = Vec::new();
    for min in 0..=LARGEST_OF_ALL_BANDS {
        for max in min..=LARGEST_OF_ALL_BANDS {
            games.extend(scope.games_on(min, Some(max)));
        }
    }
    let least = *scope.all_lower_bounds().start();
    for _ in 0..cases.saturating_mul(BANDS_PER_CASE) {
        let bits = dice.number(MOST_BITS_OF_A_BAND / 2..=MOST_BITS_OF_A_BAND);
        let min = least.saturating_add(dice.number(0..=1 << bits));
        let max = min.saturating_add(dice.number(1..=WIDEST_BAND - 1));
        games.extend(dice.pick(&scope.games_on(min, Some(max)).collect::<Vec<_>>()));
    }
    let played = terms.play_all(dice.shuffled(games));
    played.iter().filter_map(|played| dice.pick(&played.telling())).collect()
}
