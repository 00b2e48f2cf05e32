//! Plays a game, to learn which of its questions have an answer.
//!
//! Most questions have none, and equal empty answers prove little. Deep games are rare, and only
//! playing finds them.

use super::Scope;
use super::games::hears_product_player;
use crate::{Game, Question, Solver, strategies};

/// The questions about each turn of a game, up to the first turn after its end. Both lists go by turn.
pub struct Played {
    pub game: Game,
    /// Those that some pair fits.
    pub answered: Vec<Question>,
    pub unanswered: Vec<Question>,
}

impl Played {
    pub fn new(game: Game, scope: &Scope) -> Self {
        let mut solver = Solver::with(strategies::FOR_PLANNING);
        let mut played = Self { game, answered: Vec::new(), unanswered: Vec::new() };
        for turn in scope.all_unknowns() {
            for question in scope.questions(game, turn) {
                if has_answer(&mut solver, &question) {
                    played.answered.push(question);
                } else {
                    played.unanswered.push(question);
                }
            }
            if solver.is_over(game, turn) != Ok(false) {
                break;
            }
        }
        played
    }

    pub fn questions(&self) -> impl Iterator<Item = Question> {
        self.answered.iter().chain(&self.unanswered).copied()
    }

    /// The questions that say most about a strategy: those with an answer that rests on products. Failing
    /// those, it gives any with an answer, and then any at all.
    pub fn telling(&self) -> Vec<Question> {
        let on_products: Vec<_> =
            self.answered.iter().copied().filter(hears_product_player).collect();
        if !on_products.is_empty() {
            on_products
        } else if !self.answered.is_empty() {
            self.answered.clone()
        } else {
            self.unanswered.clone()
        }
    }
}

fn has_answer(solver: &mut Solver, question: &Question) -> bool {
    // Dense answers are slow to find, and past the tiniest games few of them are empty.
    const WIDEST_SOLVED_WHEN_DENSE: u64 = 8;
    if question.is_dense() && question.game().board().width() > WIDEST_SOLVED_WHEN_DENSE {
        return true;
    }
    solver.answer(question).is_ok_and(|pairs| !pairs.is_empty())
}
