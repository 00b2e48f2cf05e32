//! What a check that passed has covered.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::{Ending, Game, Pair, Question, contest};

/// What a [`Check`](super::Check) compared, and what it had to skip. When displayed, it also says
/// how large the games got in each direction, and what the strategy accepts beyond that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many cases were compared. It is never 0.
    pub cases: u64,
    /// How many of those were different questions.
    pub different: u64,
    /// How many of the cases some pair fits.
    pub with_pairs: u64,
    /// How many further questions were compared: about the game of a case, a neighbouring game, or
    /// a game on the way up to the strategy's limit.
    pub follow_ups: u64,
    /// The least and greatest size compared: a game's upper bound, or without one its lower bound.
    pub sizes: Option<RangeInclusive<u32>>,
    /// The most `N`s before a `Y` in a question that some pair fits.
    pub deepest: Option<u64>,
    /// The endings of the questions.
    pub endings: Vec<Ending>,
    /// The names of the strategies that gave the right answers.
    pub references: Vec<String>,
    /// How many of the questions looked at were skipped because the strategy does not accept them.
    pub refused: u64,
    /// How many were skipped because no reference could answer them.
    pub unchecked: u64,
    pub(super) reaches: [Reach; Direction::ALL.len()],
}

/// A way in which a question can be large.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Band,
    Dense,
    Wide,
    Unbounded,
}

impl Direction {
    /// The cheapest first.
    pub const ALL: [Self; 4] = [Self::Band, Self::Dense, Self::Wide, Self::Unbounded];

    pub fn of(question: &Question) -> Self {
        match question.game().max() {
            None => Self::Unbounded,
            Some(max) if question.game().min() > max / 2 => Self::Band,
            Some(_) if question.is_dense() => Self::Dense,
            Some(_) => Self::Wide,
        }
    }

    pub fn largest_size(self) -> u32 {
        if self == Self::Unbounded { Game::LARGEST_UNBOUNDED_MIN } else { u32::MAX }
    }
}

/// The largest sizes in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub compared: Option<u32>,
    pub accepted: Option<u32>,
    /// The time that one answer took longer than, if that is why no larger game was tried.
    pub took_over: Option<Duration>,
}

impl Report {
    /// Whether the strategy states a limit, and so claims what it accepts in `direction`. A limit on
    /// unbounded games alone says nothing about the others.
    pub(super) fn has_limit_for(&self, direction: Direction) -> bool {
        let mut telling =
            Direction::ALL.into_iter().filter(|&d| d == direction || d != Direction::Unbounded);
        telling
            .any(|d| self.reaches[d as usize].accepted.is_some_and(|most| most < d.largest_size()))
    }

    pub(super) fn add(&mut self, question: &Question, pairs: &[Pair], reference: &str) {
        let size = contest::size(question.game());
        let (least, greatest) = self.sizes.take().map_or((size, size), RangeInclusive::into_inner);
        self.sizes = Some(least.min(size)..=greatest.max(size));
        let reach = &mut self.reaches[Direction::of(question) as usize];
        reach.compared = reach.compared.max(Some(size));
        if !pairs.is_empty() && question.ending() != Ending::Open {
            self.deepest = self.deepest.max(Some(question.unknowns()));
        }
        if !self.endings.contains(&question.ending()) {
            self.endings.push(question.ending());
            self.endings.sort_by_key(|&ending| ending as u8);
        }
        if !self.references.iter().any(|name| name == reference) {
            self.references.push(reference.to_owned());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cases, different, with_pairs, follow_ups, refused, unchecked, .. } = self;
        let references = self.references.join(" and ");
        writeln!(f, "compared with {references}: {cases} cases and {follow_ups} follow-ups")?;
        write!(f, "of the cases: {different} different, {with_pairs} with an answer")?;
        if let Some(deepest) = self.deepest {
            write!(f, ", depths to {deepest}")?;
        }
        writeln!(f, ", endings {:?}", self.endings)?;
        let names = ["narrow bands", "dense questions", "wide games", "unbounded games"];
        for ((name, direction), reach) in names.iter().zip(Direction::ALL).zip(&self.reaches) {
            let compared = reach.compared.map_or("none".to_owned(), |size| format!("up to {size}"));
            let accepted = match reach.accepted {
                None if reach.compared.is_none() => continue,
                None => String::new(),
                Some(most) if self.has_limit_for(direction) => format!("; it accepts up to {most}"),
                Some(_) => {
                    "; to go further, state a limit in `accepts` or widen the `Scope`".into()
                }
            };
            let slow = reach
                .took_over
                .filter(|_| reach.compared < reach.accepted)
                .map(|time| format!("; an answer took over {time:?}"));
            writeln!(f, "{name}: compared {compared}{accepted}{}", slow.unwrap_or_default())?;
        }
        write!(f, "skipped: {refused} questions not accepted, {unchecked} without a reference")
    }
}
