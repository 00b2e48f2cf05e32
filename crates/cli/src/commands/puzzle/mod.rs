//! `sumprod puzzle`.

mod sweep;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Context;
use sumprod::puzzle::{Error, Puzzle, limits};
use sumprod_report::json::write as write_json;
use sumprod_report::prose::SHOWN;
use sumprod_report::puzzle::sheet::Contents;
use sumprod_report::puzzle::{json, needed, sheet, text, why, words, worked};

use self::sweep::Sweep;
use crate::meter::Meter;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The .puzzle file, or - for standard input
    file: PathBuf,

    /// Override a parameter. May be repeated
    #[arg(long, value_name = "N=2000", value_parser = setting)]
    set: Vec<(String, i64)>,

    /// Solve for each value of a parameter, and show where the answers change. May be given for two
    #[arg(long, value_name = "N=A..B", value_parser = sweep::parse, group = "job")]
    sweep: Vec<Sweep>,

    /// With --sweep, show only the values that give exactly one answer
    #[arg(long, requires = "sweep", conflicts_with_all = ["why", "solution", "needed", "invent"])]
    unique: bool,

    /// Explain why one candidate is dropped or kept. Give a value for each variable, in the order
    /// of the `choose` lines
    #[arg(long, value_name = "4,61", allow_hyphen_values = true, group = "job")]
    why: Option<String>,

    /// Write the worked solution, as Markdown
    #[arg(long, group = "job")]
    solution: bool,

    /// Write the question in English and then its answer key, as Markdown
    #[arg(long, group = "job", conflicts_with_all = ["json", "list", "unique", "seed", "keep"])]
    sheet: bool,

    /// With --sheet, leave the answer key out
    #[arg(long, requires = "sheet", conflicts_with_all = ["why", "solution", "needed", "invent", "sweep", "upgrade"])]
    no_key: bool,

    /// Tell for each `say` whether the answers change without it
    #[arg(long, group = "job")]
    needed: bool,

    /// Print a new puzzle that lists K of the file's choices, has one answer and needs every `say`
    #[arg(long, value_name = "K", group = "job")]
    invent: Option<usize>,

    /// With --invent, the same seed gives the same puzzle [default: 1]
    #[arg(long, value_name = "S", requires = "invent", conflicts_with_all = ["why", "solution", "needed", "sweep"])]
    seed: Option<u64>,

    /// With --invent, the `say`s on these lines of the pool may be needless
    #[arg(long, value_name = "LINES", value_delimiter = ',', requires = "invent", conflicts_with_all = ["why", "solution", "needed", "sweep"])]
    keep: Vec<usize>,

    /// Print the file with each line that can be read in two ways spelled as earlier versions read it
    #[arg(long, group = "job", conflicts_with_all = ["json", "list", "set", "unique", "seed", "keep"])]
    upgrade: bool,

    /// Show the candidates that each line leaves: the first 20, and how many more
    #[arg(long, conflicts_with_all = ["why", "sweep", "solution", "invent"])]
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

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (name, file) = input::open(Some(&args.file))?;
    let mut bytes = Vec::new();
    // One byte past the limit is enough to be refused.
    file.take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| name.clone())?;
    let mut out = output::stdout()?;
    let result = solve(args, &bytes, &mut out);
    out.flush()?;
    match result.map_err(anyhow::Error::downcast::<Error>) {
        Ok(status) => Ok(status),
        Err(Ok(error)) => {
            output::report(diagnostic(&name, &error));
            Ok(ExitCode::from(2))
        }
        Err(Err(other)) => Err(other),
    }
}

fn solve(args: &Args, bytes: &[u8], out: &mut impl Write) -> anyhow::Result<ExitCode> {
    if args.upgrade {
        out.write_all(&Puzzle::upgrade(bytes)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    let puzzle = Puzzle::parse(bytes)?.listing(if args.list { text::MOST_LISTED } else { 0 });
    let meter = Meter::new();
    let mut puzzle = puzzle.reporting_to(meter.progress());
    args.set.iter().try_for_each(|(name, value)| puzzle.set(name, *value))?;
    if let Some(size) = args.invent {
        return invent(args, &puzzle, size, meter, out);
    } else if args.sweep.is_empty() {
        answer(args, &puzzle, meter, out)?;
    } else {
        sweep::run(args, &puzzle, &meter, out)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(args: &Args, puzzle: &Puzzle, meter: Meter, out: &mut impl Write) -> anyhow::Result<()> {
    if let Some(candidate) = &args.why {
        let why = meter.during("solving", || puzzle.why(&words(candidate), SHOWN))?;
        drop(meter);
        return Ok(if args.json {
            write_json(out, &json::why(&why))
        } else {
            why::why(out, &why)
        }?);
    } else if args.sheet {
        out.write_all(class_sheet(args, puzzle, meter)?.as_bytes())?;
        out.flush()?;
        for fault in sheet::uses_of_words(puzzle)?.into_iter().filter_map(|words| words.fault) {
            output::report(format!("note: {fault}"));
        }
        return Ok(());
    } else if args.solution {
        let all = meter.during("solving", || puzzle.worked())?;
        drop(meter);
        return Ok(if args.json {
            write_json(out, &json::worked(&all))
        } else {
            worked::worked(out, puzzle, &all)
        }?);
    }
    let (solution, needs) = meter.during("solving", || match args.needed {
        true => puzzle.solve_with_needs().map(|(solution, needs)| (solution, Some(needs))),
        false => puzzle.solve().map(|solution| (solution, None)),
    })?;
    drop(meter);
    Ok(match (needs, args.json) {
        (None, true) => write_json(out, &json::solution(&solution, args.list)),
        (None, false) => text::solution(out, &solution),
        (Some(needs), true) => write_json(out, &json::needed(&solution, args.list, &needs)),
        (Some(needs), false) => {
            text::solution(out, &solution)?;
            writeln!(out)?;
            needed::needed(out, &needs)
        }
    }?)
}

fn class_sheet(args: &Args, puzzle: &Puzzle, meter: Meter) -> Result<String, Error> {
    let stem = args.file.file_stem().filter(|&stem| stem != "-");
    let title = stem.map_or("Puzzle".into(), |stem| stem.to_string_lossy());
    if args.no_key {
        let solution = meter.during("solving", || puzzle.solve())?;
        sheet::sheet(&title, puzzle, Contents::Question(&solution))
    } else {
        let worked = meter.during("solving", || puzzle.worked())?;
        sheet::sheet(&title, puzzle, Contents::WithKey(&worked))
    }
}

fn invent(
    args: &Args,
    puzzle: &Puzzle,
    size: usize,
    meter: Meter,
    out: &mut impl Write,
) -> anyhow::Result<ExitCode> {
    let seed = args.seed.unwrap_or(1);
    let invention = meter.during("inventing", || puzzle.invent(size, seed, &args.keep))?;
    drop(meter);
    match args.json {
        true => write_json(out, &json::invention(&invention, seed))?,
        false => write!(out, "{}", invention.text)?,
    }
    if invention.is_sound() {
        return Ok(ExitCode::SUCCESS);
    }
    out.flush()?;
    let advice = needed::advice(&invention, size);
    let hint = match needed::lines_to_keep(&invention)[..] {
        [] => format!("{advice}; another --seed may also find one"),
        ref lines => {
            let lines =
                Vec::from_iter(args.keep.iter().chain(lines).map(usize::to_string)).join(",");
            format!("{advice}; to keep it, add --keep {lines}")
        }
    };
    output::report(format!("{}\nhelp: {hint}", needed::miss(&invention)));
    Ok(ExitCode::FAILURE)
}

fn diagnostic(name: &str, error: &Error) -> String {
    let snippet = error.location.as_ref().map(|at| {
        let snippet = Snippet::source(&at.snippet).path(name).line_start(at.line);
        snippet.annotation(AnnotationKind::Primary.span(at.range.clone()))
    });
    let title = if snippet.is_some() {
        error.message.clone()
    } else {
        format!("{name}: {}", error.message)
    };
    let old = error.spellings.iter().find(|spelling| spelling.keeps_old_meaning);
    let upgrade = old.map(|old| {
        Level::NOTE.message(format!(
            "earlier versions read it as `{}`; add --upgrade to print the whole file with its old meaning",
            old.text
        ))
    });
    let report = Level::ERROR.primary_title(title).elements(snippet);
    let report = report.element(Level::HELP.message(&error.hint)).elements(upgrade);
    Renderer::plain().render(&[report])
}
