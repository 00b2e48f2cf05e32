//! The plan that has every question of a scope.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::{Ask, Route, ask};
use crate::crosscheck::Gap;
use crate::crosscheck::check::claim::Terms;

const MOST_QUESTIONS: usize = 10_000_000;

/// So many of the scope's first turns are all asked about. UVa's M goes from 0 to 100.
const FIRST_TURNS: usize = 101;

/// The questions about each game come together, in random order.
pub fn exhaustive(terms: Terms, seed: u64) -> Result<Vec<Ask>, Gap> {
    let scope = terms.scope();
    let mut turns: BTreeSet<_> = scope.all_unknowns().take(FIRST_TURNS).collect();
    turns.extend(scope.far_unknowns());
    let questions_about = |game| turns.iter().flat_map(move |&turn| scope.questions(game, turn));

    let most_games = MOST_QUESTIONS / (turns.len() * scope.count_of_endings()).max(1);
    if scope.games().nth(most_games).is_some() {
        return Err(Gap::TooManyQuestions);
    }

    let mut dice = Dice::new(seed);
    let mut plan = Vec::new();
    for game in scope.games() {
        let questions = dice.shuffled(questions_about(game));
        plan.extend(questions.into_iter().filter_map(|q| ask(terms, q, Route::PlayoutAndSolve)));
    }
    if plan.is_empty() { Err(Gap::EmptyScope) } else { Ok(plan) }
}
