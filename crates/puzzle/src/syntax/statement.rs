//! The grammar of statements.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cursor::Cursor;
use super::expression::{binder, expression, range_from, values};
use super::lex::lex;
use super::token::{Keyword, Symbol, Token, Word};
use super::{Audience, Definition, File, Form, Sort, Statement, comments};
use crate::error::{Fault, Span};

const STATEMENTS: &str =
    "a line begins with param, let, choose, where, secretly, say, repeat, end, ask, or `NAME sees`";
const CHOOSE: &str = "write `choose x, y in 2..9` or `choose n in {7, 14}`";

pub(crate) fn parse(text: &str) -> Result<File, Fault> {
    let tokens = lex(text)?;
    let (strings, mut cursor) = (strings(&tokens), Cursor::new(tokens));
    let statements = block(&mut cursor, text, None)?;
    Ok(File { story: comments::story(text), statements, players: cursor.scope.players, strings })
}

/// Every string that a value can be: those in the file, and each of their letters.
fn strings(tokens: &[(Token, Span)]) -> Arc<[Arc<str>]> {
    let mut strings = BTreeSet::new();
    for (token, _) in tokens {
        if let Token::String(text) = token {
            strings.insert(text.as_str());
            strings.extend(text.split_inclusive(|_| true));
        }
    }
    strings.into_iter().map(Arc::from).collect()
}

/// The statements up to the `end` of this `repeat`, or else to the end of the file.
fn block(cursor: &mut Cursor, text: &str, repeat: Option<Span>) -> Result<Vec<Statement>, Fault> {
    let mut statements = Vec::new();
    loop {
        let start = cursor.here();
        if cursor.is_at_end() {
            let hint = "add a line `end` after the lines to repeat";
            let missing = |span: Span| span.fault("this `repeat` has no `end`", hint);
            return repeat.map(missing).map_or(Ok(statements), Err);
        } else if cursor.eat(Token::EndOfLine) {
            continue;
        } else if cursor.eat(Keyword::End) {
            end_of_line(cursor)?;
            return repeat
                .map(|_| statements)
                .ok_or_else(|| start.fault("this `end` has no `repeat`", "remove it"));
        }
        let mut form = form(cursor)?;
        let span = cursor.since(start);
        end_of_line(cursor)?;
        cursor.scope.declare(&form);
        if let Form::Repeat(_, body) = &mut form {
            *body = cursor.nested(|cursor| block(cursor, text, Some(span)))?;
        }
        let words = comments::beside(text, &form, span);
        statements.push(Statement { form, span, words });
    }
}

fn end_of_line(cursor: &Cursor) -> Result<(), Fault> {
    let hint = match cursor.peek(0) {
        Token::EndOfLine => return Ok(()),
        Token::Symbol(Symbol::Comma) => {
            "join formulas with `and`, and write numbers without commas"
        }
        _ => "each statement has a line of its own, and a product needs its `*`",
    };
    Err(cursor.unexpected("the end of the line", hint))
}

pub(super) fn form(cursor: &mut Cursor) -> Result<Form, Fault> {
    type Rest = fn(&mut Cursor) -> Result<Form, Fault>;
    let rest: Rest = match (cursor.peek(0), cursor.peek(0).word()) {
        (Token::Keyword(Keyword::Param), _) => parameter,
        (Token::Keyword(Keyword::Choose), _) => |cursor| binder(cursor, CHOOSE).map(Form::Choose),
        (Token::Keyword(Keyword::Where), _) => |cursor| expression(cursor).map(Form::Where),
        (Token::Keyword(Keyword::Say), _) => |cursor| expression(cursor).map(Form::Say),
        (Token::Keyword(Keyword::Repeat), _) => repeat,
        (Token::Keyword(Keyword::Ask), _) => ask,
        // A player may be called `let` or `secretly`.
        _ if cursor.peek(1).is(Keyword::Sees) => return sees(cursor),
        _ if cursor.peek(1).is_verb_of_knowing() => {
            return Err(cursor.unexpected("a statement", "put `say` before it"));
        }
        (_, Some(Word::Let)) => definition,
        (_, Some(Word::Secretly)) => |cursor| expression(cursor).map(Form::Secretly),
        _ => return Err(cursor.unexpected("a statement", STATEMENTS)),
    };
    cursor.skip();
    rest(cursor)
}

fn parameter(cursor: &mut Cursor) -> Result<Form, Fault> {
    let hint = "write `param N = 100`";
    let name = cursor.name(hint)?;
    cursor.expect(Symbol::Equal, hint)?;
    Ok(Form::Param(name, expression(cursor)?))
}

/// What follows `let`.
fn definition(cursor: &mut Cursor) -> Result<Form, Fault> {
    let hint = "write `let s = x + y`, `let sides = {3, 5}` or `let divides(d) = n % d = 0`";
    let name = cursor.name(hint)?;
    if cursor.eat(Symbol::OpenRound) {
        let parameters = cursor.commas(|cursor| cursor.name(hint))?;
        cursor.expect(Symbol::CloseRound, hint)?;
        cursor.expect(Symbol::Equal, hint)?;
        for (place, parameter) in parameters.iter().enumerate() {
            cursor.scope.bind(parameter, Sort::Argument(place));
        }
        let body = expression(cursor)?;
        for parameter in &parameters {
            cursor.scope.unbind(parameter);
        }
        return Ok(Form::LetFunction(name, Definition { parameters, body }.into()));
    }
    cursor.expect(Symbol::Equal, hint)?;
    if cursor.peek(0).is(Symbol::OpenCurly) {
        return Ok(Form::LetList(name, values(cursor, hint)?));
    }
    let first = expression(cursor)?;
    Ok(match cursor.peek(0).is(Symbol::Dots) {
        true => Form::LetList(name, range_from(first, cursor, hint)?),
        false => Form::Let(name, first),
    })
}

fn ask(cursor: &mut Cursor) -> Result<Form, Fault> {
    if cursor.free_word() == Some(Word::Whether) {
        cursor.skip();
        return expression(cursor).map(Form::AskWhether);
    }
    cursor.commas(expression).map(Form::Ask)
}

/// Only its first line. [`block`] adds the body.
fn repeat(cursor: &mut Cursor) -> Result<Form, Fault> {
    let has_count = *cursor.peek(0) != Token::EndOfLine;
    Ok(Form::Repeat(has_count.then(|| expression(cursor)).transpose()?, Vec::new()))
}

fn sees(cursor: &mut Cursor) -> Result<Form, Fault> {
    let (word, name) = (cursor.free_word(), cursor.name("write `NAME sees …`")?);
    let audience = match (word, cursor.scope.players.len()) {
        (Some(Word::Everybody), so_far @ 1..) => Audience::Everybody(so_far),
        _ => Audience::Player(name),
    };
    cursor.skip();
    let is_blind = cursor.eat(Keyword::Nothing);
    Ok(Form::Sees(audience, if is_blind { Vec::new() } else { cursor.commas(expression)? }))
}
