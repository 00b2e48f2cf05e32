//! Finds the candidates of which a formula is true.

use std::borrow::Cow;
use std::rc::Rc;

use super::budget::Budget;
use super::columns::{self, Column};
use super::rows::{self, Rows};
use super::view::View;
use crate::Line;
use crate::error::{Fault, Span};
use crate::model::{Formula, Topic};

/// One moment of the dialogue.
#[derive(Clone)]
pub(super) struct State<'a> {
    pub alive: Rc<Rows>,
    /// For each player.
    pub views: Rc<Vec<Rc<View<'a>>>>,
    /// The `say` that comes next.
    pub before: Option<Line>,
}

/// Evaluates formulas at the last of some moments.
#[derive(Clone, Copy)]
pub(super) struct Truth<'t, 'a> {
    pub columns: &'t [Column<'t>],
    /// The first moment, and as many of the latest as `previously` can reach.
    pub states: &'t [State<'a>],
    pub budget: &'t Budget,
    /// What to blame if the budget runs out.
    pub span: Span,
}

impl<'t, 'a> Truth<'t, 'a> {
    /// For formulas that mention no player and no moment.
    pub fn timeless(columns: &'t [Column<'t>], budget: &'t Budget) -> Self {
        Self { columns, states: &[], budget, span: Span::default() }
    }

    pub fn now(self) -> &'t State<'a> {
        &self.states[self.states.len() - 1]
    }

    /// The moment that the part of an `initially` or a `previously` speaks of.
    pub fn earlier(self, formula: &Formula) -> Self {
        let kept = if matches!(formula, Formula::Initially(_)) { 1 } else { self.states.len() - 1 };
        Self { states: &self.states[..kept], ..self }
    }

    /// Those of the `wanted` rows, which are alive, where `formula` holds. Nothing is evaluated for
    /// a row that cannot affect them, so `and` and `or` guard against division by zero.
    pub fn holds(self, formula: &Formula, wanted: &Rows) -> Result<Rows, Fault> {
        match formula {
            Formula::Compare(left, relation, right) => {
                self.budget.spend(rows::cost(wanted) * formula.cost(), left.span.to(right.span))?;
                let mut kept = Rows::with_capacity(wanted.len());
                rows::each_block(wanted, |block| {
                    let left = columns::values(&left.term, self.columns, block)?;
                    let right = columns::values(&right.term, self.columns, block)?;
                    for ((&row, a), b) in block.iter().zip(left).zip(right) {
                        if relation.holds(a, b) {
                            kept.insert(row as usize);
                        }
                    }
                    Ok::<_, Fault>(())
                })?;
                Ok(kept)
            }
            Formula::Not(part) => Ok(rows::without(wanted, &self.holds(part, wanted)?)),
            Formula::All(parts) => {
                parts.iter().try_fold(wanted.clone(), |kept, part| self.holds(part, &kept))
            }
            Formula::Any(parts) => {
                let undecided = |rest: Rows, part| {
                    Ok::<_, Fault>(rows::without(&rest, &self.holds(part, &rest)?))
                };
                Ok(rows::without(wanted, &parts.iter().try_fold(wanted.clone(), undecided)?))
            }
            Formula::Initially(part) | Formula::Previously(part) => {
                self.earlier(formula).holds(part, wanted)
            }
            Formula::Knows(player, topic) => self.knows(&self.now().views[*player], topic, wanted),
        }
    }

    fn knows(self, view: &View, topic: &Topic, wanted: &Rows) -> Result<Rows, Fault> {
        let alive = &*self.now().alive;
        self.budget.spend(4 * rows::cost(alive) + view.groups as u64 / 8, self.span)?;
        let doubts = match topic {
            Topic::Everything => {
                let mut sizes = vec![0u8; view.groups];
                rows::each(alive, |row| {
                    let size = &mut sizes[view.group[row] as usize];
                    *size = size.saturating_add(1);
                });
                return Ok(view.filter(wanted, |group| sizes[group] == 1));
            }
            Topic::That(part, _) => {
                let possible = self.possible(view, wanted);
                view.touched_by(&rows::without(&possible, &self.holds(part, &possible)?))
            }
            Topic::Values(values, _) => {
                let (possible, mut doubts) =
                    (self.possible(view, wanted), vec![false; view.groups]);
                for value in values {
                    self.budget.spend(
                        rows::cost(&possible) * (value.term.cost() + 2) + view.groups as u64,
                        value.span,
                    )?;
                    let mut firsts = vec![None; view.groups];
                    columns::each_value(&value.term, self.columns, &possible, |row, value| {
                        let group = view.group[row] as usize;
                        doubts[group] |= *firsts[group].get_or_insert(value) != value;
                    })?;
                }
                doubts
            }
        };
        Ok(view.filter(wanted, |group| !doubts[group]))
    }

    /// The alive rows that look like one of the `wanted`.
    pub fn possible(self, view: &View, wanted: &Rows) -> Cow<'t, Rows> {
        let alive = &*self.now().alive;
        if wanted == alive {
            return Cow::Borrowed(alive);
        }
        let touched = view.touched_by(wanted);
        Cow::Owned(view.filter(alive, |group| touched[group]))
    }
}
