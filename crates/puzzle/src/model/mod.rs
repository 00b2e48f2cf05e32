//! A puzzle whose names are resolved, whose types are right and whose parameters are filled in.

mod formula;
mod term;

use std::sync::Arc;

pub(crate) use formula::{Formula, Topic, When};
pub(crate) use term::{Overflow, Spelling, Term, Typed};

use crate::arithmetic::Relation;
use crate::error::Span;
use crate::source::Source;
use crate::{Line, Value};

pub(crate) struct Model<'a> {
    pub source: &'a Source,
    pub strings: Arc<[Arc<str>]>,
    pub parameters: Vec<(String, i64)>,
    /// In the order chosen, each as the term that reads it.
    pub variables: Vec<Typed>,
    pub choices: Vec<Choice>,
    /// What `where` says, which the players know.
    pub conditions: Vec<Condition>,
    /// What `secretly` says, which they do not.
    pub secrets: Vec<Condition>,
    /// The text of all that.
    pub secret_text: Option<String>,
    pub players: Vec<String>,
    pub dialogue: Vec<Action>,
    /// How many `sees` lines there are.
    pub sights: usize,
    /// The most `say`s that any formula looks back over.
    pub memory: usize,
    pub asked: Vec<Typed>,
    /// No task may take more steps, whatever its own limit.
    pub most_steps: u64,
}

impl Model<'_> {
    /// The text of each value.
    pub fn names(&self, values: &[Typed]) -> Vec<String> {
        values.iter().map(|value| self.source.quote(value.span)).collect()
    }

    /// The values of a choice, given a cell for each variable.
    pub fn values(&self, cells: impl IntoIterator<Item = i64>) -> Vec<Value> {
        let variables = self.variables.iter().zip(cells);
        variables.map(|(variable, cell)| variable.kind.value(cell, &self.strings)).collect()
    }
}

/// Every value is held as an integer. A string is its place among the file's strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    String,
}

impl Kind {
    pub fn value(self, cell: i64, strings: &[Arc<str>]) -> Value {
        match self {
            Self::Integer => Value::Integer(cell),
            Self::String => Value::String(Arc::clone(&strings[cell as usize])),
        }
    }
}

/// One or more variables, from `first` on, that take their values together.
#[derive(Clone)]
pub(crate) struct Choice {
    pub first: usize,
    pub domain: Domain,
    pub span: Span,
}

/// The terms of a domain may use earlier variables.
#[derive(Clone)]
pub(crate) enum Domain {
    /// From one end to the other, or without a second end for ever.
    Range(Arc<Term>, Option<Arc<Term>>),
    /// A column of constants for each variable. The rows are ascending and differ.
    List(Arc<[Vec<i64>]>),
    /// Rows with a term for each variable.
    Computed(Arc<[Vec<Term>]>),
}

impl Choice {
    /// A formula that is true when its variables have values of its domain.
    pub fn membership(&self) -> Formula {
        let compare = |offset, relation, term: &Term| {
            let typed = |term| Typed { term, kind: Kind::Integer, span: self.span };
            let variable = Term::Variable(self.first + offset);
            Formula::Compare(typed(variable), relation, typed(term.clone()))
        };
        let is_row = |row: &[Term]| {
            let cells = row.iter().enumerate();
            Formula::All(cells.map(|(i, term)| compare(i, Relation::EQUAL, term)).collect())
        };
        match &self.domain {
            Domain::Range(first, last) => {
                let last = last.iter().map(|last| compare(0, Relation::AT_MOST, last));
                let ends = [compare(0, Relation::AT_LEAST, first)].into_iter().chain(last);
                Formula::All(ends.collect())
            }
            Domain::List(columns) => {
                let row =
                    |row| Vec::from_iter(columns.iter().map(|c: &Vec<i64>| Term::Constant(c[row])));
                Formula::Any((0..columns[0].len()).map(|index| is_row(&row(index))).collect())
            }
            Domain::Computed(rows) => Formula::Any(rows.iter().map(|row| is_row(row)).collect()),
        }
    }
}

/// One of the formulas that a `where` or a `secretly` joins with `and`.
#[derive(Clone)]
pub(crate) struct Condition {
    pub formula: Formula,
    pub statement: Span,
}

pub(crate) enum Action {
    /// `sight` numbers the `sees` lines.
    Sees {
        player: usize,
        sight: usize,
        values: Vec<Typed>,
        span: Span,
    },
    Say {
        formula: Formula,
        line: Line,
        span: Span,
    },
    /// Without a count it goes on until a `say` would be false. It is then the last action.
    Repeat {
        count: Option<u64>,
        body: Vec<Action>,
        line: Line,
    },
}

/// Sorts rows, drops their repeats, and returns them as columns.
pub(crate) fn columns_of(mut rows: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    rows.sort_unstable();
    rows.dedup();
    let width = rows.first().map_or(0, Vec::len);
    (0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}
