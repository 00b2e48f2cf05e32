//! Compares every question of a scope.

use fastrand::Rng;

use super::Checked;
use super::sweep::FAR_UNKNOWNS;
use super::tester::Tester;
use crate::crosscheck::comparison::Routes;

const MOST_QUESTIONS: usize = 10_000_000;

/// So many of the scope's first turns are all asked about. UVa's M goes from 0 to 100.
const FIRST_TURNS: usize = 101;

/// The questions about each game come in random order, on one session.
pub(super) fn ask(tester: &mut Tester, rng: &mut Rng) -> Checked<()> {
    let (plan, scope) = (tester.plan, &tester.plan.scope);
    let turns = scope.turns_among(scope.all_unknowns().take(FIRST_TURNS).chain(FAR_UNKNOWNS));
    let Some(most_games) = MOST_QUESTIONS.checked_div(turns.len() * scope.endings.len()) else {
        return Ok(());
    };
    if scope.games().nth(most_games).is_some() {
        return plan.nothing_compared(
            "an exhaustive check takes ten million questions at most; narrow its `Scope`",
        );
    }
    for game in scope.games() {
        let mut questions = Vec::from_iter(scope.questions(game, &turns));
        questions.retain(|question| tester.wanted(question).is_some());
        rng.shuffle(&mut questions);
        for question in &questions {
            let pairs = tester.ask(question, Routes::All)?;
            tester.report.count_as_case(pairs);
        }
    }
    tester.report.different = tester.report.cases;
    Ok(())
}
