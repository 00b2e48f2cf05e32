//! Gives a program the stack that a judge gives, which is far more than a shell does.

use crate::Limits;
use crate::units::MEBIBYTE;

/// Each thread of a C program reserves as much as the main one, and Java takes no more than this.
const LARGEST: u64 = 1024 * MEBIBYTE;

/// A judge lets the stack take all the memory.
pub(super) fn wanted(limits: Limits) -> u64 {
    limits.memory.min(LARGEST)
}

#[cfg(unix)]
mod platform {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    use super::{Limits, wanted};

    /// Under a limit on its addresses, a program keeps room for so many threads.
    const THREADS: u64 = 16;

    /// As much of that as the system allows. A larger stack that programs have already stays.
    pub fn granted(limits: Limits) -> Option<u64> {
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let of_addresses = getrlimit(Resource::As).current.map(|bytes| bytes / THREADS);
        let allowed = maximum.into_iter().chain(of_addresses).fold(wanted(limits), u64::min);
        Some(current.filter(|&usual| usual > allowed).unwrap_or(allowed))
    }

    /// Sets the stack of the programs that this process starts from now on. If the system refuses, they keep the
    /// usual one.
    pub fn set(bytes: u64) {
        let _ = setrlimit(
            Resource::Stack,
            Rlimit { current: Some(bytes), ..getrlimit(Resource::Stack) },
        );
    }
}

/// A program's stack is fixed when it is linked.
#[cfg(not(unix))]
mod platform {
    pub fn granted(_: super::Limits) -> Option<u64> {
        None
    }

    pub fn set(_bytes: u64) {}
}

pub(super) use platform::{granted, set};
