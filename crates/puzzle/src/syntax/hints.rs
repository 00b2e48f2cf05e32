//! Advice for the mistakes that authors often make.
//!
//! In a hint, `{A}` and `{B}` stand for players, and [`with_players`] puts in the file's own.

use super::cursor::Cursor;
use super::lex::{Piece, pieces};
use super::token::Keyword::{And, Choose, End, In, Know, Knows, Repeat, Say, Sees};
use super::token::Symbol::{self, Comma};
use super::token::Token::{self, Keyword as K, Symbol as S};

/// Where the parser cannot go on.
pub(super) struct Mistake<'a> {
    /// The tokens before it on the line.
    pub before: &'a [&'a Token],
    pub cursor: &'a Cursor,
}

/// English words that people reach for, and what to write in their place.
const WORDS: &[(&[&str], &str)] = &[
    (
        &["did", "didn't"],
        "write `initially {A} does not know` for the start, or `previously {A} does not know` for before the last `say`; `previously previously` goes back two",
    ),
    (
        &["knew"],
        "write `initially {A} knows that …` for the start, or `previously {A} knows that …` for before the last `say`; `previously previously` goes back two",
    ),
    (
        &["still", "yet"],
        "leave that word out: `{A} does not know` is about the moment when it is said",
    ),
    (
        &["now", "also", "too"],
        "leave that word out: `{A} knows` is about the moment when it is said",
    ),
    (&["nows", "knws", "knwos", "konws", "knos", "knowss"], "write `{A} knows`"),
    (&["doesnt", "dont", "cannot", "can't", "cant"], "write `{A} does not know`"),
    (&["if"], "write `{A} knows whether F`, or `F implies G`"),
    (&["both"], EACH_PLAYER),
    (
        &["do", "don't", "neither", "nor"],
        "write `{A} does not know and {B} does not know`, or `nobody knows`",
    ),
    (&["divides"], "write `b % a = 0`"),
    (&["iff"], "write `(F implies G) and (G implies F)`"),
    (&["says"], "write `say` first: `say {A} does not know`"),
    (&["mod"], "write a remainder with %, as in `a % 3`"),
    (&["div"], "write `a / 3`, which rounds down"),
    (&["no", "noone"], "write `nobody knows`"),
    (&["is"], "write `prime(x)`, `square(x)`, `x % 2 = 0` for even, or `x = 3`"),
    (&["times"], "write the count alone, as in `repeat 4`, and a product with `*`"),
];

const EACH_PLAYER: &str = "write `{A} knows and {B} knows`, or `everybody knows` or `nobody knows`";

pub(super) const QUANTIFIERS: &str = "write `some(x in L: F)`, `every(x in L: F)`, `count(x in L: F)`, `sum(x in L: e)` or `product(x in L: e)`";

const KNOWLEDGE_AS_VALUE: &str = "put each formula in brackets: `({A} knows) + ({B} knows) = 1`";

const OPEN_RANGE: &str = "for a range without an end, write `choose x in 1..`";

const KNOWING_ALL: &str =
    "write `{A} knows` alone for all that was chosen, or put an expression after `knows`";

pub(crate) const THIRD_PERSON: &str = "name the speaker, as in `say {A} does not know`";

/// `hint` with players of the file `text` in it. One whom the `line` at fault names comes first.
pub(crate) fn with_players(hint: &str, text: &str, line: &str) -> String {
    let tokens = |text| {
        pieces(text).filter_map(
            |(piece, _)| if let Piece::Token(token) = piece { Some(token) } else { None },
        )
    };
    let (mut players, mut last) = (Vec::new(), None);
    for token in tokens(if hint.contains("{A}") { text } else { "" }) {
        players.extend(last.take().filter(|_| token.is(Sees)));
        last = if let Token::Name(name) = token { Some(name) } else { None };
    }
    let named = tokens(line)
        .find_map(|token| players.iter().find(|&name| token == Token::Name(name.clone())));
    let first = named.or(players.first()).map_or("NAME", String::as_str);
    let second = players.iter().find(|&name| name != first).map_or("OTHER", String::as_str);
    hint.replace("{A}", first).replace("{B}", second)
}

/// Advice for an English word that reads as a name, but has not been declared.
pub(crate) fn for_unknown_name(name: &str) -> Option<&'static str> {
    match name.to_lowercase().as_str() {
        "inf" | "infinity" => Some(OPEN_RANGE),
        "forever" => Some("write `repeat` alone, which goes on until a `say` would be false"),
        word => for_english(word),
    }
}

fn for_english(word: &str) -> Option<&'static str> {
    WORDS.iter().find(|(words, _)| words.contains(&word)).map(|&(_, hint)| hint)
}

pub(super) fn for_mistake(mistake: &Mistake) -> Option<&'static str> {
    for_phrase(mistake).or_else(|| for_word(mistake)).or_else(|| for_shape(mistake))
}

/// A phrase tells more than any one of its words.
fn for_phrase(Mistake { before, cursor }: &Mistake) -> Option<&'static str> {
    let ahead = (0..5).map(|n| cursor.peek(n)).take_while(|&token| *token != Token::EndOfLine);
    let line = Vec::from_iter(before.iter().copied().chain(ahead));
    let is =
        |token: &Token, word| matches!(token, Token::Name(name) if name.eq_ignore_ascii_case(word));
    if let [Token::Name(_), S(Symbol::Colon), ..] | [K(Say), Token::Name(_), S(Symbol::Colon), ..] =
        line[..]
    {
        return Some(THIRD_PERSON);
    }
    line.windows(2).find_map(|two| match *two {
        [K(Knows | Know), next] if is(next, "the") && !cursor.is_declared(next) => Some(KNOWING_ALL),
        [one, next] if is(one, "common") && is(next, "knowledge") => {
            Some("all that `where` and `say` state is common knowledge, so write the fact alone after one of them")
        }
        _ => None,
    })
}

fn for_word(Mistake { before, cursor }: &Mistake) -> Option<&'static str> {
    // The word nearest to the mistake is most likely its cause.
    let nearby = [cursor.peek(0), cursor.peek(1)].into_iter().chain(before.iter().rev().copied());
    nearby.filter(|token| !cursor.is_declared(token)).find_map(|token| {
        let Token::Name(name) = token else { return None };
        for_english(&name.to_lowercase())
    })
}

fn for_shape(Mistake { before, cursor }: &Mistake) -> Option<&'static str> {
    let has = |keyword| before.iter().any(|token| token.is(keyword));
    let words =
        ["some", "every", "for", "forall", "all", "any", "each", "exists", "there", "count"];
    let quantifies = |token: &Token| {
        matches!(token, Token::Name(name) if words.contains(&&*name.to_lowercase()))
            && !cursor.is_declared(token)
    };
    Some(match (before.first(), before.last(), cursor.peek(0), cursor.peek(1)) {
        (Some(K(Repeat | End)), ..) => {
            "write `repeat 3` or `repeat`, and `end`, with nothing after them"
        }
        (_, _, K(Know), _) if has(And) => EACH_PLAYER,
        (_, Some(S(Symbol::Star)), S(Symbol::Star), _) => "write a power with ^",
        (_, Some(S(Symbol::Equal)), S(Symbol::Less), _) => "write <= or >=",
        (_, Some(S(Symbol::Equal)), S(Symbol::Greater), _) => "write >=, or `F implies G`",
        (_, Some(S(Symbol::Minus)), S(Symbol::Greater), _) => "write `F implies G`",
        (_, None | Some(S(Symbol::Slash)), S(Symbol::Slash), _) => "a comment starts with #",
        (Some(K(Choose)), _, S(Symbol::Greater | Symbol::AtLeast), Token::Integer(_)) => OPEN_RANGE,
        (_, _, S(Symbol::Dots), _) if before.iter().any(|token| token.is(Symbol::OpenCurly)) => {
            "a range has no braces: `x in 1..5`"
        }
        (None, _, Token::Name(_), S(Symbol::Equal)) => {
            "write `let s = a + b` to name a value, or begin a condition with `where`"
        }
        (Some(K(Choose)), _, S(Comma), Token::Name(_)) => {
            "give each range a `choose` line of its own"
        }
        (
            Some(K(Choose)),
            _,
            S(Symbol::Less | Symbol::AtMost | Symbol::Greater | Symbol::AtLeast),
            _,
        ) => "write `choose a, b, c in 1..9`, and `where a < b < c` on the next line",
        (_, _, S(Comma), _) if has(Knows) || has(Know) => {
            "write `knows (a, b)` for several values, and join formulas with `and`"
        }
        (_, Some(K(Knows | Know)), S(Symbol::Plus | Symbol::Equal), _) => KNOWLEDGE_AS_VALUE,
        (_, _, K(Knows), _) if before.iter().any(|token| token.is(Symbol::Plus)) => {
            KNOWLEDGE_AS_VALUE
        }
        (_, _, S(Symbol::Colon), _) if has(In) => QUANTIFIERS,
        (_, Some(&word), ..) | (None, _, word, _) if quantifies(word) => QUANTIFIERS,
        _ => return None,
    })
}

/// Advice for a character that is no part of the language, between the text `before` and `after`.
pub(super) fn for_character(before: &str, c: char, after: &str) -> &'static str {
    let rest_of_line = after.lines().next().unwrap_or_default();
    let follows_name = before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    match c {
        '.' if rest_of_line.split('#').next().is_some_and(|rest| rest.trim().is_empty()) => {
            "drop the full stop"
        }
        '.' => "numbers are integers, and a range is written 2..9",
        '|' if !rest_of_line.starts_with('|')
            && rest_of_line.contains('|')
            && !is_after_value(before) =>
        {
            "write `abs(a - b)`"
        }
        '&' | '|' | '!' => "write `and`, `or` or `not`",
        '²' | '³' => "write a power with ^",
        '[' if follows_name || before.ends_with(['}', ')']) => {
            "there is no index: `x in L` chooses from a list, and `letter(word, i)` is a letter of a string, where the first is 1"
        }
        '[' | ']' => "write a list in braces: {1, 2}",
        '∞' => OPEN_RANGE,
        _ => "remove it, or start a comment with #",
    }
}

/// Whether `text` ends in a value, so that an operator would come next.
fn is_after_value(text: &str) -> bool {
    let text = text.trim_end();
    let last_word = text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_word = super::token::Keyword::spelled(last_word).is_some()
        || super::token::Word::spelled(last_word).is_some();
    text.ends_with(')') || !(last_word.is_empty() || is_word)
}
