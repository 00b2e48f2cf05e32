//! The values on a line of input, however they were typed.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::InputError;

/// A number or a name.
pub(crate) struct Value {
    pub text: String,
    /// The line that it stands on, counted from 1.
    pub line: u64,
    /// Whether a comma alone parts it from the value before, as in a number like 10,000.
    pub follows_bare_comma: bool,
}

/// Adds the values of a line to `values`.
pub(crate) fn split(line: u64, text: &str, values: &mut Vec<Value>) {
    let text = plain(text);
    let text = text.trim_end_matches(|c: char| c == '\x1a' || c.is_whitespace());
    for word in text.split(|c: char| c.is_whitespace() || c == ';') {
        let mut is_after_digit = false;
        for part in word.split(',') {
            let follows_bare_comma = is_after_digit && !part.starts_with('"');
            is_after_digit = part.ends_with(|c: char| c.is_ascii_digit());
            let text = unquoted(part).to_owned();
            values.extend((!text.is_empty()).then_some(Value { text, line, follows_bare_comma }));
        }
    }
}

/// Replaces full-width forms, the minus sign and invisible spaces by their ASCII kin.
fn plain(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    let ascii = |c| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2212}' => '-',
        '\u{feff}' | '\u{200b}' | '、' => ' ',
        _ => c,
    };
    line.chars().map(ascii).collect()
}

/// Spreadsheets put quotes around values.
fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}

impl Value {
    /// An error on this value's line.
    pub fn bad(&self, cause: String) -> InputError {
        InputError::Bad { line: self.line, cause }
    }

    /// The value as a number of `range`, which a message calls `name`.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let (text, least, most) = (self.text.as_str(), range.start(), range.end());
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let cause = match text.parse::<T>() {
            Ok(value) if range.contains(&value) => return Ok(value),
            Ok(value) if value < *least => format!("is too small; it must be at least {least}"),
            _ if is_digits(text.strip_prefix('+').unwrap_or(text)) => {
                format!("is too large; it can be at most {most}")
            }
            _ => match text.parse::<f64>() {
                Ok(value) if value < 0.0 => "is negative".to_owned(),
                Ok(value) if value.is_finite() => {
                    "must be a whole number, in digits alone".to_owned()
                }
                _ => "is not a number".to_owned(),
            },
        };
        Err(self.bad(format!("{name} = {} {cause}", quoted(text))))
    }
}

/// A user's text for a message: cut short, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(32).collect();
    format!("`{}{}`", shown.escape_debug(), if shown.len() < text.len() { "…" } else { "" })
}
