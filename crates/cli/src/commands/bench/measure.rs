//! Goes through the inputs from small to large, with the programs that are still in.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::ensure;
use sumprod_judge::Problem;

use super::baseline::Baseline;
use super::growth;
use super::inputs::{Input, Inputs};
use super::measurement::Status;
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
    mut subjects: Vec<Subject>,
    args: &Args,
    threads: Option<NonZeroUsize>,
    baseline: Option<&Baseline>,
) -> anyhow::Result<(Record, Ended)> {
    let meter = Meter::new();
    let saved_sizes = baseline.map(|baseline| baseline.sizes(&subjects));
    let turns = args.turns.or(baseline.and_then(|baseline| baseline.record.turns));
    let inputs =
        meter.during("choosing inputs", || Inputs::plan(problem, args, turns, saved_sizes))?;
    baseline.map(|baseline| baseline.ensure_overlap(&subjects, &inputs)).transpose()?;
    let precheck = Precheck::new(problem, args, &meter)?;
    let bench = Bench { problem, args, baseline, precheck, meter: &meter };
    let first_peer = subjects.len() - args.peer.len();
    let (strategies, peers) = subjects.split_at_mut(first_peer);
    bench.test(peers)?;
    bench.test(strategies)?;
    bench.time_starts(&mut subjects)?;
    let ended = bench.measure(&mut subjects, &inputs)?;
    let programs = subjects.into_iter().map(Subject::finish).collect();
    Ok((Record::new(problem, inputs.turns, bench.precheck.batch, threads, programs), ended))
}

/// What stays the same from one input to the next.
struct Bench<'a> {
    problem: Problem,
    args: &'a Args,
    baseline: Option<&'a Baseline>,
    precheck: Precheck<'a>,
    meter: &'a Meter,
}

impl Bench<'_> {
    /// Gives each of `subjects` the stress test. It is an error if none of them can start.
    fn test(&self, subjects: &mut [Subject]) -> anyhow::Result<()> {
        for subject in subjects.iter_mut() {
            self.precheck.run(subject)?;
            self.baseline.inspect(|baseline| baseline.note_early_failure(&mut subject.program));
        }
        let failures = subjects.iter().flat_map(|subject| subject.program.failure.clone());
        let causes = Vec::from_iter(
            failures.filter(|f| f.verdict == Status::CannotStart).flat_map(|f| f.detail),
        );
        ensure!(causes.is_empty() || causes.len() < subjects.len(), causes.join("\n"));
        Ok(())
    }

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
            let shown = if self.args.json { "" } else { &rows };
            match self.meter.aside(|| io::stdout().write_all(shown.as_bytes())) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    return Ok(Ended::OutputClosed);
                }
                written => written?,
            }
        }
        let has_results = subjects.iter().any(|subject| !subject.program.results.is_empty());
        let turns = inputs.usual_turns();
        ensure!(
            has_results,
            "no input was found that has an answer after {turns} turns; lower --turns"
        );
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
        let timing = &mut Timing::new(input, self.args, self.meter);
        let results = timing.run(subjects.iter().map(|subject| &**subject), 1)?;
        for (subject, mut result) in subjects.iter_mut().zip(results) {
            if let Some(baseline) = self.baseline {
                baseline.compare(subject, &mut result, timing)?;
            }
            self.precheck.note(input, &result, &mut subject.program);
            subject.program.results.push(result);
        }
        Ok(())
    }

    /// A program's start-up time is its time on the contest's sample, where there is next to no work.
    fn time_starts(&self, subjects: &mut [Subject]) -> anyhow::Result<()> {
        let sample = Input::of(&Vec::from_iter(self.problem.samples().take(1)));
        let due = Vec::from_iter(subjects.iter_mut().filter(|one| one.program.results.is_empty()));
        let timing = &mut Timing::new(&sample, self.args, self.meter);
        let starts = timing.run(due.iter().map(|subject| &**subject), 1)?;
        for (subject, start) in due.into_iter().zip(starts) {
            self.precheck.note(&sample, &start, &mut subject.program);
            subject.program.start = Some(start);
        }
        Ok(())
    }
}
