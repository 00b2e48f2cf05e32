//! JSON for the library's types. A pair is `[x, y]`.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sumprod::{Pair, Pairs};

/// `[x, y]`.
pub fn pair(pair: Pair) -> [u32; 2] {
    [pair.x(), pair.y()]
}

/// A list of those.
pub fn pairs(pairs: &[Pair]) -> Vec<[u32; 2]> {
    pairs.iter().copied().map(pair).collect()
}

/// The fields `count` and `pairs`.
#[derive(Debug, Serialize)]
pub struct Listing {
    count: u64,
    pairs: Stream,
}

impl Listing {
    /// The pairs are listed only as they are written.
    pub fn of(pairs: Pairs) -> Self {
        Self { count: pairs.len(), pairs: Stream(RefCell::new(pairs)) }
    }
}

/// Writes pairs as they come, since they may not fit in memory.
#[derive(Debug)]
struct Stream(RefCell<Pairs>);

impl Serialize for Stream {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.borrow_mut().by_ref().map(pair))
    }
}

/// Writes one value on a line of its own.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
