//! Draws a puzzle of two variables as a [`Board`], on which each `say` played is a step. As in a
//! table, the first variable names the rows.

use std::collections::{BTreeMap, BTreeSet};

use sumprod::puzzle::{Fate, Solution, Value};

use super::word;
use crate::Board;
use crate::picture::WIDEST;
use crate::picture::board::Axis;

/// The most candidates on a board, and so the number to have [tracked](sumprod::puzzle::Puzzle::tracking).
pub const MOST_CANDIDATES: usize = WIDEST * WIDEST;

/// The board of a puzzle with this `source`, if it has one.
pub fn draw(solution: &Solution, source: &str) -> Option<Board> {
    let fates = solution.fates.as_deref().filter(|fates| !fates.is_empty())?;
    let [row_name, column_name] = solution.variables.as_slice() else { return None };
    let (rows, row_of) = axis(row_name, fates, 0, source)?;
    let (columns, column_of) = axis(column_name, fates, 1, source)?;
    let candidates = fates.iter().map(|Fate { candidate, step, .. }| {
        ((column_of[&candidate[1]], row_of[&candidate[0]]), step.map(|step| step + 1))
    });
    Some(Board::draw(
        &format!("The candidates for {row_name} and {column_name}"),
        columns,
        rows,
        candidates,
    ))
}

/// The values of one `variable`, and the place of each. `None` if they are too many.
fn axis<'f>(
    name: &str,
    fates: &'f [Fate],
    variable: usize,
    source: &str,
) -> Option<(Axis, BTreeMap<&'f Value, usize>)> {
    let mut values =
        Vec::from_iter(BTreeSet::from_iter(fates.iter().map(|fate| &fate.candidate[variable])));
    if values.len() > WIDEST {
        return None;
    }
    // Strings come as the author wrote them, so that May is before August.
    values.sort_by_cached_key(|value| match value {
        Value::String(text) => source.find(&word(value)).or_else(|| source.find(&**text)),
        Value::Integer(_) => None,
    });
    let label = |value: &&Value| match value {
        Value::String(text) => text.to_string(),
        Value::Integer(number) => number.to_string(),
    };
    let (labels, words) =
        (values.iter().map(label).collect(), values.iter().map(|v| word(v)).collect());
    Some((Axis { name: name.to_owned(), labels, words }, values.into_iter().zip(0..).collect()))
}

#[cfg(test)]
mod tests {
    use sumprod::puzzle::Puzzle;

    use super::*;

    #[test]
    fn labels_stay_text_and_keep_the_authors_order() {
        let source = "choose (m, d) in {(\"May\", 2), ('<a b=\"c\">&', 1)}\nsay d = 2";
        let solution = Puzzle::parse(source).unwrap().tracking(9).solve().unwrap();
        let board = serde_json::to_value(draw(&solution, source).unwrap()).unwrap();
        assert_eq!(board["rows"], serde_json::json!(["\"May\"", "'<a b=\"c\">&'"]));
        assert_eq!(board["presence"], "0110");
        let svg = roxmltree::Document::parse(board["svg"].as_str().unwrap()).unwrap();
        assert!(svg.descendants().any(|node| node.text().map(str::trim) == Some("<a b=\"c\">&")));
        let falls = svg.descendants().find(|node| node.attribute("data-step") == Some("1"));
        assert_eq!(falls.unwrap().attribute("d"), Some("M0.5 1.5h.001"));
    }
}
