//! The comments that are part of a puzzle: its story, and the author's words for its lines.

use super::lex::{Piece, pieces};
use super::tree::{Audience, Form};
use crate::error::Span;

/// How the note at the top of an invented file begins. It is no part of the story.
pub(crate) const INVENTION_NOTE: &str = "Picked from a pool of ";

/// Words of the author's, in which `{N}` stands for the value of the parameter N.
#[derive(Debug)]
pub struct Words {
    text: String,
    is_a_sentence: bool,
}

impl Words {
    fn new(text: &str, form: &Form) -> Self {
        let is_a_sentence = ends_as_a_sentence(text) || begins_as_a_sentence(text, form);
        // Speech is printed just as it is.
        let lacks_a_stop =
            is_a_sentence && !ends_as_a_sentence(text) && !matches!(form, Form::Say(_));
        Self { text: text.to_owned() + if lacks_a_stop { "." } else { "" }, is_a_sentence }
    }

    /// The words, with the value of each parameter put in.
    pub fn text(&self, value_of: impl Fn(&str) -> Option<i64>) -> String {
        let mut pieces = self.text.split('{');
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
        self.is_a_sentence
    }
}

fn ends_as_a_sentence(text: &str) -> bool {
    let text = text.trim_end_matches([')', '\'', '’']);
    text.ends_with(['.', '?', '!', ':', '…', '。', '？', '！', '：'])
}

/// Whether `text`, beside a line of this `form`, is a sentence that only lacks its full stop.
fn begins_as_a_sentence(text: &str, form: &Form) -> bool {
    let mut words = text.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let has_a_capital = first.starts_with(char::is_uppercase);
    let is_an_article = ["A", "An", "The", "Its", "His", "Her", "Their"].contains(&first);
    // "The month" and "Cheryl's month" name a thing, in spite of their capitals.
    let names_a_thing = is_an_article || first.contains(['\'', '’']) || second.is_empty();
    match form {
        Form::Say(_) => true,
        Form::Sees(Audience::Player(player), _)
            if first == player.text
                || (is_an_article && second.eq_ignore_ascii_case(&player.text)) =>
        {
            true
        }
        Form::Sees(..) | Form::Choose(_) | Form::Ask(_) => has_a_capital && !names_a_thing,
        Form::Where(_) | Form::Secretly(_) => has_a_capital,
        // "Ann is older" stands for a claim here, and as a sentence it would make that claim.
        _ => false,
    }
}

/// The lines of the comment that opens a file, up to a blank line or a statement.
pub(super) fn story(text: &str) -> Vec<Words> {
    let lines = text.trim_start().lines().map_while(|line| comment(line.trim()));
    let lines = lines.filter(|line| !line.starts_with(INVENTION_NOTE));
    lines.map(|line| Words { text: line.to_owned(), is_a_sentence: true }).collect()
}

/// The words in quotes, if they are all of the comment on the last line of `statement`, or on its first.
pub(super) fn beside(text: &str, form: &Form, statement: Span) -> Option<Words> {
    [statement.end, statement.start].into_iter().find_map(|place| {
        let line = text[place..].lines().next()?;
        let (_, span) = pieces(line).find(|(piece, _)| matches!(piece, Piece::Comment))?;
        let words = comment(&line[span.start..])?
            .strip_prefix(['"', '“'])?
            .strip_suffix(['"', '”'])?
            .trim();
        (!words.is_empty() && !words.contains(['"', '“', '”'])).then(|| Words::new(words, form))
    })
}

/// `line` without its comment sign, if it is a comment.
fn comment(line: &str) -> Option<&str> {
    matches!(pieces(line).next()?, (Piece::Comment, _))
        .then(|| line.trim_start_matches(['#', '＃']).trim())
}
