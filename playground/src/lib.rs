//! The bindings between the web page and the library: one function, from a job to its result, both
//! in JSON. `page/types.d.ts` has the same types for the page.
//!
//! Numbers cross as text, since JavaScript's hold only 53 bits.

mod game;
mod puzzle;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::game::GameForm;
use crate::puzzle::PuzzleForm;

/// A page shows this many lines of an explanation, which can have a hundred thousand.
const MOST_LINES: usize = 600;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Job {
    Overview { game: GameForm },
    Picture { game: GameForm },
    Story { game: GameForm, pair: String, says: String },
    Fit { game: GameForm, says: String },
    Race { game: GameForm, says: String },
    Outline { puzzle: PuzzleForm },
    Solve { puzzle: PuzzleForm },
    Why { puzzle: PuzzleForm, candidate: String },
}

/// An error or a warning.
#[derive(Default, Serialize)]
struct Problem {
    message: String,
    hint: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Problem {
    fn saying(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }
}

impl From<sumprod::Error> for Problem {
    fn from(error: sumprod::Error) -> Self {
        Self::saying(error)
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::saying(error)
    }
}

impl From<sumprod::puzzle::Error> for Problem {
    fn from(error: sumprod::puzzle::Error) -> Self {
        let (line, column) = error.location.map(|at| (at.line, at.column)).unzip();
        Self { message: error.message, hint: Some(error.hint), line, column }
    }
}

/// Makes a panic a JavaScript `Error` with its message. Running out of memory is then the only trap.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Does a job, and returns `{"result": …}` or `{"problem": …}`.
#[wasm_bindgen]
pub fn answer(job: &str) -> String {
    match serde_json::from_str(job).map_err(Problem::saying).and_then(run) {
        Ok(result) => json!({ "result": result }).to_string(),
        Err(problem) => json!({ "problem": problem }).to_string(),
    }
}

fn run(job: Job) -> Result<Value, Problem> {
    match job {
        Job::Overview { game } => game::overview(game.read()?),
        Job::Picture { game } => game::picture(game.read()?),
        Job::Story { game, pair, says } => game::story(game.read()?, &pair, &says),
        Job::Fit { game, says } => game::fit(game.read()?, &says),
        Job::Race { game, says } => game::race(game.read()?, &says),
        Job::Outline { puzzle } => puzzle::outline(&puzzle),
        Job::Solve { puzzle } => puzzle::solve(&puzzle),
        Job::Why { puzzle, candidate } => puzzle::why(&puzzle, &candidate),
    }
}

/// The lines of a report. Of a very long one, the middle is left out.
fn lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::from_iter(text.lines());
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, ["…"]);
    }
    lines
}
