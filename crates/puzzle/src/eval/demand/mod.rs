//! The evaluator that looks only at the choices that matter, and so can play an endless game.
//!
//! Whether a `say` holds of a choice depends on the choices that look the same to a player, and on
//! whether those survived the earlier lines. `knowledge` follows that back, stops at the first
//! witness, and remembers what it finds. A `lens` is what a player sees, put as equations. `search`
//! solves them for a few more look-alikes whenever `views` runs out of those that it holds.
//!
//! No cut is ever made: a player knows only once all look-alikes are accounted for. So a result is
//! true of the endless game, and what cannot be proved is an error.

mod dissent;
mod halt;
mod inquiry;
mod interner;
mod knowledge;
mod lens;
mod rest;
mod search;
mod views;

use hashbrown::HashMap;

use self::interner::Interner;
use self::lens::Rules;
use self::rest::Rest;
use self::views::{ViewId, Views};
use super::budget::Budget;
use super::evaluator::{Cells, Evaluator, Sample, Standpoint};
use super::table::{Rows, Table, rows};
use super::timeline::{Said, Sight, Timeline};
use crate::error::Fault;
use crate::model::{Model, Topic};

/// The number of a choice that has been met. The candidates come first, in the order of the table.
type Id = u32;

/// How far a choice has been followed.
#[derive(Clone, Copy, Default)]
struct Life {
    /// It is known to be alive at this moment.
    survived: u32,
    /// Whether the `say` of that moment drops it.
    is_dropped: bool,
}

/// Every choice that has been met.
struct Choices {
    cells: Interner,
    lives: Vec<Life>,
}

impl Choices {
    /// About the bytes that a choice takes, which is what it is charged as steps.
    fn cost(variables: usize) -> u64 {
        Interner::cost(variables) + 2 * size_of::<Life>() as u64
    }

    fn id(&mut self, cells: &[i64]) -> Id {
        let id = self.cells.number(cells);
        self.lives.resize(self.cells.len(), Life::default());
        id
    }
}

pub(super) struct Demand<'a> {
    model: &'a Model<'a>,
    budget: &'a Budget,
    timeline: Timeline<'a>,
    table: Table,
    remaining: Rows,
    rules: Rules<'a>,
    choices: Choices,
    views: Views,
    /// Whether a topic, told by its address, is known at a moment in a view.
    known: HashMap<(*const Topic, u32, ViewId), bool>,
    /// The moment since which no choice is known to have been dropped.
    latest_change: usize,
    /// The same, of the candidates.
    latest_drop: usize,
    rest: Rest,
    /// How many formulas are being evaluated, one within another.
    depth: usize,
}

impl<'a> Demand<'a> {
    pub fn new(model: &'a Model<'a>, table: Table, budget: &'a Budget) -> Result<Self, Fault> {
        let variables = model.variables.len();
        if !budget.allows(table.count as u64 * Choices::cost(variables)) {
            let message = format!("{} candidates are too many to follow one by one", table.count);
            let secret = model.secrets.first().map_or(model.choices[0].span, |s| s.statement);
            return Err(secret.fault(message, "narrow `secretly`"));
        }
        let mut choices =
            Choices { cells: Interner::new(variables, table.count), lives: Vec::new() };
        let mut cells = Vec::new();
        for row in 0..table.count {
            cells.clear();
            cells.extend(table.cells(row));
            choices.id(&cells);
        }
        Ok(Self {
            model,
            budget,
            timeline: Timeline::new(model.players.len()),
            remaining: rows::all(table.count),
            table,
            rules: Rules::new(model),
            choices,
            views: Views::default(),
            known: HashMap::new(),
            latest_change: 0,
            latest_drop: 0,
            rest: Rest::new(model.most_steps),
            depth: 0,
        })
    }
}

impl<'a> Evaluator<'a> for Demand<'a> {
    fn timeline(&self) -> &Timeline<'a> {
        &self.timeline
    }

    fn budget(&self) -> &'a Budget {
        self.budget
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn remaining(&self) -> &Rows {
        &self.remaining
    }

    fn see(&mut self, sight: Sight<'a>) -> Result<(), Fault> {
        self.timeline.add_sight(sight);
        Ok(())
    }

    fn say(&mut self, said: Said<'a>) -> Result<(), Fault> {
        let moment = self.timeline.now();
        self.budget.spend(rows::cost(&self.remaining), said.span)?;
        self.rules.hear(said.formula, moment);
        self.timeline.says.push(said);
        for row in self.remaining.clone().ones() {
            let is_alive = self.settle(|this| this.is_alive(row as Id, moment + 1));
            if !is_alive.map_err(|halt| self.fault(halt, moment))? {
                self.remaining.remove(row);
                self.latest_drop = moment + 1;
            }
        }
        Ok(())
    }

    fn is_at_rest(&mut self, since: usize, is_last: bool) -> bool {
        // A later `say` could ask about a choice that is not at rest, and has not been met yet.
        self.remaining.is_clear()
            || (is_last && self.latest_drop <= since && self.prove_rest(since))
    }

    fn witness(&mut self, at: Standpoint, topic: &'a Topic) -> Result<Option<Cells>, Fault> {
        inquiry::witness(self, at, topic).map_err(|halt| self.fault(halt, at.moment))
    }

    fn fitting(&mut self, at: Standpoint, shown: usize) -> Result<Sample<Cells>, Fault> {
        Ok(inquiry::fitting(self, at, shown))
    }

    fn ruled_out(&mut self, at: Standpoint, shown: usize) -> Result<Sample<(Cells, usize)>, Fault> {
        Ok(inquiry::ruled_out(self, at, shown))
    }
}
