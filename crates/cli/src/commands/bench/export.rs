//! The results for other programs: JSON, Markdown for a README, and CSV for a spreadsheet.

use sumprod_judge::bench::{Measurement, ProgramResults, Record, Status};
use sumprod_judge::units::{mebibytes, time};
use sumprod_report::prose::Column;

use super::text::{self, label};
use crate::output::printable;

pub fn json(record: &Record) -> anyhow::Result<String> {
    Ok(serde_json::to_string(record)? + "\n")
}

/// The ranking, and then the times if there are any.
pub fn markdown(record: &Record) -> String {
    let mut parts =
        vec![format!("{}\n", escaped(&text::how_it_is_ranked(record))), ranking(record)];
    if !record.inputs().is_empty() {
        parts.push(times(record));
    }
    parts.join("\n")
}

fn ranking(record: &Record) -> String {
    let row = |program: &ProgramResults| {
        text::ranking_row(program, program.why_no_rank().unwrap_or(program.verdict()))
    };
    let rows = Vec::from_iter(record.by_rank().into_iter().map(row));
    let mut columns = Vec::new();
    for (index, column) in text::RANKING.iter().enumerate() {
        let (heading, rule) = match column {
            Column::Left(heading) => (heading, LEFT),
            Column::Right(heading) => (heading, RIGHT),
        };
        let cells = Vec::from_iter(rows.iter().map(|row| row[index].clone()));
        if cells.iter().any(|cell| !cell.is_empty()) {
            columns.push(MarkdownColumn { heading: heading.to_string(), rule, cells });
        }
    }
    table(&columns)
}

/// Inputs against programs, with the best first. Whichever are more go down the page.
fn times(record: &Record) -> String {
    let inputs = record.inputs();
    let programs = Vec::from_iter(record.by_rank().into_iter().filter(|p| !p.curve().is_empty()));
    let cell = |program: &ProgramResults, input: &str| program.result_on(input).map(cell);
    let column =
        |heading: &str, rule, cells| MarkdownColumn { heading: printable(heading), rule, cells };
    let mut columns = Vec::new();
    if inputs.len() > programs.len() {
        columns.push(column("input", LEFT, inputs.iter().map(|input| printable(input)).collect()));
        for program in &programs {
            let cells = inputs.iter().map(|input| cell(program, input).unwrap_or_default());
            columns.push(column(&label(program), RIGHT, cells.collect()));
        }
    } else {
        columns.push(column("program", LEFT, programs.iter().map(|one| label(one)).collect()));
        for input in &inputs {
            let cells = programs.iter().map(|program| cell(program, input).unwrap_or_default());
            columns.push(column(input, RIGHT, cells.collect()));
        }
    }
    table(&columns)
}

const LEFT: &str = "---";
const RIGHT: &str = "--:";

struct MarkdownColumn {
    heading: String,
    /// [`LEFT`] or [`RIGHT`].
    rule: &'static str,
    cells: Vec<String>,
}

fn table(columns: &[MarkdownColumn]) -> String {
    let line = |cells: Vec<&String>| {
        format!("| {} |\n", Vec::from_iter(cells.into_iter().map(|cell| escaped(cell))).join(" | "))
    };
    let mut text = line(columns.iter().map(|column| &column.heading).collect());
    text += &format!("|{}|\n", Vec::from_iter(columns.iter().map(|column| column.rule)).join("|"));
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        text += &line(columns.iter().map(|column| &column.cells[row]).collect());
    }
    text
}

fn cell(result: &Measurement) -> String {
    let Some(seconds) = result.seconds else { return result.verdict.to_string() };
    let unchecked = (result.verdict == Status::Unchecked).then(|| result.verdict.to_string());
    Vec::from_iter([time(seconds)].into_iter().chain(result.bytes.map(mebibytes)).chain(unchecked))
        .join(", ")
}

/// `text` with a backslash before all that Markdown or a code host would act on.
fn escaped(text: &str) -> String {
    let marked = |c: char| "\\`*_[]<>|&~$:@#!".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(marked).collect()
}

/// A row for each result of each program.
pub fn csv(record: &Record) -> String {
    let mut text =
        "name,kind,rank,size,input,verdict,seconds,spread,cpu_seconds,bytes,judge,exponent,why_no_rank,tests_cpu_seconds,problem\r\n"
            .to_owned();
    for program in &record.programs {
        // A program that got to no timed input still has its row.
        let start = program.start.iter().filter(|_| program.results.is_empty());
        for result in program.results.iter().chain(start) {
            text += &(csv_row(record, program, result).join(",") + "\r\n");
        }
    }
    // Without the byte-order mark, Excel reads other letters in the wrong encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn csv_row(record: &Record, program: &ProgramResults, result: &Measurement) -> [String; 15] {
    fn plain(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    [
        quoted(&program.name),
        plain(program.kind),
        plain(program.rank),
        result.size.to_string(),
        quoted(&result.label()),
        result.verdict.to_string(),
        plain(result.seconds),
        plain(result.spread),
        plain(result.cpu_seconds),
        plain(result.bytes),
        plain(result.judge.as_deref().map(quoted)),
        plain(program.exponent),
        plain(program.why_no_rank().as_deref().map(quoted)),
        plain(program.tests.map(|tests| tests.cpu_seconds)),
        plain(record.problem_with_rules().as_deref().map(quoted)),
    ]
}

/// A field that a spreadsheet keeps as text. An apostrophe goes before one that could be a value.
fn quoted(text: &str) -> String {
    let text = printable(text);
    let mark = if could_be_a_value(&text.trim().to_lowercase()) { "'" } else { "" };
    format!("\"{mark}{}\"", text.replace('"', "\"\""))
}

/// A value is a formula, an error, a truth value, or a number, a date or a time.
fn could_be_a_value(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    // A short word goes with a number only after it, as the `e` of 1e5, `pm`, or the 月 of a Chinese date do.
    let goes_with_a_number = |word: &str| is_part_of_a_date(word) || word.chars().count() <= 2;
    let begins_as_a_name =
        text.starts_with(char::is_alphabetic) && !words().next().is_some_and(is_part_of_a_date);
    let is_case = text.contains(' ') && text.chars().all(|c| c == ' ' || c.is_ascii_digit());
    let is_number = text.contains(char::is_numeric) && words().all(goes_with_a_number);
    text.starts_with(['=', '+', '-', '@', '#'])
        || ["true", "false"].contains(&text)
        || (is_number && !begins_as_a_name && !is_case)
}

/// Whether `word` is an English month or day, or at least its first three letters.
fn is_part_of_a_date(word: &str) -> bool {
    const NAMES: &str = "january february march april may june july august september october november \
                         december monday tuesday wednesday thursday friday saturday sunday";
    word.len() >= 3 && NAMES.split(' ').any(|name| name.starts_with(word))
}
