//! The JSON of saved results, as any release has written it.
//!
//! This is a stored format, which `docs/benchmarking.md` describes. Fields may be added, each with a default, and
//! `mend` fills them in for older files. Anything else needs a new [`VERSION`].

use serde::{Deserialize, Serialize};

use crate::bench::machine::Machine;
use crate::bench::results::{Kind, RankedWork, TestCost, TestSet, Tested};

pub const VERSION: u64 = 1;

/// Files without a revision need mending.
pub const REVISION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct File {
    pub version: u64,
    pub revision: Option<u64>,
    pub problem: String,
    #[serde(default)]
    pub rules: String,
    pub turns: Option<u64>,
    pub batch: Option<usize>,
    pub tests: Option<TestSet>,
    pub ranked: Option<RankedWork>,
    #[serde(default)]
    pub machine: Machine,
    pub programs: Vec<Program>,
}

#[derive(Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    pub kind: Option<Kind>,
    pub standard: Option<String>,
    pub rank: Option<usize>,
    pub ratio: Option<f64>,
    pub ratio_range: Option<[f64; 2]>,
    #[serde(default)]
    pub too_busy: bool,
    pub failure: Option<Entry>,
    pub exponent: Option<f64>,
    pub why_no_exponent: Option<String>,
    pub precheck: Option<Tested>,
    pub tests: Option<Tests>,
    pub ranked: Option<Entry>,
    pub start: Option<Entry>,
    pub results: Vec<Entry>,
    /// Before there was a revision, only a program with this field had today's yardstick.
    #[serde(skip_serializing)]
    pub run: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Tests {
    #[serde(flatten)]
    pub cost: TestCost,
    pub baseline: Option<ToBaseline>,
}

/// A program's result on one input.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub size: u32,
    pub cases: Option<usize>,
    pub input: String,
    pub verdict: String,
    pub detail: Option<String>,
    pub report: Option<String>,
    pub judge: Option<String>,
    pub seconds: Option<f64>,
    pub spread: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub ratio: Option<f64>,
    pub ratio_range: Option<[f64; 2]>,
    pub bytes: Option<u64>,
    #[serde(default)]
    pub runs: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cpu_runs: Vec<f64>,
    pub yardstick: Option<f64>,
    pub baseline: Option<ToBaseline>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ToBaseline {
    pub seconds: f64,
    pub slower: bool,
    pub verdict: Option<Verdict>,
    pub now_seconds: Option<f64>,
    pub ratio: Option<f64>,
    pub ratio_range: Option<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Unchanged,
    Faster,
    #[serde(rename = "too noisy")]
    TooNoisy,
    Slower,
    Fails,
}
