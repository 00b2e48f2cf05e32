//! Judges pass words that clap cannot take: testlib's `-appes`, and a Kattis problem's own flags,
//! which may look like anything.

use std::ffi::OsString;

use crate::rules;

/// The other options of `check` that take the next word as their value.
const WITH_VALUE: [&str; 3] = ["--threads", "--testset", "--group"];

/// The contest, INPUT, ANSWER and FEEDBACK_DIR.
const KATTIS_OPERANDS: usize = 4;

/// The words that follow `check`, as clap should see them.
pub fn for_clap(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let (mut kept, mut operands, mut is_kattis) = (Vec::new(), 0, false);
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        // What follows the operands of a Kattis call belongs to the problem, and only its rules apply.
        if is_kattis && operands >= KATTIS_OPERANDS && !is_a_rule(&text) {
            continue;
        }
        is_kattis |= text == "--kattis";
        operands += usize::from(text == "-" || !text.starts_with('-'));
        kept.push(if text.eq_ignore_ascii_case("-appes") { "--appes".into() } else { word });
        if WITH_VALUE.contains(&text.as_str()) || rules::WITH_VALUE.contains(&text.as_str()) {
            kept.extend(words.next());
        }
    }
    kept
}

fn is_a_rule(word: &str) -> bool {
    let option = word.split_once('=').map_or(word, |(option, _)| option);
    rules::WITH_VALUE.contains(&option) || rules::WITHOUT_VALUE.contains(&option)
}
