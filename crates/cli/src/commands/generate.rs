//! `sumprod gen`.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use sumprod::Solver;
use sumprod_judge::{Case, Contest, Observer, Problem, Tests};
use sumprod_report::prose::counted;

use crate::judging::TestOptions;
use crate::meter::Meter;
use crate::options::contest;
use crate::output;
use crate::rules::RuleOptions;
use crate::test_files::{self, TestFiles};

/// A test's name is its number, with at least this many digits.
const FEWEST_DIGITS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = contest(), ignore_case = true)]
    contest: Contest,

    /// The folder to write NAME.in and NAME.out in; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Write sample/ and secret/ in that folder, with NAME.ans for answers, as Kattis wants
    #[arg(long)]
    kattis: bool,

    /// Replace the numbered tests that are there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    tests: TestOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

/// The tests that go in one folder.
struct Folder {
    path: PathBuf,
    /// That of the answers.
    extension: &'static str,
    tests: Vec<(TestFiles, Vec<Case>)>,
}

impl Folder {
    fn new(path: PathBuf, cases: &[Case], batch: usize, extension: &'static str) -> Self {
        let inputs = cases.chunks(batch).map(<[Case]>::to_vec);
        let digits = inputs.len().to_string().len().max(FEWEST_DIGITS);
        let files = (1..).map(|n| TestFiles::new(&path, &format!("{n:0digits$}"), extension));
        Self { tests: files.zip(inputs).collect(), path, extension }
    }

    /// The files there that are named as we name a test's, ascending.
    fn earlier_files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let is_ours = |path: &Path| {
            let (number, extension) = path.file_name()?.to_str()?.split_once('.')?;
            let is_number =
                number.len() >= FEWEST_DIGITS && number.bytes().all(|b| b.is_ascii_digit());
            Some(is_number && ["in", self.extension].contains(&extension))
        };
        let entries = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", self.path.display()))?,
        };
        let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
        paths.retain(|path| is_ours(path) == Some(true));
        paths.sort();
        Ok(paths)
    }

    /// Removes the earlier tests that the new ones have not replaced.
    fn remove_stale_files(&self) -> anyhow::Result<()> {
        let new = self.tests.iter().flat_map(|(files, _)| [&files.input, &files.answers]);
        let new = HashSet::<&PathBuf>::from_iter(new);
        for path in self.earlier_files()?.iter().filter(|path| !new.contains(path)) {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let meter = Meter::new();
    let problem = args.tests.with_ranges(args.rules.problem(args.contest)?);
    let tests = Tests::choose(&problem, args.tests.selection(), &meter)?;
    let folders = if args.kattis {
        kattis_folders(&args.out, &problem, &tests)
    } else {
        vec![Folder::new(args.out.clone(), tests.cases(), tests.batch(), "out")]
    };
    if !args.force {
        for folder in &folders {
            if let Some(taken) = folder.earlier_files()?.first() {
                bail!("{} exists, so nothing was written; --force replaces it", taken.display());
            }
        }
    }

    let all = Vec::from_iter(folders.iter().flat_map(|folder| &folder.tests));
    meter.begin("writing tests", all.len() as u64);
    let mut solver = Solver::new();
    for folder in &folders {
        test_files::make_folder(&folder.path)?;
        for (files, cases) in &folder.tests {
            files.save(cases, &mut solver)?;
            meter.advance(1);
        }
        folder.remove_stale_files()?;
    }
    drop(meter);

    let cases = counted(all.iter().map(|(_, cases)| cases.len()).sum(), "case");
    let (files, folder) =
        (counted(all.len(), "test"), output::printable(&args.out.to_string_lossy()));
    let operands = if args.kattis { "--kattis INPUT ANSWER FEEDBACK_DIR" } else { "INPUT OUTPUT" };
    let mut out = io::stdout();
    writeln!(out, "Wrote {files} of {problem} in {folder}: {cases}, {}.", tests.coverage())?;
    Ok(writeln!(out, "Their checker is:\n    sumprod check {problem} {operands}")?)
}

fn kattis_folders(out: &Path, problem: &Problem, tests: &Tests) -> Vec<Folder> {
    let mut samples = Vec::from_iter(problem.samples());
    if samples.is_empty() {
        samples.push(tests.least());
    }
    let mut secret = tests.cases().to_vec();
    // A package needs secret tests, even if the ranges hold nothing but a sample.
    if secret.iter().any(|case| !samples.contains(case)) {
        secret.retain(|case| !samples.contains(case));
    }
    vec![
        Folder::new(out.join("sample"), &samples, 1, "ans"),
        Folder::new(out.join("secret"), &secret, tests.batch(), "ans"),
    ]
}
