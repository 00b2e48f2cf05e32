//! Finds the choices in which a formula about the players is true.

use std::rc::Rc;

use super::Bulk;
use super::views::Views;
use crate::cost;
use crate::error::{Fault, Span};
use crate::eval::table::columns::{self, Reader};
use crate::eval::table::{Rows, rows};
use crate::model::{Formula, FormulaId, Topic, Truths, Typed};

impl Bulk<'_> {
    /// Those of the `wanted` rows, which are alive at `moment`, where `formula` then holds.
    pub(super) fn holds(
        &self,
        formula: FormulaId,
        wanted: &Rows,
        moment: usize,
    ) -> Result<Rows, Fault> {
        self.reader().where_true(formula, wanted, self.budget, &|part, wanted| match self.arena
            [part]
        {
            Formula::Earlier(when, part, _) => self.holds(part, wanted, when.moment(moment)),
            Formula::Knows(player, topic, span) => {
                self.knows(self.view(player, moment), &self.arena[topic], wanted, moment, span)
            }
            _ => self.holds(part, wanted, moment),
        })
    }

    pub(super) fn alive_at(&self, moment: usize, span: Span) -> Result<Rc<Rows>, Fault> {
        self.budget.spend(self.history.cost_at(moment), span)?;
        Ok(self.history.at(moment))
    }

    fn knows(
        &self,
        view: &Views,
        topic: &Topic,
        wanted: &Rows,
        moment: usize,
        span: Span,
    ) -> Result<Rows, Fault> {
        let alive = &*self.alive_at(moment, span)?;
        debug_assert!(wanted.is_subset(alive));
        let groups = view.groups as u64 / cost::GROUPS_PER_STEP;
        self.budget.spend(cost::PASSES_TO_KNOW * cost::pass(alive) + groups, span)?;
        // Of the rows that matter, those where `part` is false and those where it is true.
        let sides = |part| {
            let possible = view.members(wanted, alive);
            let true_rows = self.holds(part, &possible, moment)?;
            Ok::<_, Fault>((rows::without(&possible, &true_rows), true_rows))
        };
        let doubts = match topic {
            Topic::Everything => return Ok(alone(view, wanted, alive)),
            Topic::Values(values, _) => {
                self.disputed(view, values, &view.members(wanted, alive), moment)?
            }
            Topic::That(part, _) => view.touched_by(&sides(*part)?.0),
            Topic::Whether(part, _) => {
                let (false_rows, true_rows) = sides(*part)?;
                let both =
                    view.touched_by(&false_rows).into_iter().zip(view.touched_by(&true_rows));
                both.map(|(has_false, has_true)| has_false && has_true).collect()
            }
        };
        Ok(view.filter(wanted, |group| !doubts[group]))
    }

    /// For each mention in `value`, those of the `wanted` rows where it is true at `moment`.
    pub(super) fn truths(
        &self,
        value: &Typed,
        wanted: &Rows,
        moment: usize,
    ) -> Result<Truths<Rows>, Fault> {
        let find = |mention, wanted: &Rows| self.holds(mention, wanted, moment);
        columns::truths(value.term.extent(self.arena), wanted, (self.budget, value.span), find)
    }

    /// For each group, whether its `possible` rows disagree on one of the `values`.
    fn disputed(
        &self,
        view: &Views,
        values: &[Typed],
        possible: &Rows,
        moment: usize,
    ) -> Result<Vec<bool>, Fault> {
        let mut is_disputed = vec![false; view.groups];
        for value in values {
            let pass = cost::pass_with(possible, value.term.extent(self.arena).cost);
            self.budget.spend(pass + view.groups as u64, value.span)?;
            let mut firsts = vec![None; view.groups];
            let truths = &self.truths(value, possible, moment)?;
            Reader { truths, ..self.reader() }.each_value(value.term, possible, |row, value| {
                let group = view.group[row] as usize;
                is_disputed[group] |= *firsts[group].get_or_insert(value) != value;
            })?;
        }
        Ok(is_disputed)
    }
}

/// Those of the `wanted` rows that look like no other that is `alive`.
fn alone(view: &Views, wanted: &Rows, alive: &Rows) -> Rows {
    let mut sizes = vec![0u8; view.groups];
    rows::each(alive, |row| {
        let size = &mut sizes[view.group[row] as usize];
        *size = size.saturating_add(1);
    });
    view.filter(wanted, |group| sizes[group] == 1)
}
