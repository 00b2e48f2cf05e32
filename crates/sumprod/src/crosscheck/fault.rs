//! What a cross-check finds, and how it reads.

use std::fmt;
use std::time::Duration;

use super::Difference;
use crate::{Equal, Error, Pair, Question};

/// A message lists at most this many earlier questions.
pub(super) const LISTED: usize = 20;

/// What a strategy got wrong, or why it could not be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its pairs are not those of the strategy named `reference`.
    Differs {
        /// The first strategy that answered.
        reference: String,
        /// How the pairs differ from that strategy's.
        difference: Difference,
    },
    /// Its pairs are not in ascending order.
    Unsorted,
    /// It was the first to answer, and gave this pair twice.
    Repeats(Pair),
    /// Its [`Pairs`](crate::Pairs) are more or fewer than their count, or its
    /// [quick count](crate::Strategy::quick_count) is not that of its pairs.
    Miscounted {
        /// The count that it gave.
        counted: u64,
        /// How many pairs came.
        listed: u64,
    },
    /// It takes the question only for its count, and gave this one or none. The other is right.
    WrongCount(Option<u64>, u64),
    /// It accepted the question and then failed.
    Failed(Error),
    /// It panicked, with this message.
    Panicked(String),
    /// One call took longer than this limit.
    TimedOut(Duration),
    /// No answer of its was compared with another, for this reason. No one question is to blame.
    NothingCompared(String),
}

/// A question on which a strategy is at odds with the others.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The question.
    pub question: Question,
    /// The name of the strategy.
    pub strategy: String,
    /// What it did.
    pub fault: Fault,
    /// The questions to ask first, in this order and on one session, for the fault to show. A borrowed
    /// strategy with state of its own may need all of its [`questions`](Self::questions).
    pub earlier: Vec<Question>,
    /// Whether the fault is in its [`Playout`](crate::Playout), where `solve` may not show it.
    pub is_in_playout: bool,
    /// Unless a new instance has repeated the failure: the seed, and all that this one was asked before.
    pub(super) history: Option<(u64, Vec<Question>)>,
}

impl Disagreement {
    pub(super) fn new(strategy: &str, question: &Question, fault: Fault) -> Box<Self> {
        let (question, strategy, earlier) = (*question, strategy.to_owned(), Vec::new());
        Box::new(Self { question, strategy, fault, earlier, is_in_playout: false, history: None })
    }

    pub(super) fn in_playout(self, is_in_playout: bool) -> Box<Self> {
        Box::new(Self { is_in_playout, ..self })
    }

    #[cfg(feature = "quickcheck")]
    pub(super) fn with_history(self, seed: u64, mut asked: Vec<Question>) -> Self {
        asked.pop_if(|last| *last == self.question);
        Self { history: Some((seed, asked)), ..self }
    }

    /// The questions to ask a new instance of the strategy, in order. The last is the one that fails.
    pub fn questions(&self) -> Vec<Question> {
        let earlier = self.history.as_ref().map_or(&self.earlier, |(_, asked)| asked);
        [&earlier[..], &[self.question]].concat()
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
        let count = if matches!(self.fault, Fault::WrongCount(..)) { " --count" } else { "" };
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
            Self::WrongCount(Some(count), right) => write!(f, "counts {count} pairs, not {right}"),
            Self::WrongCount(None, _) => write!(f, "accepts the count, but has no `quick_count`"),
            Self::Failed(error) => write!(f, "fails: {error}"),
            Self::Panicked(message) => write!(f, "panics: {message}"),
            Self::TimedOut(limit) => write!(f, "is still running after {limit:?}"),
            Self::NothingCompared(reason) => write!(f, "was compared on no question: {reason}"),
        }
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { question, strategy, fault, .. } = self;
        if let Fault::NothingCompared(_) = fault {
            return write!(f, "{strategy} {fault}");
        }
        let part = if self.is_in_playout { "'s playout" } else { "" };
        writeln!(f, "on {question}: {strategy}{part} {fault}")?;
        let (unlisted, listed) = self.earlier.split_at(self.earlier.len().saturating_sub(LISTED));
        if !unlisted.is_empty() {
            writeln!(f, "asked before: {} questions that are not shown", unlisted.len())?;
        }
        listed.iter().try_for_each(|earlier| writeln!(f, "asked before: {earlier}"))?;
        if let Some((seed, asked)) = &self.history {
            let count = asked.len() + 1;
            writeln!(
                f,
                "found with the seed {seed}; `questions()` lists all {count} that were asked"
            )?;
        }
        write!(f, "the right answer: {}", self.command())
    }
}

/// The same as `Display`, since this is what `unwrap` shows of a failed test.
impl fmt::Debug for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Disagreement {}
