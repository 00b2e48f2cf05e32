//! Goes through the steps of a benchmark.

use std::fmt;
use std::num::NonZeroUsize;

use sumprod::Solver;

use super::baseline::{self, Baseline};
use super::entrant::Entrant;
use super::growth;
use super::inputs::{Input, Inputs};
use super::machine::{self, Conditions, Machine};
use super::measurement::{Measurement, Status};
use super::record::{Kind, ProgramResults, Record, TestCost, Tested};
use super::timing::{Timed, Timing};
use crate::{Error, Failure, Fault, Judge, Observer, Verdict};

/// All that decides a benchmark, beside its programs.
pub struct Bench<'a> {
    /// Decides which programs are accepted.
    pub judge: &'a Judge,
    /// What their growth is measured on.
    pub inputs: &'a Inputs,
    /// How many timed runs each gets on each of those. The default depends on how long they take.
    pub runs: Option<NonZeroUsize>,
    /// Saved results to compare with.
    pub baseline: Option<&'a Baseline>,
    /// What is recorded of the machine.
    pub machine: Machine,
    /// How fast the machine is just now.
    pub conditions: &'a dyn Conditions,
    /// Is told how the work is getting on.
    pub observer: &'a dyn Observer,
}

/// How a benchmark ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The results are whole.
    Finished,
    /// The results are those so far, and leave out the programs that were not yet judged.
    Interrupted,
}

/// An entrant with its results so far.
type Standing<'e> = (&'e Entrant<'e>, ProgramResults);

impl Bench<'_> {
    /// Judges the `entrants`, and measures the growth of those that are accepted.
    ///
    /// # Errors
    ///
    /// If no peer can start, if a baseline has nothing to compare, or if an input cannot be judged.
    pub fn run(&self, entrants: &[Entrant]) -> Result<(Record, Ending), Error> {
        if let Some(baseline) = self.baseline {
            baseline.ensure_overlap(self.judge, entrants, self.inputs)?;
        }
        let mut standings = Vec::new();
        let outcome = self.judge_all(entrants, &mut standings);
        let ending = match outcome.and_then(|()| self.measure_growth(&mut standings)) {
            Ok(()) => Ending::Finished,
            Err(Error::Interrupted) => Ending::Interrupted,
            Err(error) => return Err(error),
        };
        // The peers were judged first, but the results keep the order that was given.
        standings.sort_by_key(|(own, _)| entrants.iter().position(|e| std::ptr::eq(e, *own)));
        let finish = |(_, results): Standing| ProgramResults {
            exponent: growth::exponent(&results),
            ..results
        };
        let programs = standings.into_iter().map(finish).collect();
        Ok((Record::new(self.judge, self.inputs.turns, self.machine.clone(), programs), ending))
    }

    /// The peers come first, so that a mistyped command is told at once.
    fn judge_all<'e>(
        &self,
        entrants: &'e [Entrant],
        standings: &mut Vec<Standing<'e>>,
    ) -> Result<(), Error> {
        let (peers, strategies): (Vec<_>, Vec<_>) =
            entrants.iter().partition(|entrant| entrant.strategy.is_none());
        for group in [peers, strategies] {
            let first = standings.len();
            for entrant in group {
                let name =
                    format!("{} ({} of {})", entrant.name, standings.len() + 1, entrants.len());
                standings.push((entrant, self.judge_against_baseline(entrant, &name)?));
            }
            ensure_any_starts(&standings[first..])?;
        }
        Ok(())
    }

    /// While a program looks slower than its baseline, it is judged again.
    fn judge_against_baseline(
        &self,
        entrant: &Entrant,
        name: &str,
    ) -> Result<ProgramResults, Error> {
        let mut results = self.judge_one(entrant, name)?;
        let Some(baseline) = self.baseline else { return Ok(results) };
        let runs = self.judge.tests.inputs().len();
        baseline.compare_tests(&mut results, runs);
        for pause in baseline::PAUSES {
            if !baseline::tests_may_be_noise(&results) {
                break;
            }
            self.conditions.pause(pause);
            results = self.judge_one(entrant, name)?;
            baseline.compare_tests(&mut results, runs);
        }
        Ok(results)
    }

    fn judge_one(&self, entrant: &Entrant, name: &str) -> Result<ProgramResults, Error> {
        let cases = self.judge.tests.cases();
        let mut results = entrant.no_results();
        let (passed, failure) = match entrant.refusal(cases) {
            Some((case, refusal)) => {
                (0, Some(Measurement::not_run(&Input::of(&[case]), Status::TooLarge, &refusal)))
            }
            None => match self.judge.judge(name, entrant.program, self.observer) {
                Ok(Verdict::Accepted(accepted)) => {
                    let yardstick = machine::cpu_yardstick(self.conditions);
                    results.tests = Some(TestCost::of(&accepted, yardstick));
                    (cases.len(), None)
                }
                Ok(Verdict::Rejected { passed, failure }) => {
                    let failure = self.shrunk(entrant, failure);
                    (passed, Some(Measurement::rejected(&failure)))
                }
                Ok(Verdict::Interrupted { .. }) => return Err(Error::Interrupted),
                Err(Error::CannotStart(cause)) => {
                    let input = Input::of(&cases[..1]);
                    (0, Some(Measurement::not_run(&input, Status::CannotStart, &cause)))
                }
                Err(error) => return Err(error),
            },
        };
        results.precheck = Some(Tested { cases: cases.len(), passed });
        results.results.extend(failure.clone());
        results.failure = failure;
        Ok(results)
    }

    fn shrunk(&self, entrant: &Entrant, failure: Failure) -> Failure {
        match failure.fault {
            // Each step of shrinking would take the whole limit.
            Fault::TimeLimit(_) | Fault::WallLimit(_) => failure,
            _ => self.judge.shrink(entrant.program, failure, self.observer),
        }
    }

    /// Goes through the inputs from small to large, with the programs that are still in.
    fn measure_growth(&self, standings: &mut [Standing]) -> Result<(), Error> {
        // A program's start-up time is its time on an input that is next to no work.
        let least = self.inputs.least(self.judge);
        let mut accepted =
            Vec::from_iter(standings.iter_mut().filter(|(_, r)| r.failure.is_none()));
        let starts = self.measure_on(&least, &mut accepted)?;
        for ((_, results), start) in accepted.into_iter().zip(starts) {
            results.start = Some(start);
        }

        for (index, &size) in self.inputs.sizes.iter().enumerate() {
            let mut due =
                Vec::from_iter(standings.iter_mut().filter(|(_, r)| self.is_due(r, size)));
            if due.is_empty() {
                continue;
            }
            let Some(input) = self.inputs.get(index) else { continue };
            let measurements = self.measure_on(&input, &mut due)?;
            for ((entrant, results), mut measurement) in due.into_iter().zip(measurements) {
                self.compare(entrant, results, &input, &mut measurement)?;
                results.results.push(measurement);
            }
        }
        Ok(())
    }

    /// Whether a program goes on to `size`.
    fn is_due(&self, results: &ProgramResults, size: u32) -> bool {
        let has_ended = results.results.last().is_some_and(|last| last.seconds.is_none());
        if has_ended || results.failure.is_some() {
            return false;
        }
        if self.inputs.are_asked_for {
            return true;
        }
        match self.baseline.and_then(|baseline| baseline.program(results)) {
            Some(old) => old.points().any(|(timed, _)| timed == f64::from(size)),
            None => growth::forecast(results, size) <= self.judge.limits.cpu.as_secs_f64() / 2.0,
        }
    }

    /// A measurement on `input` for each of the `standings`. A failure that the judge could meet costs the rank.
    fn measure_on(
        &self,
        input: &Input,
        standings: &mut [&mut Standing],
    ) -> Result<Vec<Measurement>, Error> {
        let all = Vec::from_iter(standings.iter().map(|(entrant, results)| (*entrant, results)));
        let timed = self.time(input, &all, machine::SHORT_YARDSTICK)?;
        let mut measurements = Vec::new();
        for ((_, results), Timed { measurement, failure }) in standings.iter_mut().zip(timed) {
            if failure.map(|failure| self.costs_the_rank(&failure)).transpose()? == Some(true) {
                results.failure = Some(measurement.clone());
            }
            measurements.push(measurement);
        }
        Ok(measurements)
    }

    fn time(
        &self,
        input: &Input,
        entrants: &[(&Entrant, &ProgramResults)],
        yardstick_repeats: u32,
    ) -> Result<Vec<Timed>, Error> {
        let with_limits = entrants.iter().map(|&(entrant, results)| {
            let saved = self.baseline.and_then(|baseline| baseline.result(results, input));
            (entrant, baseline::with_room_for(saved, self.judge.limits))
        });
        let timing = Timing {
            input,
            count: self.runs,
            yardstick_repeats,
            conditions: self.conditions,
            observer: self.observer,
        };
        timing.run(with_limits)
    }

    /// A wrong answer to a legal case always does. Any other failure does if the judge could send the whole input.
    fn costs_the_rank(&self, failure: &Failure) -> Result<bool, Error> {
        let solver = &mut Solver::new();
        if let Fault::WrongAnswer(rejection) = &failure.fault
            && let Some((_, case)) = &rejection.case
        {
            return self.judge.problem.is_legal(case, solver);
        }
        let mut could_be_sent = failure.cases.len() <= self.judge.tests.batch();
        for case in &failure.cases {
            could_be_sent = could_be_sent && self.judge.problem.is_legal(case, solver)?;
        }
        Ok(could_be_sent)
    }

    /// Notes in `new` how it stands to the baseline. While it looks slower it is measured again, and replaced.
    fn compare(
        &self,
        entrant: &Entrant,
        results: &ProgramResults,
        input: &Input,
        new: &mut Measurement,
    ) -> Result<(), Error> {
        let Some(baseline) = self.baseline else { return Ok(()) };
        let Some(old) = baseline.result(results, input) else { return Ok(()) };
        baseline.compare(old, new);
        for pause in baseline::PAUSES {
            let may_be_noise = new.seconds.is_some() || new.verdict == Status::TimeLimit;
            if !(may_be_noise && new.is_slower()) || results.failure.is_some() {
                break;
            }
            self.conditions.pause(pause);
            let mut again = self.time(input, &[(entrant, results)], machine::LONG_YARDSTICK)?;
            *new = again.remove(0).measurement;
            baseline.compare(old, new);
        }
        Ok(())
    }
}

/// A peer that cannot start is only a row of the results, unless none of them can.
fn ensure_any_starts(standings: &[Standing]) -> Result<(), Error> {
    let peers = standings.iter().filter(|(_, results)| results.kind == Some(Kind::Peer));
    let cause_of = |(_, results): &Standing| {
        results.failure.clone().filter(|failure| failure.verdict == Status::CannotStart)?.detail
    };
    match peers.map(cause_of).collect::<Option<Vec<String>>>() {
        Some(causes) if !causes.is_empty() => Err(Error::CannotStart(causes.join("\n"))),
        Some(_) | None => Ok(()),
    }
}

impl fmt::Debug for Bench<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bench").field("problem", &self.judge.problem).finish_non_exhaustive()
    }
}
