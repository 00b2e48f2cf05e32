//! The results in words: the ranking with each failure, then the growth, and then what has changed.

use sumprod::timing::TOO_BUSY;
use sumprod_judge::bench::{Baseline, Failed, Kind, Measurement, Results, Row, Timed};
use sumprod_judge::units::{mebibytes, time};
use sumprod_report::prose::{Column, Table, counted};

use super::changes;
use super::names::{label, problem};
use crate::judging::RUN_SINGLY;
use crate::output::{printable, printable_lines};

const AS_LONG_ON_THE_SAMPLE: &str = "takes about as long on the sample";

/// All that a run has printed, apart from what needs the baseline.
pub fn whole(results: &Results) -> String {
    let ranking = ranking(results);
    let rest = after_the_ranking(results, &ranking, None);
    ranking + &rest
}

/// The ranking, and why any program is at its end.
pub fn ranking(results: &Results) -> String {
    let rows = results.ranking().into_iter().map(|row| ranking_row(results, row));
    let table = Table::new(RANKING, rows).without_empty_columns();
    let mut text = format!("{}\n\n{table}", how_it_is_ranked(results));
    text.extend(doubt(results));
    for row in &results.rows {
        text.extend(row.setback().and_then(|failed| failure(row, failed)));
        if row.test_cost.is_some_and(|cost| cost.one_at_a_time) {
            text += &format!("\n{}:\n    {RUN_SINGLY}\n", label(row));
        }
    }
    text
}

/// What follows a ranking that has been `shown`.
pub fn after_the_ranking(results: &Results, shown: &str, baseline: Option<&Baseline>) -> String {
    let mut text = String::new();
    if !results.inputs().is_empty() {
        text += &format!("\nGrowth:\n{}\n{}", times(results), reaches(results));
    }
    for row in results.rows.iter().filter(|row| row.kind == Kind::Strategy) {
        let last = row.growth.results.last().and_then(Measurement::failed);
        text.extend(
            last.filter(|failed| failed.status.is_a_mistake())
                .and_then(|failed| failure(row, failed)),
        );
    }
    let now = ranking(results);
    if now != shown {
        text +=
            &format!("\nA program failed after the ranking was shown, which changes it.\n{now}");
    }
    text.extend(changes::table(results).map(|table| format!("\n{table}")));
    text.extend(baseline.map(|baseline| format!("\n{}", changes::verdicts(results, baseline))));
    text
}

/// The sentences above the ranking.
pub fn how_it_is_ranked(results: &Results) -> String {
    let (problem, tests) = (problem(results), results.tests);
    let (cases, [least, greatest]) = (counted(tests.cases, "case"), tests.sizes);
    let judged = format!(
        "Judged on {cases} of {problem}, from size {least} to {greatest}, {}.",
        tests.coverage
    );
    let Some(work) = results.ranked else { return judged };
    let processes = if work.processes == 1 { "in one process" } else { "with a process for each" };
    format!(
        "{judged}\nRanked by CPU time on {} of them, {processes}. Programs that cannot be told apart share a rank.",
        work.cases
    )
}

/// A line to go under the ranking, if that is in doubt.
pub fn doubt(results: &Results) -> Option<String> {
    results.rows.iter().any(|row| row.is_rank_in_doubt).then(|| format!("{TOO_BUSY}\n"))
}

/// The headings of the ranking.
pub const RANKING: [Column; 9] = [
    Column::Right("rank"),
    Column::Left("program"),
    Column::Left("verdict"),
    Column::Right("tests passed"),
    Column::Right("CPU time"),
    Column::Left("ratio"),
    Column::Right("slowest test"),
    Column::Right("memory"),
    Column::Left("note"),
];

/// A program's row in the ranking.
pub fn ranking_row(results: &Results, row: &Row) -> [String; 9] {
    let seconds = match results.ranked {
        Some(_) => row.ranked_time().map(|timed| timed.cpu_seconds),
        None => row.test_cost.map(|cost| cost.cpu_seconds),
    };
    let standard =
        row.standard.as_ref().map(|standard| format!("built as {}", printable(standard)));
    let notes = [standard, note_on_the_rank(results, row)];
    let cells = [
        Some(row.rank.map_or("-".to_owned(), |rank| rank.to_string())),
        Some(label(row)),
        Some(row.verdict()),
        tests_passed(results, row),
        seconds.map(time),
        row.ratio().map(|ratio| ratio.to_string()),
        row.test_cost.map(|cost| time(cost.slowest_seconds)),
        row.test_cost.and_then(|cost| cost.bytes).map(mebibytes),
        Some(notes.into_iter().flatten().collect::<Vec<_>>().join("; ")),
    ];
    cells.map(Option::unwrap_or_default)
}

/// How many tests a rejected program passed.
fn tests_passed(results: &Results, row: &Row) -> Option<String> {
    let [passed, tried, all] =
        results.tests_passed(row).filter(|[passed, tried, _]| passed < tried)?;
    Some(if tried == all {
        format!("{passed} of {all}")
    } else {
        format!("{passed} of the first {tried}")
    })
}

fn note_on_the_rank(results: &Results, row: &Row) -> Option<String> {
    let processes = results.ranked?.processes;
    match row.ranked.as_ref()? {
        Measurement::Timed(timed) => {
            row.is_as_long_on_the_sample(timed, processes).then(|| AS_LONG_ON_THE_SAMPLE.to_owned())
        }
        Measurement::Failed(failed) => Some(format!("{} on the ranked cases", failed.status)),
    }
}

/// The headings for how far a program got.
pub const REACH: [Column; 2] = [Column::Left("largest input"), Column::Left("exponent")];

/// A program's cells under [`REACH`].
pub fn reach_row(row: &Row) -> [String; 2] {
    let largest = row.growth.times().next_back().map(|timed| printable(&timed.input.label));
    let exponent = row.growth.exponent.map(|exponent| format!("{exponent:.1}"));
    let why_none =
        row.growth.why_no_exponent.as_ref().map(|why| format!("none: {}", printable(why)));
    [largest, exponent.or(why_none)].map(Option::unwrap_or_default)
}

fn reaches(results: &Results) -> Table {
    let rows = results.rows.iter().filter(|row| !row.growth.results.is_empty()).map(|row| {
        let [largest, exponent] = reach_row(row);
        [label(row), largest, exponent]
    });
    let [largest, exponent] = REACH;
    Table::new([Column::Left("program"), largest, exponent], rows).without_empty_columns()
}

/// The input on which a program failed, if it got as far as one. It has a line for each case that it lists.
pub fn failing_input(failed: &Failed) -> Option<String> {
    let label = printable(&failed.input.label);
    let lists_its_cases = label.split(", ").count() == failed.input.cases && !label.ends_with(')');
    let input = if lists_its_cases { label.replace(", ", "\n") } else { label };
    (!failed.status.is_before_any_run()).then_some(input)
}

/// A paragraph on one failure of a program.
fn failure(row: &Row, failed: &Failed) -> Option<String> {
    if let Some(report) = &failed.report {
        return Some(format!("\n{} failed. {}", label(row), printable_lines(report)));
    }
    let has_input = !failed.status.is_before_any_run();
    let input =
        if has_input { format!(" on `{}`", printable(&failed.input.label)) } else { String::new() };
    let lines: String =
        failed.detail.as_ref()?.lines().map(|line| format!("    {}\n", printable(line))).collect();
    Some(format!("\n{}{input}:\n{lines}", label(row)))
}

/// A row for each program on each input. Only the first of an input's rows names it.
fn times(results: &Results) -> Table {
    let mut rows = Vec::new();
    for input in results.inputs() {
        let mut shown_input = printable(&input);
        for program in &results.rows {
            let Some(result) = program.growth.result_on(&input) else { continue };
            let figures = result.timed().map(figures);
            let [wall, cpu, ratio, memory, judge] = figures.unwrap_or_default();
            let input = std::mem::take(&mut shown_input);
            rows.push([
                input,
                label(program),
                wall,
                cpu,
                ratio,
                memory,
                judge,
                note(program, result),
            ]);
        }
    }
    let (left, right) = (Column::Left, Column::Right);
    let columns = [
        left("input"),
        left("program"),
        right("wall time"),
        right("CPU time"),
        left("ratio"),
        right("memory"),
        left("judge"),
        left(""),
    ];
    Table::new(columns, rows.into_iter()).without_empty_columns()
}

fn figures(timed: &Timed) -> [String; 5] {
    [
        time(timed.seconds),
        time(timed.cpu_seconds),
        timed.ratio.map(|ratio| ratio.to_string()).unwrap_or_default(),
        timed.bytes.map(mebibytes).unwrap_or_default(),
        printable(timed.judge.as_deref().unwrap_or("unchecked")),
    ]
}

fn note(program: &Row, result: &Measurement) -> String {
    match result.timed() {
        None => format!("ends here: {}", result.verdict()),
        Some(timed) if program.is_as_long_on_the_sample(timed, 1) => {
            AS_LONG_ON_THE_SAMPLE.to_owned()
        }
        Some(_) => String::new(),
    }
}
