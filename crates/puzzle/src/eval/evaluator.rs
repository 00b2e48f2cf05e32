//! What the two evaluators have in common.

use super::table::{Rows, Table};
use super::timeline::{Said, Sight, Timeline};
use crate::error::Fault;
use crate::model::{FormulaId, TopicId};

/// A value for each variable, in the order chosen.
pub(crate) type Cells = Vec<i64>;

/// One player's place: who they are, when it is, and what the truth is. The `choice` has survived
/// until that `moment`.
#[derive(Clone, Copy)]
pub(crate) struct Observer<'c> {
    pub player: usize,
    pub moment: usize,
    pub choice: &'c [i64],
}

/// The least few of some things, and how many there are.
pub(crate) struct Sample<T> {
    pub first: Vec<T>,
    pub count: u64,
    /// If not, there may be more than `count`, and lesser ones than `first`.
    pub is_whole: bool,
}

/// What may be asked after a `repeat`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    /// Only which candidates remain.
    Candidates,
    /// What the players know, which depends on other choices too.
    Knowledge,
}

/// Works out what each statement leaves.
pub(crate) trait Evaluator {
    /// What has been played so far.
    fn timeline(&self) -> &Timeline;

    /// It holds every candidate, and perhaps other choices.
    fn table(&self) -> &Table;

    /// The rows of the table that are candidates, and that no `say` has dropped.
    fn remaining(&self) -> &Rows;

    fn see(&mut self, sight: Sight) -> Result<(), Fault>;

    fn say(&mut self, said: Said) -> Result<(), Fault>;

    /// Those of the `wanted` rows, which are candidates alive at `moment`, where `formula` then holds.
    fn where_true(
        &mut self,
        formula: FormulaId,
        wanted: &Rows,
        moment: usize,
    ) -> Result<Rows, Fault>;

    /// Whether it is proved that more rounds of a `repeat` would change nothing that matters. All
    /// that the latest round looked at is from the moment `since` on, and so is no new sight.
    fn is_at_rest(&mut self, since: usize, sequel: Sequel) -> bool;

    /// A surviving choice that looks the same to the player and keeps them from knowing `topic`.
    fn witness(&mut self, at: Observer, topic: TopicId) -> Result<Option<Cells>, Fault>;

    /// The surviving choices that look the same to the player.
    fn fitting(&mut self, at: Observer, shown: usize) -> Result<Sample<Cells>, Fault>;

    /// The dropped choices that look the same, each with the number of the `say` that dropped it.
    fn ruled_out(&mut self, at: Observer, shown: usize) -> Result<Sample<(Cells, usize)>, Fault>;
}
