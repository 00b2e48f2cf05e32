//! What `stress` shares with `gen` and `bench`: choosing inputs, running a program on them, and saving
//! them with their answers.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sumprod::Solver;
use sumprod_judge::{Case, CheckError, Failure, Problem, Scope, Stress, Suite};

use crate::files::{self, Existing};
use crate::meter::Meter;
use crate::options::range;
use crate::process::Runner;

const SEED: u64 = 1;
const CASES: u32 = 300;

#[derive(clap::Args)]
#[command(next_help_heading = "Inputs")]
pub struct SuiteOptions {
    /// The same seed gives the same inputs
    #[arg(long, default_value_t = SEED)]
    pub seed: u64,

    /// How many cases, at most
    #[arg(long, value_name = "COUNT", default_value_t = CASES, value_parser = clap::value_parser!(u32).range(1..=Scope::MOST_CASES as i64))]
    cases: u32,

    /// Take every legal input
    #[arg(long, conflicts_with = "cases")]
    all: bool,

    /// The range of sizes: UVa's N or BJOI's s [default: the contest's]
    #[arg(long, value_name = "A..B", value_parser = range::<u32>)]
    size: Option<RangeInclusive<u32>>,

    /// The range for the number of "I don't know"s: UVa's M or BJOI's t [default: the contest's]
    #[arg(long, value_name = "A..B", value_parser = range::<u64>)]
    turns: Option<RangeInclusive<u64>>,

    /// Put this many cases in each input, to catch state that is not reset [default: 1; for
    /// `gen uva`, 10]
    #[arg(long, value_name = "K")]
    pub batch: Option<NonZeroUsize>,
}

impl SuiteOptions {
    /// What a command line with none of these options gives.
    pub const DEFAULT: Self =
        Self { seed: SEED, cases: CASES, all: false, size: None, turns: None, batch: None };

    pub fn choose(&self, problem: Problem, meter: &Meter) -> anyhow::Result<(Suite, Vec<Case>)> {
        let mut scope = Scope::new(problem);
        scope.sizes = self.size.clone().unwrap_or(scope.sizes);
        scope.unknowns = self.turns.clone().unwrap_or(scope.unknowns);
        (scope.seed, scope.count) = (self.seed, (!self.all).then_some(self.cases as usize));
        ensure!(
            !self.all || scope.can_list_all(),
            "--all takes ranges of up to {} inputs; narrow them, or use --cases",
            Scope::MOST_CASES
        );
        let survey = || Suite::survey(&scope, &mut Solver::new(), meter.progress());
        let suite = meter.during("choosing inputs", survey)?;
        let cases = suite.cases();
        let rule = problem.rule_for_tests();
        ensure!(!cases.is_empty(), "no legal {problem} input was found in these ranges; {rule}");
        Ok((suite, cases))
    }
}

/// Runs a program on `inputs` up to its first failure. Also tells how many cases passed before that.
pub fn first_failure(
    stress: &mut Stress<Runner>,
    inputs: &[&[Case]],
    name: &str,
    meter: &Meter,
) -> Result<(usize, Option<Failure>), CheckError> {
    let (mut passed, total) = (0, inputs.iter().map(|input| input.len()).sum::<usize>());
    meter.progress().begin(total as u64);
    for input in inputs {
        let label = format!("{name} has passed {passed} of {total} cases");
        if let Some(failure) = meter.during(label, || stress.attempt(input))? {
            return Ok((passed, Some(failure)));
        }
        passed += input.len();
        meter.progress().advance(input.len() as u64);
    }
    Ok((passed, None))
}

pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The two files of a test: its input, and its answers with this extension.
pub fn test_files(folder: &Path, name: &str, extension: &str) -> [PathBuf; 2] {
    ["in", extension].map(|extension| folder.join(format!("{name}.{extension}")))
}

/// Writes an input and its answers.
pub fn save(
    [input, output]: &[PathBuf; 2],
    cases: &[Case],
    existing: Existing,
    solver: &mut Solver,
) -> anyhow::Result<()> {
    let mut answers = Vec::new();
    for case in cases {
        case.answer(solver)?.write(&mut answers)?;
    }
    // Tools find a test by its input, so that comes last.
    files::write_together(&[(output, &answers), (input, Case::input(cases).as_bytes())], existing)
}
