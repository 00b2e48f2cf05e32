//! Plays the statements in order.

use std::rc::Rc;

use sumprod_core::Progress;

use super::budget::Budget;
use super::columns::Column;
use super::rows;
use super::truth::{State, Truth};
use super::view::View;
use crate::error::Fault;
use crate::model::{Action, Formula, Model};
use crate::{Line, Step, limits};

/// Is shown each `say` just before it takes effect, and returns whether to go on.
pub(super) type Watcher<'w> = dyn FnMut(Truth, &Formula) -> Result<bool, Fault> + 'w;

pub(super) struct Dialogue<'a> {
    model: &'a Model<'a>,
    columns: &'a [Column<'a>],
    budget: Budget,
    /// The first moment, as many of the latest as `previously` can reach, and the present.
    states: Vec<State<'a>>,
    /// For each `sees`, whether it has been played. Playing it again would change nothing.
    has_seen: Vec<bool>,
    /// How many statements have changed the state.
    changes: u64,
    /// How many `say`s have been played since the last of them.
    quiet: usize,
    /// The round of each `repeat` that is being played.
    rounds: Vec<u64>,
    is_stopped: bool,
    pub steps: Vec<Step>,
    pub settled: Vec<Line>,
}

impl<'a> Dialogue<'a> {
    pub fn new(model: &'a Model<'a>, columns: &'a [Column<'a>], count: usize) -> Self {
        let blind = Rc::new(View::blind(count));
        let views = vec![blind; model.players.len()];
        Self {
            model,
            columns,
            budget: Budget::for_dialogue(),
            states: vec![State {
                alive: rows::all(count).into(),
                views: views.into(),
                before: None,
            }],
            has_seen: vec![false; model.sights],
            changes: 0,
            quiet: 0,
            rounds: Vec::new(),
            is_stopped: false,
            steps: Vec::new(),
            settled: Vec::new(),
        }
    }

    pub fn now(&self) -> &State<'a> {
        &self.states[self.states.len() - 1]
    }

    pub fn play(&mut self, progress: &Progress, watcher: &mut Watcher) -> Result<(), Fault> {
        progress.begin(self.model.dialogue.len() as u64);
        for action in &self.model.dialogue {
            self.act(action, watcher)?;
            progress.advance(1);
        }
        Ok(())
    }

    fn act(&mut self, action: &'a Action, watcher: &mut Watcher) -> Result<(), Fault> {
        let last = self.states.len() - 1;
        match action {
            _ if self.is_stopped => {}
            Action::Sees { sight, span, .. } if self.has_seen[*sight] => {
                self.budget.spend(8, *span)?
            }
            Action::Sees { player, sight, values, span } => {
                let State { alive, views, .. } = &mut self.states[last];
                self.budget.spend((alive.len() + 8 * views.len()) as u64, *span)?;
                let old = &views[*player];
                let mut view =
                    if old.seen.is_empty() { View::blind(alive.len()) } else { View::clone(old) };
                values
                    .iter()
                    .try_for_each(|value| view.see(value, self.columns, alive, &self.budget))?;
                Rc::make_mut(views)[*player] = view.into();
                (self.has_seen[*sight], self.changes, self.quiet) = (true, self.changes + 1, 0);
            }
            Action::Say { formula, line, span } => {
                if self.steps.len() == limits::SAYS {
                    let message =
                        format!("the dialogue is still going after {} statements", limits::SAYS);
                    return Err(span.fault(message, "repeat fewer times"));
                }
                let line = Line { rounds: self.rounds.clone(), ..line.clone() };
                self.states[last].before = Some(line.clone());
                let truth = Truth {
                    columns: self.columns,
                    states: &self.states,
                    budget: &self.budget,
                    span: *span,
                };
                self.is_stopped = !watcher(truth, formula)?;
                let alive = truth.holds(formula, &self.now().alive)?;
                if alive == *self.now().alive {
                    self.quiet += 1;
                } else {
                    (self.changes, self.quiet) = (self.changes + 1, 0);
                }
                self.steps.push(Step { line, remaining: alive.count_ones(..) as u64 });
                self.states.push(State {
                    alive: alive.into(),
                    views: self.now().views.clone(),
                    before: None,
                });
                if self.states.len() > self.model.memory + 2 {
                    self.states.remove(1);
                }
            }
            Action::Repeat { count, body, line } => {
                for round in 1..=*count {
                    let (changes, steps) = (self.changes, self.steps.len());
                    let was_at_rest = self.quiet >= self.model.memory;
                    self.rounds.push(round);
                    body.iter().try_for_each(|action| self.act(action, watcher))?;
                    self.rounds.pop();
                    // A round that changed nothing, and saw no change looking back, will recur.
                    let will_recur =
                        self.changes == changes && (was_at_rest || self.steps.len() == steps);
                    if round < *count && (will_recur || self.is_stopped) {
                        if let Err(place) =
                            self.settled.binary_search_by_key(&line.number, |line| line.number)
                        {
                            self.settled.insert(place, line.clone());
                        }
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
