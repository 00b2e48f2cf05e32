//! Proves that the last `repeat` of an endless game will never drop another candidate.
//!
//! No number of quiet rounds shows that, since a change may be on its way from far off. There are
//! two proofs, and where neither is found the `repeat` just goes on.

use std::ops::ControlFlow;

use sumprod_core::Progress;

use super::choices::{ChoiceId, Life};
use super::halt::{self, Halt};
use super::reasoner::Reasoner;
use crate::budget::{Share, Task};
use crate::eval::bulk::Bulk;
use crate::eval::evaluator::Evaluator;
use crate::eval::table::{Rows, Space};
use crate::eval::{Context, script};
use crate::model::{Arena, Formula, FormulaId, Topic};

/// The volume of the part of the game that the first attempt may play, and that any may.
const FIRST_VOLUME: u64 = 250_000;
const LARGEST_VOLUME: u64 = 16_000_000;

/// The attempts so far.
pub(super) struct RestProver {
    /// How many quiet rounds have called for a proof.
    calls: u64,
    /// How far the largest part of the game that has been played goes.
    part_end: i64,
    /// For all the parts.
    budget: Share,
}

impl RestProver {
    pub fn new(budget: &Share) -> Self {
        Self { calls: 0, part_end: 0, budget: budget.for_task(Task::OpenDialogue) }
    }

    /// For the `remaining` candidates, after a round that looked no further back than `since`.
    pub fn prove(&mut self, reasoner: &mut Reasoner, remaining: &Rows, since: usize) -> bool {
        // An attempt follows choices further than the candidates need, so attempts grow rarer.
        self.calls += 1;
        self.calls.is_power_of_two()
            && (self.do_all_last_in_a_part(reasoner, remaining)
                || reasoner.budget.trial(|| self.is_closed(reasoner, since)) == Some(true))
    }

    /// The first proof, for a dialogue of ignorance alone. More choices only add to ignorance. So a
    /// candidate that lasts for ever in a bounded part of the game does so in the whole.
    fn do_all_last_in_a_part(&mut self, reasoner: &Reasoner, remaining: &Rows) -> bool {
        // The `repeat` is the last statement, so every `say` of the file has been played.
        let (model, says) = (reasoner.model, &reasoner.views.timeline.says);
        if !says.iter().all(|said| is_kept_by_more_choices(&model.arena, said.formula, true)) {
            return false;
        }
        let candidates = || remaining.ones().map(|row| reasoner.choices.cells(row as ChoiceId));
        let largest = candidates().flatten().copied().max().unwrap_or(0);
        // Each part goes twice as far as the candidates and the last part, and a little more so that
        // the smallest candidates have room too. Any end is sound; a nearer one just proves less.
        let end = largest.max(self.part_end).max(0).saturating_add(8).saturating_mul(2);
        let part = Space::up_to(model, end);
        if part.volume() > FIRST_VOLUME.saturating_mul(self.calls.pow(2)).min(LARGEST_VOLUME) {
            return false;
        }
        self.part_end = end;
        let Ok(table) = part.list(&self.budget) else { return false };
        let context =
            Context { model, budget: &self.budget, progress: &Progress::default(), held: 0 };
        let mut bulk = Bulk::of_table(context, table);
        script::play(context, &mut bulk, &mut |_| Ok(ControlFlow::Continue(()))).is_ok()
            && candidates().all(|cells| bulk.remaining().contains(bulk.table().row_of(cells)))
    }

    /// The second proof. It brings each choice that has been asked about `since` a moment up to the
    /// present, and then those that this asks about, and so on. If that ends and drops none, these
    /// choices have borne one another out in a round that changed nothing. They will do just the
    /// same in every later round.
    fn is_closed(&self, reasoner: &mut Reasoner, since: usize) -> Result<bool, Halt> {
        let now = reasoner.views.timeline.now();
        // Of the first moment, not every witness is kept.
        if since == 0 {
            return Ok(false);
        }
        for _ in 0..self.calls {
            halt::spend(reasoner.budget, reasoner.choices.lives.len() as u64)?;
            let lags =
                |life: &Life| !life.is_dropped && (since..now).contains(&(life.survived as usize));
            let lagging = (0..).zip(&reasoner.choices.lives).filter(|(_, life)| lags(life));
            let lagging = Vec::from_iter(lagging.map(|(id, _)| id));
            if lagging.is_empty() || reasoner.choices.latest_drop > since {
                return Ok(reasoner.choices.latest_drop <= since);
            }
            for id in lagging {
                reasoner.settle(|this| this.is_alive(id, now))?;
            }
        }
        Ok(false)
    }
}

/// Whether `formula`, once it has this `truth`, keeps it when more choices are alive.
fn is_kept_by_more_choices(arena: &Arena, formula: FormulaId, truth: bool) -> bool {
    let is_kept = |part, truth| is_kept_by_more_choices(arena, part, truth);
    match arena[formula] {
        Formula::Compare(..) => formula.extent(arena).is_plain(),
        Formula::Not(part) => is_kept(part, !truth),
        Formula::Noted(..) | Formula::All(_) | Formula::Any(_) | Formula::Earlier(..) => {
            arena[formula].parts().iter().all(|&part| is_kept(part, truth))
        }
        // Knowledge can be lost. Ignorance lasts as long as its witness stays one.
        Formula::Knows(..) if truth => false,
        Formula::Knows(_, topic, _) => match arena[topic] {
            Topic::That(part, _) => is_kept(part, false),
            Topic::Everything | Topic::Values(..) | Topic::Whether(..) => {
                topic.extent(arena).is_plain()
            }
        },
    }
}
