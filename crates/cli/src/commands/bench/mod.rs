//! `sumprod bench`.
//!
//! | Module | Job |
//! |---|---|
//! | `options`, `subject` | The command line, and the programs that it names |
//! | `names`, `text`, `changes`, `export`, `chart` | Every output, made from the results alone |

mod changes;
mod chart;
mod export;
mod names;
mod options;
mod subject;
mod text;

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
pub use options::Args;
use sumprod::timing::Trend;
use sumprod_judge::bench::{
    self, Baseline, Bench, Contestant, Input, Inputs, Machine, Request, Results,
};
use sumprod_judge::process::{Process, Supervisors};
use sumprod_judge::{Contest, Judge, Problem, Selection};

use self::options::Size;
use self::subject::Subject;
use crate::interrupt::{self, Deferred};
use crate::meter::Meter;
use crate::{files, input, output};

/// Makes the text of one file.
type Format = fn(&Results) -> anyhow::Result<String>;

/// A file to write.
type Output<'a> = (&'a Path, Format);

pub fn run(args: &Args, threads: Option<NonZeroUsize>) -> anyhow::Result<ExitCode> {
    if let Some(path) = &args.load {
        let outputs = outputs(args, &[])?;
        let results = read_results(path, args.contest)?;
        let shown = if args.json { results.to_json() } else { text::whole(&results) };
        return conclude(&results, None, &outputs, output::print(shown));
    }
    let problem = args.rules.problem(args.contest.context("name a contest")?)?;
    let subjects = Subject::all(problem.rules(), args, threads)?;
    let outputs = outputs(args, &subjects)?;
    let baseline = args.baseline.as_deref().map(|path| read_baseline(path, args)).transpose()?;
    let saved = baseline.as_ref().map(|baseline| &baseline.results);

    let meter = Meter::new();
    let (problem, selection) = tests(problem, args, saved);
    let judge = args.limits.judge(problem, selection, &meter)?;
    let request = request(&judge.problem, args, baseline.as_ref())?;
    let turns = args.turns.or(saved.and_then(|saved| saved.turns));
    let inputs = Inputs::plan(&judge.problem, request, turns)?;
    let plan = Plan { args, judge, inputs, subjects, baseline, threads };

    // An interrupt still shows the results so far. It then ends this process, before any file is written.
    let deferred = Deferred::begin()?;
    let (results, shown) = plan.measure_and_show(meter)?;
    if interrupt::is_pending() {
        let (judged, all) = (results.rows.len(), plan.subjects.len());
        output::report(format_args!(
            "Interrupted with {judged} of {all} programs judged, so no file was written."
        ));
    }
    drop(deferred);
    let baseline = plan.baseline.as_ref().zip(args.baseline.as_deref());
    conclude(&results, baseline, &outputs, shown)
}

/// A benchmark that is ready to run.
struct Plan<'a> {
    args: &'a Args,
    judge: Judge,
    inputs: Inputs,
    subjects: Vec<Subject>,
    baseline: Option<Baseline>,
    threads: Option<NonZeroUsize>,
}

impl Plan<'_> {
    /// Gives the results, and whether they could be shown. The ranking is shown as soon as it is known.
    fn measure_and_show(&self, meter: Meter) -> anyhow::Result<(Results, io::Result<()>)> {
        let supervisors = Supervisors::default();
        let launches: Vec<_> = self.subjects.iter().map(|subject| &subject.launch).collect();
        let programs = Process::all(&launches, &supervisors, &self.judge, &meter)?;
        let mut contestants = Vec::new();
        for (subject, program) in self.subjects.iter().zip(&programs) {
            contestants.push(Contestant {
                name: subject.name.clone(),
                program,
                strategy: subject.strategy,
            });
        }
        let bench = Bench {
            judge: &self.judge,
            contestants: &contestants,
            inputs: &self.inputs,
            runs: self.args.runs.and_then(|runs| NonZeroUsize::new(runs.into())),
            baseline: self.baseline.as_ref(),
            is_to_be_saved: self.args.save.is_some(),
            machine: Machine::this(self.threads),
            yardstick: &bench::yardstick,
            pause: &std::thread::sleep,
            observer: &meter,
        };

        let mut results = bench.rank()?;
        let ranking = text::ranking(&results);
        let shown = if self.args.json { Ok(()) } else { meter.aside(|| output::print(&ranking)) };
        bench.measure_growth(&mut results)?;
        bench.compare_with_baseline(&mut results)?;
        drop(meter);
        let rest = if self.args.json {
            results.to_json()
        } else {
            text::after_the_ranking(&results, &ranking, self.baseline.as_ref())
        };
        Ok((results, shown.and(output::print(rest))))
    }
}

/// What decides the judge's tests. What the command line leaves open is as it was in `saved` results.
fn tests(problem: Problem, args: &Args, saved: Option<&Results>) -> (Problem, Selection) {
    let saved = saved.map(|saved| (saved.tests.sizes, saved.batch));
    let sizes = args.size.clone().or(saved.map(|([least, greatest], _)| least..=greatest));
    let sizes = sizes.unwrap_or(problem.sizes());
    let batch = args.batch.or(saved.and_then(|(_, batch)| NonZeroUsize::new(batch)));
    (problem.with_sizes(sizes), Selection { batch, ..Selection::default() })
}

fn request(problem: &Problem, args: &Args, baseline: Option<&Baseline>) -> anyhow::Result<Request> {
    let read = |path: &Path| {
        let cases = input::read_all(problem, Some(path))?;
        let name = output::printable(&path.file_name().unwrap_or_default().to_string_lossy());
        Input::of_file(&name, cases).with_context(|| path.display().to_string())
    };
    Ok(if !args.input.is_empty() {
        Request::Files(args.input.iter().map(|path| read(path)).collect::<anyhow::Result<_>>()?)
    } else if !args.sizes.is_empty() {
        let sizes: Vec<u32> = args.sizes.iter().filter_map(Size::number).collect();
        ensure!(
            sizes.is_empty() || sizes.len() == args.sizes.len(),
            "--sizes none cannot go with a size"
        );
        Request::Sizes(sizes)
    } else {
        baseline.map_or(Request::Growing, |baseline| Request::Saved(baseline.sizes()))
    })
}

/// Reads saved results, which must be for `contest` if that is given.
fn read_results(path: &Path, contest: Option<Contest>) -> anyhow::Result<Results> {
    let (name, file) = input::open(Some(path))?;
    let results =
        Results::read(file).with_context(|| format!("cannot read the results in {name}"))?;
    if let Some(contest) = contest {
        ensure!(
            results.contest == contest,
            "{name} holds results for {}, not {contest}",
            results.contest
        );
    }
    Ok(results)
}

fn read_baseline(path: &Path, args: &Args) -> anyhow::Result<Baseline> {
    let (name, results) = (path.display().to_string(), read_results(path, args.contest)?);
    let is_to_be_replaced = args.save.as_ref().is_some_and(|save| files::would_replace(save, path));
    Ok(Baseline { name, results, threshold: args.threshold, is_to_be_replaced })
}

/// Writes the files, and gives the status. No failure to show the results or to write a file costs another file.
fn conclude(
    results: &Results,
    baseline: Option<(&Baseline, &Path)>,
    outputs: &[Output],
    shown: io::Result<()>,
) -> anyhow::Result<ExitCode> {
    let mut first_error = shown.map_err(anyhow::Error::from);
    let kept = baseline.filter(|(baseline, _)| !baseline.is_matched_by(results));
    for &(path, format) in outputs {
        if kept.is_some_and(|(_, file)| files::would_replace(path, file)) {
            output::report(format_args!("{} is kept as it was.", path.display()));
        } else {
            first_error =
                first_error.and(format(results).and_then(|text| files::write(path, text)));
        }
    }
    first_error?;
    if results.has_fault() {
        return Ok(ExitCode::FAILURE);
    }
    if let Some((baseline, _)) = baseline {
        ensure!(baseline.has_compared(results), "no time could be compared with {}", baseline.name);
    }
    let is_noisy = results.rows.iter().any(|row| row.trend() == Some(Trend::TooNoisy));
    ensure!(!is_noisy, "the runs were too noisy to tell whether a program has become slower");
    Ok(ExitCode::SUCCESS)
}

/// The files to write. Each can be written, and replaces nothing else that `args` name.
fn outputs<'a>(args: &'a Args, subjects: &[Subject]) -> anyhow::Result<Vec<Output<'a>>> {
    let all: [(_, _, Format); 4] = [
        ("--save", &args.save, |results| Ok(results.to_json())),
        ("--svg", &args.svg, chart::draw),
        ("--markdown", &args.markdown, |results| Ok(export::markdown(results))),
        ("--csv", &args.csv, |results| Ok(export::csv(results))),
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
