//! Why an evaluation stops short, and what the user is told of it.

use super::views::ViewId;
use super::{Demand, Id};
use crate::arithmetic;
use crate::error::Fault;
use crate::eval::budget::Task;
use crate::eval::timeline::Said;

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
        let Said { span, may_stop, .. } = self.timeline.says[moment];
        let (message, mut hint) = Task::OpenDialogue.refusal();
        if may_stop {
            hint = "some candidate stops late, or never stops but that could not be proved; give the `repeat` a count";
        }
        let view = match halt {
            // The advice for a bounded game would make this one another.
            Halt::Fault(mut fault) if fault.error.hint == arithmetic::OVERFLOW_HINT => {
                fault.error.message += ", in a choice that some player has to think of";
                fault.error.hint = format!("values must fit in 64 bits, and {hint}");
                return fault;
            }
            Halt::Fault(fault) => return fault,
            Halt::GaveUp(Some(view)) => view,
            Halt::GaveUp(None) | Halt::Needs(..) => {
                return span.fault(message, hint).out_of_steps();
            }
        };
        let (player, cells) = self.views.owner(view);
        let seen = self.timeline.seen(player, moment).zip(cells).map(|(seen, &cell)| {
            let value = seen.kind.value(cell, &self.model.strings);
            format!("{} = {value}", self.model.source.line(seen.span).text)
        });
        let seen = Some(Vec::from_iter(seen).join(", ")).filter(|seen| !seen.is_empty());
        let seen = seen.as_deref().unwrap_or("nothing");
        let question = format!("what {} knows on seeing {seen}", self.model.players[player]);
        if !self.views.may_be_endless(view) {
            return span
                .fault(format!("{message}, and had got to {question}"), hint)
                .out_of_steps();
        }
        span.fault(
            format!("cannot tell {question}: endlessly many choices may fit that"),
            "no choice within the work limit leaves them in doubt, which is no proof; if the players know of a bound, give it in `choose` or `where`",
        )
    }
}
