//! `sumprod bench`.
//!
//! | Module | Job |
//! |---|---|
//! | `subject`, `inputs` | The programs to measure, and what to measure them on |
//! | `precheck` | Tests a program before it is timed |
//! | `measure`, `timing` | Go through the inputs, and time all the programs on one |
//! | `record`, `measurement`, `growth`, `baseline` | The results, how they grow, and how they stand to saved ones |
//! | `table`, `export`, `chart` | Every output, made from a record alone |

mod baseline;
mod chart;
mod export;
mod growth;
mod inputs;
mod machine;
mod measure;
mod measurement;
mod options;
mod precheck;
mod record;
mod subject;
mod table;
mod timing;

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
pub use options::Args;

use self::baseline::Baseline;
use self::measure::Ended;
use self::record::Record;
use self::subject::Subject;
use crate::{files, output};

/// Makes the text of one file.
type Format = fn(&Record) -> anyhow::Result<String>;

pub fn run(args: &Args, threads: Option<NonZeroUsize>) -> anyhow::Result<ExitCode> {
    let measured = args.problem.filter(|_| args.load.is_none());
    let subjects =
        measured.map_or(Ok(Vec::new()), |problem| Subject::all(problem, args, threads))?;
    let outputs = outputs(args, &subjects)?;
    let baseline = args.baseline.as_ref().map(|path| Baseline::read(path, args)).transpose()?;
    let (record, rows) = match &args.load {
        Some(path) => {
            let record = Record::read(path, args.problem)?;
            let rows = table::all_rows(&record);
            (record, rows)
        }
        None => {
            let problem = measured.context("name a contest")?;
            let (record, ended) =
                measure::run(problem, subjects, args, threads, baseline.as_ref())?;
            if ended == Ended::OutputClosed {
                ensure!(
                    outputs.is_empty(),
                    "the output was closed before the end, so no file was written"
                );
                return Ok(status(&record));
            }
            (record, String::new())
        }
    };
    let text = if args.json {
        record.json()?
    } else {
        rows + &table::summary(&record, baseline.as_ref().map(|old| &old.record))
    };
    // The results are shown before any file can fail, and no file's failure costs another.
    let shown = output::conclude(text.as_bytes(), status(&record));
    let written =
        Vec::from_iter(outputs.iter().map(|(path, format)| files::write(path, format(&record)?)));
    written.into_iter().collect::<anyhow::Result<()>>()?;
    if !record.has_fault() {
        baseline.iter().try_for_each(|baseline| baseline.ensure_compared(&record))?;
    }
    shown
}

fn status(record: &Record) -> ExitCode {
    if record.has_fault() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// The files to write. Each can be written, and replaces nothing else that `args` name.
fn outputs<'a>(args: &'a Args, subjects: &[Subject]) -> anyhow::Result<Vec<(&'a Path, Format)>> {
    let all: [(_, _, Format); 4] = [
        ("--save", &args.save, Record::json),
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
            anyhow::bail!("{option} would replace {}, which is needed too", other.display());
        }
        outputs.push((path, format));
    }
    Ok(outputs)
}
