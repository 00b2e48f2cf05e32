//! The grammar of formulas and expressions: a function for each precedence, loosest first.

use super::cursor::Cursor;
use super::hints::QUANTIFIERS;
use super::token::{Keyword, Symbol, Token, Word};
use super::{
    Binder, Comparator, Expr, Logic, Name, Node, Operator, Quantifier, Share, Sort, Subject, Topic,
    Values, When,
};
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
    Ok(cursor.finish(node, start))
}

fn knowledge(cursor: &mut Cursor) -> Parsed {
    let hint = "write `{A} knows` or `{A} does not know`";
    let (start, word) = (cursor.here(), cursor.free_word());
    let name = cursor.name(hint)?;
    let so_far = cursor.scope.players.len();
    let subject = match word {
        Some(Word::Everybody) => Subject::Group(Share::Everybody, so_far),
        Some(Word::Somebody) => Subject::Group(Share::Somebody, so_far),
        Some(Word::Nobody) => Subject::Group(Share::Nobody, so_far),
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
    Ok(cursor.finish(node, start))
}

/// What follows `knows`.
fn topic(cursor: &mut Cursor) -> Result<Topic, Fault> {
    let build = match (cursor.peek(0), cursor.free_word()) {
        (Token::Keyword(Keyword::That), _) => Topic::That,
        (_, Some(Word::Whether)) => Topic::Whether,
        (_, Some(Word::Implies)) => return Ok(Topic::Everything),
        (Token::Integer(_) | Token::String(_) | Token::Name(_), _)
        | (Token::Symbol(Symbol::OpenRound | Symbol::Minus), _) => {
            return Ok(Topic::Value(cursor.nested(prefixed)?.into()));
        }
        _ => return Ok(Topic::Everything),
    };
    cursor.skip();
    Ok(build(cursor.nested(prefixed)?.into()))
}

fn comparison(cursor: &mut Cursor) -> Parsed {
    let build = |first: Expr, rest| Node::Logic(Logic::Comparison(first.into(), rest));
    let left = chain(cursor, comparator, sum, build)?;
    if !is_at_membership(cursor) {
        return Ok(left);
    } else if matches!(left.node, Node::Logic(Logic::Comparison(..))) && !left.is_bracketed {
        // In brackets it would be a value, 1 or 0.
        return Err(cursor
            .here()
            .fault("`in` cannot go on a comparison", "join the two with `and`"));
    }
    let (start, is_denied) = (left.span, cursor.eat(Keyword::Not));
    cursor.skip();
    let values = cursor.nested(|cursor| values(cursor, "write `x in {1, 2}` or `x in 1..9`"))?;
    let node = Node::Logic(Logic::In { item: left.into(), is_denied, values: values.into() });
    Ok(cursor.finish(node, start))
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
        Expr {
            node: Node::Name(text) | Node::Parameter(text) | Node::Defined(text), span, ..
        } if !cursor.peek(0).is(Symbol::Dots) => Ok(Values::Named(Name { text, span })),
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

fn comparator(token: &Token) -> Option<Comparator> {
    match token {
        Token::Symbol(Symbol::Equal) => Some(Comparator::Equal),
        Token::Symbol(Symbol::Unequal) => Some(Comparator::Unequal),
        Token::Symbol(Symbol::Less) => Some(Comparator::Less),
        Token::Symbol(Symbol::AtMost) => Some(Comparator::AtMost),
        Token::Symbol(Symbol::Greater) => Some(Comparator::Greater),
        Token::Symbol(Symbol::AtLeast) => Some(Comparator::AtLeast),
        _ => None,
    }
}

fn sum(cursor: &mut Cursor) -> Parsed {
    let operator = |token: &Token| match token {
        Token::Symbol(Symbol::Plus) => Some(Operator::Add),
        Token::Symbol(Symbol::Minus) => Some(Operator::Subtract),
        _ => None,
    };
    chain(cursor, operator, product, arithmetic)
}

fn product(cursor: &mut Cursor) -> Parsed {
    let operator = |token: &Token| match token {
        Token::Symbol(Symbol::Star) => Some(Operator::Multiply),
        Token::Symbol(Symbol::Slash) => Some(Operator::Divide),
        Token::Symbol(Symbol::Percent) => Some(Operator::Remainder),
        _ => None,
    };
    chain(cursor, operator, signed, arithmetic)
}

/// Unary minus, and `^`, which binds tighter and groups to the right.
fn signed(cursor: &mut Cursor) -> Parsed {
    let start = cursor.here();
    let node = if cursor.eat(Symbol::Minus) {
        Node::Negative(cursor.nested(signed)?.into())
    } else {
        let base = atom(cursor)?;
        if !cursor.eat(Symbol::Caret) {
            return Ok(base);
        }
        Node::Power(base.into(), cursor.nested(signed)?.into())
    };
    Ok(cursor.finish(node, start))
}

fn atom(cursor: &mut Cursor) -> Parsed {
    let start = cursor.here();
    let node = match cursor.peek(0).clone() {
        Token::Symbol(Symbol::OpenRound) => match <[Expr; 1]>::try_from(bracketed(cursor)?) {
            Ok([only]) => {
                return Ok(Expr { is_bracketed: true, span: cursor.since(start), ..only });
            }
            Err(items) => Node::Row(items),
        },
        Token::Name(text) if cursor.peek(1).is(Symbol::OpenRound) => {
            cursor.skip();
            match Fold::named(&text).filter(|_| !cursor.scope.is_function(&text)) {
                Some(fold) => cursor.nested(|cursor| quantifier(cursor, fold))?,
                None => {
                    let arguments = bracketed(cursor)?;
                    cursor.scope.call(Name { text, span: start }, arguments)
                }
            }
        }
        token => {
            let node = match token {
                Token::Integer(value) => Node::Integer(value),
                Token::String(text) => Node::String(text),
                Token::Name(text) => cursor.scope.name(text),
                _ => {
                    let hint = "a line goes on only while a bracket is open";
                    return Err(cursor.unexpected("a value", hint));
                }
            };
            cursor.skip();
            node
        }
    };
    Ok(cursor.finish(node, start))
}

fn quantifier(cursor: &mut Cursor, fold: Fold) -> Result<Node, Fault> {
    cursor.skip();
    // A list may use the names of the binders before it.
    let binders = cursor.commas(|cursor| {
        let binder = binder(cursor, QUANTIFIERS)?;
        for name in &binder.names {
            cursor.scope.bind(name, Sort::Value);
        }
        Ok(binder)
    })?;
    cursor.expect(Symbol::Colon, QUANTIFIERS)?;
    let body = expression(cursor)?;
    for name in binders.iter().flat_map(|binder| &binder.names) {
        cursor.scope.unbind(name);
    }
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
    Ok(if rest.is_empty() { first } else { cursor.finish(build(first, rest), start) })
}

fn arithmetic(first: Expr, rest: Vec<(Operator, Expr)>) -> Node {
    Node::Arithmetic(first.into(), rest)
}

fn operands(first: Expr, rest: Vec<((), Expr)>) -> Vec<Expr> {
    [first].into_iter().chain(rest.into_iter().map(|((), operand)| operand)).collect()
}
