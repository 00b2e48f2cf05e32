//! Plays the games of a problem, and sorts its inputs by what they test.
//!
//! Most inputs in a contest's ranges have no answer, and say little about a program.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use sumprod::{Player, Solver};

use crate::format::Traps;
use crate::{Case, Error, Observer, Problem};

/// A dense question about more numbers than this is no test, as its answer is so long.
const WIDEST_DENSE: u64 = 2_000;

/// Inputs that have something in common. The most telling come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    /// The statement's sample with this index.
    Sample(usize),
    /// They have an answer after this many `N`s. The deepest are the rarest.
    Depth(Reverse<u64>),
    /// No answer holds a larger number, so a range that is cut too low fails here.
    LargestNumber,
    /// They have an answer, and no input with one is larger.
    GreatestSize,
    /// They expose the contest's usual mistake of this index.
    Trap(usize),
    /// They have an answer, and no input with one is smaller.
    LeastSize,
    /// They have no answer, and their game is under way or has only just ended.
    JustPastTheEnd,
    /// They have no answer, and as many `N`s as are legal. A program that plays every turn is slowest here.
    MostTurns,
    /// They have no answer, and their game ended long ago.
    FarPastTheEnd,
}

/// Every legal input with an answer at some sizes, and for each of those sizes some that have none.
#[derive(Default)]
pub(crate) struct Survey {
    pub groups: BTreeMap<Group, Vec<Case>>,
    /// Whether an input was left out because its answer is too long.
    pub has_left_out: bool,
    /// The number that the group [`Group::LargestNumber`] reaches.
    largest_number: u32,
}

impl Survey {
    /// `sizes` are ascending.
    pub fn of(
        problem: &Problem,
        sizes: &[u32],
        rng: &mut Rng,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let (mut survey, mut solver) = (Self::default(), Solver::new());
        let rules = problem.rules();
        observer.begin("choosing inputs", sizes.iter().map(|&size| rules.work(size)).sum());
        // The largest first, so that a refusal comes at once.
        for &size in sizes.iter().rev() {
            if observer.is_interrupted() {
                return Err(Error::Interrupted);
            }
            for &first in rules.openers() {
                survey.play(problem, size, first, rng, &mut solver)?;
            }
            observer.advance(rules.work(size));
        }
        survey.add_ends_of_the_sizes();
        for (index, sample) in problem.samples().enumerate() {
            if problem.is_legal(&sample, &mut solver)? {
                survey.add(Group::Sample(index), sample);
            }
        }
        Ok(survey)
    }

    fn play(
        &mut self,
        problem: &Problem,
        size: u32,
        first: Player,
        rng: &mut Rng,
        solver: &mut Solver,
    ) -> Result<(), Error> {
        let (format, most_turns) = (problem.format(), *problem.unknowns().end());
        for unknowns in problem.unknowns() {
            let case = problem.case(size, first, unknowns)?;
            if is_too_long(&case) {
                self.has_left_out = true;
                continue;
            }
            if !solver.answer(&case.question())?.is_empty() {
                self.add(Group::Depth(Reverse(unknowns)), case);
                self.add_traps(case, (format.traps)(&case, solver)?);
                continue;
            }
            let is_over = solver.is_over(case.question().game(), unknowns)?;
            if !format.promises_a_solution {
                self.add(Group::JustPastTheEnd, case);
                if is_over {
                    let far = rng.u64(unknowns..=most_turns);
                    self.add(Group::FarPastTheEnd, problem.case(size, first, far)?);
                    self.add(Group::MostTurns, problem.case(size, first, most_turns)?);
                }
            }
            if is_over {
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

    fn add_ends_of_the_sizes(&mut self) {
        let depths = self.groups.iter().filter(|(group, _)| matches!(group, Group::Depth(_)));
        let answered = Vec::from_iter(depths.flat_map(|(_, cases)| cases.iter().copied()));
        let sizes = || answered.iter().map(Case::size);
        for (group, size) in
            [(Group::LeastSize, sizes().min()), (Group::GreatestSize, sizes().max())]
        {
            for &case in answered.iter().filter(|case| Some(case.size()) == size) {
                self.add(group, case);
            }
        }
    }

    fn add(&mut self, group: Group, case: Case) {
        self.groups.entry(group).or_default().push(case);
    }
}

pub(crate) fn is_too_long(case: &Case) -> bool {
    let question = case.question();
    question.is_dense() && question.game().board().width() > WIDEST_DENSE
}
