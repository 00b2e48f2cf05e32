//! Proves that the last `repeat` of an endless game will never drop another candidate.
//!
//! No number of quiet rounds shows that, since a change may be on its way from far off. There are
//! two proofs, and where neither is found the `repeat` just goes on.

use std::ops::ControlFlow;

use sumprod_core::Progress;

use super::halt::Halt;
use super::{Demand, Id, Life};
use crate::eval::budget::{Budget, Task};
use crate::eval::bulk::Bulk;
use crate::eval::evaluator::Evaluator;
use crate::eval::script;
use crate::eval::table::Space;
use crate::model::{Formula, Topic};

/// The volume of the part of the game that the first attempt may play, and that any may.
const FIRST_VOLUME: u64 = 250_000;
const LARGEST_VOLUME: u64 = 16_000_000;

/// The attempts so far.
pub(super) struct Rest {
    /// How many quiet rounds have called for a proof.
    calls: u64,
    /// How far the largest part of the game that has been played goes.
    part_end: i64,
    /// For all the parts.
    budget: Budget,
}

impl Rest {
    pub fn new(most_steps: u64) -> Self {
        Self { calls: 0, part_end: 0, budget: Budget::new(Task::OpenDialogue, most_steps) }
    }
}

impl Demand<'_> {
    /// The latest round has looked no further back than the moment `since`.
    pub(super) fn prove_rest(&mut self, since: usize) -> bool {
        // An attempt follows choices further than the candidates need, so attempts grow rarer.
        self.rest.calls += 1;
        self.rest.calls.is_power_of_two()
            && (self.do_all_last_in_a_part()
                || self.budget.trial(|| self.is_closed(since)) == Some(true))
    }

    /// The first proof, for a dialogue of ignorance alone. More choices only add to ignorance. So a
    /// candidate that lasts for ever in a bounded part of the game does so in the whole.
    fn do_all_last_in_a_part(&mut self) -> bool {
        // The `repeat` is the last statement, so every `say` of the file has been played.
        if !self.timeline.says.iter().all(|said| is_kept_by_more_choices(said.formula, true)) {
            return false;
        }
        let largest =
            self.remaining.ones().flat_map(|row| self.table.cells(row)).max().unwrap_or(0);
        // Each part goes twice as far as the candidates and the last part, and a little more so that
        // the smallest candidates have room too. Any end is sound; a nearer one just proves less.
        let end = largest.max(self.rest.part_end).max(0).saturating_add(8).saturating_mul(2);
        let part = Space::up_to(self.model, end);
        if part.volume() > FIRST_VOLUME.saturating_mul(self.rest.calls.pow(2)).min(LARGEST_VOLUME) {
            return false;
        }
        self.rest.part_end = end;
        let Ok(table) = part.list() else { return false };
        let mut bulk = Bulk::of_table(self.model, table, &self.rest.budget);
        let watcher = &mut |_: &mut dyn Evaluator| Ok(ControlFlow::Continue(()));
        script::play(self.model, &mut bulk, &Progress::default(), watcher).is_ok()
            && self.remaining.ones().all(|row| {
                bulk.remaining().contains(bulk.table().row_of(self.choices.cells.row(row as Id)))
            })
    }

    /// The second proof. It brings each choice that has been asked about `since` a moment up to the
    /// present, and then those that this asks about, and so on. If that ends and drops none, these
    /// choices have borne one another out in a round that changed nothing. They will do just the
    /// same in every later round.
    fn is_closed(&mut self, since: usize) -> Result<bool, Halt> {
        let now = self.timeline.now();
        // Of the first moment, not every witness is kept.
        if since == 0 {
            return Ok(false);
        }
        for _ in 0..self.rest.calls {
            self.spend(self.choices.lives.len() as u64)?;
            let lags =
                |life: &Life| !life.is_dropped && (since..now).contains(&(life.survived as usize));
            let lagging = (0..).zip(&self.choices.lives).filter(|(_, life)| lags(life));
            let lagging = Vec::from_iter(lagging.map(|(id, _)| id));
            if lagging.is_empty() || self.latest_change > since {
                return Ok(self.latest_change <= since);
            }
            for id in lagging {
                self.settle(|this| this.is_alive(id, now))?;
            }
        }
        Ok(false)
    }
}

/// Whether `formula`, once it has this `truth`, keeps it when more choices are alive.
fn is_kept_by_more_choices(formula: &Formula, truth: bool) -> bool {
    match formula {
        Formula::Compare(..) | Formula::Fact(..) => true,
        Formula::Not(part) => is_kept_by_more_choices(part, !truth),
        Formula::All(_) | Formula::Any(_) | Formula::Earlier(..) => {
            formula.parts().iter().all(|part| is_kept_by_more_choices(part, truth))
        }
        // Knowledge can be lost. Ignorance lasts as long as its witness stays one.
        Formula::Knows(..) if truth => false,
        Formula::Knows(_, Topic::Everything | Topic::Values(..), _) => true,
        Formula::Knows(_, Topic::That(part, _), _) => is_kept_by_more_choices(part, false),
        Formula::Knows(_, Topic::Whether(part, _), _) => part.first_mention().is_none(),
    }
}
