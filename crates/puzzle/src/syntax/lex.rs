//! Splits text into tokens, reading what editors and keyboards put for plain characters.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::stray;
use super::token::{Keyword, Symbol, Token};
use crate::error::{Fault, Span};

/// The most characters in any way to write a symbol.
const LONGEST_SYMBOL: usize = 3;

fn plain(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '“' | '”' | '„' => '"',
        '‘' | '’' | '‚' => '\'',
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        '−' | '–' => '-',
        '、' => ',',
        '\u{feff}' | '\u{200b}' | '\x1a' => ' ',
        _ => c,
    }
}

/// A piece of text that is not white space.
pub(crate) enum Piece {
    Token(Token),
    Comment,
    Fault(Fault),
}

/// Every piece of `text`, even after a fault. Each line has its end here.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = (Piece, Span)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        start = Place { text, start }.end_of_run(|c| c != '\n' && plain(c).is_whitespace());
        let (place, c) = (Place { text, start }, text[start..].chars().next()?);
        let (piece, end) = match plain(c) {
            // The end of a line has no width, so that errors stay on their line.
            '\n' => (Piece::Token(Token::EndOfLine), start),
            '#' => (Piece::Comment, place.end_of_run(|c| c != '\n')),
            _ => match place.token(c) {
                Ok((token, end)) => (Piece::Token(token), end),
                Err(fault) => {
                    let end = fault.span.map_or(start, |span| span.end);
                    (Piece::Fault(fault), end)
                }
            },
        };
        start = end.max(start + c.len_utf8());
        Some((piece, place.to(end)))
    })
}

/// The tokens, of which the last is always an end of line. Inside brackets lines do not end.
pub(crate) fn lex(text: &str) -> Result<Vec<(Token, Span)>, Fault> {
    let (mut tokens, mut open) = (Vec::new(), Vec::<Span>::new());
    for (piece, span) in pieces(text) {
        match piece {
            Piece::Fault(fault) => return Err(fault),
            Piece::Comment => {}
            Piece::Token(Token::EndOfLine) if !open.is_empty() => {}
            Piece::Token(token) => {
                if token.opens_bracket() {
                    open.push(span);
                } else if token.closes_bracket() {
                    open.pop();
                }
                tokens.push((token, span));
            }
        }
    }
    if let Some(bracket) = open.pop() {
        return Err(bracket.fault("this bracket is never closed", "add its closing bracket"));
    }
    tokens.push((Token::EndOfLine, Span { start: text.len(), end: text.len() }));
    Ok(tokens)
}

/// A token, and where it ends.
type Lexed = Result<(Token, usize), Fault>;

/// Where a token starts.
#[derive(Clone, Copy)]
struct Place<'a> {
    text: &'a str,
    start: usize,
}

impl Place<'_> {
    fn to(self, end: usize) -> Span {
        Span { start: self.start, end }
    }

    fn end_of_run(self, goes_on: impl Fn(char) -> bool) -> usize {
        self.text[self.start..].find(|c| !goes_on(c)).map_or(self.text.len(), |n| self.start + n)
    }

    fn plain_to(self, end: usize) -> String {
        self.text[self.start..end].chars().map(plain).collect()
    }

    /// The token whose first character is `c`.
    fn token(self, c: char) -> Lexed {
        match plain(c) {
            '"' | '\'' => self.string(c),
            '0'..='9' => self.number(),
            first if is_xid_start(first) || first == '_' => {
                let end = self.end_of_run(|c| is_xid_continue(plain(c)) || plain(c) == '\'');
                let word = self.plain_to(end);
                Ok((Keyword::spelled(&word).map_or(Token::Name(word), Token::Keyword), end))
            }
            _ => self.symbol().ok_or_else(|| self.stray(c)),
        }
    }

    fn string(self, opening: char) -> Lexed {
        let (inside, quote) =
            (Self { start: self.start + opening.len_utf8(), ..self }, plain(opening));
        let end = inside.end_of_run(|c| plain(c) != quote && !c.is_control() && c != '\u{fffd}');
        match self.text[end..].chars().next() {
            Some(close) if plain(close) == quote => {
                Ok((Token::String(self.text[inside.start..end].to_owned()), end + close.len_utf8()))
            }
            Some(other) if other != '\n' => Err(Self { start: end, ..self }.stray(other)),
            _ => Err(self.to(end).fault("this string is never closed", "add its closing quote")),
        }
    }

    fn number(self) -> Lexed {
        let end = self.end_of_run(|c| plain(c).is_ascii_digit() || c == '_');
        // The last group of 1,000 could only be a second number with needless zeros.
        let after_zero = self.text[end..].strip_prefix(",0");
        if after_zero.is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 2) {
            let span = self.to(end + ",000".len());
            return Err(span.fault("this looks like one number", "write it without the comma"));
        }
        match self.plain_to(end).replace('_', "").parse() {
            Ok(value) => Ok((Token::Integer(value), end)),
            Err(_) => {
                Err(self.to(end).fault("overflow in this number", "values must fit in 64 bits"))
            }
        }
    }

    /// The longest symbol that starts here.
    fn symbol(self) -> Option<(Token, usize)> {
        let characters = self.text[self.start..].char_indices().take(LONGEST_SYMBOL);
        let ends = characters.map(|(offset, c)| self.start + offset + c.len_utf8());
        ends.filter_map(|end| Some((Symbol::written(&self.plain_to(end))?.into(), end))).last()
    }

    fn stray(self, c: char) -> Fault {
        let end = self.start + c.len_utf8();
        if c == '\u{fffd}' {
            return self.to(end).fault("this text is not UTF-8", "save the file as UTF-8");
        }
        let hint = stray::hint(&self.text[..self.start], plain(c), &self.text[end..]);
        self.to(end).fault(format!("unexpected `{}`", c.escape_debug()), hint)
    }
}

/// A string as it is written. It was read from between quotes of one kind, so it lacks that kind.
pub(crate) fn quoted(text: &str) -> String {
    if text.contains(|c| plain(c) == '"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

/// A run of whole tokens with each gap, comments and line ends included, as one space.
pub(crate) fn on_one_line(text: &str) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for (_, span) in lex(text).unwrap_or_default() {
        if span.start > end && span.end > span.start {
            line.push(' ');
        }
        if span.end > span.start {
            line.push_str(&text[span.start..span.end]);
            end = span.end;
        }
    }
    if line.is_empty() { text.replace(char::is_control, " ") } else { line }
}
