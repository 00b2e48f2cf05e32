//! A program in a benchmark.

use std::fmt;

use sumprod::Strategy;

use super::results::Kind;
use crate::{Case, Program};

/// A program in a benchmark.
pub struct Contestant<'a> {
    /// What the results call it. No other contestant of its kind has this name.
    pub name: String,
    /// How it is run.
    pub program: &'a dyn Program,
    /// The built-in strategy that it runs. Without one it is a peer, whatever it may be called.
    pub strategy: Option<&'static dyn Strategy>,
}

impl Contestant<'_> {
    pub(super) fn kind(&self) -> Kind {
        if self.strategy.is_some() { Kind::Strategy } else { Kind::Peer }
    }

    /// The first of `cases` that its strategy refuses, and why.
    pub(super) fn refusal(&self, cases: &[Case]) -> Option<(Case, sumprod::Error)> {
        let strategy = self.strategy?;
        cases.iter().find_map(|case| Some((*case, strategy.accepts(&case.question()).err()?)))
    }
}

impl fmt::Debug for Contestant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contestant").field("name", &self.name).finish_non_exhaustive()
    }
}
