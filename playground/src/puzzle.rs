//! The jobs of the puzzle files' tab.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use sumprod::puzzle::why::Candidate;
use sumprod::puzzle::{Puzzle, Solution, Value};
use sumprod_report::prose::SHOWN;
use sumprod_report::puzzle::{board, text, why, word, words};

use crate::{Problem, lines};

/// How many candidates a table has for each step.
const MOST_ROWS: usize = 40;

/// A puzzle as it is typed.
#[derive(Deserialize)]
pub struct PuzzleForm {
    text: String,
    /// The parameters that have been changed.
    settings: Vec<(String, String)>,
}

impl PuzzleForm {
    fn read(&self) -> Result<Puzzle, Problem> {
        let mut puzzle = Puzzle::parse(&self.text)?;
        for (name, value) in &self.settings {
            // A setting outlives its `param` line while that is being edited.
            if puzzle.clone().set(name, 0).is_ok() {
                let not_a_number =
                    |_| Problem::saying(format!("the value of {name} must be a whole number"));
                puzzle.set(name, value.trim().parse().map_err(not_a_number)?)?;
            }
        }
        Ok(puzzle)
    }
}

/// What can be told without solving.
pub fn outline(form: &PuzzleForm) -> Result<Json, Problem> {
    // A bad setting must not hide the field in which it can be mended.
    let puzzle = form.read().or_else(|_| Puzzle::parse(&form.text))?;
    let parameters = puzzle.parameters().or_else(|_| Puzzle::parse(&form.text)?.parameters())?;
    Ok(json!({
        "parameters": Vec::from_iter(parameters.into_iter().map(|(name, value)| (name, value.to_string()))),
        "warnings": Vec::from_iter(puzzle.warnings().into_iter().map(Problem::from)),
    }))
}

pub fn solve(form: &PuzzleForm) -> Result<Json, Problem> {
    let solution = form.read()?.listing(MOST_ROWS).tracking(board::MOST_CANDIDATES).solve()?;
    let mut verdict = Vec::new();
    text::verdict(&mut verdict, &solution, "")?;
    let board = board::draw(&solution, &form.text);
    Ok(json!({
        "verdict": lines(&String::from_utf8_lossy(&verdict)), "variables": solution.variables,
        "steps": steps(&solution, board.is_none()), "board": board,
    }))
}

/// The start, and each `say` played. A step has `rows` if they are wanted and it changes them.
fn steps(solution: &Solution, with_rows: bool) -> Vec<Json> {
    let start = (solution.candidates_line, solution.candidates, &solution.listed);
    let says = solution.steps.iter().map(|step| (step.line.number, step.remaining, &step.listed));
    let row = |candidate: &Candidate| {
        let values = Vec::from_iter(candidate.iter().map(Value::to_string));
        json!({ "values": values, "typed": Vec::from_iter(candidate.iter().map(word)).join(", ") })
    };
    let mut before = None;
    let steps = [start].into_iter().chain(says).zip(text::captions(solution));
    let steps = steps.map(|((line, remaining, listed), caption)| {
        let is_new = before.replace(listed) != Some(listed);
        let rows = (with_rows && is_new).then(|| Vec::from_iter(listed.iter().map(row)));
        json!({ "line": line, "remaining": remaining, "caption": caption, "rows": rows })
    });
    steps.collect()
}

pub fn why(form: &PuzzleForm, candidate: &str) -> Result<Json, Problem> {
    let fate = form.read()?.why(&words(candidate), SHOWN)?;
    let mut report = Vec::new();
    why::why(&mut report, &fate)?;
    Ok(json!({
        "words": Vec::from_iter(fate.candidate.iter().map(word)),
        "lines": lines(&String::from_utf8_lossy(&report)),
    }))
}
