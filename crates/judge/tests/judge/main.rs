//! Tests of the contests and their judge. No process is started here.

mod bench;
mod checker;
mod contests;
mod generated;
mod input;
mod test_sets;
mod variants;
mod verdicts;

use sumprod_judge::{Case, Cases, Contest, Judge, Limits, Problem, Selection, Tests};

fn cases(contest: Contest, input: &str) -> Vec<Case> {
    Cases::new(contest.problem(), input.as_bytes()).map(|case| case.unwrap().1).collect()
}

/// The judge that a command makes with no further options.
fn judge(problem: Problem) -> Judge {
    let tests = Tests::choose(&problem, Selection::default(), &()).unwrap();
    Judge { problem, tests, limits: Limits::default(), threads: 2 }
}
