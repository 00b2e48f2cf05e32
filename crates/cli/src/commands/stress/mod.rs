//! `sumprod stress`.

mod report;

use std::ffi::OsString;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use sumprod::Solver;
use sumprod_judge::process::{FileNames, Launch, Process, Supervisors};
use sumprod_judge::{Case, Contest, Judge, Program, Verdict};

use self::report::Report;
use crate::interrupt::Deferred;
use crate::judging::{LimitOptions, TestOptions};
use crate::meter::Meter;
use crate::options::contest;
use crate::output;
use crate::rules::RuleOptions;
use crate::test_files::{self, TestFiles};

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = contest(), ignore_case = true)]
    contest: Contest,

    /// A source file in C, C++, Rust, Java, Python or JavaScript, or a program that needs no arguments
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// A program or a source file, and its arguments. It is run without a shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// The input and output files that the program opens. Each run then gets a new, empty folder.
    /// `-` means standard input or output
    #[arg(long, value_name = "IN,OUT", allow_hyphen_values = true)]
    files: Option<FileNames>,

    /// Save a failing input and its answer in this folder, as failure-N.in and failure-N.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    tests: TestOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let files = args.files.clone().unwrap_or_default();
    let launch = match &args.file {
        Some(file) => Launch::of_file(file, files)?,
        None => Launch::new(args.command.clone(), files)?,
    };
    let meter = Meter::new();
    let problem = args.tests.with_ranges(args.rules.problem(args.contest)?);
    let judge = args.limits.judge(problem, args.tests.selection(), &meter)?;
    // An interrupt still shows how far the program got, or the failure that was being shrunk.
    let _deferred = Deferred::begin()?;
    let (verdict, standard) = judge_program(&judge, &launch, meter)?;

    // A failure that cannot be saved is shown too.
    let saved = match (&verdict, &args.save) {
        (Verdict::Rejected { failure, .. }, Some(folder)) => save(folder, &failure.cases).map(Some),
        _ => Ok(None),
    };
    let report = Report {
        judge: &judge,
        seed: args.tests.seed,
        standard: standard.as_deref(),
        verdict: &verdict,
        saved: saved.as_ref().ok().and_then(Option::as_ref),
    };
    let text = if args.json {
        format!("{}\n", report.json())
    } else {
        output::printable_lines(&report.to_string())
    };
    let is_accepted = matches!(verdict, Verdict::Accepted(_));
    let status = if is_accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    output::print(text)?;
    saved.map(|_| status)
}

/// The verdict, and the standard of the build if it is not ours.
fn judge_program(
    judge: &Judge,
    launch: &Launch,
    meter: Meter,
) -> anyhow::Result<(Verdict, Option<String>)> {
    let supervisors = Supervisors::default();
    let program = Process::all(&[launch], &supervisors, judge, &meter)?.remove(0);
    let verdict = judge.judge("the program", &program, &meter)?;
    Ok((verdict, program.other_standard().map(str::to_owned)))
}

/// Saves a failing input and its answer under the first free name.
fn save(folder: &Path, cases: &[Case]) -> anyhow::Result<TestFiles> {
    test_files::make_folder(folder)?;
    for number in 1.. {
        let files = TestFiles::new(folder, &format!("failure-{number}"), "out");
        if files.input.symlink_metadata().is_ok() {
            continue;
        }
        // To make one of the files keeps another `stress` from taking the same name.
        match File::create_new(&files.answers) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            made => drop(made.with_context(|| format!("cannot write in {}", folder.display()))?),
        }
        files.save(cases, &mut Solver::new())?;
        return Ok(files);
    }
    anyhow::bail!("every name is taken")
}
