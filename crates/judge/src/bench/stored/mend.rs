//! Brings a file of an earlier release to today's shape. Its ranks and ratios stay as they were saved.

use sumprod::strategies;

use super::shape::{Entry, File, Program, ToBaseline, Verdict};
use crate::bench::measurement::Status;
use crate::bench::results::{Kind, TestSet, Tested};
use crate::{Contest, Coverage, Problem};

pub fn mend(file: &mut File, problem: &Problem) {
    for program in &mut file.programs {
        if file.batch.is_none() {
            program.failure = failure_among_the_results(program);
        }
        program.failure = program.failure.take().or(program.precheck.and_then(too_slow_for_some));
        let is_ours = strategies::NAMES.contains(&program.name.as_str());
        program.kind.get_or_insert(if is_ours { Kind::Strategy } else { Kind::Peer });
        mend_times(program);
    }
    file.batch.get_or_insert(problem.format().cases_per_test);
    // Before there were complete tests, a program got a few cases of the contest's range, or none.
    let cases = file.programs.iter().filter_map(|program| Some(program.precheck?.cases)).max();
    let (sizes, cases) = (problem.sizes().into_inner().into(), cases.unwrap_or(0));
    file.tests.get_or_insert(TestSet { sizes, cases, coverage: Coverage::Part });
}

/// A file without `batch` has a program's failure only there.
fn failure_among_the_results(program: &Program) -> Option<Entry> {
    let is_legal = |size| Contest::ALL.iter().any(|one| size <= *one.problem().sizes().end());
    let mut entries = program.start.iter().chain(&program.results);
    entries.find(|entry| entry.seconds.is_none() && is_legal(entry.size)).cloned()
}

/// Cases that a program neither passed nor failed took it too long.
fn too_slow_for_some(Tested { cases, passed, .. }: Tested) -> Option<Entry> {
    (passed < cases).then(|| Entry {
        size: 1,
        input: "some of the tests".to_owned(),
        verdict: Status::TimeLimit.to_string(),
        detail: Some(format!("it passed {passed} of {cases} cases, and was too slow for the rest")),
        ..Entry::default()
    })
}

fn mend_times(program: &mut Program) {
    let has_other_yardstick = program.run.is_none();
    if let Some(ranked) = &mut program.ranked {
        (ranked.ratio, ranked.ratio_range) = (program.ratio, program.ratio_range);
    }
    if let Some(tests) = &mut program.tests {
        tests.cost.yardstick.take_if(|_| has_other_yardstick);
        mend_comparison(&mut tests.baseline, Some(tests.cost.cpu_seconds));
    }
    let single = [&mut program.failure, &mut program.ranked, &mut program.start];
    for entry in single.into_iter().flatten().chain(&mut program.results) {
        entry.cases.get_or_insert(1);
        // The first release had only the wall clock.
        entry.cpu_seconds = entry.cpu_seconds.or(entry.seconds);
        entry.yardstick.take_if(|_| has_other_yardstick);
        mend_comparison(&mut entry.baseline, entry.cpu_seconds);
    }
}

/// Such a file says only whether a time, or the lack of one, counted as slower.
fn mend_comparison(comparison: &mut Option<ToBaseline>, now_seconds: Option<f64>) {
    let Some(old) = comparison else { return };
    old.now_seconds = now_seconds;
    old.ratio = old.ratio.or(now_seconds.map(|now| now / old.seconds));
    old.verdict = Some(match old.ratio {
        None => Verdict::Fails,
        Some(_) if old.slower => Verdict::Slower,
        Some(_) => Verdict::Unchanged,
    });
}
