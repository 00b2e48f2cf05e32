//! What the sheet makes of the words in quotes, and which of them the user has yet to vouch for.
//!
//! A user did not write the words of an example, and may take them for a comment. So they are printed only
//! beside the code that they came with, or code for which the user has confirmed them.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use sumprod::puzzle::tree::{Span, Statement};
use sumprod::puzzle::{Puzzle, editing};
use sumprod_report::puzzle::sheet;

use crate::Notice;
use crate::puzzle::PuzzleForm;

/// A line's code, without its spaces, and its words.
pub type Pair = (String, String);

/// Where a draft's words came from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// The text of the example that it began as. It is blank if there is none.
    example: String,
    confirmed: Vec<Pair>,
}

impl Origin {
    /// The lines of `puzzle` that have the example's words beside other code, and are not confirmed.
    pub fn doubts(&self, puzzle: &Puzzle) -> Vec<Pair> {
        let given = Puzzle::parse(&self.example).map(|example| pairs(&example)).unwrap_or_default();
        let is_given = |(_, words): &Pair| given.iter().any(|(_, known)| known == words);
        let is_vouched = |pair: &Pair| given.contains(pair) || self.confirmed.contains(pair);
        pairs(puzzle).into_iter().filter(|pair| is_given(pair) && !is_vouched(pair)).collect()
    }

    /// The puzzle of `form`, without the words that are in doubt.
    pub fn vouched_for(&self, mut form: PuzzleForm) -> Result<Puzzle, Notice> {
        let puzzle = form.read()?;
        let doubts = HashSet::<_>::from_iter(self.doubts(&puzzle));
        if doubts.is_empty() {
            return Ok(puzzle);
        }
        let mut lines = Vec::from_iter(form.text.split('\n'));
        for statement in puzzle.tree().every_statement() {
            if pair(&puzzle, statement).is_some_and(|pair| doubts.contains(&pair)) {
                for number in first_and_last_line(&puzzle, statement) {
                    if let Some(line) = lines.get_mut(number - 1) {
                        *line = without_comment(line);
                    }
                }
            }
        }
        form.text = lines.join("\n");
        form.read()
    }
}

fn pairs(puzzle: &Puzzle) -> Vec<Pair> {
    puzzle.tree().every_statement().into_iter().filter_map(|one| pair(puzzle, one)).collect()
}

fn pair(puzzle: &Puzzle, statement: &Statement) -> Option<Pair> {
    let words = statement.words.as_ref()?.text(|_| None);
    Some((puzzle.code(statement.span).replace(' ', ""), words))
}

fn first_and_last_line(puzzle: &Puzzle, Statement { span, .. }: &Statement) -> [usize; 2] {
    [span.start, span.end].map(|place| puzzle.line_number(Span { start: place, end: place }))
}

fn without_comment(line: &str) -> &str {
    let comment = editing::tokens(line).find(|&(kind, _)| kind == "comment");
    comment.map_or(line, |(_, range)| &line[..range.start])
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
    doubt: Option<Pair>,
}

pub fn uses(puzzle: &Puzzle, origin: &Origin) -> Result<Vec<Use>, Notice> {
    let doubts = HashSet::<_>::from_iter(origin.doubts(puzzle));
    let uses = sheet::uses_of_words(puzzle)?.into_iter().map(|words| {
        let [first, last] = first_and_last_line(puzzle, words.statement);
        let doubt = pair(puzzle, words.statement).filter(|pair| words.fault.is_none() && doubts.contains(pair));
        let outdated = doubt.as_ref().map(|(_, old)| {
            format!("line {first} is printed literally, as its code has changed since it got the words “{old}”")
        });
        let fault = words.fault.or(outdated);
        Use { first, last, is_printed: fault.is_none(), note: fault.unwrap_or(words.printed), doubt }
    });
    Ok(uses.collect())
}
