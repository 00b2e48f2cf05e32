//! Finds the choices in which a formula about the players is true.

use std::rc::Rc;

use super::Bulk;
use super::view::View;
use crate::error::{Fault, Span};
use crate::eval::table::{Rows, columns, rows};
use crate::model::{Formula, Topic, Typed};

impl Bulk<'_> {
    /// Those of the `wanted` rows, which are alive at `moment`, where `formula` then holds.
    pub(super) fn holds(
        &self,
        formula: &Formula,
        wanted: &Rows,
        moment: usize,
    ) -> Result<Rows, Fault> {
        columns::where_true(formula, &self.table.columns, wanted, self.budget, &|part, wanted| {
            match part {
                Formula::Earlier(when, part, _) => self.holds(part, wanted, when.moment(moment)),
                Formula::Knows(player, topic, span) => {
                    self.knows(self.view(*player, moment), topic, wanted, moment, *span)
                }
                plain => self.holds(plain, wanted, moment),
            }
        })
    }

    pub(super) fn alive_at(&self, moment: usize, span: Span) -> Result<Rc<Rows>, Fault> {
        self.budget.spend(self.history.cost_at(moment), span)?;
        Ok(self.history.at(moment))
    }

    fn knows(
        &self,
        view: &View,
        topic: &Topic,
        wanted: &Rows,
        moment: usize,
        span: Span,
    ) -> Result<Rows, Fault> {
        let alive = &*self.alive_at(moment, span)?;
        self.budget.spend(4 * rows::cost(alive) + view.groups as u64 / 8, span)?;
        // Of the rows that matter, those where `part` is false and those where it is true.
        let sides = |part| {
            let possible = view.look_alikes(wanted, alive);
            let true_rows = self.holds(part, &possible, moment)?;
            Ok::<_, Fault>((rows::without(&possible, &true_rows), true_rows))
        };
        let doubts = match topic {
            Topic::Everything => return Ok(alone(view, wanted, alive)),
            Topic::Values(values, _) => {
                self.disputed(view, values, &view.look_alikes(wanted, alive))?
            }
            Topic::That(part, _) => view.touched_by(&sides(part)?.0),
            Topic::Whether(part, _) => {
                let (false_rows, true_rows) = sides(part)?;
                let both =
                    view.touched_by(&false_rows).into_iter().zip(view.touched_by(&true_rows));
                both.map(|(has_false, has_true)| has_false && has_true).collect()
            }
        };
        Ok(view.filter(wanted, |group| !doubts[group]))
    }

    /// For each group, whether its `possible` rows disagree on one of the `values`.
    fn disputed(&self, view: &View, values: &[Typed], possible: &Rows) -> Result<Vec<bool>, Fault> {
        let mut is_disputed = vec![false; view.groups];
        for value in values {
            let pass = rows::cost(possible) * (value.term.extent().cost + 2);
            self.budget.spend(pass + view.groups as u64, value.span)?;
            let mut firsts = vec![None; view.groups];
            columns::each_value(&value.term, &self.table.columns, possible, |row, value| {
                let group = view.group[row] as usize;
                is_disputed[group] |= *firsts[group].get_or_insert(value) != value;
            })?;
        }
        Ok(is_disputed)
    }
}

/// Those of the `wanted` rows that look like no other that is `alive`.
fn alone(view: &View, wanted: &Rows, alive: &Rows) -> Rows {
    let mut sizes = vec![0u8; view.groups];
    rows::each(alive, |row| {
        let size = &mut sizes[view.group[row] as usize];
        *size = size.saturating_add(1);
    });
    view.filter(wanted, |group| sizes[group] == 1)
}
