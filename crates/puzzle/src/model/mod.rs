//! A puzzle whose names are resolved, whose types are right and whose parameters are filled in.

mod arena;
mod fold;
mod formula;
mod shape;
mod term;

use std::sync::Arc;

pub(crate) use arena::{Arena, Extent, FormulaId, TermId, TopicId, Truths};
pub(crate) use fold::Loop;
pub(crate) use formula::{Formula, Note, Topic};
pub(crate) use term::{FIRST_LOOP, FIRST_MENTION, Link, Overflow, Term, Typed};

use crate::arithmetic::Relation;
use crate::budget::Budget;
use crate::error::Span;
use crate::source::Source;
use crate::value::{Line, Phrase, Value};
use crate::why;

#[derive(Default)]
pub(crate) struct Model {
    /// That of the command for which it was made.
    pub budget: Budget,
    pub source: Arc<Source>,
    pub arena: Arena,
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
    /// The formula of `ask whether`, whose truth is then all that is asked.
    pub whether: Option<FormulaId>,
}

impl Model {
    /// Whether the dialogue ends in a `repeat` without a count.
    pub fn has_stops(&self) -> bool {
        matches!(self.dialogue.last(), Some(Action::Repeat { count: None, .. }))
    }

    /// The formulas that say what `choose` and the `conditions` allow, in a copy of the arena.
    pub fn rules<'c>(
        &self,
        conditions: impl IntoIterator<Item = &'c Condition>,
    ) -> (Arena, Vec<FormulaId>) {
        let mut arena = self.arena.clone();
        let memberships = self.choices.iter().map(|choice| choice.membership(&mut arena));
        let formulas = memberships.chain(conditions.into_iter().map(|c| c.formula)).collect();
        (arena, formulas)
    }

    /// The extent of all that is asked.
    pub fn question(&self) -> Extent {
        Extent::above(0, self.asked.iter().map(|asked| asked.term.extent(&self.arena)))
    }

    /// A topic with its text.
    pub fn topic(&self, topic: TopicId) -> why::Topic {
        match self.arena[topic] {
            Topic::Everything => why::Topic::Everything,
            Topic::Values(_, span) => why::Topic::Value(self.source.phrase(span)),
            Topic::That(_, span) => why::Topic::That(self.source.phrase(span)),
            Topic::Whether(_, span) => why::Topic::Whether(self.source.phrase(span)),
        }
    }

    /// The text of each value.
    pub fn names(&self, values: &[Typed]) -> Vec<String> {
        values.iter().map(|value| self.source.quote(value.span)).collect()
    }

    /// The same, with where each is.
    pub fn phrases(&self, values: &[Typed]) -> Vec<Phrase> {
        values.iter().map(|value| self.phrase(value)).collect()
    }

    pub fn phrase(&self, value: &Typed) -> Phrase {
        let is_formula = matches!(self.arena[value.term], Term::Truth(_));
        Phrase { is_formula, ..self.source.phrase(value.span) }
    }

    /// The values of a choice, given a cell for each variable.
    pub fn values(&self, cells: impl IntoIterator<Item = i64>) -> Vec<Value> {
        let variables = self.variables.iter().zip(cells);
        variables.map(|(variable, cell)| variable.kind.value(cell, &self.strings)).collect()
    }
}

/// One or more variables, from `first` on, that take their values together.
pub(crate) struct Choice {
    pub first: usize,
    pub domain: Domain,
    pub span: Span,
}

/// The terms of a domain may use earlier variables.
#[derive(Clone)]
pub(crate) enum Domain {
    /// From one end to the other, or without a second end for ever.
    Range(TermId, Option<TermId>),
    /// A column of constants for each variable. The rows are ascending and differ.
    List(Arc<[Vec<i64>]>),
    /// Rows with a term for each variable.
    Computed(Arc<[Vec<TermId>]>),
}

impl Choice {
    /// A formula that is true when its variables have values of its domain.
    pub fn membership(&self, arena: &mut Arena) -> FormulaId {
        let all = |arena: &mut Arena, tests: Vec<(usize, Relation, TermId)>| {
            let tests = Vec::from_iter(tests.into_iter().map(|(offset, relation, term)| {
                let variable = arena.term(Term::Variable(self.first + offset));
                arena.compare(variable, relation, term, self.span)
            }));
            arena.formula(Formula::All(tests))
        };
        let rows: Vec<Vec<TermId>> = match &self.domain {
            Domain::Range(first, last) => {
                let last = last.map(|last| (0, Relation::AT_MOST, last));
                return all(
                    arena,
                    [(0, Relation::AT_LEAST, *first)].into_iter().chain(last).collect(),
                );
            }
            Domain::List(columns) => {
                let row = |row| {
                    columns.iter().map(|c: &Vec<i64>| arena.term(Term::Constant(c[row]))).collect()
                };
                (0..columns[0].len()).map(row).collect()
            }
            Domain::Computed(rows) => rows.to_vec(),
        };
        let equations =
            |row: Vec<TermId>| (0..).zip(row).map(|(i, cell)| (i, Relation::EQUAL, cell)).collect();
        let rows = rows.into_iter().map(|row| all(arena, equations(row))).collect();
        arena.formula(Formula::Any(rows))
    }
}

/// One of the formulas that a `where` or a `secretly` joins with `and`.
pub(crate) struct Condition {
    pub formula: FormulaId,
    /// All that the statement says.
    pub whole: FormulaId,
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
        formula: FormulaId,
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
