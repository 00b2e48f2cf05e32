//! The text of a puzzle, and places in it.

use crate::error::{Fault, Position, Span};
use crate::{Error, Line, Location, Phrase, limits};

/// A statement can be reported once for each round, so a longer one is cut short.
const LONGEST_QUOTED: usize = 300;

#[derive(Debug, Default)]
pub(crate) struct Source {
    /// Its lines end in LF. Bytes that could not be decoded are U+FFFD.
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > limits::FILE_BYTES {
            let message = format!("the file is larger than {} bytes", limits::FILE_BYTES);
            return Err(Error::new(message, "a range with `where` is shorter than a list"));
        }
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        if text.contains('\0') {
            let message = "the file is binary data, UTF-32, or UTF-16 without a byte-order mark";
            return Err(Error::new(message, "save it as UTF-8"));
        }
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(i, _)| i + 1)).collect();
        Ok(Self { text, line_starts })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_number(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    /// The text of `span` on one line.
    pub fn quote(&self, span: Span) -> String {
        let text = &self.text[span.start..span.end];
        crate::syntax::on_one_line(text)
    }

    pub fn phrase(&self, span: Span) -> Phrase {
        Phrase { text: self.quote(span), is_formula: false, span }
    }

    pub fn line(&self, span: Span) -> Line {
        let text = Self::shortened(self.quote(span));
        Line { number: self.line_number(span), text: text.into(), rounds: Vec::new() }
    }

    pub fn shortened(mut text: String) -> String {
        if let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTED) {
            text.replace_range(end.., "…");
        }
        text
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_number(Span { start: offset, end: offset });
        Position { line, byte: offset - self.line_starts[line - 1] }
    }

    pub fn locate(&self, Fault { span, error, .. }: Fault) -> Error {
        let location = span.map(|span| {
            let line = self.line_number(span);
            let start = self.line_starts[line - 1];
            let snippet = self.text[start..].lines().next().unwrap_or_default().to_owned();
            let range = span.start - start..(span.end - start).min(snippet.len());
            Box::new(Location {
                line,
                column: snippet[..range.start].chars().count() + 1,
                snippet,
                range,
            })
        });
        let line = location.as_ref().map_or("", |at| &at.snippet);
        let hint = crate::syntax::with_players(&error.hint, &self.text, line);
        Error { hint, location, ..*error }
    }
}
