//! What the sheet makes of the words in quotes, and which of them the user has yet to vouch for.
//!
//! A user did not write the words of an example, and may take them for a comment. So they are printed only
//! beside the code that they came with, or code for which the user has confirmed them. Otherwise they are *in doubt*.
//! Whatever is made from a text, be it the sheet, an invention or a saved file, gets them as a plain comment.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use sumprod::puzzle::tree::{Form, NumberCheck, Span, Statement};
use sumprod::puzzle::{Puzzle, editing};
use sumprod_report::puzzle::sheet;

use crate::Notice;
use crate::puzzle::PuzzleForm;

/// A line's code, and its words. The code has no spaces. Each edited `let` that the line uses counts as a part of it.
pub type WordedLine = (String, String);

/// Where a draft's words came from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// The text of the example that it began as. It is blank if there is none.
    example: String,
    confirmed: HashSet<WordedLine>,
}

impl Origin {
    /// The lines of `puzzle` whose words are in doubt, by where they are.
    pub fn doubts(&self, puzzle: &Puzzle) -> HashMap<Span, WordedLine> {
        let Ok(example) = Puzzle::parse(&self.example) else { return HashMap::new() };
        let given = Vec::from_iter(worded_lines(&example, &example).into_values());
        let mut lines = worded_lines(puzzle, &example);
        lines.retain(|_, line| {
            let has_given_words = given.iter().any(|(_, words)| *words == line.1);
            has_given_words && !given.contains(line) && !self.confirmed.contains(line)
        });
        lines
    }

    /// `text`, with each of the words that are in doubt as a plain comment.
    pub fn withholding(&self, text: &str) -> String {
        let rows: HashSet<usize> = match Puzzle::parse(text) {
            Ok(puzzle) => self
                .doubts(&puzzle)
                .into_keys()
                .flat_map(|span| first_and_last_line(&puzzle, span))
                .collect(),
            // With an error there are no statements to compare, but only rows.
            Err(_) => (1..)
                .zip(text.split('\n'))
                .filter(|(_, row)| !self.example.contains(row.trim()))
                .map(|(number, _)| number)
                .collect(),
        };
        let plain = |(number, row): (usize, &str)| {
            rows.contains(&number)
                .then(|| self.with_plain_comment(row))
                .flatten()
                .unwrap_or(row.to_owned())
        };
        Vec::from_iter((1..).zip(text.split('\n')).map(plain)).join("\n")
    }

    /// `row` without the quotes of its comment, if that has words of the example.
    fn with_plain_comment(&self, row: &str) -> Option<String> {
        let (_, comment) = editing::tokens(row).find(|&(kind, _)| kind == "comment")?;
        let words = row[comment.start..].split(['"', '“', '”']).nth(1)?.trim();
        self.example
            .contains(&format!("# \"{words}\""))
            .then(|| format!("{}# {words}", &row[..comment.start]))
    }

    /// The puzzle of `form`, without the words that are in doubt.
    pub fn vouched_for(&self, mut form: PuzzleForm) -> Result<Puzzle, Notice> {
        // An error is to show the text as it was typed.
        form.read()?;
        form.text = self.withholding(&form.text);
        form.read()
    }
}

/// The lines of `puzzle` that have words, by where they are. A `let` is edited if the `example` lacks it.
fn worded_lines(puzzle: &Puzzle, example: &Puzzle) -> HashMap<Span, WordedLine> {
    let (mut edited, given) = (definitions(puzzle), definitions(example));
    edited.retain(|name, code| given.get(name) != Some(code));
    let check = NumberCheck::new(puzzle.tree(), &[]);
    let lines = puzzle.tree().every_statement().into_iter().filter_map(|statement| {
        let words = statement.words.as_ref()?.text(|_| None);
        let mut code = code(puzzle, statement);
        code.extend(
            check.names_behind(statement).into_iter().filter_map(|name| edited.get(name).cloned()),
        );
        Some((statement.span, (code, words)))
    });
    lines.collect()
}

/// The code of each `let`, by its name. A `param` is none, as words have to hold for each of its values.
fn definitions(puzzle: &Puzzle) -> HashMap<&str, String> {
    let lets = puzzle.tree().statements.iter().filter_map(|statement| match &statement.form {
        Form::Let(name, _) | Form::LetList(name, _) | Form::LetFunction(name, _) => {
            Some((&*name.text, code(puzzle, statement)))
        }
        _ => None,
    });
    lets.collect()
}

fn code(puzzle: &Puzzle, statement: &Statement) -> String {
    puzzle.code(statement.span).replace(' ', "")
}

fn first_and_last_line(puzzle: &Puzzle, span: Span) -> [usize; 2] {
    [span.start, span.end].map(|place| puzzle.line_number(Span { start: place, end: place }))
}

/// What becomes of the words of one statement.
#[derive(Serialize)]
pub struct Use {
    first: usize,
    last: usize,
    /// The sentence that they give on the sheet, or why they give none.
    note: String,
    #[serde(rename = "isPrinted")]
    is_printed: bool,
    /// What to confirm, if that would have them printed.
    doubt: Option<WordedLine>,
}

pub fn uses(puzzle: &Puzzle, origin: &Origin) -> Result<Vec<Use>, Notice> {
    let mut doubts = origin.doubts(puzzle);
    let uses = sheet::uses_of_words(puzzle)?.into_iter().map(|words| {
        let [first, last] = first_and_last_line(puzzle, words.statement.span);
        let doubt = doubts.remove(&words.statement.span);
        let outdated = doubt.as_ref().map(|(_, old)| {
            format!("the words of line {first} are not printed, as its code or a `let` that it uses has changed since it got them: “{old}”")
        });
        let doubt = doubt.filter(|_| words.fault.is_none());
        let fault = outdated.or(words.fault);
        Use { first, last, is_printed: fault.is_none(), note: fault.unwrap_or(words.printed), doubt }
    });
    Ok(uses.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each shipped puzzle, with each of its lines edited in turn.
    fn edited_examples() -> Vec<(Origin, String, Span)> {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../puzzles")).unwrap();
        let mut edited = Vec::new();
        for example in folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()) {
            for Statement { span, form, .. } in &Puzzle::parse(&example).unwrap().tree().statements
            {
                let text = format!("{} + 0{}", &example[..span.end], &example[span.end..]);
                if Puzzle::parse(&text).is_ok_and(|puzzle| puzzle.parameters().is_ok())
                    && !matches!(form, Form::Param(..))
                {
                    edited.push((
                        Origin { example: example.clone(), confirmed: HashSet::new() },
                        text,
                        *span,
                    ));
                }
            }
        }
        edited
    }

    #[test]
    fn words_are_withheld_wherever_an_edit_reaches_and_the_notices_name_just_those() {
        let mut withheld = 0;
        for (origin, text, edit) in edited_examples() {
            let (puzzle, saved) =
                (Puzzle::parse(&text).unwrap(), Puzzle::parse(origin.withholding(&text)).unwrap());
            let statements = puzzle.tree().every_statement();
            let mut reached = Vec::new();
            let mut notices = uses(&puzzle, &origin).ok().unwrap().into_iter();
            for (statement, as_saved) in statements.iter().zip(saved.tree().every_statement()) {
                let code = puzzle.code(statement.span);
                let is_reached = statement.span.start == edit.start
                    || editing::tokens(&code).any(|(_, word)| reached.contains(&&code[word]));
                if let (true, Form::Let(name, _) | Form::LetFunction(name, _)) =
                    (is_reached, &statement.form)
                {
                    reached.push(&*name.text);
                }
                if statement.words.is_some() {
                    let is_printed = notices.next().unwrap().is_printed;
                    assert_eq!(
                        [as_saved.words.is_some(), is_printed],
                        [!is_reached; 2],
                        "{code} in {text}"
                    );
                    withheld += usize::from(is_reached);
                }
            }
        }
        assert!(withheld > 50, "{withheld}");
    }
}
