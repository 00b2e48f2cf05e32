//! What the outputs call a program and a problem.

use sumprod::strategies;
use sumprod_judge::bench::{Kind, Results, Row};

use crate::output::printable;

/// A program's name for people. A peer cannot pass for a strategy.
pub fn label(program: &Row) -> String {
    let is_namesake = program.kind == Kind::Peer && strategies::NAMES.contains(&&*program.name);
    printable(&program.name) + if is_namesake { " (peer)" } else { "" }
}

/// The problem, as it is named on the command line.
pub fn problem(results: &Results) -> String {
    printable(&results.problem_with_rules())
}
