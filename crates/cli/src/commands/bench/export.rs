//! The results for other programs: Markdown for a README, and CSV for a spreadsheet.

use sumprod_judge::bench::{Failed, Measurement, Results, Row};
use sumprod_judge::units::{mebibytes, time};
use sumprod_report::prose::Column;

use super::names::label;
use super::text;
use crate::output::printable;

/// The ranking, and then the failures and the times if there are any.
pub fn markdown(results: &Results) -> String {
    let mut parts =
        vec![format!("{}\n", escaped(&text::how_it_is_ranked(results))), ranking(results)];
    parts.extend(text::doubt(results).map(|line| escaped(&line)));
    parts.extend(failures(results));
    if !results.inputs().is_empty() {
        parts.push(times(results));
    }
    parts.join("\n")
}

fn ranking(results: &Results) -> String {
    let mut rows = Vec::new();
    for row in results.ranking() {
        rows.push([&text::ranking_row(results, row)[..], &text::reach_row(row)].concat());
    }
    let mut columns = Vec::new();
    for (index, column) in text::RANKING.iter().chain(&text::REACH).enumerate() {
        let (heading, rule) = match column {
            Column::Left(heading) => (heading, LEFT),
            Column::Right(heading) => (heading, RIGHT),
        };
        let cells: Vec<String> = rows.iter().map(|row| row[index].clone()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            columns.push(MarkdownColumn { heading: heading.to_string(), rule, cells });
        }
    }
    table(&columns)
}

fn failures(results: &Results) -> Option<String> {
    let failed: Vec<_> =
        results.rows.iter().filter_map(|row| Some((row, row.setback()?))).collect();
    let column = |heading: &str, cell: fn(&Row, &Failed) -> Option<String>| MarkdownColumn {
        heading: heading.to_owned(),
        rule: LEFT,
        cells: failed.iter().map(|(row, failed)| cell(row, failed).unwrap_or_default()).collect(),
    };
    let columns = [
        column("program", |row, _| Some(label(row))),
        column("failing input", |_, failed| text::failing_input(failed)),
        column("cause", |_, failed| Some(cause(failed))),
    ];
    (!failed.is_empty()).then(|| table(&columns))
}

/// What went wrong, on one line.
fn cause(failed: &Failed) -> String {
    let detail = failed.detail.clone().unwrap_or(failed.status.to_string());
    printable(&detail.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Inputs against programs, with the best first. Whichever are more go down the page.
fn times(results: &Results) -> String {
    let inputs = results.inputs();
    let mut programs = results.ranking();
    programs.retain(|row| !row.growth.results.is_empty());
    let cell = |program: &Row, input: &str| program.growth.result_on(input).map(cell);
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
        format!(
            "| {} |\n",
            Vec::from_iter(cells.into_iter().map(|cell| escaped(cell).replace('\n', "<br>")))
                .join(" | ")
        )
    };
    let mut text = line(columns.iter().map(|column| &column.heading).collect());
    text += &format!("|{}|\n", Vec::from_iter(columns.iter().map(|column| column.rule)).join("|"));
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        text += &line(columns.iter().map(|column| &column.cells[row]).collect());
    }
    text
}

fn cell(result: &Measurement) -> String {
    let Some(timed) = result.timed() else { return result.verdict() };
    let mut parts = vec![time(timed.seconds)];
    parts.extend(timed.bytes.map(mebibytes));
    if timed.judge.is_none() {
        parts.push(result.verdict());
    }
    parts.join(", ")
}

/// `text` with a backslash before all that Markdown or a code host would act on.
fn escaped(text: &str) -> String {
    let marked = |c: char| "\\`*_[]<>|&~$:@#!".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(marked).collect()
}

const CSV_HEADINGS: &str = "name,kind,rank,size,input,verdict,seconds,spread,cpu_seconds,bytes,judge,exponent,\
    why_no_rank,tests_cpu_seconds,problem,ranked_cpu_seconds,ratio,ratio_low,ratio_high,tests_passed,tests_run,failing_input,cause";

/// A row for each result of each program.
pub fn csv(results: &Results) -> String {
    let mut text = format!("{CSV_HEADINGS}\r\n");
    for program in &results.rows {
        for result in listed_results(program) {
            text += &(csv_row(results, program, &result).join(",") + "\r\n");
        }
    }
    // Without the byte-order mark, Excel reads other letters in the wrong encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// A program that has no growth still has its row, with its failure or else its first time.
fn listed_results(row: &Row) -> Vec<Measurement> {
    if !row.growth.results.is_empty() {
        return row.growth.results.clone();
    }
    let failure = row.failure.clone().map(Measurement::Failed);
    failure.or(row.measurements().next().cloned()).into_iter().collect()
}

fn csv_row(results: &Results, program: &Row, result: &Measurement) -> Vec<String> {
    fn plain(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let (timed, ratio) = (result.timed(), program.ratio());
    let was_run = !result.failed().is_some_and(|failed| failed.status.is_before_any_run());
    let input = was_run.then(|| result.input());
    let range = ratio.and_then(|ratio| ratio.range);
    vec![
        quoted(&program.name),
        program.kind.to_string(),
        plain(program.rank),
        plain(input.map(|input| input.size)),
        plain(input.map(|input| quoted(&input.label))),
        result.verdict(),
        plain(timed.map(|timed| timed.seconds)),
        plain(timed.and_then(|timed| timed.spread)),
        plain(timed.map(|timed| timed.cpu_seconds)),
        plain(timed.and_then(|timed| timed.bytes)),
        plain(timed.and_then(|timed| timed.judge.as_deref()).map(quoted)),
        plain(program.growth.exponent),
        plain(program.why_rejected().as_deref().map(quoted)),
        plain(program.test_cost.map(|cost| cost.cpu_seconds)),
        quoted(&results.problem_with_rules()),
        plain(program.ranked_time().map(|ranked| ranked.cpu_seconds)),
        plain(ratio.map(|ratio| ratio.value)),
        plain(range.map(|[low, _]| low)),
        plain(range.map(|[_, high]| high)),
        plain(results.tests_passed(program).map(|[passed, _, _]| passed)),
        plain(results.tests_passed(program).map(|[_, tried, _]| tried)),
        plain(program.setback().and_then(text::failing_input).as_deref().map(quoted_lines)),
        plain(program.setback().map(|failed| quoted(&cause(failed)))),
    ]
}

/// A field that a spreadsheet keeps as text. An apostrophe goes before one that could be a value.
fn quoted(text: &str) -> String {
    quoted_lines(&printable(text))
}

/// The same for printable lines.
fn quoted_lines(text: &str) -> String {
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
    let is_case =
        text.contains(' ') && text.chars().all(|c| c.is_ascii_whitespace() || c.is_ascii_digit());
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
