//! The results in words: a row for each program on each input, and then a summary.

use sumprod_report::prose::{self, Column, counted};

use super::baseline::Baseline;
use super::entrant::Entrant;
use super::growth;
use super::inputs::Inputs;
use super::record::{Measurement, Program, Record, Verdict};
use crate::output::printable;

/// The widths of the columns, which are fixed before the first row is known.
pub struct Table {
    input: usize,
    program: usize,
}

impl Table {
    pub fn new(entrants: &[Entrant], inputs: &Inputs) -> Self {
        let labels = entrants.iter().map(|entrant| entrant.program.label().chars().count());
        let program = labels.chain(["program".len()]).max().unwrap_or(0);
        Self { input: inputs.width().max("input".len()), program }
    }

    pub fn heading(&self) -> String {
        self.line("input", "program", figures(["median", "spread", "memory", "ratio", "judge"]))
    }

    /// The latest result of each entrant. They are all on one input.
    pub fn rows(&self, field: &[&mut Entrant]) -> String {
        let latest = || field.iter().filter_map(|e| Some((&e.program, e.program.results.last()?)));
        let best = latest().filter_map(|(_, result)| result.seconds).fold(f64::INFINITY, f64::min);
        let rows = latest().enumerate().map(|(place, (program, result))| {
            let input = result.input.as_deref().filter(|_| place == 0).unwrap_or_default();
            self.line(input, &program.label(), outcome(program, result, best))
        });
        rows.collect()
    }

    fn line(&self, input: &str, program: &str, rest: String) -> String {
        // A wider cell pushes its row out of line, and that is all.
        let [input_width, width] = [self.input, self.program].map(|width| width.min(200));
        format!("{input:<input_width$}  {program:<width$}  {rest}").trim_end().to_owned() + "\n"
    }
}

fn figures([median, spread, memory, ratio, judge]: [&str; 5]) -> String {
    format!("{median:>8}  {spread:>6}  {memory:>7}  {ratio:>6}  {judge:<9}")
}

/// What a row says of `result`, where the fastest program took `best` seconds.
fn outcome(program: &Program, result: &Measurement, best: f64) -> String {
    let Some(seconds) = result.seconds else { return result.verdict.to_string() };
    let ratio = seconds / best;
    let figures = figures([
        &time(seconds),
        &format!("±{:.0}%", 100.0 * result.spread.unwrap_or(0.0) / seconds),
        &result.bytes.map(|bytes| format!("{:.0} MB", bytes as f64 / 1e6)).unwrap_or_default(),
        &format!("{ratio:.*}", usize::from(ratio < 99.95)),
        result.judge.as_deref().unwrap_or("unchecked"),
    ]);
    let notes = [
        result.baseline.map(|old| format!("{:.2}× the baseline", seconds / old.seconds)),
        result.is_slower().then(|| "SLOWER".to_owned()),
        growth::is_mostly_start(program, seconds).then(|| "mostly start".to_owned()),
    ];
    format!("{figures}  {}", Vec::from_iter(notes.into_iter().flatten()).join(", "))
}

/// `1.5 ms`, `240 ms`, `2.4 s`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    format!("{value:.*} {unit}", usize::from(value < 9.95))
}

pub fn summary(record: &Record, baseline: Option<&Baseline>) -> String {
    let rows = record.programs.iter().map(|program| {
        let start = program.start_seconds().map_or("-".to_owned(), time);
        let exponent = program.exponent.map_or("-".to_owned(), |k| format!("{k:.1}"));
        [program.label(), start, exponent]
    });
    let columns = [Column::Left("program"), Column::Right("start"), Column::Right("exponent")];
    let mut lines = vec![
        String::new(),
        prose::Table::new(columns, rows).to_string(),
        "A start is what a process costs with next to no work. Every time includes it.".to_owned(),
        "The work grows as the size to the power of the exponent.".to_owned(),
    ];
    if record.programs.iter().any(|program| program.exponent.is_none()) {
        lines.push("An exponent needs three sizes that take ten times the start.".to_owned());
    }
    if results(record).any(|(_, result)| result.verdict == Verdict::Unchecked) {
        lines.push("An output is unchecked where no other strategy takes the input.".to_owned());
    }
    lines.extend(results(record).filter_map(|(program, result)| failure(program, result)));
    lines.extend(baseline.iter().flat_map(|baseline| comparison(record, baseline)));
    lines.join("\n") + "\n"
}

fn results(record: &Record) -> impl Iterator<Item = (&Program, &Measurement)> {
    record.programs.iter().flat_map(|program| {
        program.start.iter().chain(&program.results).map(move |result| (program, result))
    })
}

fn failure(program: &Program, result: &Measurement) -> Option<String> {
    let detail = result.detail.as_ref().filter(|_| result.verdict != Verdict::TooLarge)?;
    let (input, verdict) = (result.input.as_ref()?, result.verdict);
    Some(format!("\n{} on `{input}`: {verdict}\n    {}", program.label(), printable(detail)))
}

fn comparison(record: &Record, baseline: &Baseline) -> Vec<String> {
    let mut lines = vec![String::new()];
    if let Some(other) = baseline.machine().filter(|&old| Some(old) != record.machine.as_ref()) {
        lines.push(format!(
            "The baseline is from another machine: {}.",
            printable(&other.to_string())
        ));
    }
    for program in &record.programs {
        let compared = program.results.iter().filter(|result| result.baseline.is_some()).count();
        let slower = program.results.iter().filter(|result| result.is_slower()).count();
        let (name, inputs) = (program.label(), counted(compared, "input"));
        lines.push(match (compared, slower) {
            (0, _) => format!("{name} was not compared with the baseline."),
            (_, 0) => format!("{name} is no slower than the baseline, beyond noise, on {inputs}."),
            _ => format!("{name} is SLOWER than the baseline, or fails, on {slower} of {inputs}."),
        });
    }
    lines
}
