//! Tests one strategy against the others, on questions that are chosen for it.
//!
//! The `survey` plays the games of a [`Scope`], and lists the questions that can be compared. The
//! `dealer` picks cases evenly from their `groups`. A `trial` asks them, and hands a failure to
//! `shrink`. Meanwhile a `watch` may keep a time limit.

mod dealer;
mod groups;
mod report;
mod scope;
mod shrink;
mod survey;
mod trial;
mod watch;

use std::fmt;
use std::time::Duration;

pub use report::Report;
pub use scope::Scope;
pub(super) use shrink::smaller_questions;

use self::trial::Trial;
use super::Disagreement;
use crate::{Strategy, strategies};

/// Checks `strategy` against the compiled ones on as many questions as `cases`. The same `seed`
/// gives the same questions. It is a [`Check`] with those two settings.
///
/// # Errors
///
/// The first [`Disagreement`], shrunk to a small question. It is also an error if nothing could be
/// compared.
pub fn random(strategy: &dyn Strategy, seed: u64, cases: u64) -> Result<(), Box<Disagreement>> {
    Check::new(strategy).seed(seed).cases(cases).run().map(drop)
}

/// A differential test of one strategy.
///
/// Cases are chosen among the questions that the strategy [accepts](Strategy::accepts), and count
/// only once they are compared. They are spread evenly over every depth, ending and set of rules,
/// the ends of the ranges, and the sizes at which machine words fill up. Most have an answer.
/// Further questions about the same game follow a case, in any order, on one session.
///
/// ```
/// use sumprod::crosscheck::{Check, Scope};
/// use sumprod::{Error, Pair, Question, Strategy};
///
/// struct Mine;
///
/// impl Strategy for Mine {
///     fn name(&self) -> &str { "mine" }
///     fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
///         sumprod::solve(question) // Your algorithm goes here.
///     }
/// }
///
/// let report = Check::new(&Mine).scope(Scope::uva()).run()?;
/// assert_eq!((report.cases, report.deepest), (500, Some(13)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a> {
    strategy: &'a dyn Strategy,
    references: Vec<&'a dyn Strategy>,
    scope: Scope,
    seed: u64,
    amount: Amount,
}

#[derive(Clone, Copy, Debug)]
enum Amount {
    Cases(u64),
    Everything,
}

impl<'a> Check<'a> {
    /// A check of `strategy` against the other compiled ones, on 500 cases from the default
    /// [`Scope`], with the seed 1.
    pub fn new(strategy: &'a dyn Strategy) -> Self {
        let mut references = strategies::compiled().to_vec();
        references.retain(|other| other.implementing_type() != strategy.implementing_type());
        Self { strategy, references, scope: Scope::default(), seed: 1, amount: Amount::Cases(500) }
    }

    /// Takes the right answers from `references` and not from the compiled strategies. List the
    /// fastest last: each question goes to the last one that accepts it.
    pub fn against(self, references: &[&'a dyn Strategy]) -> Self {
        Self { references: references.to_vec(), ..self }
    }

    /// Asks only the questions of `scope`.
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// The same seed gives the same questions.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Compares this many cases. They repeat only when the survey found no others.
    pub fn cases(self, cases: u64) -> Self {
        Self { amount: Amount::Cases(cases), ..self }
    }

    /// Compares every question of the scope, which may hold up to ten million.
    ///
    /// Of the scope's counts of `N`s it takes the first 101, which outlast any game, and beyond
    /// them the last and those where an integer overflows.
    pub fn exhaustive(self) -> Self {
        Self { amount: Amount::Everything, ..self }
    }

    /// Runs the check.
    ///
    /// # Errors
    ///
    /// The first [`Disagreement`], shrunk to a small question. A panic is one too, and so is a
    /// check that could compare nothing.
    pub fn run(&self) -> Result<Report, Box<Disagreement>> {
        Trial::new(self, None).run()
    }
}

impl Check<'static> {
    /// Runs the check on another thread, and allows the strategy `limit` for each call.
    ///
    /// A thread cannot be stopped from outside, so a call that hangs goes on until the process
    /// ends. That is why the strategy must live for ever: `&Mine` does if it is a constant, and
    /// [`Box::leak`] serves otherwise.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`], and [`Fault::TimedOut`](super::Fault::TimedOut) with the question
    /// that took too long.
    pub fn run_with_time_limit(&self, limit: Duration) -> Result<Report, Box<Disagreement>> {
        let check = self.clone();
        watch::run(self.strategy.name(), limit, move |watch| Trial::new(&check, Some(watch)).run())
    }
}

impl fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check")
            .field("strategy", &self.strategy.name())
            .field("scope", &self.scope)
            .field("seed", &self.seed)
            .field("amount", &self.amount)
            .finish_non_exhaustive()
    }
}
