//! Plays the turns by following what each one rules out.
//!
//! A turn is the list of pairs that its speaker would know. The list of the product player's first
//! turn leaves out the pairs without a twin, which are far too many.

use hashbrown::HashSet;
use sumprod_core::{Board, Game, Pair, Player, Progress};

use crate::survey::Survey;

/// The turns up to the product player's first. They need no survey.
pub(crate) fn opening(game: &Game) -> Vec<Vec<Pair>> {
    let board = game.board();
    let by_sum = if game.first() == Player::Sum { alone_at_the_ends(&board) } else { Vec::new() };
    // A pair at an end has no twin, unless its product is 0. So only there is one left alone.
    let by_product: Vec<_> =
        only(zero_row(&board).filter(|pair| !by_sum.contains(pair))).into_iter().collect();
    match game.first() {
        Player::Sum => vec![by_sum, by_product],
        Player::Product => vec![by_product],
    }
}

/// The turns that follow the `opening`, for as long as each decides a pair.
pub(crate) fn rest(game: &Game, opening: &[Vec<Pair>], progress: &Progress) -> Vec<Vec<Pair>> {
    let (survey, mut changed_sums) = Survey::of(game, progress);
    let ruled_out = opening.iter().flatten().copied().collect();
    let mut events = Events { board: game.board(), survey, ruled_out };
    let mut turns = Vec::new();
    while !changed_sums.is_empty() {
        let by_sum = events.sum_player_speaks(changed_sums);
        let by_product = events.product_player_speaks(&by_sum);
        // Only a sum that has just lost a pair can have come down to one.
        changed_sums = by_product.iter().map(|pair| pair.sum()).collect();
        turns.extend([by_sum, by_product]);
    }
    turns
}

/// Before anything is said, only the two least and the two greatest sums can have just one pair.
fn alone_at_the_ends(board: &Board) -> Vec<Pair> {
    let sums = board.sums().take(2).chain(board.sums().rev().take(2));
    without_repeats(sums.filter_map(|sum| only(board.candidates(Player::Sum, sum))).collect())
}

struct Events {
    board: Board,
    survey: Survey,
    /// The pairs that the opening and the sum player have ruled out.
    ruled_out: HashSet<Pair>,
}

impl Events {
    /// Rules out each pair that is the last one alive in one of these sums, and returns them.
    fn sum_player_speaks(&mut self, sums: Vec<u64>) -> Vec<Pair> {
        let mut sums = without_repeats(sums);
        sums.retain(|&sum| !self.board.is_past_horizon(sum));
        // All are found before any is ruled out, as one answer rules them out at once.
        let known: Vec<Pair> = sums.into_iter().filter_map(|sum| self.only_alive(sum)).collect();
        self.ruled_out.extend(&known);
        known
    }

    /// The pairs that are the last to stand with their product, now that those `lost` are gone.
    fn product_player_speaks(&mut self, lost: &[Pair]) -> Vec<Pair> {
        without_repeats(lost.iter().filter_map(|&pair| self.only_standing_twin(pair)).collect())
    }

    /// The pair with this sum that is alive, if just one is: it stands, and so does a twin.
    fn only_alive(&mut self, sum: u64) -> Option<Pair> {
        let stands = |pair: &Pair| !self.ruled_out.contains(pair);
        let with_zero = self.board.candidates(Player::Sum, sum).next().filter(|pair| {
            pair.x() == 0 && stands(pair) && zero_row(&self.board).filter(stands).nth(1).is_some()
        });
        let couples = self.survey.couples(sum).iter();
        let alive = couples.filter(|couple| stands(&couple.pair) && stands(&couple.twin));
        only(alive.map(|couple| couple.pair).chain(with_zero))
    }

    fn only_standing_twin(&mut self, pair: Pair) -> Option<Pair> {
        let stands = |twin: &Pair| !self.ruled_out.contains(twin);
        if pair.x() == 0 {
            return only(zero_row(&self.board).filter(stands));
        }
        let couples = self.survey.couples(pair.sum()).iter().filter(|couple| couple.pair == pair);
        only(couples.map(|couple| couple.twin).filter(stands))
    }
}

/// The pairs with the product 0. They are all twins of each other, and in no couple.
fn zero_row(board: &Board) -> impl Iterator<Item = Pair> {
    board.candidates(Player::Product, 0)
}

/// The one pair that comes, however often, if no other does.
fn only(mut pairs: impl Iterator<Item = Pair>) -> Option<Pair> {
    let first = pairs.next()?;
    pairs.all(|pair| pair == first).then_some(first)
}

fn without_repeats<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
