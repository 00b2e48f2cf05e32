//! The evaluator that looks only at the choices that matter, and so can play an endless game.
//!
//! Take two numbers from 1 up that differ by one. Ann sees a, Ben sees b, and they say in turn that
//! they do not know. Does the candidate (3, 2) survive both lines?
//!
//! 1. For Ann's line, the `reasoner` asks `views` for her view. Her `constraints` are
//!    `abs(a - b) = 1` and `a = 3`, from which `search` finds (3, 4). Nothing has been said yet, so
//!    that choice is alive. It is a witness that she does not know, and the search goes no further.
//! 2. For Ben's line, the only other choice in his view is (1, 2). It is a witness only if it survived Ann's
//!    line, so the reasoner asks that first. Ann would have seen 1 and known. `choices` notes that
//!    (1, 2) is dropped, for any later question.
//! 3. Ben's view is complete and has no witness. He knows, and so his line drops (3, 2).
//!
//! No cut is ever made: a player knows only once their whole view is accounted for. So a result is
//! true of the endless game, and what cannot be proved is an error.

mod choices;
mod constraints;
mod dissent;
mod halt;
mod inquiry;
mod interner;
mod reasoner;
mod rest;
mod search;
mod views;

use self::choices::{ChoiceId, Choices};
use self::reasoner::Reasoner;
use self::rest::RestProver;
use super::Context;
use super::evaluator::{Cells, Evaluator, Observer, Sample, Sequel};
use super::table::{Rows, Table, rows};
use super::timeline::{Said, Sight, Timeline};
use crate::cost;
use crate::error::Fault;
use crate::model::{FormulaId, TopicId};

pub(super) struct Demand<'a> {
    reasoner: Reasoner<'a>,
    table: Table,
    remaining: Rows,
    /// The moment since which no candidate has been dropped.
    latest_drop: usize,
    rest: RestProver,
}

impl<'a> Demand<'a> {
    pub fn new(
        context @ Context { model, budget, .. }: Context<'a>,
        table: Table,
    ) -> Result<Self, Fault> {
        let variables = model.variables.len();
        if !budget.allows(table.count as u64 * cost::stored_choice(variables)) {
            let message = format!("{} candidates are too many to follow one by one", table.count);
            let secret = model.secrets.first().map_or(model.choices[0].span, |s| s.statement);
            return Err(secret.fault(message, "narrow `secretly`"));
        }
        let (mut choices, mut cells) = (Choices::new(variables, table.count), Vec::new());
        for row in 0..table.count {
            cells.clear();
            cells.extend(table.cells(row));
            choices.id(&cells);
        }
        let (reasoner, rest) = (Reasoner::new(context, choices), RestProver::new(budget));
        Ok(Self { reasoner, remaining: rows::all(table.count), table, latest_drop: 0, rest })
    }
}

impl Evaluator for Demand<'_> {
    fn timeline(&self) -> &Timeline {
        &self.reasoner.views.timeline
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn remaining(&self) -> &Rows {
        &self.remaining
    }

    fn see(&mut self, sight: Sight) -> Result<(), Fault> {
        self.reasoner.views.timeline.add_sight(sight);
        Ok(())
    }

    fn say(&mut self, said: Said) -> Result<(), Fault> {
        let (moment, reasoner) = (self.timeline().now(), &mut self.reasoner);
        reasoner.budget.spend(cost::pass(&self.remaining), said.span)?;
        reasoner.views.hear(said);
        for row in self.remaining.clone().ones() {
            if !reasoner.answer(moment, |this| this.is_alive(row as ChoiceId, moment + 1))? {
                self.remaining.remove(row);
                self.latest_drop = moment + 1;
            }
        }
        Ok(())
    }

    fn where_true(
        &mut self,
        formula: FormulaId,
        wanted: &Rows,
        moment: usize,
    ) -> Result<Rows, Fault> {
        let mut kept = wanted.clone();
        for row in wanted.ones() {
            kept.set(
                row,
                self.reasoner.answer(moment, |r| r.holds(formula, row as ChoiceId, moment))?,
            );
        }
        Ok(kept)
    }

    fn is_at_rest(&mut self, since: usize, sequel: Sequel) -> bool {
        // A later line could ask about a choice that is not at rest, and has not been met yet.
        let is_quiet = sequel == Sequel::Candidates && self.latest_drop <= since;
        self.remaining.is_clear()
            || (is_quiet && self.rest.prove(&mut self.reasoner, &self.remaining, since))
    }

    fn witness(&mut self, at: Observer, topic: TopicId) -> Result<Option<Cells>, Fault> {
        inquiry::witness(&mut self.reasoner, at, topic)
    }

    fn fitting(&mut self, at: Observer, shown: usize) -> Result<Sample<Cells>, Fault> {
        Ok(inquiry::fitting(&mut self.reasoner, at, shown))
    }

    fn ruled_out(&mut self, at: Observer, shown: usize) -> Result<Sample<(Cells, usize)>, Fault> {
        Ok(inquiry::ruled_out(&mut self.reasoner, at, shown))
    }
}
