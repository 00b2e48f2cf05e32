//! `sumprod check`, under testlib's conventions or the ICPC's.

mod arguments;
mod report;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
pub use arguments::for_clap;
pub use report::FAILED;
use sumprod::Solver;
use sumprod_judge::{Contest, can_judge, check};
use sumprod_report::prose;

use self::report::{CheckerReport, ResultKind};
use crate::options::contest;
use crate::rules::RuleOptions;
use crate::{files, input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = contest(), ignore_case = true)]
    contest: Contest,

    /// INPUT OUTPUT [ANSWER [REPORT]], or with --kattis INPUT ANSWER FEEDBACK_DIR
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Act as an ICPC output validator: judge standard input, and exit with 42 (accepted) or 43
    #[arg(long)]
    kattis: bool,

    /// Write REPORT as XML; testlib's spelling -appes works too
    #[arg(long)]
    appes: bool,

    /// Accepted for compatibility with testlib, and ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    testset: Option<String>,

    /// Accepted for compatibility with testlib, and ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    group: Option<String>,

    #[command(flatten)]
    rules: RuleOptions,
}

/// The part that each file plays. With no `output` file, standard input is judged.
struct Files<'a> {
    input: &'a Path,
    output: Option<&'a Path>,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
}

pub fn run(args: &Args) -> ExitCode {
    let verdict = judge_and_report(args).unwrap_or_else(|error| CheckerReport::failed(&error));
    output::report(verdict.line());
    ExitCode::from(if args.kattis { verdict.kattis_status() } else { verdict.testlib_status() })
}

/// An error is one that no report can tell of.
fn judge_and_report(args: &Args) -> anyhow::Result<CheckerReport> {
    let parts = parts(args)?;
    parts.report.as_deref().map(files::ensure_writable).transpose()?;
    let verdict = judge(args, &parts).unwrap_or_else(|error| CheckerReport::failed(&error));
    if let Some(path) = &parts.report {
        files::write(path, if args.appes { verdict.xml() } else { verdict.line() } + "\n")?;
    }
    Ok(verdict)
}

fn parts(args: &Args) -> anyhow::Result<Files<'_>> {
    let files = match (args.kattis, &args.files[..]) {
        (true, [input, answer, feedback, ..]) => {
            let report = Some(feedback.join("judgemessage.txt"));
            Files { input, output: None, answer: Some(answer), report }
        }
        (true, _) => bail!("expected INPUT ANSWER FEEDBACK_DIR"),
        (false, [input, output, rest @ ..]) if rest.len() <= 2 => {
            let (answer, report) = (rest.first().map(PathBuf::as_path), rest.get(1).cloned());
            Files { input, output: Some(output), answer, report }
        }
        (false, _) => bail!("expected INPUT OUTPUT [ANSWER [REPORT]]"),
    };
    if let Some(report) = files.report.as_ref().filter(|report| report.exists()) {
        let mut read = [Some(files.input), files.output, files.answer].into_iter().flatten();
        let is_read = read.any(|path| files::would_replace(report, path));
        ensure!(!is_read, "the report would overwrite {}, which is being judged", report.display());
    }
    Ok(files)
}

fn judge(args: &Args, files: &Files) -> anyhow::Result<CheckerReport> {
    let cases = input::read_all(&args.rules.problem(args.contest)?, Some(files.input))?;
    let solver = &mut Solver::new();
    let judging = |path: &Path| format!("cannot judge {}", path.display());
    cases
        .iter()
        .try_for_each(|case| can_judge(case, solver))
        .with_context(|| judging(files.input))?;
    if let Some(path) = files.answer {
        let answer = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let rejection = check(&cases, answer, solver).with_context(|| judging(path))?;
        // A Kattis problem with a validator of its own may leave its answer files empty.
        if let Some(rejection) = rejection.filter(|found| !(args.kattis && found.is_blank)) {
            bail!("the jury's answer {} is wrong: {rejection}", path.display());
        }
    }
    let output: Box<dyn Read> = match files.output.filter(|&path| path != "-") {
        None => Box::new(io::stdin()),
        Some(path) => match File::open(path) {
            Ok(file) => Box::new(file),
            // As in testlib, a program that wrote no file is the one at fault.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let message = format!("there is no file {}", path.display());
                return Ok(CheckerReport { outcome: ResultKind::Malformed, message });
            }
            Err(error) => bail!("cannot open {}: {error}", path.display()),
        },
    };
    let name = files.output.unwrap_or(Path::new("-"));
    let (outcome, message) = match check(&cases, output, solver).with_context(|| judging(name))? {
        None => (ResultKind::Accepted, prose::counted(cases.len(), "case")),
        Some(rejection) if rejection.is_malformed => (ResultKind::Malformed, rejection.to_string()),
        Some(rejection) => (ResultKind::Wrong, rejection.to_string()),
    };
    Ok(CheckerReport { outcome, message })
}
