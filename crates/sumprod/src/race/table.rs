//! The results of a race, as two tables.

use std::fmt;

use super::results::{Curve, Results};
use crate::timing::TOO_BUSY;

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", table(&time_rows(self)))?;
        if self.curves.iter().flat_map(|curve| &curve.points).any(|point| point.is_rank_in_doubt) {
            writeln!(f, "{TOO_BUSY}")?;
        }
        let headings = ["strategy", "exponent", "wins at", "ties at", "refuses", "stops at"];
        let mut summary = vec![headings.map(String::from).into()];
        summary.extend(self.curves.iter().map(|curve| summary_row(self, curve)));
        write!(f, "\n{}", table(&summary))?;
        if self.is_from_debug_build {
            write!(f, "\n\nThis is a debug build, whose times say little. Run it with --release.")?;
        }
        Ok(())
    }
}

fn time_rows(results: &Results) -> Vec<Vec<String>> {
    let first = results.curves.iter().find(|curve| !curve.is_built_in);
    let to_first = first.map(|curve| format!("ratio to {}", curve.name)).unwrap_or_default();
    let headings = ["size", "strategy", "rank", "time", "heap", "ratio", &to_first, ""];
    let mut rows = vec![headings.map(String::from).into()];
    for size in results.sizes() {
        for (index, (name, point)) in results.at(size).into_iter().enumerate() {
            rows.push(vec![
                if index == 0 { size.to_string() } else { String::new() },
                name.to_owned(),
                point.rank.to_string(),
                format!("{:.2?}", point.time),
                point.heap.map(bytes).unwrap_or_default(),
                point.ratio.to_string(),
                point.ratio_to_first.map(|ratio| ratio.to_string()).unwrap_or_default(),
                if point.judge.is_some() { "" } else { "unchecked" }.to_owned(),
            ]);
        }
    }
    rows
}

fn summary_row(results: &Results, curve: &Curve) -> Vec<String> {
    let refused: Vec<u32> = curve.refusals.iter().map(|refusal| refusal.size).collect();
    let all = results.sizes();
    vec![
        curve.name.clone(),
        curve
            .exponent()
            .map_or_else(|why| format!("none: {why}"), |exponent| format!("{exponent:.1}")),
        spans(&results.wins(curve), &all),
        spans(&results.ties(curve), &all),
        spans(&refused, &all),
        curve.too_slow_from.map(|size| format!("{size}, forecast to be slow")).unwrap_or_default(),
    ]
}

/// `some` of `all` the sizes, with neighbours joined, as in `10, 100 to 3000`.
fn spans(some: &[u32], all: &[u32]) -> String {
    let are_neighbours = |a: &u32, b: &u32| all.windows(2).any(|two| two == [*a, *b]);
    let span = |sizes: &[u32]| match sizes {
        [first, .., last] => format!("{first} to {last}"),
        _ => sizes[0].to_string(),
    };
    some.chunk_by(are_neighbours).map(span).collect::<Vec<_>>().join(", ")
}

/// The headings of the columns that are set flush right.
const NUMBERS: [&str; 4] = ["size", "rank", "time", "heap"];

/// The first row has the headings. A column with nothing under its heading is left out.
fn table(rows: &[Vec<String>]) -> String {
    let mut lines = vec![String::new(); rows.len()];
    for (column, heading) in rows[0].iter().enumerate() {
        if rows[1..].iter().all(|row| row[column].is_empty()) {
            continue;
        }
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for (line, row) in lines.iter_mut().zip(rows) {
            *line += &if NUMBERS.contains(&heading.as_str()) {
                format!("{:>width$}  ", row[column])
            } else {
                format!("{:<width$}  ", row[column])
            };
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn bytes(count: usize) -> String {
    const KIBIBYTE: f64 = 1024.0;
    match count as f64 / KIBIBYTE {
        kibibytes @ ..KIBIBYTE => format!("{kibibytes:.1} KiB"),
        kibibytes => format!("{:.1} MiB", kibibytes / KIBIBYTE),
    }
}
