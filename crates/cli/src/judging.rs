//! The options that make a judge. `stress`, `gen` and `bench` share them.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use sumprod_judge::units::MEBIBYTE;
use sumprod_judge::{Amount, Judge, Limits, Observer, Problem, Selection, Tests};

use crate::options::range;

/// Why the judging of a program took longer.
pub const RUN_SINGLY: &str =
    "It kept failing beside its own other runs, so the tests were run one at a time.";

// clap would show doc comments on these structs in place of a command's own description.

#[derive(clap::Args)]
#[command(next_help_heading = "Tests")]
pub struct TestOptions {
    /// Take only so many cases, well spread [default: every input that has an answer]
    #[arg(long, value_name = "COUNT", value_parser = count_of_cases)]
    cases: Option<NonZeroUsize>,

    /// Take every legal input, with an answer or without
    #[arg(long, conflicts_with = "cases")]
    all: bool,

    /// The range of sizes: UVa's N or BJOI's s [default: the contest's]
    #[arg(long, value_name = "A..B", value_parser = range::<u32>)]
    size: Option<RangeInclusive<u32>>,

    /// The range for the number of "I don't know"s: UVa's M or BJOI's t [default: the contest's]
    #[arg(long, value_name = "A..B", value_parser = range::<u64>)]
    turns: Option<RangeInclusive<u64>>,

    /// How many cases the judge sends in one input. It is 1 for POJ and Baekjoon [default: 10 for uva, 1 for
    /// bjoi]
    #[arg(long, value_name = "K")]
    batch: Option<NonZeroUsize>,

    /// The same seed gives the same tests
    #[arg(long, default_value_t = Selection::default().seed)]
    pub seed: u64,
}

impl TestOptions {
    /// `problem` with the ranges that were given.
    pub fn with_ranges(&self, problem: Problem) -> Problem {
        let sizes = self.size.clone().unwrap_or(problem.sizes());
        let unknowns = self.turns.clone().unwrap_or(problem.unknowns());
        problem.with_sizes(sizes).with_unknowns(unknowns)
    }

    pub fn selection(&self) -> Selection {
        let amount = match self.cases {
            Some(count) => Amount::Cases(count),
            None if self.all => Amount::All,
            None => Amount::Complete,
        };
        Selection { seed: self.seed, amount, batch: self.batch }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// The CPU time that one run may take [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// The memory that one run may hold, in its largest process [default: 2048]
    #[arg(long, value_name = "MiB", value_parser = mebibytes)]
    memory_limit: Option<u64>,
}

impl LimitOptions {
    /// A judge with these limits, which uses as many threads as `--threads` allows.
    pub fn judge(
        &self,
        problem: Problem,
        selection: Selection,
        observer: &dyn Observer,
    ) -> Result<Judge, sumprod_judge::Error> {
        let usual = Limits::default();
        let limits = Limits {
            cpu: self.time_limit.unwrap_or(usual.cpu),
            memory: self.memory_limit.unwrap_or(usual.memory),
            ..usual
        };
        let tests = Tests::choose(&problem, selection, observer)?;
        Ok(Judge { problem, tests, limits, threads: rayon::current_num_threads() })
    }
}

fn count_of_cases(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= Tests::MOST_CASES);
    count.ok_or(format!("expected a whole number from 1 to {}", Tests::MOST_CASES))
}

/// Reads a positive number of seconds.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected seconds, such as 2 or 0.5")
}

/// Reads a positive number of mebibytes, and gives the bytes. A statement's "MB" means them too.
fn mebibytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_lowercase();
    let number =
        ["mib", "mb", "m"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
    let count = number.trim().parse::<u32>().ok().filter(|&count| count > 0);
    count.map(|count| u64::from(count) * MEBIBYTE).ok_or("expected whole mebibytes, such as 256")
}
