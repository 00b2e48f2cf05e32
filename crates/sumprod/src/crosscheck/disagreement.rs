//! A mistake of a strategy, and how it reads.

use std::fmt;
use std::time::Duration;

use super::Difference;
use crate::{Equal, Error, Pair, Question};

/// A message lists at most this many earlier questions.
pub(super) const LISTED: usize = 20;

/// What a strategy got wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its pairs are not those of the strategy named `reference`.
    Differs {
        /// The strategy that gave the expected answer.
        reference: String,
        /// How the pairs differ from that strategy's.
        difference: Difference,
    },
    /// Its pairs are not in ascending order.
    Unsorted,
    /// It gave this pair twice.
    Repeats(Pair),
    /// Its [`Pairs`](crate::Pairs) are more or fewer than their count.
    Miscounted {
        /// The count that it gave.
        counted: u64,
        /// How many pairs came.
        listed: u64,
    },
    /// Its [quick count](crate::Strategy::quick_count) is wrong, or is missing on a question that it
    /// takes only for the count.
    WrongCount {
        /// The count that it gave.
        counted: Option<u64>,
        /// How many pairs fit.
        right: u64,
    },
    /// It refused a question that it has to answer.
    Refused(Error),
    /// It accepted the question and then failed.
    Failed(Error),
    /// It gave another answer when it was asked again.
    Unsteady,
    /// One call had not ended after this long, while it was being timed.
    Hangs(Duration),
    /// It panicked.
    Panicked {
        /// What the panic said.
        message: String,
        /// Its file, line and column, unless it came from another thread.
        location: Option<String>,
    },
}

/// How the search for a smaller failure ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shrinking {
    /// No smaller failure was found.
    Finished,
    /// It ran out of time or of attempts.
    GaveUp,
    /// A new instance did not fail on the same questions.
    NotRepeated,
}

/// A question on which a strategy is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The question.
    pub question: Question,
    /// The name of the strategy.
    pub strategy: String,
    /// What it did.
    pub fault: Fault,
    /// The questions to ask a new instance first, in this order and on one session, for the fault to show.
    pub earlier: Vec<Question>,
    /// Whether the fault is in its [`Playout`](crate::Playout), where `solve` may not show it.
    pub is_in_playout: bool,
    /// `None` if nobody looked for a smaller failure.
    pub shrinking: Option<Shrinking>,
}

impl Disagreement {
    /// The `fault` of the strategy with this name, which needs no earlier question.
    pub fn new(strategy: &str, question: &Question, fault: Fault) -> Self {
        Self {
            question: *question,
            strategy: strategy.to_owned(),
            fault,
            earlier: Vec::new(),
            is_in_playout: false,
            shrinking: None,
        }
    }

    /// The shell command that prints the right answer to the question.
    pub fn command(&self) -> String {
        let game = self.question.game();
        let max = game.max().map(|max| format!(" --max {max}")).unwrap_or_default();
        let distinct = if game.equal() == Equal::Forbidden { " --distinct" } else { "" };
        // A dialogue holds at most `u64::MAX` answers, of which the ending takes up to three.
        // Every game is long over by then, so the answer is the same.
        let unknowns = self.question.unknowns().min(u64::MAX - 3);
        let writable = Question::from_parts(game, unknowns, self.question.ending());
        let says = writable.unwrap_or(self.question).says();
        let (min, first) = (game.min(), game.first());
        let count = if matches!(self.fault, Fault::WrongCount { .. }) { " --count" } else { "" };
        format!("sumprod solve --min {min}{max}{distinct} --first {first} --says {says}{count}")
    }
}

/// What the strategy did, as the rest of a sentence that begins with its name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs { reference, difference } => {
                write!(f, "differs from {reference}: {difference}")
            }
            Self::Unsorted => write!(f, "lists its pairs out of order"),
            Self::Repeats(pair) => write!(f, "has repeated {pair}"),
            Self::Miscounted { counted, listed } => {
                write!(f, "counts {counted} pairs, but lists {listed}")
            }
            Self::WrongCount { counted: Some(counted), right } => {
                write!(f, "counts {counted} pairs in `quick_count`, not {right}")
            }
            Self::WrongCount { counted: None, .. } => {
                write!(f, "accepts the count, but has no `quick_count`")
            }
            Self::Refused(error) => write!(f, "refuses a question that it has to answer: {error}"),
            Self::Failed(error) => write!(f, "fails: {error}"),
            Self::Unsteady => write!(f, "gives another answer when it is asked again"),
            Self::Hangs(limit) => write!(f, "hangs: one call is still running after {limit:?}"),
            Self::Panicked { message, location: Some(location) } => {
                write!(f, "panics at {location}: {message}")
            }
            Self::Panicked { message, location: None } => write!(f, "panics: {message}"),
        }
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { question, strategy, fault, .. } = self;
        let part = if self.is_in_playout { "'s playout" } else { "" };
        writeln!(f, "on {question}: {strategy}{part} {fault}")?;
        let (unlisted, listed) = self.earlier.split_at(self.earlier.len().saturating_sub(LISTED));
        if !unlisted.is_empty() {
            writeln!(f, "asked before: {} questions, which `questions()` lists", unlisted.len())?;
        }
        for earlier in listed {
            writeln!(f, "asked before: {earlier}")?;
        }
        match self.shrinking {
            Some(Shrinking::GaveUp) => {
                writeln!(f, "shrinking gave up, so there may be a smaller failure")?;
            }
            Some(Shrinking::NotRepeated) => writeln!(
                f,
                "a new instance did not repeat this, so it may come from a `static` or from chance"
            )?,
            Some(Shrinking::Finished) | None => {}
        }
        write!(f, "the right answer: {}", self.command())
    }
}
