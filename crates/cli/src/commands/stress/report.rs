//! The result of `sumprod stress`, in words or as JSON.

use std::fmt::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use sumprod::crosscheck::Difference;
use sumprod_judge::{Case, Failure, Verdict};
use sumprod_report::{json, prose};

use super::Args;
use crate::process::{Launch, Worst, failure, repeat};
use crate::units;

/// How many of the last lines of the program's standard error are shown.
const ERROR_LINES: usize = 6;

/// How a stress test ended.
pub struct StressResult {
    /// How many cases were chosen.
    pub cases: usize,
    /// How many passed, before the failure if there is one.
    pub passed: usize,
    pub worst: Worst,
    pub failed: Option<FailureReport>,
}

/// A failure, put in words.
pub struct FailureReport {
    pub cases: Vec<Case>,
    verdict: &'static str,
    detail: String,
    difference: Difference,
    errors: String,
    hint: Option<&'static str>,
    /// A line for each of the system's shells.
    repeat: Vec<(&'static str, String)>,
    /// The files that hold its input and the right answer.
    pub saved: Option<[PathBuf; 2]>,
}

impl FailureReport {
    pub fn new(
        failure: Failure,
        passed: usize,
        args: &Args,
        launch: &Launch,
    ) -> anyhow::Result<Self> {
        let verdict = match &failure.verdict {
            Verdict::WrongAnswer(_) => "wrong answer",
            Verdict::TimeLimit => "time limit",
            Verdict::MemoryLimit(_) => "memory limit",
            Verdict::Crash(_) => "crash",
            Verdict::OutputLimit => "output limit",
            _ => "failure",
        };
        let detail = failure::detail(&failure.verdict, args.limits());
        let errors = String::from_utf8_lossy(&failure.errors).into_owned();
        // A program that has passed a case has found its input and its output.
        let for_no_output = (failure.is_silent && passed == 0).then(|| launch.hint_for_no_output());
        let hint = failure::hint(&failure.verdict, &errors, for_no_output);
        Ok(Self {
            repeat: repeat::lines(launch, &Case::input(&failure.cases))?,
            errors,
            difference: match failure.verdict {
                Verdict::WrongAnswer(rejection) => rejection.difference,
                _ => Difference::default(),
            },
            cases: failure.cases,
            verdict,
            detail,
            hint,
            saved: None,
        })
    }
}

pub fn text(outcome: &StressResult, args: &Args) -> Result<String, fmt::Error> {
    let (mut text, passed, seed) = (String::new(), outcome.passed, args.suite.seed);
    let Some(failed) = &outcome.failed else {
        writeln!(text, "Passed {} (seed {seed}).", prose::counted(passed, "case"))?;
        writeln!(text, "{}", worst(&outcome.worst))?;
        if let (batch @ 2.., None) = (args.problem.cases_per_test(), args.suite.batch) {
            let advice = format!("Add --batch {batch} to test that too.");
            writeln!(text, "The judge may send many cases in one input. {advice}")?;
        }
        return Ok(text);
    };
    writeln!(
        text,
        "Failed after {passed} passed (seed {seed}). The smallest failing input found:"
    )?;
    failed.cases.iter().try_for_each(|case| writeln!(text, "    {case}"))?;
    writeln!(text, "Verdict: {}\n    {}", failed.verdict, failed.detail)?;
    let errors = Vec::from_iter(failed.errors.lines().filter(|line| !line.trim().is_empty()));
    if !errors.is_empty() {
        writeln!(text, "Its standard error ends:")?;
        for line in &errors[errors.len().saturating_sub(ERROR_LINES)..] {
            writeln!(text, "    {line}")?;
        }
    }
    failed.hint.iter().try_for_each(|hint| writeln!(text, "{hint}"))?;
    for (shell, line) in &failed.repeat {
        let place = if failed.repeat.len() > 1 { format!(" in {shell}") } else { String::new() };
        writeln!(text, "Repeat it{place}:\n    {line}")?;
    }
    if let Some([input, answer]) = &failed.saved {
        writeln!(text, "Saved as {} and {}", input.display(), answer.display())?;
    }
    Ok(text)
}

fn worst(Worst { seconds, input, bytes }: &Worst) -> String {
    let first = input.lines().next().unwrap_or_default();
    let input = match input.lines().count() {
        1 => format!("`{first}`"),
        count => format!("the {count} cases that begin with `{first}`"),
    };
    let memory = bytes.map(|bytes| format!(" The peak memory was {}.", units::megabytes(bytes)));
    format!(
        "The slowest run took {}, on {input}.{}",
        units::time(*seconds),
        memory.unwrap_or_default()
    )
}

pub fn json(outcome: &StressResult, args: &Args) -> Value {
    let failure = outcome.failed.as_ref().map(|failed| {
        let saved =
            failed.saved.as_ref().map(|files| files.each_ref().map(|f| f.to_string_lossy()));
        json!({
            "input": Case::input(&failed.cases),
            "verdict": failed.verdict,
            "detail": failed.detail,
            "missing": json::pairs(&failed.difference.missing),
            "extra": json::pairs(&failed.difference.extra),
            "repeated": json::pairs(&failed.difference.repeated),
            "stderr": failed.errors,
            "hint": failed.hint,
            "repeat": failed.repeat[0].1,
            "saved": saved,
        })
    });
    let worst = failure.is_none().then_some(&outcome.worst);
    json!({
        "ok": failure.is_none(),
        "problem": args.problem.name(),
        "seed": args.suite.seed,
        "cases": outcome.cases,
        "passed": outcome.passed,
        "failure": failure,
        "slowest": worst.map(|worst| json!({"input": worst.input, "seconds": worst.seconds})),
        "peak_bytes": worst.and_then(|worst| worst.bytes),
    })
}
