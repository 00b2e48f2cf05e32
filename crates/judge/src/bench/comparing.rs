//! The last step of a benchmark: holds its times against a baseline, and measures again what is in doubt.

use std::time::Duration;

use sumprod::timing::{Estimate, Precision, Ratio, Trend, median};

use super::baseline::Baseline;
use super::inputs::Input;
use super::measurement::{ALL_THE_TESTS, Change, Compared, Measurement};
use super::results::{Results, Row};
use super::runs::Rounds;
use super::session::Bench;
use crate::Error;

/// A time that is slower or too noisy is measured again in up to so many rounds, and if it still is, in so many more. A
/// pause before each lets a slow spell of the machine pass.
const FURTHER_LOOKS: [(usize, Duration); 2] =
    [(15, Duration::from_secs(1)), (45, Duration::from_secs(4))];

/// Long runs get fewer rounds: as many as take these seconds, down to the least number.
const SECONDS_OF_A_LOOK: f64 = 10.0;
const LEAST_ROUNDS: usize = 3;

/// A slow spell may outlast the pauses, but it only ever adds time, and it spares some runs. So of the further runs
/// only the quickest two thirds count, up to this many, and the range is their span. A program that does more work has
/// no quick runs.
const QUICKEST_RUNS: usize = 10;

/// A coarse clock cannot compare two times if the room that the threshold leaves is under so many of its ticks.
const LEAST_TICKS: f64 = 2.5;

/// A CPU time, with the runs that it comes from and the yardstick's time beside them.
struct Reading<'a> {
    estimate: Estimate<'a>,
    yardstick: Option<f64>,
}

struct Comparing<'a> {
    bench: &'a Bench<'a>,
    baseline: &'a Baseline,
    precision: Precision,
}

impl Bench<'_> {
    /// Adds to the `results` how each program stands to the baseline, if there is one. A program may yet be rejected
    /// here. After an interrupt, the results are those so far.
    ///
    /// # Errors
    ///
    /// If an input cannot be judged.
    pub fn compare_with_baseline(&self, results: &mut Results) -> Result<(), Error> {
        let Some(baseline) = self.baseline else { return Ok(()) };
        let tests = &self.judge.tests;
        let inputs =
            [&[Input::ranked_part_of(tests)], &self.inputs.known[..], &[Input::all_of(tests)]]
                .concat();
        let ranges = results.rows.len() * inputs.len() * (1 + FURTHER_LOOKS.len());
        let precision = Precision::of_ranges(ranges, self.machine.cpu_tick());
        let comparing = Comparing { bench: self, baseline, precision };
        self.step(&mut results.rows, |rows| {
            rows.iter_mut().try_for_each(|row| comparing.compare(row, &inputs))
        })
    }
}

impl Comparing<'_> {
    fn compare(&self, row: &mut Row, inputs: &[Input]) -> Result<(), Error> {
        let Some(old) = self.baseline.row(&row.name, row.kind) else { return Ok(()) };
        let yardstick = least_yardstick(old);
        let saved = inputs.iter().filter_map(|input| {
            Some((input, Reading { yardstick, ..Reading::of_row(old, input)? }))
        });
        for (input, saved) in saved.clone() {
            if row.is_accepted() {
                self.add_change(row, input, &saved)?;
            }
        }
        if let Some(failure) = &row.failure {
            // It has lost every time that it had, and the first stands for them all.
            let lost = saved.take(1).map(|(_, saved)| saved.change(&failure.input.label, None));
            row.changes = lost.filter(|_| old.is_accepted()).collect();
        }
        Ok(())
    }

    /// Notes how the program of `row` stands to its `saved` time on `input`, unless the two are not compared.
    fn add_change(&self, row: &mut Row, input: &Input, saved: &Reading) -> Result<(), Error> {
        let Some(reading) = Reading::of_row(row, input) else {
            let has_failed = row.result_on(&input.label).is_some();
            row.changes.extend(has_failed.then(|| saved.change(&input.label, None)));
            return Ok(());
        };
        let ratio = Ratio::to_saved(reading.estimate, saved.estimate.seconds, self.precision);
        let first = self.judge(reading.estimate.seconds, ratio, reading.yardstick, saved);
        let room = first.seconds.max(saved.estimate.seconds) * (self.baseline.threshold - 1.0);
        let is_too_short = room < LEAST_TICKS * self.bench.machine.cpu_tick();
        // All the tests take long, and ran only once. They are there to find a slowdown that the inputs have missed.
        let may_find_more = first.ratio.value > self.baseline.threshold && !row.has_fallen_behind();
        let adds_nothing =
            input.label == ALL_THE_TESTS && !may_find_more && !row.changes.is_empty();
        if !is_too_short && !adds_nothing {
            let now = self.settle(first, row, input, saved)?;
            row.changes.push(saved.change(&input.label, now));
        }
        Ok(())
    }

    /// Measures again while the `latest` comparison is bad news, and could change the verdict on the program. It is
    /// `None` if the program fails.
    fn settle(
        &self,
        mut latest: Compared,
        row: &mut Row,
        input: &Input,
        saved: &Reading,
    ) -> Result<Option<Compared>, Error> {
        let (mut runs, mut yardstick) = (Vec::new(), f64::INFINITY);
        for (most_rounds, pause) in FURTHER_LOOKS {
            if matches!(latest.trend, Trend::Unchanged | Trend::Faster) || row.has_fallen_behind() {
                break;
            }
            (self.bench.pause)(pause);
            let rounds =
                ((SECONDS_OF_A_LOOK / latest.seconds) as usize).clamp(LEAST_ROUNDS, most_rounds);
            let measured = self.bench.time(input, vec![row], Rounds::Exactly(rounds))?;
            let Some((_, Measurement::Timed(again))) = measured.first() else { return Ok(None) };
            runs.extend(&again.cpu_runs);
            runs.sort_by(f64::total_cmp);
            yardstick = again.yardstick.map_or(yardstick, |seconds| yardstick.min(seconds));
            let quickest = &runs[..QUICKEST_RUNS.min(runs.len() * 2 / 3)];
            let (seconds, before) = (median(quickest), saved.estimate.seconds.max(f64::EPSILON));
            let span = [quickest[0], quickest[quickest.len() - 1]].map(|run| run / before);
            latest = self.judge(
                seconds,
                Ratio::new(seconds / before, Some(span)),
                Some(yardstick),
                saved,
            );
        }
        Ok(Some(latest))
    }

    /// The verdict on a time of so many `seconds`, which has this `ratio` to the `saved` one.
    fn judge(
        &self,
        seconds: f64,
        ratio: Ratio,
        yardstick: Option<f64>,
        saved: &Reading,
    ) -> Compared {
        let slowdown = yardstick.zip(saved.yardstick).map_or(1.0, |(now, then)| now / then);
        let ratio = ratio.allowing_for(slowdown);
        Compared { seconds, ratio, trend: Trend::of(ratio, self.baseline.threshold) }
    }
}

/// How fast the machine was for the best measured time of `row`. A program that has become slower everywhere shows
/// it on that input, so a slow spell on another puts nothing in doubt.
fn least_yardstick(row: &Row) -> Option<f64> {
    let times = row.ranked_time().into_iter().chain(row.growth.times());
    times.filter_map(|timed| timed.yardstick).reduce(f64::min)
}

impl<'a> Reading<'a> {
    fn of_row(row: &'a Row, input: &Input) -> Option<Self> {
        if input.label != ALL_THE_TESTS {
            let timed = row.result_on(&input.label)?.timed()?;
            return Some(Self { estimate: timed.estimate(), yardstick: timed.yardstick });
        }
        let cost = row.test_cost.as_ref()?;
        let samples = std::slice::from_ref(&cost.cpu_seconds);
        Some(Self {
            estimate: Estimate { seconds: cost.cpu_seconds, samples },
            yardstick: cost.yardstick,
        })
    }

    fn change(&self, input: &str, now: Option<Compared>) -> Change {
        Change { input: input.to_owned(), saved_seconds: self.estimate.seconds, now }
    }
}
