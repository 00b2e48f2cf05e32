//! Draws candidates as a board that a page can step through.
//!
//! The candidates that one step drops are one path, with a stroke of no length for each. Its class
//! then gives them their shape: a square while they stand, a disc as they fall, and a dot after.

use std::collections::BTreeMap;

use serde::Serialize;
use svg::node::element::{Group, Path, Style};
use svg::{Document, Node};

use super::{FAINT, document, rectangle, text, width_of};

/// The size of the cells together, and the most for one, in pixels.
const SIDE: f64 = 400.0;
const LARGEST_CELL: f64 = 44.0;

/// The least size of a candidate in a path of the class `few`, which would else be lost in a crowd.
const FEW_SIZE: f64 = 6.0;

/// A longer label is cut short.
const LONGEST_LABEL: usize = 14;

/// Widths are in cells. A page overrides the colours.
const STYLE: &str = ".cells path { fill: none }
.cells .standing { stroke: #3d6a96; stroke-width: .68; stroke-linecap: square }
.cells .falling { stroke: #c2570c; stroke-width: .62; stroke-linecap: round }
.cells .fallen { stroke: #a5adb7; stroke-width: .2; stroke-linecap: round }";

/// A column and a row, counted from the top left.
pub(crate) type Place = (usize, usize);

/// The columns of a board from the left, or its rows from the top.
pub(crate) struct Axis {
    pub name: String,
    pub labels: Vec<String>,
    /// For each, how to type its value.
    pub words: Vec<String>,
}

/// A picture of candidates, and what a page needs to tell which of them is pointed at.
#[derive(Debug, Serialize)]
pub struct Board {
    /// Its group `.cells` has a unit for each cell, and paths with a `data-count` and a `data-step`.
    svg: String,
    /// How to type the value of each column, and of each row.
    columns: Vec<String>,
    rows: Vec<String>,
    /// Row by row, a 1 for each cell that holds a candidate and else a 0.
    presence: String,
}

impl Board {
    /// Each candidate has the step that drops it, counted from 1, if one does.
    pub(crate) fn draw(
        title: &str,
        columns: Axis,
        rows: Axis,
        candidates: impl Iterator<Item = (Place, Option<usize>)>,
    ) -> Self {
        let (width, height) = (columns.labels.len(), rows.labels.len());
        let mut presence = vec!['0'; width * height];
        let mut strokes: BTreeMap<Option<usize>, (String, usize)> = BTreeMap::new();
        for ((column, row), step) in candidates {
            presence[row * width + column] = '1';
            let (outline, count) = strokes.entry(step).or_default();
            *outline += &format!("M{column}.5 {row}.5h.001");
            *count += 1;
        }
        let frame = Frame::around(&columns, &rows);
        let transform = format!("translate({} {}) scale({})", frame.left, Frame::TOP, frame.cell);
        let mut cells = Group::new().set("class", "cells").set("transform", transform);
        // Those that last longest are on top.
        let lasting = strokes.remove_entry(&None);
        for (step, (outline, count)) in strokes.into_iter().chain(lasting) {
            let path =
                Path::new().set("class", "standing").set("d", outline).set("data-count", count);
            cells.append(step.into_iter().fold(path, |path, step| path.set("data-step", step)));
        }
        let svg = frame.page(title).add(cells).add(frame.labels(&columns, &rows)).to_string();
        Self {
            svg,
            columns: columns.words,
            rows: rows.words,
            presence: presence.into_iter().collect(),
        }
    }
}

/// A path in the units of the cells, around each of these.
pub(crate) fn outline(places: impl Iterator<Item = Place>) -> String {
    places.map(|(column, row)| format!("M{column} {row}h1v1h-1z")).collect()
}

/// Where the cells and their labels go, in pixels.
struct Frame {
    cell: f64,
    left: u32,
    right: u32,
    bottom: u32,
    /// The room under the cells for the labels of the columns.
    foot: u32,
    /// Whether those stand on end, as words must that are wider than a cell.
    are_upright: bool,
}

impl Frame {
    const TOP: u32 = 30;
    const LINE: u32 = 16;

    fn around(columns: &Axis, rows: &Axis) -> Self {
        let (width, height) = (columns.labels.len() as f64, rows.labels.len() as f64);
        // A word that was left out could not be told from its neighbours, so each gets its line.
        let has_words = !(columns.is_of_numbers() && rows.is_of_numbers());
        let least =
            if has_words && width.max(height) <= 60.0 { f64::from(Self::LINE) } else { 0.0 };
        let cell = (SIDE / width.max(height)).clamp(least, LARGEST_CELL);
        let left = rows.widest().max(width_of(&shortened(&rows.name))) + 14;
        let are_upright = !columns.is_of_numbers() && f64::from(columns.widest()) > cell;
        let (right, bottom) = (left + (width * cell) as u32, Self::TOP + (height * cell) as u32);
        let foot = if are_upright { columns.widest() } else { Self::LINE };
        Self { cell, left, right, bottom, foot, are_upright }
    }

    fn page(&self, title: &str) -> Document {
        let (width, height) =
            ((self.right + 30).max(self.left + 100), self.bottom + self.foot + 30);
        document(width, height, title)
            .add(Style::new(format!(
                "{STYLE}\n.cells .few {{ stroke-width: {:.2} }}",
                (FEW_SIZE / self.cell).max(0.65)
            )))
            .add(rectangle(0, 0, width, height, "#ffffff").set("class", "paper"))
    }

    fn labels(&self, columns: &Axis, rows: &Axis) -> Group {
        let label = |x, y, words: &str, anchor| {
            text(x, y, shortened(words)).set("text-anchor", anchor).set("fill", FAINT)
        };
        let middle = |start: u32, index: usize| start + ((index as f64 + 0.5) * self.cell) as u32;
        let mut labels = Group::new().set("class", "labels");
        for (index, words) in rows.spaced(f64::from(Self::LINE) / self.cell) {
            labels.append(label(self.left - 8, middle(Self::TOP, index) + 4, words, "end"));
        }
        let room = if self.are_upright { Self::LINE } else { columns.widest() + 8 };
        for (index, words) in columns.spaced(f64::from(room) / self.cell) {
            let (x, y) = (middle(self.left, index), self.bottom + 6);
            labels.append(match self.are_upright {
                true => {
                    label(x, y + 4, words, "end").set("transform", format!("rotate(-90 {x} {y})"))
                }
                false => label(x, y + 11, words, "middle"),
            });
        }
        let names = [
            label(self.left - 8, Self::TOP - 10, &rows.name, "end"),
            label(
                self.left.midpoint(self.right),
                self.bottom + self.foot + 22,
                &columns.name,
                "middle",
            ),
        ];
        names.into_iter().fold(labels, |labels, name| labels.add(name.set("font-style", "italic")))
    }
}

impl Axis {
    fn widest(&self) -> u32 {
        self.labels.iter().map(|label| width_of(&shortened(label))).max().unwrap_or(0)
    }

    fn is_of_numbers(&self) -> bool {
        self.labels == self.words
    }

    /// Labels that are at least so many `cells` apart, each with its place. Where the numbers run
    /// on without a gap, they are the round ones.
    fn spaced(&self, cells: f64) -> impl Iterator<Item = (usize, &str)> {
        let step =
            [1, 2, 5, 10, 20, 50].into_iter().find(|&step| step as f64 >= cells).unwrap_or(100);
        let number = |label: Option<&String>| label?.parse::<i64>().ok();
        let ends = number(self.labels.first()).zip(number(self.labels.last()));
        let runs_on = ends.is_some_and(|(a, b)| a.abs_diff(b) == self.labels.len() as u64 - 1)
            && step <= self.labels.len() as i64;
        let labels = self.labels.iter().enumerate().filter(move |&(index, label)| {
            number(Some(label)).filter(|_| runs_on).unwrap_or(index as i64) % step == 0
        });
        labels.map(|(index, label)| (index, label.as_str()))
    }
}

/// A long label loses its middle. A number is never cut, as it would then be another.
fn shortened(label: &str) -> String {
    // XML has no way to hold these two.
    let letters = Vec::from_iter(label.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").chars());
    if letters.len() <= LONGEST_LABEL || label.parse::<i64>().is_ok() {
        return letters.into_iter().collect();
    }
    let (start, end) =
        (&letters[..LONGEST_LABEL / 2], &letters[letters.len() - LONGEST_LABEL / 2..]);
    [start, &['…'], end].concat().into_iter().collect()
}
