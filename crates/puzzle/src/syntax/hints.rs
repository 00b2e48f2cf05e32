//! Advice for the mistakes that authors often make.
//!
//! In a hint, `{A}` and `{B}` stand for players, and [`with_players`] puts in the file's own.

use super::lex::{Piece, pieces};
use super::scope::Scope;
use super::stray::OPEN_RANGE;
use super::token::Keyword::{And, Ask, Choose, End, In, Know, Knows, Repeat, Say, Sees};
use super::token::Symbol::{self, Comma};
use super::token::Token::{self, Keyword as K, Symbol as S};

/// Where the parser cannot go on.
pub(super) struct Mistake<'a> {
    /// The tokens before it on the line.
    pub before: &'a [&'a Token],
    /// The token that it cannot take, and a few more.
    pub ahead: [&'a Token; 5],
    pub scope: &'a Scope,
}

impl Mistake<'_> {
    fn is_declared(&self, token: &Token) -> bool {
        matches!(token, Token::Name(name) if self.scope.is_declared(name))
    }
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
    (
        &["if", "then", "else"],
        "write `(F) * a + (not F) * b` for the value \"if F then a else b\", as a formula in brackets counts as 1 or 0; for a claim, write `F implies G`",
    ),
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

/// How many typing mistakes turn `meant` into `typed`, if they are few enough to be a slip. Letter case is none.
pub(crate) fn slip_distance(typed: &str, meant: &str) -> Option<usize> {
    const LONGEST: usize = 64;
    let letters = typed.chars().count();
    let most = if letters > 2 { 1 + letters / 8 } else { 0 };
    if typed.len().max(meant.len()) > LONGEST || letters.abs_diff(meant.chars().count()) > most {
        return None;
    }
    Some(strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase())).filter(|&d| d <= most)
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
fn for_phrase(mistake @ Mistake { before, ahead, .. }: &Mistake) -> Option<&'static str> {
    let ahead = ahead.iter().copied().take_while(|&token| *token != Token::EndOfLine);
    let line = Vec::from_iter(before.iter().copied().chain(ahead));
    let is =
        |token: &Token, word| matches!(token, Token::Name(name) if name.eq_ignore_ascii_case(word));
    if let [Token::Name(_), S(Symbol::Colon), ..] | [K(Say), Token::Name(_), S(Symbol::Colon), ..] =
        line[..]
    {
        return Some(THIRD_PERSON);
    }
    line.windows(2).find_map(|two| match *two {
        [K(Knows | Know), next] if is(next, "the") && !mistake.is_declared(next) => Some(KNOWING_ALL),
        [K(Knows | Know), next] if is(next, "if") && !mistake.is_declared(next) => Some("write `{A} knows whether F`"),
        [one, next] if is(one, "common") && is(next, "knowledge") => {
            Some("all that `where` and `say` state is common knowledge, so write the fact alone after one of them")
        }
        _ => None,
    })
}

fn for_word(mistake @ Mistake { before, ahead, .. }: &Mistake) -> Option<&'static str> {
    // The word nearest to the mistake is most likely its cause.
    let nearby = ahead[..2].iter().chain(before.iter().rev());
    nearby.filter(|token| !mistake.is_declared(token)).find_map(|token| {
        let Token::Name(name) = token else { return None };
        for_english(&name.to_lowercase())
    })
}

fn for_shape(mistake @ Mistake { before, ahead, .. }: &Mistake) -> Option<&'static str> {
    let has = |keyword| before.iter().any(|token| token.is(keyword));
    let words =
        ["some", "every", "for", "forall", "all", "any", "each", "exists", "there", "count"];
    let quantifies = |token: &Token| {
        matches!(token, Token::Name(name) if words.contains(&&*name.to_lowercase()))
            && !mistake.is_declared(token)
    };
    Some(match (before.first(), before.last(), ahead[0], ahead[1]) {
        (Some(K(Repeat | End)), ..) => {
            "write `repeat 3` or `repeat`, and `end`, with nothing after them"
        }
        (_, Some(K(Knows | Know | Sees | Ask)), S(Symbol::OpenCurly), _) => {
            "write `(min(a, b), max(a, b))` for a pair in either order, or `(a, b)` for both values"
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
