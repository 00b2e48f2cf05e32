//! What an editor needs to know of a text that may be half typed.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cursor::Cursor;
use super::lex::{Piece, lex, pieces};
use super::statement::form;
use super::token::{Keyword, Token, Word};
use crate::error::Fault;
use crate::functions::{FUNCTIONS, Fold};

/// The bytes of each keyword, name, number, string and comment, with that word for it.
pub fn tokens(text: &str) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    pieces(text).filter_map(|(piece, span)| {
        let kind = match piece {
            Piece::Token(Token::Keyword(_)) => "keyword",
            Piece::Token(token) if token.word().is_some() => "keyword",
            Piece::Token(Token::Name(_)) => "name",
            Piece::Token(Token::Integer(_)) => "number",
            Piece::Token(Token::String(_)) => "string",
            Piece::Comment => "comment",
            Piece::Token(Token::Symbol(_) | Token::EndOfLine) | Piece::Fault(_) => return None,
        };
        Some((kind, span.start..span.end))
    })
}

/// The names that are declared by those statements of `text` that can be read.
pub fn declared(text: &str) -> BTreeSet<String> {
    // What comes before a fault of the lexer's, such as a bracket that is still open, can be read.
    let before = |fault: Fault| lex(&text[..fault.span.map_or(0, |span| span.start)]);
    let Ok(mut cursor) = lex(text).or_else(before).map(Cursor::new) else { return BTreeSet::new() };
    let mut names = BTreeSet::new();
    while !cursor.is_at_end() {
        if let Ok(form) = form(&mut cursor) {
            names.extend(form.declared().iter().map(|name| name.text.clone()));
        }
        while !cursor.eat(Token::EndOfLine) {
            cursor.skip();
        }
    }
    names
}

/// Every word of the language, and the name of every function.
pub fn built_in() -> Vec<&'static str> {
    let words =
        Keyword::ALL.iter().map(|one| one.text()).chain(Word::ALL.iter().map(|one| one.text()));
    words
        .chain(FUNCTIONS.iter().map(|one| one.name))
        .chain(Fold::NAMED.map(|(name, _)| name))
        .collect()
}
