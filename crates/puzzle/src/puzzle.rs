//! A parsed file, and the commands that solve and explain it. Each makes one budget for all its work.

use std::sync::Arc;

use sumprod_core::Progress;

use crate::budget::Budget;
use crate::check::{self, Reading};
use crate::error::{Error, Fault, Span};
use crate::eval::{self, Method, Options};
use crate::model::Model;
use crate::solution::{OneByOne, Solution};
use crate::source::Source;
use crate::syntax::{self, Logic, Node};
use crate::why::Why;
use crate::worked::Worked;
use crate::{explain, limits, spelling};

/// Where there is no answer, so many lines with an `and` are also tried singly as separate remarks.
const MOST_TRIED_SINGLY: usize = 5;

/// A parsed puzzle, with any parameters that have been overridden.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) source: Arc<Source>,
    pub(crate) file: Arc<syntax::File>,
    pub(crate) overrides: Vec<(String, i64)>,
    pub(crate) options: Options,
}

impl Puzzle {
    /// Reads a puzzle from UTF-8, or from UTF-16 with a byte-order mark.
    ///
    /// # Errors
    ///
    /// If the syntax is wrong, or a line can be read in two ways. Names and types are checked on solving,
    /// when the parameters are known.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let source = Source::decode(text.as_ref())?;
        let file = spelling::parse_unambiguous(&source)?;
        Ok(Self {
            source: source.into(),
            file: file.into(),
            overrides: vec![],
            options: Options::default(),
        })
    }

    /// The file with each line that can be read in two ways spelled as earlier versions read it. Nothing
    /// else changes, except that UTF-16 becomes UTF-8 if there is an edit.
    ///
    /// # Errors
    ///
    /// If the file has an error that earlier versions refused too.
    pub fn upgrade(file: impl AsRef<[u8]>) -> Result<Vec<u8>, Error> {
        spelling::upgrade(file.as_ref().to_vec())
    }

    /// Each parameter with its value, in the order of the file.
    ///
    /// # Errors
    ///
    /// If a name or type is wrong.
    pub fn parameters(&self) -> Result<Vec<(String, i64)>, Error> {
        self.with_model(|model| Ok(model.parameters.clone()))
    }

    /// Overrides a `param`.
    ///
    /// # Errors
    ///
    /// If the puzzle has no parameter of that name.
    pub fn set(&mut self, name: &str, value: i64) -> Result<(), Error> {
        if !self.file.parameters().any(|known| known == name) {
            let known = Vec::from_iter(self.file.parameters()).join(", ");
            let hint = if known.is_empty() {
                "it has no `param` line".to_owned()
            } else {
                format!("it has {known}")
            };
            return Err(Error::new(format!("the puzzle has no parameter {name:?}"), hint));
        }
        self.overrides.retain(|(known, _)| known != name);
        self.overrides.push((name.to_owned(), value));
        Ok(())
    }

    /// Makes the work report to `progress`, for another thread to watch.
    #[must_use]
    pub fn reporting_to(mut self, progress: &Progress) -> Self {
        self.options.progress = progress.clone();
        self
    }

    /// Makes a solution list up to `most` of the candidates that each statement leaves.
    #[must_use]
    pub fn listing(mut self, most: usize) -> Self {
        self.options.detail.listed = most;
        self
    }

    /// Makes a solution give the fate of each candidate, if there are no more than `most`.
    #[must_use]
    pub fn tracking(mut self, most: usize) -> Self {
        self.options.detail.tracked = most;
        self
    }

    /// Plays the dialogue on every candidate.
    ///
    /// # Errors
    ///
    /// If a name or type is wrong, arithmetic overflows or divides by zero, or one of the
    /// [`limits`] is exceeded.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_on(&self.budget())
    }

    /// Follows one candidate through the dialogue. It is given as a value for each variable, in the
    /// order chosen, such as `["July", "16"]`.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], and if the values do not suit the variables.
    pub fn why(&self, candidate: &[impl AsRef<str>], shown: usize) -> Result<Why, Error> {
        let words: Vec<&str> = candidate.iter().map(AsRef::as_ref).collect();
        self.with_model(|model| explain::why(model, &self.options, &words, shown))
    }

    /// Solves the puzzle, and groups the candidates that each line drops by the reason.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], and if more than [`limits::WORKED_SAYS`] statements are played.
    pub fn worked(&self) -> Result<Worked, Error> {
        self.with_model(|model| {
            let mut worked = explain::work(model, &self.options)?;
            worked.solution.one_by_one = self.one_by_one(&worked.solution, &model.budget);
            Ok(worked)
        })
    }

    /// The file as a tree, for the reports to print.
    #[doc(hidden)]
    pub fn tree(&self) -> &syntax::File {
        &self.file
    }

    /// The number of the line on which a part of that tree begins.
    #[doc(hidden)]
    pub fn line_number(&self, span: Span) -> usize {
        self.source.line_number(span)
    }

    /// The code of a part of the tree, on one line.
    #[doc(hidden)]
    pub fn code(&self, span: Span) -> String {
        self.source.quote(span)
    }

    /// Lets tests choose the evaluator, and lower every limit on work to `most_steps`.
    #[doc(hidden)]
    #[must_use]
    pub fn restricted(mut self, method: Option<Method>, most_steps: Option<u64>) -> Self {
        (self.options.method, self.options.most_steps) = (method, most_steps);
        self
    }

    /// A budget for one command. Where tests have lowered the limits, it is enough for ten tasks.
    pub(crate) fn budget(&self) -> Budget {
        let lowered = self.options.most_steps.map(|most| most.max(100_000).saturating_mul(10));
        Budget::new(lowered.unwrap_or(u64::MAX).min(limits::COMMAND_STEPS))
    }

    pub(crate) fn model(&self, reading: Reading, budget: &Budget) -> Result<Model, Fault> {
        check::check(&self.source, &self.file, &self.overrides, reading, budget)
    }

    pub(crate) fn with_model<T>(
        &self,
        work: impl FnOnce(&Model) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let outcome = self.model(Reading::AsWritten, &self.budget()).and_then(|model| work(&model));
        outcome.map_err(|fault| self.source.locate(fault))
    }

    pub(crate) fn solve_on(&self, budget: &Budget) -> Result<Solution, Error> {
        let solution = self
            .model(Reading::AsWritten, budget)
            .and_then(|model| explain::solve(&model, &self.options));
        let solution = solution.map_err(|fault| self.source.locate(fault))?;
        Ok(Solution { one_by_one: self.one_by_one(&solution, budget), ..solution })
    }

    /// Only the answers and the stops. It lists no candidates, and reports no progress.
    pub(crate) fn solve_plainly(
        &self,
        reading: Reading,
        budget: &Budget,
    ) -> Result<Solution, Error> {
        let options = Options {
            most_steps: self.options.most_steps,
            held: self.options.held,
            ..Options::default()
        };
        let outcome = match budget.left() {
            0 => Err(Fault { span: None, ..Budget::refusal(Span::default()) }),
            _ => self.model(reading, budget).and_then(|model| eval::solve(&model, &options)),
        };
        outcome.map_err(|fault| self.source.locate(fault))
    }

    /// An `and` joins claims about one moment, but an author may have meant one remark after another.
    fn one_by_one(&self, solution: &Solution, budget: &Budget) -> Option<OneByOne> {
        solution.emptied_by()?;
        let says = self.file.says().into_iter();
        let joined = says.filter(|(_, formula)| matches!(formula.node, Node::Logic(Logic::And(_))));
        let joined = Vec::from_iter(joined.map(|(span, _)| span));
        let singly = joined.chunks(1).take(MOST_TRIED_SINGLY);
        // The reading that leaves the fewest answers is the likeliest, and of equals the one for all lines.
        let readings = (joined.len() > 1)
            .then_some(&joined[..])
            .into_iter()
            .chain(singly)
            .filter_map(|says| {
                let count =
                    self.solve_plainly(Reading::OneByOne(says), budget).ok()?.answers.rows().len()
                        as u64;
                let lines = says.iter().map(|&say| self.source.line_number(say)).collect();
                (count > 0).then_some(OneByOne { lines, count })
            });
        readings.min_by_key(|reading| reading.count)
    }
}
