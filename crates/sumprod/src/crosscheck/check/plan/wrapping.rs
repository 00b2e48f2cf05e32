//! The part of a plan that makes a counter of calls or games wrap while it still matters.
//!
//! A strategy may stamp the entries of a table with the number of its call, and so never clear the table.
//! Once the stamp wraps, an old entry looks new. That shows only if nothing has written the entry since.
//!
//! So a *run* goes down through ever smaller games, each of which is the last to write some entries. It
//! then stays with the tiniest games, until the counter has come round to a stamp from the way down. The
//! next game is the largest again, and reads all those entries.

use super::dice::Dice;
use crate::crosscheck::check::claim::Claim;
use crate::crosscheck::check::games::{rules, work};
use crate::crosscheck::check::played::Played;
use crate::{Ending, Question};

/// After how many calls a counter may wrap, and how many runs are made for that.
const RUNS: [(u32, u32); 2] = [(1 << 8, 8), (1 << 16, 1)];

/// How many games a run has, and how many of those are the tiniest, with which it stays.
const GAMES: usize = 64;
const TINIEST: usize = 4;

/// The work that each case buys for the runs of one length.
const WORK_PER_CASE: u64 = 20_000;

pub fn runs(claim: &Claim, cases: u64, dice: &mut Dice) -> Vec<Question> {
    let ladder = ladder(&claim.small_games);
    let (tiniest, larger) = ladder.split_at(ladder.len().min(TINIEST));
    let Some(&largest) = larger.last() else { return Vec::new() };
    let mut questions = Vec::new();
    for (period, count) in RUNS {
        let mut allowance = cases.saturating_mul(WORK_PER_CASE);
        for _ in 0..count {
            // The game after this run gets the stamp of this game on the way down.
            let step_on_the_way = dice.number(0..=larger.len() as u32 - 1);
            let calls = larger.iter().rev().chain(tiniest.iter().cycle());
            let run = Vec::from_iter(calls.copied().take((period + step_on_the_way) as usize));
            let cost = run.iter().map(|q| work(q.game())).fold(0, u64::saturating_add);
            let Some(left) = allowance.checked_sub(cost) else { break };
            allowance = left;
            questions.extend(run);
        }
    }
    if !questions.is_empty() {
        questions.push(largest);
    }
    questions
}

/// A question about each of the least games that differ only in size, ascending.
fn ladder(small_games: &[Played]) -> Vec<Question> {
    let Some(first) = small_games.first().map(|played| played.game) else { return Vec::new() };
    let is_alike = |played: &&Played| {
        let lower_bound = |game: crate::Game| game.max().map(|_| game.min());
        rules(played.game) == rules(first) && lower_bound(played.game) == lower_bound(first)
    };
    small_games.iter().filter(is_alike).filter_map(most_sensitive).take(GAMES).collect()
}

/// The question whose answer one wrong entry is most likely to change. The product player's first `Y` rests
/// on the count of every product. Failing that, the deepest answer rests on most.
fn most_sensitive(played: &Played) -> Option<Question> {
    let on_every_product = |q: &&Question| q.is_dense() && q.ending() == Ending::Y;
    played.answered.iter().find(on_every_product).or(played.answered.last()).copied()
}
