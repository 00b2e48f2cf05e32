//! `sumprod explain`. The library finds the facts, and `sumprod_report` shows them.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use sumprod::explain::Explainer;
use sumprod::{Dialogue, Game, Pair, Solver};
use sumprod_report::game::{chain, grid, json, read_pair, text};
use sumprod_report::prose::SHOWN;

use crate::files;
use crate::meter::Meter;
use crate::options::{GameOptions, SolverOptions};

#[derive(clap::Args)]
pub struct Args {
    /// Show what each player says, and why, if these are the numbers
    #[arg(long, value_name = "X,Y", value_parser = read_pair)]
    pair: Option<Pair>,

    /// Say why the pair does not fit this dialogue
    #[arg(long, value_name = "DIALOGUE", requires = "pair")]
    says: Option<Dialogue>,

    /// Also draw the game, or with --pair the chain of reasoning
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.game.game()?;
    args.svg.as_deref().map(files::ensure_writable).transpose()?;
    match args.pair {
        Some(pair) => Explainer::accepts(game, pair)?,
        None if args.svg.is_some() => grid::check_size(&game)
            .map_err(|why| anyhow!("{why}; narrow the range, or draw one --pair"))?,
        None => {}
    }
    let meter = Meter::new();
    let solver = &mut args.solver.solver(&meter)?;
    let (report, picture) = meter.during("explaining", || explain(args, game, solver))?;
    drop(meter);
    if let Some((path, picture)) = args.svg.as_ref().zip(picture) {
        files::write(path, picture)?;
    }
    Ok(io::stdout().write_all(report.as_bytes())?)
}

/// The report, and the picture if one is wanted.
fn explain(
    args: &Args,
    game: Game,
    solver: &mut Solver,
) -> anyhow::Result<(String, Option<String>)> {
    let explainer = Explainer::new(game, solver)?;
    let line = |value: serde_json::Value| format!("{value}\n");
    let Some(pair) = args.pair else {
        let turns = explainer.overview(solver, 4)?;
        let report =
            if args.json { line(json::overview(&turns)) } else { text::overview(&game, &turns) };
        return Ok((report, args.svg.as_ref().map(|_| grid::draw(&explainer, &turns))));
    };
    let (report, objection) = match &args.says {
        None => {
            let story = explainer.story(pair, SHOWN)?;
            (if args.json { line(json::story(&story)) } else { text::story(&game, &story) }, None)
        }
        Some(says) => {
            let witness = explainer.why_not(pair, says, SHOWN)?;
            let report = if args.json {
                line(json::why_not(pair, says, witness.as_ref()))
            } else {
                text::why_not(pair, says, witness.as_ref())
            };
            (report, witness.map(|witness| witness.turn))
        }
    };
    Ok((report, args.svg.as_ref().map(|_| chain::draw(&explainer, pair, objection)).transpose()?))
}
