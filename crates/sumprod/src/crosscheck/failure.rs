//! Why a comparison did not pass: it found a mistake, or it could not be made in full.

use std::fmt;
use std::time::Duration;

use super::{Disagreement, Fault};
use crate::{Pairs, Question};

/// Why a comparison did not pass.
#[derive(Clone, PartialEq, Eq)]
pub enum Failure {
    /// A strategy is wrong.
    Wrong(Box<Disagreement>),
    /// No mistake was found, but not everything was compared.
    Incomplete(Box<Gap>),
}

/// What kept a comparison from being made in full.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap {
    /// Fewer than two strategies accept this question.
    TooFewStrategies(Question),
    /// The scope holds no question.
    EmptyScope,
    /// The strategy accepts none of the small questions.
    NothingAccepted,
    /// Neither the scope nor the strategy sets a limit, so even this question is claimed.
    NoLimit(Question),
    /// This question is claimed, but no reference accepts it.
    NoReference(Question),
    /// This question is claimed, but its answer may be too long to collect.
    AnswerTooLong(Question),
    /// The scope has too many questions for an exhaustive check.
    TooManyQuestions,
    /// More cases were asked for than this limit.
    TooManyCases(u64),
    /// One call into the strategy exceeded its time limit.
    SlowCall(Stopped),
    /// The whole check exceeded its time limit.
    OutOfTime(Stopped),
    /// The file that `SUMPROD_TRACE` names cannot be written, for this reason.
    NoTrace(String),
}

/// Where a check was when a time limit ended it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// The limit.
    pub limit: Duration,
    /// The latest question that the strategy was given, if any.
    pub question: Option<Question>,
    /// The questions that had been compared before.
    pub compared: Vec<Question>,
    /// How many questions the plan has. It is 0 while the plan is being made.
    pub planned: usize,
}

impl Failure {
    /// The mistake, if one was found.
    pub fn disagreement(&self) -> Option<&Disagreement> {
        match self {
            Self::Wrong(disagreement) => Some(disagreement),
            Self::Incomplete(_) => None,
        }
    }

    /// What to ask a new instance, in order and on one session, to see a mistake or a slow call again.
    /// For any other failure it is empty.
    pub fn questions(&self) -> Vec<Question> {
        let (earlier, last) = match self {
            Self::Wrong(disagreement) => (&disagreement.earlier, Some(disagreement.question)),
            Self::Incomplete(gap) => match &**gap {
                Gap::SlowCall(stopped) => (&stopped.compared, stopped.question),
                _ => return Vec::new(),
            },
        };
        earlier.iter().copied().chain(last).collect()
    }
}

impl From<Disagreement> for Failure {
    fn from(disagreement: Disagreement) -> Self {
        Self::Wrong(Box::new(disagreement))
    }
}

impl From<Gap> for Failure {
    fn from(gap: Gap) -> Self {
        Self::Incomplete(Box::new(gap))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(disagreement) => disagreement.fmt(f),
            Self::Incomplete(gap) => gap.fmt(f),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` shows of a failed test.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.disagreement()?.fault {
            Fault::Refused(error) | Fault::Failed(error) => Some(error),
            _ => None,
        }
    }
}

/// The two ways to claim less, which end several messages.
const CLAIM_LESS: &str = "lower the limit in `accepts`, or give the check a smaller `Scope`";

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewStrategies(question) => write!(
                f,
                "nothing was compared, as fewer than two of the strategies accept {question}"
            ),
            Self::EmptyScope => write!(f, "nothing was compared, as the scope holds no question"),
            Self::NothingAccepted => write!(
                f,
                "nothing was compared, as the strategy accepts none of the small questions; \
                 give the check a `Scope` that says which it takes"
            ),
            Self::NoLimit(question) => write!(
                f,
                "the strategy is right on small games, but has no limit: it claims even {question}\n\
                 State its limit in `impl Strategy`, for example with\n    \
                 fn accepts(&self, question: &Question) -> Result<(), Error> {{\n        \
                 Ok(sumprod::TooLarge::check(self.name(), question, |game| game.board().width() <= 200)?)\n    \
                 }}\n\
                 or give the check a scope that has bounds, such as `.scope(Scope::uva())`."
            ),
            Self::NoReference(question) => write!(
                f,
                "the strategy claims {question}, which no reference can answer\n\
                 Turn on the Cargo feature of a strategy that can, {CLAIM_LESS}."
            ),
            Self::AnswerTooLong(question) => write!(
                f,
                "the strategy claims {question}, whose answer may have more than the {} pairs that \
                 can be compared\nFor dense questions, {CLAIM_LESS}.",
                Pairs::MOST_COLLECTED
            ),
            Self::TooManyQuestions => write!(
                f,
                "an exhaustive check takes ten million questions at most; narrow its `Scope`"
            ),
            Self::TooManyCases(most) => write!(f, "a check takes at most {most} cases"),
            Self::SlowCall(stopped) => write!(
                f,
                "one call into the strategy is still running {stopped}\n\
                 If it is only slow, raise `time_limit`, {CLAIM_LESS}."
            ),
            Self::OutOfTime(stopped) => write!(
                f,
                "the check is still running {stopped}\n\
                 Build with `opt-level = 2`, raise `time_limit`, ask for fewer `cases`, {CLAIM_LESS}."
            ),
            Self::NoTrace(cause) => write!(f, "cannot write SUMPROD_TRACE: {cause}"),
        }
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after {:?}", self.limit)?;
        match self.planned {
            0 => write!(f, ", while the plan is made")?,
            planned => write!(f, ", with {} of {planned} questions compared", self.compared.len())?,
        }
        match self.question {
            Some(question) => write!(f, ", on {question}"),
            None => Ok(()),
        }
    }
}
