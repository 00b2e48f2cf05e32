//! Judges pass words that clap cannot take: testlib's `-appes`, and a Kattis problem's own flags,
//! which may look like anything.

use std::ffi::OsString;

/// The options of `check` that take the next word as their value.
const WITH_VALUE: [&str; 3] = ["--threads", "--testset", "--group"];

/// The contest, INPUT, ANSWER and FEEDBACK_DIR.
const KATTIS_OPERANDS: usize = 4;

/// The words that follow `check`, as clap should see them.
pub fn for_clap(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let (mut kept, mut operands, mut is_kattis) = (Vec::new(), 0, false);
    let mut words = words.into_iter();
    // What follows the operands of a Kattis call belongs to the problem, and none of it applies.
    while let Some(word) = words.next().filter(|_| !is_kattis || operands < KATTIS_OPERANDS) {
        let text = word.to_string_lossy().into_owned();
        is_kattis |= text == "--kattis";
        operands += usize::from(text == "-" || !text.starts_with('-'));
        kept.push(if text.eq_ignore_ascii_case("-appes") { "--appes".into() } else { word });
        if WITH_VALUE.contains(&text.as_str()) {
            kept.extend(words.next());
        }
    }
    kept
}
