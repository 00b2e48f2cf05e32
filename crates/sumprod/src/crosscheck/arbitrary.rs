//! Random questions for quickcheck.

use quickcheck::{Arbitrary, Gen};

use super::check::smaller_questions;
use crate::{Ending, Equal, Game, Player, Question, Solver, strategies};

/// A random question, bounded or not, with any ending.
///
/// Most dialogues fit no pair, and equal empty answers prove little. So five times in six the
/// dialogue is drawn from those that do fit. The generator's size bounds the width of the range.
#[derive(Clone, Copy, Debug)]
pub struct Case(pub Question);

/// quickcheck's own integers ignore the size, and are almost all huge.
fn below(g: &mut Gen, end: usize) -> u32 {
    u32::arbitrary(g) % u32::try_from(end).unwrap_or(u32::MAX).max(1)
}

fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    choices[below(g, choices.len()) as usize]
}

fn game(g: &mut Gen) -> Game {
    let size = g.size();
    let min = if bool::arbitrary(g) { below(g, 4) } else { below(g, size) };
    let max = (below(g, 3) > 0).then(|| min + below(g, size));
    let equal = pick(g, &[Equal::Allowed, Equal::Forbidden]);
    let first = pick(g, &[Player::Sum, Player::Product]);
    Game::new(min, max, equal, first).unwrap_or_else(|_| game(g))
}

/// The questions about `game` that some pair fits, up to the end of the game.
fn answerable(game: Game) -> Vec<Question> {
    let mut solver = Solver::with(strategies::SCOUT);
    let mut questions = Vec::new();
    for unknowns in 0.. {
        let mut fitting = |ending| {
            let question = Question::from_parts(game, unknowns, ending).ok()?;
            solver.answer(&question).is_ok_and(|pairs| !pairs.is_empty()).then_some(question)
        };
        if unknowns > 2 && fitting(Ending::Y).is_none() {
            break;
        }
        questions.extend(Ending::ALL.into_iter().filter_map(fitting));
    }
    questions
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        loop {
            let game = game(g);
            let questions = if below(g, 6) > 0 { answerable(game) } else { Vec::new() };
            if !questions.is_empty() {
                return Self(pick(g, &questions));
            }
            let unknowns = if below(g, 8) > 0 { below(g, 18).into() } else { u64::arbitrary(g) };
            if let Ok(question) = Question::from_parts(game, unknowns, pick(g, &Ending::ALL)) {
                return Self(question);
            }
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(smaller_questions(self.0).map(Self))
    }
}
