//! Refuses a file that would be too large if it were written out.

use super::Checker;
use crate::error::{Fault, Span};
use crate::limits::{COPIED_PARTS, EXPANDED_PARTS, LET_DEPTH};
use crate::model::Typed;

impl Checker<'_> {
    /// A value that is used once more.
    pub(super) fn copy(&mut self, value: Typed) -> Result<Typed, Fault> {
        self.allow_copy(value.term.extent(&self.model.arena).nodes, value.span).map(|()| value)
    }

    /// Counts `nodes` that are about to be written out once more. Copies of copies could otherwise
    /// make a short file endlessly long.
    pub(super) fn allow_copy(&mut self, nodes: u64, span: Span) -> Result<(), Fault> {
        self.copied = self.copied.saturating_add(nodes);
        if self.copied <= COPIED_PARTS {
            return Ok(());
        }
        let message = format!("written out, the puzzle has over {COPIED_PARTS} parts");
        let hint = "each use of a name, and each player of an `everybody`, is a copy; use fewer";
        Err(span.fault(message, hint).past_limit())
    }

    /// Counts `parts` of the body of a function or a quantifier.
    pub(super) fn allow_parts(&mut self, parts: u64, span: Span) -> Result<(), Fault> {
        self.expanded = self.expanded.saturating_add(parts);
        if self.expanded <= EXPANDED_PARTS {
            return Ok(());
        }
        let message =
            format!("written out, calls and quantifiers have over {EXPANDED_PARTS} parts");
        let hint = "each call, and each item of a list, makes a copy; use fewer";
        Err(span.fault(message, hint).past_limit())
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.copied > COPIED_PARTS || self.expanded > EXPANDED_PARTS
    }

    pub(super) fn allow_depth(&self, depth: usize, span: Span) -> Result<(), Fault> {
        if depth <= LET_DEPTH {
            return Ok(());
        }
        let message = format!("written out, this is nested more than {LET_DEPTH} deep");
        Err(span.fault(message, "build it on fewer `let`s").past_limit())
    }
}
