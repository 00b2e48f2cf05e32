//! What sets one contest apart from another.

use std::fmt;

use sumprod::contest::ContestForm;
use sumprod::{Error, Game, Pair, Pairs, Player, Solver};

use crate::rejection::Judged;
use crate::value::Value;
use crate::words::Words;
use crate::{Case, InputError, Problem, Reply};

/// All that is particular to one contest. The rest of this crate knows a contest only by this.
pub(crate) struct Format {
    /// The name on the command line.
    pub name: &'static str,
    /// The values of a case, as the statement names them.
    pub values: &'static [&'static str],
    /// What its size is, for the axis of a chart.
    pub size_name: &'static str,
    /// Its ranges.
    pub form: ContestForm,
    /// The statement's samples: a size, an opener if the input names one, and a count of "I don't know"s.
    pub samples: &'static [(u32, Option<Player>, u64)],
    /// How many cases the judge sends in one input.
    pub cases_per_test: usize,
    /// Whether the statement promises that some pair fits every input.
    pub promises_a_solution: bool,
    /// Reads a case from as many values as [`Self::values`] names.
    pub read: fn(&Problem, &[Value]) -> Result<Case, InputError>,
    /// A case's N or s.
    pub size: fn(Game) -> u32,
    /// Writes a case as a line of input.
    pub write: fn(&Case, &mut fmt::Formatter<'_>) -> fmt::Result,
    /// What to print, given all the pairs that fit.
    pub reply: fn(Pairs) -> Reply,
    /// Judges the next answer of an output against all the pairs that fit. The flag says that no
    /// answer should follow it.
    pub judge: fn(&[Pair], bool, &mut Words) -> Judged,
    /// The traps that a solvable case sets.
    pub traps: fn(&Case, &mut Solver) -> Result<Traps, Error>,
}

/// The usual mistakes that one case exposes.
#[derive(Default)]
pub(crate) struct Traps {
    /// For each mistake that the contest knows of, whether this case exposes it.
    pub are_set: Vec<bool>,
    /// The largest number in the answer, where solvers have to guess how large it can be.
    pub largest_number: Option<u32>,
}
