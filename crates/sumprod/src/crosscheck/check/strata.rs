//! What makes a question worth asking.
//!
//! A stratum holds the questions that would expose one kind of mistake. A question is in several.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::Scope;
use super::candidates::{Candidate, Stage};
use crate::contest::{self, ContestForm};
use crate::{Ending, Game};

/// Counts of `N`s, past the end of nearly every game, at which a program may go wrong: the ends of
/// the contests' ranges, a word full of turns, and integers that wrap around to a turn with an
/// answer.
pub(super) const FAR_UNKNOWNS: [u64; 13] =
    [15, 16, 64, 65, 100, 101, 256, 258, 1 << 16, (1 << 16) + 2, 1 << 32, (1 << 32) + 2, u64::MAX];

/// The bounds and widths at which a program may go wrong: the very least, and those on and beside
/// the contests' limit or a whole number of words.
pub(super) const NOTABLE_SIZES: [u32; 24] = [
    0, 1, 2, 3, 4, 31, 32, 33, 63, 64, 65, 127, 128, 129, 191, 192, 193, 199, 200, 201, 255, 256,
    257, 258,
];

/// Stands for a stratum: the hash of its name and of what its questions have in common.
pub(super) type Stratum = u64;

fn stratum(name: &str, shared: impl Hash) -> Stratum {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((name, shared))
}

/// The strata that a candidate is in.
pub(super) fn of(&Candidate { question, stage }: &Candidate, scope: &Scope) -> Vec<Stratum> {
    let (game, unknowns, ending) = (question.game(), question.unknowns(), question.ending());
    let (size, width, is_dense) = (contest::size(game), game.board().width(), question.is_dense());
    // Each contest gets its share of cases, however few of all questions are in its form.
    let contest = ContestForm::of(&question);
    let form = (contest, game.max().is_some());
    let rules = (form, game.equal(), game.first(), ending, is_dense);
    let is_corner = contest.is_some_and(|contest| {
        let (sizes, turns) = (contest.sizes().into_inner(), contest.unknowns().into_inner());
        [sizes.0, sizes.1].contains(&size) && [turns.0, turns.1].contains(&unknowns)
    });
    let mut strata = Vec::from_iter(is_corner.then(|| stratum("contest's corner", question)));
    let mut add = |is_in: bool, stratum| strata.extend(is_in.then_some(stratum));
    match stage {
        Stage::Answered { has_equal_numbers } => {
            // Programs treat the opening turns apart. Then come the shallow and the deep.
            let depth = [2, 7].partition_point(|&edge| edge <= unknowns);
            // Products behave differently at 0 and at 1, and the contests end at 200.
            let start = [1, 2, 201].partition_point(|&edge| edge <= game.min());
            let magnitude = if size < 256 { size / 32 * 32 } else { 1 << size.ilog2() };
            let is_past_opening = (depth > 0 && !is_dense) || size <= 4;
            let is_notable_band = start > 1 && NOTABLE_SIZES.map(u64::from).contains(&width);
            // Only the product 0 has so many pairs that a count of them overflows a byte here.
            let fills_a_byte = start == 0 && is_dense && (255..=258).contains(&size);
            let opener = contest.and(Some(game.first()));
            add(true, stratum("rules", rules));
            add(size > 200, stratum("rules, past the contests", rules));
            add(ending != Ending::Open, stratum("turn", (form, ending, unknowns, opener)));
            add(is_past_opening && is_notable(game, scope), stratum("size", (form, size)));
            add(size > 0 && size.is_multiple_of(64), stratum("whole words", (form, ending)));
            add(is_notable_band, stratum("width", width));
            add(fills_a_byte && ending == Ending::Y, stratum("full byte", game));
            add(true, stratum("lower bound", (form, ending, start)));
            add(true, stratum("size and depth", (form, magnitude, depth)));
            add(has_equal_numbers, stratum("equal numbers", (form, depth)));
        }
        Stage::Unanswered if ending == Ending::Impossible => add(true, stratum("rules", rules)),
        Stage::Unanswered => add(true, stratum("empty answer", (form, ending))),
        Stage::JustOver => add(true, stratum("just over", (form, unknowns))),
        Stage::LongOver => {
            let is_far =
                FAR_UNKNOWNS.contains(&unknowns) || unknowns == *scope.all_unknowns().end();
            let turn = if is_far { unknowns } else { unknowns / 32 * 32 };
            add(true, stratum("long over", (form, turn)));
        }
    }
    strata
}

/// Whether the size of `game` is notable, or an end of the scope's range.
pub(super) fn is_notable(game: Game, scope: &Scope) -> bool {
    let sizes = game.max().and(scope.upper_bounds.as_ref()).unwrap_or(&scope.lower_bounds);
    NOTABLE_SIZES.iter().chain([sizes.start(), sizes.end()]).any(|&n| n == contest::size(game))
}
