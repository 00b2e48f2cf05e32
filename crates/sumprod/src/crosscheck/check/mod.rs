//! Tests one strategy against the others, on questions that are chosen for it.
//!
//! | Module | Job |
//! |---|---|
//! | `plan` | Runs the steps in order |
//! | `sweep`, `depths` | Play the small games of a [`Scope`], and ask about every depth |
//! | `shape`, `sizes` | Ask about every class of size, up to the strategy's limit |
//! | `exhaustive` | Takes every question instead |
//! | `tester`, `watch` | Ask and compare, and notice a call that hangs |
//! | `shrink` | Makes a failure small |

mod depths;
mod exhaustive;
mod plan;
mod report;
mod scope;
mod shape;
mod shrink;
mod sizes;
pub(super) mod sweep;
mod tester;
mod watch;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

pub use report::Report;
pub use scope::Scope;

use self::plan::{Plan, Source};
use self::watch::Watch;
use super::{Checked, Disagreement, threads};
use crate::{Game, Question, Strategy, strategies};

/// How long one call into a [fresh](Check::fresh) strategy may take by default.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Runs [`Check::new`] with a `seed` and a count of `cases`.
///
/// # Errors
///
/// As for [`Check::run`].
pub fn random(strategy: &dyn Strategy, seed: u64, cases: u64) -> Result<(), Box<Disagreement>> {
    Check::new(strategy).seed(seed).cases(cases).run().map(drop)
}

/// A differential test of one strategy.
///
/// It asks every question of the tiniest games, then cases of every depth, and then every combination
/// of rules and ending at each size, up to the limit that the strategy states in
/// [`accepts`](Strategy::accepts) and as far as the time allows.
///
/// ```
/// use sumprod::crosscheck::{Check, Scope};
/// # use sumprod_dp::Dp as Mine;
///
/// let report = Check::fresh(Mine::default).scope(Scope::uva()).run()?;
/// assert_eq!((report.cases, report.deepest), (500, Some(13)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a, Form = ()> {
    plan: Plan<'a>,
    form: PhantomData<Form>,
}

/// Marks a check that comes from [`Check::fresh`]. As it has a time limit, it can borrow nothing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fresh;

/// Runs a check, with a time limit or without.
pub trait Runner<'a>: Sized {
    fn run(check: &Check<'a, Self>) -> Checked<Report>;
}

impl<'a> Runner<'a> for () {
    fn run(check: &Check<'a>) -> Checked<Report> {
        threads::with_large_stack(|| check.plan.run(&Watch::default()))
    }
}

impl Runner<'static> for Fresh {
    fn run(check: &Check<'static, Self>) -> Checked<Report> {
        watch::run(check.plan.clone(), TIME_LIMIT)
    }
}

impl Check<'static, Fresh> {
    /// A check of the strategy that `make` gives, against the other compiled ones, on 500 cases from the
    /// default [`Scope`], with the seed 1. A failure is shrunk on new instances, so it can be replayed on
    /// one. A call that takes over 30 seconds is a failure.
    pub fn fresh<S: Strategy + 'static>(make: impl Fn() -> S + Send + Sync + 'static) -> Self {
        let first = make();
        Self::of(&first, Source::Made(Arc::new(move || Box::new(make()))))
    }
}

impl<'a> Check<'a> {
    /// The same as [`Check::fresh`], but for one instance and with no time limit. Its state cannot be
    /// reset, so only the whole list of [questions](Disagreement::questions) is sure to replay a failure.
    pub fn new(strategy: &'a dyn Strategy) -> Self {
        Self::of(strategy, Source::Borrowed(strategy))
    }
}

impl<'a, Form> Check<'a, Form> {
    fn of(strategy: &dyn Strategy, source: Source<'a>) -> Self {
        let (name, references) = (strategy.name().to_owned(), strategies::others(strategy));
        let (scope, cases, too_slow) = (Scope::default(), Some(500), Duration::from_secs(1));
        let plan = Plan { name, source, references, scope, seed: 1, cases, too_slow };
        Self { plan, form: PhantomData }
    }

    /// Takes the right answers from `references` and not from the compiled strategies. List the
    /// fastest last: each question goes to the last one that accepts it.
    pub fn against(self, references: &[&'a dyn Strategy]) -> Self {
        Self { plan: Plan { references: references.to_vec(), ..self.plan }, ..self }
    }

    /// Asks only the questions of `scope`.
    pub fn scope(self, scope: Scope) -> Self {
        Self { plan: Plan { scope, ..self.plan }, ..self }
    }

    /// The same seed gives the same questions, although time may cut those of each size short.
    pub fn seed(self, seed: u64) -> Self {
        Self { plan: Plan { seed, ..self.plan }, ..self }
    }

    /// Compares this many cases. More cases also buy more questions and time at every size.
    pub fn cases(self, cases: u64) -> Self {
        Self { plan: Plan { cases: Some(cases), ..self.plan }, ..self }
    }

    /// Compares every question of the scope, which may hold up to ten million.
    ///
    /// Of the scope's counts of `N`s it takes the first 101, which outlast any game, and beyond
    /// them the last and those where an integer overflows.
    pub fn exhaustive(self) -> Self {
        Self { plan: Plan { cases: None, ..self.plan }, ..self }
    }

    /// Tries no larger games of a kind once one answer has taken this long. The default is a second.
    ///
    /// With [`Duration::MAX`] the check uses no clock, and asks the same questions on any machine.
    pub fn stop_growing_after(self, too_slow: Duration) -> Self {
        Self { plan: Plan { too_slow, ..self.plan }, ..self }
    }

    /// Runs the check, on a thread with a large stack.
    ///
    /// # Errors
    ///
    /// The first [`Disagreement`], shrunk to a small question. A panic is one too, and so is a
    /// check that could compare nothing.
    pub fn run(&self) -> Result<Report, Box<Disagreement>>
    where
        Form: Runner<'a>,
    {
        Form::run(self)
    }
}

impl<Form> Check<'static, Form> {
    /// Runs the check on another thread, and allows the strategy `limit` for each call.
    ///
    /// A thread cannot be stopped from outside, so a call that hangs goes on until the process
    /// ends. That is why a borrowed strategy must live for ever.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`], and [`TimedOut`](super::Fault::TimedOut) with the question that took too long.
    pub fn run_with_time_limit(&self, limit: Duration) -> Result<Report, Box<Disagreement>> {
        // A right strategy must not be led into a game that takes it past the limit.
        let too_slow = match self.plan.too_slow {
            Duration::MAX => Duration::MAX,
            too_slow => too_slow.min(limit / 50),
        };
        watch::run(Plan { too_slow, ..self.plan.clone() }, limit)
    }
}

impl<Form> fmt::Debug for Check<'_, Form> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan { name, scope, seed, cases, .. } = &self.plan;
        write!(
            f,
            "Check {{ strategy: {name:?}, scope: {scope:?}, seed: {seed}, cases: {cases:?} }}"
        )
    }
}

/// `question` about a game with other bounds, if there is such a question.
pub(super) fn with_bounds(question: Question, min: u32, max: Option<u32>) -> Option<Question> {
    let game = Game::new(min, max, question.game().equal(), question.game().first()).ok()?;
    Question::from_parts(game, question.unknowns(), question.ending()).ok()
}

pub(super) fn with_unknowns(question: Question, unknowns: u64) -> Option<Question> {
    Question::from_parts(question.game(), unknowns, question.ending()).ok()
}
