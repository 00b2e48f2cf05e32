//! What a name or an expression stands for, once it is checked.

use std::rc::Rc;
use std::sync::Arc;

use crate::error::Span;
use crate::model::{FormulaId, Typed};
use crate::syntax::Definition;

#[derive(Clone)]
pub(super) enum Meaning {
    Value(Typed),
    Formula(FormulaId),
    Player(usize),
    List(List),
    Function(Arc<Definition>),
}

#[derive(Clone)]
pub(super) enum List {
    Range(Typed, Option<Typed>),
    /// Each with its text.
    Rows(Rc<[(Vec<Typed>, Span)]>),
}

impl List {
    pub fn values(&self) -> Vec<Typed> {
        match self {
            Self::Range(first, last) => [*first].into_iter().chain(*last).collect(),
            Self::Rows(rows) => rows.iter().flat_map(|(row, _)| row).copied().collect(),
        }
    }
}
