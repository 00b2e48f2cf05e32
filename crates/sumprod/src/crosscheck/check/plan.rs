//! Runs a check from start to end.

use std::cell::Cell;
use std::panic;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::tester::Tester;
use super::watch::Watch;
use super::{Checked, Report, Scope, depths, exhaustive, shrink, sizes, sweep};
use crate::contest::ContestForm;
use crate::crosscheck::comparison::Routes;
use crate::crosscheck::guarded::lock;
use crate::crosscheck::{Disagreement, Fault};
use crate::{Player, Question, Strategy};

/// Shrinking may take this much longer than it took to find the failure.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

/// The settings of a check.
#[derive(Clone)]
pub(super) struct Plan<'a> {
    pub name: String,
    pub source: Source<'a>,
    pub references: Vec<&'a dyn Strategy>,
    pub scope: Scope,
    pub seed: u64,
    /// `None` asks every question.
    pub cases: Option<u64>,
    pub too_slow: Duration,
}

#[derive(Clone)]
pub(super) enum Source<'a> {
    Borrowed(&'a dyn Strategy),
    Made(Arc<dyn Fn() -> Box<dyn Strategy> + Send + Sync>),
}

impl Plan<'_> {
    pub fn run(&self, watch: &Watch) -> Checked<Report> {
        let start = Instant::now();
        let failure = match self.with_tester(watch, |tester| self.compare(tester)) {
            Err(failure) if !matches!(failure.fault, Fault::NothingCompared(_)) => failure,
            outcome => return outcome,
        };
        let deadline = Instant::now() + start.elapsed() + SHRINKING_TIME;
        let replay = |questions: &[Question]| self.replay(questions, watch, deadline);
        let failure = failure.with_history(self.seed, lock(&watch.asked).clone());
        Err(Box::new(without_panic_messages(|| shrink::shrink(failure, &replay))))
    }

    /// Gives `work` a new session, and a new instance of the strategy if one can be made.
    fn with_tester<T>(&self, watch: &Watch, work: impl FnOnce(&mut Tester) -> T) -> T {
        match &self.source {
            Source::Borrowed(strategy) => work(&mut Tester::new(self, *strategy, watch)),
            Source::Made(make) => {
                lock(&watch.asked).clear();
                work(&mut Tester::new(self, &*make(), watch))
            }
        }
    }

    fn compare(&self, tester: &mut Tester) -> Checked<Report> {
        let rng = &mut Rng::with_seed(self.seed);
        match self.cases {
            _ if self.references.is_empty() => self.nothing_compared(
                "there is no other strategy to compare it with; turn on the Cargo feature of one",
            ),
            Some(0) => self.nothing_compared("no cases were asked for"),
            Some(cases) => {
                depths::ask_tiniest_games(tester, rng)?;
                let swept = sweep::sweep(tester);
                depths::ask_cases(tester, &swept, cases, rng)?;
                sizes::ask(tester, &swept, cases, rng)
            }
            None => exhaustive::ask(tester, rng),
        }?;
        tester.fault_in_accepts.take().map_or(Ok(()), Err)?;
        let (refused, unchecked) = (tester.refused.get(), tester.unchecked.get());
        self.nothing_compared(match (tester.report.cases, unchecked, refused) {
            (1.., _, _) => return Ok(Report { refused, unchecked, ..tester.report.clone() }),
            (0, 1.., _) => "no other strategy answers the questions that it accepts",
            (0, 0, 1..) => {
                "it accepts none that were tried; give the check a `Scope` with questions that it takes"
            }
            (0, 0, 0) => "the scope holds no question",
        })
    }

    pub fn nothing_compared<T>(&self, reason: &str) -> Checked<T> {
        // A disagreement needs a question. This is UVa's least.
        let question = ContestForm::Uva.question(2, Player::Sum, 0).expect("it is a legal input");
        Err(Disagreement::new(&self.name, &question, Fault::NothingCompared(reason.to_owned())))
    }

    /// The first failure when `questions` are asked from the start, by every route.
    fn replay(
        &self,
        questions: &[Question],
        watch: &Watch,
        deadline: Instant,
    ) -> Option<Disagreement> {
        let failure = self.with_tester(watch, |tester| {
            tester.may_grow = [true; 2];
            questions.iter().enumerate().take_while(|_| Instant::now() < deadline).find_map(
                |(index, q)| {
                    let failure = tester.ask(q, Routes::All).err()?;
                    Some(Disagreement { earlier: questions[..index].to_vec(), ..*failure })
                },
            )
        })?;
        Some(match self.source {
            Source::Borrowed(_) => failure.with_history(self.seed, lock(&watch.asked).clone()),
            Source::Made(_) => failure,
        })
    }
}

/// Runs `work`, during which this thread's panics print nothing. Those of other threads print as before.
fn without_panic_messages<T>(work: impl FnOnce() -> T) -> T {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                usual(info)
            }
        }));
    });
    IS_QUIET.set(true);
    let result = work();
    IS_QUIET.set(false);
    result
}
