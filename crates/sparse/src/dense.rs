//! Answers the questions that rest on every pair. They come only for narrow games, which can afford
//! a flag for each pair.

use std::ops::ControlFlow;

use sumprod_core::{Board, Ending, Game, Pair, Pairs, Question};

use crate::twins;

/// The answer to a dense question. `turns` reach the one after its `N`s, or the end of the game.
pub(crate) fn answer(question: &Question, turns: &[Vec<Pair>]) -> Pairs {
    let game = question.game();
    let (denied, next) = turns.split_at(question.unknowns().min(turns.len() as u64) as usize);
    let mut fits = match question.ending() {
        // Nobody knows, and the product player has not yet spoken.
        Ending::Open if question.unknowns() <= game.first_product_turn() => Flags::all(&game, true),
        Ending::Open => Flags::by_twin(&game, true),
        // The product player knows at once: the pair has no twin, or has just lost its last.
        Ending::Y | Ending::YY | Ending::YN => {
            let mut known = Flags::by_twin(&game, false);
            for &pair in next.iter().flatten() {
                known.set(pair, true);
            }
            known
        }
        Ending::Impossible => Flags::all(&game, false),
    };
    for &pair in denied.iter().flatten() {
        fits.set(pair, false);
    }

    // After the product player's "I know", the sum player knows where a sum has one such pair.
    let counts = fits.count_by_sum();
    let ending = question.ending();
    let is_wanted = move |count: u32| match ending {
        Ending::YY => count == 1,
        Ending::YN => count > 1,
        Ending::Open | Ending::Y | Ending::Impossible => true,
    };
    let total =
        counts.iter().filter(|&&count| is_wanted(count)).map(|&count| u64::from(count)).sum();
    let pairs = game.board().pairs().filter(move |&pair| {
        let (x, y) = fits.place(pair);
        fits.get(pair) && is_wanted(counts[x + y])
    });
    Pairs::lazy(total, pairs)
}

/// A flag for each pair of a bounded game, in a square with a row for each `x`.
struct Flags {
    board: Board,
    min: u32,
    width: usize,
    flags: Vec<bool>,
}

impl Flags {
    fn all(game: &Game, value: bool) -> Self {
        let board = game.board();
        let width = board.width() as usize;
        Self { board, min: game.min(), width, flags: vec![value; width * width] }
    }

    /// `value` for the pairs that have a twin or the product 0, and its opposite for the rest.
    fn by_twin(game: &Game, value: bool) -> Self {
        let mut flags = Self::all(game, !value);
        let (first, last) = game.board().sums().into_inner();
        let _ = twins::walk(game, &(first..last + 1), |couple| {
            flags.set(couple.pair, value);
            ControlFlow::Continue(())
        });
        if game.min() == 0 {
            flags.flags[..flags.width].fill(value);
        }
        flags
    }

    /// The row and the column of `pair`.
    fn place(&self, pair: Pair) -> (usize, usize) {
        ((pair.x() - self.min) as usize, (pair.y() - self.min) as usize)
    }

    fn get(&self, pair: Pair) -> bool {
        let (x, y) = self.place(pair);
        self.flags[x * self.width + y]
    }

    fn set(&mut self, pair: Pair, value: bool) {
        let (x, y) = self.place(pair);
        self.flags[x * self.width + y] = value;
    }

    /// How many flags are set for each sum. The index is the row plus the column.
    fn count_by_sum(&self) -> Vec<u32> {
        let mut counts = vec![0; 2 * self.width];
        for x in self.board.rows() {
            let (x, first_y) = self.place(Pair::new(x, *self.board.row(x).start()));
            let row = &self.flags[x * self.width..][first_y..self.width];
            for (count, &flag) in counts[x + first_y..].iter_mut().zip(row) {
                *count += u32::from(flag);
            }
        }
        counts
    }
}
