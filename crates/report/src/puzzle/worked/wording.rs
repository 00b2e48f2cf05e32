//! How a worked solution names things: as the file does, or as its sheet does. Either way a user's text
//! stays text in Markdown, and still reads well unrendered.

use sumprod::puzzle::sheet::Sheet;
use sumprod::puzzle::{Line, Value};

use crate::prose;
use crate::puzzle::text;

#[derive(Clone, Copy, Default)]
pub struct Wording<'s> {
    pub sheet: Option<&'s Sheet>,
    /// Whether each candidate is marked as emphasis, which the web page keeps on one line.
    pub marks_candidates: bool,
}

impl Wording<'_> {
    /// An expression or a formula of the file.
    pub fn formula(self, text: &str) -> String {
        self.sheet.map_or_else(|| code(text), |sheet| escaped(&sheet.formula(text)))
    }

    /// The formula after `knows that` or `knows whether`.
    pub fn clause(self, text: &str) -> String {
        self.sheet.map_or_else(|| code(text), |sheet| escaped(&sheet.clause(text)))
    }

    /// A name or a value.
    pub fn plain(self, text: &str) -> String {
        let is_harmless = |c: char| c.is_alphanumeric() || " \"'-,".contains(c);
        match self.sheet {
            None if text.chars().all(is_harmless) => text.to_owned(),
            None => code(text),
            Some(_) => escaped(text),
        }
    }

    /// `line 13` or `remark 1`, with its round.
    pub fn line(self, line: &Line) -> String {
        let (word, number) =
            self.sheet.map_or(("line", line.number), |sheet| ("remark", sheet.remark(line.number)));
        format!("{word} {number}{}", text::rounds(line))
    }

    /// The same, at the start of a sentence.
    pub fn opening_line(self, line: &Line) -> String {
        let mut words = self.line(line);
        words[..1].make_ascii_uppercase();
        words
    }

    /// `(4, 13)`, or a single value bare. A sheet has no quotes, and writes a date as `May 19`.
    pub fn row(self, values: &[Value]) -> String {
        let cells = Vec::from_iter(values.iter().map(|value| match (value, self.sheet) {
            (Value::String(text), Some(_)) if !text.trim().is_empty() => self.plain(text.trim()),
            _ => self.plain(&value.to_string()),
        }));
        let row = match (values, self.sheet) {
            (
                [Value::String(_), Value::Integer(0..)] | [Value::Integer(_), Value::String(_)],
                Some(_),
            ) => cells.join(" "),
            _ => text::row(&cells),
        };
        if values.len() > 1 { self.together(row) } else { row }
    }

    /// Words that are not to be split across lines, unless a line on paper is too short for them.
    pub fn together(self, words: String) -> String {
        const LINE: usize = 64;
        let can_be_split = words.contains(' ') && words.trim() == words && words.len() <= LINE;
        if self.marks_candidates && can_be_split { format!("*{words}*") } else { words }
    }

    /// All of `count` rows if they are `listed`, and otherwise the first few, with this `word` before the last.
    pub fn rows(self, listed: &[Vec<Value>], count: u64, word: &str) -> String {
        let shown = if listed.len() as u64 == count { listed.len() } else { prose::SHOWN };
        prose::list_joined_by(word, listed.iter().take(shown).map(|values| self.row(values)), count)
    }
}

/// `text` as a code span.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

/// `text` with a backslash before each character that could be markup where it stands.
pub fn escaped(text: &str) -> String {
    let (characters, mut written) = (Vec::from_iter(text.chars()), String::new());
    let digits = characters.iter().take_while(|c| c.is_ascii_digit()).count();
    for (place, &c) in characters.iter().enumerate() {
        let (before, after) = (
            place.checked_sub(1).map(|place| characters[place]),
            characters.get(place + 1).copied(),
        );
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' | '#' => true,
            '_' => ![before, after].iter().all(|c| c.is_some_and(char::is_alphanumeric)),
            '<' | '&' => after != Some(' '),
            // These begin a quotation, a list or a heading.
            '>' | '+' | '=' => place == 0,
            '-' => place == 0 && !after.is_some_and(char::is_alphanumeric),
            '.' | ')' => place == digits && digits > 0,
            _ => false,
        };
        written.extend(is_markup.then_some('\\'));
        written.push(if c.is_control() { ' ' } else { c });
    }
    written
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    #[test]
    fn escaped_text_is_read_back_as_it_was() {
        let (mut rng, signs) =
            (fastrand::Rng::with_seed(1), Vec::from_iter("\\`*_[]()<>&#|~$!+-=.:; 1ab".chars()));
        for _ in 0..20_000 {
            let text = String::from_iter((0..6).map(|_| signs[rng.usize(..signs.len())]));
            let markdown = super::escaped(text.trim());
            let options =
                Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
            let read = Parser::new_ext(&markdown, options).map(|event| match event {
                Event::Text(text) => text.to_string(),
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => String::new(),
                other => panic!("{markdown} holds {other:?}"),
            });
            assert_eq!(String::from_iter(read), text.trim());
        }
    }
}
