//! The errors of this crate.

use std::io;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The right answer is out of reach.
    #[error(transparent)]
    Solve(#[from] sumprod::Error),
    /// What was asked for cannot be done, for this reason.
    #[error("{0}")]
    Unusable(String),
    /// The temporary folder is full or cannot be written, as this says.
    #[error("{0}")]
    NoRoom(String),
    /// The program cannot be started, for this reason.
    #[error("{0}")]
    CannotStart(String),
    /// The program's source does not compile. This is what the compiler said, or why it was stopped.
    #[error("{0}")]
    NotBuilt(String),
    /// The work was called off.
    #[error("interrupted")]
    Interrupted,
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// A line is not a case.
    #[error("line {line}: {cause}")]
    Bad {
        /// Counted from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
