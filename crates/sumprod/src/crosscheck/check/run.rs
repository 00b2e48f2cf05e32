//! Step 3: puts the questions of a plan to the strategy, and compares its answers.

use std::env;
use std::fs::File;
use std::io::{self, Write};

use super::plan::{Ask, Route, by_instance};
use super::report::Tally;
use crate::crosscheck::guarded::Guarded;
use crate::crosscheck::watch::Watch;
use crate::crosscheck::{Disagreement, Failure, Fault, Gap};
use crate::strategies::{self, Wanted};
use crate::{Pairs, Question, Strategy};

/// The index of the reference that judges `question`.
pub fn reference_for(
    references: &[&dyn Strategy],
    question: &Question,
    wanted: Wanted,
) -> Result<usize, Gap> {
    let width = question.game().board().width();
    let most_pairs = width.saturating_mul(width + 1) / 2;
    if wanted == Wanted::Pairs && question.is_dense() && most_pairs > Pairs::MOST_COLLECTED {
        return Err(Gap::AnswerTooLong(*question));
    }
    strategies::best(references, question, wanted).ok_or(Gap::NoReference(*question))
}

/// Why a run has stopped.
pub enum Stop {
    /// A mistake, with all that its instance was asked, up to the question that it failed.
    Wrong(Box<Disagreement>, Vec<Ask>),
    Incomplete(Box<Gap>),
}

impl Stop {
    /// A `failure` on the last of the `asks` of one instance.
    fn of(failure: Failure, asks: &[Ask]) -> Self {
        match failure {
            Failure::Wrong(mut mistake) => {
                mistake.earlier = asks.iter().map(|ask| ask.question).collect();
                mistake.earlier.pop();
                Self::Wrong(mistake, asks.to_vec())
            }
            Failure::Incomplete(gap) => Self::Incomplete(gap),
        }
    }
}

impl From<Gap> for Stop {
    fn from(gap: Gap) -> Self {
        Self::Incomplete(gap.into())
    }
}

/// What was compared, or the first failure.
pub fn run(
    plan: &[Ask],
    make: &dyn Fn() -> Box<dyn Strategy>,
    references: &[&dyn Strategy],
    watch: &Watch,
) -> Result<Tally, Stop> {
    let mut judges: Vec<_> = references.iter().map(|&reference| Guarded::new(reference)).collect();
    let mut trace = Trace::open().map_err(no_trace)?;
    let mut tally = Tally::default();
    for asks in by_instance(plan) {
        if watch.is_abandoned() {
            break;
        }
        let strategy = make();
        let mut subject = Subject { guarded: Guarded::new(&*strategy), watch };
        tally.begin_instance(strategy.name());
        for (index, ask) in asks.iter().enumerate().take_while(|_| !watch.is_abandoned()) {
            trace.add(strategy.name(), &ask.question).map_err(no_trace)?;
            let judge = &mut judges[reference_for(references, &ask.question, ask.route.wanted())?];
            let pairs = subject
                .compare(*ask, judge)
                .map_err(|failure| Stop::of(failure, &asks[..=index]))?;
            tally.add(&ask.question, pairs, judge.name());
            watch.count_question();
        }
    }
    Ok(tally)
}

/// The strategy under test.
struct Subject<'a> {
    guarded: Guarded<'a>,
    watch: &'a Watch,
}

impl Subject<'_> {
    /// Holds the strategy's answer against that of `judge`, and returns how many pairs fit.
    fn compare(&mut self, ask: Ask, judge: &mut Guarded) -> Result<u64, Failure> {
        let question = &ask.question;
        let Some(refusal) = self.refusal(question, Wanted::Pairs)? else {
            return self.compare_pairs(ask, judge);
        };
        if ask.route == Route::Count && self.refusal(question, Wanted::Count)?.is_none() {
            return self.compare_count(question, judge);
        }
        Err(self.guarded.blame(question, Fault::Refused(refusal)).into())
    }

    fn refusal(
        &self,
        question: &Question,
        wanted: Wanted,
    ) -> Result<Option<crate::Error>, Failure> {
        self.watch.call(question, || self.guarded.refusal(question, wanted))
    }

    fn compare_pairs(&mut self, ask: Ask, judge: &mut Guarded) -> Result<u64, Failure> {
        let (question, guarded, watch) = (&ask.question, &mut self.guarded, self.watch);
        let right = judge.answer(question)?.pairs;
        let expected = (judge.name(), &right[..]);

        let answer = watch.call(question, || match ask.route {
            Route::Solve => guarded.solve(question),
            Route::Playout | Route::PlayoutAndSolve | Route::Count => guarded.answer(question),
        })?;
        guarded.check_answer(question, &answer, expected)?;
        if answer.is_from_playout && ask.route == Route::PlayoutAndSolve {
            let answer = watch.call(question, || guarded.solve(question))?;
            guarded.check_answer(question, &answer, expected)?;
        }
        let count = right.len() as u64;
        watch.call(question, || guarded.check_quick_count(question, count))?;
        Ok(count)
    }

    fn compare_count(&self, question: &Question, judge: &mut Guarded) -> Result<u64, Failure> {
        let right = judge.count(question)?;
        let counted = self.watch.call(question, || self.guarded.quick_count(question))?;
        if counted == Some(right) {
            Ok(right)
        } else {
            Err(self.guarded.blame(question, Fault::WrongCount { counted, right }).into())
        }
    }
}

/// The file that `SUMPROD_TRACE` names, if any. It outlives a process that dies.
struct Trace(Option<File>);

impl Trace {
    fn open() -> io::Result<Self> {
        match env::var_os("SUMPROD_TRACE") {
            Some(path) if !path.is_empty() => {
                Ok(Self(Some(File::options().create(true).append(true).open(path)?)))
            }
            Some(_) | None => Ok(Self(None)),
        }
    }

    fn add(&mut self, strategy: &str, question: &Question) -> io::Result<()> {
        match &mut self.0 {
            Some(file) => file.write_all(format!("{strategy} is asked {question}\n").as_bytes()),
            None => Ok(()),
        }
    }
}

fn no_trace(error: io::Error) -> Gap {
    Gap::NoTrace(error.to_string())
}
