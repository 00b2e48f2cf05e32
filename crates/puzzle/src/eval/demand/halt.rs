//! Why an evaluation stops short, and what the user is told of it.

use super::views::ViewId;
use super::{Demand, Id};
use crate::error::Fault;
use crate::eval::budget::Task;

pub(super) enum Halt {
    Fault(Fault),
    /// The call stack is deep. Find out first whether this choice is alive at this moment.
    Needs(Id, usize),
    /// The budget is spent, or a view has been searched as far as 64 bits go. Of the views that were
    /// being gone through, it holds the largest.
    GaveUp(Option<ViewId>),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Demand<'_> {
    #[inline]
    pub(super) fn spend(&self, steps: u64) -> Result<(), Halt> {
        if self.budget.allows(steps) { Ok(()) } else { Err(Halt::GaveUp(None)) }
    }

    /// Notes that `halt` came while `view` was being gone through.
    pub(super) fn blame(&self, halt: Halt, view: ViewId) -> Halt {
        let weight = |view| (self.views.may_be_endless(view), self.views.members(view).len());
        match halt {
            Halt::GaveUp(other) if other.is_none_or(|other| weight(other) <= weight(view)) => {
                Halt::GaveUp(Some(view))
            }
            other => other,
        }
    }

    /// The error for a `halt` of the `say` at `moment`.
    pub(super) fn fault(&self, halt: Halt, moment: usize) -> Fault {
        let span = self.timeline.says[moment].span;
        let (message, hint) = Task::OpenDialogue.refusal();
        let view = match halt {
            Halt::Fault(fault) => return fault,
            Halt::GaveUp(Some(view)) => view,
            Halt::GaveUp(None) | Halt::Needs(..) => return span.fault(message, hint),
        };
        let (player, cells) = self.views.owner(view);
        let seen = self.timeline.seen(player, moment).zip(cells).map(|(seen, &cell)| {
            let value = seen.kind.value(cell, &self.model.strings);
            format!("{} = {value}", self.model.source.line(seen.span).text)
        });
        let seen =
            if cells.is_empty() { "nothing".to_owned() } else { Vec::from_iter(seen).join(", ") };
        let question = format!("what {} knows on seeing {seen}", self.model.players[player]);
        if !self.views.may_be_endless(view) {
            return span.fault(format!("{message}, and had got to {question}"), hint);
        }
        span.fault(
            format!("cannot tell {question}: endlessly many choices may fit that"),
            "no choice within the work limit leaves them in doubt, which is no proof; if the players know of a bound, give it in `choose` or `where`",
        )
    }
}
