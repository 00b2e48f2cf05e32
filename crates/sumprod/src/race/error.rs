//! Why a race has not come to its end.

use std::fmt;

use super::results::Results;
use crate::Error;
use crate::crosscheck::Failure;

/// Why a race has not come to its end.
#[non_exhaustive]
pub enum RaceError {
    /// A size that was asked for has no workload, or none of the default sizes has one.
    #[non_exhaustive]
    Workload {
        /// The size.
        size: u32,
        /// Why it has none.
        source: Error,
    },
    /// A strategy was wrong, failed, panicked or hung.
    #[non_exhaustive]
    Strategy {
        /// The size at which it did.
        size: u32,
        /// Which strategy it was, and what it did.
        source: Failure,
        /// The results of the sizes before.
        so_far: Results,
    },
    /// The allocator that was given to [`Race::heap`](super::Race::heap) counts nothing.
    HeapIsNotGlobal,
}

impl fmt::Display for RaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Workload { size, source } => {
                write!(f, "the size {size} has no workload: {source}")
            }
            Self::Strategy { size, source, so_far } => {
                write!(f, "the race ended at the size {size}, {source}")?;
                if !so_far.sizes().is_empty() {
                    write!(f, "\n\nThe sizes before it:\n{so_far}")?;
                }
                Ok(())
            }
            Self::HeapIsNotGlobal => {
                f.write_str("the heap is not the global allocator; put `#[global_allocator]` on it")
            }
        }
    }
}

/// The same as `Display`, since this is what `main` and `unwrap` show.
impl fmt::Debug for RaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RaceError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Workload { source, .. } => Some(source),
            Self::Strategy { source, .. } => Some(source),
            Self::HeapIsNotGlobal => None,
        }
    }
}
