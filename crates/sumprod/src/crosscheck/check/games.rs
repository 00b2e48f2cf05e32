//! Small things that every step of a check does with a game or a question.

use crate::{Ending, Equal, Game, Player, Question};

/// The tiniest games have no larger bound.
pub const LARGEST_TINY: u32 = 6;

/// What sets a game apart from others with the same bounds.
pub type Rules = (Equal, Player);

pub fn rules(game: Game) -> Rules {
    (game.equal(), game.first())
}

/// About how much work one question about `game` is to a plain strategy: an entry of a square table
/// for each two numbers, and a little for the call.
pub fn work(game: Game) -> u64 {
    const OF_A_CALL: u64 = 100;
    game.board().width().saturating_pow(2).saturating_add(OF_A_CALL)
}

/// Whether the product player answers in the course of `question`. Only then do products matter.
pub fn hears_product_player(question: &Question) -> bool {
    let turn = question.game().first_product_turn();
    match question.ending() {
        Ending::Open => question.unknowns() > turn,
        Ending::Y | Ending::YY | Ending::YN => question.unknowns() >= turn,
        Ending::Impossible => false,
    }
}

/// The same dialogue in another game, if there is such a question.
pub fn with_game(question: Question, game: Game) -> Option<Question> {
    let moved = Question::from_parts(game, question.unknowns(), question.ending()).ok()?;
    (moved.ending() == question.ending()).then_some(moved)
}

pub fn with_bounds(question: Question, min: u32, max: Option<u32>) -> Option<Question> {
    let (equal, first) = rules(question.game());
    with_game(question, Game::new(min, max, equal, first).ok()?)
}

pub fn with_unknowns(question: Question, unknowns: u64) -> Option<Question> {
    Question::from_parts(question.game(), unknowns, question.ending()).ok()
}
