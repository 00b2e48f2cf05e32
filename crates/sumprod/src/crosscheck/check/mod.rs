//! Tests one strategy against the others. A pass means that it was right on a sample of the questions that it
//! claims, which reaches every kind of question and every limit.
//!
//! | Step | From | To |
//! |---|---|---|
//! | `claim` | The [`Scope`], and what the strategy accepts | The games that it plays, and its limit for each `shape` |
//! | `plan` | The claim, the seed and `cases` | A list of questions |
//! | `run` | The plan, and a new instance | The first failure, or a [`Report`] |
//! | `shrink` | A failure | A smaller one, on new instances |
//!
//! Only the watch has a clock, and all that it can do is to give up and to show progress.

mod claim;
pub(super) mod games;
mod plan;
pub(super) mod played;
mod report;
mod run;
mod scope;
mod shape;
mod shrink;

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use report::Report;
pub use scope::Scope;

use self::claim::{Claim, Reply, Terms};
use self::plan::{Ask, Route};
use self::report::Tally;
use self::run::Stop;
use self::shrink::GaveUp;
use super::guarded::Guarded;
use super::screen::Screen;
use super::watch::{self, DEFAULT_CALL_LIMIT, Overrun, Position, Stage, Timer, Watch};
use super::{Disagreement, Failure, Gap, Stopped, panics};
use crate::strategies::{self, Wanted};
use crate::{Error, Question, Strategy};

const DEFAULT_CASES: u64 = 500;
const MOST_CASES: u64 = 100_000;

/// One call may take the time limit divided by this, and so may shrinking.
const SHARE_OF_A_CALL: u32 = 5;

/// A differential test of one strategy.
///
/// It passes if the strategy gives the right answer to a sample of the questions that it claims, which reaches
/// every kind of question and every limit. The sample is the same on every machine.
///
/// ```
/// use sumprod::crosscheck::{Check, Scope};
/// # use sumprod_dp::Dp as Mine;
///
/// let report = Check::fresh(Mine::default).scope(Scope::uva()).run()?;
/// assert_eq!((report.largest_upper_bound, report.deepest), (Some(200), Some(13)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use = "a check does nothing until it is run"]
pub struct Check {
    make: Arc<dyn Fn() -> Box<dyn Strategy> + Send + Sync>,
    /// The name of its type, if it is one of the compiled strategies.
    built_in: Option<&'static str>,
    references: Vec<&'static dyn Strategy>,
    scope: Option<Scope>,
    seed: u64,
    thoroughness: Thoroughness,
    time_limit: Duration,
}

#[derive(Clone, Copy, Debug)]
enum Thoroughness {
    Cases(u64),
    Exhaustive,
}

/// The questions to ask.
struct Plan {
    asks: Arc<[Ask]>,
    /// Why the check cannot pass, if it cannot. The questions are then only a search for small mistakes.
    gap: Option<Gap>,
}

impl Check {
    /// A check of the strategy that `make` gives, against the other compiled ones. It claims all that it
    /// [accepts](Strategy::accepts). A check makes up to about 35 instances, one at a time. A failure is shrunk on
    /// further ones, so it can be replayed on a new instance.
    pub fn fresh<S: Strategy + 'static>(make: impl Fn() -> S + Send + Sync + 'static) -> Self {
        let strategy = make();
        let references = strategies::others(&strategy);
        let is_built_in = references.len() < strategies::compiled().len();
        Self {
            make: Arc::new(move || Box::new(make())),
            built_in: is_built_in.then(|| strategy.implementing_type()),
            references,
            scope: None,
            seed: 1,
            thoroughness: Thoroughness::Cases(DEFAULT_CASES),
            time_limit: DEFAULT_CALL_LIMIT * SHARE_OF_A_CALL,
        }
    }

    /// Takes the right answers from `references` and not from the compiled strategies. List the
    /// fastest last: a question goes to the last one that accepts it, or to `bitset` if it is dense. A built-in
    /// strategy is never its own reference.
    pub fn against(self, references: &[&'static dyn Strategy]) -> Self {
        let mut references = references.to_vec();
        references.retain(|reference| Some(reference.implementing_type()) != self.built_in);
        Self { references, ..self }
    }

    /// The strategy claims the questions of `scope`, and no others. To refuse one of them is a mistake.
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope: Some(scope), ..self }
    }

    /// The same seed gives the same questions. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// More cases buy more questions in the random parts of the plan. The default is 500, and the most is
    /// 100,000. Even with 0 the plan reaches every limit.
    pub fn cases(self, cases: u64) -> Self {
        Self { thoroughness: Thoroughness::Cases(cases), ..self }
    }

    /// Asks every question of the scope, which may hold up to ten million.
    ///
    /// Of the scope's counts of `N`s it takes the first 101, which outlast any game, and beyond
    /// them the last and those where an integer overflows.
    pub fn exhaustive(self) -> Self {
        Self { thoroughness: Thoroughness::Exhaustive, ..self }
    }

    /// The check fails if it takes longer than this, or if one call into the strategy takes a fifth of it.
    /// Shrinking a failure may take another fifth. The default is five minutes.
    ///
    /// A thread cannot be stopped from outside, so a call that hangs goes on until the process ends.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Runs the check, on threads with a large stack. After three seconds it shows its progress, if standard error
    /// is a terminal. Like [`agree`](super::agree), it installs a panic hook.
    ///
    /// # Errors
    ///
    /// The first mistake, shrunk to a small question; a panic is one too. Or else the reason why not all that
    /// is claimed could be compared.
    pub fn run(&self) -> Result<Report, Failure> {
        let (timer, screen) = (Timer::start(self.time_limit), Screen::start());
        let plan = self
            .watched(timer, (screen, Stage::Planning), |check, watch| check.plan(watch))
            .map_err(|overrun| self.stopped(overrun, &[]))??;
        let asks = Arc::clone(&plan.asks);
        let outcome = self
            .watched(timer, (screen, Stage::Comparing(asks.len())), move |check, watch| {
                check.compare(&asks, watch)
            })
            .map_err(|overrun| self.stopped(overrun, &plan.asks))?;
        match (outcome, plan.gap) {
            (Ok(tally), None) => Ok(tally.into_report(&self.scope.clone().unwrap_or_default())),
            (Ok(_), Some(gap)) => Err(gap.into()),
            (Err(Stop::Wrong(mistake, asks)), _) => {
                Err(self.shrink(*mistake, &asks, screen).into())
            }
            (Err(Stop::Incomplete(gap)), _) => Err(Failure::Incomplete(gap)),
        }
    }

    /// Asks a new instance what it accepts, and makes the plan for that.
    fn plan(&self, watch: &Watch) -> Result<Plan, Failure> {
        let strategy = (self.make)();
        let guarded = Guarded::new(&*strategy);
        let first_panic = OnceCell::new();
        let reply = |question: &Question, wanted| {
            // After a panic, or once nobody waits, the plan is thrown away. The strategy is left alone.
            if first_panic.get().is_some() || watch.is_abandoned() {
                return Reply::Unknown;
            }
            match watch.call(question, || guarded.refusal(question, wanted)) {
                Ok(refusal) => {
                    Reply::of(refusal.or_else(|| self.refusal_of_the_reference(question, wanted)))
                }
                Err(panic) => {
                    first_panic.get_or_init(|| panic);
                    Reply::Unknown
                }
            }
        };
        let everything = Scope::default();
        let terms = match &self.scope {
            Some(scope) => Terms::given(scope, &reply),
            None => Terms::accepted(&everything, &reply),
        };
        let plan = self
            .plan_for(terms, &|question| watch.call(question, || guarded.has_playout(question)));
        match first_panic.into_inner() {
            Some(failure) => Err(failure),
            None => Ok(plan?),
        }
    }

    /// The largest games of `bitset` and `sparse` are theirs alone. So a built-in strategy claims only what
    /// its fastest reference takes too.
    fn refusal_of_the_reference(&self, question: &Question, wanted: Wanted) -> Option<Error> {
        match (self.built_in, self.references.last()) {
            (Some(_), Some(&fastest)) => wanted.ask(fastest, question).err(),
            (None, _) | (_, None) => None,
        }
    }

    fn plan_for(&self, terms: Terms, has_playout: &dyn Fn(&Question) -> bool) -> Result<Plan, Gap> {
        match self.thoroughness {
            Thoroughness::Cases(cases @ ..=MOST_CASES) => {
                Ok(self.covering_plan(terms, has_playout, cases))
            }
            Thoroughness::Cases(_) => Err(Gap::TooManyCases(MOST_CASES)),
            Thoroughness::Exhaustive => {
                Ok(Plan { asks: plan::exhaustive(terms, self.seed)?.into(), gap: None })
            }
        }
    }

    fn covering_plan(
        &self,
        terms: Terms,
        has_playout: &dyn Fn(&Question) -> bool,
        cases: u64,
    ) -> Plan {
        let claim = Claim::new(terms);
        let least = claim.small_games.first().and_then(|played| played.questions().next());
        let ways_in: &[Route] = if least.is_none_or(|least| has_playout(&least)) {
            &[Route::Playout, Route::Solve]
        } else {
            &[Route::Playout]
        };
        let gap = claim.gap().or_else(|| self.unjudged_extent(&claim));
        if gap.is_none() {
            return Plan { asks: plan::covering(&claim, ways_in, self.seed, cases).into(), gap };
        }
        let mut asks = plan::covering(&Claim::new(terms.only_small()), ways_in, self.seed, cases);
        asks.retain(|ask| self.reference_for(&ask.question, ask.route.wanted()).is_ok());
        Plan { asks: asks.into(), gap }
    }

    /// Why one of the largest questions of `claim` cannot be compared, if one cannot.
    fn unjudged_extent(&self, claim: &Claim) -> Option<Gap> {
        claim.extents.iter().find_map(|extent| {
            let question = extent.largest();
            self.reference_for(&question, claim.terms.wanted(&question)?).err()
        })
    }

    fn reference_for(&self, question: &Question, wanted: Wanted) -> Result<usize, Gap> {
        run::reference_for(&self.references, question, wanted)
    }

    /// Runs `asks`, beginning with a new instance.
    fn compare(&self, asks: &[Ask], watch: &Watch) -> Result<Tally, Stop> {
        run::run(asks, &*self.make, &self.references, watch)
    }

    fn shrink(&self, mistake: Disagreement, asks: &[Ask], screen: Screen) -> Disagreement {
        let timer = Timer::start(self.call_limit());
        // Each attempt has a thread of its own, and so a strategy's thread-local state is new too.
        let replay = |asks: &[Ask]| {
            if timer.has_run_out() {
                return Err(GaveUp);
            }
            let asks = asks.to_vec();
            let outcome = self.watched(timer, (screen, Stage::Shrinking), move |check, watch| {
                panics::silence_this_thread();
                check.compare(&asks, watch)
            });
            match outcome {
                Ok(Err(Stop::Wrong(mistake, asks))) => Ok(Some((*mistake, asks))),
                Ok(Ok(_) | Err(Stop::Incomplete(_))) => Ok(None),
                Err(_) => Err(GaveUp),
            }
        };
        shrink::shrink(mistake, asks, &self.scope.clone().unwrap_or_default(), &replay)
    }

    /// Runs `job` on a new thread, within the time limits.
    fn watched<T: Send + 'static>(
        &self,
        timer: Timer,
        shown: (Screen, Stage),
        job: impl FnOnce(&Self, &Watch) -> T + Send + 'static,
    ) -> Result<T, Overrun> {
        let check = self.clone();
        watch::run(timer, self.call_limit(), shown, move |watch| job(&check, watch))
    }

    fn call_limit(&self) -> Duration {
        self.time_limit / SHARE_OF_A_CALL
    }

    fn stopped(&self, overrun: Overrun, plan: &[Ask]) -> Gap {
        let at = |position: Position, limit| Stopped {
            limit,
            question: position.question,
            compared: plan[..position.compared].iter().map(|ask| ask.question).collect(),
            planned: plan.len(),
        };
        match overrun {
            Overrun::OneCall(position) => Gap::SlowCall(at(position, self.call_limit())),
            Overrun::Whole(position) => Gap::OutOfTime(at(position, self.time_limit)),
        }
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check")
            .field("scope", &self.scope)
            .field("seed", &self.seed)
            .field("thoroughness", &self.thoroughness)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
