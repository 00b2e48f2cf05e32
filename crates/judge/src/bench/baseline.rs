//! Compares with saved results, and tells a slowdown from noise.
//!
//! The same program on the same machine can take half as long again from one minute to the next. So
//! a slowdown must be large, must not be shared by the machine's yardstick, and must show in every
//! one of several measurements.

use std::time::Duration;

use super::entrant::Entrant;
use super::inputs::{Input, Inputs};
use super::measurement::{Change, Measurement};
use super::record::{ProgramResults, Record, TestSet};
use crate::{Error, Judge, Limits};

/// A time within this many spreads of the saved one is noise.
const NOISE_SPREADS: f64 = 3.0;

/// On top of that, starting a process varies by this many seconds on the wall clock, and by this many of CPU time.
const START_NOISE: f64 = 0.002;
const START_CPU_NOISE: f64 = 0.0005;

/// No noise makes the CPU time of all the tests this many times as long.
const PAST_ALL_NOISE: f64 = 4.0;

/// A run that is compared may take this many times what it took before, whatever the limits are now.
const ROOM: u32 = 2;

/// A program that looks slower is measured again after each of these pauses.
pub(super) const PAUSES: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(500), Duration::from_secs(1)];

/// Saved results to compare with.
#[derive(Debug)]
pub struct Baseline {
    /// What messages call it.
    pub name: String,
    /// The results.
    pub record: Record,
    /// A time up to this many times the saved one is noise.
    pub threshold: f64,
}

impl Baseline {
    /// The saved results of the same program.
    pub(super) fn program(&self, new: &ProgramResults) -> Option<&ProgramResults> {
        let is_same_kind = |old: &ProgramResults| old.kind.is_none() || old.kind == new.kind;
        self.record.programs.iter().find(|old| old.name == new.name && is_same_kind(old))
    }

    /// The sizes at which any of `entrants` has a saved time.
    pub fn sizes(&self, entrants: &[Entrant]) -> Vec<u32> {
        let programs = entrants.iter().filter_map(|entrant| self.program(&entrant.no_results()));
        programs.flat_map(ProgramResults::points).map(|(size, _)| size as u32).collect()
    }

    /// The saved result of the same program on the same input, if it had a time.
    pub(super) fn result(&self, program: &ProgramResults, input: &Input) -> Option<&Measurement> {
        self.program(program)?.results.iter().find(|old| {
            let is_same_input = old.input.as_ref().is_none_or(|label| *label == input.label);
            old.size == input.size() && is_same_input && old.seconds.is_some()
        })
    }

    /// Refuses, before any work, a run that cannot be compared.
    pub(super) fn ensure_overlap(
        &self,
        judge: &Judge,
        entrants: &[Entrant],
        inputs: &Inputs,
    ) -> Result<(), Error> {
        let refuse = |cause: &str| Err(Error::Unusable(format!("{} {cause}", self.name)));
        let problem = judge.problem.to_string();
        if let Some(other) = self.record.problem_with_rules().filter(|other| *other != problem) {
            return refuse(&format!("holds results for `{other}`, not `{problem}`"));
        }
        let has_same_tests = |saved: TestSet| {
            saved.sizes == TestSet::of(judge).sizes
                && self.record.batch == Some(judge.tests.batch())
        };
        if !self.record.tests.is_none_or(has_same_tests) {
            return refuse("was judged on other tests; leave out --batch and --size");
        }
        let programs = Vec::from_iter(entrants.iter().map(Entrant::no_results));
        if !programs.iter().filter_map(|new| self.program(new)).any(|old| any_time(old).is_some()) {
            let timed = self.record.programs.iter().filter(|old| any_time(old).is_some());
            let names = Vec::from_iter(timed.map(|old| format!("`{}`", old.name)));
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return refuse(&format!("has no times for these programs; it has them for {names}"));
        }
        let is_saved = |input: &Input| programs.iter().any(|new| self.result(new, input).is_some());
        if !self.sizes(entrants).is_empty() && !inputs.known.iter().any(is_saved) {
            return refuse(
                "has no times for these inputs; leave out --sizes and --turns, or give the same --input",
            );
        }
        Ok(())
    }

    /// Notes how a program that has just been judged, in so many `runs`, stands to the saved one.
    pub(super) fn compare_tests(&self, new: &mut ProgramResults, runs: usize) {
        let Some(old) = self.program(new) else { return };
        if let Some((now, before)) = new.tests.as_mut().zip(old.tests) {
            let machine_slowdown = now.yardstick / before.yardstick;
            let ratio = self.threshold.max(machine_slowdown * self.threshold.sqrt());
            let allowed = ratio * before.cpu_seconds + START_CPU_NOISE * runs as f64;
            now.baseline =
                Some(Change { seconds: before.cpu_seconds, slower: now.cpu_seconds > allowed });
        }
        // A program that is rejected has lost whatever times it had.
        if let Some((failure, seconds)) = new.results.first_mut().zip(any_time(old)) {
            failure.baseline = Some(Change { seconds, slower: true });
        }
    }

    /// Notes in `new` how it stands to `old`.
    pub(super) fn compare(&self, old: &Measurement, new: &mut Measurement) {
        let slower = is_slower(old, new, self.threshold);
        new.baseline = old.seconds.map(|seconds| Change { seconds, slower });
    }
}

/// One of the times that a program has, if it has any.
fn any_time(program: &ProgramResults) -> Option<f64> {
    let on_tests = program.tests.map(|tests| tests.cpu_seconds);
    program.points().next().map(|(_, seconds)| seconds).or(on_tests)
}

/// Whether a program looks slower on the tests, by no more than noise could explain.
pub(super) fn tests_may_be_noise(program: &ProgramResults) -> bool {
    program.tests.is_some_and(|now| {
        now.baseline.is_some_and(|old| old.slower && now.cpu_seconds < PAST_ALL_NOISE * old.seconds)
    })
}

/// The limits for a run that is compared with a `saved` one, which may have had higher limits.
pub(super) fn with_room_for(saved: Option<&Measurement>, limits: Limits) -> Limits {
    let Some(saved) = saved else { return limits };
    let cpu = Duration::from_secs_f64(saved.cpu_seconds.or(saved.seconds).unwrap_or(0.0));
    Limits {
        cpu: limits.cpu.max(cpu * ROOM),
        memory: limits.memory.max(saved.bytes.unwrap_or(0).saturating_mul(ROOM.into())),
        ..limits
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
