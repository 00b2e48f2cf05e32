//! Plain ways to find the couples of one sum, for tests to hold the quick ways against.

use sumprod_core::{Equal, Game, Pair, Player};

use crate::twins::Couple;

pub(crate) fn game(min: u32, max: Option<u32>, equal: Equal) -> Option<Game> {
    Game::new(min, max, equal, Player::Sum).ok()
}

/// By trial division of each product. It serves for small games.
pub(crate) fn by_division(game: &Game, sum: u64) -> impl Iterator<Item = Couple> + use<> {
    let board = game.board();
    board.candidates(Player::Sum, sum).filter(|pair| pair.x() > 0).flat_map(move |pair| {
        let twins = board.candidates(Player::Product, pair.product());
        twins.filter(move |&twin| twin != pair).map(move |twin| Couple { pair, twin })
    })
}

/// By solving q·u + r·v = sum for every q and r in turn. It serves near the ends of any range.
pub(crate) fn by_search(game: &Game, sum: u64) -> Vec<Couple> {
    let (min, largest) = game.board().numbers().into_inner();
    let low = sum.saturating_sub(largest.into()).max(min.into()).max(1);
    let high = ((sum / 2) * sum.div_ceil(2) / low).min(largest.into());
    let mut couples = Vec::new();
    // The least and the greatest number differ by more than step · q, and by more than step · √low.
    for step in 1..=(high - low) / low.isqrt() {
        for q in 1..=(high - low) / step {
            let r = q + step;
            // The solution with u + v = total, times `step`, if it is in range.
            let solve = |total: u64| {
                let (u, v) = ((r * total).checked_sub(sum)?, sum.checked_sub(q * total)?);
                (q * u.min(v) >= step * low && r * u.max(v) <= step * high).then_some((u, v))
            };
            // Solutions in range lie next to each other, on either side of u = v.
            let middle = 2 * sum / (q + r);
            let above = (middle + 1..).map_while(solve);
            let solutions = above.chain((0..=middle).rev().map_while(solve));
            for (u, v) in solutions.filter(|&(u, v)| u != v && u.is_multiple_of(step)) {
                let pair = |a: u64, b: u64| Pair::new((a * u / step) as u32, (b * v / step) as u32);
                couples.push(Couple { pair: pair(q, r), twin: pair(r, q) });
            }
        }
    }
    couples.retain(|couple| game.contains(couple.pair) && game.contains(couple.twin));
    couples
}
