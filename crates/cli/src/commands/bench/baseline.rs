//! Compares with saved results, and tells a slowdown from noise.
//!
//! The same program on the same machine can take half as long again from one minute to the next. So
//! a slowdown must be large, must not be shared by the machine's yardstick, and must show in every
//! run of several heats.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use sumprod_judge::Problem;
use sumprod_report::prose;

use super::entrant::Entrant;
use super::heat::Heat;
use super::inputs::Inputs;
use super::machine::Machine;
use super::record::{Change, Measurement, Program, Record, VERSION, Verdict};
use crate::input;

/// A time up to this many times the saved one is noise.
const NOISE_FACTOR: f64 = 1.4;

/// So is one within this many spreads of it.
const NOISE_SPREADS: f64 = 3.0;

/// On top of either, starting a process varies by this many seconds.
const START_NOISE: f64 = 0.002;

/// A program that looks slower is measured again after each of these pauses.
const PAUSES: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(500), Duration::from_secs(1)];

const MOST_BYTES: u64 = 16 << 20;

pub struct Baseline {
    path: PathBuf,
    record: Record,
}

impl Baseline {
    pub fn read(path: &Path, problem: Problem) -> anyhow::Result<Self> {
        let (name, file) = input::open(Some(path))?;
        let record = parse(file).with_context(|| format!("cannot read the baseline {name}"))?;
        if let Some(other) = record.problem.as_ref().filter(|&other| other != problem.name()) {
            bail!("{name} holds results for {}, not {problem}", other.escape_debug());
        }
        Ok(Self { path: path.to_owned(), record })
    }

    pub fn turns(&self) -> Option<u64> {
        self.record.turns
    }

    pub fn machine(&self) -> Option<&Machine> {
        self.record.machine.as_ref()
    }

    /// The saved results of the same program.
    pub fn program(&self, new: &Program) -> Option<&Program> {
        let is_same_kind = |old: &Program| old.kind.is_none() || old.kind == new.kind;
        self.record.programs.iter().find(|old| old.name == new.name && is_same_kind(old))
    }

    /// The sizes at which any of `entrants` has a saved time.
    pub fn sizes(&self, entrants: &[Entrant]) -> Vec<u32> {
        let programs = entrants.iter().filter_map(|entrant| self.program(&entrant.program));
        programs.flat_map(Program::points).map(|(size, _)| size as u32).collect()
    }

    /// The saved result of the same program on the same input, if it had a time.
    fn result(&self, program: &Program, size: u32, input: Option<&str>) -> Option<&Measurement> {
        self.program(program)?.results.iter().find(|old| {
            let is_same_input = old.input.is_none() || old.input.as_deref() == input;
            old.size == size && is_same_input && old.seconds.is_some()
        })
    }

    /// Refuses, before any work, a run that has nothing to compare.
    pub fn ensure_overlap(&self, entrants: &[Entrant], inputs: &Inputs) -> anyhow::Result<()> {
        let path = self.path.display();
        if self.sizes(entrants).is_empty() {
            let timed = self.record.programs.iter().filter(|old| old.points().next().is_some());
            let names = prose::list_with(timed.map(|old| format!("`{}`", old.label())), None);
            bail!("{path} has no times for these programs; it has them for {names}");
        }
        let has_overlap = inputs.cases().unwrap_or_default().iter().any(|case| {
            let (size, input) = (case.size(), case.to_string());
            entrants.iter().any(|new| self.result(&new.program, size, Some(&input)).is_some())
        });
        ensure!(has_overlap, "{path} has no times for these inputs; leave out --sizes and --turns");
        Ok(())
    }

    /// Refuses a run in which each program stopped short of its saved inputs.
    pub fn ensure_compared(&self, record: &Record) -> anyhow::Result<()> {
        let mut results = record.programs.iter().flat_map(|program| &program.results);
        let has_compared = results.any(|result| result.baseline.is_some());
        ensure!(has_compared, "no time could be compared with {}", self.path.display());
        Ok(())
    }

    /// Notes in `new` how it stands to the saved result. While it looks slower it is measured
    /// again, and replaced.
    pub fn compare(
        &self,
        entrant: &Entrant,
        new: &mut Measurement,
        heat: &mut Heat,
    ) -> anyhow::Result<()> {
        let old = self.result(&entrant.program, new.size, new.input.as_deref());
        let Some((old, seconds)) = old.and_then(|old| Some((old, old.seconds?))) else {
            return Ok(());
        };
        for pause in PAUSES {
            let may_be_noise = new.seconds.is_some() || new.verdict == Verdict::TimeLimit;
            if !(may_be_noise && is_slower(old, new)) {
                break;
            }
            std::thread::sleep(pause);
            *new = heat.run_again(entrant)?;
        }
        new.baseline = Some(Change { seconds, slower: is_slower(old, new) });
        Ok(())
    }
}

/// Whether even the best of the `new` runs is slower than noise can explain. A result with no runs
/// has lost the time that it had.
fn is_slower(old: &Measurement, new: &Measurement) -> bool {
    let Some(seconds) = old.seconds else { return false };
    let noisy = (NOISE_FACTOR * seconds).max(seconds + NOISE_SPREADS * old.spread.unwrap_or(0.0));
    let machine_slowdown = new.yardstick.zip(old.yardstick).map_or(1.0, |(new, old)| new / old);
    // The yardstick has noise of its own, which must not be added to the program's.
    let allowed = noisy.max(seconds * machine_slowdown * NOISE_FACTOR.sqrt()) + START_NOISE;
    new.runs.iter().all(|&run| run > allowed)
}

fn parse(file: impl Read) -> anyhow::Result<Record> {
    /// Read first, as a later format may differ in all else.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    // PowerShell saves the output of `--json` as UTF-16.
    let file = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let text = std::io::read_to_string(file.take(MOST_BYTES + 1))?;
    ensure!(text.len() as u64 <= MOST_BYTES, "it is over {} MiB", MOST_BYTES >> 20);
    let not_ours = "it is not what `sumprod bench --save` writes";
    let Versioned { version } = serde_json::from_str(&text).context(not_ours)?;
    ensure!(
        version == VERSION,
        "it has version {version}, and this sumprod reads version {VERSION}"
    );
    let record: Record = serde_json::from_str(&text).context(not_ours)?;
    let results = record.programs.iter().flat_map(|program| &program.results);
    let mut times = results.flat_map(|result| [result.seconds, result.yardstick]).flatten();
    ensure!(times.all(|seconds| seconds > 0.0), "it holds a time that is not positive");
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::super::record::tests::timed;
    use super::*;

    #[test]
    fn only_a_large_and_steady_slowdown_of_the_program_itself_counts() {
        let old = timed(10, &[0.9, 1.0, 1.1]);
        assert!(is_slower(&old, &timed(10, &[1.8, 2.0, 2.2])));
        assert!(!is_slower(&old, &timed(10, &[1.3, 1.3, 1.3])));
        assert!(!is_slower(&old, &timed(10, &[1.1, 2.0, 2.2])));

        let on_a_slow_machine = |runs| Measurement { yardstick: Some(2.0), ..timed(10, runs) };
        assert!(!is_slower(&old, &on_a_slow_machine(&[2.0, 2.0, 2.0])));
        assert!(is_slower(&old, &on_a_slow_machine(&[4.0, 4.0, 4.0])));

        let unsteady = timed(10, &[0.5, 1.0, 2.5]);
        assert!(!is_slower(&unsteady, &timed(10, &[2.0, 2.0, 2.0])));
        assert!(!is_slower(&timed(10, &[0.001]), &timed(10, &[0.003])));
    }
}
