//! From text to a tree. Nothing here knows what a name means.

pub mod comments;
mod cursor;
pub mod editing;
mod expression;
mod hints;
pub mod lex;
mod statement;
pub mod token;
mod warnings;

use std::sync::Arc;

pub(crate) use hints::{THIRD_PERSON, for_unknown_name, with_players};
pub(crate) use lex::on_one_line;
pub(crate) use statement::parse;

use crate::arithmetic::{Op, Relation};
use crate::error::{Fault, Span};
use crate::functions::Fold;

#[derive(Debug)]
pub(crate) struct File {
    pub statements: Vec<Statement>,
    /// Every string in the file and each of its letters, once, in ascending order.
    pub strings: Arc<[Arc<str>]>,
    pub warnings: Vec<Fault>,
}

impl File {
    /// Each `say`, with its formula.
    pub fn says(&self) -> Vec<(Span, &Expr)> {
        fn among(statements: &[Statement]) -> Vec<(Span, &Expr)> {
            let says = statements.iter().flat_map(|statement| match &statement.form {
                Form::Say(formula) => vec![(statement.span, formula)],
                Form::Repeat(_, body) => among(body),
                _ => Vec::new(),
            });
            says.collect()
        }
        among(&self.statements)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.statements.iter().filter_map(|statement| match &statement.form {
            Form::Param(name, _) => Some(name.text.as_str()),
            _ => None,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub form: Form,
    /// For a `repeat`, only its first line.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Param(Name, Expr),
    Choose(Binder),
    Let(Name, Expr),
    LetList(Name, Values),
    LetFunction(Name, Arc<Definition>),
    Where(Expr),
    Secretly(Expr),
    Sees(Name, Vec<Expr>),
    Say(Expr),
    Repeat(Option<Expr>, Vec<Statement>),
    Ask(Vec<Expr>),
    AskWhether(Expr),
}

impl Form {
    /// The names that it declares.
    pub fn declared(&self) -> &[Name] {
        match self {
            Self::Param(name, _)
            | Self::Let(name, _)
            | Self::LetList(name, _)
            | Self::LetFunction(name, _)
            | Self::Sees(name, _) => std::slice::from_ref(name),
            Self::Choose(binder) => &binder.names,
            _ => &[],
        }
    }
}

/// A function that the file defines.
#[derive(Debug)]
pub(crate) struct Definition {
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// `x, y in L` or `(x, y) in L`.
#[derive(Debug)]
pub(crate) struct Binder {
    pub names: Vec<Name>,
    /// How many of the names take their values together: all of them in brackets, or else one.
    pub width: usize,
    pub from: Values,
}

/// What follows `in`.
#[derive(Debug)]
pub(crate) enum Values {
    Range(Expr, Option<Expr>),
    List(Vec<Expr>),
    Named(Name),
}

/// `some(x in L: F)` and its like.
#[derive(Debug)]
pub(crate) struct Quantifier {
    pub fold: Fold,
    pub binders: Vec<Binder>,
    pub body: Expr,
}

/// An expression or a formula: the grammar does not tell them apart.
#[derive(Debug)]
pub(crate) struct Expr {
    pub node: Node,
    pub span: Span,
}

impl Expr {
    /// The values of a row, or else just itself.
    pub fn cells(&self) -> &[Self] {
        if let Node::Row(cells) = &self.node { cells } else { std::slice::from_ref(self) }
    }
}

/// Runs of one precedence are lists, so a tree is only as deep as its text is nested.
#[derive(Debug)]
pub(crate) enum Node {
    Integer(i64),
    String(String),
    Name(String),
    Row(Vec<Expr>),
    Call(Name, Vec<Expr>),
    Quantifier(Box<Quantifier>),
    Arithmetic(Box<Expr>, Vec<(Op, Expr)>),
    Logic(Logic),
}

/// What is a formula by its very form.
#[derive(Debug)]
pub(crate) enum Logic {
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Implies(Vec<Expr>),
    In { item: Box<Expr>, is_denied: bool, values: Box<Values> },
    Earlier(When, Box<Expr>),
    Knows { subject: Subject, is_denied: bool, topic: Topic },
}

/// Who knows.
#[derive(Debug)]
pub(crate) enum Subject {
    Player(Name),
    Everybody,
    Somebody,
    Nobody,
}

#[derive(Debug)]
pub(crate) enum Topic {
    Everything,
    Value(Box<Expr>),
    That(Box<Expr>),
    Whether(Box<Expr>),
}

/// Which moment a formula is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum When {
    /// It makes one mention of a formula that stands as a value, so that its `and`s still guard.
    Now,
    Initially,
    Previously,
}

impl When {
    /// The moment that it speaks of. A moment is a count of `say`s played.
    pub fn moment(self, now: usize) -> usize {
        match self {
            Self::Now => now,
            Self::Initially => 0,
            Self::Previously => now - 1,
        }
    }
}
