//! A file as a tree. Its names are resolved and its types are known, as far as the file is sound.

use std::sync::Arc;

pub use super::comments::Words;
pub use super::numbers::NumberCheck;
pub use crate::error::Span;
pub use crate::functions::{BuiltIn, Fold};

/// A whole file.
#[derive(Debug)]
pub struct File {
    /// The lines of the comment that opens it.
    pub story: Vec<Words>,
    pub statements: Vec<Statement>,
    /// In the order in which they are declared.
    pub players: Vec<Name>,
    /// Every string in the file and each of its letters, once, in ascending order.
    pub strings: Arc<[Arc<str>]>,
}

impl File {
    /// Every statement, in the order of the text. Those in a `repeat` follow it.
    pub fn every_statement(&self) -> Vec<&Statement> {
        fn add<'s>(statements: &'s [Statement], all: &mut Vec<&'s Statement>) {
            for statement in statements {
                all.push(statement);
                if let Form::Repeat(_, body) = &statement.form {
                    add(body, all);
                }
            }
        }
        let mut all = Vec::new();
        add(&self.statements, &mut all);
        all
    }

    /// Every expression, each before its parts.
    pub fn every_expression(&self) -> Vec<&Expr> {
        let outermost = self.every_statement().into_iter().flat_map(|one| one.form.expressions());
        outermost.flat_map(Expr::with_all_parts).collect()
    }

    /// Each `say`, with its formula.
    pub fn says(&self) -> Vec<(Span, &Expr)> {
        let says = self.every_statement().into_iter().filter_map(|one| match &one.form {
            Form::Say(formula) => Some((one.span, formula)),
            _ => None,
        });
        says.collect()
    }

    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.statements.iter().filter_map(|statement| match &statement.form {
            Form::Param(name, _) => Some(name.text.as_str()),
            _ => None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub form: Form,
    /// For a `repeat`, only its first line.
    pub span: Span,
    /// What its author has put in quotes, in a comment beside it.
    pub words: Option<Words>,
}

#[derive(Debug)]
pub enum Form {
    Param(Name, Expr),
    Choose(Binder),
    Let(Name, Expr),
    LetList(Name, Values),
    LetFunction(Name, Arc<Definition>),
    Where(Expr),
    Secretly(Expr),
    Sees(Audience, Vec<Expr>),
    Say(Expr),
    Repeat(Option<Expr>, Vec<Statement>),
    Ask(Vec<Expr>),
    AskWhether(Expr),
}

impl Form {
    /// The names that it declares. A player is declared by each of their `sees` lines.
    pub fn declared(&self) -> &[Name] {
        match self {
            Self::Param(name, _)
            | Self::Let(name, _)
            | Self::LetList(name, _)
            | Self::LetFunction(name, _)
            | Self::Sees(Audience::Player(name), _) => std::slice::from_ref(name),
            Self::Choose(binder) => &binder.names,
            _ => &[],
        }
    }

    /// The outermost expressions of its own line.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Param(_, expr)
            | Self::Let(_, expr)
            | Self::Where(expr)
            | Self::Secretly(expr)
            | Self::Say(expr)
            | Self::AskWhether(expr) => vec![expr],
            Self::Choose(Binder { from: values, .. }) | Self::LetList(_, values) => values.parts(),
            Self::LetFunction(_, function) => vec![&function.body],
            Self::Sees(_, values) | Self::Ask(values) => values.iter().collect(),
            Self::Repeat(count, _) => count.iter().collect(),
        }
    }
}

/// Who sees.
#[derive(Debug)]
pub enum Audience {
    Player(Name),
    /// So many of the file's first players.
    Everybody(usize),
}

/// A function that the file defines.
#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// `x, y in L` or `(x, y) in L`.
#[derive(Debug)]
pub struct Binder {
    pub names: Vec<Name>,
    /// How many of the names take their values together: all of them in brackets, or else one.
    pub width: usize,
    pub from: Values,
}

/// What follows `in`.
#[derive(Debug)]
pub enum Values {
    Range(Expr, Option<Expr>),
    List(Vec<Expr>),
    Named(Name),
}

impl Values {
    /// The name of the list, if it goes by one.
    pub fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(&name.text) } else { None }
    }

    fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Range(first, last) => [first].into_iter().chain(last).collect(),
            Self::List(items) => items.iter().collect(),
            Self::Named(_) => Vec::new(),
        }
    }
}

/// `some(x in L: F)` and its like.
#[derive(Debug)]
pub struct Quantifier {
    pub fold: Fold,
    pub binders: Vec<Binder>,
    pub body: Expr,
}

/// A value or a formula.
#[derive(Debug)]
pub struct Expr {
    pub node: Node,
    pub sort: Sort,
    /// Whether it speaks of what a player knows, itself or through a name.
    pub mentions_player: bool,
    pub is_bracketed: bool,
    /// With any brackets around it.
    pub span: Span,
}

impl Expr {
    /// Itself and every expression within it, each before its parts.
    pub fn with_all_parts(&self) -> Vec<&Self> {
        let (mut all, mut waiting) = (Vec::new(), vec![self]);
        while let Some(expr) = waiting.pop() {
            all.push(expr);
            waiting.extend(expr.node.parts().into_iter().rev());
        }
        all
    }

    /// The values of a row, or else just itself.
    pub fn cells(&self) -> &[Self] {
        if let Node::Row(cells) = &self.node { cells } else { std::slice::from_ref(self) }
    }

    pub fn is_formula(&self) -> bool {
        self.sort == Sort::Formula
    }
}

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// An integer, a string or a row.
    Value,
    Formula,
    /// In the body of a function, whatever it is given in this place.
    Argument(usize),
}

/// Runs of one precedence are lists, so a tree is only as deep as its text is nested.
#[derive(Debug)]
pub enum Node {
    Integer(i64),
    String(String),
    /// A name that stands for a `param`.
    Parameter(String),
    /// A name that stands for a `let`.
    Defined(String),
    /// Any other name.
    Name(String),
    Row(Vec<Expr>),
    /// With the built-in function that the name stands for, if it does.
    Call(Name, Option<BuiltIn>, Vec<Expr>),
    Quantifier(Box<Quantifier>),
    Negative(Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Logic(Logic),
}

impl Node {
    /// The names of values, lists and the file's own functions that it uses itself, and not through its parts.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Parameter(name) | Self::Defined(name) | Self::Name(name) => vec![name],
            Self::Call(name, None, _) => vec![&name.text],
            Self::Quantifier(quantifier) => {
                quantifier.binders.iter().filter_map(|binder| binder.from.name()).collect()
            }
            Self::Logic(Logic::In { values, .. }) => values.name().into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The expressions that it is directly made of, in the order of the text.
    pub fn parts(&self) -> Vec<&Expr> {
        fn chain<'e, T>(first: &'e Expr, rest: &'e [(T, Expr)]) -> Vec<&'e Expr> {
            [first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect()
        }
        match self {
            Self::Integer(_)
            | Self::String(_)
            | Self::Parameter(_)
            | Self::Defined(_)
            | Self::Name(_) => Vec::new(),
            Self::Row(parts)
            | Self::Call(.., parts)
            | Self::Logic(Logic::And(parts) | Logic::Or(parts) | Logic::Implies(parts)) => {
                parts.iter().collect()
            }
            Self::Quantifier(quantifier) => {
                let lists = quantifier.binders.iter().flat_map(|binder| binder.from.parts());
                lists.chain([&quantifier.body]).collect()
            }
            Self::Negative(part) | Self::Logic(Logic::Not(part) | Logic::Earlier(_, part)) => {
                vec![part]
            }
            Self::Power(base, exponent) => vec![base, exponent],
            Self::Arithmetic(first, rest) => chain(first, rest),
            Self::Logic(Logic::Comparison(first, rest)) => chain(first, rest),
            Self::Logic(Logic::In { item, values, .. }) => [vec![&**item], values.parts()].concat(),
            Self::Logic(Logic::Knows { topic, .. }) => match topic {
                Topic::Everything => Vec::new(),
                Topic::Value(part) | Topic::That(part) | Topic::Whether(part) => vec![part],
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// What is a formula by its very form.
#[derive(Debug)]
pub enum Logic {
    Comparison(Box<Expr>, Vec<(Comparator, Expr)>),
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
pub enum Subject {
    Player(Name),
    /// All, some or none of so many of the file's first players.
    Group(Share, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Everybody,
    Somebody,
    Nobody,
}

#[derive(Debug)]
pub enum Topic {
    Everything,
    Value(Box<Expr>),
    That(Box<Expr>),
    Whether(Box<Expr>),
}

/// Which moment a formula is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum When {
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
