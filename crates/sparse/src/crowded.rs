//! Proves that nearly every sum is *crowded*: it has two pairs with twins, so the survey need not
//! look at it.

use std::ops::Range;

use sumprod_core::Board;

/// The sums that no proof covers, ascending. For numbers up to N there are O(N^⅔) of them.
pub(crate) fn unproved_sums(board: &Board) -> Vec<Range<u64>> {
    let (first, last) = board.sums().into_inner();
    let (min, largest) = board.numbers().into_inner();
    // One proof gets closest to the low end of the sums, and another to the high end.
    let mut proved = [min, largest].map(|end| proved_by(best_q(end), board));
    proved.sort_by_key(|sums| sums.start);

    let (mut unproved, mut next) = (Vec::new(), first);
    for sums in proved.into_iter().filter(|sums| !sums.is_empty()) {
        unproved.push(next..sums.start.min(last + 1));
        next = next.max(sums.end);
    }
    unproved.push(next..last + 1);
    unproved.retain(|sums| !sums.is_empty());
    unproved
}

/// Any q is sound. Near the number `end` it misses about end / q + 6q² sums, which is least here.
fn best_q(end: u32) -> u64 {
    (f64::from(end) / 12.0).cbrt() as u64 + 1
}

/// Sums that are crowded by the twins {q·u, r·v} and {r·u, q·v}, with r = q + 1.
///
/// The solutions of q·u + r·v = sum lie on a line, r apart in u and q apart in v. If u = v on that
/// line at least 3r inside the range that u and v may take, six solutions are in range. At most
/// three are of no use (u = v, or either pair has equal numbers), and the other three give at least
/// two different pairs.
fn proved_by(q: u64, board: &Board) -> Range<u64> {
    let (min, largest) = board.numbers().into_inner();
    let r = q + 1;
    let least = u64::from(min.max(1)).div_ceil(q) + 3 * r;
    let most = (u64::from(largest) / r).saturating_sub(3 * r);
    // Where u = v, the sum is (q + r) · u.
    (q + r) * least..(q + r) * most
}

#[cfg(test)]
mod tests {
    use sumprod_core::Equal;

    use super::*;
    use crate::oracle::{by_division, game};

    #[test]
    fn every_sum_that_is_left_out_has_two_pairs_with_twins() {
        let mut checked = 0;
        for (min, max) in
            [(0, Some(90)), (1, Some(200)), (1, Some(1500)), (700, Some(1300)), (500, None)]
        {
            let game = game(min, max, Equal::Forbidden).unwrap();
            let unproved = unproved_sums(&game.board());
            let is_proved = |sum: &u64| !unproved.iter().any(|sums| sums.contains(sum));
            for sum in game.board().sums().filter(is_proved) {
                let mut pairs = by_division(&game, sum).map(|couple| couple.pair);
                let first = pairs.next();
                assert!(pairs.any(|pair| Some(pair) != first), "{game}: {sum}");
                checked += 1;
            }
        }
        assert!(checked > 3000, "{checked}");
    }
}
