//! The results as tables for other programs: Markdown for a README, and CSV for a spreadsheet.

use super::measurement::{Measurement, Status};
use super::record::{ProgramResults, Record};
use crate::output::printable;
use crate::units::{megabytes, time};

/// Inputs against programs, with the best first. Whichever are more go down the page.
pub fn markdown(record: &Record) -> String {
    let (programs, inputs) = (record.by_rank(), record.inputs());
    let headings = ["program", "rank"].map(str::to_owned).into_iter();
    let headings = headings.chain(inputs.iter().map(|input| escaped(&printable(input))));
    let mut rows = vec![Vec::from_iter(headings.chain(["exponent".to_owned()]))];
    for program in &programs {
        let cells =
            inputs.iter().map(|input| program.result_on(input).map(cell).unwrap_or_default());
        let reason = program.why_no_rank().map(|reason| format!("none: {}", escaped(&reason)));
        let rank = program.rank.map(|rank| rank.to_string()).or(reason);
        let exponent = program.exponent.map(|exponent| format!("{exponent:.1}"));
        let start = [escaped(&program.label()), rank.unwrap_or_default()];
        rows.push(start.into_iter().chain(cells).chain([exponent.unwrap_or_default()]).collect());
    }
    if programs.iter().all(|program| program.exponent.is_none()) {
        rows.iter_mut().for_each(|row| drop(row.pop()));
    }
    if inputs.len() > programs.len() {
        rows = (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].clone()).collect())
            .collect();
    }
    let mut lines = Vec::from_iter(rows.iter().map(|row| format!("| {} |\n", row.join(" | "))));
    lines.insert(1, format!("|---|{}\n", "--:|".repeat(rows[0].len() - 1)));
    lines.concat()
}

fn cell(result: &Measurement) -> String {
    let Some(seconds) = result.seconds else { return result.verdict.to_string() };
    let unchecked = (result.verdict == Status::Unchecked).then(|| result.verdict.to_string());
    Vec::from_iter([time(seconds)].into_iter().chain(result.bytes.map(megabytes)).chain(unchecked))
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
        "name,kind,rank,size,input,verdict,seconds,spread,cpu_seconds,bytes,judge,exponent,why_no_rank\r\n"
            .to_owned();
    for program in &record.programs {
        text.extend(
            program.results.iter().map(|result| csv_row(program, result).join(",") + "\r\n"),
        );
    }
    // Without the byte-order mark, Excel reads other letters in the wrong encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn csv_row(program: &ProgramResults, result: &Measurement) -> [String; 13] {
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
    ]
}

/// A field that a spreadsheet keeps as text. An apostrophe goes before one that could be a value.
fn quoted(text: &str) -> String {
    let text = printable(text);
    let mark = if could_be_a_value(&text.trim().to_lowercase()) { "'" } else { "" };
    format!("\"{mark}{}\"", text.replace('"', "\"\""))
}

/// A value is a formula, an error, a truth value, or digits among words that go with a number.
fn could_be_a_value(text: &str) -> bool {
    const DATES: &str =
        "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun";
    // Short words are such as the `e` of 1e5, `pm`, or the 月 of a Chinese date.
    let goes_with_a_number = |word: &str| {
        word.chars().count() <= 2 || DATES.split(' ').any(|name| word.starts_with(name))
    };
    let is_case = text.contains(' ') && text.chars().all(|c| c == ' ' || c.is_ascii_digit());
    text.starts_with(['=', '+', '-', '@', '#'])
        || ["true", "false"].contains(&text)
        || (text.contains(char::is_numeric)
            && !is_case
            && text.split(|c: char| !c.is_alphabetic()).all(goes_with_a_number))
}
