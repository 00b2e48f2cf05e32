//! Wording and layout that several reports share.

use std::fmt::{self, Display};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// How many items of a long list are shown.
pub const SHOWN: usize = 6;

/// `a, b and c`, or with a `rest` such as "4 more", `a, b, c and 4 more`.
pub fn list_with(items: impl IntoIterator<Item: Display>, rest: Option<String>) -> String {
    joined(items, rest, "and")
}

/// The same, for the first few of `count` items.
pub(crate) fn list(
    items: impl IntoIterator<Item: Display, IntoIter: ExactSizeIterator>,
    count: u64,
) -> String {
    list_joined_by("and", items.into_iter(), count)
}

/// The same, with this `word` before the last. "1, 2 or 4 more" would read as if 4 were an item, so that is
/// "1, 2 or one of 4 others".
pub(crate) fn list_joined_by(
    word: &str,
    items: impl ExactSizeIterator<Item: Display>,
    count: u64,
) -> String {
    let rest = count.saturating_sub(items.len() as u64);
    let rest = match (rest, word) {
        (0, _) => None,
        (1, "or") => Some("one other".to_owned()),
        (_, "or") => Some(format!("one of {rest} others")),
        _ => Some(format!("{rest} more")),
    };
    joined(items, rest, word)
}

fn joined(items: impl IntoIterator<Item: Display>, rest: Option<String>, word: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()).chain(rest));
    match items.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {word} {last}", others.join(", ")),
    }
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` at the start of a sentence. It must begin with one of our own words, and not with a user's name.
pub(crate) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// What a player would have done in a case that did not happen.
pub(crate) fn would_know(knows: bool) -> &'static str {
    if knows { "would have known" } else { "would not have known" }
}

/// How many columns of a terminal `text` takes. A Chinese character takes two.
pub fn width(text: &str) -> usize {
    text.width()
}

/// The spaces that bring `text` up to `width` columns.
pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// A heading and how its column is aligned.
#[derive(Debug, Serialize)]
#[serde(tag = "align", content = "heading", rename_all = "lowercase")]
pub enum Column {
    /// For words.
    Left(&'static str),
    /// For numbers.
    Right(&'static str),
}

/// Rows of cells under headings. It displays as lines, with the columns two spaces apart.
#[derive(Debug, Serialize)]
pub struct Table {
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// Each row has a cell for each column.
    pub fn new<const N: usize>(
        columns: [Column; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        Self { columns: columns.into(), rows: rows.map(Vec::from).collect() }
    }

    /// The same table without the columns in which every cell is empty.
    pub fn without_empty_columns(mut self) -> Self {
        for index in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[index].is_empty()) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        self
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings =
            self.columns.iter().map(|(Column::Left(text) | Column::Right(text))| text.to_string());
        let headings = Vec::from_iter(headings);
        let lines = || [&headings].into_iter().chain(&self.rows);
        let widths =
            Vec::from_iter(self.columns.iter().enumerate().map(|(i, column)| match column {
                // The last column needs no padding, and may be long.
                Column::Left(_) if i + 1 == self.columns.len() => 0,
                _ => lines().map(|line| line[i].width()).max().unwrap_or(0),
            }));
        lines().try_for_each(|line| {
            let cells =
                line.iter().zip(&self.columns).zip(&widths).map(|((cell, column), &width)| {
                    match column {
                        Column::Left(_) => cell.clone() + &padding(cell, width),
                        Column::Right(_) => padding(cell, width) + cell,
                    }
                });
            writeln!(f, "{}", Vec::from_iter(cells).join("  ").trim_end())
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_count_that_is_too_short_adds_nothing() {
        assert_eq!([1, 3].map(|count| super::list([7, 8], count)), ["7 and 8", "7, 8 and 1 more"]);
    }
}
