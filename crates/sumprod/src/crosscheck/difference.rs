//! How two answers differ.

use std::fmt;

use crate::Pair;

/// How many pairs of each kind a message names.
const SHOWN: usize = 8;

/// How one list of pairs differs from another, whatever their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Expected but not given, ascending.
    pub missing: Vec<Pair>,
    /// Given but not expected, or given again, ascending.
    pub extra: Vec<Pair>,
    /// Those of `extra` that are there because they were given again, ascending.
    pub repeated: Vec<Pair>,
}

impl Difference {
    /// Compares `given` with `expected`.
    pub fn between(expected: &[Pair], given: &[Pair]) -> Self {
        if expected == given {
            return Self::default();
        }
        let sorted = |pairs: &[Pair]| {
            let mut pairs = pairs.to_vec();
            pairs.sort_unstable();
            pairs.into_iter()
        };
        let mut expected = sorted(expected).peekable();
        let (mut difference, mut previous) = (Self::default(), None);
        for pair in sorted(given) {
            let passed_over = std::iter::from_fn(|| expected.next_if(|&other| other < pair));
            difference.missing.extend(passed_over);
            if expected.next_if_eq(&pair).is_none() {
                difference.extra.push(pair);
                difference.repeated.extend(previous.filter(|&previous| previous == pair));
            }
            previous = Some(pair);
        }
        difference.missing.extend(expected);
        difference
    }

    /// Whether the lists hold the same pairs.
    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }

    /// The extra pairs that are not mere repeats.
    fn unexpected(&self) -> Vec<Pair> {
        let mut repeated = self.repeated.iter().peekable();
        self.extra.iter().filter(|pair| repeated.next_if_eq(pair).is_none()).copied().collect()
    }
}

/// Names the first few pairs of each kind, and counts the rest.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("the same pairs");
        }
        let extra = self.unexpected();
        let kinds = [("missing", &self.missing), ("extra", &extra), ("repeated", &self.repeated)];
        for (i, (kind, pairs)) in kinds.iter().filter(|(_, pairs)| !pairs.is_empty()).enumerate() {
            write!(f, "{}{kind}", if i == 0 { "" } else { "; " })?;
            for pair in pairs.iter().take(SHOWN) {
                write!(f, " {pair}")?;
            }
            if pairs.len() > SHOWN {
                write!(f, " and {} more", pairs.len() - SHOWN)?;
            }
        }
        Ok(())
    }
}
