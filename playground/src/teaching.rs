//! The jobs that work a solution, find needless lines and invent a puzzle.

use serde::Serialize;
use sumprod::puzzle::Puzzle;
use sumprod_report::puzzle::{needed, worked};

use crate::{Notice, lines, numbers};

/// Both are Markdown.
#[derive(Serialize)]
pub struct Sheet {
    question: String,
    solution: Vec<String>,
}

pub fn work(puzzle: &Puzzle) -> Result<Sheet, Notice> {
    let (all, mut text) = (puzzle.worked()?, Vec::new());
    worked::worked(&mut text, &all)?;
    let solution = lines(&String::from_utf8_lossy(&text));
    Ok(Sheet { question: worked::question(&all.solution), solution })
}

#[derive(Serialize)]
pub struct Needless {
    lines: Vec<usize>,
    note: String,
}

pub fn needless(puzzle: &Puzzle) -> Result<Needless, Notice> {
    let lines = needed::needless(&puzzle.needed()?);
    Ok(Needless { note: needed::in_brief(&lines), lines })
}

#[derive(Serialize)]
pub struct Invented {
    text: String,
    miss: Option<Notice>,
}

pub fn invent(pool: &Puzzle, size: &str, seed: u32) -> Result<Invented, Notice> {
    let size = numbers::whole(size, "the number of choices", "such as 10")?;
    let invention = pool.invent(size, seed.into())?;
    let miss = (!invention.is_sound()).then(|| needed::miss(&invention));
    let miss =
        miss.map(|(message, hint)| Notice { hint: Some(hint.into()), ..Notice::saying(message) });
    Ok(Invented { text: invention.text, miss })
}
