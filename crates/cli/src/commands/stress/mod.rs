//! `sumprod stress`.

mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use sumprod::Solver;
use sumprod_judge::{Case, Problem, Stress, Suite};

use self::report::{FailureReport, StressResult};
use crate::files::Existing;
use crate::interrupt::Deferred;
use crate::meter::Meter;
use crate::options::{megabytes, problem, seconds};
use crate::output;
use crate::process::{FileNames, Launch, Limits, Runner};
use crate::suite::{self, SuiteOptions};

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = problem(), ignore_case = true)]
    problem: Problem,

    /// The program and its arguments. It is run without a shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// The input and output files that the program opens. Each run then gets a new, empty folder.
    /// `-` means standard input or output
    #[arg(long, value_name = "IN,OUT", allow_hyphen_values = true)]
    files: Option<FileNames>,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,

    /// How much memory one run may use at its peak [default: no limit]
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    memory_limit: Option<u64>,

    /// Save a failing input and its answer in this folder, as failure-N.in and failure-N.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    suite: SuiteOptions,
}

impl Args {
    fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: self.memory_limit }
    }
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let launch = Launch::new(args.command.clone(), args.files.clone().unwrap_or_default())?;
    let runner = Runner::new(&launch, args.limits())?;
    let meter = Meter::new();
    let (suite, cases) = args.suite.choose(args.problem, &meter)?;
    // An interrupt during shrinking still shows the failure that was found.
    let _deferred = Deferred::begin()?;
    let outcome = search(args, &launch, runner, &suite, &cases, &meter);
    drop(meter);
    let mut outcome = outcome?;

    // So does a failure that cannot be saved.
    let saving = outcome.failed.as_mut().zip(args.save.as_ref()).map(|(failed, folder)| {
        save(folder, &failed.cases).map(|files| failed.saved = Some(files))
    });
    let text = if args.json {
        format!("{}\n", report::json(&outcome, args))
    } else {
        output::printable_lines(&report::text(&outcome, args)?)
    };
    let status = if outcome.failed.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    output::conclude(text.as_bytes(), status).and(saving.transpose().map(|_| status))
}

/// Runs the program on `cases` up to the first failure, and shrinks that.
fn search(
    args: &Args,
    launch: &Launch,
    runner: Runner,
    suite: &Suite,
    cases: &[Case],
    meter: &Meter,
) -> anyhow::Result<StressResult> {
    let mut stress = Stress::new(runner, Solver::new());
    let inputs = Vec::from_iter(cases.chunks(args.suite.batch.map_or(1, usize::from)));
    let (passed, failure) = suite::first_failure(&mut stress, &inputs, "the program", meter)?;
    let shrunk = meter.during("shrinking a failure", || failure.map(|f| stress.shrink(f, suite)));
    let failed =
        shrunk.map(|failure| FailureReport::new(failure, passed, args, launch)).transpose()?;
    Ok(StressResult { cases: cases.len(), passed, worst: stress.into_program().worst, failed })
}

/// Saves a failing input and its answer under the first free name.
fn save(folder: &Path, cases: &[Case]) -> anyhow::Result<[PathBuf; 2]> {
    suite::make_folder(folder)?;
    let mut names =
        (1..u32::MAX).map(|n| suite::test_files(folder, &format!("failure-{n}"), "out"));
    let free = names.find(|test| !test.iter().any(|file| suite::is_taken(file)));
    let test = free.context("every name is taken")?;
    suite::save(&test, cases, Existing::Refuse, &mut Solver::new())?;
    Ok(test)
}
