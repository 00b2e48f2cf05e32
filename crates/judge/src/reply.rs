use std::io::{self, Write};

use sumprod::{Pair, Pairs};

/// The answer to one case.
#[derive(Debug)]
pub enum Reply {
    /// Every pair that fits, as UVa asks.
    All(Pairs),
    /// The pair with the least sum and then the least `x`, as BJOI asks, if any fits.
    Least(Option<Pair>),
}

impl Reply {
    /// Writes the answer in the contest's format: the count and then a pair a line, or one pair,
    /// or `none`.
    ///
    /// # Errors
    ///
    /// Those of `out`, which should be buffered.
    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::All(pairs) => pairs.write_text(out),
            Self::Least(Some(pair)) => writeln!(out, "{} {}", pair.x(), pair.y()),
            Self::Least(None) => out.write_all(b"none\n"),
        }
    }
}
