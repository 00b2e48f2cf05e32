//! Runs a failure again before anything is said of it. What those runs show decides the verdict and the words.

use std::time::{Duration, Instant};

use crate::judge::Passage;
use crate::{Case, Error, Failure, Judge, Notes, Observer, Program, Seen};

/// A failure is steady if it comes again so many times in a row, or for as long as [`ENOUGH`].
const STEADY_RUNS: u32 = 5;
const ENOUGH: Duration = Duration::from_secs(2);

/// One that is not is run so many times, to tell how often it comes, but not for longer than this.
const COUNTED_RUNS: u32 = 40;
const COUNTING_TIME: Duration = Duration::from_secs(20);

/// A program keeps failing beside its own other runs if it does so this many times.
const FAILURES_BESIDE: usize = 3;

/// It never fails alone if it passes this many times as many runs as it takes to fail beside others.
const CLEAN_RUNS_PER_FAILURE: usize = 10;

/// Neither trial goes through the tests more often than this, unless they are so few that it takes more to make
/// up these runs.
const MOST_PASSES: usize = 3;
const ROOM_FOR_RUNS: usize = 100;

/// What the runs of a program that has failed beside others, and not by itself, come to.
pub(crate) enum Trial {
    /// It does not keep failing, so nothing shows that the other runs were the cause.
    NotShown,
    /// It keeps failing, and this is how it does on one test at a time.
    OneAtATime(Passage),
}

impl Judge {
    /// Runs a failure again with nothing beside it, and notes in it how often it came.
    pub(crate) fn repeat(
        &self,
        program: &dyn Program,
        failure: Failure,
        observer: &dyn Observer,
    ) -> Result<Failure, Error> {
        observer.begin("running a failure again", 0);
        let start = Instant::now();
        let (mut latest, mut failed, mut runs) = (failure, 0, 0);
        loop {
            if let Some(again) = self.fails_alone(program, &latest.cases, observer)? {
                latest = again;
                failed += 1;
            }
            runs += 1;
            if failed == runs && (runs == STEADY_RUNS || start.elapsed() > ENOUGH) {
                return Ok(Failure { seen: Seen::EveryTime, ..latest });
            }
            if runs == COUNTED_RUNS || start.elapsed() > COUNTING_TIME {
                return Ok(Failure { seen: Seen::NowAndThen { failed, runs }, ..latest });
            }
        }
    }

    /// How `program` fails on `cases` with no other run beside it, if it does.
    pub(crate) fn fails_alone(
        &self,
        program: &dyn Program,
        cases: &[Case],
        observer: &dyn Observer,
    ) -> Result<Option<Failure>, Error> {
        self.run_at_once(program, &[cases], 1, observer).failure()
    }

    /// Finds out whether a program's runs get in each other's way, as through a file that they share. It has
    /// failed after so many `runs` at once, and not again by itself.
    pub(crate) fn try_beside_and_alone(
        &self,
        program: &dyn Program,
        mut runs: usize,
        observer: &dyn Observer,
    ) -> Result<Trial, Error> {
        let inputs: Vec<&[Case]> = self.tests.inputs().collect();
        let most_runs = (MOST_PASSES * inputs.len()).max(ROOM_FOR_RUNS);
        let mut failures = 1;
        while failures < FAILURES_BESIDE {
            if runs >= most_runs {
                return Ok(Trial::NotShown);
            }
            observer.begin("running the tests again", inputs.len() as u64);
            let passage = self.run_in_order(program, &inputs, observer);
            runs += passage.passed.len();
            if passage.failure()?.is_some() {
                failures += 1;
                runs += 1;
            }
        }

        // A program that fails by chance fails alone as often, and so would not get through this many runs.
        let wanted_runs = (CLEAN_RUNS_PER_FAILURE * runs / failures).min(most_runs);
        let mut clean_runs = 0;
        loop {
            observer.begin("running one test at a time", inputs.len() as u64);
            let passage = self.run_at_once(program, &inputs, 1, observer);
            clean_runs += passage.passed.len();
            if passage.stop.is_some() || clean_runs >= wanted_runs {
                return Ok(Trial::OneAtATime(passage));
            }
        }
    }

    /// Shrinks a failure that has been [repeated](Self::repeat), unless it comes only now and then, and adds the
    /// program's notes.
    pub(crate) fn describe(
        &self,
        program: &dyn Program,
        failure: Failure,
        observer: &dyn Observer,
    ) -> Result<Failure, Error> {
        let is_steady = failure.seen == Seen::EveryTime;
        let failure = if is_steady { self.shrink(program, failure, observer)? } else { failure };
        // A program that passes each case alone has found its files, and has stack enough.
        let may_have_a_hint = failure.seen == Seen::EveryTime;
        let hint = || program.hint(&failure, self.limits, &|| observer.is_interrupted());
        let notes = Notes {
            cause: may_have_a_hint.then(hint).flatten(),
            warnings: program.warnings().map(str::to_owned),
            repeat_lines: program.repeat_lines(&Case::input(&failure.cases), self.limits)?,
        };
        Ok(Failure { notes: notes.into(), ..failure })
    }
}
