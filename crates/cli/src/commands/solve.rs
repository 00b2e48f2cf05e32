//! `sumprod solve`.

use std::io::Write;

use sumprod_report::json;

use crate::meter::Meter;
use crate::options::{QuestionOptions, SolverOptions};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Print only the count
    #[arg(long)]
    count: bool,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,

    #[command(flatten)]
    question: QuestionOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (question, meter) = (args.question.question()?, Meter::new());
    let mut solver = args.solver.solver(&meter)?;
    let mut out = output::stdout()?;
    if args.count {
        let count = meter.during("counting", || solver.count(&question))?;
        drop(meter);
        if args.json {
            json::write(&mut out, &serde_json::json!({ "count": count }))?;
        } else {
            writeln!(out, "{count}")?;
        }
    } else {
        let pairs = meter.during("solving", || solver.answer(&question))?;
        drop(meter);
        if args.json {
            out.write_all(b"{")?;
            pairs.write_json_fields(&mut out)?;
            out.write_all(b"}\n")?;
        } else {
            pairs.write_text(&mut out)?;
        }
    }
    Ok(out.flush()?)
}
