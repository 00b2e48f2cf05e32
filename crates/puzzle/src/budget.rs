//! Counts work, so that no command runs without end. It counts steps and not time, so a puzzle that
//! is solved once is always solved.
//!
//! A command has one [`Budget`]. Each task draws a [`Share`] of it, up to a limit of its own.

use std::cell::Cell;
use std::rc::Rc;

use crate::error::{Fault, Span};
use crate::limits;

/// The steps that even the last [`Share::trial`] gets.
const SHORTEST_TRIAL: u64 = 5_000;

/// A part of the work that has a limit of its own.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    Candidates,
    Dialogue,
    /// The dialogue, and as much again for the reasons.
    ExplainedDialogue,
    OpenDialogue,
    Answers,
    /// Work whose cost depends on the values: the ranges of quantifiers, and large primes.
    Loops,
}

impl Task {
    pub fn limit(self) -> u64 {
        match self {
            Self::Candidates => limits::ENUMERATION_STEPS,
            Self::Dialogue | Self::Answers => limits::DIALOGUE_STEPS,
            Self::ExplainedDialogue => 2 * limits::DIALOGUE_STEPS,
            Self::OpenDialogue => limits::OPEN_DIALOGUE_STEPS,
            Self::Loops => limits::LOOP_STEPS,
        }
    }

    /// How many of the command's steps one of its own counts for, as it takes that much longer.
    fn weight(self) -> u64 {
        if matches!(self, Self::OpenDialogue) { 4 } else { 1 }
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
            Self::Loops => (
                "testing large primes or going through ranges",
                "shorten the range, or have fewer choices",
            ),
            Self::Answers => (
                "working out the values of `ask`",
                "`ask` for something simpler, or leave fewer candidates",
            ),
        };
        (format!("{work} takes more than {} steps", self.limit()), hint)
    }
}

/// The steps that a command has left. Its clones draw on the same ones.
#[derive(Clone, Default)]
pub(crate) struct Budget(Rc<Cell<u64>>);

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self(Rc::new(steps.into()))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn charge(&self, steps: u64) {
        self.0.update(|left| left.saturating_sub(steps));
    }

    /// Steps for a `task`, and no more than `most`. What it uses is charged when it is dropped.
    pub fn share(&self, task: Task, most: u64) -> Share {
        let share = Share {
            budget: self.clone(),
            task,
            most,
            granted: 0.into(),
            is_short: false.into(),
            left: 0.into(),
            is_spent: false.into(),
            spare: (task.limit().min(most) / 3).into(),
            is_in_trial: false.into(),
        };
        share.draw(most);
        share
    }

    /// The fault of a command that has used all its steps.
    pub fn refusal(span: Span) -> Fault {
        let message =
            format!("all the work together takes more than {} steps", limits::COMMAND_STEPS);
        span.fault(message, "shorten the dialogue, or narrow the ranges").past_limit()
    }
}

pub(crate) struct Share {
    budget: Budget,
    task: Task,
    /// No task may take more steps, whatever its own limit.
    most: u64,
    granted: Cell<u64>,
    /// Whether the budget had less than was asked for.
    is_short: Cell<bool>,
    left: Cell<u64>,
    /// Whether more steps were asked for than were left.
    is_spent: Cell<bool>,
    /// The steps that are left for trials.
    spare: Cell<u64>,
    is_in_trial: Cell<bool>,
}

impl Share {
    /// Charges the budget for what has been used, and draws up to `most` steps anew.
    pub fn draw(&self, most: u64) {
        self.budget.charge((self.granted.get() - self.left.get()) * self.task.weight());
        self.granted.set(self.task.limit().min(most).min(self.budget.left() / self.task.weight()));
        self.is_short.set(self.granted.get() < self.task.limit().min(most));
        self.left.set(self.granted.get());
        self.is_spent.set(false);
    }

    /// A new share for another `task`.
    pub fn for_task(&self, task: Task) -> Self {
        self.budget.share(task, self.most)
    }

    /// Charges for work before it is done, and returns whether it is allowed.
    #[inline]
    pub fn allows(&self, steps: u64) -> bool {
        let is_allowed = self.has(steps);
        self.left.update(|left| left - if is_allowed { steps } else { 0 });
        is_allowed
    }

    /// The same, but it charges nothing.
    #[inline]
    pub fn has(&self, steps: u64) -> bool {
        self.is_spent.update(|is_spent| is_spent || steps > self.left.get());
        !self.is_spent()
    }

    /// Charges for work on the text at `span`, before it is done.
    #[inline]
    pub fn spend(&self, steps: u64, span: Span) -> Result<(), Fault> {
        if self.allows(steps) { Ok(()) } else { Err(self.refusal(span)) }
    }

    #[cold]
    pub fn refusal(&self, span: Span) -> Fault {
        if self.is_short.get() {
            return Budget::refusal(span);
        }
        let (message, hint) = self.task.refusal();
        span.fault(message, hint).past_limit()
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    /// Does work that no answer depends on, and that may therefore fail. It is paid for from a
    /// reserve, of which it gets a part, so that it takes nothing from the rest of the task.
    pub fn trial<T, E>(&self, work: impl FnOnce() -> Result<T, E>) -> Option<T> {
        if self.is_in_trial.replace(true) {
            return work().ok();
        }
        let allowance = (self.spare.get() / 4).max(SHORTEST_TRIAL);
        let (left, is_spent) = (self.left.replace(allowance), self.is_spent.replace(false));
        let outcome = work().ok();
        let used = allowance - self.left.replace(left);
        self.spare.update(|spare| spare.saturating_sub(used));
        self.budget.charge(used * self.task.weight());
        self.is_spent.set(is_spent);
        self.is_in_trial.set(false);
        outcome
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.draw(0);
    }
}
