//! Formulas with two readings.

use std::collections::HashSet;
use std::iter::successors;

use super::{Ambiguity, Reading, Replacement, brackets_around, insertion};
use crate::syntax::on_one_line;
use crate::syntax::tree::{Comparator, Expr, File, Logic, Node, Span, Subject, Topic, When};

/// `A knows prime(x)`: that it is prime, or whether it is?
pub(super) fn known_formulas(file: &File, text: &str) -> Vec<Ambiguity> {
    // A file may have made the word a name. Names are case-sensitive, and words are not.
    let declared = file.statements.iter().flat_map(|statement| statement.form.declared());
    let is_taken = declared.into_iter().any(|name| name.text == "whether");
    let whether = if is_taken { "WHETHER" } else { "whether" };

    let mut found = Vec::new();
    for expr in file.every_expression() {
        let Node::Logic(Logic::Knows { topic: Topic::Value(topic), .. }) = &expr.node else {
            continue;
        };
        if !topic.is_formula() {
            continue;
        }
        let start = topic.span.start;
        let space = if text[..start].ends_with(char::is_whitespace) { "" } else { " " };
        let with = |word| vec![insertion(start, format!("{space}{word} "))];
        // `A knows x > 3` never had a meaning.
        let was_a_value = topic.is_bracketed || !matches!(topic.node, Node::Logic(_));
        found.push(Ambiguity {
            span: expr.span,
            message: "a formula after `knows` needs `that` or `whether`".to_owned(),
            readings: vec![
                Reading {
                    condition: "if it is known to be true",
                    edits: with("that"),
                    is_old: false,
                },
                Reading {
                    condition: "if it may be either",
                    edits: with(whether),
                    is_old: was_a_value,
                },
            ],
        });
    }
    found
}

/// `A knows that x = 1 or x = 2`: is the `or` a part of what A knows? Likewise after `initially`.
pub(super) fn open_reaches(file: &File, _: &str) -> Vec<Ambiguity> {
    let (mut found, mut within_a_run) = (Vec::new(), HashSet::new());
    for expr in file.every_expression() {
        if within_a_run.contains(&expr.span) {
            continue;
        }
        let mut clauses = Vec::new();
        add_clauses(expr, &mut clauses, &mut within_a_run);
        for two in clauses.windows(2) {
            let (reaches, end) = (reaches_of(two[0].expr), clauses[clauses.len() - 1].expr.span);
            if !reaches.is_empty() && !begins_anew(&reaches, &two[1]) {
                found.push(open_reach(two[0].expr, &reaches, end));
            }
        }
    }
    found
}

/// One of the things that `and`, `or` and `implies` join.
struct Clause<'e> {
    expr: &'e Expr,
    follows_implies: bool,
}

/// Words after which a formula begins, and that formula.
struct Reach<'e> {
    opening: Opening<'e>,
    formula: &'e Expr,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening<'e> {
    PlayerKnows(&'e str),
    GroupKnows,
    Earlier(When),
}

/// The opening words of `expr`, and the formula after them if there is one. A `not` is passed over.
fn opening_of(expr: &Expr) -> Option<(Opening<'_>, Option<&Expr>)> {
    match &expr.node {
        Node::Logic(Logic::Not(part)) => opening_of(part),
        Node::Logic(Logic::Earlier(when, part)) => Some((Opening::Earlier(*when), Some(part))),
        Node::Logic(Logic::Knows { subject, topic, .. }) => {
            let opening = match subject {
                Subject::Player(name) => Opening::PlayerKnows(&name.text),
                Subject::Group(..) => Opening::GroupKnows,
            };
            match topic {
                Topic::That(part) | Topic::Whether(part) => Some((opening, Some(part))),
                Topic::Everything | Topic::Value(_) => Some((opening, None)),
            }
        }
        _ => None,
    }
}

/// The reaches that no bracket has closed by the end of `clause`, the outermost first.
fn reaches_of(mut clause: &Expr) -> Vec<Reach<'_>> {
    let mut reaches = Vec::new();
    while !clause.is_bracketed {
        if let Node::Logic(Logic::Not(part)) = &clause.node {
            clause = part;
        } else if let Some((opening, Some(formula))) = opening_of(clause) {
            reaches.push(Reach { opening, formula });
            clause = formula;
        } else {
            break;
        }
    }
    reaches
}

/// Whether `next` says the openings of all the `reaches` again, as in `A knows that p or A knows that q`.
/// Nobody takes it for a part of them then. That does not hold for a group, or after `implies`: "A knows that
/// p implies A knows q" may well be one thing that A knows.
fn begins_anew(reaches: &[Reach], next: &Clause) -> bool {
    let openings = successors(opening_of(next.expr), |(_, rest)| opening_of((*rest)?));
    let openings = openings.map(|(opening, _)| opening).take_while(|&o| o != Opening::GroupKnows);
    !next.follows_implies && openings.take(reaches.len()).eq(reaches.iter().map(|r| r.opening))
}

/// All that follows `clause`, up to `end`, may lie within any one of its `reaches`, or within none.
fn open_reach(clause: &Expr, reaches: &[Reach], end: Span) -> Ambiguity {
    let within = |(place, reach): (usize, &Reach)| {
        let mut edits = brackets_around(reach.formula.span.to(end));
        if place + 1 < reaches.len() {
            edits.extend(brackets_around(reach.formula.span));
        }
        let condition = match reach.opening {
            Opening::Earlier(_) => "if all of it is about that time",
            _ => "if all of it is what is known",
        };
        Reading { condition, edits, is_old: false }
    };
    let mut readings = Vec::from_iter(reaches.iter().enumerate().rev().map(within));
    readings.push(Reading {
        condition: "if the rest is a claim of its own",
        edits: brackets_around(clause.span),
        is_old: true,
    });
    let word = match reaches[0].opening {
        Opening::Earlier(When::Previously) => "previously",
        Opening::Earlier(_) => "initially",
        _ => "knows",
    };
    let message = format!("it is not clear where the formula after `{word}` ends");
    Ambiguity { span: clause.span.to(end), message, readings }
}

/// Adds what `expr` joins with `and`, `or` and `implies`, as far as no bracket hides it. The junctions that
/// are passed on the way are noted as `inner`.
fn add_clauses<'e>(expr: &'e Expr, clauses: &mut Vec<Clause<'e>>, inner: &mut HashSet<Span>) {
    for (place, part) in joined_by(expr).iter().enumerate() {
        let first = clauses.len();
        if part.is_bracketed || joined_by(part).is_empty() {
            clauses.push(Clause { expr: part, follows_implies: false });
        } else {
            inner.insert(part.span);
            add_clauses(part, clauses, inner);
        }
        clauses[first].follows_implies =
            place > 0 && matches!(expr.node, Node::Logic(Logic::Implies(_)));
    }
}

fn joined_by(expr: &Expr) -> &[Expr] {
    match &expr.node {
        Node::Logic(Logic::And(parts) | Logic::Or(parts) | Logic::Implies(parts)) => parts,
        _ => &[],
    }
}

/// `x != y != z`: may x equal z?
pub(super) fn unequal_chains(file: &File, text: &str) -> Vec<Ambiguity> {
    let outermost = file.every_statement().into_iter().flat_map(|one| one.form.expressions());
    let outermost = HashSet::<_>::from_iter(outermost.map(|one| one.span));
    let quote = |span: Span| on_one_line(&text[span.start..span.end]);

    let mut found = Vec::new();
    for expr in file.every_expression() {
        let Node::Logic(Logic::Comparison(first, links)) = &expr.node else { continue };
        // Each operand between two `!=` is said again, to begin a comparison of its own.
        let mut split = Vec::new();
        for two in links.windows(2) {
            if let [(Comparator::Unequal, middle), (Comparator::Unequal, _)] = two {
                split.push(insertion(middle.span.end, format!(" and {}", quote(middle.span))));
            }
        }
        if split.is_empty() {
            continue;
        }
        // An `and` binds more loosely than the chain did.
        let is_closed = expr.is_bracketed || outermost.contains(&expr.span);
        let closed = |edits: Vec<Replacement>| match is_closed {
            true => edits,
            false => [brackets_around(expr.span), edits].concat(),
        };
        let whole = links.iter().fold(first.span, |span, (_, operand)| span.to(operand.span));
        let distinct = with_distinct(first, links, quote);
        let all_differ = match &distinct[..] {
            [only] => vec![(whole, only.clone())],
            several => closed(vec![(whole, several.join(" and "))]),
        };
        found.push(Ambiguity {
            span: expr.span,
            message: "a chain of `!=` does not say whether its ends may be equal".to_owned(),
            readings: vec![
                Reading { condition: "if all must differ", edits: all_differ, is_old: false },
                Reading {
                    condition: "if only neighbours must",
                    edits: closed(split),
                    is_old: true,
                },
            ],
        });
    }
    found
}

/// The comparisons of a chain, with each run of `!=` as one `distinct`.
fn with_distinct(
    first: &Expr,
    links: &[(Comparator, Expr)],
    quote: impl Fn(Span) -> String,
) -> Vec<String> {
    let (mut left, mut formulas) = (first.span, Vec::new());
    for run in links.chunk_by(|a, b| a.0 == Comparator::Unequal && b.0 == Comparator::Unequal) {
        let right = run[run.len() - 1].1.span;
        if run.len() == 1 {
            formulas.push(quote(left.to(right)));
        } else {
            let operands = [left].into_iter().chain(run.iter().map(|(_, operand)| operand.span));
            formulas.push(format!("distinct({})", Vec::from_iter(operands.map(&quote)).join(", ")));
        }
        left = right;
    }
    formulas
}
