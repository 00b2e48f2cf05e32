//! What a check that passed has covered.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::ops::RangeInclusive;

use crate::strategies::Wanted;
use crate::{Ending, Equal, Question, contest};

/// What a [`Check`](super::Check) compared, and what it had to skip. When displayed, it also says
/// how large the games of each shape got, and which combinations were not compared at the largest size.
/// With `{:#}` it says that for every size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many cases were compared. It is never 0.
    pub cases: u64,
    /// How many of those were different questions.
    pub different: u64,
    /// How many of the cases some pair fits.
    pub with_pairs: u64,
    /// How many further questions were compared: about the tiniest games, the game of a case or a
    /// neighbouring one, and every size up to the strategy's limit.
    pub follow_ups: u64,
    /// How many combinations of shape, class of size, rules and ending there were to compare. An
    /// exhaustive check does not count them.
    pub combinations: u64,
    /// How many of those were left out, for want of cases or time.
    pub combinations_left: u64,
    /// The least and greatest size compared: a game's upper bound, or without one its lower bound.
    pub sizes: Option<RangeInclusive<u32>>,
    /// The most `N`s before a `Y` in a question that some pair fits.
    pub deepest: Option<u64>,
    /// The endings of the questions.
    pub endings: Vec<Ending>,
    /// The names of the strategies that gave the right answers.
    pub references: Vec<String>,
    /// How many times the strategy did not accept a question that was looked at.
    pub refused: u64,
    /// How many times no reference could answer one.
    pub unchecked: u64,
    pub(super) series: Vec<Series>,
    /// Whether the strategy states no limit, so that the scope's default bounds ended the check.
    pub(super) lacks_limit: bool,
}

/// The cells of one shape and kind of question, and how far they got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Series {
    pub name: &'static str,
    pub wanted: Wanted,
    pub is_dense: bool,
    /// The largest size of the scope that the strategy accepts.
    pub limit: u32,
    /// The edge of the last cell that was asked.
    pub largest: u32,
    pub is_too_slow: bool,
    /// For each cell that was asked, its edge and an example of each combination that it left out.
    pub left: Vec<(u32, HashSet<Question>)>,
}

impl Report {
    /// Makes a case of the last question, to which this many `pairs` were the answer.
    pub(super) fn count_as_case(&mut self, pairs: u64) {
        (self.cases, self.follow_ups) = (self.cases + 1, self.follow_ups.saturating_sub(1));
        self.with_pairs += u64::from(pairs > 0);
    }

    pub(super) fn add(&mut self, question: &Question, pairs: u64, reference: &str) {
        self.follow_ups += 1;
        let size = contest::size(question.game());
        let (least, greatest) = self.sizes.take().map_or((size, size), RangeInclusive::into_inner);
        self.sizes = Some(least.min(size)..=greatest.max(size));
        if pairs > 0 && question.ending() != Ending::Open {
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
        let Self {
            cases, different, with_pairs, follow_ups, combinations, refused, unchecked, ..
        } = self;
        let references = self.references.join(" and ");
        writeln!(f, "compared with {references}: {cases} cases and {follow_ups} follow-ups")?;
        write!(f, "of the cases: {different} different, {with_pairs} with an answer")?;
        if let Some(deepest) = self.deepest {
            write!(f, ", depths to {deepest}")?;
        }
        writeln!(f, ", endings {:?}", self.endings)?;
        let compared = combinations - self.combinations_left;
        if let Some(percent) = (100 * compared).checked_div(*combinations) {
            writeln!(
                f,
                "combinations of size, rules and ending: {compared} of {combinations}, or {percent}%"
            )?;
        }
        self.series.iter().try_for_each(|series| series.fmt(f))?;
        if self.lacks_limit {
            writeln!(
                f,
                "to go further, state a limit in `accepts` or set the bounds of the `Scope`"
            )?;
        }
        write!(f, "skipped: {refused} questions not accepted, {unchecked} without a reference")
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, limit, largest, .. } = *self;
        let dense = if self.is_dense { ", dense" } else { "" };
        let counts = if self.wanted == Wanted::Count { ", counts alone" } else { "" };
        write!(f, "{name}{dense}{counts}: compared up to {largest}")?;
        match (largest == limit, self.is_too_slow) {
            (true, _) => writeln!(f, ", which is the limit"),
            (false, true) => writeln!(f, " of {limit}, as an answer took too long"),
            (false, false) => writeln!(f, " of {limit}, as no more can be compared"),
        }?;
        for (edge, left) in &self.left {
            if !left.is_empty() && (*edge == largest || f.alternate()) {
                writeln!(f, "  not compared at {edge}: {}", combinations(left))?;
            }
        }
        Ok(())
    }
}

/// The endings of `examples`, for each set of rules.
fn combinations(examples: &HashSet<Question>) -> String {
    let mut endings = BTreeMap::<_, BTreeSet<_>>::new();
    for example in examples {
        let relation = if example.game().equal() == Equal::Allowed { "≤" } else { "<" };
        let rules = format!("x {relation} y, {} first", example.game().first());
        endings.entry(rules).or_default().insert(format!("{:?}", example.ending()));
    }
    let list = |(rules, endings)| {
        format!("{rules} ({})", Vec::from_iter::<BTreeSet<_>>(endings).join(" "))
    };
    Vec::from_iter(endings.into_iter().map(list)).join("; ")
}
