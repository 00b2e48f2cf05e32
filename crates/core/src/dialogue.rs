use std::fmt;
use std::str::FromStr;

use crate::Error;

/// What a player says on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// "I don't know", written `N`.
    No,
    /// "I know", written `Y`.
    Yes,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Yes { "Y" } else { "N" })
    }
}

/// What follows the opening run of `N`s.
///
/// The player who says the first `Y` keeps saying it, which tells the other nothing new, so the
/// other keeps repeating their next answer. Nothing after these two answers needs playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Nothing: so far nobody knows.
    Open,
    /// One player knows.
    Y,
    /// One player knows, and then so does the other.
    YY,
    /// One player knows, and the other still does not.
    YN,
    /// Answers that no pair gives, such as a player who knows and later does not.
    Impossible,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Self; 5] = [Self::Open, Self::Y, Self::YY, Self::YN, Self::Impossible];
}

/// Any string of answers, the two players speaking in turn.
///
/// It is written with `N` and `Y` in either letter case. A number repeats the letter after it, and
/// spaces and commas between answers are ignored.
///
/// ```
/// use sumprod_core::{Dialogue, Ending};
///
/// let says: Dialogue = "14NY".parse()?;
/// assert_eq!((says.unknowns(), says.ending()), (14, Ending::Y));
/// assert_eq!(says, "10n, nnnn y".parse()?);
/// # Ok::<(), sumprod_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dialogue {
    /// No run is empty, neighbours differ, and the lengths add up to at most `u64::MAX`.
    runs: Vec<(Answer, u64)>,
}

impl Dialogue {
    /// The answers in order, each with how many times in a row it is given.
    pub fn runs(&self) -> impl Iterator<Item = (Answer, u64)> + '_ {
        self.runs.iter().copied()
    }

    /// How many `N`s come before the first `Y`, or before the end.
    pub fn unknowns(&self) -> u64 {
        match self.runs.first() {
            Some(&(Answer::No, count)) => count,
            _ => 0,
        }
    }

    /// What follows those `N`s.
    pub fn ending(&self) -> Ending {
        match self.runs[usize::from(self.unknowns() > 0)..] {
            [] => Ending::Open,
            [(_, 1)] => Ending::Y,
            [_] => Ending::YY,
            ref rest if rest.iter().all(|&(_, count)| count == 1) => Ending::YN,
            _ => Ending::Impossible,
        }
    }
}

impl FromStr for Dialogue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = |reason: &str| Error::BadDialogue { reason: reason.to_owned() };
        let too_long = || bad("it has more than 2^64 - 1 answers");
        let stray_count = || bad("a number must be followed by the N or Y that it repeats");
        let mut runs: Vec<(Answer, u64)> = Vec::new();
        let mut total = 0u64;
        let mut count: Option<u64> = None;
        let mut is_count_closed = false;
        for c in text.chars() {
            let answer = match c {
                'N' | 'n' => Answer::No,
                'Y' | 'y' => Answer::Yes,
                '0'..='9' if is_count_closed => return Err(stray_count()),
                '0'..='9' => {
                    let tens = count.unwrap_or(0).checked_mul(10);
                    let digit = u64::from(c) - u64::from('0');
                    count = Some(tens.and_then(|n| n.checked_add(digit)).ok_or_else(too_long)?);
                    continue;
                }
                _ if c == ',' || c.is_whitespace() => {
                    is_count_closed = count.is_some();
                    continue;
                }
                _ => return Err(bad(&format!("{c:?} is neither N nor Y"))),
            };
            let repeats = count.take().unwrap_or(1);
            is_count_closed = false;
            total = total.checked_add(repeats).ok_or_else(too_long)?;
            match runs.last_mut() {
                Some((last, length)) if *last == answer => *length += repeats,
                _ if repeats > 0 => runs.push((answer, repeats)),
                _ => {}
            }
        }
        if count.is_some() {
            return Err(stray_count());
        }
        if !text.contains(['N', 'n', 'Y', 'y']) {
            return Err(bad("it is empty"));
        }
        Ok(Self { runs })
    }
}

impl fmt::Display for Dialogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.runs.is_empty() {
            return f.write_str("0N");
        }
        for &(answer, count) in &self.runs {
            match count {
                ..=4 => f.write_str(&answer.to_string().repeat(count as usize))?,
                _ => write!(f, "{count}{answer}")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_string_has_an_ending() {
        for (text, unknowns, ending) in [
            ("0N", 0, Ending::Open),
            ("NNN", 3, Ending::Open),
            ("y", 0, Ending::Y),
            ("1000000000000NY", 1_000_000_000_000, Ending::Y),
            ("N 0Y N Y", 2, Ending::Y),
            ("2 N 900Y", 2, Ending::YY),
            ("NYNYN", 1, Ending::YN),
            ("YNY", 0, Ending::YN),
            ("YNN", 0, Ending::Impossible),
            ("NYYN", 1, Ending::Impossible),
            ("YNYY", 0, Ending::Impossible),
        ] {
            let says: Dialogue = text.parse().unwrap();
            assert_eq!((says.unknowns(), says.ending()), (unknowns, ending), "{text}");
            assert_eq!(says.to_string().parse(), Ok(says));
        }
    }

    #[test]
    fn bad_strings_name_the_cause() {
        for (text, cause) in [
            (" ", "empty"),
            ("NX", "'X' is neither"),
            ("-3N", "'-' is neither"),
            ("N14", "must be followed"),
            ("1 4N", "must be followed"),
            ("18446744073709551616N", "more than"),
            ("18446744073709551615NY", "more than"),
        ] {
            let error = text.parse::<Dialogue>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
