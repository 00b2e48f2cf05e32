//! Why an evaluation stops short, and what the user is told of it.

use super::choices::ChoiceId;
use super::views::{ViewId, Views};
use crate::arithmetic;
use crate::budget::{Share, Task};
use crate::error::{Cause, Fault};
use crate::model::Model;

pub(super) enum Halt {
    Fault(Fault),
    /// The call stack is deep. Find out first whether this choice is alive at this moment.
    Needs(ChoiceId, usize),
    /// The budget is spent, or a view has been searched as far as 64 bits go. Of the views that were
    /// being gone through, it holds the largest.
    GaveUp(Option<ViewId>),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

#[inline]
pub(super) fn spend(budget: &Share, steps: u64) -> Result<(), Halt> {
    if budget.allows(steps) { Ok(()) } else { Err(Halt::GaveUp(None)) }
}

impl Halt {
    /// Notes that it came while `view` was being gone through.
    pub fn blaming(self, views: &Views, view: ViewId) -> Self {
        let weight = |view| (views.may_be_endless(view), views.members(view).len());
        match self {
            Self::GaveUp(other) if other.is_none_or(|other| weight(other) <= weight(view)) => {
                Self::GaveUp(Some(view))
            }
            Self::Fault(fault) if fault.cause == Cause::PastLimit && views.may_be_endless(view) => {
                Self::GaveUp(Some(view))
            }
            other => other,
        }
    }

    /// The error, if it came from the `say` at `moment`, or from `ask` after the last.
    pub fn into_fault(self, model: &Model, views: &Views, moment: usize) -> Fault {
        let said = views.timeline.says.get(moment);
        let (span, may_stop) = said.map_or((model.asked[0].span, false), |s| (s.span, s.may_stop));
        let (message, mut hint) = Task::OpenDialogue.refusal();
        if may_stop {
            hint = "some candidate stops late, or never stops but that could not be proved; give the `repeat` a count";
        }
        let view = match self {
            // The advice for a bounded game would make this one another.
            Self::Fault(mut fault) if fault.error.hint == arithmetic::OVERFLOW_HINT => {
                fault.error.message += ", in a choice that some player has to think of";
                fault.error.hint = format!("values must fit in 64 bits, and {hint}");
                return fault;
            }
            Self::Fault(fault) => return fault,
            Self::GaveUp(Some(view)) => view,
            Self::GaveUp(None) | Self::Needs(..) => {
                return span.fault(message, hint).past_limit();
            }
        };
        let (player, cells) = (views.key_of(view).player, views.seen_in(view));
        let seen = views.timeline.seen(player, moment).zip(cells).map(|(seen, &cell)| {
            let value = seen.kind.value(cell, &model.strings);
            format!("{} = {value}", model.source.line(seen.span).text)
        });
        let seen = Some(Vec::from_iter(seen).join(", ")).filter(|seen| !seen.is_empty());
        let seen = seen.as_deref().unwrap_or("nothing");
        let question = format!("what {} knows on seeing {seen}", model.players[player]);
        if !views.may_be_endless(view) {
            return span.fault(format!("{message}, and had got to {question}"), hint).past_limit();
        }
        span.fault(
            format!("cannot tell {question}: endlessly many choices may fit that"),
            "no choice within the work limit leaves them in doubt, which is no proof; factor what they see, or change the variables so that they see one; a bound in `choose` or `where` can invent answers, so give one only if the players know of it",
        )
    }
}
