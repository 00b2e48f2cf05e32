//! Chooses what programs are timed on. Every input for growth has an answer that is not empty, since a wrong program
//! finds an empty one as easily as a right one.
//!
//! Whatever the user left open is moved to get such an answer: the size, or else the turns.

use sumprod::Solver;
use sumprod::timing::SIZES;

use super::measurement::{ALL_THE_TESTS, InputName};
use crate::{Case, Error, Judge, Problem, Tests, can_judge};

/// The first turn on which an answer rests on both players' reasoning.
const USUAL_TURNS: u64 = 2;

const MOST_SIZES: usize = 1_000;

/// The rank is decided by so many of the first cases of the tests, which are spread over all depths and traps. Where
/// each needs a process of its own, fewer are taken.
const RANKED_CASES: usize = 300;
const RANKED_PROCESSES: usize = 60;

/// What a program is given in one timed run.
#[derive(Clone, Debug)]
pub struct Input {
    /// Never empty.
    pub(super) cases: Vec<Case>,
    /// The cases themselves, or for a file of several its name, their count and a checksum.
    pub(super) label: String,
    /// How many of the cases go to one process.
    batch: usize,
    /// Whether it decides the rank.
    pub(super) is_ranked: bool,
}

impl Input {
    pub(super) fn of(cases: &[Case]) -> Self {
        let label = Case::input(cases).trim_end().replace('\n', ", ");
        Self { cases: cases.to_vec(), label, batch: cases.len(), is_ranked: false }
    }

    /// The part of `tests` that decides the rank. A program that has to read several cases gets them all at once, as
    /// a good algorithm needs less time for ten of them than a process needs to start.
    pub(super) fn ranked_part_of(tests: &Tests) -> Self {
        let takes_one_case = tests.batch() == 1;
        let most = if takes_one_case { RANKED_PROCESSES } else { RANKED_CASES };
        let cases: Vec<Case> = tests.cases().iter().copied().take(most).collect();
        let batch = if takes_one_case { 1 } else { cases.len() };
        Self { label: label_of_many("the first tests", &cases), cases, batch, is_ranked: true }
    }

    /// All of `tests`, as the judge sends them.
    pub(super) fn all_of(tests: &Tests) -> Self {
        let (cases, label) = (tests.cases().to_vec(), ALL_THE_TESTS.to_owned());
        Self { cases, label, batch: tests.batch(), is_ranked: false }
    }

    /// The `cases` of a file with this `name`, of which there is at least one.
    ///
    /// # Errors
    ///
    /// If one of them cannot be judged.
    pub fn of_file(name: &str, cases: Vec<Case>) -> Result<Self, Error> {
        let solver = &mut Solver::new();
        for case in &cases {
            ensure_judgeable(case, solver)?;
        }
        if cases.len() == 1 {
            return Ok(Self::of(&cases));
        }
        Ok(Self { label: label_of_many(name, &cases), batch: cases.len(), cases, is_ranked: false })
    }

    /// The cases of each process.
    pub(super) fn processes(&self) -> impl ExactSizeIterator<Item = &[Case]> {
        self.cases.chunks(self.batch)
    }

    pub(super) fn name(&self) -> InputName {
        InputName { size: self.size(), cases: self.cases.len(), label: self.label.clone() }
    }

    /// What to call the `cases` of one of its processes.
    pub(super) fn name_of_part(&self, cases: &[Case]) -> InputName {
        if cases == self.cases { self.name() } else { Self::of(cases).name() }
    }

    /// The largest N or s.
    pub(super) fn size(&self) -> u32 {
        self.cases.iter().map(Case::size).max().unwrap_or(0)
    }
}

/// A `name` with the count of the `cases` and their checksum.
fn label_of_many(name: &str, cases: &[Case]) -> String {
    // FNV-1a. Saved results hold it, so it must never change.
    let step = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let checksum = Case::input(cases).bytes().fold(0x811c_9dc5, step);
    format!("{name} ({} cases, {checksum:08x})", cases.len())
}

/// What to measure growth on.
#[derive(Clone, Debug)]
pub enum Request {
    /// Growing sizes, as far as each program gets.
    Growing,
    /// The sizes that a baseline has.
    Saved(Vec<u32>),
    /// These sizes, of which there may be none.
    Sizes(Vec<u32>),
    /// These files.
    Files(Vec<Input>),
}

/// The inputs that growth is measured on.
#[derive(Debug)]
pub struct Inputs {
    problem: Problem,
    /// The count of "I don't know"s, if it was not left open.
    pub(super) turns: Option<u64>,
    /// Ascending.
    pub(super) sizes: Vec<u32>,
    /// An input for each size. It is empty for the default sizes, each of which is looked at only
    /// once a program gets that far.
    pub(super) known: Vec<Input>,
    /// Whether the user named them, so that no forecast keeps a program from one.
    pub(super) are_asked_for: bool,
}

impl Inputs {
    /// The inputs for `request`, with so many "I don't know"s if that is given.
    ///
    /// # Errors
    ///
    /// If an input that the user asked for cannot be judged, or has an empty answer.
    pub fn plan(problem: &Problem, request: Request, turns: Option<u64>) -> Result<Self, Error> {
        let least = problem.least_unknowns();
        if turns.is_some_and(|turns| turns < least) {
            return Err(Error::Unusable(format!("--turns must be at least {least}")));
        }
        let are_asked_for = matches!(request, Request::Sizes(_) | Request::Files(_));
        let mut inputs =
            Self { problem: problem.clone(), turns, sizes: vec![], known: vec![], are_asked_for };
        match request {
            Request::Growing => {
                inputs.sizes = SIZES.into();
                inputs.ensure_any_has_an_answer()?;
                return Ok(inputs);
            }
            Request::Saved(mut sizes) => {
                // They may come from a build with other limits.
                sizes.retain(|&size| inputs.ensure_size_is_judgeable(size).is_ok());
                inputs.known = inputs.of_sizes(sizes)?;
            }
            Request::Sizes(sizes) => inputs.known = inputs.of_sizes(sizes)?,
            Request::Files(mut files) => {
                files
                    .sort_by_cached_key(|file| (file.size(), file.cases.len(), file.label.clone()));
                files.dedup_by(|one, other| one.label == other.label);
                (inputs.known, inputs.turns) = (files, None);
            }
        }
        inputs.sizes = inputs.known.iter().map(Input::size).collect();
        Ok(inputs)
    }

    /// Whether one of the known inputs has this `name`.
    pub(super) fn has(&self, name: &InputName) -> bool {
        self.known.iter().any(|input| input.label == name.label)
    }

    /// The input for the size with this index. One of the default sizes may move up a little.
    pub(super) fn get(&self, index: usize) -> Option<Input> {
        if let Some(input) = self.known.get(index) {
            return Some(input.clone());
        }
        let sizes = sumprod::contest::sizes_near(self.sizes[index]);
        let mut cases = sizes.flat_map(|size| self.problem.cases_of(size, self.usual_turns()));
        cases.find(|case| has_answer(case, &mut Solver::new())).map(|case| Input::of(&[case]))
    }

    /// An input that is next to no work: the statement's sample, or else the least of the tests.
    pub(super) fn least(&self, judge: &Judge) -> Input {
        let sample = self.problem.samples().find(|case| has_answer(case, &mut Solver::new()));
        Input::of(&[sample.unwrap_or(judge.tests.least())])
    }

    fn usual_turns(&self) -> u64 {
        self.turns.unwrap_or(USUAL_TURNS)
    }

    fn ensure_any_has_an_answer(&self) -> Result<(), Error> {
        match self.turns {
            Some(turns) if (0..self.sizes.len()).all(|index| self.get(index).is_none()) => {
                Err(Error::Unusable(format!(
                    "no input was found that has an answer after {turns} turns; lower --turns"
                )))
            }
            Some(_) | None => Ok(()),
        }
    }

    fn of_sizes(&self, mut sizes: Vec<u32>) -> Result<Vec<Input>, Error> {
        sizes.sort_unstable();
        sizes.dedup();
        if sizes.len() > MOST_SIZES {
            let cause = format!("at most {MOST_SIZES} sizes are measured in one run");
            return Err(Error::Unusable(cause));
        }
        // Every refusal comes before any size is played.
        for &size in &sizes {
            self.ensure_size_is_judgeable(size)?;
        }
        sizes.into_iter().map(|size| Ok(Input::of(&[self.case_of_size(size)?]))).collect()
    }

    fn ensure_size_is_judgeable(&self, size: u32) -> Result<(), Error> {
        let (problem, least) = (&self.problem, *self.problem.possible_sizes().start());
        if size < least {
            let cause = format!("the size {size} is too small; it must be at least {least}");
            return Err(Error::Unusable(cause));
        }
        match problem.cases_of(size, self.usual_turns()).next() {
            Some(case) => ensure_judgeable(&case, &mut Solver::new()),
            None => Err(Error::Unusable(format!("the size {size} is too large for `{problem}`"))),
        }
    }

    fn case_of_size(&self, size: u32) -> Result<Case, Error> {
        let solver = &mut Solver::new();
        let mut with_answer =
            |turns| self.problem.cases_of(size, turns).find(|case| has_answer(case, solver));
        let (found, cause) = match self.turns {
            Some(turns) => (
                with_answer(turns),
                format!(
                    "at size {size} the answer after {turns} turns is empty, so it would check nothing; \
                     leave out --sizes or --turns, and they are chosen to fit"
                ),
            ),
            None => {
                // The turns below the usual ones come last, as they are a different kind of work.
                let all = self.problem.unknowns();
                let mut usual_first = (USUAL_TURNS..=*all.end()).chain(all);
                (
                    usual_first.find_map(with_answer),
                    format!("no input of size {size} has an answer"),
                )
            }
        };
        found.ok_or(Error::Unusable(cause))
    }
}

fn ensure_judgeable(case: &Case, solver: &mut Solver) -> Result<(), Error> {
    can_judge(case, solver)
        .map_err(|cause| Error::Unusable(format!("cannot judge `{case}`: {cause}")))
}

fn has_answer(case: &Case, solver: &mut Solver) -> bool {
    can_judge(case, solver).is_ok()
        && solver.answer(&case.question()).is_ok_and(|pairs| !pairs.is_empty())
}
