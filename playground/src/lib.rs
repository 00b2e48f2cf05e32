//! The bindings between the web page and the library: one function, from a job to its result, both
//! in JSON. `page/types.d.ts` has the same types for the page.
//!
//! Numbers cross as text, since JavaScript's hold only 53 bits.

mod editor;
mod game;
mod numbers;
mod puzzle;
mod teaching;
mod wording;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::editor::Place;
use crate::game::GameForm;
use crate::puzzle::PuzzleForm;
use crate::wording::Origin;

/// A page shows this many lines of an explanation, which can have a hundred thousand.
const MOST_LINES: usize = 600;

#[derive(Deserialize)]
#[serde(
    tag = "job",
    rename_all = "lowercase",
    rename_all_fields = "camelCase",
    deny_unknown_fields
)]
enum Job {
    Overview { game: GameForm },
    Picture { game: GameForm },
    Story { game: GameForm, pair: String, says: String },
    Fit { game: GameForm, says: String, most: usize },
    Pairs { game: GameForm, says: String },
    Race { game: GameForm, says: String },
    Tokens { text: String, from: usize },
    Words { text: String },
    Outline { puzzle: PuzzleForm },
    Solve { puzzle: PuzzleForm },
    Verdict { puzzle: PuzzleForm },
    Why { puzzle: PuzzleForm, candidate: String },
    Wording { puzzle: PuzzleForm, origin: Origin },
    File { text: String, origin: Origin },
    Sheet { puzzle: PuzzleForm, origin: Origin },
    Needless { puzzle: PuzzleForm, is_long: bool },
    Invent { puzzle: PuzzleForm, origin: Origin, size: String, keep: String, seed: u32 },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome<T> {
    Result(T),
    Problem(Notice),
}

/// What is wrong, and what to do about it.
#[derive(Default, Serialize)]
struct Notice {
    message: String,
    hint: Option<String>,
    place: Option<Place>,
    spellings: Vec<Spelling>,
}

/// One way to write a line that can be read in two.
#[derive(Serialize)]
struct Spelling {
    shown: String,
    condition: &'static str,
    /// The whole puzzle, written in this way.
    text: String,
}

impl Notice {
    fn saying(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// An error in reading `text`. Any spellings take the place of the hint, which only lists them.
    fn of_text(error: sumprod::puzzle::Error, text: &str) -> Self {
        let spellings = Vec::from_iter(error.spellings.iter().map(|spelling| Spelling {
            shown: spelling.text.clone(),
            condition: spelling.condition,
            text: String::from_utf8_lossy(&spelling.apply(text)).into_owned(),
        }));
        let notice = Self::from(error);
        Self { hint: notice.hint.filter(|_| spellings.is_empty()), spellings, ..notice }
    }
}

impl From<sumprod::Error> for Notice {
    fn from(error: sumprod::Error) -> Self {
        // The page's user has chosen no strategy, so a refusal names none.
        let sumprod::Error::TooLarge(refusal) = error else { return Self::saying(error) };
        let game = refusal.question.game();
        let (which, bound) = game.max().map_or(("lower", game.min()), |max| ("upper", max));
        let limit = refusal.most.map(|most| format!(", whose limit is {most}")).unwrap_or_default();
        Self {
            hint: Some("its answer depends on nearly every pair of the game".to_owned()),
            ..Self::saying(format!(
                "the {which} bound {bound} is too large for this dialogue{limit}"
            ))
        }
    }
}

impl From<std::io::Error> for Notice {
    fn from(error: std::io::Error) -> Self {
        Self::saying(error)
    }
}

impl From<sumprod::puzzle::Error> for Notice {
    fn from(error: sumprod::puzzle::Error) -> Self {
        Self {
            message: error.message,
            hint: Some(error.hint),
            place: error.location.as_deref().map(Place::of),
            spellings: Vec::new(),
        }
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
    let job = serde_json::from_str(job).map_err(Notice::saying);
    job.and_then(run).unwrap_or_else(|problem| json(Outcome::<()>::Problem(problem)))
}

fn run(job: Job) -> Result<String, Notice> {
    fn result(result: impl Serialize) -> String {
        json(Outcome::Result(result))
    }
    match job {
        Job::Overview { game } => game::overview(game.read()?).map(result),
        Job::Picture { game } => game::picture(game.read()?).map(result),
        Job::Story { game, pair, says } => {
            game::story(game.read()?, numbers::pair(&pair)?, &says).map(result)
        }
        Job::Fit { game, says, most } => game::fit(game.read()?, &says, most).map(result),
        Job::Pairs { game, says } => game::pairs(game.read()?, &says).map(result),
        Job::Race { game, says } => game::race(game.read()?, &says).map(result),
        Job::Tokens { text, from } => Ok(result(editor::tokens(&text, from))),
        Job::Words { text } => Ok(result(editor::words(&text))),
        Job::Outline { puzzle } => puzzle::outline(&puzzle).map(result),
        Job::Solve { puzzle } => puzzle::solve(&puzzle).map(result),
        Job::Verdict { puzzle } => puzzle::verdict(&puzzle).map(result),
        Job::Why { puzzle, candidate } => puzzle::why(&puzzle, &candidate).map(result),
        Job::Wording { puzzle, origin } => wording::uses(&puzzle.read()?, &origin).map(result),
        Job::File { text, origin } => Ok(result(origin.withholding(&text))),
        Job::Sheet { puzzle, origin } => teaching::sheet(&origin.vouched_for(puzzle)?).map(result),
        Job::Needless { puzzle, is_long } => {
            teaching::needless(&puzzle.read()?, is_long).map(result)
        }
        Job::Invent { puzzle, origin, size, keep, seed } => {
            teaching::invent(&origin.vouched_for(puzzle)?, &origin, &size, &keep, seed).map(result)
        }
    }
}

fn json(outcome: Outcome<impl Serialize>) -> String {
    serde_json::to_string(&outcome).expect("results hold no maps, so they always serialize")
}

/// The lines of a report. Of a very long one, the middle is left out.
fn lines(text: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(text.lines());
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, ["…"]);
    }
    lines.into_iter().map(str::to_owned).collect()
}
