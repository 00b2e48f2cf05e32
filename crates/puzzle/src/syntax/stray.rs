//! Advice for a character that is no part of the language.

use super::token::{Keyword, Word};

pub(super) const OPEN_RANGE: &str = "for a range without an end, write `choose x in 1..`";

/// The hint for `c`, between the text `before` and `after`.
pub(super) fn hint(before: &str, c: char, after: &str) -> &'static str {
    let rest_of_line = after.lines().next().unwrap_or_default();
    let follows_name = before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    match c {
        '.' if rest_of_line.split('#').next().is_some_and(|rest| rest.trim().is_empty()) => {
            "drop the full stop"
        }
        '.' => "numbers are integers, and a range is written 2..9",
        '|' if !rest_of_line.starts_with('|')
            && rest_of_line.contains('|')
            && !is_after_value(before) =>
        {
            "write `abs(a - b)`"
        }
        '&' | '|' | '!' => "write `and`, `or` or `not`",
        '²' | '³' => "write a power with ^",
        '[' if follows_name || before.ends_with(['}', ')']) => {
            "there is no index: `x in L` chooses from a list, and `letter(word, i)` is a letter of a string, where the first is 1"
        }
        '[' | ']' => "write a list in braces: {1, 2}",
        '∞' => OPEN_RANGE,
        _ => "remove it, or start a comment with #",
    }
}

/// Whether `text` ends in a value, so that an operator would come next.
fn is_after_value(text: &str) -> bool {
    let text = text.trim_end();
    let last_word = text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_word = Keyword::spelled(last_word).is_some() || Word::spelled(last_word).is_some();
    text.ends_with(')') || !(last_word.is_empty() || is_word)
}
