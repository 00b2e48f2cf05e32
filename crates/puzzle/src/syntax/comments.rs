//! The comments that are part of a puzzle: its story, and the wording of its speech.

use super::lex::{Piece, pieces};
use crate::error::Span;

/// How the note at the top of an invented file begins. It is no part of the story.
pub(crate) const INVENTION_NOTE: &str = "Picked from a pool of ";

/// The lines of the comment that opens a file, up to a blank line or a statement.
pub(crate) fn story(text: &str) -> Vec<&str> {
    let lines = text.trim_start().lines().map_while(|line| comment(line.trim()));
    lines.filter(|line| !line.starts_with(INVENTION_NOTE)).collect()
}

/// The words in quotes, if they are all of the comment that follows `statement` on its line.
pub(crate) fn speech(text: &str, statement: Span) -> Option<&str> {
    let comment = comment(text[statement.end..].lines().next()?.trim())?;
    let words = comment.strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?.trim();
    (!words.is_empty() && !words.contains(['"', '“', '”'])).then_some(words)
}

/// `line` without its comment sign, if it is a comment.
fn comment(line: &str) -> Option<&str> {
    matches!(pieces(line).next()?, (Piece::Comment, _))
        .then(|| line.trim_start_matches(['#', '＃']).trim())
}
