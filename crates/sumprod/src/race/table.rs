//! What a race has measured, and its table.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use super::stopwatch::Timed;
use crate::Error;
use crate::timing::{self, Place};

/// On the default sizes, a strategy stops once its next run is forecast to take this many seconds.
const LONGEST_RUN: f64 = 0.1;

/// What a [`Race`](super::Race) has measured. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// One for each strategy: the built-in ones, and then yours.
    pub curves: Vec<Curve>,
}

/// What one strategy took at each size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Curve {
    /// The strategy's name.
    pub name: String,
    /// By ascending size.
    pub points: Vec<Point>,
    /// Why it stopped before the race did.
    pub end: Option<End>,
}

/// Why a strategy has no time at a size, nor at any larger one.
#[derive(Clone, Debug)]
pub enum End {
    /// It does not accept the question.
    Refused {
        /// The size.
        size: u32,
        /// What it said.
        refusal: Error,
    },
    /// A run was forecast to take too long.
    Slow {
        /// The size.
        size: u32,
    },
}

/// What one strategy took at one size.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Point {
    /// The upper bound of the game, or its lower bound if it has none.
    pub size: u32,
    /// The median time of a run, on the wall clock.
    pub time: Duration,
    /// The most bytes that a run held on the heap, if they were counted.
    pub heap: Option<usize>,
    /// The strategy that confirmed its answer, if any other takes the question.
    pub judge: Option<&'static str>,
    place: Place,
}

impl Point {
    pub(super) fn new(
        size: u32,
        timed: Timed,
        heap: Option<usize>,
        judge: Option<&'static str>,
    ) -> Self {
        Self { size, time: Duration::from_secs_f64(timed.seconds), heap, judge, place: timed.place }
    }

    /// One more than the number of strategies that are clearly faster at this size.
    pub fn rank(&self) -> usize {
        self.place.rank
    }
}

impl Curve {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), points: Vec::new(), end: None }
    }

    /// The k for which its time grows as size^k, unless the fit is poor.
    pub fn exponent(&self) -> Option<f64> {
        timing::exponent(&self.times()).ok()
    }

    pub(super) fn end_if_too_slow_for(&mut self, size: u32) {
        if self.end.is_none() && timing::forecast(&self.times(), size.into()) > LONGEST_RUN {
            self.end = Some(End::Slow { size });
        }
    }

    fn times(&self) -> Vec<(f64, f64)> {
        self.points.iter().map(|point| (point.size.into(), point.time.as_secs_f64())).collect()
    }
}

impl Results {
    fn sizes(&self) -> BTreeSet<u32> {
        self.curves.iter().flat_map(|curve| &curve.points).map(|point| point.size).collect()
    }

    /// The strategies that ran at `size`, the fastest first.
    fn at(&self, size: u32) -> Vec<(&str, &Point)> {
        let mut all = Vec::new();
        for curve in &self.curves {
            let point = curve.points.iter().find(|point| point.size == size);
            all.extend(point.map(|point| (curve.name.as_str(), point)));
        }
        all.sort_by_key(|(_, point)| (point.rank(), point.time));
        all
    }

    fn time_rows(&self) -> Vec<Vec<String>> {
        let mut rows = vec![
            ["size", "strategy", "rank", "time", "heap", "ratio", ""].map(String::from).into(),
        ];
        for size in self.sizes() {
            for (index, (name, point)) in self.at(size).into_iter().enumerate() {
                rows.push(vec![
                    if index == 0 { size.to_string() } else { String::new() },
                    name.to_owned(),
                    point.rank().to_string(),
                    format!("{:.1?}", point.time),
                    point.heap.map(bytes).unwrap_or_default(),
                    point.place.ratio.to_string(),
                    if point.judge.is_some() { "" } else { "unchecked" }.to_owned(),
                ]);
            }
        }
        rows
    }

    fn summary_rows(&self) -> Vec<Vec<String>> {
        let mut rows = vec![
            ["strategy", "exponent", "wins at", "ties at", "stops at"].map(String::from).into(),
        ];
        for curve in &self.curves {
            let (mut wins, mut ties) = (Vec::new(), Vec::new());
            for point in curve.points.iter().filter(|point| point.rank() == 1) {
                // One that ran alone has beaten nobody.
                match self.at(point.size).get(1) {
                    Some((_, second)) if second.rank() == 1 => ties.push(point.size.to_string()),
                    Some(_) => wins.push(point.size.to_string()),
                    None => {}
                }
            }
            let exponent = timing::exponent(&curve.times());
            let end = match &curve.end {
                Some(End::Refused { size, .. }) => format!("{size}, which it refuses"),
                Some(End::Slow { size }) => format!("{size}, forecast to be slow"),
                None => String::new(),
            };
            rows.push(vec![
                curve.name.clone(),
                exponent.map_or_else(|why| why.to_string(), |k| format!("{k:.1}")),
                wins.join(" "),
                ties.join(" "),
                end,
            ]);
        }
        rows
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", table(&self.time_rows()))?;
        if self.curves.iter().flat_map(|curve| &curve.points).any(|point| point.place.is_in_doubt) {
            writeln!(f, "{}", timing::TOO_BUSY)?;
        }
        write!(f, "\n{}", table(&self.summary_rows()))
    }
}

/// The headings of the columns that are set flush right.
const NUMBERS: [&str; 5] = ["size", "rank", "time", "heap", "exponent"];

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
