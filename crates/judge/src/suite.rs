//! Chooses the inputs that matter.
//!
//! Most legal inputs have no answer, and say little about a program. So the games of the range are
//! played first, and inputs are drawn evenly from groups: each depth, and each known trap.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use sumprod::{Error, Player, Progress, Solver};

use crate::contest::Traps;
use crate::scope::MOST_SIZES;
use crate::{Case, Scope};

/// Inputs that have something in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    /// They have an answer, after this many `N`s.
    Depth { unknowns: u64, is_sum_first: bool },
    /// The game has only just ended.
    JustPastTheEnd,
    /// The game ended long ago.
    FarPastTheEnd,
    /// They expose the contest's usual mistake of this index.
    Trap(usize),
    /// No answer holds a larger number, so a range that is cut too low fails here.
    LargestNumber,
}

/// The legal inputs of a problem within some ranges, sorted by what they test. For BJOI only
/// solvable inputs are legal.
#[derive(Debug)]
pub struct Suite {
    scope: Scope,
    /// Each in ascending order of size.
    groups: BTreeMap<Group, Vec<Case>>,
    /// The number that the group [`Group::LargestNumber`] reaches.
    largest_number: u32,
}

impl Suite {
    /// Plays the games of `scope`, and reports to `progress` as it goes.
    ///
    /// # Errors
    ///
    /// If the solver cannot take the largest size.
    pub fn survey(scope: &Scope, solver: &mut Solver, progress: &Progress) -> Result<Self, Error> {
        let mut suite =
            Self { scope: scope.legal_part(), groups: BTreeMap::new(), largest_number: 0 };
        let mut rng = Rng::with_seed(scope.seed);
        let sizes = suite.scope.sizes_to_play(&mut rng);
        progress.begin(sizes.iter().copied().map(u64::from).sum());
        // The largest first, so that a refusal comes at once.
        for size in sizes.into_iter().rev() {
            for &first in scope.problem.contest().form.openers() {
                suite.play(size, first, &mut rng, solver)?;
            }
            progress.advance(size.into());
        }
        suite.groups.values_mut().for_each(|group| group.reverse());
        Ok(suite)
    }

    fn play(
        &mut self,
        size: u32,
        first: Player,
        rng: &mut Rng,
        solver: &mut Solver,
    ) -> Result<(), Error> {
        let (problem, contest) = (self.scope.problem, self.scope.problem.contest());
        for unknowns in self.scope.unknowns.clone() {
            let case = Case::new(problem, size, first, unknowns)?;
            if is_too_long(&case) {
                continue;
            }
            if !solver.answer(&case.question())?.is_empty() {
                self.add(Group::Depth { unknowns, is_sum_first: first == Player::Sum }, case);
                self.add_traps(case, (contest.traps)(&case, solver)?);
                continue;
            }
            if !contest.promises_a_solution {
                self.add(Group::JustPastTheEnd, case);
            }
            if solver.is_over(case.question().game(), unknowns)? {
                if !contest.promises_a_solution {
                    let far = rng.u64(unknowns..=*self.scope.unknowns.end());
                    self.add(Group::FarPastTheEnd, Case::new(problem, size, first, far)?);
                }
                break;
            }
        }
        Ok(())
    }

    fn add_traps(&mut self, case: Case, traps: Traps) {
        for (index, _) in traps.are_set.iter().enumerate().filter(|(_, is_set)| **is_set) {
            self.add(Group::Trap(index), case);
        }
        if let Some(number) = traps.largest_number.filter(|&number| number >= self.largest_number) {
            if number > self.largest_number {
                self.largest_number = number;
                self.groups.remove(&Group::LargestNumber);
            }
            self.add(Group::LargestNumber, case);
        }
    }

    fn add(&mut self, group: Group, case: Case) {
        self.groups.entry(group).or_default().push(case);
    }

    /// Whether an input is legal and in the ranges.
    #[doc(hidden)]
    pub fn allows(&self, case: &Case) -> bool {
        if self.scope.problem.contest().promises_a_solution {
            return self.groups.values().flatten().any(|known| known == case);
        }
        self.scope.sizes.contains(&case.size())
            && self.scope.unknowns.contains(&case.question().unknowns())
            && !is_too_long(case)
    }

    /// The inputs, all different.
    ///
    /// First come the samples, the corners of the ranges, and the least and the greatest input of
    /// each group, deepest first. The rest are drawn from each group in turn, and all but the
    /// samples are shuffled.
    pub fn cases(&self) -> Vec<Case> {
        let mut rng = Rng::with_seed(self.scope.seed);
        let samples: Vec<Case> =
            self.scope.problem.samples().filter(|case| self.allows(case)).collect();
        let corners =
            [*self.scope.sizes.start(), *self.scope.sizes.end()].into_iter().flat_map(|size| {
                let depths = [*self.scope.unknowns.start(), *self.scope.unknowns.end()];
                depths
                    .into_iter()
                    .flat_map(move |m| Case::new(self.scope.problem, size, Player::Sum, m))
            });
        let ends = self.groups.values().rev().flat_map(|group| [group[0], group[group.len() - 1]]);
        let mut shuffled: Vec<Vec<Case>> = self.groups.values().cloned().collect();
        shuffled.iter_mut().for_each(|group| rng.shuffle(group));
        let longest = shuffled.iter().map(Vec::len).max().unwrap_or(0);
        let drawn =
            (0..longest).flat_map(|i| shuffled.iter().filter_map(move |group| group.get(i)));

        let mut seen = HashSet::new();
        let wanted = (samples.iter().copied())
            .chain(corners.filter(|case| self.allows(case)))
            .chain(ends)
            .chain(drawn.copied())
            .chain(
                self.legal_without_playing(self.scope.sizes.clone(), self.scope.unknowns.clone()),
            );
        let wanted = wanted.filter(|&case| seen.insert(case));
        let mut chosen: Vec<Case> =
            wanted.take(self.scope.count.unwrap_or(usize::MAX).min(Scope::MOST_CASES)).collect();
        rng.shuffle(chosen.get_mut(samples.len()..).unwrap_or_default());
        chosen
    }

    /// The inputs among these that are known to be legal, even if their games were not played.
    fn legal_without_playing(
        &self,
        sizes: impl Iterator<Item = u32>,
        unknowns: impl Iterator<Item = u64> + Clone,
    ) -> impl Iterator<Item = Case> {
        let problem = self.scope.problem;
        let most = if problem.contest().promises_a_solution { 0 } else { Scope::MOST_CASES };
        problem.cases_within(sizes.take(most), unknowns).filter(|case| self.allows(case))
    }

    /// The inputs worth trying in place of `case`: smaller ones, in ascending order.
    pub(crate) fn smaller_than(&self, case: Case) -> Vec<Case> {
        let rank = |c: &Case| (c.size(), c.question().unknowns(), c.first_name());
        let mut cases: Vec<Case> = self.groups.values().flatten().copied().collect();
        let (size, unknowns) = (case.size(), case.question().unknowns());
        let least_sizes = self.scope.sizes.clone().take(MOST_SIZES);
        cases.extend(self.legal_without_playing(least_sizes, unknowns..=unknowns));
        let least_unknowns = self.scope.unknowns.clone().take(MOST_SIZES);
        cases.extend(self.legal_without_playing(size..=size, least_unknowns));
        cases.retain(|other| rank(other) < rank(&case));
        cases.sort_by_key(rank);
        cases.dedup();
        cases
    }
}

fn is_too_long(case: &Case) -> bool {
    case.question().is_dense() && case.size() > Scope::LARGEST_DENSE
}
