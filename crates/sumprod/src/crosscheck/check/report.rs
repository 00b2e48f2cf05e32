//! What a check that passed has covered.

use std::fmt;
use std::ops::RangeInclusive;

use super::groups;
use crate::{Ending, Question};

/// What a [`Check`](super::Check) compared, and what it had to skip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many cases were compared. It is never 0.
    pub cases: u64,
    /// How many of those were different questions.
    pub different: u64,
    /// How many of the cases some pair fits.
    pub with_pairs: u64,
    /// How many further questions were compared, each after a case on the same session.
    pub follow_ups: u64,
    /// The least and greatest size of a case: its upper bound, or without one its lower bound.
    pub sizes: Option<RangeInclusive<u32>>,
    /// The most `N`s before a `Y` in a case that some pair fits.
    pub deepest: Option<u64>,
    /// The endings of the cases.
    pub endings: Vec<Ending>,
    /// The names of the strategies that gave the right answers.
    pub references: Vec<String>,
    /// How many of the questions looked at were skipped because the strategy does not accept them.
    pub refused: u64,
    /// How many were skipped because no reference could answer them.
    pub unchecked: u64,
}

impl Report {
    pub(super) fn add_case(&mut self, question: &Question, has_pairs: bool, reference: &str) {
        self.cases += 1;
        self.with_pairs += u64::from(has_pairs);
        let size = groups::size(question.game());
        let (least, greatest) = self.sizes.take().map_or((size, size), RangeInclusive::into_inner);
        self.sizes = Some(least.min(size)..=greatest.max(size));
        if has_pairs && question.ending() != Ending::Open {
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
        if let Some(sizes) = &self.sizes {
            write!(f, ", sizes {} to {}", sizes.start(), sizes.end())?;
        }
        if let Some(deepest) = self.deepest {
            write!(f, ", depths to {deepest}")?;
        }
        writeln!(f, ", endings {:?}", self.endings)?;
        write!(f, "skipped: {refused} questions not accepted, {unchecked} without a reference")
    }
}
