//! JSON for the library's types. A pair is `[x, y]`.

use std::io::{self, Write};

use serde::Serialize;
use sumprod::Pair;

/// `[x, y]`.
pub fn pair(pair: Pair) -> [u32; 2] {
    [pair.x(), pair.y()]
}

/// A list of those.
pub fn pairs(pairs: &[Pair]) -> Vec<[u32; 2]> {
    pairs.iter().copied().map(pair).collect()
}

/// Writes one value on a line of its own.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
