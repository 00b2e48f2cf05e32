//! Chooses what to measure on. Every input has an answer that is not empty, since a wrong program
//! finds an empty one as easily as a right one.
//!
//! Whatever the user left open is moved to get such an answer: the size, or else the turns.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use sumprod::Solver;
use sumprod_judge::{Case, Problem, can_judge};
use sumprod_report::prose;

use super::options::Args;
use crate::input;
use crate::output::printable;

/// The sizes lie closest where quadratic and cubic programs pass from milliseconds to seconds.
const DEFAULT_SIZES: [u32; 23] = [
    10,
    30,
    100,
    200,
    300,
    500,
    1_000,
    1_500,
    2_000,
    3_000,
    5_000,
    10_000,
    20_000,
    30_000,
    50_000,
    100_000,
    1_000_000,
    10_000_000,
    30_000_000,
    100_000_000,
    300_000_000,
    1_000_000_000,
    4_000_000_000,
];

/// The first turn on which an answer rests on both players' reasoning.
const USUAL_TURNS: u64 = 2;

const MOST_SIZES: usize = 1_000;

/// What a program is given in one run.
#[derive(Clone)]
pub struct Input {
    /// Never empty.
    pub cases: Vec<Case>,
    /// The cases themselves, or for a file of several its name, their count and a checksum.
    pub label: String,
}

impl Input {
    pub fn of(cases: &[Case]) -> Self {
        Self { cases: cases.to_vec(), label: Case::input(cases).trim_end().replace('\n', ", ") }
    }

    fn read(problem: Problem, path: &Path) -> anyhow::Result<Self> {
        let (cases, solver) = (input::read_all(problem, Some(path))?, Solver::new());
        for case in &cases {
            can_judge(case, &solver)
                .with_context(|| format!("cannot judge `{case}` in {}", path.display()))?;
        }
        if cases.len() == 1 {
            return Ok(Self::of(&cases));
        }
        // FNV-1a. Saved results hold it, so it must never change.
        let step = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let checksum = Case::input(&cases).bytes().fold(0x811c_9dc5, step);
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self { label: format!("{name} ({} cases, {checksum:08x})", cases.len()), cases })
    }

    /// The largest N or s.
    pub fn size(&self) -> u32 {
        self.cases.iter().map(Case::size).max().unwrap_or(0)
    }
}

pub struct Inputs {
    problem: Problem,
    /// The count of "I don't know"s, if it was not left open.
    pub turns: Option<u64>,
    /// Ascending.
    pub sizes: Vec<u32>,
    /// An input for each size. It is empty for the default sizes, each of which is looked at only
    /// once a program gets that far.
    pub known: Vec<Input>,
}

impl Inputs {
    /// # Errors
    ///
    /// If an input that the user asked for cannot be judged, or if a size has an empty answer.
    pub fn plan(
        problem: Problem,
        args: &Args,
        turns: Option<u64>,
        saved_sizes: Option<Vec<u32>>,
    ) -> anyhow::Result<Self> {
        if !args.input.is_empty() {
            let files = args.input.iter().map(|path| Input::read(problem, path));
            let mut known = files.collect::<anyhow::Result<Vec<_>>>()?;
            known
                .sort_by_cached_key(|input| (input.size(), input.cases.len(), input.label.clone()));
            known.dedup_by(|one, other| one.label == other.label);
            let sizes = known.iter().map(Input::size).collect();
            return Ok(Self { problem, turns: None, sizes, known });
        }
        let least = *problem.unknowns().start();
        ensure!(turns.is_none_or(|turns| turns >= least), "--turns must be at least {least}");
        let mut sizes = match saved_sizes {
            _ if !args.sizes.is_empty() => args.sizes.clone(),
            // They may come from a build with other limits.
            Some(sizes) => {
                sizes.into_iter().filter(|&size| judgeable(problem, size, turns).is_ok()).collect()
            }
            None => return Ok(Self { problem, turns, sizes: DEFAULT_SIZES.into(), known: vec![] }),
        };
        sizes.sort_unstable();
        sizes.dedup();
        ensure!(sizes.len() <= MOST_SIZES, "at most {MOST_SIZES} sizes are measured in one run");
        sizes.iter().try_for_each(|&size| judgeable(problem, size, turns))?;
        let known = sizes.iter().map(|&size| Ok(Input::of(&[case_of_size(problem, size, turns)?])));
        Ok(Self { problem, turns, known: known.collect::<anyhow::Result<_>>()?, sizes })
    }

    pub fn usual_turns(&self) -> u64 {
        self.turns.unwrap_or(USUAL_TURNS)
    }

    /// How many columns an input's label may take.
    pub fn width(&self) -> usize {
        let largest =
            self.sizes.iter().rev().flat_map(|&n| self.problem.cases_of(n, self.usual_turns()));
        let labels = largest.take(2).map(|case| case.to_string().len());
        labels.chain(self.known.iter().map(|input| prose::width(&input.label))).max().unwrap_or(0)
    }

    /// The input for the size with this index. One of the default sizes may move up a little.
    pub fn get(&self, index: usize) -> Option<Input> {
        let sizes = sumprod::contest::sizes_near(self.sizes[index]);
        let mut cases = sizes.flat_map(|size| openings(self.problem, size, self.usual_turns()));
        let search =
            || Some(Input::of(&[cases.find(|case| has_answer(case, &mut Solver::new()))?]));
        self.known.get(index).cloned().or_else(search)
    }
}

/// Refuses a size at once if no strategy could judge it.
fn judgeable(problem: Problem, size: u32, turns: Option<u64>) -> anyhow::Result<()> {
    let least = *problem.sizes().start();
    ensure!(size >= least, "the size {size} is too small; it must be at least {least}");
    let case = openings(problem, size, turns.unwrap_or(USUAL_TURNS)).next();
    let case = case.with_context(|| format!("the size {size} is too large for {problem}"))?;
    can_judge(&case, &Solver::new()).with_context(|| format!("cannot judge `{case}`"))
}

fn case_of_size(problem: Problem, size: u32, turns: Option<u64>) -> anyhow::Result<Case> {
    let solver = &mut Solver::new();
    // The turns below the usual ones come last, as they are a different kind of work.
    let usual_first = (USUAL_TURNS..=*problem.unknowns().end()).chain(problem.unknowns());
    let mut cases = usual_first.flat_map(|turns| openings(problem, size, turns));
    let Some(turns) = turns else {
        let found = cases.find(|case| has_answer(case, solver));
        return found.with_context(|| format!("no input of size {size} has an answer"));
    };
    if let Some(case) = openings(problem, size, turns).find(|case| has_answer(case, solver)) {
        return Ok(case);
    }
    bail!(
        "at size {size} the answer after {turns} turns is empty, so it would check nothing; \
         leave out --sizes or --turns, and they are chosen to fit"
    )
}

/// The cases with each player who may open. The sum player comes first, as in the library's
/// workloads.
fn openings(problem: Problem, size: u32, turns: u64) -> impl Iterator<Item = Case> {
    let mut cases = Vec::from_iter(problem.cases_of(size, turns));
    cases.sort_by_key(|case| case.question().game().first() != sumprod::Player::Sum);
    cases.into_iter()
}

fn has_answer(case: &Case, solver: &mut Solver) -> bool {
    can_judge(case, solver).is_ok()
        && solver.answer(&case.question()).is_ok_and(|pairs| !pairs.is_empty())
}
