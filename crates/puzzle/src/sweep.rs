//! Solves a puzzle for each value of a parameter.

use std::ops::{ControlFlow, RangeInclusive};

use rayon::prelude::*;

use crate::eval::Options;
use crate::{Answers, Error, Puzzle, Solution, Stops, Whether, limits};

/// Values of a parameter that all give the same answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interval {
    /// The values.
    pub values: RangeInclusive<i64>,
    /// Their answers.
    pub answers: Answers,
    /// Their stops, if the dialogue ends in a `repeat` without a count.
    pub stops: Option<Stops>,
    /// For `ask whether`, a candidate on each side, with the first of the values.
    pub whether: Option<Whether>,
    /// What `secretly` says.
    pub secretly: Option<String>,
}

impl Puzzle {
    /// Solves the puzzle for each of the `values` of a parameter, on rayon's thread pool. It passes
    /// each longest interval with the same answers to `report`, in order, until that breaks.
    ///
    /// # Errors
    ///
    /// Those of [`Self::set`], and those of [`Self::solve`] for the least value that has one. The
    /// intervals below that value are reported first.
    pub fn sweep(
        &self,
        name: &str,
        values: RangeInclusive<i64>,
        mut report: impl FnMut(Interval) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.clone().set(name, 0)?;
        let values: Vec<i64> = values.take(limits::SWEEP_VALUES as usize + 1).collect();
        if values.len() as u64 > limits::SWEEP_VALUES {
            let message = format!("a sweep takes at most {} values", limits::SWEEP_VALUES);
            return Err(Error::new(message, "narrow the range"));
        }
        let solve = |&value: &i64| {
            let mut puzzle = Self { options: Options::default(), ..self.clone() };
            puzzle.set(name, value)?;
            let solution = puzzle.solve().map_err(|error| Error {
                message: format!("with {name} = {value}, {}", error.message),
                ..error
            });
            self.options.progress.advance(1);
            let Solution { answers, stops, whether, secretly, .. } = solution?;
            Ok(Interval { values: value..=value, answers, stops, whether, secretly })
        };
        self.options.progress.begin(values.len() as u64);
        // One value for each thread at a time, since answers can be large.
        let batches = values.chunks(rayon::current_num_threads());
        let results = batches.flat_map(|batch| batch.par_iter().map(solve).collect::<Vec<_>>());
        let (mut open, mut outcome): (Option<Interval>, _) = (None, Ok(()));
        for result in results {
            match (result, &mut open) {
                (Err(error), _) => {
                    outcome = Err(error);
                    break;
                }
                (Ok(next), Some(open))
                    if open.answers == next.answers && open.stops == next.stops =>
                {
                    open.values = *open.values.start()..=*next.values.end();
                }
                (Ok(next), open) => {
                    if open.replace(next).is_some_and(|closed| report(closed).is_break()) {
                        return Ok(());
                    }
                }
            }
        }
        let _ = open.map(report);
        outcome
    }
}
