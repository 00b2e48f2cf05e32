//! Explains tests, calls and quantifiers, with the values that their names stand for.

use super::reasons::Tracer;
use crate::error::{Fault, Span};
use crate::model::{Formula, FormulaId, Note, Term, Typed};
use crate::why::Reason;

/// A larger quantifier is not explained item by item.
const MOST_PARTS_TOLD: u64 = 150;

impl Tracer<'_> {
    pub fn noted(
        &mut self,
        part: FormulaId,
        note: &Note,
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<Reason>, Fault> {
        let (holds, source) = (self.is_true(part, choice, moment)?, &self.model.source);
        let (span, mut with, mut because) = match note {
            Note::Test(span) => {
                // A test may have been settled before some of its mentions, which may then fail.
                (span, Vec::new(), self.of_mentions(part, choice, moment).unwrap_or_default())
            }
            Note::Quantifier(span) => match self.of_items(part, holds, choice, moment)? {
                reasons if reasons.is_empty() => (span, Vec::new(), reasons),
                reasons => return Ok(reasons),
            },
            Note::Instance(span, names) => {
                // A value that is never used may fail.
                let named = |(name, value): &(Span, Typed)| {
                    Some((source.phrase(*name), self.value(value, choice, moment).ok()?))
                };
                (
                    span,
                    Vec::from_iter(names.iter().filter_map(named)),
                    self.reasons(part, choice, moment)?,
                )
            }
        };
        let text = source.phrase(*span);
        // The names of one quantifier go in one reason.
        if let [Reason::Fact { text: inner, with: more, because: deeper, .. }] = &mut because[..]
            && *inner == text
        {
            with.append(more);
            because = std::mem::take(deeper);
        }
        Ok(vec![Reason::Fact { candidate: self.candidate(choice), text, holds, with, because }])
    }

    /// The reasons for the item that settles a `quantifier`, or else for all items if they are few.
    fn of_items(
        &mut self,
        quantifier: FormulaId,
        holds: bool,
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<Reason>, Fault> {
        let (arena, node) = (&self.model.arena, &self.model.arena[quantifier]);
        let Formula::Compare(left, ..) = node else {
            let is_short = node.parts().len() <= self.shown
                && quantifier.extent(arena).nodes <= MOST_PARTS_TOLD;
            let is_told = is_short || holds == node.settling_truth();
            return if is_told { self.reasons(quantifier, choice, moment) } else { Ok(Vec::new()) };
        };
        if let Term::Loop(each) = &arena[left.term]
            && let Term::Truth(body) = arena[each.body]
            && each.fold.settling_truth() == Some(holds)
        {
            for item in
                each.range(arena, &self.variables(left.term.extent(arena), choice, moment)?)?
            {
                self.items.push((each.variable, item));
                let settles = self.is_true(body, choice, moment).is_ok_and(|truth| truth == holds);
                let reasons = settles.then(|| self.reasons(body, choice, moment));
                self.items.pop();
                if let Some(reasons) = reasons {
                    return reasons;
                }
            }
        }
        Ok(Vec::new())
    }
}
