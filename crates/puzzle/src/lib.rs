//! A small language for knowledge puzzles, in which players see parts of a hidden choice and say
//! what they know.
//!
//! ```
//! # use sumprod_puzzle::{Puzzle, Value};
//! let puzzle = Puzzle::parse(
//!     "choose a, b, c in 1..36
//!      where a <= b <= c and a * b * c = 36
//!      Visitor sees a + b + c
//!      say Visitor does not know
//!      say b < c",
//! )?;
//! let solution = puzzle.solve()?;
//! assert_eq!(Vec::from_iter(solution.answers.rows()), [[2, 2, 9].map(Value::Integer)]);
//! # Ok::<(), sumprod_puzzle::Error>(())
//! ```
//!
//! A range needs no end. `secretly` then says how far to search, and the players know nothing of it:
//!
//! ```
//! # use sumprod_puzzle::Puzzle;
//! let puzzle = Puzzle::parse(
//!     "choose a, b in 1..
//!      where abs(a - b) = 1
//!      secretly a = 7 and b = 8
//!      Ann sees a
//!      Ben sees b
//!      repeat
//!        say Ann does not know
//!        say Ben does not know
//!      end",
//! )?;
//! let stops = puzzle.solve()?.stops.unwrap();
//! let (_, stop) = stops.iter().next().unwrap();
//! assert_eq!(stop.map(|stop| (stop.round, stop.line)), Some((4, 7))); // Ann knows first.
//! # Ok::<(), sumprod_puzzle::Error>(())
//! ```

// Text becomes a tree in `syntax`, a typed `model` in `check`, and a solution in `eval`.
mod arithmetic;
mod check;
mod cost;
mod error;
mod eval;
mod functions;
mod interval;
mod invent;
pub mod limits;
mod model;
mod needed;
mod solution;
mod solver;
mod source;
mod sweep;
mod syntax;
pub mod why;
pub mod worked;

use std::sync::Arc;

use sumprod_core::Progress;

pub use error::{Error, Location};
#[doc(hidden)]
pub use eval::Method;
pub use invent::Invention;
pub use needed::{Need, Shorter};
pub use solution::{Answers, Fate, Line, Solution, Step, Stop, Stops, Value, Whether};
pub use sweep::Interval;
#[doc(hidden)]
pub use syntax::editing;

use crate::error::{Fault, Span};
use crate::eval::Options;
use crate::model::Model;
use crate::source::Source;
use crate::why::Why;
use crate::worked::Worked;

/// A parsed puzzle, with any parameters that have been overridden.
#[derive(Clone, Debug)]
pub struct Puzzle {
    source: Arc<Source>,
    file: Arc<syntax::File>,
    overrides: Vec<(String, i64)>,
    options: Options,
}

impl Puzzle {
    /// Reads a puzzle from UTF-8, or from UTF-16 with a byte-order mark.
    ///
    /// # Errors
    ///
    /// If the syntax is wrong. Names and types are checked on solving, when the parameters are known.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let source = Source::decode(text.as_ref())?;
        let file = syntax::parse(source.text()).map_err(|fault| source.locate(fault))?;
        Ok(Self {
            source: source.into(),
            file: file.into(),
            overrides: vec![],
            options: Options::default(),
        })
    }

    /// What is legal in the file but seldom means what it says.
    pub fn warnings(&self) -> Vec<Error> {
        self.file.warnings.iter().map(|warning| self.source.locate(warning.clone())).collect()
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
    pub fn reporting_to(mut self, progress: &Progress) -> Self {
        self.options.progress = progress.clone();
        self
    }

    /// Makes a solution list up to `most` of the candidates that each statement leaves.
    pub fn listing(mut self, most: usize) -> Self {
        self.options.detail.listed = most;
        self
    }

    /// Makes a solution give the fate of each candidate, if there are no more than `most`.
    pub fn tracking(mut self, most: usize) -> Self {
        self.options.detail.tracked = most;
        self
    }

    /// Plays the dialogue on every candidate.
    ///
    /// # Errors
    ///
    /// If a name or type is wrong, arithmetic overflows or divides by zero, or one of the
    /// [`limits`] is passed.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.with_model(|model| eval::solve(model, &self.options))
    }

    /// Follows one candidate through the dialogue. It is given as a value for each variable, in the
    /// order chosen, such as `["July", "16"]`.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], and if the values do not suit the variables.
    pub fn why(&self, candidate: &[impl AsRef<str>], shown: usize) -> Result<Why, Error> {
        let words: Vec<&str> = candidate.iter().map(AsRef::as_ref).collect();
        self.with_model(|model| eval::why(model, &self.options, &words, shown))
    }

    /// Solves the puzzle, and groups the candidates that each line drops by the reason.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], and if more than [`limits::WORKED_SAYS`] statements are played.
    pub fn worked(&self) -> Result<Worked, Error> {
        let mut worked = self.with_model(|model| eval::work(model, &self.options))?;
        worked.sort(&syntax::WrittenOrder::new(&self.source));
        Ok(worked)
    }

    /// Lets tests choose the evaluator, and lower every limit on work to `most_steps`.
    #[doc(hidden)]
    pub fn restricted(mut self, method: Option<Method>, most_steps: Option<u64>) -> Self {
        (self.options.method, self.options.most_steps) = (method, most_steps);
        self
    }

    /// The model of the file, as if any `omitted` statement were not there.
    fn model(&self, omitted: Option<Span>) -> Result<Model, Fault> {
        check::check(&self.source, &self.file, &self.overrides, omitted)
    }

    fn with_model<T>(&self, work: impl FnOnce(&Model) -> Result<T, Fault>) -> Result<T, Error> {
        let outcome = self.model(None).and_then(|model| work(&model));
        outcome.map_err(|fault| self.source.locate(fault))
    }
}
