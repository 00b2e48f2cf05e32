//! Puts formulas into English. Brackets stand wherever a clause could be read in two ways, and what has
//! no natural English stays a formula.

use std::collections::HashMap;

use crate::source::Source;
use crate::syntax::lex::lex;
use crate::syntax::token::{Symbol, Token};
use crate::syntax::{Expr, Logic, Node, Share, Subject, Topic, Values, When};

/// `text` as ordinary mathematics, with the values of these `parameters` put in.
pub(super) fn mathematics(text: &str, parameters: &HashMap<String, i64>) -> String {
    let (mut written, mut end) = (String::new(), 0);
    for (token, span) in lex(text).unwrap_or_default() {
        written += &text[end..span.start];
        written += &match &token {
            Token::Symbol(Symbol::Star) => "×".to_owned(),
            Token::Symbol(Symbol::AtMost) => "≤".to_owned(),
            Token::Symbol(Symbol::AtLeast) => "≥".to_owned(),
            Token::Symbol(Symbol::Unequal) => "≠".to_owned(),
            Token::Symbol(Symbol::Percent) => " mod ".to_owned(),
            Token::Symbol(symbol) => symbol.text().to_owned(),
            Token::Name(name) if parameters.get(name).is_some_and(|&value| value < 0) => {
                format!("({})", parameters[name])
            }
            Token::Name(name) if parameters.contains_key(name) => parameters[name].to_string(),
            _ => text[span.start..span.end].to_owned(),
        };
        end = span.end;
    }
    written.replace("  mod  ", " mod ")
}

/// `a, b and c`, with this `word` before the last.
pub(super) fn list(items: impl IntoIterator<Item = String>, word: &str) -> String {
    match Vec::from_iter(items).split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {word} {last}", others.join(", ")),
    }
}

/// `the month and day` if the `names` are all words, and otherwise `x and y` after `prefix`.
pub(super) fn things(names: Vec<String>, prefix: &str) -> String {
    let are_words =
        names.iter().all(|name| name.chars().count() > 2 && name.chars().all(char::is_alphabetic));
    format!("{}{}", if are_words { "the " } else { prefix }, list(names, "and"))
}

/// The formulas that a formula is made of, other than those inside its values.
pub(super) fn parts(formula: &Expr) -> Vec<&Expr> {
    match &formula.node {
        Node::Logic(Logic::And(parts) | Logic::Or(parts) | Logic::Implies(parts)) => {
            parts.iter().collect()
        }
        Node::Logic(Logic::Not(part) | Logic::Earlier(_, part)) => vec![part],
        Node::Logic(Logic::Knows { topic: Topic::That(part) | Topic::Whether(part), .. }) => {
            vec![part]
        }
        _ => Vec::new(),
    }
}

/// The player who can say `formula`, as it is all about their own knowledge. If a player said anything
/// else, it would also mean that they know it.
pub(super) fn speaker(formula: &Expr) -> Option<&str> {
    match &formula.node {
        Node::Logic(Logic::Knows { subject: Subject::Player(name), .. }) => Some(&name.text),
        Node::Logic(Logic::Knows { .. }) => None,
        _ => parts(formula)
            .into_iter()
            .map(speaker)
            .reduce(|one, other| one.filter(|_| one == other))?,
    }
}

/// The words of one sentence.
#[derive(Clone, Copy)]
pub(super) struct English<'a> {
    pub source: &'a Source,
    pub parameters: &'a HashMap<String, i64>,
    /// What a bare `knows` is about.
    pub variables: &'a [String],
    /// The functions that the file defines, which hide the built-in ones.
    pub functions: &'a [&'a str],
    /// Who is "I".
    pub speaker: Option<&'a str>,
    /// If the sentence has named the variables: whether it said that they are not known.
    pub was_denied: Option<bool>,
    pub has_looked_back: bool,
}

impl English<'_> {
    pub fn formula(&self, expr: &Expr) -> String {
        mathematics(&self.source.quote(expr.span), self.parameters)
    }

    /// An item of a list, in which a string needs no quotes.
    pub fn item(&self, expr: &Expr) -> String {
        match &expr.node {
            Node::String(text) => text.clone(),
            Node::Row(cells) => {
                format!("({})", Vec::from_iter(cells.iter().map(|cell| self.item(cell))).join(", "))
            }
            _ => self.formula(expr),
        }
    }

    /// What follows "is".
    pub fn among(&self, values: &Values) -> String {
        match values {
            Values::Range(first, Some(last)) => {
                format!("an integer from {} to {}", self.formula(first), self.formula(last))
            }
            Values::Range(first, None) => {
                format!("an integer from {} upwards", self.formula(first))
            }
            Values::List(items) => {
                format!("one of {}", list(items.iter().map(|item| self.item(item)), "and"))
            }
            Values::Named(name) => format!("in the list {}", name.text),
        }
    }

    /// What follows "is told" or "knows". A formula there stands for its truth.
    pub fn values(&self, values: &[Expr]) -> String {
        let (formulas, others): (Vec<_>, Vec<_>) =
            values.iter().flat_map(Expr::cells).partition(|one| matches!(one.node, Node::Logic(_)));
        let prefix = if others.len() == 1 { "the value of " } else { "the values of " };
        let others = (!others.is_empty())
            .then(|| things(others.iter().map(|one| self.formula(one)).collect(), prefix));
        let whether =
            |one| format!("whether {}", Self { was_denied: None, ..*self }.part(one, false));
        let all = Vec::from_iter(others.into_iter().chain(formulas.into_iter().map(whether)));
        if all.is_empty() { "nothing".to_owned() } else { all.join(", and ") }
    }

    /// A formula that stands alone.
    pub fn sentence(mut self, formula: &Expr) -> String {
        self.clause(formula, false, true)
    }

    /// A formula within another.
    pub fn part(&mut self, formula: &Expr, is_past: bool) -> String {
        let clause = self.clause(formula, is_past, false);
        let is_joined =
            matches!(formula.node, Node::Logic(Logic::And(_) | Logic::Or(_) | Logic::Implies(_)));
        if is_joined { format!("({clause})") } else { clause }
    }

    fn clause(&mut self, formula: &Expr, is_past: bool, is_outermost: bool) -> String {
        let is = if is_past { "was" } else { "is" };
        let logic = match &formula.node {
            Node::Logic(logic) => logic,
            Node::Call(name, _, arguments)
                if name.text == "prime" && !self.functions.contains(&"prime") =>
            {
                return format!(
                    "{} is prime",
                    list(arguments.iter().map(|one| self.formula(one)), "and")
                );
            }
            _ => return format!("{} {is} true", self.formula(formula)),
        };
        match logic {
            Logic::Comparison(..) => self.formula(formula),
            Logic::In { item, is_denied, values } => {
                format!(
                    "{} is {}{}",
                    self.formula(item),
                    if *is_denied { "not " } else { "" },
                    self.among(values)
                )
            }
            Logic::And(parts) => self.joined(parts, "and", is_past, is_outermost),
            Logic::Or(parts) => self.joined(parts, "or", is_past, is_outermost),
            Logic::Implies(parts) => {
                let (last, conditions) = parts.split_last().expect("`implies` has two sides");
                let conditions = String::from_iter(
                    conditions.iter().map(|part| format!("if {}, then ", self.part(part, is_past))),
                );
                conditions + &self.part(last, is_past)
            }
            Logic::Not(part) => format!("it {is} not true that {}", self.part(part, is_past)),
            Logic::Earlier(when, part) => {
                let when = match (when, is_past) {
                    (When::Previously, false) => "just before the last remark",
                    (When::Previously, true) => "one remark before that",
                    (When::Initially | When::Now, _) => "before anything was said",
                };
                let clause = format!("{when}, {}", self.part(part, true));
                self.has_looked_back = true;
                clause
            }
            Logic::Knows { subject, is_denied, topic } => {
                self.knowledge(subject, *is_denied, topic, is_past)
            }
        }
    }

    /// A part that ends in a clause of its own could seem to take in the next. A semicolon or brackets end it.
    fn joined(&mut self, all: &[Expr], word: &str, is_past: bool, is_outermost: bool) -> String {
        let is_open = |part: &Expr| {
            matches!(
                &part.node,
                Node::Logic(
                    Logic::Not(_)
                        | Logic::Earlier(..)
                        | Logic::Knows {
                            topic: Topic::That(_) | Topic::Whether(_) | Topic::Value(_),
                            ..
                        }
                )
            )
        };
        let mut text = String::new();
        for (place, part) in (1..).zip(all) {
            let clause = self.part(part, is_past);
            text += &match (place == all.len(), is_open(part), &part.node) {
                (true, ..) => clause,
                (_, true, _) if is_outermost => format!("{clause}; {word} "),
                (_, true, _) => format!("({clause}) {word} "),
                (_, _, Node::Logic(Logic::Comparison(..))) => format!("{clause} {word} "),
                _ => format!("{clause}, {word} "),
            };
        }
        text
    }

    fn knowledge(
        &mut self,
        subject: &Subject,
        is_denied: bool,
        topic: &Topic,
        is_past: bool,
    ) -> String {
        // In English, "everybody doesn't know" may also mean that only some do.
        let (who, is_denied) = match (subject, is_denied) {
            (Subject::Player(name), _) if self.speaker == Some(&name.text) => ("I", is_denied),
            (Subject::Player(name), _) => (&*name.text, is_denied),
            (Subject::Group(Share::Somebody, _), _) => ("somebody", is_denied),
            (Subject::Group(Share::Everybody, _), false)
            | (Subject::Group(Share::Nobody, _), true) => ("everybody", false),
            (Subject::Group(Share::Everybody, _), true)
            | (Subject::Group(Share::Nobody, _), false) => ("nobody", false),
        };
        // "Doesn't know that it is so" would say that it is so.
        let is_unsure = matches!(topic, Topic::That(_)) && (is_denied || who == "nobody");
        let is_first_person =
            matches!(subject, Subject::Player(name) if self.speaker == Some(&name.text));
        let verbs = match (is_unsure, is_denied) {
            (true, true) => ["couldn't be sure", "can't be sure", "can't be sure"],
            (true, false) => ["could be sure", "can be sure", "can be sure"],
            (false, true) => ["didn't know", "don't know", "doesn't know"],
            (false, false) => ["knew", "know", "knows"],
        };
        let verb = verbs[if is_past {
            0
        } else if is_first_person {
            1
        } else {
            2
        }];
        let now = if self.has_looked_back && !is_past { "now " } else { "" };
        let topic = match topic {
            Topic::Everything => match (self.was_denied.replace(is_denied), self.variables.len()) {
                (None, _) => things(self.variables.to_vec(), ""),
                (Some(before), count) => {
                    format!(
                        "{}{}",
                        if count == 1 { "it" } else { "them" },
                        if before && is_denied { " either" } else { "" }
                    )
                }
            },
            Topic::Value(value) => {
                self.was_denied = None;
                self.values(std::slice::from_ref(value))
            }
            Topic::That(part) => format!("that {}", self.part(part, is_past)),
            Topic::Whether(part) => format!("whether {}", self.part(part, is_past)),
        };
        format!("{now}{who} {verb} {topic}")
    }
}
