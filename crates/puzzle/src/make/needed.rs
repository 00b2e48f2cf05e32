//! Finds out which lines a puzzle could do without.

use crate::budget::Budget;
use crate::check::Reading;
use crate::error::Span;
use crate::why::Candidate;
use crate::{Answers, Error, Line, Puzzle, Solution, Stop, Stops, limits};

/// How many answers of a shorter puzzle are kept.
const KEPT: usize = 20;

/// What one `say` does for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The statement.
    pub line: Line,
    /// What the puzzle gives with just that line deleted, or why it then cannot be solved.
    pub without: Result<Shorter, Error>,
}

/// What a puzzle gives without one of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shorter {
    /// Whether its answers are other than those of the whole puzzle.
    pub has_other_answers: bool,
    /// How many answers it has.
    pub count: u64,
    /// The first 20 of them.
    pub answers: Answers,
    /// The first candidate for which a `repeat` without a count stops elsewhere, and where.
    pub moved_stop: Option<(Candidate, Option<Stop>)>,
    /// The first candidate that no longer reaches that `repeat`.
    pub lost_stop: Option<Candidate>,
    /// Whether the whole puzzle has an answer. If not, no line of it can be judged.
    pub had_answer: bool,
}

impl Need {
    /// Whether the answers or the stops change without the line. `None` if that cannot be told.
    pub fn is_needed(&self) -> Option<bool> {
        let shorter = self.without.as_ref().ok().filter(|shorter| shorter.had_answer)?;
        Some(
            shorter.has_other_answers
                || shorter.moved_stop.is_some()
                || shorter.lost_stop.is_some(),
        )
    }
}

impl Shorter {
    fn new(Solution { mut answers, stops, .. }: Solution, whole: &Solution) -> Self {
        let (has_other_answers, count) = (answers != whole.answers, answers.rows().len() as u64);
        let kept = answers.cells.iter().take(KEPT * answers.kinds.len());
        answers.cells = Vec::from_iter(kept.copied()).into();
        // With an `ask`, the same answers may come from other candidates. Both lists are ascending, so
        // the lesser candidate at their first difference is missing from the other.
        let [mut new, mut old] =
            [&stops, &whole.stops].map(|stops| stops.iter().flat_map(Stops::iter));
        let mut pairs = std::iter::from_fn(|| Some((new.next(), old.next())))
            .take_while(|pair| *pair != (None, None));
        let (moved_stop, lost_stop) = match pairs.find(|(new, old)| new != old) {
            Some((new, Some((old, _)))) if new.as_ref().is_none_or(|(new, _)| old < *new) => {
                (None, Some(old))
            }
            difference => (difference.and_then(|(new, _)| new), None),
        };
        let had_answer = !whole.answers.cells.is_empty();
        Self { has_other_answers, count, answers, moved_stop, lost_stop, had_answer }
    }
}

impl Puzzle {
    /// Solves the puzzle again without each `say` in turn. One in a `repeat` is left out of
    /// every round.
    ///
    /// # Errors
    ///
    /// Those of [`Self::solve`], and if there are more than [`limits::NEEDED_SAYS`] such lines.
    pub fn needed(&self) -> Result<Vec<Need>, Error> {
        self.solve_with_needs().map(|(_, needs)| needs)
    }

    /// [`Self::solve`] and [`Self::needed`] together. A line that their budget does not reach gets an error
    /// of its own.
    ///
    /// # Errors
    ///
    /// As for [`Self::needed`].
    pub fn solve_with_needs(&self) -> Result<(Solution, Vec<Need>), Error> {
        self.solve_with_needs_on(&self.budget())
    }

    /// [`Self::needed`], for when nobody waits for it. The lines get equal parts of so many `steps`.
    ///
    /// # Errors
    ///
    /// As for [`Self::needed`].
    pub fn needed_within(&self, steps: u64) -> Result<Vec<Need>, Error> {
        let part = steps / self.says()?.len().max(1) as u64;
        self.needs_of(&self.solve()?, &|| Budget::new(part))
    }

    pub(super) fn solve_with_needs_on(
        &self,
        budget: &Budget,
    ) -> Result<(Solution, Vec<Need>), Error> {
        // Too many lines are refused before any work is done.
        let whole = self.says().and_then(|_| self.solve_on(budget))?;
        self.needs_of(&whole, &|| budget.clone()).map(|needs| (whole, needs))
    }

    fn needs_of(
        &self,
        whole: &Solution,
        budget_for_a_line: &dyn Fn() -> Budget,
    ) -> Result<Vec<Need>, Error> {
        let says = self.says()?;
        self.options.progress.begin(says.len() as u64);
        let mut beside_it = self.clone();
        beside_it.options.held = whole.bytes();
        let needs = Vec::from_iter(says.into_iter().map(|say| {
            let without = beside_it.solve_plainly(Reading::Without(say), &budget_for_a_line());
            self.options.progress.advance(1);
            Need {
                line: self.source.line(say),
                without: without.map(|other| Shorter::new(other, whole)),
            }
        }));
        Ok(needs)
    }

    /// Where each `say` is, if they are few enough to be left out one by one.
    pub(crate) fn says(&self) -> Result<Vec<Span>, Error> {
        let says = Vec::from_iter(self.file.says().into_iter().map(|(span, _)| span));
        let Some(extra) = says.get(limits::NEEDED_SAYS) else { return Ok(says) };
        let message = format!("there are more than {} `say` lines to try", limits::NEEDED_SAYS);
        Err(self.source.locate(extra.fault(message, "use `repeat`")))
    }
}
