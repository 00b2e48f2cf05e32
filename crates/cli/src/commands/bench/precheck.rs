//! The test that decides whether a program has a rank: `stress`, on single cases and then on batches.

use std::io;

use sumprod::Solver;
use sumprod_judge::{Case, CheckError, Problem, Stress, Suite, Verdict};

use super::inputs::Input;
use super::measurement::{Measurement, Status};
use super::options::Args;
use super::record::{Prechecked, ProgramResults};
use super::subject::Subject;
use crate::meter::Meter;
use crate::process::{Limits, Runner};
use crate::suite::{self, SuiteOptions};

pub struct Precheck<'a> {
    suite: Suite,
    cases: Vec<Case>,
    /// The most cases that the judge sends in one input.
    pub batch: usize,
    limits: Limits,
    meter: &'a Meter,
}

impl<'a> Precheck<'a> {
    pub fn new(problem: Problem, args: &Args, meter: &'a Meter) -> anyhow::Result<Self> {
        let (suite, cases) = SuiteOptions::DEFAULT.choose(problem, meter)?;
        let batch = args.batch.map_or(problem.cases_per_test(), usize::from);
        Ok(Self { suite, cases, batch, limits: args.limits(), meter })
    }

    /// A failure in a timed run costs the rank too, if the judge could send its input.
    pub fn note(&self, input: &Input, result: &Measurement, program: &mut ProgramResults) {
        let is_legal = input.cases.len() <= self.batch
            && input.cases.iter().all(|case| self.suite.allows(case));
        if is_legal && result.seconds.is_none() {
            program.failure.get_or_insert_with(|| result.clone());
        }
    }

    /// Notes the program's first failure. A fault on a single case also becomes its only result.
    pub fn run(&self, subject: &mut Subject) -> anyhow::Result<()> {
        let (passed, failure) = match self.first_failure(subject) {
            Err(CheckError::Io(cause)) if cause.kind() == io::ErrorKind::Other => {
                let input = Input::of(&self.cases[..1]);
                (0, Some(Measurement::not_run(&input, Status::CannotStart, &cause)))
            }
            outcome => outcome?,
        };
        let (program, cases) = (&mut subject.program, self.cases.len());
        program.precheck = Some(Prechecked { cases, passed: passed.min(cases) });
        program.results.extend(failure.clone().filter(Measurement::is_fault_on_one_case));
        program.failure = failure;
        Ok(())
    }

    fn first_failure(&self, subject: &Subject) -> Result<(usize, Option<Measurement>), CheckError> {
        // Small cases come first, so that a slow program shows its mistakes before its time is up.
        let mut inputs = Vec::from_iter(self.cases.chunks(1));
        inputs.sort_by_key(|input| input[0].size());
        inputs.extend(self.cases.chunks(self.batch));

        let mut stress = Stress::new(Runner::new(&subject.launch, self.limits)?, Solver::new());
        let name = subject.program.label();
        let (passed, failure) = suite::first_failure(&mut stress, &inputs, &name, self.meter)?;
        let failure = failure.map(|failure| match failure.verdict {
            // Each step of shrinking would take the whole limit.
            Verdict::TimeLimit => failure,
            _ => self.meter.during("shrinking a failure", || stress.shrink(failure, &self.suite)),
        });
        let result = failure.map(|failure| {
            let hint =
                (passed == 0 && failure.is_silent).then(|| subject.launch.hint_for_no_output());
            let input = Input::of(&failure.cases);
            Measurement::failed(&input, &failure.verdict, &failure.errors, hint, self.limits)
        });
        Ok((passed, result))
    }
}
