//! `sumprod bench`.
//!
//! | Module | Job |
//! |---|---|
//! | `options`, `subject` | The command line, and the programs that it names |
//! | `text`, `export`, `chart` | Every output, made from a record alone |

mod chart;
mod export;
mod options;
mod subject;
mod text;

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
pub use options::Args;
use sumprod_judge::bench::{
    Baseline, Bench, Ending, Entrant, Input, Inputs, Machine, ProgramResults, Record, Request,
    ThisMachine,
};
use sumprod_judge::process::{Process, Supervisors};
use sumprod_judge::{Contest, Problem, Selection};

use self::subject::Subject;
use crate::interrupt::Deferred;
use crate::meter::Meter;
use crate::{files, input, output};

/// Makes the text of one file.
type Format = fn(&Record) -> anyhow::Result<String>;

/// A file to write.
type Output<'a> = (&'a Path, Format);

pub fn run(args: &Args, threads: Option<NonZeroUsize>) -> anyhow::Result<ExitCode> {
    if let Some(path) = &args.load {
        let outputs = outputs(args, &[])?;
        return conclude(args, &read_record(path, args.contest)?, None, &outputs);
    }
    let problem = args.rules.problem(args.contest.context("name a contest")?)?;
    let subjects = Subject::all(problem.rules(), args, threads)?;
    let outputs = outputs(args, &subjects)?;
    let baseline = args.baseline.as_deref().map(|path| read_baseline(path, args)).transpose()?;
    let record = measure(problem, args, &subjects, baseline.as_ref(), threads)?;
    conclude(args, &record, baseline.as_ref(), &outputs)
}

fn measure(
    problem: Problem,
    args: &Args,
    subjects: &[Subject],
    baseline: Option<&Baseline>,
    threads: Option<NonZeroUsize>,
) -> anyhow::Result<Record> {
    let meter = Meter::new();
    let saved = baseline.map(|baseline| &baseline.record);
    let (problem, selection) = tests(problem, args, saved);
    let judge = args.limits.judge(problem, selection, &meter)?;

    // It is dropped last, once the supervisors have ended.
    let _deferred;
    let supervisors = Supervisors::default();
    let programs =
        Vec::from_iter(subjects.iter().map(|one| Process::new(&one.launch, &supervisors)));
    let entrants = Vec::from_iter(subjects.iter().zip(&programs).map(|(subject, program)| {
        Entrant { name: subject.name.clone(), program, strategy: subject.strategy }
    }));
    let request = request(&judge.problem, args, baseline.map(|old| old.sizes(&entrants)))?;
    let turns = args.turns.or(saved.and_then(|saved| saved.turns));
    let inputs = Inputs::plan(&judge.problem, request, turns)?;

    _deferred = Deferred::begin()?;
    let bench = Bench {
        judge: &judge,
        inputs: &inputs,
        runs: args.runs.and_then(|runs| NonZeroUsize::new(runs.into())),
        baseline,
        machine: Machine::this(threads),
        conditions: &ThisMachine,
        observer: &meter,
    };
    let (record, ending) = bench.run(&entrants)?;
    drop(meter);
    if ending == Ending::Interrupted {
        show(args, &record, None)?;
        let (judged, all) = (record.programs.len(), entrants.len());
        output::report(format_args!(
            "Interrupted with {judged} of {all} programs judged, so no file was written."
        ));
    }
    Ok(record)
}

/// What decides the judge's tests. What the command line leaves open is as it was in `saved` results.
fn tests(problem: Problem, args: &Args, saved: Option<&Record>) -> (Problem, Selection) {
    let saved = saved.and_then(|saved| Some((saved.tests?.sizes, saved.batch?)));
    let sizes = args.size.clone().or(saved.map(|([least, greatest], _)| least..=greatest));
    let sizes = sizes.unwrap_or(problem.sizes());
    let batch = args.batch.or(saved.and_then(|(_, batch)| NonZeroUsize::new(batch)));
    (problem.with_sizes(sizes), Selection { batch, ..Selection::default() })
}

fn request(
    problem: &Problem,
    args: &Args,
    saved_sizes: Option<Vec<u32>>,
) -> anyhow::Result<Request> {
    let read = |path: &Path| {
        let cases = input::read_all(problem, Some(path))?;
        let name = output::printable(&path.file_name().unwrap_or_default().to_string_lossy());
        Input::of_file(&name, cases).with_context(|| path.display().to_string())
    };
    Ok(if !args.input.is_empty() {
        Request::Files(args.input.iter().map(|path| read(path)).collect::<anyhow::Result<_>>()?)
    } else if !args.sizes.is_empty() {
        Request::Sizes(args.sizes.clone())
    } else {
        saved_sizes.map_or(Request::Growing, Request::Saved)
    })
}

/// Reads saved results, which must be for `contest` if that is given.
fn read_record(path: &Path, contest: Option<Contest>) -> anyhow::Result<Record> {
    let (name, file) = input::open(Some(path))?;
    let record =
        Record::read(file).with_context(|| format!("cannot read the results in {name}"))?;
    match (&record.problem, contest) {
        (Some(other), Some(contest)) if other != contest.name() => {
            bail!("{name} holds results for {}, not {contest}", other.escape_debug())
        }
        _ => Ok(record),
    }
}

fn read_baseline(path: &Path, args: &Args) -> anyhow::Result<Baseline> {
    let (name, record) = (path.display().to_string(), read_record(path, args.contest)?);
    Ok(Baseline { name, record, threshold: args.threshold })
}

/// Shows the results, and then writes them. No file's failure costs another.
fn conclude(
    args: &Args,
    record: &Record,
    baseline: Option<&Baseline>,
    outputs: &[Output],
) -> anyhow::Result<ExitCode> {
    let status = show(args, record, baseline);
    let mut first_error = Ok(());
    for (path, format) in outputs {
        if args.baseline.as_ref().is_some_and(|old| must_keep(old, path, record)) {
            output::report(format_args!("{} is kept as it was.", path.display()));
        } else {
            first_error = first_error.and(format(record).and_then(|text| files::write(path, text)));
        }
    }
    first_error?;
    if let Some(baseline) = baseline.filter(|_| !record.has_fault()) {
        ensure!(record.has_comparison(), "no time could be compared with {}", baseline.name);
    }
    status
}

/// Results take the place of their baseline only if they were compared with it, and nothing has fallen behind.
fn must_keep(baseline: &Path, output: &Path, record: &Record) -> bool {
    let has_fallen_behind = record.programs.iter().any(ProgramResults::has_fallen_behind);
    files::would_replace(output, baseline) && (has_fallen_behind || !record.has_comparison())
}

fn show(args: &Args, record: &Record, baseline: Option<&Baseline>) -> anyhow::Result<ExitCode> {
    let text = if args.json {
        export::json(record)?
    } else {
        text::report(record, baseline.map(|baseline| &baseline.record))
    };
    let status = if record.has_fault() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    output::conclude(text.as_bytes(), status)
}

/// The files to write. Each can be written, and replaces nothing else that `args` name.
fn outputs<'a>(args: &'a Args, subjects: &[Subject]) -> anyhow::Result<Vec<Output<'a>>> {
    let all: [(_, _, Format); 4] = [
        ("--save", &args.save, export::json),
        ("--svg", &args.svg, chart::draw),
        ("--markdown", &args.markdown, |record| Ok(export::markdown(record))),
        ("--csv", &args.csv, |record| Ok(export::csv(record))),
    ];
    let programs = Vec::from_iter(subjects.iter().flat_map(|one| one.launch.named_files()));
    let mut outputs = Vec::new();
    for (option, path, format) in all {
        let Some(path) = path.as_deref() else { continue };
        files::ensure_writable(path)?;
        // New results may take the place of those that were read.
        let results = args.baseline.iter().chain(&args.load).filter(|_| option != "--save");
        let read = results.chain(&args.input).chain(&programs).map(|path| path.as_path());
        let mut others = read.chain(outputs.iter().map(|&(path, _)| path));
        if let Some(other) = others.find(|other| files::would_replace(path, other)) {
            bail!("{option} would replace {}, which is needed too", other.display());
        }
        outputs.push((path, format));
    }
    Ok(outputs)
}
