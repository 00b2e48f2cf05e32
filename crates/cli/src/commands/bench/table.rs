//! The results in words: a row for each program on each input, and then a summary.

use sumprod_report::prose::{self, Column, counted};

use super::growth;
use super::measurement::{Measurement, Status};
use super::record::{ProgramResults, Record};
use crate::output::printable;
use crate::units::{megabytes, time};

/// A longer label pushes its row out of line, and that is all.
const WIDEST_COLUMN: usize = 200;

/// The widths of the columns, which are fixed before the first row is known.
pub struct RowLayout {
    input: usize,
    program: usize,
}

impl RowLayout {
    pub fn new<'a>(programs: impl Iterator<Item = &'a ProgramResults>, input_width: usize) -> Self {
        let program = programs.map(|program| prose::width(&program.label())).max().unwrap_or(0);
        Self {
            input: input_width.clamp("input".len(), WIDEST_COLUMN),
            program: program.clamp("program".len(), WIDEST_COLUMN),
        }
    }

    pub fn heading(&self) -> String {
        self.line("input", "program", figures(["median", "spread", "memory", "ratio", "judge"]))
    }

    /// The results are all on one input, which only the first row names.
    pub fn rows(&self, results: &[(&ProgramResults, &Measurement)]) -> String {
        let best =
            results.iter().filter_map(|(_, result)| result.seconds).fold(f64::INFINITY, f64::min);
        let rows = results.iter().enumerate().map(|(index, (program, result))| {
            let input = if index == 0 { printable(&result.label()) } else { String::new() };
            self.line(&input, &program.label(), outcome(program, result, best))
        });
        rows.collect()
    }

    fn line(&self, input: &str, program: &str, rest: String) -> String {
        let gaps = [prose::padding(input, self.input), prose::padding(program, self.program)];
        format!("{input}{}  {program}{}  {rest}", gaps[0], gaps[1]).trim_end().to_owned() + "\n"
    }
}

/// The heading and the rows of saved results.
pub fn all_rows(record: &Record) -> String {
    let inputs = record.inputs();
    let table = RowLayout::new(
        record.programs.iter(),
        inputs.iter().map(|input| prose::width(input)).max().unwrap_or(0),
    );
    let rows = inputs.iter().map(|input| {
        let results = record.programs.iter().filter_map(|one| Some((one, one.result_on(input)?)));
        table.rows(&Vec::from_iter(results))
    });
    table.heading() + &String::from_iter(rows)
}

fn figures([median, spread, memory, ratio, judge]: [&str; 5]) -> String {
    format!("{median:>8}  {spread:>6}  {memory:>7}  {ratio:>6}  {judge:<9}")
}

/// What a row says of `result`, where the fastest program took `best` seconds.
fn outcome(program: &ProgramResults, result: &Measurement, best: f64) -> String {
    let Some(seconds) = result.seconds else { return result.verdict.to_string() };
    let ratio = seconds / best;
    let figures = figures([
        &time(seconds),
        &format!("±{:.0}%", 100.0 * result.spread.unwrap_or(0.0) / seconds),
        &result.bytes.map(megabytes).unwrap_or_default(),
        &format!("{ratio:.*}", usize::from(ratio < 99.95)),
        &printable(result.judge.as_deref().unwrap_or("unchecked")),
    ]);
    let notes = [
        result.baseline.map(|old| format!("{:.2}× the baseline", seconds / old.seconds)),
        result.is_slower().then(|| "SLOWER".to_owned()),
        growth::is_mostly_start(program, seconds).then(|| "mostly start-up".to_owned()),
    ];
    format!("{figures}  {}", Vec::from_iter(notes.into_iter().flatten()).join(", "))
}

/// What went wrong, how the results stand to the `baseline`, and last of all the ranking.
pub fn summary(record: &Record, baseline: Option<&Record>) -> String {
    let programs = || record.programs.iter();
    let mut paragraphs = Vec::from_iter(programs().flat_map(failures));
    paragraphs.extend(baseline.map(|baseline| comparison(record, baseline)));
    let notes = [
        (
            programs()
                .flat_map(ProgramResults::all_results)
                .any(|r| r.verdict == Status::Unchecked),
            "An output is unchecked where no other strategy takes the input.\n",
        ),
        (
            programs().flat_map(|program| &program.failure).any(Measurement::is_batch),
            "If the judge sends one case in each input, add --batch 1.\n",
        ),
        (
            programs().any(|program| program.exponent.is_some()),
            "The work grows as the size to the power of the exponent.\n",
        ),
        (
            true,
            "A program that a judge would accept is ranked by its largest input, then by its time there.\n",
        ),
    ];
    paragraphs
        .push(notes.into_iter().filter_map(|(is_due, note)| is_due.then_some(note)).collect());
    format!("\n{}\n{}", paragraphs.join("\n"), ranking(record))
}

fn ranking(record: &Record) -> prose::Table {
    let rows = record.by_rank().into_iter().map(|program| {
        let last = program.measured().iter().rfind(|result| result.seconds.is_some());
        let cells = [
            Some(program.rank.map_or("-".to_owned(), |rank| rank.to_string())),
            Some(program.label()),
            last.map(|result| printable(&result.label())),
            last.and_then(|result| result.seconds).map(time),
            program.start_seconds().map(time),
            program.exponent.map(|exponent| format!("{exponent:.1}")),
            program.why_no_rank(),
        ];
        cells.map(Option::unwrap_or_default)
    });
    let (left, right) = (Column::Left, Column::Right);
    let columns = [
        right("rank"),
        left("program"),
        left("largest input"),
        right("time"),
        right("start-up"),
        right("exponent"),
        left("why no rank"),
    ];
    prose::Table::new(columns, rows).without_empty_columns()
}

/// A paragraph for each different failure of a program.
fn failures(program: &ProgramResults) -> Vec<String> {
    let paragraph = |result: &Measurement| {
        let detail = result.detail.as_ref().filter(|_| result.verdict != Status::TooLarge)?;
        let (input, verdict) = (printable(&result.label()), result.verdict);
        Some(format!("{} on `{input}`: {verdict}\n    {}\n", program.label(), printable(detail)))
    };
    let mut all =
        Vec::from_iter(program.failure.iter().chain(program.all_results()).flat_map(paragraph));
    all.dedup();
    all
}

fn comparison(record: &Record, baseline: &Record) -> String {
    let other = baseline.machine.as_ref().filter(|&old| Some(old) != record.machine.as_ref());
    let machine = other.map(|old| {
        format!("The baseline is from another machine: {}.\n", printable(&old.to_string()))
    });
    let programs = record.programs.iter().map(|program| {
        let compared = program.results.iter().filter(|result| result.baseline.is_some()).count();
        let slower = program.results.iter().filter(|result| result.is_slower()).count();
        let (name, inputs) = (program.label(), counted(compared, "input"));
        match (compared, slower) {
            (0, _) => format!("{name} was not compared with the baseline.\n"),
            (_, 0) => {
                format!("{name} is no slower than the baseline, beyond noise, on {inputs}.\n")
            }
            _ => {
                format!("{name} is SLOWER than the baseline, or fails, on {slower} of {inputs}.\n")
            }
        }
    });
    machine.into_iter().chain(programs).collect()
}
