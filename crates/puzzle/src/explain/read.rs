//! Reads a candidate from a user's words.

use crate::Error;
use crate::eval::evaluator::Cells;
use crate::model::Model;
use crate::value::Kind;

/// The marks that may stand around a string.
const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’')];

/// A value for each variable, from a word for each.
pub(crate) fn read(model: &Model, words: &[&str]) -> Result<Cells, Error> {
    let names = model.names(&model.variables);
    let hint = match names.as_slice() {
        [only] => format!("give one value, for {only}"),
        _ => format!("give a value for each of {}, with commas between", names.join(", ")),
    };
    // Where commas give too few values, spaces part them too, as in `May 19`.
    let spaced = Vec::from_iter(words.iter().flat_map(|word| split_at_spaces(word)));
    let words =
        if words.len() < names.len() && spaced.len() == names.len() { &spaced } else { words };
    if words.len() != names.len() {
        let values = if names.len() == 1 { "value" } else { "values" };
        let message = format!("expected {} {values}, but found {}", names.len(), words.len());
        return Err(Error::new(message, hint));
    }
    let cells = words.iter().zip(&model.variables).zip(&names).map(|((&word, variable), name)| {
        let mut readings = readings(word, name);
        let cell = match variable.kind {
            Kind::Integer => readings.find_map(|text| text.parse().ok()),
            Kind::String => string(model, readings),
        };
        let message = || format!("{:?} is not a value that `{name}` can have", unquoted(word));
        cell.ok_or_else(|| Error::new(message(), &*hint))
    });
    cells.collect()
}

/// The parts of `word` between spaces that are outside double quotes.
fn split_at_spaces(word: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = word.split(move |c: char| {
        is_quoted ^= matches!(c, '"' | '“' | '”');
        c.is_whitespace() && !is_quoted
    });
    parts.filter(|part| !part.is_empty())
}

/// What `word` may stand for, likeliest first. Answers are printed as `month = "July"`, and may be
/// given back so, but a string may also hold an equals sign or quotes of its own.
fn readings<'w>(word: &'w str, name: &str) -> impl Iterator<Item = &'w str> + Clone {
    let named = word.split_once('=').filter(|(left, _)| left.trim() == name);
    let value = named.map(|(_, value)| value.trim());
    [Some(unquoted(word)), Some(word), value.map(unquoted), value].into_iter().flatten()
}

fn unquoted(word: &str) -> &str {
    let inside = |&(open, close): &(char, char)| word.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().find_map(inside).unwrap_or(word)
}

/// The string of the file that is one of the `readings`, or else the only one in another letter case.
fn string<'w>(model: &Model, mut readings: impl Iterator<Item = &'w str> + Clone) -> Option<i64> {
    let strings = || (0..).zip(model.strings.iter());
    let exactly = |text: &str| strings().find(|(_, string)| ***string == *text);
    let nearly = |text: &str| {
        let mut alike =
            strings().filter(|(_, string)| string.to_lowercase() == text.to_lowercase());
        alike.next().filter(|_| alike.next().is_none())
    };
    readings.clone().find_map(exactly).or_else(|| readings.find_map(nearly)).map(|(cell, _)| cell)
}
