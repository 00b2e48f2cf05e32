//! Puts the same questions to several strategies, compares their answers, and times them.

use std::hint::black_box;
use std::time::Duration;

use serde_json::json;
use sumprod::crosscheck::{Difference, Disagreement, Fault};
use sumprod::{Pair, Progress, Question, Session, Strategy};

use crate::prose::{Column, Table, counted};

/// A quick strategy is run in batches that last this long, which even a browser's clock can measure.
const BATCH: Duration = Duration::from_millis(20);
const BATCHES: u32 = 3;

/// Gives the time since any fixed moment. A web page has no clock but its own.
pub type Clock = fn() -> Duration;

/// Several strategies on the same questions.
#[derive(Debug)]
pub struct Race<'a> {
    tallies: Vec<Tally<'a>>,
    questions: Vec<Question>,
    /// How many questions only one strategy answered.
    unchecked: usize,
    clock: Clock,
}

/// What one strategy has done so far.
struct Tally<'a> {
    strategy: &'a dyn Strategy,
    /// Neighbouring questions about one game share their work.
    session: Session<'a>,
    answered: usize,
    skipped: usize,
    time: Duration,
}

impl std::fmt::Debug for Tally<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {} answers in {:?}", self.strategy.name(), self.answered, self.time)
    }
}

impl Tally<'_> {
    /// Gives each pair of the answer to `take`, and counts the time for that.
    fn list(
        &mut self,
        question: &Question,
        progress: &Progress,
        clock: Clock,
        take: impl FnMut(Pair),
    ) -> Result<(), Box<Disagreement>> {
        let start = clock();
        let pairs = self.session.answer(question, progress);
        pairs.map_err(|error| self.blame(question, Fault::Failed(error)))?.for_each(take);
        self.time += clock().saturating_sub(start);
        self.answered += 1;
        Ok(())
    }

    fn blame(&self, question: &Question, fault: Fault) -> Box<Disagreement> {
        Box::new(Disagreement::new(self.strategy.name(), question, fault))
    }
}

impl<'a> Race<'a> {
    /// A race in which nothing has been asked yet.
    pub fn new(strategies: &[&'a dyn Strategy], clock: Clock) -> Self {
        let tally = |&strategy| Tally {
            strategy,
            session: Session::new(strategy),
            answered: 0,
            skipped: 0,
            time: Duration::ZERO,
        };
        let tallies = strategies.iter().map(tally).collect();
        Self { tallies, questions: Vec::new(), unchecked: 0, clock }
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
        let mut able = Vec::new();
        for tally in &mut self.tallies {
            match tally.strategy.accepts(question) {
                Ok(()) => able.push(tally),
                Err(_) => tally.skipped += 1,
            }
        }
        if able.len() >= 2 {
            return compare(&mut able, question, progress, self.clock);
        }
        self.unchecked += 1;
        // An answer that only one strategy can give may be too long to hold.
        let discard = |pair| _ = black_box(pair);
        able.iter_mut().try_for_each(|alone| alone.list(question, progress, self.clock, discard))
    }

    /// Whether every answer was compared with another.
    pub fn is_checked(&self) -> bool {
        self.unchecked == 0
    }

    /// Times each quick strategy again, by itself, and takes the mean of its best batch of runs.
    pub fn repeat_quick_ones(&mut self) {
        for tally in &mut self.tallies {
            if tally.answered > 0 && tally.time < BATCH * BATCHES {
                let batch = |_| mean_time(tally.strategy, &self.questions, self.clock);
                tally.time = (0..BATCHES).map(batch).min().unwrap_or(tally.time);
            }
        }
    }

    /// A strategy's time over the best. Only those that took every case can be set side by side.
    fn ratio(&self, tally: &Tally) -> Option<f64> {
        let whole = self.tallies.iter().filter(|other| other.skipped == 0);
        let best = whole.map(|other| other.time).min()?.max(Duration::from_nanos(1));
        (tally.skipped == 0).then(|| tally.time.div_duration_f64(best))
    }

    /// For programs.
    pub fn json(&self) -> serde_json::Value {
        let strategies = self.tallies.iter().map(|tally| {
            let seconds = tally.time.as_secs_f64();
            json!({
                "name": tally.strategy.name(),
                "seconds": (tally.skipped == 0).then_some(seconds),
                "ratio": self.ratio(tally),
                "skipped": tally.skipped,
                "answered": tally.answered,
                "answered_seconds": (tally.answered > 0).then_some(seconds),
            })
        });
        json!({
            "agree": self.is_checked().then_some(true),
            "cases": self.questions.len(),
            "unchecked": self.unchecked,
            "strategies": Vec::from_iter(strategies),
        })
    }

    /// A row for each strategy. Where there is no ratio, the last cell says why.
    pub fn table(&self) -> Table {
        let rows = self.tallies.iter().map(|tally @ Tally { strategy, time, answered, .. }| {
            let (name, time) = (strategy.name().to_owned(), format!("{time:.2?}"));
            let cases = self.questions.len();
            match self.ratio(tally) {
                Some(ratio) => [name, time, format!("{ratio:.1}"), String::new()],
                None if *answered == 0 => {
                    [name, "skipped".into(), String::new(), "past its limit".into()]
                }
                None => {
                    let why =
                        format!("for {answered} of {cases} cases; the rest are past its limit");
                    [name, time, String::new(), why]
                }
            }
        });
        Table::new(
            [
                Column::Left("strategy"),
                Column::Right("time"),
                Column::Right("ratio"),
                Column::Left(""),
            ],
            rows,
        )
    }

    /// Whether the answers were compared.
    pub fn verdict(&self) -> String {
        let (cases, unchecked) = (self.questions.len(), self.unchecked);
        if unchecked == 0 {
            return "The answers agree.".to_owned();
        }
        let total = counted(cases, "case");
        let others = if unchecked < cases { " No others differ." } else { "" };
        format!("{unchecked} of {total} went unchecked, as only one strategy answered.{others}")
    }
}

/// Holds the answer of each of `able` against that of the first.
fn compare(
    able: &mut [&mut Tally],
    question: &Question,
    progress: &Progress,
    clock: Clock,
) -> Result<(), Box<Disagreement>> {
    let Some((reference, others)) = able.split_first_mut() else { return Ok(()) };
    let mut expected = Vec::new();
    reference.list(question, progress, clock, |pair| expected.push(pair))?;
    for tally in others {
        let mut given = Vec::new();
        tally.list(question, progress, clock, |pair| given.push(pair))?;
        if given != expected {
            let difference = Difference::between(&expected, &given);
            let fault = if difference.is_empty() {
                Fault::Unsorted
            } else {
                Fault::Differs { reference: reference.strategy.name().to_owned(), difference }
            };
            return Err(tally.blame(question, fault));
        }
    }
    Ok(())
}

/// The mean time that `strategy` takes over all of `questions` from a cold start, in one batch of runs.
fn mean_time(strategy: &dyn Strategy, questions: &[Question], clock: Clock) -> Duration {
    let (start, progress, mut runs) = (clock(), Progress::default(), 0);
    while runs == 0 || clock().saturating_sub(start) < BATCH {
        let mut session = Session::new(strategy);
        for pairs in questions.iter().flat_map(|question| session.answer(question, &progress)) {
            black_box(pairs.last());
        }
        runs += 1;
    }
    clock().saturating_sub(start) / runs
}
