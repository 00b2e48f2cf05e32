//! All the wording of puzzle files, from their trees and from what [`sumprod::puzzle`] finds.
//!
//! `text`, `why` and `needed` are for the author, and quote the file. The `sheet` and the `worked` solution are
//! for other readers, and go through the `printer`.

pub mod board;
pub mod json;
mod markdown;
pub mod needed;
mod printer;
pub mod sheet;
pub mod text;
pub mod why;
pub mod worked;

use sumprod::puzzle::Value;

/// How to type a value, so that [`words`] reads it whole.
pub fn word(value: &Value) -> String {
    match value {
        Value::String(text) if text.contains('"') && text.contains('\'') => format!("‘{text}’"),
        Value::String(text) if text.contains('"') => format!("'{text}'"),
        other => other.to_string(),
    }
}

/// Splits `4,61`, `(4, 61)` or `"a, b",7` into values. A string keeps its quotes.
pub fn words(text: &str) -> Vec<&str> {
    let text = text.trim();
    let bare = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    // A quote opens a string only where a value can begin, so that O'Neil needs none.
    let (mut closing, mut is_at_start) = (None, true);
    let words = bare('(', ')').or(bare('[', ']')).unwrap_or(text).split(|c: char| {
        let is_quoted = closing.is_some();
        closing = match c {
            _ if is_quoted => closing.filter(|&closing| closing != c),
            '"' | '\'' if is_at_start => Some(c),
            '“' if is_at_start => Some('”'),
            '‘' if is_at_start => Some('’'),
            _ => None,
        };
        is_at_start = matches!(c, ',' | '=') || (is_at_start && c.is_whitespace());
        c == ',' && !is_quoted
    });
    words.map(str::trim).collect()
}
