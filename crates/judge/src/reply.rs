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
            Self::All(mut pairs) => {
                writeln!(out, "{}", pairs.len())?;
                pairs.try_for_each(|pair| write_pair(out, pair))
            }
            Self::Least(Some(pair)) => write_pair(out, pair),
            Self::Least(None) => out.write_all(b"none\n"),
        }
    }
}

/// An answer can run to millions of lines, where `write!` would take most of the time.
fn write_pair(out: &mut impl Write, pair: Pair) -> io::Result<()> {
    // The line is filled from its end. It holds two numbers of up to ten digits, and a byte after each.
    let (mut line, mut start) = ([0; 22], 22);
    for (mut number, end) in [(pair.y(), b'\n'), (pair.x(), b' ')] {
        start -= 1;
        line[start] = end;
        loop {
            start -= 1;
            line[start] = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                break;
            }
        }
    }
    out.write_all(&line[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_and_longest_numbers_are_written_whole() {
        let mut out = Vec::new();
        let pairs = vec![Pair::new(0, 10), Pair::new(u32::MAX, u32::MAX)];
        Reply::All(pairs.into()).write(&mut out).unwrap();
        assert_eq!(out, b"2\n0 10\n4294967295 4294967295\n");
    }
}
