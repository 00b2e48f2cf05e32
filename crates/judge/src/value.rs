//! The values on a line of input, however they were typed.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::InputError;

/// A number or a name.
#[derive(Default)]
pub(crate) struct Value {
    pub text: String,
    /// The line that it stands on, counted from 1.
    pub line: u64,
    /// Whether a comma alone parts it from the value before, as in a number like 10,000.
    pub follows_bare_comma: bool,
}

/// The values of one case. Their strings are used again for the next, as making new ones would take a tenth of
/// the time for a contest's input.
#[derive(Default)]
pub(crate) struct Values {
    slots: Vec<Value>,
    count: usize,
}

impl Values {
    pub fn all(&self) -> &[Value] {
        &self.slots[..self.count]
    }

    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    /// Adds the values of a line.
    pub fn add_line(&mut self, line: u64, text: &str) {
        let text = plain(text);
        let is_trailing = |byte: &u8| *byte == b'\x1a' || is_space(*byte);
        let length = text.len() - text.bytes().rev().take_while(is_trailing).count();
        let mut start = 0;
        for part in
            text.as_bytes()[..length].split(|&byte| is_space(byte) || byte == b',' || byte == b';')
        {
            let follows_bare_comma = matches!(text.as_bytes()[..start], [.., b'0'..=b'9', b',']);
            let value = unquoted(&text[start..start + part.len()]);
            if !value.is_empty() {
                self.push(value, line, follows_bare_comma && !part.starts_with(b"\""));
            }
            // The separator is one byte.
            start += part.len() + 1;
        }
    }

    fn push(&mut self, text: &str, line: u64, follows_bare_comma: bool) {
        if self.count == self.slots.len() {
            self.slots.push(Value::default());
        }
        let slot = &mut self.slots[self.count];
        text.clone_into(&mut slot.text);
        (slot.line, slot.follows_bare_comma) = (line, follows_bare_comma);
        self.count += 1;
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Replaces full-width forms, the minus sign and all kinds of space by their ASCII kin.
fn plain(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    let ascii = |c| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2212}' => '-',
        '\u{feff}' | '\u{200b}' | '、' => ' ',
        _ if c.is_whitespace() => ' ',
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
