//! Puts the same questions to several strategies, compares their answers, and times them. This is
//! `sumprod compare`, and the race of the web page.

use std::fmt;
use std::time::Duration;

use super::stopwatch::{self, Clock, Times};
use crate::crosscheck::guarded::{Guarded, checksum};
use crate::crosscheck::{Failure, Fault};
use crate::strategies::Wanted;
use crate::timing::Place;
use crate::{Progress, Question, Strategy};

/// How long close strategies are timed for.
const BUDGET: Duration = Duration::from_millis(500);

/// Several strategies on the same questions.
pub struct Questioning<'a> {
    respondents: Vec<Respondent<'a>>,
    /// The checksum of the answer to each question. Where only one strategy takes it, its first run gives that.
    checksums: Vec<Option<u64>>,
    clock: Clock,
}

struct Respondent<'a> {
    /// Neighbouring questions about one game share their work.
    guarded: Guarded<'a>,
    /// The questions that it takes, and their places among all.
    questions: Vec<Question>,
    places: Vec<usize>,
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

impl<'a> Questioning<'a> {
    /// Nothing has been asked yet. The strategies report to `progress` on their first answers.
    pub fn new(strategies: &[&'a dyn Strategy], clock: Clock, progress: &Progress) -> Self {
        let respondent = |&strategy: &&'a dyn Strategy| Respondent {
            guarded: Guarded::reporting_to(strategy, progress.clone()),
            questions: Vec::new(),
            places: Vec::new(),
        };
        Self {
            respondents: strategies.iter().map(respondent).collect(),
            checksums: Vec::new(),
            clock,
        }
    }

    /// Puts `question` to each strategy that accepts it.
    ///
    /// # Errors
    ///
    /// If one fails, or its answer is not that of the first.
    pub fn ask(&mut self, question: &Question) -> Result<(), Failure> {
        let mut able = Vec::new();
        for respondent in &mut self.respondents {
            if respondent.guarded.refusal(question, Wanted::Pairs)?.is_none() {
                respondent.questions.push(*question);
                respondent.places.push(self.checksums.len());
                able.push(&mut respondent.guarded);
            }
        }
        // An answer that only one strategy can give may be too long to hold.
        let Some((reference, others @ [_, ..])) = able.split_first_mut() else {
            self.checksums.push(None);
            return Ok(());
        };
        let expected = reference.answer(question)?.pairs;
        for guarded in others {
            let answer = guarded.answer(question)?;
            guarded.check_answer(question, &answer, (reference.name(), &expected))?;
        }
        self.checksums.push(Some(checksum(expected.into_iter())));
        Ok(())
    }

    /// Times the strategies on all that they were asked.
    ///
    /// # Errors
    ///
    /// If one fails, or gives another answer than it did.
    pub fn finish(mut self) -> Result<Tallies, Failure> {
        let cases = self.checksums.len();
        let unchecked = self.checksums.iter().filter(|checksum| checksum.is_none()).count();
        let untimed = |one: &Respondent| Tally {
            name: one.guarded.name().to_owned(),
            answered: one.questions.len(),
            seconds: 0.0,
            place: None,
        };
        let mut tallies: Vec<Tally> = self.respondents.iter().map(untimed).collect();
        let (whole, partial): (Vec<usize>, Vec<usize>) =
            (0..tallies.len()).partition(|&index| tallies[index].answered == cases);
        let times = self.time_together(&whole)?;
        for (entrant, &index) in whole.iter().enumerate() {
            (tallies[index].seconds, tallies[index].place) =
                (times.seconds[entrant], Some(times.places[entrant]));
        }
        for index in partial {
            if tallies[index].answered > 0 {
                tallies[index].seconds = self.time_together(&[index])?.seconds[0];
            }
        }
        Ok(Tallies { strategies: tallies, cases, unchecked })
    }

    fn time_together(&mut self, indices: &[usize]) -> Result<Times, Failure> {
        stopwatch::time(indices.len(), 0..0, self.clock, BUDGET, |entrant, calls| {
            let Respondent { guarded, questions, places } = &self.respondents[indices[entrant]];
            let (runs, seconds) = self.clock.time(|| {
                (0..calls).map(|_| guarded.checksums(questions)).collect::<Result<Vec<_>, _>>()
            });
            for run in runs? {
                for ((question, &place), given) in questions.iter().zip(places).zip(run) {
                    if *self.checksums[place].get_or_insert(given) != given {
                        return Err(guarded.blame(question, Fault::Unsteady).into());
                    }
                }
            }
            Ok(seconds)
        })
    }
}

impl fmt::Debug for Questioning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Questioning").field("cases", &self.checksums.len()).finish_non_exhaustive()
    }
}
