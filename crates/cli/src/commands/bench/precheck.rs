//! A short stress test of a peer over the contest's range. The timed inputs are all shallow, so a
//! program that is wrong only in deep games would pass them.

use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use sumprod::Solver;
use sumprod_judge::{Case, CheckError, Problem, Program, Run, Scope, Stress, Suite, Verdict};

use super::inputs::{Input, has_answer};
use super::record::{Measurement, Prechecked};
use super::subject::Subject;
use crate::meter::Meter;
use crate::process::Runner;

/// Enough for the samples, the corners, and both ends of every depth.
const CASES: usize = 80;

/// A slow program gets only the cases that fit in this time, and at most this much for each.
const MOST_TIME: Duration = Duration::from_secs(15);
const MOST_TIME_FOR_A_CASE: Duration = Duration::from_secs(2);

pub struct Precheck<'a> {
    suite: Suite,
    cases: Vec<Case>,
    time_limit: Duration,
    meter: &'a Meter,
}

impl<'a> Precheck<'a> {
    pub fn new(problem: Problem, time_limit: Duration, meter: &'a Meter) -> anyhow::Result<Self> {
        let (mut scope, solver) = (Scope::new(problem), &mut Solver::new());
        (scope.seed, scope.count) = (1, Some(CASES));
        let suite =
            meter.during("choosing tests", || Suite::survey(&scope, solver, meter.progress()))?;
        // The smallest case of each depth that has an answer comes first, for a slow program's sake.
        let (mut cases, mut depths) = (suite.cases(), HashSet::new());
        cases.sort_by_key(Case::size);
        cases.sort_by_cached_key(|case| !(has_answer(case, solver) && depths.insert(depth(case))));
        Ok(Self { suite, cases, time_limit: time_limit.min(MOST_TIME_FOR_A_CASE), meter })
    }

    /// Notes how many cases the peer passed. If it fails one, that becomes its only result.
    pub fn run(&self, peer: &mut Subject) -> anyhow::Result<()> {
        let runner = SlowIsNoFault(Runner::new(&peer.launch, self.time_limit)?);
        let (mut stress, start) = (Stress::new(runner, Solver::new()), Instant::now());
        let (mut passed, mut too_slow) = (0, Vec::<Case>::new());
        let label = format!("testing {}", peer.program.label());
        for case in self.cases.iter().take_while(|_| start.elapsed() < MOST_TIME) {
            if too_slow.iter().any(|slow| slow.size() <= case.size() && depth(slow) <= depth(case))
            {
                continue;
            }
            match self.meter.during(&label, || stress.attempt(&[*case])) {
                Ok(None) => passed += 1,
                Ok(Some(failure)) => {
                    let failure = self.meter.during(&label, || stress.shrink(failure, &self.suite));
                    let hint = (passed == 0 && failure.is_silent)
                        .then(|| peer.launch.hint_for_no_output());
                    let input = Input::of(failure.cases[0]);
                    let result = Measurement::failed(
                        &input,
                        &failure.verdict,
                        &failure.errors,
                        hint,
                        self.time_limit,
                    );
                    peer.program.results.push(result);
                    break;
                }
                Err(CheckError::Io(error)) if error.kind() == io::ErrorKind::TimedOut => {
                    too_slow.push(*case)
                }
                Err(error) => return Err(error.into()),
            }
        }
        peer.program.precheck = Some(Prechecked { cases: self.cases.len(), passed });
        Ok(())
    }
}

/// How many "I don't know"s a case has.
fn depth(case: &Case) -> u64 {
    case.question().unknowns()
}

/// Turns a time limit into an error, so that the stress test does not take it for a failure.
struct SlowIsNoFault<'a>(Runner<'a>);

impl Program for SlowIsNoFault<'_> {
    fn run(&mut self, input: &str, output_limit: u64) -> io::Result<Run> {
        match self.0.run(input, output_limit)? {
            Run { verdict: Some(Verdict::TimeLimit), .. } => Err(io::ErrorKind::TimedOut.into()),
            run => Ok(run),
        }
    }
}
