//! Finds what is legal but seldom means what it says.

use super::token::{Keyword, Symbol, Token, Word};
use crate::error::{Fault, Span};

/// What has been met inside one pair of brackets, or outside all.
#[derive(Default)]
struct Level {
    is_list: bool,
    /// The `!=` that the present chain of comparisons has reached.
    unequal: Option<Span>,
    /// The first thing in the list that reads like `1,500`.
    thousands: Option<Span>,
    has_spaced_comma: bool,
}

pub(super) fn find(tokens: &[(Token, Span)]) -> Vec<Fault> {
    let (mut warnings, mut outer, mut level) = (Vec::new(), Vec::new(), Level::default());
    for (index, (token, span)) in tokens.iter().enumerate() {
        if token.opens_bracket() {
            let inner = Level { is_list: token.is(Symbol::OpenCurly), ..Level::default() };
            outer.push(std::mem::replace(&mut level, inner));
        } else if token.closes_bracket() {
            let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
            // In `{100,200,300}` every comma is alike, so none stands for thousands.
            let number = closed.thousands.filter(|_| closed.is_list && closed.has_spaced_comma);
            warnings.extend(number.map(|number| {
                number.fault("this is two values", "write one number without its comma, as 1500")
            }));
        } else if token.is(Symbol::Unequal) {
            warnings.extend(level.unequal.replace(*span).map(|first| {
                let message = "this chain lets its first and last values be equal";
                first.to(*span).fault(message, "write `distinct(x, y, z)` if all must differ")
            }));
        } else if ends_chain(token) {
            level.unequal = None;
        }
        if token.is(Keyword::Sees)
            && let Some((name, at)) = index.checked_sub(1).map(|i| &tokens[i])
            && name.word() == Some(Word::Everybody)
        {
            let hint = "write a `sees` line for each player, or `say` what all are to learn";
            warnings.push(at.fault(format!("this declares one player called {name}"), hint));
        }
        if token.is(Symbol::Comma) {
            level.thousands = level.thousands.or(as_thousands(tokens, index));
            level.has_spaced_comma |= tokens[index + 1].1.start > span.end;
        }
    }
    warnings
}

fn ends_chain(token: &Token) -> bool {
    use Symbol::{AtLeast, AtMost, Colon, Comma, Equal, Greater, Less};
    matches!(
        token,
        Token::EndOfLine
            | Token::Keyword(Keyword::And | Keyword::Or)
            | Token::Symbol(Colon | Comma | Equal | Less | AtMost | Greater | AtLeast)
    ) || token.word() == Some(Word::Implies)
}

/// The text around the comma at `index`, if it reads like one number with a thousands separator.
fn as_thousands(tokens: &[(Token, Span)], index: usize) -> Option<Span> {
    match tokens.get(index.checked_sub(1)?..=index + 1)? {
        [(Token::Integer(0..1000), left), (_, comma), (Token::Integer(100..1000), right)] => {
            (left.end == comma.start && comma.end == right.start).then(|| left.to(*right))
        }
        _ => None,
    }
}
