//! Times and amounts of memory, as people read them.

/// The unit of every amount of memory, as judges have it.
pub const MEBIBYTE: u64 = 1 << 20;

/// `1.5 ms`, `240 ms`, `2.4 s`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    format!("{value:.*} {unit}", usize::from(value < 9.95))
}

/// It is rounded up, so that it is over a limit just when the bytes are.
pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(MEBIBYTE))
}
