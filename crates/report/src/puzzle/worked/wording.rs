//! How a worked solution names lines, candidates and formulas, as Markdown.

use sumprod::puzzle::{Line, Phrase, Value};

use crate::prose;
use crate::puzzle::markdown::escaped;
use crate::puzzle::printer::{Printer, Voice, Words, is_a_month};
use crate::puzzle::text;

#[derive(Clone, Copy)]
pub(crate) struct Wording<'p> {
    pub voice: Voice<'p>,
    /// On a sheet, the line of each remark. Elsewhere a `say` goes by its line.
    pub remarks: Option<&'p [usize]>,
    medium: Medium,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    File,
    /// Each candidate is marked as emphasis, which the web page keeps on one line.
    Page,
}

impl<'p> Wording<'p> {
    pub fn of_file(printer: &'p Printer) -> Self {
        Self { voice: printer.voice(Words::Authors), remarks: None, medium: Medium::File }
    }

    pub fn of_sheet(printer: &'p Printer, remarks: &'p [usize], medium: Medium) -> Self {
        Self { voice: printer.voice(Words::Authors), remarks: Some(remarks), medium }
    }

    /// One value, or a row of them, as it stands before `=`.
    pub fn values(self, phrases: &[Phrase]) -> String {
        escaped(&text::row(&Vec::from_iter(phrases.iter().map(|one| self.voice.value_of(one)))))
    }

    /// `x < y is true`.
    pub fn verdict(self, formula: &Phrase, holds: bool) -> String {
        format!("{} is {holds}", escaped(&self.voice.claim_of(formula)))
    }

    /// The number by which the `say` on a `line` goes.
    pub fn number(self, line: usize) -> usize {
        self.remarks.map_or(line, |lines| lines.partition_point(|&earlier| earlier < line) + 1)
    }

    /// `line 13` or `remark 1`, with its round.
    pub fn line(self, line: &Line) -> String {
        let word = if self.remarks.is_some() { "remark" } else { "line" };
        format!("{word} {}{}", self.number(line.number), text::rounds(line))
    }

    /// The same, at the start of a sentence.
    pub fn opening_line(self, line: &Line) -> String {
        prose::capitalised(self.line(line))
    }

    /// `(4, 13)`, a single value bare, or a date as `May 19`.
    pub fn row(self, values: &[Value]) -> String {
        let cells = Vec::from_iter(values.iter().map(|value| match value {
            Value::String(text) => self.voice.listed_string(text),
            Value::Integer(number) => number.to_string().replace('-', "−"),
        }));
        let row = escaped(&match values {
            [Value::String(month), Value::Integer(1..)]
            | [Value::Integer(1..), Value::String(month)]
                if is_a_month(month) =>
            {
                cells.join(" ")
            }
            _ => text::row(&cells),
        });
        if values.len() > 1 { self.together(row) } else { row }
    }

    /// Words that are not to be split across lines, unless a line on paper is too short for them.
    pub fn together(self, words: String) -> String {
        const LINE: usize = 64;
        let can_be_split = words.contains(' ') && words.trim() == words && words.len() <= LINE;
        if self.medium == Medium::Page && can_be_split { format!("*{words}*") } else { words }
    }

    /// All of `count` rows if they are `listed`, and otherwise the first few, with this `word` before the last.
    pub fn rows(self, listed: &[Vec<Value>], count: u64, word: &str) -> String {
        let shown = if listed.len() as u64 == count { listed.len() } else { prose::SHOWN };
        prose::list_joined_by(word, listed.iter().take(shown).map(|values| self.row(values)), count)
    }
}
