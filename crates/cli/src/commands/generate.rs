//! `sumprod gen`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use sumprod::Solver;
use sumprod_judge::{Case, Problem};
use sumprod_report::prose::counted;

use crate::files::Existing;
use crate::meter::Meter;
use crate::options::problem;
use crate::output;
use crate::suite::{self, SuiteOptions};

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = problem(), ignore_case = true)]
    problem: Problem,

    /// The folder to write NAME.in and NAME.out in; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Write sample/ and secret/ in that folder, with NAME.ans for answers, as Kattis wants
    #[arg(long)]
    kattis: bool,

    /// Overwrite files of the same names
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    suite: SuiteOptions,
}

/// The tests that go in one folder.
struct Folder<'a> {
    path: PathBuf,
    /// The files of each test, and its cases.
    tests: Vec<([PathBuf; 2], &'a [Case])>,
}

impl<'a> Folder<'a> {
    fn new(path: PathBuf, cases: &'a [Case], batch: usize, extension: &str) -> Self {
        let batches = cases.chunks(batch);
        // The width seldom varies, so a second set collides with the first and is not mixed in.
        let digits = batches.len().to_string().len().max(3);
        let files = (1..).map(|i| suite::test_files(&path, &format!("{i:0digits$}"), extension));
        Self { tests: files.zip(batches).collect(), path }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let meter = Meter::new();
    let (_, mut cases) = args.suite.choose(args.problem, &meter)?;
    let batch = args.suite.batch.map_or(args.problem.cases_per_test(), usize::from);
    let samples = Vec::from_iter(args.problem.samples());
    let folders = if args.kattis {
        // A package needs secret tests, even if the ranges hold nothing but a sample.
        if cases.iter().any(|case| !samples.contains(case)) {
            cases.retain(|case| !samples.contains(case));
        }
        vec![
            Folder::new(args.out.join("sample"), &samples, 1, "ans"),
            Folder::new(args.out.join("secret"), &cases, batch, "ans"),
        ]
    } else {
        vec![Folder::new(args.out.clone(), &cases, batch, "out")]
    };
    let tests = Vec::from_iter(folders.iter().flat_map(|folder| &folder.tests));

    let mut paths = tests.iter().flat_map(|(files, _)| files);
    if let Some(taken) = paths.find(|path| !args.force && suite::is_taken(path)) {
        bail!("{} exists, so nothing was written; --force overwrites it", taken.display());
    }
    folders.iter().try_for_each(|folder| suite::make_folder(&folder.path))?;
    let existing = if args.force { Existing::Replace } else { Existing::Refuse };
    let mut solver = Solver::new();
    meter.progress().begin(tests.len() as u64);
    for (files, cases) in &tests {
        meter.during(files[0].display(), || suite::save(files, cases, existing, &mut solver))?;
        meter.progress().advance(1);
    }
    drop(meter);

    for Folder { path, tests } in &folders {
        if let others @ 1.. = inputs_in(path)?.saturating_sub(tests.len()) {
            let others = counted(others, "other test");
            output::report(format_args!("note: {} also holds {others}", path.display()));
        }
    }
    let cases = counted(tests.iter().map(|(_, cases)| cases.len()).sum(), "case");
    let (tests, folder) =
        (counted(tests.len(), "test"), output::printable(&args.out.to_string_lossy()));
    Ok(writeln!(io::stdout(), "Wrote {tests}, with {cases} in all, in {folder}")?)
}

fn inputs_in(folder: &Path) -> io::Result<usize> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "in")).count())
}
