//! The evaluator that holds every choice, and treats them all at once.
//!
//! The rows are sorted into each player's `views`, through one of three ways of `numbering`
//! them. `knowledge` then finds in a pass or two over the rows where a formula holds. `history`
//! keeps the moments that a formula can look back to.

mod history;
mod inquiry;
mod knowledge;
mod numbering;
mod views;

use self::history::History;
use self::numbering::Split;
use self::views::Views;
use super::Context;
use super::evaluator::{Cells, Evaluator, Observer, Sample, Sequel};
use super::table::columns::Reader;
use super::table::{Rows, Space, Table, rows};
use super::timeline::{Said, Sight, Timeline};
use crate::budget::{Share, Task};
use crate::error::Fault;
use crate::model::{Arena, FormulaId, TopicId};

pub(crate) struct Bulk<'a> {
    arena: &'a Arena,
    budget: &'a Share,
    timeline: Timeline,
    table: Table,
    history: History,
    remaining: Rows,
    /// For each player, their views, each after the moment from which it holds.
    views: Vec<Vec<(usize, Views)>>,
    /// The views of a player who has seen nothing.
    blind: Views,
}

impl<'a> Bulk<'a> {
    pub fn new(context @ Context { model, budget, .. }: Context<'a>) -> Result<Self, Fault> {
        let mut bulk = Self::of_table(context, Space::of_choices(model)?.list(budget)?);
        let sifting = budget.for_task(Task::Candidates);
        let kept = model.secrets.iter().try_fold(bulk.remaining.clone(), |rows, secret| {
            bulk.reader().where_plainly_true(secret.formula, &rows, &sifting)
        });
        // Listing is slower, but it lets a later condition guard an earlier one against a fault.
        let listed =
            |_| Space::of_candidates(model)?.list(budget).map(|part| bulk.table.rows_of(&part));
        bulk.remaining = kept.or_else(listed)?;
        Ok(bulk)
    }

    /// For a game with just these choices, all of which are candidates.
    pub fn of_table(Context { model, budget, .. }: Context<'a>, table: Table) -> Self {
        Self {
            arena: &model.arena,
            budget,
            timeline: Timeline::new(model.players.len()),
            history: History::new(table.count, model.memory),
            remaining: rows::all(table.count),
            views: vec![Vec::new(); model.players.len()],
            blind: Views::blind(table.count),
            table,
        }
    }

    /// For each row, the number of the view of `player` that holds it at first.
    pub fn groups(&self, player: usize) -> &[u32] {
        &self.view(player, 0).group
    }

    /// Makes it able to speak of every moment, as an explanation must.
    pub fn remembering(mut self) -> Self {
        self.history.remember_all();
        self
    }

    fn reader(&self) -> Reader<'_> {
        self.table.reader(self.arena)
    }

    fn view(&self, player: usize, moment: usize) -> &Views {
        let views = &self.views[player];
        let so_far = &views[..views.partition_point(|&(from, _)| from <= moment)];
        so_far.last().map_or(&self.blind, |(_, view)| view)
    }
}

impl Evaluator for Bulk<'_> {
    fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn remaining(&self) -> &Rows {
        &self.remaining
    }

    fn see(&mut self, sight: Sight) -> Result<(), Fault> {
        self.timeline.add_sight(sight);
        self.budget.spend(self.table.count as u64, sight.span)?;
        let (now, views) = (self.timeline.now(), &mut self.views[sight.player]);
        // An older view is kept for `initially` and `previously`.
        let mut view = match views.pop_if(|(from, _)| *from == now) {
            Some((_, view)) => view,
            None => views.last().map_or_else(|| Views::blind(self.table.count), |(_, v)| v.clone()),
        };
        let alive = self.history.at(now);
        for value in sight.values {
            Split {
                value,
                reader: self.table.reader(self.arena),
                alive: &alive,
                budget: self.budget,
            }
            .renumber(&mut view)?;
        }
        views.push((now, view));
        Ok(())
    }

    fn say(&mut self, said: Said) -> Result<(), Fault> {
        let now = self.timeline.now();
        let alive = self.holds(said.formula, &self.history.at(now), now)?;
        self.remaining.intersect_with(&alive);
        self.history.push(alive);
        self.timeline.says.push(said);
        Ok(())
    }

    fn where_true(
        &mut self,
        formula: FormulaId,
        wanted: &Rows,
        moment: usize,
    ) -> Result<Rows, Fault> {
        self.holds(formula, wanted, moment)
    }

    fn is_at_rest(&mut self, since: usize, _: Sequel) -> bool {
        self.history.latest_change() <= since
    }

    fn witness(&mut self, at: Observer, topic: TopicId) -> Result<Option<Cells>, Fault> {
        inquiry::witness(self, at, topic)
    }

    fn fitting(&mut self, at: Observer, shown: usize) -> Result<Sample<Cells>, Fault> {
        inquiry::fitting(self, at, shown)
    }

    fn ruled_out(&mut self, at: Observer, shown: usize) -> Result<Sample<(Cells, usize)>, Fault> {
        inquiry::ruled_out(self, at, shown)
    }
}
