//! The results in words: the ranking, each failure, and then a row for each program on each input.

use sumprod::strategies;
use sumprod_judge::bench::{Kind, Measurement, ProgramResults, Record, Status, is_mostly_start};
use sumprod_judge::units::{mebibytes, time};
use sumprod_report::prose::{Column, Table, counted};

use crate::output::printable;

/// A program's name for people. A peer cannot pass for a strategy.
pub fn label(program: &ProgramResults) -> String {
    let is_namesake =
        program.kind == Some(Kind::Peer) && strategies::NAMES.contains(&&*program.name);
    printable(&program.name) + if is_namesake { " (peer)" } else { "" }
}

/// The problem, as it is named on the command line.
pub fn problem(record: &Record) -> String {
    printable(record.problem_with_rules().as_deref().unwrap_or("the problem"))
}

pub fn report(record: &Record, baseline: Option<&Record>) -> String {
    let mut paragraphs =
        vec![format!("{}\n", how_it_is_ranked(record)), ranking(record).to_string()];
    paragraphs.extend(record.programs.iter().filter_map(failure));
    paragraphs.extend(baseline.map(|baseline| comparison(record, baseline)));
    if !record.inputs().is_empty() {
        paragraphs.push(format!("Growth, which does not change the rank:\n{}", times(record)));
    }
    paragraphs.join("\n")
}

/// The sentence above the ranking.
pub fn how_it_is_ranked(record: &Record) -> String {
    let problem = problem(record);
    let Some(tests) = record.tests else {
        return format!("Ranked on {problem} by the largest input, and then by the time there.");
    };
    let coverage = tests.coverage;
    let (cases, [least, greatest]) = (counted(tests.cases, "case"), tests.sizes);
    format!(
        "Ranked by CPU time on {cases} of {problem}, from size {least} to {greatest}, {coverage}."
    )
}

/// The headings of the ranking.
pub const RANKING: [Column; 8] = [
    Column::Right("rank"),
    Column::Left("program"),
    Column::Left("verdict"),
    Column::Right("CPU time"),
    Column::Right("slowest test"),
    Column::Right("memory"),
    Column::Left("largest input"),
    Column::Right("exponent"),
];

/// A program's row in the ranking, with this `verdict`.
pub fn ranking_row(program: &ProgramResults, verdict: String) -> [String; 8] {
    let cells = [
        Some(program.rank.map_or("-".to_owned(), |rank| rank.to_string())),
        Some(label(program)),
        Some(printable(&verdict)),
        program.tests.map(|tests| time(tests.cpu_seconds)),
        program.tests.map(|tests| time(tests.slowest_seconds)),
        program.tests.and_then(|tests| tests.bytes).map(mebibytes),
        program.furthest().map(|result| printable(&result.label())),
        program.exponent.map(|exponent| format!("{exponent:.1}")),
    ];
    cells.map(Option::unwrap_or_default)
}

fn ranking(record: &Record) -> Table {
    let rows = record.by_rank().into_iter().map(|program| ranking_row(program, program.verdict()));
    Table::new(RANKING, rows).without_empty_columns()
}

/// Why a program is not accepted, or else its wrong answer if it is one of ours.
fn failure(program: &ProgramResults) -> Option<String> {
    let is_ours = program.kind == Some(Kind::Strategy);
    let mistake = program.all_results().find(|r| is_ours && r.verdict == Status::WrongAnswer);
    let failure = program.failure.as_ref().or(mistake)?;
    let input = match failure.verdict {
        Status::CannotStart => String::new(),
        _ => format!(" on `{}`", printable(&failure.label())),
    };
    Some(format!("{}{input}:\n    {}\n", label(program), printable(failure.detail.as_ref()?)))
}

fn comparison(record: &Record, baseline: &Record) -> String {
    let other = baseline.machine.as_ref().filter(|&old| Some(old) != record.machine.as_ref());
    let machine = other.map(|old| {
        format!("The baseline is from another machine: {}.\n", printable(&old.to_string()))
    });
    machine.into_iter().chain(record.programs.iter().map(against_the_baseline)).collect()
}

fn against_the_baseline(program: &ProgramResults) -> String {
    let name = label(program);
    let on_tests = program.tests.and_then(|tests| {
        let old = tests.baseline?;
        Some((format!("the tests ({}, from {})", time(tests.cpu_seconds), time(old.seconds)), old))
    });
    let on_inputs = Vec::from_iter(program.results.iter().filter_map(|result| result.baseline));
    let places = |tests: Option<String>, inputs: usize| {
        let inputs = (inputs > 0).then(|| counted(inputs, "input"));
        Vec::from_iter(tests.into_iter().chain(inputs)).join(" and ")
    };
    if program.changes().next().is_none() {
        format!("{name} was not compared with the baseline.\n")
    } else if !program.has_fallen_behind() {
        let places = places(on_tests.map(|(text, _)| text), on_inputs.len());
        format!("{name} is no slower than the baseline, beyond noise, on {places}.\n")
    } else if !program.is_accepted() {
        format!("{name} is NOT ACCEPTED, and has lost the times that it has in the baseline.\n")
    } else {
        let tests = on_tests.filter(|(_, old)| old.slower).map(|(text, _)| text);
        let places = places(tests, on_inputs.iter().filter(|old| old.slower).count());
        format!("{name} is SLOWER than the baseline, or fails, on {places}.\n")
    }
}

/// A row for each program on each input. Only the first of an input's rows names it.
fn times(record: &Record) -> Table {
    let mut rows = Vec::new();
    for input in record.inputs() {
        let results = record.programs.iter().filter_map(|one| Some((one, one.result_on(&input)?)));
        let best = results.clone().filter_map(|(_, r)| r.seconds).fold(f64::INFINITY, f64::min);
        for (index, (program, result)) in results.enumerate() {
            let input = if index == 0 { printable(&input) } else { String::new() };
            let [median, spread, memory, ratio, judge] = figures(result, best).unwrap_or_default();
            let notes = notes(program, result);
            rows.push([input, label(program), median, spread, memory, ratio, judge, notes]);
        }
    }
    let (left, right) = (Column::Left, Column::Right);
    let columns = [
        left("input"),
        left("program"),
        right("median"),
        right("spread"),
        right("memory"),
        right("ratio"),
        left("judge"),
        left(""),
    ];
    Table::new(columns, rows.into_iter())
}

/// What a row says of a `result` that has a time, where the fastest program took `best` seconds.
fn figures(result: &Measurement, best: f64) -> Option<[String; 5]> {
    let seconds = result.seconds?;
    let ratio = seconds / best;
    Some([
        time(seconds),
        format!("±{:.0}%", 100.0 * result.spread.unwrap_or(0.0) / seconds),
        result.bytes.map(mebibytes).unwrap_or_default(),
        format!("{ratio:.*}", usize::from(ratio < 99.95)),
        printable(result.judge.as_deref().unwrap_or("unchecked")),
    ])
}

fn notes(program: &ProgramResults, result: &Measurement) -> String {
    let Some(seconds) = result.seconds else { return format!("ends here: {}", result.verdict) };
    let notes = [
        result.baseline.map(|old| format!("{:.2}× the baseline", seconds / old.seconds)),
        result.is_slower().then(|| "SLOWER".to_owned()),
        is_mostly_start(program, seconds).then(|| "mostly start-up".to_owned()),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(", ")
}
