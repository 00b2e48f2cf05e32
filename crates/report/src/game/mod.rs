//! A sum-and-product game, from the facts that [`sumprod::explain`] finds.

pub mod board;
pub mod chain;
pub mod grid;
pub mod json;
pub mod text;

use sumprod::Pair;

/// Reads a pair as people type it: `6,10`, `6 10` or `(6, 10)`.
pub fn read_pair(text: &str) -> Result<Pair, &'static str> {
    let inside = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let numbers = inside.split([',', ' ', '，']).filter(|word| !word.is_empty());
    match numbers.map(str::parse).collect::<Result<Vec<u32>, _>>().as_deref() {
        Ok(&[x, y]) => Ok(Pair::new(x, y)),
        _ => Err("expected two whole numbers from 0 to 4294967295, such as 6,10"),
    }
}
