//! Finds the *scarce* sums: those with fewer than two pairs that have twins.
//!
//! Only a scarce sum can decide a pair on the sum player's turn after the product player's first.
//! Twins have nearly the same sum, so the rest of the game plays out among their neighbours. The
//! survey therefore keeps all the couples of the windows where such sums are common.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use rayon::prelude::*;
use sumprod_core::{Game, Progress};

use crate::crowded;
use crate::twins::{self, Couple};

/// The fewest sums in a window. Tests and fuzzing cut small games finer, to cross many edges.
const NARROWEST_WINDOW: u64 = if cfg!(any(test, fuzzing)) { 1 } else { 16 };

/// Walking one sum by itself costs about as much as listing this many with their window. So a
/// window with very few suspects is not kept.
const SUMS_PER_LONE_WALK: u64 = if cfg!(any(test, fuzzing)) { 4 } else { 4_000 };

/// With fewer sums to survey, starting threads costs more than it saves.
const FEWEST_PARALLEL_SUMS: u64 = 20_000;

/// The couples of the sums that matter.
pub(crate) struct Survey {
    game: Game,
    /// By their first sum. They do not overlap.
    listings: BTreeMap<u64, Listing>,
}

/// All the couples of a window of sums.
struct Listing {
    sums: Range<u64>,
    /// In the order of their sums.
    couples: Vec<Couple>,
}

impl Survey {
    /// Surveys the game. Also returns the sums that may have exactly one pair with a twin.
    pub(crate) fn of(game: &Game, progress: &Progress) -> (Self, Vec<u64>) {
        let windows = windows(game);
        progress.begin(windows.len() as u64);
        let examine = |sums: &Range<u64>| {
            let suspects = suspects(game, sums);
            let is_worth_listing =
                suspects.len() as u64 * SUMS_PER_LONE_WALK >= sums.end - sums.start;
            let listing = is_worth_listing.then(|| Listing::of(game, sums));
            progress.advance(1);
            (listing, suspects)
        };
        let sums: u64 = windows.iter().map(|sums| sums.end - sums.start).sum();
        let (listings, suspects): (Vec<Option<Listing>>, Vec<Vec<u64>>) =
            if sums < FEWEST_PARALLEL_SUMS {
                windows.iter().map(examine).unzip()
            } else {
                // The slow windows are neighbours, so each is a task of its own.
                windows.par_iter().with_max_len(1).map(examine).unzip()
            };
        let listings = listings.into_iter().flatten().map(|listing| (listing.sums.start, listing));
        (Self { game: *game, listings: listings.collect() }, suspects.concat())
    }

    /// Every couple of `sum`. A sum outside the windows that were kept is walked now, by itself.
    pub(crate) fn couples(&mut self, sum: u64) -> &[Couple] {
        let before = self.listings.range(..=sum).next_back().map(|(_, listing)| &listing.sums);
        let start = before.filter(|sums| sums.contains(&sum)).map_or(sum, |sums| sums.start);
        let walk_alone = || Listing::of(&self.game, &(sum..sum + 1));
        let couples = &self.listings.entry(start).or_insert_with(walk_alone).couples;
        let rest = &couples[couples.partition_point(|couple| couple.pair.sum() < sum)..];
        &rest[..rest.iter().take_while(|couple| couple.pair.sum() == sum).count()]
    }
}

impl Listing {
    fn of(game: &Game, sums: &Range<u64>) -> Self {
        let mut couples = Vec::new();
        let _ = twins::walk(game, sums, |couple| {
            couples.push(couple);
            ControlFlow::Continue(())
        });
        couples.sort_unstable_by_key(|couple| couple.pair.sum());
        Self { sums: sums.clone(), couples }
    }
}

/// Cuts the sums that need a look into windows.
///
/// Among numbers near N, twins go from none to plenty within a few √N sums. Windows about √N wide
/// share the cost of each q among many sums, and keep few couples that nobody needs.
fn windows(game: &Game) -> Vec<Range<u64>> {
    let mut windows = Vec::new();
    for Range { mut start, end } in crowded::unproved_sums(&game.board()) {
        while start < end {
            let width = (start / 2).isqrt().max(NARROWEST_WINDOW);
            windows.push(start..end.min(start + width));
            start += width;
        }
    }
    windows
}

/// The sums of a window that may have exactly one pair with a twin.
fn suspects(game: &Game, sums: &Range<u64>) -> Vec<u64> {
    // One word for each sum: no pair yet, the `x` of its one pair, or two pairs. No `x` is either
    // of these: a couple's numbers are positive, and the largest pair has no twin.
    const NONE: u32 = 0;
    const TWO: u32 = u32::MAX;

    let mut seen = vec![NONE; (sums.end - sums.start) as usize];
    let mut scarce = seen.len();
    let walk = twins::walk(game, sums, |Couple { pair, .. }| {
        let word = &mut seen[(pair.sum() - sums.start) as usize];
        let is_alone = *word == NONE || *word == pair.x();
        scarce -= usize::from(!is_alone && *word != TWO);
        *word = if is_alone { pair.x() } else { TWO };
        if scarce == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if walk.is_break() {
        return Vec::new();
    }

    // A game from 0 also has the pair (0, sum), which is in no couple.
    let is_suspect = |word| word != TWO && (word != NONE || game.min() == 0);
    sums.clone().zip(seen).filter(|&(_, word)| is_suspect(word)).map(|(sum, _)| sum).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use sumprod_core::Equal;

    use super::*;
    use crate::oracle::{by_division, game};

    #[test]
    fn the_suspects_are_the_sums_with_one_pair_and_any_sum_can_be_looked_up() {
        let mut lone_sums = 0;
        for (min, max) in (1..40).flat_map(|n| [(n, None), (1, Some(7 * n)), (9 * n, Some(13 * n))])
        {
            let game = game(min, max, Equal::Forbidden).unwrap();
            let (mut survey, suspects) = Survey::of(&game, &Progress::default());
            for sum in game.board().sums() {
                let expected: BTreeSet<_> = by_division(&game, sum).collect();
                let pairs: BTreeSet<_> = expected.iter().map(|couple| couple.pair).collect();
                assert_eq!(suspects.contains(&sum), pairs.len() == 1, "{game}: {sum}");
                assert_eq!(expected, survey.couples(sum).iter().copied().collect());
            }
            lone_sums += suspects.len();
        }
        assert!(lone_sums > 500, "{lone_sums}");
    }
}
