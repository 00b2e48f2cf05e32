//! Puts questions to the strategy under test and to a reference, and keeps the record.

use std::cell::OnceCell;

use super::{Check, Checked, Report, Scope};
use crate::crosscheck::comparison::Routes;
use crate::crosscheck::guarded::GuardedStrategy;
use crate::crosscheck::threads::Watchdog;
use crate::crosscheck::{Comparison, Disagreement};
use crate::{Pair, Question, strategies};

/// A dense question about a game that spans more numbers has too long an answer to compare.
const WIDEST_DENSE: u64 = 3_000;

/// Of the questions of earlier sessions, only the first so many are kept.
const LONGEST_HISTORY: usize = 1_000_000;

pub(super) struct Tester<'a> {
    check: &'a Check<'a>,
    /// The references and, after them, the strategy under test.
    pub comparison: Comparison<'a>,
    /// No question outside it is compared.
    pub scope: Scope,
    /// What the strategy has been asked, in order, and where its current session starts in that.
    pub history: Vec<Question>,
    pub session_start: usize,
    /// The first fault of [`Strategy::accepts`](crate::Strategy::accepts). It then takes no more.
    pub fault_in_accepts: OnceCell<Box<Disagreement>>,
    pub report: Report,
}

impl<'a> Tester<'a> {
    pub fn new(check: &'a Check<'a>, watchdog: Option<&'a Watchdog>) -> Self {
        let (mut comparison, scope) = (Comparison::new(&check.references), check.scope.widened());
        comparison.strategies.push(GuardedStrategy::new(check.strategy, watchdog));
        let (history, session_start, fault_in_accepts, report) = Default::default();
        Self { check, comparison, scope, history, session_start, fault_in_accepts, report }
    }

    /// Drops all playouts, and sets the times back to zero.
    pub fn start_sessions(&mut self) {
        self.comparison.restart();
        self.history.truncate(LONGEST_HISTORY);
        self.session_start = self.history.len();
    }

    pub fn subject(&self) -> &GuardedStrategy<'a> {
        &self.comparison.strategies[self.check.references.len()]
    }

    pub fn accepts(&self, question: &Question) -> bool {
        let accepts = || self.subject().accepts(question).map_err(|f| self.fault_in_accepts.set(f));
        self.fault_in_accepts.get().is_none() && accepts() == Ok(true)
    }

    /// The index of the best reference for `question`, if it is in the scope and accepted.
    pub fn reference(&self, question: &Question) -> Option<usize> {
        let is_too_long = question.is_dense() && question.game().board().width() > WIDEST_DENSE;
        let is_due = !is_too_long && self.scope.contains(question) && self.accepts(question);
        is_due.then(|| strategies::best(&self.check.references, question))?
    }

    /// Whether `question` can be compared. The report counts those that cannot.
    pub fn admits(&mut self, question: &Question) -> bool {
        match self.reference(question) {
            Some(_) => return true,
            None if self.accepts(question) => self.report.unchecked += 1,
            None => self.report.refused += 1,
        }
        false
    }

    /// Compares a case, through both the playout and `solve`.
    pub fn case(&mut self, question: &Question) -> Checked<()> {
        let answer = self.ask(question, Routes::PlayoutAndSolve)?;
        self.report.cases += u64::from(answer.is_some());
        self.report.with_pairs += u64::from(answer.is_some_and(|pairs| !pairs.is_empty()));
        Ok(())
    }

    pub fn follow_up(&mut self, question: &Question) -> Checked<()> {
        self.report.follow_ups += u64::from(self.ask(question, Routes::Playout)?.is_some());
        Ok(())
    }

    /// The answer on which the strategy and a reference agree, or `None` if they cannot be compared.
    pub fn ask(&mut self, question: &Question, routes: Routes) -> Checked<Option<Vec<Pair>>> {
        let Some(reference) = self.reference(question) else {
            return self.fault_in_accepts.take().map_or(Ok(None), Err);
        };
        self.history.push(*question);
        let accepting = [reference, self.check.references.len()];
        let pairs = self.comparison.put(question, &accepting, routes).map_err(|failure| {
            let earlier = self.history[self.session_start..self.history.len() - 1].to_vec();
            Disagreement { earlier, ..*failure }
        })?;
        self.report.add(question, &pairs, self.check.references[reference].name());
        Ok(Some(pairs))
    }
}
