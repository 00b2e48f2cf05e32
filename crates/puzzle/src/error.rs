use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// A stretch of the source text, in bytes. All spans count as equal, so that the nodes of a model
/// compare by what they say and not by where they say it.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Span {
    /// The stretch that holds both.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub fn fault(self, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault { span: Some(self), ..Error::new(message, hint).into() }
    }
}

/// An error whose line and column have not been worked out yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub span: Option<Span>,
    /// Boxed, which keeps the results of hot loops small.
    pub error: Box<Error>,
    pub cause: Cause,
}

/// What kind of thing a fault is, for the code that may try another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The puzzle may be sound, and only passed a limit on work or size.
    PastLimit,
    UnknownName,
    Other,
}

impl Fault {
    pub fn past_limit(self) -> Self {
        Self { cause: Cause::PastLimit, ..self }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { span: None, error: error.into(), cause: Cause::Other }
    }
}

/// Why a puzzle cannot be read or solved. A warning has the same form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: String,
    /// Where, if the fault is in the file.
    pub location: Option<Box<Location>>,
}

/// A place in a puzzle's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The text of that line.
    pub snippet: String,
    /// The bytes of `snippet` that are at fault.
    pub range: Range<usize>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: hint.into(), location: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "line {}, column {}: ", location.line, location.column)?;
        }
        write!(f, "{}; {}", self.message, self.hint)
    }
}

impl std::error::Error for Error {}
