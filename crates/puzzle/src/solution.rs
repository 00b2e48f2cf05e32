use std::sync::Arc;

use crate::value::{Candidate, Kind, Line, Phrase, Value};
use crate::why::Topic;

/// One `say`, as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The statement.
    pub line: Line,
    /// How many candidates remain after it.
    pub remaining: u64,
    /// The first of them, as many as [`Puzzle::listing`](crate::Puzzle::listing) asks for.
    pub listed: Vec<Candidate>,
    /// Whether the lists have grown too long, so that this one and all later ones are cut short.
    pub is_cut: bool,
}

/// What the dialogue leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// How many candidates `choose`, `where` and `secretly` give.
    pub candidates: u64,
    /// The number of the last of those lines.
    pub candidates_line: usize,
    /// Each `say` played.
    pub steps: Vec<Step>,
    /// The `repeat`s that stopped early because further rounds could change nothing.
    pub settled: Vec<Line>,
    /// The answers. A `repeat` without a count takes none away.
    pub answers: Answers,
    /// For `ask whether`, a candidate on each side.
    pub whether: Option<Whether>,
    /// The names of the variables, in the order chosen.
    pub variables: Vec<String>,
    /// Each parameter, with the value that it had.
    pub parameters: Vec<(String, i64)>,
    /// What `secretly` says. The answers are all those that satisfy it; there may be others.
    pub secretly: Option<String>,
    /// Where a `repeat` without a count stops, if the dialogue ends in one.
    pub stops: Option<Stops>,
    /// The first candidates, as many as [`Puzzle::listing`](crate::Puzzle::listing) asks for.
    pub listed: Vec<Candidate>,
    /// What becomes of each candidate, if [`Puzzle::tracking`](crate::Puzzle::tracking) asks for so
    /// many.
    pub fates: Option<Vec<Fate>>,
    /// Who knows at each of the first 20 stops, as far as a reserve of steps allows.
    pub at_stops: Vec<AtStop>,
    /// If there is no answer, but would be with some lines read as one remark after another.
    pub one_by_one: Option<OneByOne>,
}

/// Who knows when a `repeat` without a count stops, for the first candidate that stops there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct AtStop {
    /// The `say` that would be false.
    pub stop: Line,
    /// The candidate.
    pub candidate: Candidate,
    /// Each player who then knows something that the `repeat` speaks of, the earliest first.
    pub knowers: Vec<Knower>,
}

/// A player who knows something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Knower {
    /// The player.
    pub player: String,
    /// What they know.
    pub topic: Topic,
    /// Each variable or expression of the topic, with its value. That of a formula is 1 or 0.
    pub values: Vec<(Phrase, Value)>,
    /// The `say` just before which they came to know it. `None` if they have known from the start.
    pub since: Option<Line>,
}

/// What some lines give if each part that they join with `and` has a `say` of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct OneByOne {
    /// The numbers of those lines.
    pub lines: Vec<usize>,
    /// How many answers there are then.
    pub count: u64,
}

/// Whether a formula is true of the candidates that remain. If none does, both fields are `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Whether {
    /// The first of which it is true.
    pub example: Option<Candidate>,
    /// The first of which it is false.
    pub counterexample: Option<Candidate>,
}

/// What becomes of a candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// The candidate.
    pub candidate: Candidate,
    /// The place in [`Solution::steps`] of the `say` that is false of it, if one is.
    pub step: Option<usize>,
}

/// Where a `repeat` without a count stops, for each candidate that reaches it.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct Stops {
    pub(crate) candidates: Answers,
    /// For each, the number of the step at which it stops. A number past the last step means never.
    pub(crate) steps: Vec<u32>,
    /// The round and the line of each step.
    pub(crate) at_step: Vec<Stop>,
}

impl PartialEq for Stops {
    fn eq(&self, other: &Self) -> bool {
        self.candidates == other.candidates && self.places().eq(other.places())
    }
}

/// The first `say` of a `repeat` that would be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Stop {
    /// Counted from 1.
    pub round: u64,
    /// The number of its line.
    pub line: usize,
}

impl Stops {
    /// Each candidate in ascending order, with its stop, or `None` if it goes on for ever.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Candidate, Option<Stop>)> + '_ {
        self.candidates.rows().zip(self.places())
    }

    /// The stops alone, in the same order.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Option<Stop>> + '_ {
        self.steps.iter().map(|&step| self.at_step.get(step as usize).copied())
    }
}

impl Solution {
    /// The memory that its answers and stops take.
    pub(crate) fn bytes(&self) -> u64 {
        let of_stops = self.stops.as_ref().map_or(0, |Stops { candidates, steps, .. }| {
            let is_shared = Arc::ptr_eq(&candidates.cells, &self.answers.cells);
            size_of_val(&steps[..]) as u64 + if is_shared { 0 } else { candidates.bytes() }
        });
        self.answers.bytes() + of_stops
    }

    /// The statement that removed the last candidates, if a `say` did.
    pub fn emptied_by(&self) -> Option<&Line> {
        let is_emptied = self.candidates > 0 && self.answers.cells.is_empty();
        let step = self.steps.iter().find(|step| is_emptied && step.remaining == 0);
        step.map(|step| &step.line)
    }
}

/// The different values that the remaining candidates give to what is asked, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    pub(crate) names: Vec<String>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) formulas: Vec<bool>,
    pub(crate) strings: Arc<[Arc<str>]>,
    /// One row after another.
    pub(crate) cells: Arc<Vec<i64>>,
}

impl Answers {
    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.cells[..]) as u64
    }

    /// What each column is: the expressions of `ask`, or else the variables.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// For each column, whether it is a formula. Its values are then 1 for true and 0 for false.
    pub fn are_formulas(&self) -> &[bool] {
        &self.formulas
    }

    /// The answers, each with a value for each column.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<Value>> + '_ {
        self.cells.chunks(self.kinds.len()).map(|row| {
            row.iter()
                .zip(&self.kinds)
                .map(|(&cell, kind)| kind.value(cell, &self.strings))
                .collect()
        })
    }
}
