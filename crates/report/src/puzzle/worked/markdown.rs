//! Puts a user's text into Markdown, so that it stays text and still reads well unrendered.

use sumprod::puzzle::Value;

use crate::prose;
use crate::puzzle::text;

/// `text` as a code span.
pub fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

/// `text` as it is, or as code if any character of it could be taken for markup.
pub fn plain(text: &str) -> String {
    let is_harmless = |c: char| c.is_alphanumeric() || " \"'-,".contains(c);
    if text.chars().all(is_harmless) { text.to_owned() } else { code(text) }
}

/// `(4, 13)`, or a single value bare.
pub fn row(values: &[Value]) -> String {
    text::row(&Vec::from_iter(values.iter().map(|value| plain(&value.to_string()))))
}

/// All of `count` rows if they are `listed`, and otherwise the first few.
pub fn rows(listed: &[Vec<Value>], count: u64) -> String {
    joined(listed, count, "and")
}

/// The same, as alternatives.
pub fn one_of(listed: &[Vec<Value>], count: u64) -> String {
    joined(listed, count, "or")
}

fn joined(listed: &[Vec<Value>], count: u64, word: &str) -> String {
    let shown = if listed.len() as u64 == count { listed.len() } else { prose::SHOWN };
    prose::list_joined_by(word, listed.iter().take(shown).map(|values| row(values)), count)
}
