//! The comments that are part of a puzzle: its story, and the author's words for its lines.

use super::lex::{Piece, pieces};
use crate::error::Span;

/// How the note at the top of an invented file begins. It is no part of the story.
pub(crate) const INVENTION_NOTE: &str = "Picked from a pool of ";

/// Words of the author's, in which `{N}` stands for the value of the parameter N.
#[derive(Debug)]
pub struct Words(String);

impl Words {
    /// The words, with the value of each parameter put in.
    pub fn text(&self, value_of: impl Fn(&str) -> Option<i64>) -> String {
        let mut pieces = self.0.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
                Some((value, rest)) => text += &format!("{value}{rest}"),
                None => text += &format!("{{{piece}"),
            }
        }
        text
    }

    /// Whether they stand by themselves. Otherwise they are a phrase, for use in a sentence.
    pub fn are_a_sentence(&self) -> bool {
        self.0
            .trim_end_matches([')', '\'', '’'])
            .ends_with(['.', '?', '!', ':', '…', '。', '？', '！', '：'])
    }
}

/// The lines of the comment that opens a file, up to a blank line or a statement.
pub(super) fn story(text: &str) -> Vec<Words> {
    let lines = text.trim_start().lines().map_while(|line| comment(line.trim()));
    let lines = lines.filter(|line| !line.starts_with(INVENTION_NOTE));
    lines.map(|line| Words(line.to_owned())).collect()
}

/// The words in quotes, if they are all of the comment on the last line of `statement`, or on its first.
pub(super) fn beside(text: &str, statement: Span) -> Option<Words> {
    [statement.end, statement.start].into_iter().find_map(|place| {
        let line = text[place..].lines().next()?;
        let (_, span) = pieces(line).find(|(piece, _)| matches!(piece, Piece::Comment))?;
        let words = comment(&line[span.start..])?
            .strip_prefix(['"', '“'])?
            .strip_suffix(['"', '”'])?
            .trim();
        (!words.is_empty() && !words.contains(['"', '“', '”'])).then(|| Words(words.to_owned()))
    })
}

/// `line` without its comment sign, if it is a comment.
fn comment(line: &str) -> Option<&str> {
    matches!(pieces(line).next()?, (Piece::Comment, _))
        .then(|| line.trim_start_matches(['#', '＃']).trim())
}
