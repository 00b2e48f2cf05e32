//! Finds out which lines a puzzle could do without.

use crate::error::Span;
use crate::eval::{self, Options};
use crate::why::Candidate;
use crate::{Answers, Error, Line, Puzzle, Solution, Stop, limits};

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
}

impl Need {
    /// Whether the answers or the stops change without the line. `None` if that cannot be told.
    pub fn is_needed(&self) -> Option<bool> {
        let shorter = self.without.as_ref().ok()?;
        Some(shorter.has_other_answers || shorter.moved_stop.is_some())
    }
}

impl Shorter {
    fn new(Solution { mut answers, stops, .. }: Solution, whole: &Solution) -> Self {
        let (has_other_answers, count) = (answers != whole.answers, answers.rows().len() as u64);
        answers.cells.truncate(KEPT * answers.kinds.len());
        answers.cells.shrink_to_fit();
        let moved_stop = stops.zip(whole.stops.as_ref()).and_then(|(stops, old)| {
            // With an `ask`, the same answers may come from other candidates.
            let mut old = old.iter();
            stops.iter().find(|stop| old.next().as_ref() != Some(stop))
        });
        Self { has_other_answers, count, answers, moved_stop }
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
        let says = self.says()?;
        self.options.progress.begin(says.len() as u64);
        Ok(self.needs(&says, &self.solve_without(None)?))
    }

    /// What each of the `says` does, given the solution of the `whole` puzzle.
    pub(crate) fn needs(&self, says: &[Span], whole: &Solution) -> Vec<Need> {
        let needs = says.iter().map(|&say| {
            let without = self.solve_without(Some(say)).map(|other| Shorter::new(other, whole));
            self.options.progress.advance(1);
            Need { line: self.source.line(say), without }
        });
        needs.collect()
    }

    /// It lists no candidates, and reports no progress of its own.
    fn solve_without(&self, say: Option<Span>) -> Result<Solution, Error> {
        let options = Options { most_steps: self.options.most_steps, ..Options::default() };
        let outcome = self.model(say).and_then(|model| eval::solve(&model, &options));
        outcome.map_err(|fault| self.source.locate(fault))
    }

    /// Where each `say` is, if they are few enough to be left out one by one.
    pub(crate) fn says(&self) -> Result<Vec<Span>, Error> {
        let says = self.file.says();
        let Some(extra) = says.get(limits::NEEDED_SAYS) else { return Ok(says) };
        let message = format!("there are more than {} `say` lines to try", limits::NEEDED_SAYS);
        Err(self.source.locate(extra.fault(message, "use `repeat`")))
    }
}
