//! Reads a contest's input.

use std::fmt;
use std::io::Read;

use crate::format::Format;
use crate::lines::Lines;
use crate::value::{Value, Values};
use crate::{Case, InputError, Problem};

/// The cases of an input, each with the number of its first line. It ends after the first error.
///
/// A case may be spread over several lines, but two cases never share one. That is what tells a
/// leading count of cases, which is refused, from a case typed one value a line.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark. Values are separated by any kind of space,
/// commas or semicolons. Blank lines and a closing Ctrl-Z are skipped, and a line holds at most
/// 4,096 bytes.
pub struct Cases<R> {
    problem: Problem,
    lines: Option<Lines<R>>,
    /// Whether the input's first line held a lone number, as a count of cases would.
    may_have_count: Option<bool>,
    values: Values,
}

impl<R: Read> Cases<R> {
    /// Reads from `reader`, which needs no buffer. A case is yielded as soon as its last line ends.
    pub fn new(problem: Problem, reader: R) -> Self {
        Self {
            problem,
            lines: Some(Lines::new(reader)),
            may_have_count: None,
            values: Values::default(),
        }
    }

    fn read(&mut self) -> Result<Option<(u64, Case)>, InputError> {
        let Some(lines) = &mut self.lines else { return Ok(None) };
        let format = self.problem.format();
        self.values.truncate(0);
        while self.values.all().len() < format.values.len() {
            let Some((line, text)) = lines.next()? else { break };
            let before = self.values.all().len();
            self.values.add_line(line, text);
            if !self.values.all().is_empty() {
                self.may_have_count.get_or_insert(is_lone_number(self.values.all()));
            }
            // This line is a case of its own, or too long. The one before it was too short.
            if before > 0 && self.values.all().len() > format.values.len() {
                self.values.truncate(before);
                break;
            }
        }
        let values = self.values.all();
        let Some(first) = values.first() else { return Ok(None) };
        let case = if values.len() == format.values.len() {
            (format.read)(&self.problem, values)
        } else {
            Err(first.bad(wrong_count(format, values.len())))
        };
        let is_spread = values.iter().any(|value| value.line != first.line);
        let suspects_count =
            is_lone_number(values) || (is_spread && self.may_have_count == Some(true));
        case.map(|case| Some((first.line, case))).map_err(|error| match error {
            InputError::Bad { line, cause } if suspects_count => InputError::Bad {
                line,
                cause: cause + "; the input does not begin with a count of cases",
            },
            other => other,
        })
    }
}

impl<R> fmt::Debug for Cases<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("problem", &self.problem).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<(u64, Case), InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.lines = None).transpose()
    }
}

fn is_lone_number(values: &[Value]) -> bool {
    matches!(values, [only] if only.text.parse::<u64>().is_ok())
}

fn wrong_count(format: &Format, found: usize) -> String {
    let (count, names) = (format.values.len(), format.values.join(" "));
    format!("expected {count} values, `{names}`, but found {found}")
}
