//! What the editor asks. It counts places in UTF-16 units, where the library counts bytes.

use std::collections::BTreeSet;

use serde::Serialize;
use sumprod::puzzle::{Location, editing};

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// A stretch of one line.
#[derive(Serialize)]
pub struct Place {
    line: usize,
    from: usize,
    to: usize,
}

impl Place {
    pub fn of(Location { line, snippet, range, .. }: &Location) -> Self {
        Self { line: *line, from: units(&snippet[..range.start]), to: units(&snippet[..range.end]) }
    }
}

#[derive(Serialize)]
pub struct Token {
    kind: &'static str,
    from: usize,
    to: usize,
}

/// The tokens that end after `start`.
pub fn tokens(text: &str, start: usize) -> Vec<Token> {
    let (mut byte, mut to) = (0, 0);
    let tokens = editing::tokens(text).map(|(kind, range)| {
        let from = to + units(&text[byte..range.start]);
        (byte, to) = (range.end, from + units(&text[range]));
        Token { kind, from, to }
    });
    tokens.filter(|token| token.to > start).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Words {
    declared: BTreeSet<String>,
    built_in: Vec<&'static str>,
}

/// The words that can be used after `text`.
pub fn words(text: &str) -> Words {
    Words { declared: editing::declared(text), built_in: editing::built_in() }
}
