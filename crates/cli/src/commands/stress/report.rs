//! The result of `sumprod stress`, in words or as JSON.

use std::fmt;

use serde_json::{Value, json};
use sumprod::crosscheck::Difference;
use sumprod_judge::{Accepted, Case, Coverage, Failure, Fault, Judge, Verdict, units};
use sumprod_report::json;
use sumprod_report::prose::counted;

use crate::judging::RUN_SINGLY;
use crate::test_files::TestFiles;

const COMPILE_ERROR: &str = "compile error";

pub struct Report<'a> {
    pub judge: &'a Judge,
    pub seed: u64,
    /// The standard under which the source was built, if ours refused it.
    pub standard: Option<&'a str>,
    pub verdict: &'a Verdict,
    /// The files that hold a failing input and its answer.
    pub saved: Option<&'a TestFiles>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(standard) = self.standard {
            writeln!(
                f,
                "It does not compile under our default standard, and was built as {standard}."
            )?;
        }
        if self.was_run_singly() {
            writeln!(f, "{RUN_SINGLY}")?;
        }
        match self.verdict {
            Verdict::Accepted(accepted) => self.write_pass(f, accepted),
            Verdict::Rejected { passed, failure, .. } => self.write_failure(f, *passed, failure),
            Verdict::NotBuilt(cause) => {
                writeln!(f, "Verdict: {COMPILE_ERROR}\n    {}", cause.replace('\n', "\n    "))
            }
            Verdict::Interrupted { passed } => {
                let cases = counted(self.judge.tests.cases().len(), "case");
                writeln!(f, "Interrupted after the first {passed} of {cases} had passed.")
            }
        }
    }
}

impl Report<'_> {
    fn was_run_singly(&self) -> bool {
        match self.verdict {
            Verdict::Accepted(accepted) => accepted.was_run_singly,
            Verdict::Rejected { was_run_singly, .. } => *was_run_singly,
            Verdict::NotBuilt(_) | Verdict::Interrupted { .. } => false,
        }
    }

    fn write_pass(&self, f: &mut fmt::Formatter<'_>, accepted: &Accepted) -> fmt::Result {
        let Self { judge: Judge { problem, tests, .. }, seed, .. } = self;
        write!(f, "Passed {} of {problem}", counted(tests.cases().len(), "case"))?;
        if tests.coverage() != Coverage::Complete {
            write!(f, " (seed {seed})")?;
        }
        writeln!(f, ", {}.", tests.coverage())?;
        let slowest = match &accepted.slowest[..] {
            [case] => format!("`{case}`"),
            cases => format!("the {} cases that begin with `{}`", cases.len(), cases[0]),
        };
        let time = units::time(accepted.slowest_cpu.as_secs_f64());
        write!(f, "The slowest run took {time} of CPU time, on {slowest}.")?;
        if let Some(bytes) = accepted.memory {
            write!(f, " The peak memory was {}.", units::mebibytes(bytes))?;
        }
        writeln!(f)
    }

    fn write_failure(
        &self,
        f: &mut fmt::Formatter<'_>,
        passed: usize,
        failure: &Failure,
    ) -> fmt::Result {
        let (problem, seed) = (&self.judge.problem, self.seed);
        write!(
            f,
            "Failed {problem} after {passed} passed (seed {seed}). {}",
            failure.report(problem)
        )?;
        if let Some(TestFiles { input, answers }) = self.saved {
            writeln!(f, "Saved as {} and {}", input.display(), answers.display())?;
        }
        Ok(())
    }

    pub fn json(&self) -> Value {
        let cases = self.judge.tests.cases().len();
        let (passed, accepted, failure) = match self.verdict {
            Verdict::Accepted(accepted) => (cases, Some(accepted), None),
            Verdict::Rejected { passed, failure, .. } => {
                (*passed, None, Some(self.failure_json(failure)))
            }
            Verdict::NotBuilt(cause) => {
                (0, None, Some(json!({"verdict": COMPILE_ERROR, "detail": cause})))
            }
            Verdict::Interrupted { passed } => (*passed, None, None),
        };
        let slowest = accepted.map(|accepted| {
            let seconds = accepted.slowest_cpu.as_secs_f64();
            json!({"input": Case::input(&accepted.slowest), "seconds": seconds})
        });
        json!({
            "ok": accepted.is_some(),
            "problem": self.judge.problem.contest().name(),
            "rules": self.judge.problem.rules().options().join(" "),
            "seed": self.seed,
            "coverage": self.judge.tests.coverage(),
            "cases": cases,
            "passed": passed,
            "failure": failure,
            "one_at_a_time": self.was_run_singly(),
            "standard": self.standard,
            "slowest": slowest,
            "cpu_seconds": accepted.map(|accepted| accepted.cpu.as_secs_f64()),
            "peak_bytes": accepted.and_then(|accepted| accepted.memory),
        })
    }

    fn failure_json(&self, failure: &Failure) -> Value {
        let difference = match &failure.fault {
            Fault::WrongAnswer(rejection) => &rejection.difference,
            _ => &Difference::default(),
        };
        let input = Case::input(&failure.cases);
        let saved =
            self.saved.map(|files| [&files.input, &files.answers].map(|f| f.to_string_lossy()));
        json!({
            "input": input,
            "verdict": failure.fault.name(),
            "detail": failure.fault.to_string(),
            "missing": json::pairs(&difference.missing),
            "extra": json::pairs(&difference.extra),
            "repeated": json::pairs(&difference.repeated),
            "stderr": failure.errors,
            "hint": failure.hint(),
            "repeat": failure.notes.repeat_lines.first().map(|(_, line)| line),
            "warnings": failure.notes.warnings,
            "saved": saved,
        })
    }
}
