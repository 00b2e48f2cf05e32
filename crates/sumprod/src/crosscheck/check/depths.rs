//! Asks about small games: every question of the tiniest, and then cases of every depth.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Checked;
use super::sweep::{self, Stage};
use super::tester::Tester;
use crate::Question;
use crate::contest::ContestForm;
use crate::crosscheck::comparison::Routes;

/// The tiniest games have no larger bound.
const LARGEST_TINY: u32 = 6;

pub(super) fn ask_tiniest_games(tester: &mut Tester, rng: &mut Rng) -> Checked<()> {
    let scope = &tester.plan.scope;
    let maxes = |min| (min..=LARGEST_TINY).map(Some).chain([None]).map(move |max| (min, max));
    for game in (0..=LARGEST_TINY).flat_map(maxes).flat_map(|(min, max)| scope.games_on(min, max)) {
        let mut played = sweep::play(game, scope);
        played.retain(|&(_, stage)| stage != Stage::LongOver);
        rng.shuffle(&mut played);
        played.iter().try_for_each(|(question, _)| tester.ask(question, Routes::All).map(drop))?;
    }
    Ok(())
}

/// Takes `count` cases from the cells in turn. There is a cell for each turn and ending, so the rare deep
/// games get as many as the common ones. Cases repeat only once all have been asked.
pub(super) fn ask_cases(
    tester: &mut Tester,
    swept: &[(Question, Stage)],
    count: u64,
    rng: &mut Rng,
) -> Checked<()> {
    let mut cells = BTreeMap::<_, Vec<Question>>::new();
    for &(question, stage) in swept {
        // Each contest has cells of its own, however few of all questions are in its form.
        let contest = ContestForm::of(&question).map(|_| question.game().first() as u8);
        let form = (contest, question.game().max().is_some());
        let answered = (stage == Stage::Answered).then_some(question.ending() as u8);
        let is_far = stage == Stage::LongOver;
        cells.entry((question.unknowns(), form, answered, is_far)).or_default().push(question);
    }
    // A case's place in its cell decides when it is due. Empty answers prove less, and come less often.
    let mut cases = Vec::new();
    for ((.., answered, _), mut cell) in cells {
        // Small games are quicker, and the cells of size take care of large ones.
        cell.sort_by_cached_key(|q| q.game().board().width().saturating_mul(rng.u64(1..1 << 20)));
        let pace = if answered.is_some() { 1 } else { 4 };
        cases.extend((0..).step_by(pace).zip(cell).map(|(due, case)| (due, rng.u32(..), case)));
    }
    cases.sort_unstable_by_key(|&(due, lot, _)| (due, lot));
    tester.report.different = count.min(cases.len() as u64);
    for (_, (.., case)) in (0..count).zip(cases.iter().cycle()) {
        let pairs = tester.ask_among_others(case, rng)?;
        tester.report.count_as_case(pairs);
    }
    Ok(())
}
