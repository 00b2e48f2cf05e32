//! The contests.

use std::fmt;

use crate::format::Format;
use crate::{Problem, Rules, bjoi, uva};

/// A contest, which fixes the formats of input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contest {
    /// UVa 1657, also POJ 1900 and Baekjoon 7403: `N M`.
    Uva,
    /// BJOI2018, also Luogu P4459: `s Alice|Bob t`.
    Bjoi,
}

impl Contest {
    /// Every contest.
    pub const ALL: [Self; 2] = [Self::Uva, Self::Bjoi];

    pub(crate) fn format(self) -> &'static Format {
        match self {
            Self::Uva => &uva::FORMAT,
            Self::Bjoi => &bjoi::FORMAT,
        }
    }

    /// The problem as its statement has it.
    pub fn problem(self) -> Problem {
        Problem::within_the_contests_ranges(Rules::usual(self))
    }

    /// The name on the command line, which is also how it displays.
    pub fn name(self) -> &'static str {
        self.format().name
    }

    /// The contest called `name`, in any letter case.
    pub fn by_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|contest| contest.name().eq_ignore_ascii_case(name))
    }

    /// What its size is, such as "N, the upper bound".
    pub fn size_name(self) -> &'static str {
        self.format().size_name
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
