//! `sumprod uva` and `sumprod bjoi`.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use sumprod_judge::{Case, Cases, Contest, Reply};
use sumprod_report::json;

use crate::input::{in_file, open};
use crate::meter::Meter;
use crate::options::SolverOptions;
use crate::output::{self, Out};
use crate::rules::RuleOptions;

/// A game of at most this many numbers, as in the contests, is solved in next to no time.
const WIDEST_QUICK: u64 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// The cases, one a line [default: standard input]
    file: Option<PathBuf>,

    /// Print a JSON object for each case, one a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

/// Sends out the answers so far before it waits for more input. A typed line is thus answered at
/// once, while a file costs few writes.
struct Prompt<'a> {
    input: Box<dyn Read>,
    out: &'a RefCell<Out>,
}

impl Read for Prompt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.out.borrow_mut().flush()?;
        self.input.read(buffer)
    }
}

pub fn run(contest: Contest, args: &Args) -> anyhow::Result<()> {
    let problem = args.rules.problem(contest)?;
    let meter = Meter::new();
    let mut solver = args.solver.solver(&meter)?;
    let (name, input) = open(args.file.as_deref())?;
    let out = RefCell::new(output::stdout()?);
    let result = Cases::new(problem, Prompt { input, out: &out }).try_for_each(|case| {
        let (line, case) = case.map_err(|error| in_file(&name, error))?;
        let out = &mut *out.borrow_mut();
        if case.question().game().board().width() > WIDEST_QUICK {
            // This one may take long, and an interrupt must not lose the answers before it.
            meter.aside(|| out.flush())?;
        }
        let reply = meter.during(format_args!("line {line}: {case}"), || case.answer(&mut solver));
        let reply = reply.with_context(|| format!("{name}: line {line}"))?;
        meter.aside(|| if args.json { write_json(out, &case, reply) } else { reply.write(out) })?;
        anyhow::Ok(())
    });
    drop(meter);
    out.into_inner().flush()?;
    result
}

fn write_json(out: &mut Out, case: &Case, reply: Reply) -> io::Result<()> {
    let (size, unknowns) = (case.size(), case.question().unknowns());
    match reply {
        Reply::All(pairs) => {
            write!(out, r#"{{"n":{size},"m":{unknowns},"#)?;
            pairs.write_json_fields(out)?;
            out.write_all(b"}\n")
        }
        Reply::Least(pair) => {
            let (first, pair) = (case.first_name(), pair.map(json::pair));
            json::write(out, &json!({"s": size, "first": first, "t": unknowns, "pair": pair}))
        }
    }
}
