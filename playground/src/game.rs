//! The jobs of the game's tab.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sumprod::explain::Explainer;
use sumprod::race::{Clock, Questioning};
use sumprod::{Dialogue, Equal, Game, Pair, Player, Question, Solver, strategies};
use sumprod_report::Board;
use sumprod_report::game::{board, chain, grid, text};
use sumprod_report::prose::{SHOWN, Table};
use sumprod_report::race;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Notice, lines, numbers};

/// How many examples a row of the table has.
const EXAMPLES: usize = 4;

/// The most pairs in a saved answer, which is then about 100 MB.
const MOST_SAVED: u64 = 5_000_000;

/// A game as it is typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameForm {
    min: String,
    /// Blank for no upper bound.
    max: String,
    distinct: bool,
    first: String,
}

impl GameForm {
    pub fn read(&self) -> Result<Game, Notice> {
        let bound = |text, which| numbers::whole(text, which, "from 0 to 4,294,967,295");
        let max = (!self.max.trim().is_empty())
            .then(|| bound(&self.max, "the upper bound"))
            .transpose()?;
        let equal = if self.distinct { Equal::Forbidden } else { Equal::Allowed };
        let first = if self.first == "product" { Player::Product } else { Player::Sum };
        Ok(Game::new(bound(&self.min, "the lower bound")?, max, equal, first)?)
    }
}

fn dialogue(says: &str) -> Result<Dialogue, sumprod::Error> {
    numbers::ungrouped(says).parse()
}

#[derive(Serialize)]
pub struct Overview {
    board: Option<Board>,
    /// Why the board is missing or cut.
    note: Option<String>,
    captions: Vec<String>,
    table: Table,
    conclusion: Vec<String>,
}

pub fn overview(game: Game) -> Result<Overview, Notice> {
    let solver = &mut Solver::new();
    let explainer = Explainer::new(game, solver)?;
    let turns = explainer.overview(solver, EXAMPLES)?;
    let (board, note) = match grid::check_size(&game) {
        Ok(()) => (Some(board::draw(&explainer)), grid::window_note(&game).map(str::to_owned)),
        Err(why) => (None, Some(why)),
    };
    let (captions, conclusion) = (text::captions(&game, &turns), text::conclusion(&turns, ""));
    Ok(Overview {
        board,
        note,
        captions,
        table: text::table(&turns),
        conclusion: lines(&conclusion),
    })
}

pub fn picture(game: Game) -> Result<String, Notice> {
    grid::check_size(&game).map_err(Notice::saying)?;
    let solver = &mut Solver::new();
    let explainer = Explainer::new(game, solver)?;
    Ok(grid::draw(&explainer, &explainer.overview(solver, EXAMPLES)?))
}

#[derive(Serialize)]
pub struct Story {
    /// The pair's place on the board.
    column: String,
    row: String,
    lines: Vec<String>,
    /// Whether it fits the dialogue, if that can be read.
    fit: Option<String>,
    chain: String,
}

pub fn story(game: Game, pair: Pair, says: &str) -> Result<Story, Notice> {
    Explainer::accepts(game, pair)?;
    let explainer = Explainer::new(game, &mut Solver::new())?;
    // What is wrong with a dialogue is told where it is typed.
    let fit = dialogue(says).ok().map(|says| {
        let objection = explainer.why_not(pair, &says, SHOWN);
        objection.map(|objection| text::why_not(pair, &says, objection.as_ref()))
    });
    Ok(Story {
        column: pair.x().to_string(),
        row: pair.y().to_string(),
        lines: lines(&text::story(&game, &explainer.story(pair, SHOWN)?)),
        fit: fit.transpose()?,
        chain: chain::draw(&explainer, pair, None)?,
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fit {
    heading: String,
    pairs: Vec<String>,
    has_more: bool,
    /// A path around all the pairs on the board.
    outline: String,
}

/// The pairs that fit, of which the `most` first are listed.
pub fn fit(game: Game, says: &str, most: usize) -> Result<Fit, Notice> {
    let says = dialogue(says)?;
    let answer = Solver::new().answer(&Question::new(game, &says)?)?;
    let (count, is_drawn) = (answer.len(), grid::check_size(&game).is_ok());
    let pairs: Vec<Pair> = answer.take(if is_drawn { usize::MAX } else { most }).collect();
    let listed = Vec::from_iter(pairs.iter().take(most).map(Pair::to_string));
    Ok(Fit {
        heading: text::fitting(&says, count, listed.len()),
        has_more: count > listed.len() as u64,
        pairs: listed,
        outline: if is_drawn { board::outline(&game, &pairs) } else { String::new() },
    })
}

/// Every pair that fits, one on each line.
pub fn pairs(game: Game, says: &str) -> Result<String, Notice> {
    let answer = Solver::new().answer(&Question::new(game, &dialogue(says)?)?)?;
    if answer.len() > MOST_SAVED {
        return Err(Notice::saying(
            "the page saves at most five million pairs; `sumprod solve` lists any number",
        ));
    }
    Ok(answer.map(|pair| format!("{} {}\n", pair.x(), pair.y())).collect())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// A browser may round its time to a millisecond.
const CLOCK: Clock = Clock {
    now: || Duration::from_secs_f64(milliseconds() / 1e3),
    cpu: None,
    shortest: Duration::from_millis(10),
};

#[derive(Serialize)]
pub struct RaceResult {
    table: Table,
    doubt: Option<&'static str>,
    verdict: String,
}

pub fn race(game: Game, says: &str) -> Result<RaceResult, Notice> {
    let question = Question::new(game, &dialogue(says)?)?;
    Solver::new().accepts(&question)?;
    let mut questioning =
        Questioning::new(strategies::compiled(), CLOCK, &sumprod::Progress::default());
    questioning.ask(&question).map_err(Notice::saying)?;
    let tallies = questioning.finish().map_err(Notice::saying)?;
    let alone = "Only one of them takes this game, so its answer was not compared.";
    let verdict = if tallies.unchecked == 0 { race::verdict(&tallies) } else { alone.to_owned() };
    Ok(RaceResult { table: race::table(&tallies), doubt: race::doubt(&tallies), verdict })
}
