//! `sumprod bench`.
//!
//! The `inputs` grow. On each, a `heat` times every `entrant` that is still in, and judges its
//! output. The results make a `record`, from which come the `table`, the `chart`, each program's
//! `growth`, and the comparison with a `baseline`.

mod baseline;
mod chart;
mod entrant;
mod growth;
mod heat;
mod inputs;
mod machine;
mod record;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use sumprod::strategies;
use sumprod_judge::{Case, Problem};

use self::baseline::Baseline;
use self::entrant::Entrant;
use self::heat::Heat;
use self::inputs::Inputs;
use self::record::Record;
use self::table::Table;
use crate::meter::Meter;
use crate::options::{problem, seconds};
use crate::process::FileNames;
use crate::{files, output};

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = problem(), ignore_case = true)]
    problem: Problem,

    /// Measure this strategy; may be repeated [default: every compiled one]
    #[arg(long, value_name = "NAME", ignore_case = true, value_delimiter = ',', value_parser = PossibleValuesParser::new(strategies::NAMES))]
    strategy: Vec<String>,

    /// Measure this program too; may be repeated. Quote it with its arguments. No shell reads it
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,

    /// The peers open these files, as for `stress`. Give it once for all, or once for each in turn
    #[arg(long, value_name = "IN,OUT", allow_hyphen_values = true, requires = "peer")]
    files: Vec<FileNames>,

    /// The values of N or s [default: from 10 up, as far as each program gets]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = inputs::size)]
    sizes: Vec<u32>,

    /// The value of M or t [default: 2]
    #[arg(long, value_name = "K")]
    turns: Option<u64>,

    /// How long one run may take. Sizes stop growing at about half of it
    #[arg(long, value_name = "SECONDS", default_value = "6", value_parser = seconds)]
    time_limit: Duration,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    /// Draw time against size, on log-log axes
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Keep the results, as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Measure the inputs of saved results again, and fail if a program has become slower
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
}

pub fn run(args: &Args, threads: Option<NonZeroUsize>) -> anyhow::Result<ExitCode> {
    let mut entrants = Entrant::all(args, threads)?;
    let baseline = args.baseline.as_ref().map(|path| Baseline::read(path, args.problem));
    let baseline = baseline.transpose()?;
    ensure_outputs_are_safe(args)?;

    let meter = Meter::new();
    let inputs =
        meter.during("choosing inputs", || Inputs::plan(args, &entrants, baseline.as_ref()))?;
    if let Some(baseline) = &baseline {
        baseline.ensure_overlap(&entrants, &inputs)?;
    }
    let table = (!args.json).then(|| Table::new(&entrants, &inputs));
    let bench = Bench { args, baseline: baseline.as_ref(), table, meter };
    bench.measure(&mut entrants, &inputs)?;

    let programs = entrants.into_iter().map(Entrant::finish).collect();
    let record = Record::new(args, inputs.turns(), threads, programs);
    let json = serde_json::to_string(&record)? + "\n";
    let text = if args.json { json.clone() } else { table::summary(&record, baseline.as_ref()) };
    drop(bench);
    // The results are shown before any file can fail, and no file's failure costs the other.
    let status = if record.has_fault() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    let shown = output::conclude(text.as_bytes(), status);
    let saved = args.save.iter().try_for_each(|path| files::write(path, &json));
    let drawn = args.svg.iter().try_for_each(|path| files::write(path, chart::draw(&record)?));
    saved.and(drawn)?;
    if status == ExitCode::SUCCESS {
        baseline.iter().try_for_each(|baseline| baseline.ensure_compared(&record))?;
    }
    shown
}

fn ensure_outputs_are_safe(args: &Args) -> anyhow::Result<()> {
    args.save.iter().chain(&args.svg).try_for_each(|path| files::ensure_writable(path))?;
    if let Some(chart) = &args.svg {
        let mut results = args.save.iter().chain(&args.baseline);
        let would_replace = results.any(|results| files::are_the_same(chart, results));
        anyhow::ensure!(
            !would_replace,
            "the chart would replace the results in {}",
            chart.display()
        );
    }
    Ok(())
}

/// What stays the same from one input to the next.
struct Bench<'a> {
    args: &'a Args,
    baseline: Option<&'a Baseline>,
    /// Its rows are printed as they come, so that an interrupt loses none.
    table: Option<Table>,
    meter: Meter,
}

impl Bench<'_> {
    fn measure(&self, entrants: &mut [Entrant], inputs: &Inputs) -> anyhow::Result<()> {
        let mut is_first = true;
        for (done, &size) in inputs.sizes().iter().enumerate() {
            let is_in = |entrant: &&mut Entrant| self.is_due(entrant, size);
            let mut field: Vec<&mut Entrant> = entrants.iter_mut().filter(is_in).collect();
            if field.is_empty() {
                continue;
            }
            self.meter.progress().begin(inputs.sizes().len() as u64);
            self.meter.progress().advance(done as u64);
            let Some(case) = self.meter.during("choosing an input", || inputs.case_near(size))
            else {
                continue;
            };
            self.run_heat(case, &mut field)?;
            if let Some(table) = &self.table {
                let heading = if is_first { table.heading() } else { String::new() };
                let rows = heading + &table.rows(&field);
                self.meter.aside(|| output::conclude(rows.as_bytes(), ExitCode::SUCCESS))?;
            }
            is_first = false;
        }
        anyhow::ensure!(!is_first, "{}", inputs.why_none());
        Ok(())
    }

    /// Whether `entrant` goes on to `size`.
    fn is_due(&self, entrant: &Entrant, size: u32) -> bool {
        let program = &entrant.program;
        if program.results.last().is_some_and(|last| last.seconds.is_none()) {
            return false;
        }
        if !self.args.sizes.is_empty() {
            return true;
        }
        match self.baseline.and_then(|baseline| baseline.program(program)) {
            Some(old) => old.points().any(|(timed, _)| timed == f64::from(size)),
            None => growth::forecast(program, size) <= self.args.time_limit.as_secs_f64() / 2.0,
        }
    }

    /// Adds a result on `case` to each entrant of the `field`.
    fn run_heat(&self, case: Case, field: &mut [&mut Entrant]) -> anyhow::Result<()> {
        let heat = &mut Heat::new(case, self.args.time_limit, &self.meter);
        let results = heat.run(&Vec::from_iter(field.iter().map(|entrant| &**entrant)))?;
        for (entrant, mut result) in field.iter_mut().zip(results) {
            if let Some(baseline) = self.baseline {
                baseline.compare(entrant, &mut result, heat)?;
            }
            entrant.program.results.push(result);
        }

        // A program's start is its time on the contest's sample, where there is next to no work.
        // It is taken once the program has answered, so that one that hangs does so only once.
        let is_new = |entrant: &&mut &mut Entrant| matches!(&entrant.program.results[..], [only] if only.seconds.is_some());
        let newcomers = Vec::from_iter(field.iter_mut().filter(is_new));
        if let Some(sample) = self.args.problem.samples().next() {
            let mut heat = Heat::new(sample, self.args.time_limit, &self.meter);
            let starts = heat.run(&Vec::from_iter(newcomers.iter().map(|entrant| &***entrant)))?;
            for (entrant, start) in newcomers.into_iter().zip(starts) {
                entrant.program.start = Some(start);
            }
        }
        Ok(())
    }
}
