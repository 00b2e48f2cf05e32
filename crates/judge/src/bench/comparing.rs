//! The last step of a benchmark: holds its times against a baseline, and measures again what is in doubt.

use std::time::Duration;

use sumprod::timing::{self, Estimate, Precision, Ratio, Sample, Trend, median};

use super::baseline::Baseline;
use super::inputs::Input;
use super::measurement::{ALL_THE_TESTS, Change, Compared, Measurement};
use super::results::{Results, Row};
use super::runs::Rounds;
use super::session::Bench;
use crate::Error;

/// A time that is slower or too noisy is measured again in so many rounds, and if it still is, in so many more. A
/// pause before each lets a slow spell of the machine pass.
const FURTHER_LOOKS: [(usize, Duration); 2] =
    [(10, Duration::from_secs(1)), (25, Duration::from_secs(3))];

/// A coarse clock cannot compare two times that are both under so many of its ticks.
const LEAST_TICKS: f64 = 10.0;

/// What a program is timed on.
#[derive(Clone, Copy)]
enum Work<'a> {
    Input(&'a Input),
    AllTheTests,
}

/// A CPU time, with the runs that it comes from and the yardstick's time beside them.
struct Reading {
    seconds: f64,
    runs: Vec<f64>,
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
        let ranked = Input::ranked_part_of(&self.judge.tests);
        let inputs = [&ranked].into_iter().chain(&self.inputs.known);
        let works: Vec<Work> = inputs.map(Work::Input).chain([Work::AllTheTests]).collect();
        let ranges = results.rows.len() * works.len() * (1 + FURTHER_LOOKS.len());
        let precision = Precision::of_ranges(ranges, self.machine.cpu_tick());
        let comparing = Comparing { bench: self, baseline, precision };
        self.step(&mut results.rows, |rows| {
            rows.iter_mut().try_for_each(|row| comparing.compare(row, &works))
        })
    }
}

impl Comparing<'_> {
    fn compare(&self, row: &mut Row, works: &[Work]) -> Result<(), Error> {
        let Some(old) = self.baseline.row(&row.name, row.kind) else { return Ok(()) };
        for &work in works {
            if let Some(saved) = work.reading_in(old)
                && row.is_accepted()
            {
                let change = self.change_on(work, row, &saved)?;
                row.changes.extend(change);
            }
        }
        if let Some(failure) = &row.failure {
            // It has lost every time that it had, and the first stands for them all.
            let saved = works.iter().find_map(|work| work.reading_in(old));
            let input = failure.input.label.clone();
            let lost = saved.map(|saved| Change { input, saved_seconds: saved.seconds, now: None });
            row.changes = lost.filter(|_| old.is_accepted()).into_iter().collect();
        }
        Ok(())
    }

    /// How the program of `row` stands to its `saved` time for this `work`, unless the two are not compared.
    fn change_on(
        &self,
        work: Work,
        row: &mut Row,
        saved: &Reading,
    ) -> Result<Option<Change>, Error> {
        let change =
            |now| Change { input: work.label().to_owned(), saved_seconds: saved.seconds, now };
        let Some(reading) = work.reading_in(row) else {
            let has_failed = row.result_on(work.label()).is_some();
            return Ok(has_failed.then(|| change(None)));
        };
        if reading.seconds.max(saved.seconds) < LEAST_TICKS * self.bench.machine.cpu_tick() {
            return Ok(None);
        }
        let first = self.against(saved, &reading);
        // All the tests take long, and ran only once. They are there to find a slowdown that the inputs have missed.
        let may_find_more = first.ratio.value > self.baseline.threshold && !row.has_fallen_behind();
        if matches!(work, Work::AllTheTests) && !may_find_more && !row.changes.is_empty() {
            return Ok(None);
        }
        // Nothing would change the verdict on a program that has fallen behind.
        if row.has_fallen_behind() {
            return Ok(Some(change(Some(first))));
        }
        Ok(Some(change(self.settle(first, work, row, saved)?)))
    }

    /// Measures again while the `latest` comparison is bad news. It is `None` if the program fails.
    fn settle(
        &self,
        mut latest: Compared,
        work: Work,
        row: &mut Row,
        saved: &Reading,
    ) -> Result<Option<Compared>, Error> {
        for (rounds, pause) in FURTHER_LOOKS {
            if matches!(latest.trend, Trend::Unchanged | Trend::Faster) {
                break;
            }
            (self.bench.pause)(pause);
            let again = match work {
                Work::Input(input) => self.time_input(row, input, rounds)?,
                Work::AllTheTests => self.time_tests(row, rounds)?,
            };
            let Some(again) = again else { return Ok(None) };
            latest = self.against(saved, &again);
        }
        Ok(Some(latest))
    }

    fn against(&self, saved: &Reading, now: &Reading) -> Compared {
        let threshold = self.baseline.threshold;
        let machine_slowdown =
            now.yardstick.zip(saved.yardstick).map_or(1.0, |(now, then)| now / then);
        // Programs feel a change of machine unequally. So a faster one may use up only half of the threshold, and
        // never makes a program that takes no longer look slower.
        let expected = saved.seconds * machine_slowdown.max(1.0 / threshold.sqrt());
        let own = Estimate { seconds: now.seconds, samples: &now.runs };
        let ratio = Ratio::to_saved(own, expected, self.precision);
        Compared { seconds: now.seconds, ratio, trend: Trend::of(ratio, threshold) }
    }

    fn time_input(
        &self,
        row: &mut Row,
        input: &Input,
        rounds: usize,
    ) -> Result<Option<Reading>, Error> {
        let measured = self.bench.time(input, vec![row], Rounds::Exactly(rounds))?;
        Ok(measured.first().and_then(|(_, measurement)| Reading::of(measurement)))
    }

    fn time_tests(&self, row: &mut Row, rounds: usize) -> Result<Option<Reading>, Error> {
        let (contestant, mut yardsticks) = (self.bench.contestant_of(row), Vec::new());
        let mut samples = timing::in_rounds(&[rounds], |_| {
            let again = self.bench.judge_one(contestant, &format!("{} again", contestant.name))?;
            let Some(cost) = again.test_cost else {
                *row = again;
                return Ok(None);
            };
            yardsticks.extend(cost.yardstick);
            Ok::<_, Error>(Some(Sample { seconds: cost.cpu_seconds, calls: 1 }))
        })?;
        let (runs, yardstick) = (samples.remove(0), Some(median(&yardsticks)));
        Ok(row.is_accepted().then(|| Reading {
            seconds: timing::times(&[&runs])[0],
            runs,
            yardstick,
        }))
    }
}

impl Work<'_> {
    fn label(&self) -> &str {
        match self {
            Self::Input(input) => &input.label,
            Self::AllTheTests => ALL_THE_TESTS,
        }
    }

    /// The time that `row` has for it.
    fn reading_in(self, row: &Row) -> Option<Reading> {
        match self {
            Self::Input(input) => Reading::of(row.result_on(&input.label)?),
            Self::AllTheTests => row.test_cost.map(|cost| Reading {
                seconds: cost.cpu_seconds,
                runs: vec![cost.cpu_seconds],
                yardstick: cost.yardstick,
            }),
        }
    }
}

impl Reading {
    fn of(measurement: &Measurement) -> Option<Self> {
        let timed = measurement.timed()?;
        Some(Self {
            seconds: timed.cpu_seconds,
            runs: timed.cpu_runs.clone(),
            yardstick: timed.yardstick,
        })
    }
}
