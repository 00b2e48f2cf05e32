//! What a check that passed has compared.

use std::collections::HashSet;
use std::fmt;

use super::Scope;
use crate::{Ending, Game, Question};

/// What a [`Check`](super::Check) that passed has compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The name of the strategy.
    pub strategy: String,
    /// The names of the strategies that gave the right answers.
    pub references: Vec<String>,
    /// How many different questions were compared. It is never 0.
    pub questions: u64,
    /// Whether those are all the questions of the scope, and not only a sample.
    pub is_whole_scope: bool,
    /// How many of them some pair fits.
    pub with_pairs: u64,
    /// How often a question was about the same game as the one before, and so tested any work that was kept.
    pub follow_ups: u64,
    /// The most `N`s before a `Y` in a question that some pair fits.
    pub deepest: Option<u64>,
    /// The most numbers in a game with an upper bound.
    pub widest: Option<u64>,
    /// The largest upper bound.
    pub largest_upper_bound: Option<u32>,
    /// The largest lower bound of a game without an upper bound.
    pub largest_unbounded: Option<u32>,
}

/// A report in the making.
#[derive(Default)]
pub(super) struct Tally {
    report: Report,
    asked: HashSet<Question>,
    latest_game: Option<Game>,
}

impl Tally {
    pub fn begin_instance(&mut self, name: &str) {
        self.report.strategy = name.to_owned();
        self.latest_game = None;
    }

    /// Counts a question that this many `pairs` fit.
    pub fn add(&mut self, question: &Question, pairs: u64, reference: &str) {
        if self.latest_game.replace(question.game()) == Some(question.game()) {
            self.report.follow_ups += 1;
        }
        if self.asked.insert(*question) {
            self.report.add_new(question, pairs, reference);
        }
    }

    pub fn into_report(self, scope: &Scope) -> Report {
        // No plan has every turn of a longer range, and to go through one could take for ever.
        const MOST_TURNS: u64 = 1_000;
        let turns = scope.all_unknowns();
        let has_all_about = |game| {
            turns
                .clone()
                .flat_map(|turn| scope.questions(game, turn))
                .all(|question| self.asked.contains(&question))
        };
        let is_whole_scope =
            turns.end() - turns.start() < MOST_TURNS && scope.games().all(has_all_about);
        Report { is_whole_scope, ..self.report }
    }
}

impl Report {
    fn add_new(&mut self, question: &Question, pairs: u64, reference: &str) {
        let game = question.game();
        self.questions += 1;
        self.with_pairs += u64::from(pairs > 0);
        if pairs > 0 && question.ending() != Ending::Open {
            self.deepest = self.deepest.max(Some(question.unknowns()));
        }
        if game.max().is_some() {
            self.widest = self.widest.max(Some(game.board().width()));
            self.largest_upper_bound = self.largest_upper_bound.max(game.max());
        } else {
            self.largest_unbounded = self.largest_unbounded.max(Some(game.min()));
        }
        if !self.references.iter().any(|name| name == reference) {
            self.references.push(reference.to_owned());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, questions, with_pairs, .. } = self;
        let references = self.references.join(" and ");
        if self.is_whole_scope {
            writeln!(
                f,
                "{strategy} agrees with {references} on all {questions} questions of the scope."
            )?;
        } else {
            writeln!(
                f,
                "{strategy} agrees with {references} on a sample of {questions} different questions."
            )?;
        }
        write!(f, "Of those, {with_pairs} have an answer")?;
        match self.deepest {
            Some(deepest) => write!(f, ", the deepest after {deepest} \"I don't know\"s.")?,
            None => write!(f, ".")?,
        }
        if let Some((widest, largest)) = self.widest.zip(self.largest_upper_bound) {
            write!(f, "\nBounded games had up to {widest} numbers, the largest being {largest}.")?;
        }
        if let Some(largest) = self.largest_unbounded {
            write!(f, "\nUnbounded games had lower bounds up to {largest}.")?;
        }
        Ok(())
    }
}
