//! Picks cases by stratified sampling, and asks each with its neighbour and its follow-ups.

use std::cmp::Reverse;
use std::collections::HashMap;

use fastrand::Rng;

use super::candidates::{self, Candidate};
use super::tester::Tester;
use super::{Checked, Scope, strata, with_bounds};
use crate::{Equal, Game, Question};

/// How many candidates of a stratum are looked at to pick one.
const LOOKED_AT: usize = 8;

/// Compares `count` cases of `scope`.
pub(super) fn run(tester: &mut Tester, scope: &Scope, count: u64, rng: &mut Rng) -> Checked<()> {
    let games = candidates::by_game(scope, tester, rng);
    let (all, game_of): (Vec<Candidate>, Vec<&[Candidate]>) =
        games.iter().flat_map(|game| game.iter().map(move |&one| (one, &game[..]))).unzip();
    let mut cases = stratified_sample(&all, scope, count.min(all.len() as u64) as usize, rng);
    tester.report.different = cases.len() as u64;
    // A strategy that is always wrong then fails at once, with no earlier question to suspect.
    let first = cases.iter().position(|&case| all[case].has_pairs()).unwrap_or(0);
    cases.rotate_left(first);
    for (number, &case) in (0..count).zip(cases.iter().cycle()) {
        let (question, same_game) = (all[case].question, game_of[case]);
        let width = question.game().board().width();
        tester.start_sessions();
        if number > 0 && (width <= 100 || rng.u8(..4) == 0) {
            let neighbour = neighbour(question, rng).filter(|other| scope.contains(other));
            neighbour.map(|neighbour| tester.follow_up(&neighbour)).transpose()?;
        }
        tester.case(&question)?;
        // Without a playout each answer costs a whole game, and only a cache can go wrong.
        let follow_ups = match (width, tester.subject().has_playout) {
            (..=24, true) => rng.u32(8..=70),
            (..=64, true) => 8,
            (_, true) | (..=32, false) => 3,
            (_, false) => 0,
        };
        for _ in 0..follow_ups {
            tester.follow_up(&same_game[rng.usize(..same_game.len())].question)?;
        }
    }
    Ok(())
}

/// `question` with one rule or one bound changed, which a cache may take for the same.
fn neighbour(question: Question, rng: &mut Rng) -> Option<Question> {
    let game = question.game();
    let (min, max, equal, first) = (game.min(), game.max(), game.equal(), game.first());
    let other_equal = if equal == Equal::Allowed { Equal::Forbidden } else { Equal::Allowed };
    let step = if rng.bool() { 1 } else { -1 };
    let game = match rng.u8(..5) {
        0 => Game::new(min, max, other_equal, first),
        1 => Game::new(min, max, equal, first.other()),
        2 => return with_bounds(question, min.checked_add_signed(step)?, max),
        3 => return with_bounds(question, min, Some(max?.checked_add_signed(step)?)),
        _ => return with_bounds(question, min, max.xor(game.board().numbers().last())),
    };
    Question::from_parts(game.ok()?, question.unknowns(), question.ending()).ok()
}

/// The indices of `count` different candidates, picked in rounds. In each round every stratum gets
/// one, unless a case that was picked for another is in it too. So rare strata, such as the deepest
/// games, get as many as common ones. They also come first, for the sake of a short run.
fn stratified_sample(all: &[Candidate], scope: &Scope, count: usize, rng: &mut Rng) -> Vec<usize> {
    let (mut numbers, mut members) = (HashMap::new(), Vec::<Vec<usize>>::new());
    let mut strata_of = vec![Vec::new(); all.len()];
    for (index, candidate) in all.iter().enumerate() {
        for stratum in strata::of(candidate, scope) {
            let number = *numbers.entry(stratum).or_insert(members.len());
            members.resize(numbers.len(), Vec::new());
            members[number].push(index);
            strata_of[index].push(number);
        }
    }
    members.iter_mut().for_each(|members| rng.shuffle(members));
    let mut order = Vec::from_iter(0..members.len());
    rng.shuffle(&mut order);
    order.sort_by_key(|&stratum| members[stratum].len().ilog2());

    let (mut is_picked, mut served) = (vec![false; all.len()], vec![0; members.len()]);
    let turns = (0..).flat_map(|round| order.iter().map(move |&stratum| (round, stratum)));
    let picks = turns.filter_map(|(round, stratum)| {
        while members[stratum].pop_if(|index| is_picked[*index]).is_some() {}
        let unpicked = members[stratum].iter().rev().filter(|&&index| !is_picked[index]);
        // The best serves the most strata that still wait, and then has the cheapest game.
        let &best = unpicked.take_while(|_| served[stratum] <= round).take(LOOKED_AT).max_by_key(
            |&&index| {
                let waiting = strata_of[index].iter().filter(|&&other| served[other] <= round);
                (waiting.count(), Reverse(all[index].question.game().board().width()))
            },
        )?;
        is_picked[best] = true;
        strata_of[best].iter().for_each(|&other| served[other] += 1);
        Some(best)
    });
    picks.take(count).collect()
}
