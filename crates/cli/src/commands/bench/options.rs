//! The command line of `sumprod bench`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use sumprod::strategies;
use sumprod_judge::Contest;
use sumprod_judge::bench::DEFAULT_THRESHOLD;
use sumprod_judge::process::FileNames;

use crate::judging::LimitOptions;
use crate::options::{contest, range};
use crate::rules::RuleOptions;

/// The value of `--strategy` with which only the peers are measured.
pub const NO_STRATEGY: &str = "none";

#[derive(clap::Args)]
pub struct Args {
    /// The contest
    #[arg(value_parser = contest(), ignore_case = true, required_unless_present = "load")]
    pub contest: Option<Contest>,

    /// Programs to measure, each a source file or a program that needs no arguments, as in `class/*`
    #[arg(value_name = "PROGRAM")]
    pub programs: Vec<PathBuf>,

    /// Measure this strategy; may be repeated. With `none`, the strategies only check the peers
    /// [default: every compiled one]
    #[arg(long, value_name = "NAME", ignore_case = true, value_delimiter = ',', value_parser = PossibleValuesParser::new(strategies::NAMES.iter().chain([&NO_STRATEGY])))]
    pub strategy: Vec<String>,

    /// Measure this program too; may be repeated. Quote it with its arguments. It is run without a shell
    #[arg(long, value_name = "COMMAND")]
    pub peer: Vec<String>,

    /// What to call a peer. Give it once for each, in order [default: its command]
    #[arg(long, allow_hyphen_values = true)]
    pub name: Vec<String>,

    /// The input and output files that peers open, as in `stress`. Give it once for all peers, or
    /// once for each, in order
    #[arg(long, value_name = "IN,OUT", allow_hyphen_values = true)]
    pub files: Vec<FileNames>,

    /// The sizes at which growth is measured: UVa's N or BJOI's s. `none` leaves the growth out [default: from 10 up, as far as each program gets]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = size)]
    pub sizes: Vec<Size>,

    /// The number of "I don't know"s at those sizes: UVa's M or BJOI's t [default: 2]
    #[arg(long, value_name = "K")]
    pub turns: Option<u64>,

    /// Measure on the cases of this file, all in one run, in place of sizes; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sizes", "turns"])]
    pub input: Vec<PathBuf>,

    /// Time this many runs on each of those inputs [default: 3, or up to 15 for a fast program]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub runs: Option<u16>,

    /// The range of sizes in the judge's tests: UVa's N or BJOI's s [default: the contest's]
    #[arg(long, value_name = "A..B", value_parser = range::<u32>)]
    pub size: Option<RangeInclusive<u32>>,

    /// How many cases the judge sends in one input [default: 10 for uva, 1 for bjoi]
    #[arg(long, value_name = "K")]
    pub batch: Option<NonZeroUsize>,

    /// Measure the inputs of saved results again, and fail if a program has become slower
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,

    /// A program counts as slower if it takes over RATIO times its saved CPU time
    #[arg(long, value_name = "RATIO", default_value_t = DEFAULT_THRESHOLD, value_parser = ratio, requires = "baseline")]
    pub threshold: f64,

    /// Show saved results, in any of the forms below, and run nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["strategy", "peer", "programs", "name", "files", "sizes", "turns", "input", "runs", "time_limit", "memory_limit", "size", "batch", "baseline", "RuleOptions"])]
    pub load: Option<PathBuf>,

    /// Print the results as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    /// Keep the results, as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub save: Option<PathBuf>,

    /// Draw time against size, on log-log axes
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub svg: Option<PathBuf>,

    /// Write the ranking and the times as Markdown tables
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub markdown: Option<PathBuf>,

    /// Write a row for each program and input, for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub csv: Option<PathBuf>,

    #[command(flatten)]
    pub limits: LimitOptions,

    #[command(flatten)]
    pub rules: RuleOptions,
}

/// A value of `--sizes`.
#[derive(Clone, Copy)]
pub enum Size {
    None,
    Number(u32),
}

impl Size {
    pub fn number(&self) -> Option<u32> {
        match *self {
            Self::None => None,
            Self::Number(number) => Some(number),
        }
    }
}

/// Reads a size. `1e6` and `1_000_000` are a million.
fn size(text: &str) -> Result<Size, String> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Size::None);
    }
    let number = text.trim().replace('_', "");
    if number.starts_with('0') && number.len() > 1 {
        return Err("commas part the sizes, so write each without thousands separators".into());
    }
    let number = number.parse::<f64>().ok().filter(|n| f64::from(*n as u32) == *n);
    number
        .map(|n| Size::Number(n as u32))
        .ok_or(format!("expected `none`, or a whole number up to {}", u32::MAX))
}

fn ratio(text: &str) -> Result<f64, &'static str> {
    let ratio = text.trim_end_matches(['x', '×']).parse().ok();
    ratio
        .filter(|ratio| (1.0..1e6).contains(ratio))
        .ok_or("expected a ratio of 1 or more, such as 1.1 for a tenth slower")
}
