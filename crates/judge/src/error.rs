//! Why input could not be read.

use std::io;

/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
