//! The jobs of the puzzle files' tab.

use serde::{Deserialize, Serialize};
use sumprod::puzzle::why::Candidate;
use sumprod::puzzle::{Puzzle, Solution, Value};
use sumprod_report::Board;
use sumprod_report::prose::SHOWN;
use sumprod_report::puzzle::{board, text, why, word, words};

use crate::{Notice, lines, numbers};

/// How many candidates a table has for each step.
const MOST_ROWS: usize = 40;

/// How many answers or stops are shown. All of them can be saved.
const MOST_ANSWERS: usize = 200;

/// A puzzle as it is typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleForm {
    pub text: String,
    /// The parameters that have been changed.
    settings: Vec<(String, String)>,
}

impl PuzzleForm {
    pub fn read(&self) -> Result<Puzzle, Notice> {
        let mut puzzle =
            Puzzle::parse(&self.text).map_err(|error| Notice::of_text(error, &self.text))?;
        for (name, value) in &self.settings {
            // A setting outlives its `param` line while that is being edited.
            if puzzle.clone().set(name, 0).is_ok() {
                puzzle.set(
                    name,
                    numbers::whole(value, &format!("the value of {name}"), "of up to 18 digits")?,
                )?;
            }
        }
        Ok(puzzle)
    }
}

/// What can be told without solving.
#[derive(Serialize)]
pub struct Outline {
    parameters: Vec<Parameter>,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    value: String,
}

pub fn outline(form: &PuzzleForm) -> Result<Outline, Notice> {
    // A bad setting must not hide the field in which it can be mended.
    let puzzle = form.read().or_else(|_| Puzzle::parse(&form.text))?;
    let parameters = puzzle.parameters().or_else(|_| Puzzle::parse(&form.text)?.parameters())?;
    Ok(Outline {
        parameters: parameters
            .into_iter()
            .map(|(name, value)| Parameter { name, value: value.to_string() })
            .collect(),
    })
}

#[derive(Serialize)]
pub struct Solved {
    verdict: Vec<String>,
    variables: Vec<String>,
    /// The start, and each `say` played.
    steps: Vec<Step>,
    board: Option<Board>,
}

#[derive(Serialize)]
struct Step {
    line: usize,
    remaining: u64,
    caption: String,
    /// The first candidates, if there is no board and the step changes them.
    rows: Option<Vec<Row>>,
}

#[derive(Serialize)]
struct Row {
    values: Vec<String>,
    typed: String,
}

pub fn solve(form: &PuzzleForm) -> Result<Solved, Notice> {
    let solution = form.read()?.listing(MOST_ROWS).tracking(board::MOST_CANDIDATES).solve()?;
    let board = board::draw(&solution, &form.text);
    let verdict = lines(&verdict_of(&solution, MOST_ANSWERS)?);
    Ok(Solved {
        verdict,
        steps: steps(&solution, board.as_ref()),
        variables: solution.variables,
        board,
    })
}

/// The verdict with every answer and stop.
pub fn verdict(form: &PuzzleForm) -> Result<String, Notice> {
    verdict_of(&form.read()?.solve()?, usize::MAX)
}

fn verdict_of(solution: &Solution, most: usize) -> Result<String, Notice> {
    let mut verdict = Vec::new();
    text::verdict(&mut verdict, solution, most, "")?;
    Ok(String::from_utf8_lossy(&verdict).into_owned())
}

fn steps(solution: &Solution, board: Option<&Board>) -> Vec<Step> {
    let start = (solution.candidates_line, solution.candidates, &solution.listed);
    let says = solution.steps.iter().map(|step| (step.line.number, step.remaining, &step.listed));
    let row = |candidate: &Candidate| Row {
        values: candidate.iter().map(Value::to_string).collect(),
        typed: Vec::from_iter(candidate.iter().map(word)).join(", "),
    };
    let mut before = None;
    let steps = [start].into_iter().chain(says).zip(text::captions(solution));
    let steps = steps.map(|((line, remaining, listed), caption)| {
        let is_new = before.replace(listed) != Some(listed);
        let rows = (board.is_none() && is_new).then(|| listed.iter().map(row).collect());
        Step { line, remaining, caption, rows }
    });
    steps.collect()
}

#[derive(Serialize)]
pub struct Reasons {
    /// How to type each value of the candidate.
    words: Vec<String>,
    lines: Vec<String>,
}

pub fn why(form: &PuzzleForm, candidate: &str) -> Result<Reasons, Notice> {
    let (puzzle, ungrouped) = (form.read()?, numbers::ungrouped(candidate));
    // Commas part the values if they can, and otherwise they group digits.
    let fate = match puzzle.why(&words(candidate), SHOWN) {
        Err(error) if ungrouped != candidate => {
            puzzle.why(&words(&ungrouped), SHOWN).or(Err(error))
        }
        fate => fate,
    }?;
    let mut report = Vec::new();
    why::why(&mut report, &fate)?;
    let words = fate.candidate.iter().map(word).collect();
    Ok(Reasons { words, lines: lines(&String::from_utf8_lossy(&report)) })
}
