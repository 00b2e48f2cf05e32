//! Plays the statements in order, and unrolls each `repeat`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Context;
use super::evaluator::{Evaluator, Sequel};
use super::timeline::{Said, Sight};
use crate::budget::{Share, Task};
use crate::error::{Fault, Span};
use crate::model::{Action, FormulaId};
use crate::{Line, cost, limits};

/// Is shown the evaluator after each `say`, and returns whether to go on.
pub(crate) type Watcher<'w> = dyn FnMut(&mut dyn Evaluator) -> Result<ControlFlow<()>, Fault> + 'w;

/// Returns the `repeat`s that stopped before their count, since nothing more could change.
pub(crate) fn play(
    Context { model, budget, progress, .. }: Context,
    evaluator: &mut dyn Evaluator,
    watcher: &mut Watcher,
) -> Result<Vec<Line>, Fault> {
    let mut script = Script {
        evaluator,
        watcher,
        memory: model.memory,
        budget: budget.for_task(Task::Dialogue),
        has_seen: vec![false; model.sights],
        sights_played: 0,
        latest_sight: 0,
        rounds: Vec::new(),
        may_stop: false,
        is_over: false,
        settled: BTreeMap::new(),
    };
    progress.begin(model.dialogue.len() as u64);
    for (place, action) in (1..).zip(&model.dialogue) {
        let is_last = place == model.dialogue.len() && model.question().is_plain();
        script.act(action, if is_last { Sequel::Candidates } else { Sequel::Knowledge })?;
        progress.advance(1);
    }
    Ok(script.settled.into_values().collect())
}

struct Script<'s, 'w> {
    evaluator: &'s mut dyn Evaluator,
    watcher: &'s mut Watcher<'w>,
    /// The most `say`s that any formula looks back over.
    memory: usize,
    budget: Share,
    /// For each `sees`, whether it has been played. Playing it again would change nothing.
    has_seen: Vec<bool>,
    sights_played: usize,
    /// The moment of the last of them.
    latest_sight: usize,
    /// The round of each `repeat` that is being played.
    rounds: Vec<u64>,
    /// Whether one of them has no count.
    may_stop: bool,
    is_over: bool,
    /// By line number.
    settled: BTreeMap<usize, Line>,
}

impl Script<'_, '_> {
    fn now(&self) -> usize {
        self.evaluator.timeline().now()
    }

    fn act(&mut self, action: &Action, sequel: Sequel) -> Result<(), Fault> {
        match action {
            _ if self.is_over => Ok(()),
            Action::Sees { sight, span, .. } if self.has_seen[*sight] => {
                self.budget.spend(cost::SKIPPED_SEES, *span)
            }
            Action::Sees { player, sight, values, span } => {
                self.has_seen[*sight] = true;
                (self.sights_played, self.latest_sight) = (self.sights_played + 1, self.now());
                self.evaluator.see(Sight { player: *player, values, span: *span })
            }
            Action::Say { formula, line, span } => self.say(*formula, line, *span),
            Action::Repeat { count, body, line } => self.repeat(*count, body, line, sequel),
        }
    }

    fn say(&mut self, formula: FormulaId, line: &Line, span: Span) -> Result<(), Fault> {
        if self.now() == limits::SAYS {
            let message = format!("the dialogue is still going after {} statements", limits::SAYS);
            let hint =
                if self.may_stop { "give the `repeat` a count" } else { "repeat fewer times" };
            return Err(span.fault(message, hint));
        }
        let line = Line { rounds: self.rounds.clone(), ..line.clone() };
        self.evaluator.say(Said { formula, span, line, may_stop: self.may_stop })?;
        let have_all_stopped = self.may_stop && self.evaluator.remaining().is_clear();
        self.is_over = (self.watcher)(self.evaluator)?.is_break() || have_all_stopped;
        Ok(())
    }

    fn repeat(
        &mut self,
        count: Option<u64>,
        body: &[Action],
        line: &Line,
        sequel: Sequel,
    ) -> Result<(), Fault> {
        self.may_stop |= count.is_none();
        for round in 1..=count.unwrap_or(u64::MAX) {
            let (start, sights_before) = (self.now(), self.sights_played);
            self.rounds.push(round);
            body.iter().try_for_each(|action| self.act(action, Sequel::Knowledge))?;
            self.rounds.pop();
            if self.is_over || Some(round) == count {
                break;
            } else if self.sights_played == sights_before && self.would_recur(start, sequel) {
                self.settled.extend(count.map(|_| (line.number, line.clone())));
                break;
            }
        }
        Ok(())
    }

    /// A round that changed nothing, and saw no change looking back, is followed by its like for
    /// ever. This one began at the moment `start`, and showed nobody anything new.
    fn would_recur(&mut self, start: usize, sequel: Sequel) -> bool {
        let since = start.checked_sub(self.memory).filter(|&since| since >= self.latest_sight);
        self.now() == start || since.is_some_and(|since| self.evaluator.is_at_rest(since, sequel))
    }
}
