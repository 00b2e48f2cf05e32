//! Chooses a problem's tests, and their order.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::num::NonZeroUsize;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::survey::{self, Survey};
use crate::{Case, Error, Observer, Problem};

/// A range is played in full if it has at most this many sizes, and they add up to at most this work, which
/// takes a few seconds.
const MOST_SIZES: usize = 1_000;
const MOST_WORK: u64 = 300_000_000;

/// Of a larger range at most so many sizes are played, and by default so many cases are taken.
const SAMPLED_SIZES: usize = 400;
const SAMPLED_CASES: usize = 300;

/// How many cases to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Amount {
    /// Every input that has an answer and some that have none, or a sample if the range is too large for that.
    #[default]
    Complete,
    /// At most so many, well spread.
    Cases(NonZeroUsize),
    /// Every legal input.
    All,
}

/// What decides the tests, beside the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The same seed gives the same tests.
    pub seed: u64,
    /// How many cases to take.
    pub amount: Amount,
    /// How many cases an input holds. The default is as many as the contest's judge sends.
    pub batch: Option<NonZeroUsize>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { seed: 1, amount: Amount::Complete, batch: None }
    }
}

/// How much of a problem its tests cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coverage {
    /// They hold every legal input that has an answer.
    Complete,
    /// They are a part of the complete tests.
    Part,
    /// The range is too large for complete tests.
    Sample,
}

/// A remark to follow a count of cases.
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Complete => "with every input that has an answer",
            Self::Part => "which are only a part of the tests",
            Self::Sample => "which are only a sample of so large a range",
        })
    }
}

/// The inputs that a judge sends, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tests {
    /// All different, and never empty.
    cases: Vec<Case>,
    batch: usize,
    coverage: Coverage,
    /// All that the survey found, chosen or not, ascending.
    surveyed: Vec<Case>,
}

impl Tests {
    /// The most cases that are listed.
    pub const MOST_CASES: usize = 1_000_000;

    /// Plays the games of `problem`, and puts the most telling inputs first. So any first part of the tests is
    /// spread over all depths and traps.
    ///
    /// # Errors
    ///
    /// If the ranges hold no legal input or too many for [`Amount::All`], or no strategy takes the largest.
    pub fn choose(
        problem: &Problem,
        selection: Selection,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let mut rng = Rng::with_seed(selection.seed);
        let sizes = sizes_to_play(problem, selection.amount, &mut rng)?;
        let survey = Survey::of(problem, &sizes, &mut rng, observer)?;
        let has_left_out = survey.has_left_out;
        let is_whole = sizes.len() == problem.sizes().size_hint().0 && !has_left_out;
        let mut surveyed = from_each_group_in_turn(survey, &mut rng);

        let count = match selection.amount {
            Amount::Complete if is_whole => surveyed.len(),
            Amount::Complete => surveyed.len().min(SAMPLED_CASES),
            Amount::Cases(count) => count.get().min(Self::MOST_CASES),
            Amount::All => Self::MOST_CASES,
        };
        let coverage = match is_whole {
            true if count >= surveyed.len() => Coverage::Complete,
            true => Coverage::Part,
            false => Coverage::Sample,
        };
        let known = HashSet::<&Case>::from_iter(&surveyed);
        let others = legal_without_playing(problem, problem.cases()).filter(|c| !known.contains(c));
        let cases = Vec::from_iter(surveyed.iter().copied().chain(others).take(count));
        if cases.is_empty() {
            let rule = why_there_is_none(problem, has_left_out);
            let cause = format!("no legal input of `{problem}` was found in these ranges; {rule}");
            return Err(Error::Unusable(cause));
        }
        surveyed.sort_by_key(Case::rank);
        let batch = selection.batch.map_or(problem.format().cases_per_test, usize::from);
        Ok(Self { cases, batch, coverage, surveyed })
    }

    /// Every case, in order.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The cases of each input.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = &[Case]> {
        self.cases.chunks(self.batch)
    }

    /// The least of the cases.
    pub fn least(&self) -> Case {
        *self.cases.iter().min_by_key(|case| case.rank()).expect("there is a case")
    }

    /// The most cases in one input.
    pub fn batch(&self) -> usize {
        self.batch
    }

    /// How much of the problem they cover.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// The legal inputs worth trying in place of `case`: smaller ones, ascending.
    pub(crate) fn smaller_than(&self, problem: &Problem, case: Case) -> Vec<Case> {
        let (size, unknowns) = (case.size(), case.question().unknowns());
        let least_sizes = problem.sizes().take(SAMPLED_SIZES).map(|size| (size, unknowns));
        let least_turns = problem.unknowns().take(SAMPLED_SIZES).map(|unknowns| (size, unknowns));
        let alike = least_sizes.chain(least_turns).flat_map(|(n, m)| problem.cases_of(n, m));

        let mut cases = self.surveyed.clone();
        cases.extend(legal_without_playing(problem, alike));
        cases.retain(|other| other.rank() < case.rank());
        cases.sort_by_key(Case::rank);
        cases.dedup();
        cases
    }
}

fn why_there_is_none(problem: &Problem, has_left_out: bool) -> String {
    let values = problem.format().values;
    let (size, turns) = (values[0], values[values.len() - 1]);
    let (least, greatest) = problem.possible_sizes().into_inner();
    if *problem.sizes().start() > greatest {
        format!("{size} is at most {greatest}, and --size sets its range")
    } else if problem.sizes().is_empty() {
        format!("{size} is at least {least}, and --size sets its range")
    } else if problem.unknowns().is_empty() {
        format!("{turns} is at least {}, and --turns sets its range", problem.least_unknowns())
    } else if has_left_out {
        "their answers are too long for a test".to_owned()
    } else {
        "none of their inputs has a solution".to_owned()
    }
}

/// The sizes whose games are played, ascending.
fn sizes_to_play(problem: &Problem, amount: Amount, rng: &mut Rng) -> Result<Vec<u32>, Error> {
    let count = problem.sizes().size_hint().0;
    if amount == Amount::All {
        let per_size =
            problem.unknowns().size_hint().0.saturating_mul(problem.rules().openers().len());
        if count.saturating_mul(per_size.max(1)) > Tests::MOST_CASES {
            return Err(Error::Unusable(format!(
                "--all takes ranges of up to {} inputs; narrow them, or use --cases",
                Tests::MOST_CASES
            )));
        }
        return Ok(problem.sizes().collect());
    }
    // One or two sizes are the ends of the range, which any sample has.
    let is_small =
        || problem.sizes().map(|size| problem.rules().work(size)).sum::<u64>() <= MOST_WORK;
    if count <= 2 || (count <= MOST_SIZES && is_small()) {
        Ok(problem.sizes().collect())
    } else {
        Ok(sample_of_sizes(problem, rng))
    }
}

/// Both ends of the range, and sizes that are spread evenly over its orders of magnitude.
fn sample_of_sizes(problem: &Problem, rng: &mut Rng) -> Vec<u32> {
    let (first, last) = problem.sizes().into_inner();
    let most = SAMPLED_SIZES.min(problem.sizes().size_hint().0);
    let mut sizes = BTreeSet::from([first, last]);
    let mut work = problem.rules().work(first) + problem.rules().work(last);
    while sizes.len() < most && work < MOST_WORK {
        let magnitude = rng.u32(first.ilog2()..=last.ilog2());
        let size = rng.u32(first.max(1 << magnitude)..=last.min(u32::MAX >> (31 - magnitude)));
        if sizes.insert(size) {
            work += problem.rules().work(size);
        }
    }
    sizes.into_iter().collect()
}

/// Every case of the survey. In each round a group gives one more of its members at random, unless other groups
/// have already given enough of them.
fn from_each_group_in_turn(survey: Survey, rng: &mut Rng) -> Vec<Case> {
    let mut groups = Vec::from_iter(survey.groups.into_values());
    let mut groups_of = HashMap::<Case, Vec<usize>>::new();
    for (index, group) in groups.iter_mut().enumerate() {
        // `Rng::shuffle` would depend on the width of `usize`.
        for last in 1..group.len() {
            group.swap(last, rng.u32(..=last as u32) as usize);
        }
        for &case in group.iter() {
            groups_of.entry(case).or_default().push(index);
        }
    }

    let (mut cases, mut taken_of) = (Vec::new(), vec![0; groups.len()]);
    let mut round = 0;
    while !groups_of.is_empty() {
        round += 1;
        for (index, group) in groups.iter_mut().enumerate() {
            while taken_of[index] < round {
                let Some(case) = group.pop() else { break };
                // A case that another group has given is no longer listed.
                let Some(its_groups) = groups_of.remove(&case) else { continue };
                cases.push(case);
                for index in its_groups {
                    taken_of[index] += 1;
                }
            }
        }
    }
    cases
}

/// Those of `cases` that are known to be legal, even if their games were not played. They are in the ranges.
fn legal_without_playing(
    problem: &Problem,
    cases: impl Iterator<Item = Case>,
) -> impl Iterator<Item = Case> {
    let most = if problem.format().promises_a_solution { 0 } else { Tests::MOST_CASES };
    cases.take(most).filter(|case| !survey::is_too_long(case))
}
