//! Step 3: puts the questions of a plan to one instance of the strategy, and compares its answers.

use std::env;
use std::fs::File;
use std::io::{self, Write};

use super::Report;
use super::plan::{Ask, Route};
use super::watch::Watch;
use crate::crosscheck::guarded::Guarded;
use crate::crosscheck::{Failure, Fault, Gap};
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

/// The report, or the first failure. A mistake has all the questions before it as its earlier ones.
pub fn run(
    plan: &[Ask],
    strategy: &dyn Strategy,
    references: &[&dyn Strategy],
    watch: &Watch,
) -> Result<Report, Failure> {
    let mut subject = Subject { guarded: Guarded::new(strategy), watch };
    let mut judges = Vec::from_iter(references.iter().map(|&reference| Guarded::new(reference)));
    let mut trace = Trace::open().map_err(no_trace)?;
    let mut report = Report::new(strategy.name());
    for (index, ask) in plan.iter().enumerate() {
        if watch.is_abandoned() {
            break;
        }
        trace.add(strategy.name(), &ask.question).map_err(no_trace)?;
        let judge = &mut judges[reference_for(references, &ask.question, ask.route.wanted())?];
        let pairs = match subject.compare(*ask, judge) {
            Ok(pairs) => pairs,
            Err(Failure::Wrong(mut mistake)) => {
                mistake.earlier = plan[..index].iter().map(|ask| ask.question).collect();
                return Err(Failure::Wrong(mistake));
            }
            Err(other) => return Err(other),
        };
        report.add(&ask.question, pairs, judge.name());
        watch.count_question();
    }
    Ok(report)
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
        let path = env::var_os("SUMPROD_TRACE").filter(|path| !path.is_empty());
        let file = path.map(|path| File::options().create(true).append(true).open(path));
        Ok(Self(file.transpose()?))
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
