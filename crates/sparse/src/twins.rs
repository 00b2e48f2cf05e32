//! Finds twins without factorising.
//!
//! Any two twins of positive numbers can be written {q·u, r·v} and {r·u, q·v}, with q < r and
//! u ≠ v. For example, 4 · 9 = 6 · 6 has q = 2, r = 3, u = 2 and v = 3. The roles of (q, r) and
//! (u, v) can be swapped, so we may take the *step* r − q to be at most |u − v|.
//!
//! The walk takes each (q, r) once for a whole window of sums, and visits every (u, v) whose sum
//! q·u + r·v falls in the window. Its cost is the values of q plus the twins that it meets.

use std::ops::{ControlFlow, Range, RangeInclusive};

use sumprod_core::{Equal, Game, Pair};

/// A pair, and one of its twins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Couple {
    pub pair: Pair,
    pub twin: Pair,
}

/// Calls `visit` with every couple of positive numbers whose `pair` has one of these `sums`, until
/// it breaks. A couple may come more than once.
///
/// Where twins are plentiful, each sum gets its first few early. Where they are scarce, all numbers
/// lie in a range a few √N wide, and that bounds the walk.
pub(crate) fn walk(
    game: &Game,
    sums: &Range<u64>,
    mut visit: impl FnMut(Couple) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let window = Window::new(game, sums);
    for step in window.steps() {
        for q in window.values_of_q(step) {
            window.walk_ratio(q, q + step, &mut visit)?;
        }
    }
    ControlFlow::Continue(())
}

/// Some sums, with bounds on the four numbers of their couples.
struct Window {
    first_sum: u64,
    last_sum: u64,
    low: u64,
    high: u64,
    equal: Equal,
}

impl Window {
    fn new(game: &Game, sums: &Range<u64>) -> Self {
        let (first_sum, last_sum) = (sums.start, sums.end - 1);
        let largest = u64::from(*game.board().numbers().end());
        // The least number's partner is at most `largest`, and their sum is the larger of the two.
        let low = first_sum.saturating_sub(largest).max(game.min().into()).max(1);
        // The greatest number times the least is the product, which is highest for equal halves.
        let highest_product = (last_sum / 2) * last_sum.div_ceil(2);
        let high = (highest_product / low).min(largest).max(low);
        Self { first_sum, last_sum, low, high, equal: game.equal() }
    }

    /// With m = min(u, v), the least number is q·m and the greatest at least (q + step)(m + step).
    /// That is at least (√(q·m) + step)², so step ≤ √high − √low.
    fn steps(&self) -> RangeInclusive<u64> {
        1..=self.high.isqrt() - self.low.isqrt()
    }

    /// Those two numbers differ by over step · (q + m), so q + m < reach. Since m ≥ low / q, q lies
    /// between the roots of q² − reach · q + low.
    fn values_of_q(&self, step: u64) -> Range<u64> {
        let reach = (self.high - self.low) / step;
        let Some(discriminant) = reach.pow(2).checked_sub(4 * self.low) else { return 0..0 };
        // One more makes up for rounding the root down.
        let root = discriminant.isqrt() + 1;
        (reach.saturating_sub(root) / 2).max(1)..(reach + root) / 2 + 1
    }

    /// Visits the couples {q·u, r·v} and {r·u, q·v} for one q and r.
    #[inline]
    fn walk_ratio(
        &self,
        q: u64,
        r: u64,
        visit: &mut impl FnMut(Couple) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // All four numbers are in range exactly when u and v both lie in least..=most.
        let (step, least, most) = (r - q, self.low.div_ceil(q), self.high / r);
        if most < least + step {
            return ControlFlow::Continue(());
        }
        // With total = u + v, the sum is q · total + step · v. So one total gives a run of sums.
        let first_total = self.first_sum.saturating_sub(step * most).div_ceil(q).max(2 * least);
        let last_total = (self.last_sum.saturating_sub(step * least) / q).min(2 * most);
        for total in first_total..last_total + 1 {
            let base = q * total;
            let first_in_window = self.first_sum.saturating_sub(base).div_ceil(step);
            let last_in_window = (self.last_sum - base) / step;
            let first_v = first_in_window.max(least).max(total.saturating_sub(most));
            let last_v = last_in_window.min(most).min(total - least);
            for v in first_v..last_v + 1 {
                let u = total - v;
                let pair = Pair::new((q * u) as u32, (r * v) as u32);
                let twin = Pair::new((r * u) as u32, (q * v) as u32);
                if u.abs_diff(v) >= step && self.allows(pair) && self.allows(twin) {
                    visit(Couple { pair, twin })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn allows(&self, pair: Pair) -> bool {
        pair.x() != pair.y() || self.equal == Equal::Allowed
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::oracle::{by_division, by_search, game};

    fn walked(game: &Game, sums: Range<u64>) -> BTreeSet<Couple> {
        let mut found = BTreeSet::new();
        let _ = walk(game, &sums, |couple| {
            found.insert(couple);
            ControlFlow::Continue(())
        });
        found
    }

    #[test]
    fn windows_of_any_width_find_every_couple_and_nothing_else() {
        let bounded = (1..70).map(|max| (max % 2, Some(max)));
        let open = (0..40).map(|min| (min, None));
        let larger = [(1, Some(240)), (900, Some(1150)), (300, None)];
        for (min, max) in bounded.chain(open).chain(larger) {
            for equal in [Equal::Allowed, Equal::Forbidden] {
                let Some(game) = game(min, max, equal) else { continue };
                let (first, last) = game.board().sums().into_inner();
                for width in [1, 2, 7, 64, 1_000] {
                    for start in (first..=last).step_by(width as usize) {
                        let sums = start..(start + width).min(last + 1);
                        let expected = sums.clone().flat_map(|sum| by_division(&game, sum));
                        assert_eq!(walked(&game, sums), expected.collect(), "{game}: {start}");
                    }
                }
            }
        }
    }

    #[test]
    fn the_largest_games_match_the_search_for_one_sum() {
        let (top, bottom) = (2 * u64::from(u32::MAX), 2_000_000_000);
        let mut compared = 0;
        for (min, max, start) in [
            (1, Some(u32::MAX), top - 200_000),
            (1, Some(u32::MAX), top - 450_000),
            (u32::MAX - 300_000, Some(u32::MAX), top - 300_000),
            (1_000_000_000, None, bottom + 150_000),
        ] {
            let (game, sums) = (game(min, max, Equal::Forbidden).unwrap(), start..start + 12);
            let expected: BTreeSet<_> =
                sums.clone().flat_map(|sum| by_search(&game, sum)).collect();
            assert_eq!(walked(&game, sums), expected, "{game}: {start}");
            compared += expected.len();
        }
        assert!(compared > 100, "{compared}");
    }
}
