//! The jobs of the game's tab.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use sumprod::crosscheck::{Comparison, Tally};
use sumprod::explain::Explainer;
use sumprod::{Dialogue, Equal, Game, Pair, Player, Question, Solver, strategies};
use sumprod_report::game::{board, chain, grid, read_pair, text};
use sumprod_report::prose::SHOWN;
use sumprod_report::race::Race;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Problem, lines};

/// How many examples a row of the table has, and how many pairs of an answer are listed.
const EXAMPLES: usize = 4;
const MOST_LISTED: usize = 60;

/// A browser's clock is coarse, so a quick race is run for this long and the means are taken.
const LEAST_RACE: Duration = Duration::from_millis(300);

/// A game as it is typed.
#[derive(Deserialize)]
pub struct GameForm {
    min: String,
    /// Blank for no upper bound.
    max: String,
    distinct: bool,
    first: String,
}

impl GameForm {
    pub fn read(&self) -> Result<Game, Problem> {
        let bound = |text: &str, which| {
            let message =
                || format!("the {which} bound must be a whole number from 0 to {}", u32::MAX);
            text.trim().parse().map_err(|_| Problem::saying(message()))
        };
        let max = (!self.max.trim().is_empty()).then(|| bound(&self.max, "upper")).transpose()?;
        let equal = if self.distinct { Equal::Forbidden } else { Equal::Allowed };
        let first = if self.first == "product" { Player::Product } else { Player::Sum };
        Ok(Game::new(bound(&self.min, "lower")?, max, equal, first)?)
    }
}

pub fn overview(game: Game) -> Result<Value, Problem> {
    let solver = &mut Solver::new();
    let explainer = Explainer::new(game, solver)?;
    let turns = explainer.overview(solver, EXAMPLES)?;
    let (board, note) = match grid::check_size(&game) {
        Ok(()) => (Some(board::draw(&explainer)), grid::window_note(&game).map(str::to_owned)),
        Err(why) => (None, Some(why)),
    };
    Ok(json!({
        "board": board, "note": note, "captions": text::captions(&game, &turns),
        "table": text::table(&turns), "conclusion": lines(&text::conclusion(&turns, "")),
    }))
}

pub fn picture(game: Game) -> Result<Value, Problem> {
    grid::check_size(&game).map_err(Problem::saying)?;
    let solver = &mut Solver::new();
    let explainer = Explainer::new(game, solver)?;
    Ok(grid::draw(&explainer, &explainer.overview(solver, EXAMPLES)?).into())
}

pub fn story(game: Game, pair: &str, says: &str) -> Result<Value, Problem> {
    let pair = read_pair(pair).map_err(Problem::saying)?;
    Explainer::accepts(game, pair)?;
    let explainer = Explainer::new(game, &mut Solver::new())?;
    // What is wrong with a dialogue is told where it is typed.
    let says = says.parse::<Dialogue>().ok();
    let fit = says.map(|says| {
        explainer
            .why_not(pair, &says, SHOWN)
            .map(|objection| text::why_not(pair, &says, objection.as_ref()))
    });
    Ok(json!({
        "column": pair.x().to_string(), "row": pair.y().to_string(),
        "lines": lines(&text::story(&game, &explainer.story(pair, SHOWN)?)),
        "fit": fit.transpose()?, "chain": chain::draw(&explainer, pair, None)?,
    }))
}

pub fn fit(game: Game, says: &str) -> Result<Value, Problem> {
    let says: Dialogue = says.parse()?;
    let answer = Solver::new().answer(&Question::new(game, &says)?)?;
    let (count, is_drawn) = (answer.len(), grid::check_size(&game).is_ok());
    let pairs: Vec<Pair> = answer.take(if is_drawn { usize::MAX } else { MOST_LISTED }).collect();
    let listed = Vec::from_iter(pairs.iter().take(MOST_LISTED).map(Pair::to_string));
    Ok(json!({
        "heading": text::fitting(&says, count, listed.len()), "pairs": listed,
        "outline": if is_drawn { board::outline(&game, &pairs) } else { String::new() },
    }))
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

fn clock() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1e3)
}

pub fn race(game: Game, says: &str) -> Result<Value, Problem> {
    let question = Question::new(game, &says.parse()?)?;
    Solver::new().accepts(&question)?;
    let heat = || {
        let mut comparison = Comparison::new(strategies::compiled()).timed_by(clock);
        let answers = comparison.ask(&question).map_err(Problem::saying)?;
        Ok::<(Vec<Tally>, _), Problem>((comparison.tallies().cloned().collect(), answers))
    };
    let (start, mut heats) = (clock(), 1);
    let (mut tallies, answers) = heat()?;
    while clock() - start < LEAST_RACE {
        tallies.iter_mut().zip(heat()?.0).for_each(|(all, one)| all.time += one.time);
        heats += 1;
    }
    tallies.iter_mut().for_each(|tally| tally.time /= heats);
    let race = Race::new(tallies, 1, usize::from(answers < 2));
    Ok(json!({ "table": race.table(), "verdict": race.verdict() }))
}
