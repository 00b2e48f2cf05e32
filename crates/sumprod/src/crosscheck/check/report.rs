//! What a check that passed has compared.

use std::fmt;

use crate::{Ending, Game, Question};

/// What a [`Check`](super::Check) that passed has compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The name of the strategy.
    pub strategy: String,
    /// The names of the strategies that gave the right answers.
    pub references: Vec<String>,
    /// How many questions were compared, which is all of the plan. It is never 0.
    pub questions: u64,
    /// How many of them some pair fits.
    pub with_pairs: u64,
    /// How many of them were about the same game as the one before, and so tested any work that was kept.
    pub follow_ups: u64,
    /// The most `N`s before a `Y` in a question that some pair fits.
    pub deepest: Option<u64>,
    /// The most numbers in a game with an upper bound.
    pub widest: Option<u64>,
    /// The largest upper bound.
    pub largest_upper_bound: Option<u32>,
    /// The largest lower bound of a game without an upper bound.
    pub largest_unbounded: Option<u32>,
    latest_game: Option<Game>,
}

impl Report {
    pub(super) fn new(strategy: &str) -> Self {
        Self { strategy: strategy.to_owned(), ..Self::default() }
    }

    /// Counts a question that this many `pairs` fit.
    pub(super) fn add(&mut self, question: &Question, pairs: u64, reference: &str) {
        let game = question.game();
        self.questions += 1;
        self.with_pairs += u64::from(pairs > 0);
        self.follow_ups += u64::from(self.latest_game == Some(game));
        self.latest_game = Some(game);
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
        write!(f, "{strategy} agrees with {references} on all {questions} questions")?;
        write!(f, ", of which {with_pairs} have an answer")?;
        match self.deepest {
            Some(deepest) => write!(f, ", after up to {deepest} \"I don't know\"s.")?,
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
