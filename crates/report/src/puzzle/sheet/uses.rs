//! Tells an author what a sheet makes of their words.

use sumprod::puzzle::tree::{Form, Statement};
use sumprod::puzzle::{Error, Puzzle};

use crate::puzzle::printer::{Printer, Words};

/// What becomes of the words beside one line.
#[derive(Debug)]
pub struct UseOfWords<'p> {
    /// The line, in the puzzle's tree.
    pub statement: &'p Statement,
    /// The sentence that the sheet has for it.
    pub printed: String,
    /// Why that is the literal reading, if it is.
    pub fault: Option<String>,
}

/// An item for each line of `puzzle` that has words, and is printed.
///
/// # Errors
///
/// If a name or a parameter of the puzzle is unsound.
pub fn uses_of_words(puzzle: &Puzzle) -> Result<Vec<UseOfWords<'_>>, Error> {
    let parameters = puzzle.parameters()?;
    let printer = Printer::new(puzzle, &parameters);
    let worded = puzzle.tree().every_statement().into_iter().filter(|one| one.words.is_some());
    let uses = worded.filter_map(|statement| {
        let mut printed = printer.voice(Words::Authors).statement(statement)?;
        let fault = printer.foreign_number(statement).map(|number| {
            let line = puzzle.line_number(statement.span);
            format!("line {line} is printed literally, as its words say “{number}” and the line has no such number")
        });
        if let (Form::Let(name, _), Some(words), None) = (&statement.form, &statement.words, &fault)
            && !words.are_a_sentence()
        {
            let phrase = words.text(|name| printer.parameter(name));
            printed = format!("“{phrase}”, wherever {} is told, known or asked for", name.text);
        }
        Some(UseOfWords { statement, printed, fault })
    });
    Ok(uses.collect())
}
