//! Counts work, so that no puzzle runs without end. It counts steps and not time, so a puzzle that
//! is solved once is always solved.

use std::cell::Cell;

use crate::error::{Fault, Span};
use crate::limits;

/// The steps that even the last [`Budget::trial`] gets.
const SHORTEST_TRIAL: u64 = 5_000;

/// A part of the work that has a limit of its own.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Candidates,
    Dialogue,
    /// The dialogue, and as much again for the reasons.
    ExplainedDialogue,
    OpenDialogue,
    Answers,
}

impl Task {
    pub fn limit(self) -> u64 {
        match self {
            Self::Candidates => limits::ENUMERATION_STEPS,
            Self::Dialogue | Self::Answers => limits::DIALOGUE_STEPS,
            Self::ExplainedDialogue => 2 * limits::DIALOGUE_STEPS,
            Self::OpenDialogue => limits::OPEN_DIALOGUE_STEPS,
        }
    }

    /// The message and the hint for passing the limit.
    pub fn refusal(self) -> (String, &'static str) {
        let shorten = "shorten the dialogue, or narrow the ranges";
        let (work, hint) = match self {
            Self::Candidates => (
                "finding the candidates",
                "narrow the ranges, or add a `where` on the first variables",
            ),
            Self::Dialogue => ("the dialogue", shorten),
            Self::ExplainedDialogue => ("explaining the dialogue", shorten),
            Self::OpenDialogue => (
                "the dialogue",
                "each `say` reaches more choices; shorten the dialogue, or narrow `secretly`",
            ),
            Self::Answers => (
                "working out the values of `ask`",
                "`ask` for something simpler, or leave fewer candidates",
            ),
        };
        (format!("{work} takes more than {} steps", self.limit()), hint)
    }
}

pub(super) struct Budget {
    task: Task,
    /// No task may take more steps, whatever its own limit.
    most: u64,
    /// The steps that are left, or `None` once more were asked for.
    left: Cell<Option<u64>>,
    /// The steps that are left for trials.
    spare: Cell<u64>,
    is_in_trial: Cell<bool>,
}

impl Budget {
    pub fn new(task: Task, most: u64) -> Self {
        let limit = task.limit().min(most);
        let (left, spare) = (Some(limit).into(), (limit / 3).into());
        Self { task, most, left, spare, is_in_trial: false.into() }
    }

    /// A new budget for another `task`.
    pub fn for_task(&self, task: Task) -> Self {
        Self::new(task, self.most)
    }

    /// Charges for work before it is done, and returns whether it is allowed.
    #[inline]
    pub fn allows(&self, steps: u64) -> bool {
        self.left.set(self.left.get().and_then(|left| left.checked_sub(steps)));
        !self.is_spent()
    }

    /// Charges for work on the text at `span`, before it is done.
    #[inline]
    pub fn spend(&self, steps: u64, span: Span) -> Result<(), Fault> {
        if self.allows(steps) {
            return Ok(());
        }
        let (message, hint) = self.task.refusal();
        Err(span.fault(message, hint).past_limit())
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left.get().is_none()
    }

    /// Does work that no answer depends on, and that may therefore fail. It is paid for from a
    /// reserve, of which it gets a part, so that it takes nothing from the real work.
    pub fn trial<T, E>(&self, work: impl FnOnce() -> Result<T, E>) -> Option<T> {
        if self.is_in_trial.replace(true) {
            return work().ok();
        }
        let allowance = (self.spare.get() / 4).max(SHORTEST_TRIAL);
        let left = self.left.replace(Some(allowance));
        let outcome = work().ok();
        let spent = allowance - self.left.replace(left).unwrap_or(0);
        self.spare.set(self.spare.get().saturating_sub(spent));
        self.is_in_trial.set(false);
        outcome
    }
}
