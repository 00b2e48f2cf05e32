//! Times and amounts of memory, as people read them.

/// The unit of every amount of memory, as judges have it.
pub const MEBIBYTE: u64 = 1 << 20;

/// `1.52 ms`, `240 ms`, `2.40 s`. With three digits, a reader can check a ratio against its two times.
pub fn time(seconds: f64) -> String {
    let (value, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    let decimals = match value {
        ..0.9995 => 3,
        0.9995..9.995 => 2,
        9.995..99.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$} {unit}")
}

/// It is rounded up, so that it is over a limit just when the bytes are.
pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(MEBIBYTE))
}
