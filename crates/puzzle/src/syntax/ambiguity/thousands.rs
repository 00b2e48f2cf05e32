//! Commas that may part two values, or the thousands of one.

use super::{Ambiguity, Reading, insertion};
use crate::functions::Function;
use crate::syntax::tree::{Binder, Expr, File, Form, Logic, Node, Span, Topic, Values};

/// `{1,500, 2,500}`: two values or four?
pub(super) fn commas_in_numbers(file: &File, text: &str) -> Vec<Ambiguity> {
    let mut found = Vec::new();
    for (items, fewest) in lists_of_any_length(file) {
        let is_tight = |a: &Expr, b: &Expr| &text[a.span.end..b.span.start] == ",";
        // In `{100,200,300}` every comma is alike, so each does what the others do.
        if items.len() > 2 && items.windows(2).all(|two| is_tight(&two[0], &two[1])) {
            continue;
        }
        let could_be_one = |a: &Expr, b: &Expr| {
            is_tight(a, b)
                && (1..=3).contains(&digits_at(End::Last, a, text))
                && digits_at(End::First, b, text) == 3
        };
        for run in items.chunk_by(could_be_one) {
            let commas = run.len() - 1;
            if commas > 0 && items.len() - commas >= fewest {
                found.push(ambiguity(run));
            }
        }
    }
    found
}

fn ambiguity(run: &[Expr]) -> Ambiguity {
    let commas =
        || run.windows(2).map(|two| Span { start: two[0].span.end, end: two[1].span.start });
    Ambiguity {
        span: run[0].span.to(run[run.len() - 1].span),
        message: "this looks like one number, but a comma parts values".to_owned(),
        readings: vec![
            Reading {
                condition: "if it is one number",
                edits: commas().map(|comma| (comma, String::new())).collect(),
                is_old: false,
            },
            Reading {
                condition: "if they are separate values",
                edits: commas().map(|comma| insertion(comma.end, " ")).collect(),
                is_old: true,
            },
        ],
    }
}

/// Each run of items with commas between that could be shorter, and the fewest items that it may have. Where
/// the number of items is fixed, as in `digit(n,100)` or a row of a list, only one reading fits.
fn lists_of_any_length(file: &File) -> Vec<(&[Expr], usize)> {
    fn listed(values: &Values) -> Option<(&[Expr], usize)> {
        if let Values::List(items) = values { Some((items, 1)) } else { None }
    }
    let mut lists = Vec::new();
    for statement in file.every_statement() {
        match &statement.form {
            Form::Choose(Binder { from: values, .. }) | Form::LetList(_, values) => {
                lists.extend(listed(values));
            }
            Form::Sees(_, items) | Form::Ask(items) => {
                lists.push((items, 1));
                lists.extend(items.iter().map(|item| (item.cells(), 1)));
            }
            _ => {}
        }
    }
    for expr in file.every_expression() {
        match &expr.node {
            Node::Call(_, Some(built_in), arguments) => {
                if let (fewest, true) = Function::of(*built_in).body.arity() {
                    lists.push((arguments, fewest));
                }
            }
            Node::Quantifier(all) => {
                lists.extend(all.binders.iter().filter_map(|binder| listed(&binder.from)));
            }
            Node::Logic(Logic::In { values, .. }) => lists.extend(listed(values)),
            Node::Logic(Logic::Knows { topic: Topic::Value(row), .. }) => {
                lists.push((row.cells(), 1));
            }
            _ => {}
        }
    }
    lists
}

#[derive(Clone, Copy)]
enum End {
    First,
    Last,
}

/// How many digits the number has that stands at one `end` of `expr`, or 0 if none does.
fn digits_at(end: End, expr: &Expr, text: &str) -> usize {
    if let Node::Integer(_) = expr.node {
        let written = &text[expr.span.start..expr.span.end];
        return if written.bytes().all(|byte| byte.is_ascii_digit()) { written.len() } else { 0 };
    }
    let parts = expr.node.parts();
    let at_the_end = match end {
        End::First => parts.first().filter(|part| part.span.start == expr.span.start),
        End::Last => parts.last().filter(|part| part.span.end == expr.span.end),
    };
    at_the_end.map_or(0, |part| digits_at(end, part, text))
}
