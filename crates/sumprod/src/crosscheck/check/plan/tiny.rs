//! The parts of a plan that are about the tiniest games.

use super::dice::Dice;
use crate::crosscheck::check::claim::Terms;
use crate::crosscheck::check::games::{LARGEST_TINY, with_game};
use crate::crosscheck::check::played::Played;
use crate::{Equal, Game, Question, strategies};

/// A cache may take "no upper bound" for a number, such as the horizon or the end of the board. For a tiny
/// game all such numbers are at most this.
const LARGEST_IN_PLACE_OF_NO_BOUND: u32 = 40;

/// Every question of each tiny game in random order, and then the first of them again.
pub fn every_question(terms: Terms, dice: &mut Dice) -> Vec<Question> {
    let mut questions = Vec::new();
    for played in tiny_games(terms) {
        let shuffled = dice.shuffled(played.questions());
        questions.extend(shuffled.iter().chain(shuffled.first()));
    }
    questions
}

/// Each tiny game just after each of its neighbours, and just before it.
pub fn neighbours(terms: Terms, dice: &mut Dice) -> Vec<Question> {
    let mut questions = Vec::new();
    for played in tiny_games(terms) {
        for neighbour in neighbours_of(played.game) {
            if let Some((own, other)) = shared_dialogue(terms, &played, neighbour, dice) {
                questions.extend([other, own, other]);
            }
        }
    }
    questions
}

/// One dialogue in two games. It is one on which they differ, if there is such a one.
fn shared_dialogue(
    terms: Terms,
    played: &Played,
    neighbour: Game,
    dice: &mut Dice,
) -> Option<(Question, Question)> {
    let in_both = |own| Some((own, with_game(own, neighbour).filter(|other| terms.claims(other))?));
    let answered = dice.shuffled(played.answered.iter().copied());
    let mut candidates = answered.into_iter().filter_map(in_both);
    let telling_apart = candidates.find(|(own, other)| have_different_answers(own, other));
    telling_apart.or_else(|| played.questions().find_map(in_both))
}

fn tiny_games(terms: Terms) -> Vec<Played> {
    let mut games = Vec::new();
    for min in 0..=LARGEST_TINY {
        for max in (min..=LARGEST_TINY).map(Some).chain([None]) {
            games.extend(terms.scope().games_on(min, max).filter_map(|game| terms.play(game)));
        }
    }
    games
}

/// The games that differ from a tiny `game` in one part. "No upper bound" is one value of that part.
fn neighbours_of(game: Game) -> Vec<Game> {
    let (min, max, equal, first) = (game.min(), game.max(), game.equal(), game.first());
    let largest_max = if max.is_some() { LARGEST_TINY } else { LARGEST_IN_PLACE_OF_NO_BOUND };
    let mut games = vec![Game::new(min, max, equal, first.other())];
    games.extend([Equal::Allowed, Equal::Forbidden].map(|equal| Game::new(min, max, equal, first)));
    games.extend((0..=LARGEST_TINY).map(|min| Game::new(min, max, equal, first)));
    let maxes = (min..=largest_max).map(Some).chain([None]);
    games.extend(maxes.map(|max| Game::new(min, max, equal, first)));
    games.into_iter().flatten().filter(|&other| other != game).collect()
}

fn have_different_answers(one: &Question, other: &Question) -> bool {
    strategies::FOR_PLANNING.solve(one) != strategies::FOR_PLANNING.solve(other)
}
