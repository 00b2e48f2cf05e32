//! Puts the same questions to several strategies, compares their answers, and times them. This is
//! `sumprod compare`, and the race of the web page.

use std::hint::black_box;
use std::time::Duration;

use super::stopwatch::{self, Clock};
use crate::crosscheck::{Difference, Disagreement, Fault};
use crate::timing::Place;
use crate::{Pair, Progress, Question, Session, Strategy};

/// How long close strategies are timed for.
const BUDGET: Duration = Duration::from_millis(500);

/// Several strategies on the same questions.
#[derive(Debug)]
pub struct Questioning<'a> {
    respondents: Vec<Respondent<'a>>,
    questions: Vec<Question>,
    unchecked: usize,
    clock: Clock,
}

/// What came of a [`Questioning`].
#[derive(Debug)]
pub struct Tallies {
    /// One for each strategy.
    pub strategies: Vec<Tally>,
    /// How many questions there were.
    pub cases: usize,
    /// How many of them only one strategy answered.
    pub unchecked: usize,
}

/// What one strategy did.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The strategy's name.
    pub name: String,
    /// How many of the questions it took.
    pub answered: usize,
    /// Its time for those.
    pub seconds: f64,
    /// Only those that took every question can be set side by side.
    pub place: Option<Place>,
}

struct Respondent<'a> {
    strategy: &'a dyn Strategy,
    /// Neighbouring questions about one game share their work.
    session: Session<'a>,
    tally: Tally,
}

impl std::fmt::Debug for Respondent<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.tally.fmt(f)
    }
}

impl Respondent<'_> {
    /// Gives each pair of the answer to `take`, and counts the time for that.
    fn list(
        &mut self,
        question: &Question,
        progress: &Progress,
        clock: Clock,
        take: impl FnMut(Pair),
    ) -> Result<(), Box<Disagreement>> {
        let (listed, seconds) = clock
            .time(|| self.session.answer(question, progress).map(|pairs| pairs.for_each(take)));
        self.tally.seconds += seconds;
        self.tally.answered += 1;
        listed.map_err(|error| self.blame(question, Fault::Failed(error)))
    }

    fn blame(&self, question: &Question, fault: Fault) -> Box<Disagreement> {
        Box::new(Disagreement::new(self.strategy.name(), question, fault))
    }
}

impl<'a> Questioning<'a> {
    /// Nothing has been asked yet.
    pub fn new(strategies: &[&'a dyn Strategy], clock: Clock) -> Self {
        let respondent = |&strategy: &&'a dyn Strategy| Respondent {
            strategy,
            session: Session::new(strategy),
            tally: Tally {
                name: strategy.name().to_owned(),
                answered: 0,
                seconds: 0.0,
                place: None,
            },
        };
        Self {
            respondents: strategies.iter().map(respondent).collect(),
            questions: Vec::new(),
            unchecked: 0,
            clock,
        }
    }

    /// Puts `question` to each strategy that accepts it.
    ///
    /// # Errors
    ///
    /// If one fails, or its answer is not that of the first.
    pub fn ask(
        &mut self,
        question: &Question,
        progress: &Progress,
    ) -> Result<(), Box<Disagreement>> {
        self.questions.push(*question);
        let respondents = self.respondents.iter_mut();
        let mut able: Vec<_> =
            respondents.filter(|one| one.strategy.accepts(question).is_ok()).collect();
        let Some((reference, others)) = able.split_first_mut() else {
            self.unchecked += 1;
            return Ok(());
        };
        if others.is_empty() {
            self.unchecked += 1;
            // An answer that only one strategy can give may be too long to hold.
            return reference.list(question, progress, self.clock, |pair| _ = black_box(pair));
        }
        let mut expected = Vec::new();
        reference.list(question, progress, self.clock, |pair| expected.push(pair))?;
        for respondent in others {
            let mut given = Vec::new();
            respondent.list(question, progress, self.clock, |pair| given.push(pair))?;
            if given != expected {
                return Err(
                    respondent.blame(question, fault(reference.strategy, &expected, &given))
                );
            }
        }
        Ok(())
    }

    /// Times the strategies on all that they were asked.
    pub fn finish(mut self) -> Tallies {
        let cases = self.questions.len();
        let (mut whole, partial): (Vec<_>, Vec<_>) =
            self.respondents.iter_mut().partition(|respondent| respondent.tally.answered == cases);
        time_together(&mut whole, &self.questions, self.clock);
        for respondent in partial.into_iter().filter(|respondent| respondent.tally.answered > 0) {
            time_together(&mut [&mut *respondent], &self.questions, self.clock);
            respondent.tally.place = None;
        }
        let strategies = self.respondents.into_iter().map(|respondent| respondent.tally).collect();
        Tallies { strategies, cases, unchecked: self.unchecked }
    }
}

/// What is wrong with the pairs `given`, which are not those `expected`.
fn fault(reference: &dyn Strategy, expected: &[Pair], given: &[Pair]) -> Fault {
    let difference = Difference::between(expected, given);
    if difference.is_empty() {
        Fault::Unsorted
    } else {
        Fault::Differs { reference: reference.name().to_owned(), difference }
    }
}

fn time_together(respondents: &mut [&mut Respondent], questions: &[Question], clock: Clock) {
    let times = stopwatch::time(respondents.len(), clock, BUDGET, |index, calls| {
        clock.time(|| (0..calls).for_each(|_| answer_all(respondents[index].strategy, questions))).1
    });
    for (respondent, timed) in respondents.iter_mut().zip(times) {
        respondent.tally.seconds = timed.seconds;
        respondent.tally.place = Some(timed.place);
    }
}

/// Lists the answer to each of `questions` that `strategy` takes, from a cold start.
fn answer_all(strategy: &dyn Strategy, questions: &[Question]) {
    let (mut session, progress) = (Session::new(strategy), Progress::default());
    for question in questions {
        for pair in session.answer(question, &progress).into_iter().flatten() {
            black_box(pair);
        }
    }
}
