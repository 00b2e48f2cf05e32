//! Compares every question of a scope.

use fastrand::Rng;

use super::strata::FAR_UNKNOWNS;
use super::tester::Tester;
use super::{Checked, Scope, limits};

const MOST_QUESTIONS: usize = 10_000_000;
pub(super) const TOO_LARGE: &str =
    "an exhaustive check takes ten million questions at most; narrow its `Scope`";

/// The counts of `N`s to ask about: the first 101, as in UVa, and the far ones.
fn turns(scope: &Scope) -> Vec<u64> {
    scope.turns_among(scope.all_unknowns().take(101).chain(FAR_UNKNOWNS))
}

pub(super) fn is_too_large(scope: &Scope) -> bool {
    let most_games = MOST_QUESTIONS.checked_div(turns(scope).len() * scope.endings.len());
    most_games.is_some_and(|most| scope.games().nth(most).is_some())
}

/// The questions about each game come in random order, on one session.
pub(super) fn run(tester: &mut Tester, scope: &Scope, rng: &mut Rng) -> Checked<()> {
    let turns = turns(scope);
    for game in scope.games().take_while(|_| !turns.is_empty() && !scope.endings.is_empty()) {
        let mut questions = Vec::from_iter(turns.iter().flat_map(|&n| scope.questions(game, n)));
        rng.shuffle(&mut questions);
        tester.start_sessions();
        for question in &questions {
            if tester.admits(question) {
                tester.case(question)?;
            }
        }
    }
    tester.report.different = tester.report.cases;
    limits::find(tester)
}
