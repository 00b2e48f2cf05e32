//! `sumprod puzzle`.

use std::io::{self, Read, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, ensure};
use sumprod::puzzle::{Error, Puzzle, limits};
use sumprod_report::prose::SHOWN;
use sumprod_report::puzzle::{json, text, why, words};

use crate::meter::Meter;
use crate::options::range;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The .puzzle file, or - for standard input
    file: PathBuf,

    /// Override a parameter. May be repeated
    #[arg(long, value_name = "N=2000", value_parser = setting)]
    set: Vec<(String, i64)>,

    /// Solve for each value of a parameter, and show where the answers change
    #[arg(long, value_name = "N=A..B", value_parser = sweep, conflicts_with = "why")]
    sweep: Option<(String, RangeInclusive<i64>)>,

    /// Explain why one candidate is dropped or kept. Give a value for each variable, in the order
    /// of the `choose` lines
    #[arg(long, value_name = "4,61", allow_hyphen_values = true)]
    why: Option<String>,

    /// Show the candidates that each line leaves: the first 20, and how many more
    #[arg(long, conflicts_with_all = ["why", "sweep"])]
    list: bool,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

fn setting(text: &str) -> Result<(String, i64), &'static str> {
    let parts = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_owned(), value.trim().parse().ok()?)));
    parts.ok_or("expected a name and a 64-bit integer, such as N=2000")
}

fn sweep(text: &str) -> Result<(String, RangeInclusive<i64>), String> {
    let (name, values) =
        text.split_once('=').ok_or("expected a name and a range, such as N=60..1700")?;
    Ok((name.trim().to_owned(), range(values)?))
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (name, file) = input::open(Some(&args.file))?;
    let mut bytes = Vec::new();
    // One byte past the limit is enough to be refused.
    file.take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| name.clone())?;
    let mut out = output::stdout();
    let result = solve(args, &name, &bytes, &mut out);
    out.flush()?;
    match result.map_err(anyhow::Error::downcast::<Error>) {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Ok(error)) => {
            output::report(diagnostic(Level::ERROR, &name, &error));
            Ok(ExitCode::from(2))
        }
        Err(Err(other)) => Err(other),
    }
}

fn solve(args: &Args, name: &str, bytes: &[u8], out: &mut impl Write) -> anyhow::Result<()> {
    let puzzle = Puzzle::parse(bytes)?.listing(if args.list { text::MOST_LISTED } else { 0 });
    for warning in puzzle.warnings() {
        output::report(diagnostic(Level::WARNING, name, &warning));
    }
    let meter = Meter::new();
    let mut puzzle = puzzle.reporting_to(meter.progress());
    args.set.iter().try_for_each(|(name, value)| puzzle.set(name, *value))?;
    if let Some((name, values)) = &args.sweep {
        ensure!(
            args.set.iter().all(|(set, _)| set != name),
            "{name} is given to both --set and --sweep"
        );
        return run_sweep(&puzzle, name, values.clone(), args.json, &meter, out);
    }
    if let Some(candidate) = &args.why {
        let why = meter.during("solving", || puzzle.why(&words(candidate), SHOWN))?;
        drop(meter);
        return Ok(if args.json {
            sumprod_report::json::write(out, &json::why(&why))
        } else {
            why::why(out, &why)
        }?);
    }
    let solution = meter.during("solving", || puzzle.solve())?;
    drop(meter);
    Ok(if args.json {
        sumprod_report::json::write(out, &json::solution(&solution, args.list))
    } else {
        text::solution(out, &solution)
    }?)
}

/// Writes each interval as it closes. The JSON is whole even if a later value fails.
fn run_sweep(
    puzzle: &Puzzle,
    name: &str,
    values: RangeInclusive<i64>,
    as_json: bool,
    meter: &Meter,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let (mut written, mut is_first): (io::Result<()>, _) = (Ok(()), true);
    let swept = meter.during(format_args!("sweeping {name}"), || {
        puzzle.sweep(name, values, |interval| {
            written = meter.aside(|| {
                if !as_json {
                    text::interval(out, name, &interval)?;
                    return out.flush();
                } else if is_first {
                    write!(
                        out,
                        "{{\"parameter\":{},\"intervals\":[",
                        serde_json::to_string(name)?
                    )?;
                } else {
                    write!(out, ",")?;
                }
                Ok(serde_json::to_writer(&mut *out, &json::interval(&interval))?)
            });
            is_first = false;
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    written?;
    if as_json && !is_first {
        writeln!(out, "]}}")?;
    }
    Ok(swept?)
}

fn diagnostic(level: Level, name: &str, error: &Error) -> String {
    let snippet = error.location.as_ref().map(|at| {
        let snippet = Snippet::source(&at.snippet).path(name).line_start(at.line);
        snippet.annotation(AnnotationKind::Primary.span(at.range.clone()))
    });
    let title = if snippet.is_some() {
        error.message.clone()
    } else {
        format!("{name}: {}", error.message)
    };
    let report =
        level.primary_title(title).elements(snippet).element(Level::HELP.message(&error.hint));
    Renderer::plain().render(&[report])
}
