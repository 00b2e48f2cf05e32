//! Solves a puzzle for each value of a parameter.

use std::ops::{ControlFlow, RangeInclusive};

use rayon::prelude::*;

use crate::check::Reading;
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
    /// Solves the puzzle for each value of the `inner` parameter, on rayon's thread pool. It passes each
    /// longest interval with the same answers to `report`, in order, until that breaks. With an `outer`
    /// parameter it does all that for each of its values, which is passed to `report` too.
    ///
    /// # Errors
    ///
    /// Those of [`Self::set`], and those of [`Self::solve`] for the least value that has one. The
    /// intervals below that value are reported first.
    pub fn sweep(
        &self,
        outer: Option<(&str, RangeInclusive<i64>)>,
        inner: (&str, RangeInclusive<i64>),
        mut report: impl FnMut(Option<i64>, Interval) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let points = self.points(&Vec::from_iter(outer.into_iter().chain([inner])))?;
        self.options.progress.begin(points.len() as u64);
        // One point for each thread at a time, since answers can be large.
        let batches = points.chunks(rayon::current_num_threads());
        let results = batches.flat_map(|batch| {
            batch.par_iter().map(|point| self.solve_at(point)).collect::<Vec<_>>()
        });
        let (mut open, mut outcome, mut steps) = (None::<(Option<i64>, Interval)>, Ok(()), 0);
        for (point, result) in points.iter().zip(results) {
            let outer = point.iter().nth_back(1).map(|&(_, value)| value);
            let next = match result {
                Ok((next, used)) if steps <= limits::SWEEP_STEPS => {
                    steps += used;
                    next
                }
                result => {
                    let too_long =
                        format!("the sweep takes more than {} steps", limits::SWEEP_STEPS);
                    let error = result.err().unwrap_or(Error::new(too_long, "narrow its range"));
                    let values = Vec::from_iter(
                        point.iter().map(|(name, value)| format!("{name} = {value}")),
                    );
                    outcome = Err(Error {
                        message: format!("with {}, {}", values.join(" and "), error.message),
                        ..error
                    });
                    break;
                }
            };
            if let Some((at, open)) = &mut open
                && (*at, &open.answers, &open.stops) == (outer, &next.answers, &next.stops)
            {
                open.values = *open.values.start()..=*next.values.end();
            } else if open
                .replace((outer, next))
                .is_some_and(|(at, closed)| report(at, closed).is_break())
            {
                return Ok(());
            }
        }
        let _ = open.map(|(at, last)| report(at, last));
        outcome
    }

    /// Each way to give the parameters their values, with the last changing fastest.
    fn points<'n>(
        &self,
        ranges: &[(&'n str, RangeInclusive<i64>)],
    ) -> Result<Vec<Vec<(&'n str, i64)>>, Error> {
        ranges.iter().try_fold(vec![Vec::new()], |points, (name, values)| {
            self.clone().set(name, 0)?;
            let longer = points.iter().flat_map(|point| {
                values.clone().map(|value| [&point[..], &[(*name, value)]].concat())
            });
            let longer = Vec::from_iter(longer.take(limits::SWEEP_VALUES as usize + 1));
            let message = format!(
                "a sweep takes at most {} values, or pairs of values",
                limits::SWEEP_VALUES
            );
            (longer.len() as u64 <= limits::SWEEP_VALUES)
                .then_some(longer)
                .ok_or_else(|| Error::new(message, "narrow the range"))
        })
    }

    /// The interval of one point, and the steps that it took.
    fn solve_at(&self, point: &[(&str, i64)]) -> Result<(Interval, u64), Error> {
        let (mut puzzle, budget, value) = (self.clone(), self.budget(), point[point.len() - 1].1);
        point.iter().try_for_each(|&(name, value)| puzzle.set(name, value))?;
        let before = budget.left();
        let Solution { answers, stops, whether, secretly, .. } =
            puzzle.solve_plainly(Reading::AsWritten, &budget)?;
        self.options.progress.advance(1);
        Ok((
            Interval { values: value..=value, answers, stops, whether, secretly },
            before - budget.left(),
        ))
    }
}
