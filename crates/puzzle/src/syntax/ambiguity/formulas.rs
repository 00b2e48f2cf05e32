//! Formulas with two readings.

use std::collections::HashSet;

use super::{Ambiguity, Reading, Replacement, brackets_around, insertion};
use crate::syntax::on_one_line;
use crate::syntax::tree::{Comparator, Expr, File, Logic, Node, Span, Topic};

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

/// `A knows that x = 1 or x = 2`: is the `or` a part of what A knows? Where the next clause is about a player,
/// as in `A knows that x = 1 and B knows`, everyone reads it as a claim of its own.
pub(super) fn open_reaches(file: &File, _: &str) -> Vec<Ambiguity> {
    let (mut found, mut within_a_run) = (Vec::new(), HashSet::new());
    for expr in file.every_expression() {
        if within_a_run.contains(&(expr.span.start, expr.span.end)) {
            continue;
        }
        let mut clauses = Vec::new();
        add_clauses(expr, &mut clauses, &mut within_a_run);
        for (place, clause) in clauses.iter().enumerate() {
            let Some(topic) = open_topic(clause) else { continue };
            let plain = clauses[place + 1..].iter().take_while(|next| !next.mentions_player);
            let Some(last) = plain.last() else { continue };
            found.push(Ambiguity {
                span: clause.span.to(last.span),
                message: "it is not clear where the formula after `knows` ends".to_owned(),
                readings: vec![
                    Reading {
                        condition: "if all of it is what the player knows",
                        edits: brackets_around(topic.span.to(last.span)),
                        is_old: false,
                    },
                    Reading {
                        condition: "if the rest is a claim of its own",
                        edits: brackets_around(clause.span),
                        is_old: true,
                    },
                ],
            });
        }
    }
    found
}

/// Adds what `expr` joins with `and`, `or` and `implies`, as far as no bracket hides it. The junctions that
/// are passed on the way are noted as `inner`.
fn add_clauses<'e>(
    expr: &'e Expr,
    clauses: &mut Vec<&'e Expr>,
    inner: &mut HashSet<(usize, usize)>,
) {
    for part in joined_by(expr) {
        if part.is_bracketed || joined_by(part).is_empty() {
            clauses.push(part);
        } else {
            inner.insert((part.span.start, part.span.end));
            add_clauses(part, clauses, inner);
        }
    }
}

fn joined_by(expr: &Expr) -> &[Expr] {
    match &expr.node {
        Node::Logic(Logic::And(parts) | Logic::Or(parts) | Logic::Implies(parts)) => parts,
        _ => &[],
    }
}

/// The formula of the last `knows that` or `knows whether` in `clause`, if no bracket closes that `knows`.
fn open_topic(clause: &Expr) -> Option<&Expr> {
    match &clause.node {
        _ if clause.is_bracketed => None,
        Node::Logic(Logic::Not(part) | Logic::Earlier(_, part)) => open_topic(part),
        Node::Logic(Logic::Knows { topic: Topic::That(part) | Topic::Whether(part), .. }) => {
            open_topic(part).or(Some(part))
        }
        _ => None,
    }
}

/// `x != y != z`: may x equal z?
pub(super) fn unequal_chains(file: &File, text: &str) -> Vec<Ambiguity> {
    let outermost = file.every_statement().into_iter().flat_map(|one| one.form.expressions());
    let outermost = HashSet::<_>::from_iter(outermost.map(|one| (one.span.start, one.span.end)));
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
        let is_closed = expr.is_bracketed || outermost.contains(&(expr.span.start, expr.span.end));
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
