//! What the two evaluators have in common.

use super::budget::Budget;
use super::table::{Rows, Table};
use super::timeline::{Said, Sight, Timeline};
use crate::error::Fault;
use crate::model::Topic;

/// A value for each variable, in the order chosen.
pub(super) type Cells = Vec<i64>;

/// One player's place: who they are, when it is, and what the truth is. The `choice` has survived
/// until that `moment`.
#[derive(Clone, Copy)]
pub(super) struct Standpoint<'c> {
    pub player: usize,
    pub moment: usize,
    pub choice: &'c [i64],
}

/// The least few of some things, and how many there are.
pub(super) struct Sample<T> {
    pub first: Vec<T>,
    pub count: u64,
    /// If not, there may be more than `count`, and lesser ones than `first`.
    pub is_whole: bool,
}

/// Works out what each statement leaves.
pub(super) trait Evaluator<'a> {
    /// What has been played so far.
    fn timeline(&self) -> &Timeline<'a>;

    fn budget(&self) -> &'a Budget;

    /// It holds every candidate, and perhaps other choices.
    fn table(&self) -> &Table;

    /// The rows of the table that are candidates, and that no `say` has dropped.
    fn remaining(&self) -> &Rows;

    fn see(&mut self, sight: Sight<'a>) -> Result<(), Fault>;

    fn say(&mut self, said: Said<'a>) -> Result<(), Fault>;

    /// Whether it is proved that more rounds of a `repeat` would change nothing that matters. All
    /// that the latest round looked at is from the moment `since` on, and so is no new sight. If
    /// the `repeat` `is_last`, only the candidates matter.
    fn is_at_rest(&mut self, since: usize, is_last: bool) -> bool;

    /// A surviving choice that looks the same to the player and keeps them from knowing `topic`.
    fn witness(&mut self, at: Standpoint, topic: &'a Topic) -> Result<Option<Cells>, Fault>;

    /// The surviving choices that look the same to the player.
    fn fitting(&mut self, at: Standpoint, shown: usize) -> Result<Sample<Cells>, Fault>;

    /// The dropped choices that look the same, each with the number of the `say` that dropped it.
    fn ruled_out(&mut self, at: Standpoint, shown: usize) -> Result<Sample<(Cells, usize)>, Fault>;
}
