//! Goes through the inputs from small to large, with the programs that are still in.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use sumprod_judge::Problem;

use super::baseline::Baseline;
use super::growth;
use super::inputs::{Input, Inputs};
use super::options::Args;
use super::precheck::Precheck;
use super::record::Record;
use super::subject::Subject;
use super::table::RowLayout;
use super::timing::Timing;
use crate::meter::Meter;

#[derive(PartialEq, Eq)]
pub enum Ended {
    Finished,
    /// Nobody was reading any more, so the results are not whole.
    OutputClosed,
}

pub fn run(
    problem: Problem,
    args: &Args,
    threads: Option<NonZeroUsize>,
    baseline: Option<&Baseline>,
) -> anyhow::Result<(Record, Ended)> {
    let mut subjects = Subject::all(problem, args, threads)?;
    let meter = Meter::new();
    let saved_sizes = baseline.map(|baseline| baseline.sizes(&subjects));
    let turns = args.turns.or(baseline.and_then(|baseline| baseline.record().turns));
    let inputs =
        meter.during("choosing inputs", || Inputs::plan(problem, args, turns, saved_sizes))?;
    baseline.map(|baseline| baseline.ensure_overlap(&subjects, &inputs)).transpose()?;
    if !args.peer.is_empty() {
        let precheck = Precheck::new(problem, args.time_limit, &meter)?;
        for peer in subjects.iter_mut().filter(|subject| subject.strategy.is_none()) {
            precheck.run(peer)?;
            baseline.inspect(|baseline| baseline.note_early_failure(&mut peer.program));
        }
    }
    let ended = Bench { problem, args, baseline, meter }.measure(&mut subjects, &inputs)?;
    let programs = subjects.into_iter().map(Subject::finish).collect();
    Ok((Record::new(problem, inputs.turns, threads, programs), ended))
}

/// What stays the same from one input to the next.
struct Bench<'a> {
    problem: Problem,
    args: &'a Args,
    baseline: Option<&'a Baseline>,
    meter: Meter,
}

impl Bench<'_> {
    fn measure(&self, subjects: &mut [Subject], inputs: &Inputs) -> anyhow::Result<Ended> {
        let table = RowLayout::new(subjects.iter().map(|subject| &subject.program), inputs.width());
        // Rows are printed as they come, so that an interrupt loses none.
        let mut heading = Some(table.heading());
        for (index, &size) in inputs.sizes.iter().enumerate() {
            let mut due = Vec::from_iter(subjects.iter_mut().filter(|one| self.is_due(one, size)));
            self.meter.progress().begin(inputs.sizes.len() as u64);
            self.meter.progress().advance(index as u64);
            let choose = || if due.is_empty() { None } else { inputs.get(index) };
            let Some(input) = self.meter.during("choosing an input", choose) else { continue };
            self.measure_on(&input, &mut due)?;
            let latest =
                due.iter().filter_map(|one| Some((&one.program, one.program.results.last()?)));
            let rows = heading.take().unwrap_or_default() + &table.rows(&Vec::from_iter(latest));
            match self.meter.aside(|| {
                io::stdout().write_all(if self.args.json { b"" } else { rows.as_bytes() })
            }) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    return Ok(Ended::OutputClosed);
                }
                written => written?,
            }
        }
        let has_results = subjects.iter().any(|subject| !subject.program.results.is_empty());
        anyhow::ensure!(has_results, "{}", inputs.why_none());
        Ok(Ended::Finished)
    }

    /// Whether `subject` goes on to `size`.
    fn is_due(&self, subject: &Subject, size: u32) -> bool {
        let program = &subject.program;
        if program.results.last().is_some_and(|last| last.seconds.is_none()) {
            return false;
        }
        if !self.args.sizes.is_empty() || !self.args.input.is_empty() {
            return true;
        }
        match self.baseline.and_then(|baseline| baseline.program(program)) {
            Some(old) => old.points().any(|(timed, _)| timed == f64::from(size)),
            None => growth::forecast(program, size) <= self.args.time_limit.as_secs_f64() / 2.0,
        }
    }

    /// Adds a result on `input` to each of the `subjects`.
    fn measure_on(&self, input: &Input, subjects: &mut [&mut Subject]) -> anyhow::Result<()> {
        let timing = &mut Timing::new(input, self.args, &self.meter);
        let results = timing.run(&Vec::from_iter(subjects.iter().map(|subject| &**subject)))?;
        for (subject, mut result) in subjects.iter_mut().zip(results) {
            if let Some(baseline) = self.baseline {
                baseline.compare(subject, &mut result, timing)?;
            }
            subject.program.results.push(result);
        }

        // A program's start-up time is its time on the contest's sample, where there is next to no
        // work. It is taken once the program has answered, so that one that hangs does so only once.
        let is_new = |subject: &&mut &mut Subject| matches!(&subject.program.results[..], [only] if only.seconds.is_some());
        let without_start = Vec::from_iter(subjects.iter_mut().filter(is_new));
        let Some(sample) = self.problem.samples().next().map(Input::of) else { return Ok(()) };
        let mut timing = Timing::new(&sample, self.args, &self.meter);
        let starts =
            timing.run(&Vec::from_iter(without_start.iter().map(|subject| &***subject)))?;
        for (subject, start) in without_start.into_iter().zip(starts) {
            if start.verdict.is_fault() {
                subject.program.results = vec![start];
            } else {
                subject.program.start = Some(start);
            }
        }
        Ok(())
    }
}
