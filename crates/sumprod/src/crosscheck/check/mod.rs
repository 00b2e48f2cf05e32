//! Tests one strategy against the others, on questions that are chosen for it.
//!
//! | Module | Job |
//! |---|---|
//! | `candidates` | Plays the games of a [`Scope`], and lists their questions |
//! | `sampler`, `strata` | Pick cases evenly from each kind of question |
//! | `exhaustive` | Takes every question instead |
//! | `limits` | Goes on to large games, as far as the strategy accepts them |
//! | `tester` | Asks and compares |
//! | `shrink`, `replay` | Make a failure small, and make sure that it can be replayed |

pub(super) mod candidates;
mod exhaustive;
mod limits;
mod replay;
mod report;
mod sampler;
mod scope;
mod shrink;
mod strata;
mod tester;

use std::fmt;
use std::time::Duration;

use fastrand::Rng;
pub use report::Report;
pub use scope::Scope;

use self::tester::Tester;
use super::threads::{self, Watchdog};
use super::{Disagreement, Fault};
use crate::contest::ContestForm;
use crate::{Game, Player, Question, Strategy, strategies};

/// A step of a check either goes well, or finds a fault.
type Checked<T> = Result<T, Box<Disagreement>>;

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
/// A neighbouring game comes just before a case, and more questions about its own game follow it.
/// Last come a few large games, up to the limit that the strategy states in `accepts`.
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
    too_slow: Duration,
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
        let (references, scope) = (strategies::others(strategy), Scope::default());
        let (amount, too_slow) = (Amount::Cases(500), Duration::from_secs(1));
        Self { strategy, references, scope, seed: 1, amount, too_slow }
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

    /// Compares this many cases. They repeat only when no others were found.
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

    /// Tries no larger games of a kind once one answer has taken this long. The default is a second.
    ///
    /// The report says where that happened. With [`Duration::MAX`] it never does, so the check goes
    /// equally far on any machine.
    pub fn stop_growing_after(self, too_slow: Duration) -> Self {
        Self { too_slow, ..self }
    }

    /// Runs the check, on a thread with a large stack.
    ///
    /// # Errors
    ///
    /// The first [`Disagreement`], shrunk to a small question. A panic is one too, and so is a
    /// check that could compare nothing.
    pub fn run(&self) -> Result<Report, Box<Disagreement>> {
        threads::with_large_stack(|| self.run_here(None))
    }

    fn run_here(&self, watchdog: Option<&Watchdog>) -> Checked<Report> {
        if self.references.is_empty() {
            return self.nothing_compared(
                "there is no other strategy to compare it with; turn on the Cargo feature of one",
            );
        }
        let (tester, rng) = (&mut Tester::new(self, watchdog), &mut Rng::with_seed(self.seed));
        let outcome = match self.amount {
            Amount::Cases(0) => return self.nothing_compared("no cases were asked for"),
            Amount::Cases(count) => sampler::run(tester, &self.scope, count, rng)
                .and_then(|()| limits::approach(tester, &self.scope, self.too_slow, rng)),
            Amount::Everything if exhaustive::is_too_large(&self.scope) => {
                return self.nothing_compared(exhaustive::TOO_LARGE);
            }
            Amount::Everything => exhaustive::run(tester, &self.scope, rng),
        };
        // A type of no size has no state of its own.
        let seed = (size_of_val(self.strategy) > 0).then_some(self.seed);
        outcome.map_err(|failure| Disagreement { seed, ..replay::minimize(*failure, tester) })?;
        self.nothing_compared(match tester.report {
            Report { cases: 1.., .. } => return Ok(tester.report.clone()),
            Report { unchecked: 1.., .. } => {
                "no other strategy answers the questions that it accepts"
            }
            Report { refused: 1.., .. } => {
                "it accepts none that were tried; give the check a `Scope` with questions that it takes"
            }
            Report { .. } => "the scope holds no question",
        })
    }

    fn nothing_compared(&self, reason: &str) -> Checked<Report> {
        // A disagreement needs a question. This is UVa's least.
        let question = ContestForm::Uva.question(2, Player::Sum, 0).expect("it is a legal input");
        let fault = Fault::NothingCompared(reason.to_owned());
        Err(Disagreement::new(self.strategy.name(), &question, fault))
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
    /// As for [`Self::run`], and [`Fault::TimedOut`] with the question
    /// that took too long.
    pub fn run_with_time_limit(&self, limit: Duration) -> Result<Report, Box<Disagreement>> {
        // A right strategy must not be led into a game that takes it past the limit.
        let check = self.clone().stop_growing_after(self.too_slow.min(limit / 50));
        let outcome = threads::with_time_limit(limit, move |dog| check.run_here(Some(dog)));
        outcome.map_err(|late| {
            Disagreement::new(self.strategy.name(), &late, Fault::TimedOut(limit))
        })?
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

/// `question` about a game with other bounds, if there is such a question.
pub(super) fn with_bounds(question: Question, min: u32, max: Option<u32>) -> Option<Question> {
    let game = Game::new(min, max, question.game().equal(), question.game().first()).ok()?;
    Question::from_parts(game, question.unknowns(), question.ending()).ok()
}

/// `question` with `step` added to its upper bound, or without one to its lower bound.
fn resized(question: Question, step: i64) -> Option<Question> {
    let moved = |bound| u32::try_from(i64::from(bound) + step).ok();
    match (question.game().min(), question.game().max()) {
        (min, Some(max)) => with_bounds(question, min, Some(moved(max)?)),
        (min, None) => with_bounds(question, moved(min)?, None),
    }
}

pub(super) fn with_unknowns(question: Question, unknowns: u64) -> Option<Question> {
    Question::from_parts(question.game(), unknowns, question.ending()).ok()
}
