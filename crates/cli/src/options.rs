//! Options that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sumprod::{Dialogue, Equal, Error, Game, Player, Question, Solver, strategies};
use sumprod_judge::Contest;

use crate::meter::Meter;

/// Reads the name of a contest.
pub fn contest() -> impl TypedValueParser<Value = Contest> {
    let names = PossibleValuesParser::new(Contest::ALL.map(Contest::name));
    names.try_map(|name| Contest::by_name(&name).ok_or("there is no such contest"))
}

/// Reads `A..B`, with both ends included, or a single number.
pub fn range<T: FromStr<Err: Display> + PartialOrd>(
    text: &str,
) -> Result<RangeInclusive<T>, String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let number = |end: &str| {
        end.trim().parse::<T>().map_err(|e| format!("{e}; expected a range such as 2..50"))
    };
    let range = number(first)?..=number(last)?;
    if range.is_empty() { Err("the range runs backwards".to_owned()) } else { Ok(range) }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum First {
    Sum,
    Product,
}

impl First {
    pub fn player(self) -> Player {
        match self {
            Self::Sum => Player::Sum,
            Self::Product => Player::Product,
        }
    }
}

// clap would show doc comments on these structs in place of a command's own description.

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The least that either number can be
    #[arg(long, value_name = "A", default_value_t = 1, allow_negative_numbers = true)]
    min: u32,

    /// The most that either number can be [default: no upper bound]
    #[arg(long, value_name = "B", allow_negative_numbers = true)]
    max: Option<u32>,

    /// The two numbers are different
    #[arg(long)]
    distinct: bool,

    /// Who speaks first
    #[arg(long, value_name = "PLAYER", default_value = "sum", ignore_case = true)]
    first: First,
}

impl GameOptions {
    pub fn game(&self) -> Result<Game, Error> {
        let equal = if self.distinct { Equal::Forbidden } else { Equal::Allowed };
        Game::new(self.min, self.max, equal, self.first.player())
    }
}

#[derive(Args)]
pub struct QuestionOptions {
    /// The answers in turn: N for "I don't know", Y for "I know". 14NY is fourteen N, then Y
    #[arg(long, value_name = "DIALOGUE")]
    says: Dialogue,

    #[command(flatten)]
    game: GameOptions,
}

impl QuestionOptions {
    pub fn question(&self) -> anyhow::Result<Question> {
        Question::new(self.game.game()?, &self.says).map_err(|error| match error {
            Error::Infinite => anyhow!("{error} with --max"),
            _ => error.into(),
        })
    }
}

#[derive(Args)]
pub struct SolverOptions {
    /// The algorithm to use [default: the best for the question]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(strategies::NAMES))]
    strategy: Option<String>,
}

impl SolverOptions {
    pub fn solver(&self, meter: &Meter) -> Result<Solver<'static>, Error> {
        let solver = match &self.strategy {
            Some(name) => Solver::with(strategies::by_name(name)?),
            None => Solver::new(),
        };
        Ok(solver.reporting_to(meter.progress()))
    }
}
