use std::fmt;
use std::ops::Range;

/// A stretch of the source text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

impl Span {
    /// The stretch that holds both.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub(crate) fn fault(self, message: impl Into<String>, hint: impl Into<String>) -> Fault {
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
    /// The puzzle may be sound, and only exceeded a limit on work or size.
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

/// Why a puzzle cannot be read or solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: String,
    /// Where, if the fault is in the file.
    pub location: Option<Box<Location>>,
    /// If the text there can be read in several ways, how to write each of them.
    pub spellings: Vec<Spelling>,
}

/// One way to write a line so that it has only one reading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// What then stands in the place of the fault, on one line and up to 300 characters.
    pub text: String,
    /// When it is the right one, as in "if all must differ".
    pub condition: &'static str,
    /// The changes to the file, in the order of its text.
    pub edits: Vec<Edit>,
    /// Whether it is the reading that earlier versions chose.
    pub keeps_old_meaning: bool,
}

/// A stretch of a file, and what takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Where it begins.
    pub from: Position,
    /// Where it ends, which is the same place for an insertion.
    pub to: Position,
    /// The new text.
    pub text: String,
}

/// A place between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// How many bytes of the line come before it, in UTF-8.
    pub byte: usize,
}

/// A place in a puzzle's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// An error that has no place in the file.
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: hint.into(), location: None, spellings: Vec::new() }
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
