//! Draws a game as a [`Board`], on which each turn is a step. x goes to the right, and y up.

use sumprod::explain::Explainer;
use sumprod::{Game, Pair};

use crate::Board;
use crate::picture::board::{self, Axis, Place};

/// The board of a game that passes [`check_size`](super::grid::check_size).
pub fn draw(explainer: &Explainer) -> Board {
    let game = explainer.game();
    let numbers = game.board().numbers();
    let axis = |name: &str, labels: Vec<String>| Axis {
        name: name.to_owned(),
        words: labels.clone(),
        labels,
    };
    let columns = axis("x", numbers.clone().map(|x| x.to_string()).collect());
    let rows = axis("y", numbers.clone().rev().map(|y| y.to_string()).collect());
    let pairs = numbers.clone().flat_map(|x| (x..=*numbers.end()).map(move |y| Pair::new(x, y)));
    let candidates = pairs.filter(|&pair| game.contains(pair)).filter_map(|pair| {
        Some((place(&game, pair)?, explainer.first_know(pair).map(|turn| turn as usize + 1)))
    });
    Board::draw(&format!("The pairs of the game {game}"), columns, rows, candidates)
}

/// An SVG path around those of the `pairs` that are on the board, in the units of its cells.
pub fn outline(game: &Game, pairs: &[Pair]) -> String {
    board::outline(pairs.iter().filter_map(|&pair| place(game, pair)))
}

fn place(game: &Game, pair: Pair) -> Option<Place> {
    let (min, max) = game.board().numbers().into_inner();
    Some((pair.x().checked_sub(min)? as usize, max.checked_sub(pair.y())? as usize))
}
