//! Chooses what to measure on. Every input has an answer that is not empty, since a wrong program
//! finds an empty one as easily as a right one.
//!
//! Whatever the user left open is moved to get such an answer: the size, or else the turns.

use anyhow::{Context, bail, ensure};
use sumprod::Solver;
use sumprod_judge::{Case, Problem, can_judge};

use super::Args;
use super::baseline::Baseline;
use super::entrant::Entrant;

/// The sizes lie closest where quadratic and cubic programs pass from milliseconds to seconds.
const LADDER: [u32; 23] = [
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

/// Reads a size. `1e6` and `1_000_000` are a million.
pub fn size(text: &str) -> Result<u32, String> {
    let number = text.trim().replace('_', "");
    if number.starts_with('0') && number.len() > 1 {
        return Err("commas part the sizes, so write each without thousands separators".into());
    }
    let number = number.parse::<f64>().ok().filter(|n| f64::from(*n as u32) == *n);
    number.map(|n| n as u32).ok_or(format!("expected a whole number up to {}", u32::MAX))
}

pub struct Inputs {
    problem: Problem,
    turns: Option<u64>,
    sizes: Vec<u32>,
    /// A case for each size. On the ladder, each is looked for only once a program gets that far.
    cases: Option<Vec<Case>>,
}

impl Inputs {
    /// # Errors
    ///
    /// If an input that the user asked for cannot be judged, or has an empty answer.
    pub fn plan(
        args: &Args,
        entrants: &[Entrant],
        baseline: Option<&Baseline>,
    ) -> anyhow::Result<Self> {
        let problem = args.problem;
        let turns = args.turns.or(baseline.and_then(Baseline::turns));
        let least = *problem.unknowns().start();
        ensure!(turns.is_none_or(|turns| turns >= least), "--turns must be at least {least}");

        let mut sizes = match baseline {
            _ if !args.sizes.is_empty() => args.sizes.clone(),
            Some(baseline) => {
                // It may come from a build with other limits.
                let mut sizes = baseline.sizes(entrants);
                sizes.retain(|&size| judgeable(problem, size, turns).is_ok());
                sizes
            }
            None => return Ok(Self { problem, turns, sizes: LADDER.to_vec(), cases: None }),
        };
        sizes.sort_unstable();
        sizes.dedup();
        ensure!(sizes.len() <= MOST_SIZES, "at most {MOST_SIZES} sizes are measured in one run");
        sizes.iter().try_for_each(|&size| judgeable(problem, size, turns))?;
        let cases = sizes.iter().map(|&size| case_of_size(problem, size, turns));
        let cases = Some(cases.collect::<anyhow::Result<_>>()?);
        Ok(Self { problem, turns, sizes, cases })
    }

    /// The count of "I don't know"s, if it was not left open.
    pub fn turns(&self) -> Option<u64> {
        self.turns
    }

    fn usual_turns(&self) -> u64 {
        self.turns.unwrap_or(USUAL_TURNS)
    }

    /// Ascending.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The cases, if they are known before any is measured.
    pub fn cases(&self) -> Option<&[Case]> {
        self.cases.as_deref()
    }

    /// How many characters an input may take.
    pub fn width(&self) -> usize {
        let turns = self.usual_turns();
        let largest = self.sizes.iter().rev().flat_map(|&n| self.problem.cases_of(n, turns));
        let cases = largest.take(2).chain(self.cases().unwrap_or_default().iter().copied());
        cases.map(|case| case.to_string().len()).max().unwrap_or(0)
    }

    /// The case for one of the [`Self::sizes`]. One from the ladder may be up to a quarter larger.
    pub fn case_near(&self, size: u32) -> Option<Case> {
        if let Some(cases) = self.cases() {
            return cases.iter().copied().find(|case| case.size() == size);
        }
        let sizes = sumprod::contest::sizes_near(size);
        let mut cases = sizes.flat_map(|size| openings(self.problem, size, self.usual_turns()));
        cases.find(|case| has_answer(case, &mut Solver::new()))
    }

    /// Why nothing was measured.
    pub fn why_none(&self) -> String {
        let turns = self.usual_turns();
        format!("no input was found that has an answer after {turns} turns; lower --turns")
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
