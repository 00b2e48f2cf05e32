//! The grammar of formulas and expressions: a function for each precedence, loosest first.

use super::cursor::Cursor;
use super::hints::QUANTIFIERS;
use super::token::{Keyword, Symbol, Token, Word};
use super::{Binder, Expr, Logic, Name, Node, Quantifier, Subject, Topic, Values, When};
use crate::arithmetic::{Op, Relation};
use crate::error::Fault;
use crate::functions::Fold;

type Parsed = Result<Expr, Fault>;

pub(super) fn expression(cursor: &mut Cursor) -> Parsed {
    // No name can follow a whole formula, so here the word cannot be one.
    let implies = |token: &Token| (token.word() == Some(Word::Implies)).then_some(());
    chain(cursor, implies, disjunction, |first, rest| {
        Node::Logic(Logic::Implies(operands(first, rest)))
    })
}

fn disjunction(cursor: &mut Cursor) -> Parsed {
    let or = |token: &Token| token.is(Keyword::Or).then_some(());
    chain(cursor, or, conjunction, |first, rest| Node::Logic(Logic::Or(operands(first, rest))))
}

fn conjunction(cursor: &mut Cursor) -> Parsed {
    let and = |token: &Token| token.is(Keyword::And).then_some(());
    chain(cursor, and, prefixed, |first, rest| Node::Logic(Logic::And(operands(first, rest))))
}

fn prefixed(cursor: &mut Cursor) -> Parsed {
    let start = cursor.here();
    let build: fn(Box<Expr>) -> Logic = match cursor.peek(0) {
        Token::Keyword(Keyword::Not) => Logic::Not,
        Token::Keyword(Keyword::Initially) => |part| Logic::Earlier(When::Initially, part),
        Token::Keyword(Keyword::Previously) => |part| Logic::Earlier(When::Previously, part),
        Token::Name(_) if cursor.peek(1).is_verb_of_knowing() => return knowledge(cursor),
        _ => return comparison(cursor),
    };
    cursor.skip();
    let node = Node::Logic(build(cursor.nested(prefixed)?.into()));
    Ok(Expr { node, span: cursor.since(start) })
}

fn knowledge(cursor: &mut Cursor) -> Parsed {
    let hint = "write `{A} knows` or `{A} does not know`";
    let (start, word) = (cursor.here(), cursor.free_word());
    let name = cursor.name(hint)?;
    let subject = match word {
        Some(Word::Everybody) => Subject::Everybody,
        Some(Word::Somebody) => Subject::Somebody,
        Some(Word::Nobody) => Subject::Nobody,
        _ => Subject::Player(name),
    };
    let is_denied = !cursor.eat(Keyword::Knows);
    if is_denied {
        if cursor.eat(Keyword::Does) {
            cursor.expect(Keyword::Not, hint)?;
        } else if !cursor.eat(Keyword::Doesnt) {
            return Err(cursor.unexpected("`knows`", hint));
        }
        cursor.expect(Keyword::Know, hint)?;
    }
    let node = Node::Logic(Logic::Knows { subject, is_denied, topic: topic(cursor)? });
    Ok(Expr { node, span: cursor.since(start) })
}

/// What follows `knows`.
fn topic(cursor: &mut Cursor) -> Result<Topic, Fault> {
    let build = match (cursor.peek(0), cursor.free_word()) {
        (Token::Keyword(Keyword::That), _) => Topic::That,
        (_, Some(Word::Whether)) => Topic::Whether,
        (_, Some(Word::Implies)) => return Ok(Topic::Everything),
        (Token::Integer(_) | Token::String(_) | Token::Name(_), _)
        | (Token::Symbol(Symbol::OpenRound | Symbol::Minus), _) => return known_value(cursor),
        _ => return Ok(Topic::Everything),
    };
    cursor.skip();
    Ok(build(cursor.nested(prefixed)?.into()))
}

fn known_value(cursor: &mut Cursor) -> Result<Topic, Fault> {
    let value = cursor.nested(sum)?;
    let next = cursor.peek(0);
    if next.is_verb_of_knowing() || relation(next).is_some() || is_at_membership(cursor) {
        let hint = "write `knows that` before it if it is known to be true, or `knows whether` if it may be either";
        return Err(value.span.fault("a formula after `knows` needs `that`", hint));
    }
    if let Node::Logic(_) = value.node {
        let hint = "write `knows whether` to keep that, or `knows that` if it is known to be true";
        cursor
            .warnings
            .push(value.span.fault("a formula in brackets after `knows` means “whether”", hint));
    }
    Ok(Topic::Value(value.into()))
}

fn comparison(cursor: &mut Cursor) -> Parsed {
    let build = |first: Expr, rest| Node::Logic(Logic::Comparison(first.into(), rest));
    let left = chain(cursor, relation, sum, build)?;
    if !is_at_membership(cursor) {
        return Ok(left);
    } else if matches!(&left.node, Node::Logic(Logic::Comparison(first, _)) if first.span.start == left.span.start)
    {
        // In brackets it would be a value, 1 or 0.
        return Err(cursor
            .here()
            .fault("`in` cannot go on a comparison", "join the two with `and`"));
    }
    let (start, is_denied) = (left.span, cursor.eat(Keyword::Not));
    cursor.skip();
    let values = cursor.nested(|cursor| values(cursor, "write `x in {1, 2}` or `x in 1..9`"))?;
    let node = Node::Logic(Logic::In { item: left.into(), is_denied, values: values.into() });
    Ok(Expr { node, span: cursor.since(start) })
}

fn is_at_membership(cursor: &Cursor) -> bool {
    let after_not = usize::from(cursor.peek(0).is(Keyword::Not));
    cursor.peek(after_not).is(Keyword::In)
}

pub(super) fn binder(cursor: &mut Cursor, hint: &str) -> Result<Binder, Fault> {
    let is_row = cursor.eat(Symbol::OpenRound);
    let names = cursor.commas(|cursor| cursor.name(hint))?;
    if is_row {
        cursor.expect(Symbol::CloseRound, hint)?;
    }
    cursor.expect(Keyword::In, hint)?;
    Ok(Binder { width: if is_row { names.len() } else { 1 }, names, from: values(cursor, hint)? })
}

/// What follows `in`: a list, a range, or the name of one.
pub(super) fn values(cursor: &mut Cursor, hint: &str) -> Result<Values, Fault> {
    if cursor.eat(Symbol::OpenCurly) {
        let is_empty = cursor.peek(0).is(Symbol::CloseCurly);
        let items = if is_empty { Vec::new() } else { cursor.commas(expression)? };
        cursor.expect(Symbol::CloseCurly, "put commas between the items of a list")?;
        return Ok(Values::List(items));
    }
    match sum(cursor)? {
        Expr { node: Node::Name(text), span } if !cursor.peek(0).is(Symbol::Dots) => {
            Ok(Values::Named(Name { text, span }))
        }
        first => range_from(first, cursor, hint),
    }
}

/// The rest of a range, which may lack its second end.
pub(super) fn range_from(first: Expr, cursor: &mut Cursor, hint: &str) -> Result<Values, Fault> {
    cursor.expect(Symbol::Dots, hint)?;
    let next = cursor.peek(0);
    let is_open = matches!(next, Token::EndOfLine | Token::Keyword(Keyword::And | Keyword::Or))
        || next.is(Symbol::Colon)
        || next.closes_bracket();
    Ok(Values::Range(first, if is_open { None } else { Some(sum(cursor)?) }))
}

fn relation(token: &Token) -> Option<Relation> {
    match token {
        Token::Symbol(Symbol::Equal) => Some(Relation::EQUAL),
        Token::Symbol(Symbol::Unequal) => Some(Relation::UNEQUAL),
        Token::Symbol(Symbol::Less) => Some(Relation::LESS),
        Token::Symbol(Symbol::AtMost) => Some(Relation::AT_MOST),
        Token::Symbol(Symbol::Greater) => Some(Relation::GREATER),
        Token::Symbol(Symbol::AtLeast) => Some(Relation::AT_LEAST),
        _ => None,
    }
}

fn sum(cursor: &mut Cursor) -> Parsed {
    let operator = |token: &Token| match token {
        Token::Symbol(Symbol::Plus) => Some(Op::Add),
        Token::Symbol(Symbol::Minus) => Some(Op::Subtract),
        _ => None,
    };
    chain(cursor, operator, product, arithmetic)
}

fn product(cursor: &mut Cursor) -> Parsed {
    let operator = |token: &Token| match token {
        Token::Symbol(Symbol::Star) => Some(Op::Multiply),
        Token::Symbol(Symbol::Slash) => Some(Op::Divide),
        Token::Symbol(Symbol::Percent) => Some(Op::Remainder),
        _ => None,
    };
    chain(cursor, operator, signed, arithmetic)
}

/// Unary minus, and `^`, which binds tighter and groups to the right.
fn signed(cursor: &mut Cursor) -> Parsed {
    let start = cursor.here();
    let (first, op) = if cursor.eat(Symbol::Minus) {
        (Expr { node: Node::Integer(0), span: start }, Op::Subtract)
    } else {
        let base = atom(cursor)?;
        if !cursor.eat(Symbol::Caret) {
            return Ok(base);
        }
        (base, Op::Power)
    };
    let node = arithmetic(first, vec![(op, cursor.nested(signed)?)]);
    Ok(Expr { node, span: cursor.since(start) })
}

fn atom(cursor: &mut Cursor) -> Parsed {
    let start = cursor.here();
    let node = match cursor.peek(0).clone() {
        Token::Symbol(Symbol::OpenRound) => match <[Expr; 1]>::try_from(bracketed(cursor)?) {
            Ok([only]) => only.node,
            Err(items) => Node::Row(items),
        },
        Token::Name(text) if cursor.peek(1).is(Symbol::OpenRound) => {
            cursor.skip();
            match Fold::named(&text).filter(|_| !cursor.functions.contains(&text)) {
                Some(fold) => cursor.nested(|cursor| quantifier(cursor, fold))?,
                None => Node::Call(Name { text, span: start }, bracketed(cursor)?),
            }
        }
        token => {
            let node = match token {
                Token::Integer(value) => Node::Integer(value),
                Token::String(text) => Node::String(text),
                Token::Name(text) => Node::Name(text),
                _ => {
                    let hint = "a line goes on only while a bracket is open";
                    return Err(cursor.unexpected("a value", hint));
                }
            };
            cursor.skip();
            node
        }
    };
    Ok(Expr { node, span: cursor.since(start) })
}

fn quantifier(cursor: &mut Cursor, fold: Fold) -> Result<Node, Fault> {
    cursor.skip();
    let binders = cursor.commas(|cursor| binder(cursor, QUANTIFIERS))?;
    cursor.expect(Symbol::Colon, QUANTIFIERS)?;
    let body = expression(cursor)?;
    cursor.expect(Symbol::CloseRound, "join formulas with `and`, and values with an operator")?;
    Ok(Node::Quantifier(Quantifier { fold, binders, body }.into()))
}

fn bracketed(cursor: &mut Cursor) -> Result<Vec<Expr>, Fault> {
    cursor.skip();
    let items = cursor.nested(|cursor| cursor.commas(expression))?;
    cursor.expect(Symbol::CloseRound, "put an operator or a comma between values")?;
    Ok(items)
}

/// Operands with an `operator` between each two. A single operand is returned as it is.
fn chain<T>(
    cursor: &mut Cursor,
    operator: impl Fn(&Token) -> Option<T>,
    operand: fn(&mut Cursor) -> Parsed,
    build: fn(Expr, Vec<(T, Expr)>) -> Node,
) -> Parsed {
    let (start, first, mut rest) = (cursor.here(), operand(cursor)?, Vec::new());
    while let Some(operator) = cursor.eat_as(&operator) {
        rest.push((operator, operand(cursor)?));
    }
    Ok(if rest.is_empty() {
        first
    } else {
        Expr { node: build(first, rest), span: cursor.since(start) }
    })
}

fn arithmetic(first: Expr, rest: Vec<(Op, Expr)>) -> Node {
    Node::Arithmetic(first.into(), rest)
}

fn operands(first: Expr, rest: Vec<((), Expr)>) -> Vec<Expr> {
    [first].into_iter().chain(rest.into_iter().map(|((), operand)| operand)).collect()
}
