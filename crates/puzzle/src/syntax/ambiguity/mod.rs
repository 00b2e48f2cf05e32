//! Finds the lines that a careful reader could take in two ways, and how to spell each of the ways.

mod formulas;
mod players;
mod thousands;

use super::tree::{File, Span};

/// A stretch of a file with more than one reading.
pub(crate) struct Ambiguity {
    pub span: Span,
    pub message: String,
    pub readings: Vec<Reading>,
}

pub(crate) struct Reading {
    /// When it is the right one, as in "if all must differ".
    pub condition: &'static str,
    /// They leave only this reading.
    pub edits: Vec<Replacement>,
    /// Whether version 1 of the format read the text in this way.
    pub is_old: bool,
}

/// A stretch of the text, and what takes its place.
pub(crate) type Replacement = (Span, String);

fn insertion(place: usize, text: impl Into<String>) -> Replacement {
    (Span { start: place, end: place }, text.into())
}

fn brackets_around(span: Span) -> Vec<Replacement> {
    vec![insertion(span.start, "("), insertion(span.end, ")")]
}

/// The ambiguities of the first kind that the file has, in the order of the text. They can all be mended at
/// once, which is not true of different kinds: one edit may copy a name that another changes.
pub(crate) fn find(file: &File, text: &str) -> Vec<Ambiguity> {
    let kinds: [fn(&File, &str) -> Vec<Ambiguity>; 5] = [
        players::misleading_names,
        thousands::commas_in_numbers,
        formulas::known_formulas,
        formulas::open_reaches,
        formulas::unequal_chains,
    ];
    let found = kinds.iter().map(|kind| kind(file, text)).find(|found| !found.is_empty());
    let mut found = found.unwrap_or_default();
    found.sort_by_key(|ambiguity| ambiguity.span.start);
    found
}
