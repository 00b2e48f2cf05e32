//! Times and amounts of memory, as people read them.

/// The MB of `--memory-limit`, and of every figure.
pub const MEGABYTE: u64 = 1_000_000;

/// `1.5 ms`, `240 ms`, `2.4 s`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    format!("{value:.*} {unit}", usize::from(value < 9.95))
}

/// It is rounded up, so that it is over a limit just when the bytes are.
pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(MEGABYTE))
}
