//! The results in words: the ranking with each failure, then the growth, and then what has changed.

use sumprod::strategies;
use sumprod::timing::{Place, ratio_text};
use sumprod_judge::bench::{
    Baseline, Change, Development, Failed, Kind, Measurement, Outcome, Ranked, Ranking, Results,
    Row, Timed,
};
use sumprod_judge::units::{mebibytes, time};
use sumprod_report::prose::{Column, Table, counted};

use crate::judging::RUN_SINGLY;
use crate::output::printable;

const MOSTLY_START: &str = "mostly start-up";

/// A program's name for people. A peer cannot pass for a strategy.
pub fn label(program: &Row) -> String {
    let is_namesake =
        program.kind == Some(Kind::Peer) && strategies::NAMES.contains(&&*program.name);
    printable(&program.name) + if is_namesake { " (peer)" } else { "" }
}

/// The problem, as it is named on the command line.
pub fn problem(results: &Results) -> String {
    printable(results.problem_with_rules().as_deref().unwrap_or("the problem"))
}

/// All that a run has printed, apart from its comparison with a baseline.
pub fn whole(results: &Results) -> String {
    let ranking = ranking(results);
    let rest = after_the_ranking(results, &ranking, None);
    ranking + &rest
}

/// The ranking, and why any program is at its end.
pub fn ranking(results: &Results) -> String {
    let rows = results.ranking().into_iter().map(|line| ranking_row(results, line));
    let table = Table::new(RANKING, rows).without_empty_columns();
    let mut text = format!("{}\n\n{table}", how_it_is_ranked(results));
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
    for row in results.rows.iter().filter(|row| row.kind == Some(Kind::Strategy)) {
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
    if let Some(baseline) = baseline {
        text += &format!("\n{}", comparison(results, baseline));
    }
    text
}

/// The sentences above the ranking.
pub fn how_it_is_ranked(results: &Results) -> String {
    let problem = problem(results);
    let Some(tests) = results.tests else {
        return format!("Ranked on {problem} by the largest input, and then by the time there.");
    };
    let (cases, [least, greatest]) = (counted(tests.cases, "case"), tests.sizes);
    let tests =
        format!("{cases} of {problem}, from size {least} to {greatest}, {}", tests.coverage);
    let Some(work) = results.ranked else {
        return format!("Ranked by the CPU time of a single run on {tests}.");
    };
    let processes = if work.processes == 1 { "in one process" } else { "with a process for each" };
    format!(
        "Judged on {tests}.\nRanked by CPU time on {} of them, {processes}. Programs that cannot be told apart \
         share a rank.",
        work.cases
    )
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
pub fn ranking_row(results: &Results, line: Ranking) -> [String; 9] {
    let Ranking { row, rank, time: ranked } = line;
    let seconds = match results.ranked {
        Some(_) => ranked.map(|(timed, _)| timed.figure()),
        None => row.test_cost.map(|cost| cost.cpu_seconds),
    };
    let cells = [
        Some(rank.map_or("-".to_owned(), |rank| rank.to_string())),
        Some(label(row)),
        Some(row.verdict()),
        tests_passed(results, row),
        seconds.map(time),
        ranked.map(|(_, place)| place.ratio_text()),
        row.test_cost.map(|cost| time(cost.slowest_seconds)),
        row.test_cost.and_then(|cost| cost.bytes).map(mebibytes),
        note_on_the_rank(results, row),
    ];
    cells.map(Option::unwrap_or_default)
}

/// How many tests a rejected program passed.
fn tests_passed(results: &Results, row: &Row) -> Option<String> {
    let [passed, tried, all] = results.tests_passed(row)?;
    Some(if tried == all {
        format!("{passed} of {all}")
    } else {
        format!("{passed} of the first {tried}")
    })
}

fn note_on_the_rank(results: &Results, row: &Row) -> Option<String> {
    if let Outcome::Accepted(Ranked::NotTimed) = row.outcome {
        return Some("not timed on the ranked cases".to_owned());
    }
    match row.ranked()? {
        Measurement::Timed(timed) => {
            row.is_mostly_start(timed, results.ranked?.processes).then(|| MOSTLY_START.to_owned())
        }
        Measurement::Failed(failed) => Some(format!("{} on the ranked cases", failed.status)),
    }
}

/// The headings for how far a program got.
pub const REACH: [Column; 2] = [Column::Left("largest input"), Column::Right("exponent")];

/// A program's cells under [`REACH`].
pub fn reach_row(row: &Row) -> [String; 2] {
    let largest = row.growth.times().next_back().map(|timed| printable(&timed.input.to_string()));
    [largest, row.growth.exponent.map(|exponent| format!("{exponent:.1}"))]
        .map(Option::unwrap_or_default)
}

fn reaches(results: &Results) -> Table {
    let rows = results.rows.iter().filter(|row| !row.growth.results.is_empty()).map(|row| {
        let [largest, exponent] = reach_row(row);
        [label(row), largest, exponent]
    });
    let [largest, exponent] = REACH;
    Table::new([Column::Left("program"), largest, exponent], rows).without_empty_columns()
}

/// The input on which a program failed, if it got as far as one.
pub fn failing_input(failed: &Failed) -> Option<String> {
    (!failed.status.is_before_any_run()).then(|| printable(&failed.input.to_string()))
}

/// A paragraph on one failure of a program.
fn failure(row: &Row, failed: &Failed) -> Option<String> {
    let input = failing_input(failed).map(|input| format!(" on `{input}`")).unwrap_or_default();
    let lines: String =
        failed.detail.as_ref()?.lines().map(|line| format!("    {}\n", printable(line))).collect();
    Some(format!("\n{}{input}:\n{lines}", label(row)))
}

fn comparison(results: &Results, baseline: &Baseline) -> String {
    let mut text = String::new();
    if let Some(old) = &baseline.results.machine
        && Some(old) != results.machine.as_ref()
    {
        text +=
            &format!("The baseline is from another machine: {}.\n", printable(&old.to_string()));
    }
    for row in &results.rows {
        let development = match baseline.development(row) {
            Development::NotCompared => "was not compared with the baseline".to_owned(),
            Development::NowAccepted => "is now accepted".to_owned(),
            Development::StillRejected => "is still not accepted".to_owned(),
            Development::NowRejected => "is NOT ACCEPTED any more".to_owned(),
            Development::Slower => {
                format!(
                    "is SLOWER than the baseline, or fails, on {}",
                    places(row, |change| change.slower)
                )
            }
            Development::NoSlower => {
                format!(
                    "shows no slowdown past {}× the baseline on {}",
                    baseline.threshold,
                    places(row, |_| true)
                )
            }
        };
        text += &format!("{} {development}.\n", label(row));
    }
    text
}

/// Where a program has a change that `is_meant`.
fn places(row: &Row, is_meant: impl Fn(&Change) -> bool) -> String {
    let mut places = Vec::new();
    if let Some(change) = row.ranked().and_then(Measurement::change).filter(&is_meant) {
        places.push(format!("the ranked cases{}", from_before(change)));
    }
    if let Some(change) = row.test_cost.and_then(|cost| cost.change).filter(&is_meant) {
        places.push(format!(
            "all the tests{}",
            if change.slower { from_before(change) } else { String::new() }
        ));
    }
    match row.growth.results.iter().filter_map(Measurement::change).filter(&is_meant).count() {
        0 => {}
        inputs => places.push(counted(inputs, "input")),
    }
    places.join("; ")
}

fn from_before(change: Change) -> String {
    let times = |ratio| {
        format!(", at {} times {}", ratio_text(ratio, change.ratio_range), time(change.seconds))
    };
    change.ratio.map(times).unwrap_or_default()
}

/// A row for each program on each input. Only the first of an input's rows names it.
fn times(results: &Results) -> Table {
    let mut rows = Vec::new();
    for input in results.inputs() {
        let mut shown_input = printable(&input);
        for (program, place) in results.rows.iter().zip(results.places_on(&input)) {
            let Some(result) = program.growth.result_on(&input) else { continue };
            let figures = result.timed().zip(place).map(|(timed, place)| figures(timed, place));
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
                notes(program, result),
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

fn figures(timed: &Timed, place: Place) -> [String; 5] {
    [
        time(timed.seconds),
        timed.cpu_seconds.map(time).unwrap_or_default(),
        place.ratio_text(),
        timed.bytes.map(mebibytes).unwrap_or_default(),
        printable(timed.judge.as_deref().unwrap_or("unchecked")),
    ]
}

fn notes(program: &Row, result: &Measurement) -> String {
    let Some(timed) = result.timed() else { return format!("ends here: {}", result.verdict()) };
    let mut notes = Vec::new();
    if let Some(change) = timed.change {
        let ratio = change.ratio.map(|ratio| ratio_text(ratio, change.ratio_range));
        notes.extend(ratio.map(|ratio| format!("{ratio} times the baseline")));
        if change.slower {
            notes.push("SLOWER".to_owned());
        }
    }
    if program.is_mostly_start(timed, 1) {
        notes.push(MOSTLY_START.to_owned());
    }
    notes.join(", ")
}
