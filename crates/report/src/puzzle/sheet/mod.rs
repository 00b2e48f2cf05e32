//! A puzzle for a class, as Markdown: the question in English, and then its answer key.

mod key;
mod question;
mod story;
#[cfg(test)]
mod tests;
mod uses;

use std::io;

use sumprod::puzzle::worked::Worked;
use sumprod::puzzle::{Error, Puzzle, Solution};

pub use self::uses::{UseOfWords, uses_of_words};
use super::markdown::escaped;
use super::printer::Printer;
use super::text;
use super::worked::wording::{Medium, Wording};

/// What a sheet is made from.
#[derive(Clone, Copy, Debug)]
pub enum Contents<'s> {
    /// It has only the question.
    Question(&'s Solution),
    /// It has the key too.
    WithKey(&'s Worked),
}

/// The sheet of `puzzle` under its `title`.
///
/// # Errors
///
/// If the puzzle has no answer, or the sheet would be many megabytes long.
pub fn sheet(title: &str, puzzle: &Puzzle, contents: Contents) -> Result<String, Error> {
    Ok(format!("# {}\n\n{}", escaped(title.trim()), body(Medium::File, puzzle, contents)?))
}

/// The same for the web page, which has the title, and keeps what is emphasised on one line.
///
/// # Errors
///
/// If the puzzle has no answer, or the sheet would be many megabytes long.
pub fn for_page(puzzle: &Puzzle, worked: &Worked) -> Result<String, Error> {
    body(Medium::Page, puzzle, Contents::WithKey(worked))
}

fn body(medium: Medium, puzzle: &Puzzle, contents: Contents) -> Result<String, Error> {
    let (Contents::Question(solution) | Contents::WithKey(Worked { solution, .. })) = contents;
    if solution.answers.rows().len() == 0 {
        return Err(no_answer(solution));
    }
    let printer = Printer::new(puzzle, &solution.parameters);
    let remarks =
        Vec::from_iter(printer.file.says().iter().map(|&(say, _)| puzzle.line_number(say)));
    let w = Wording::of_sheet(&printer, &remarks, medium);
    let mut markdown = Vec::new();
    write(w, &mut markdown, solution, contents).expect("writing to memory cannot fail");
    if printer.is_cut() {
        return Err(Error::new(
            "the sheet would be too long to read",
            "shorten the names, or the dialogue",
        ));
    }
    Ok(String::from_utf8_lossy(&markdown).into_owned())
}

fn write(w: Wording, out: &mut Vec<u8>, solution: &Solution, contents: Contents) -> io::Result<()> {
    let printer = w.voice.printer;
    let story = printer.file.story.iter().map(|line| line.text(|name| printer.parameter(name)));
    for block in story::blocks(&Vec::from_iter(story)) {
        out.extend((block + "\n\n").bytes());
    }
    question::write(w, out, &question::blocks(w, solution), "")?;
    match contents {
        Contents::Question(_) => Ok(()),
        Contents::WithKey(worked) => key::write(w, out, worked),
    }
}

fn no_answer(solution: &Solution) -> Error {
    let hint = match solution.emptied_by() {
        Some(line) => format!("line {} removes the last candidates", text::place(line)),
        None => "there is no candidate to begin with".to_owned(),
    };
    Error::new("the puzzle has no answer, so it gets no sheet", &hint)
}
