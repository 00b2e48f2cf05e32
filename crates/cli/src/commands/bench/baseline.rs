//! Compares with saved results, and tells a slowdown from noise.
//!
//! The same program on the same machine can take half as long again from one minute to the next. So
//! a slowdown must be large, must not be shared by the machine's yardstick, and must show in every
//! run of several measurements.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};
use sumprod_report::prose;

use super::inputs::Inputs;
use super::measurement::{Change, Measurement, Status};
use super::options::Args;
use super::record::{ProgramResults, Record};
use super::subject::Subject;
use super::timing::Timing;

/// A time within this many spreads of the saved one is noise.
const NOISE_SPREADS: f64 = 3.0;

/// On top of that, starting a process varies by this many seconds.
const START_NOISE: f64 = 0.002;

/// A program that looks slower is measured again after each of these pauses.
const PAUSES: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(500), Duration::from_secs(1)];

/// One yardstick fits in a turn on the processor, and so may not notice that other work wants it.
/// This many in a row do.
const LONG_YARDSTICK: u32 = 20;

pub struct Baseline {
    path: PathBuf,
    pub record: Record,
    /// A time up to this many times the saved one is noise.
    threshold: f64,
}

impl Baseline {
    pub fn read(path: &Path, args: &Args) -> anyhow::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            record: Record::read(path, args.problem)?,
            threshold: args.threshold,
        })
    }

    /// The saved results of the same program.
    pub fn program(&self, new: &ProgramResults) -> Option<&ProgramResults> {
        let is_same_kind = |old: &ProgramResults| old.kind.is_none() || old.kind == new.kind;
        self.record.programs.iter().find(|old| old.name == new.name && is_same_kind(old))
    }

    /// The sizes at which any of `subjects` has a saved time.
    pub fn sizes(&self, subjects: &[Subject]) -> Vec<u32> {
        let programs = subjects.iter().filter_map(|subject| self.program(&subject.program));
        programs.flat_map(ProgramResults::points).map(|(size, _)| size as u32).collect()
    }

    /// The saved result of the same program on the same input, if it had a time.
    fn result(
        &self,
        program: &ProgramResults,
        size: u32,
        input: Option<&str>,
    ) -> Option<&Measurement> {
        self.program(program)?.results.iter().find(|old| {
            let is_same_input = old.input.is_none() || old.input.as_deref() == input;
            old.size == size && is_same_input && old.seconds.is_some()
        })
    }

    /// Refuses, before any work, a run that has nothing to compare.
    pub fn ensure_overlap(&self, subjects: &[Subject], inputs: &Inputs) -> anyhow::Result<()> {
        let path = self.path.display();
        if self.sizes(subjects).is_empty() {
            let timed = self.record.programs.iter().filter(|old| old.points().next().is_some());
            let names = prose::list_with(timed.map(|old| format!("`{}`", old.label())), None);
            bail!("{path} has no times for these programs; it has them for {names}");
        }
        let has_overlap = inputs.known.iter().any(|input| {
            subjects
                .iter()
                .any(|new| self.result(&new.program, input.size(), Some(&input.label)).is_some())
        });
        ensure!(
            has_overlap,
            "{path} has no times for these inputs; leave out --sizes and --turns, or give the same --input"
        );
        Ok(())
    }

    /// Refuses a run in which each program stopped short of its saved inputs.
    pub fn ensure_compared(&self, record: &Record) -> anyhow::Result<()> {
        let mut results = record.programs.iter().flat_map(|program| &program.results);
        let has_compared = results.any(|result| result.baseline.is_some());
        ensure!(has_compared, "no time could be compared with {}", self.path.display());
        Ok(())
    }

    /// Notes that a program which had a time has failed the test that comes before timing.
    pub fn note_early_failure(&self, program: &mut ProgramResults) {
        let saved = self.program(program).and_then(|old| old.points().next());
        if let Some((failure, (_, seconds))) = program.results.first_mut().zip(saved) {
            failure.baseline = Some(Change { seconds, slower: true });
        }
    }

    /// Notes in `new` how it stands to the saved result. While it looks slower it is measured
    /// again, and replaced.
    pub fn compare(
        &self,
        subject: &Subject,
        new: &mut Measurement,
        timing: &mut Timing,
    ) -> anyhow::Result<()> {
        let old = self.result(&subject.program, new.size, new.input.as_deref());
        let Some((old, seconds)) = old.and_then(|old| Some((old, old.seconds?))) else {
            return Ok(());
        };
        for pause in PAUSES {
            let may_be_noise = new.seconds.is_some() || new.verdict == Status::TimeLimit;
            if !(may_be_noise && is_slower(old, new, self.threshold)) {
                break;
            }
            std::thread::sleep(pause);
            *new = timing.run([subject].into_iter(), LONG_YARDSTICK)?.remove(0);
        }
        new.baseline = Some(Change { seconds, slower: is_slower(old, new, self.threshold) });
        Ok(())
    }
}

/// Whether even the best of the `new` runs is slower than noise can explain. A result with no runs
/// has lost the time that it had.
fn is_slower(old: &Measurement, new: &Measurement, threshold: f64) -> bool {
    let Some(seconds) = old.seconds else { return false };
    let noisy = (threshold * seconds).max(seconds + NOISE_SPREADS * old.spread.unwrap_or(0.0));
    let machine_slowdown = new.yardstick.zip(old.yardstick).map_or(1.0, |(new, old)| new / old);
    // The yardstick has noise of its own, which must not be added to the program's.
    let allowed = noisy.max(seconds * machine_slowdown * threshold.sqrt()) + START_NOISE;
    new.runs.iter().all(|&run| run > allowed)
}

#[cfg(test)]
mod tests {
    use super::super::measurement::tests::timed;
    use super::Measurement;

    fn is_slower(old: &Measurement, new: &Measurement) -> bool {
        super::is_slower(old, new, 1.4)
    }

    #[test]
    fn a_lower_threshold_finds_a_smaller_loss() {
        let (old, new) = (timed(10, &[1.0]), timed(10, &[1.2]));
        assert!(super::is_slower(&old, &new, 1.1) && !is_slower(&old, &new));
    }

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
