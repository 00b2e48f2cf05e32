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
    let needs = puzzle.needed()?;
    let lines = needed::needless(&needs);
    let is_each_needed =
        !needs.is_empty() && needs.iter().all(|need| need.is_needed() == Some(true));
    let note =
        if is_each_needed { "Every line is needed.".to_owned() } else { needed::in_brief(&lines) };
    Ok(Needless { note, lines })
}

#[derive(Serialize)]
pub struct Invented {
    text: String,
    miss: Option<Notice>,
}

pub fn invent(pool: &Puzzle, size: &str, seed: u32) -> Result<Invented, Notice> {
    let size = numbers::whole(size, "the number of choices", "such as 10")?;
    let invention = pool.invent(size, seed.into())?;
    let hint = "one may still exist, so try again, or with another number of choices or a shorter dialogue";
    let miss = (!invention.is_sound())
        .then(|| Notice { hint: Some(hint.into()), ..Notice::saying(needed::miss(&invention).0) });
    Ok(Invented { text: invention.text, miss })
}
