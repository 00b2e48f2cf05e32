//! Why an output is not accepted.

use std::fmt;

use sumprod::crosscheck::Difference;

use crate::Case;

/// The outcome of judging a part of an output.
pub(crate) type Judged<T = ()> = Result<T, Box<Rejection>>;

/// Why an output is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// Whether it could not be read as an answer at all, which testlib calls a presentation error.
    pub is_malformed: bool,
    /// Whether it holds nothing but white space.
    pub is_blank: bool,
    /// Whether it ends where more should follow, and is right up to there.
    pub is_cut_short: bool,
    /// The case at fault and its place in the input, from 1. `None` for text after the last answer.
    pub case: Option<(usize, Case)>,
    /// What is wrong.
    pub cause: String,
    /// How the pairs given differ from the right ones, as far as they could be read.
    pub difference: Difference,
}

impl Rejection {
    pub(crate) fn wrong(cause: String, difference: Difference) -> Box<Self> {
        Box::new(Self {
            is_malformed: false,
            is_blank: false,
            is_cut_short: false,
            case: None,
            cause,
            difference,
        })
    }

    pub(crate) fn malformed(cause: String) -> Box<Self> {
        Box::new(Self { is_malformed: true, ..*Self::wrong(cause, Difference::default()) })
    }

    /// The output ends where `what` should be.
    pub(crate) fn cut_short(what: &str) -> Box<Self> {
        let cause = format!("the output ends where {what} should be");
        Box::new(Self { is_cut_short: true, ..*Self::malformed(cause) })
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((number, case)) = self.case {
            write!(f, "case {number} (`{case}`): ")?;
        }
        f.write_str(&self.cause)?;
        if !self.difference.is_empty() {
            write!(f, "; {}", self.difference)?;
        }
        Ok(())
    }
}
