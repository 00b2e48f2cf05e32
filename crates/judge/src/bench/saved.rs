//! Reads saved results, whichever version of sumprod wrote them.

use std::cmp::Reverse;
use std::io::{self, Read};

use serde::Deserialize;

use super::measurement::Measurement;
use super::record::{ProgramResults, Record, VERSION};
use crate::{Contest, Error, lines};

const MOST_BYTES: u64 = 16 << 20;

impl Record {
    /// Reads what `sumprod bench --save` has written.
    ///
    /// # Errors
    ///
    /// If it is something else, or has been damaged.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        /// Read first, as a later format may differ in all else.
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }

        // PowerShell saves the output of `--json` as UTF-16.
        let text = io::read_to_string(lines::decoded(file).take(MOST_BYTES + 1))?;
        if text.len() as u64 > MOST_BYTES {
            return Err(Error::Unusable(format!("it is over {} MiB", MOST_BYTES >> 20)));
        }
        let not_ours = |error| {
            Error::Unusable(format!("it is not what `sumprod bench --save` writes: {error}"))
        };
        let Versioned { version } = serde_json::from_str(&text).map_err(not_ours)?;
        if version != VERSION {
            let cause =
                format!("it has version {version}, and this sumprod reads version {VERSION}");
            return Err(Error::Unusable(cause));
        }
        let mut record: Self = serde_json::from_str(&text).map_err(not_ours)?;
        if let Some(program) = record.programs.iter().find(|program| !is_believable(program)) {
            let cause = format!("it holds a figure for `{}` that no run could give", program.name);
            return Err(Error::Unusable(cause));
        }
        if record.batch.is_none() {
            record.find_failures();
        }
        if record.tests.is_none() {
            record.rank_by_reach();
        }
        Ok(record)
    }

    /// Results that were saved without `batch` have a program's failure only among the others.
    fn find_failures(&mut self) {
        let is_legal = |size| Contest::ALL.iter().any(|one| size <= *one.problem().sizes().end());
        for program in &mut self.programs {
            let failure = program.all_results().find(|r| r.seconds.is_none() && is_legal(r.size));
            program.failure = failure.cloned();
        }
    }

    /// Results that were saved without `tests` have no CPU time on them. They keep the order that they had: by the
    /// largest input that a program got right, and then by its time on that.
    fn rank_by_reach(&mut self) {
        self.rank_by(|program| {
            let (size, seconds) = program.points().next_back().unwrap_or_default();
            Some((Reverse(size), Reverse(program.points().count()), seconds))
        });
    }
}

/// Whether each figure could have been measured.
fn is_believable(program: &ProgramResults) -> bool {
    let is_a_time = |seconds: &f64| (0.0..1e9).contains(seconds);
    let has_believable_tests = program.tests.is_none_or(|tests| {
        let times = [tests.cpu_seconds, tests.slowest_seconds];
        let mut saved_times = tests.baseline.iter().map(|old| &old.seconds);
        times.iter().all(is_a_time)
            && saved_times.all(is_a_time)
            && (1e-9..1e9).contains(&tests.yardstick)
    });
    has_believable_tests
        && program.all_results().chain(&program.failure).all(Measurement::is_believable)
        && program.exponent.is_none_or(|exponent| exponent.abs() < 1e3)
}
