//! What makes a question worth asking.
//!
//! A group holds the questions that would expose one kind of mistake. A question is in several.

use std::sync::LazyLock;

use super::Scope;
use super::survey::{Candidate, Stage};
use crate::{Ending, Equal, Game, Player, Question};

/// Counts of `N`s, past the end of nearly every game, at which a program may go wrong: the ends of
/// the contests' ranges, a word full of turns, and integers that wrap around to a turn with an
/// answer.
pub(super) const FAR_UNKNOWNS: [u64; 13] =
    [15, 16, 64, 65, 100, 101, 256, 258, 1 << 16, (1 << 16) + 2, 1 << 32, (1 << 32) + 2, u64::MAX];

/// The bounds and widths at which a program may go wrong: the very least, and those on and beside
/// the contests' limit, a whole number of words, or a power of two.
pub(super) static LANDMARKS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let edges = [192, 200].into_iter().chain((5..=16).map(|bits| 1 << bits));
    (0..=4).chain(edges.flat_map(|edge| [edge - 1, edge, edge + 1])).collect()
});

/// The upper bound of a game, or the lower bound of one that has none: a contest's N or s.
pub(super) fn size(game: Game) -> u32 {
    game.max().unwrap_or(game.min())
}

/// The form of a question. The contests are families of their own so that each gets its share of
/// cases, however few of all questions are theirs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Uva,
    Bjoi,
    OtherBounded,
    OtherUnbounded,
}

impl Family {
    pub fn of(question: &Question) -> Self {
        let game = question.game();
        match (game.min(), game.max(), game.equal(), game.first(), question.ending()) {
            (1, Some(_), Equal::Forbidden, Player::Sum, Ending::Y) => Self::Uva,
            (1.., None, Equal::Allowed, _, Ending::YY) if question.unknowns() >= 2 => Self::Bjoi,
            (_, Some(_), ..) => Self::OtherBounded,
            (_, None, ..) => Self::OtherUnbounded,
        }
    }

    pub fn is_contest(self) -> bool {
        matches!(self, Self::Uva | Self::Bjoi)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Group {
    /// One question, whose size and count of `N`s are both at an end of its contest's range.
    Corner(Question),
    /// The same rules and ending.
    Rules { equal: Equal, first: Player, ending: Ending, family: Family, is_dense: bool },
    /// The same again, with an answer, in a game past the contests' sizes.
    LargeRules { equal: Equal, first: Player, ending: Ending, family: Family, is_dense: bool },
    /// They have an answer, after this many `N`s. A contest's are also told apart by who opens.
    Depth { family: Family, ending: Ending, unknowns: u64, first: Option<Player> },
    /// They have an answer, and this landmark or end of the scope as their size. Past the very
    /// least sizes, they go beyond the opening turns.
    Size { family: Family, size: u32 },
    /// They have an answer, and a size that fills whole words.
    WholeWords { family: Family, ending: Ending },
    /// They have an answer, and this landmark as the width of a range that starts past 1.
    Width(u64),
    /// They have an answer, and alike lower bounds. At 0 and 1 products behave differently.
    Start { family: Family, ending: Ending, min_band: u32 },
    /// They have an answer, and are alike in size and in depth. Some mistakes need both.
    Region { family: Family, size_band: u32, depth_band: u8 },
    /// Their answer has a pair of equal numbers, and they are alike in depth.
    EqualNumbers { family: Family, depth_band: u8 },
    /// The game is not over, but nothing fits.
    Empty { family: Family, ending: Ending },
    /// The game has only just ended, after this many turns.
    JustOver { family: Family, unknowns: u64 },
    /// The game ended long ago. The count is one of [`FAR_UNKNOWNS`], or rounded down.
    LongOver { family: Family, unknowns: u64 },
}

/// The groups that a candidate is in.
pub(super) fn of(candidate: &Candidate, scope: &Scope) -> Vec<Group> {
    let question = candidate.question;
    let (game, unknowns, ending) = (question.game(), question.unknowns(), question.ending());
    let (family, size) = (Family::of(&question), size(game));
    let (equal, first, is_dense) = (game.equal(), game.first(), question.is_dense());
    let rules = Group::Rules { equal, first, ending, family, is_dense };
    let mut groups = Vec::from_iter(is_corner(&question).then_some(Group::Corner(question)));
    match candidate.stage {
        Stage::Answered { has_equal_numbers } => {
            let (width, depth_band) = (game.board().width(), depth_band(unknowns));
            let is_landmark_band =
                game.min() > 1 && LANDMARKS.iter().any(|&landmark| width == landmark.into());
            let is_deep_enough = (depth_band > 0 && !is_dense) || size <= 4;
            let opener = family.is_contest().then_some(first);
            let conditional = [
                (true, rules),
                (size > 200, Group::LargeRules { equal, first, ending, family, is_dense }),
                (ending != Ending::Open, Group::Depth { family, ending, unknowns, first: opener }),
                (is_deep_enough && is_notable(game, scope), Group::Size { family, size }),
                (size > 0 && size.is_multiple_of(64), Group::WholeWords { family, ending }),
                (is_landmark_band, Group::Width(width)),
                (true, Group::Start { family, ending, min_band: min_band(game.min()) }),
                (true, Group::Region { family, size_band: size_band(size), depth_band }),
                (has_equal_numbers, Group::EqualNumbers { family, depth_band }),
            ];
            groups.extend(conditional.into_iter().filter(|(is_in, _)| *is_in).map(|(_, g)| g));
        }
        Stage::Unanswered if ending == Ending::Impossible => groups.push(rules),
        Stage::Unanswered => groups.push(Group::Empty { family, ending }),
        Stage::JustOver => groups.push(Group::JustOver { family, unknowns }),
        Stage::LongOver => {
            let is_exact =
                FAR_UNKNOWNS.contains(&unknowns) || unknowns == *scope.all_unknowns().end();
            let unknowns = if is_exact { unknowns } else { unknowns / 32 * 32 };
            groups.push(Group::LongOver { family, unknowns });
        }
    }
    groups
}

/// Whether the size of `game` is a landmark, or an end of the scope's range.
pub(super) fn is_notable(game: Game, scope: &Scope) -> bool {
    let sizes = game.max().and(scope.upper_bounds.as_ref()).unwrap_or(&scope.lower_bounds);
    LANDMARKS.contains(&size(game)) || [*sizes.start(), *sizes.end()].contains(&size(game))
}

fn is_corner(question: &Question) -> bool {
    let (sizes, unknowns) = match Family::of(question) {
        Family::Uva => ([2, 200], [0, 100]),
        Family::Bjoi => ([1, 200], [2, 15]),
        Family::OtherBounded | Family::OtherUnbounded => return false,
    };
    sizes.contains(&size(question.game())) && unknowns.contains(&question.unknowns())
}

/// Up to 256 the bands are even. From there on each doubles.
fn size_band(size: u32) -> u32 {
    if size < 256 { size / 32 * 32 } else { 1 << size.ilog2() }
}

/// 0, 1, inside the contests' range, and past it.
fn min_band(min: u32) -> u32 {
    match min {
        0 | 1 => min,
        2..=200 => 2,
        201.. => 201,
    }
}

/// The opening turns, which programs treat apart, and then the shallow and the deep.
fn depth_band(unknowns: u64) -> u8 {
    match unknowns {
        0..=1 => 0,
        2..=6 => 1,
        7.. => 2,
    }
}
