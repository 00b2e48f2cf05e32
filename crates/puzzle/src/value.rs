//! Values and lines, as every result names them.

use std::fmt;
use std::sync::Arc;

use crate::error::Span;

/// The value of a variable or an expression.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Value {
    /// An integer.
    Integer(i64),
    /// A string. It displays in quotes.
    String(Arc<str>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::String(value) => write!(f, "\"{value}\""),
        }
    }
}

/// A statement of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Line {
    /// The line on which it begins, counted from 1.
    #[cfg_attr(feature = "serde", serde(rename = "line"))]
    pub number: usize,
    /// Its text, on one line and without comments, up to 300 characters.
    pub text: Arc<str>,
    /// For a `say` as it was played, the round of each `repeat` around it, outermost first and
    /// counted from 1.
    pub rounds: Vec<u64>,
}

/// An expression or a formula of the file. It displays as it is written, and equals the same text elsewhere.
#[derive(Clone, Debug, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Phrase {
    /// Its text, on one line and without comments.
    pub text: String,
    /// Whether it is a formula that stands as a value, and so for 1 or 0.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_formula: bool,
    /// Where it is, so that a report can find it in the file's tree.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub span: Span,
}

impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.is_formula) == (&other.text, other.is_formula)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A value for each variable, in the order chosen.
pub type Candidate = Vec<Value>;

/// Every value is held as an integer. A string is its place among the file's strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Integer,
    String,
}

impl Kind {
    pub fn value(self, cell: i64, strings: &[Arc<str>]) -> Value {
        match self {
            Self::Integer => Value::Integer(cell),
            Self::String => Value::String(Arc::clone(&strings[cell as usize])),
        }
    }
}
