//! Compares with saved results, and renews them.

use std::time::Duration;

use sumprod::timing::{Comparison, Standing};

use super::entrant::Entrant;
use super::inputs::{Input, Inputs};
use super::measurement::{Change, Measurement, Timed};
use super::ranking;
use super::results::{Kind, Outcome, Ranked, Results, Row, TestSet};
use crate::{Cost, Error, Judge, Limits};

/// A time up to this many times one from another run may be the machine's doing.
pub const DEFAULT_THRESHOLD: f64 = 1.25;

/// A run that is compared may take this many times what it took before, whatever the limits are now.
const ROOM: u32 = 2;

/// Saved results to compare with.
#[derive(Debug)]
pub struct Baseline {
    /// What messages call it.
    pub name: String,
    /// The results.
    pub results: Results,
    /// A time up to this many times the saved one does not count as slower.
    pub threshold: f64,
}

/// What has become of a program since the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Development {
    /// The baseline lacks it, or has no time that could be compared.
    NotCompared,
    /// It was rejected, and is accepted.
    NowAccepted,
    /// It is rejected, as it was.
    StillRejected,
    /// It was accepted, and is rejected.
    NowRejected,
    /// A time has become clearly longer, or is lost.
    Slower,
    /// Its times were compared, and none of them is.
    NoSlower,
}

/// One time of a baseline.
#[derive(Clone, Copy)]
pub(super) struct Saved<'a> {
    baseline: &'a Baseline,
    row: &'a Row,
    seconds: f64,
    /// The earliest results have no CPU time.
    is_wall_time: bool,
    yardstick: Option<f64>,
    bytes: Option<u64>,
}

impl Baseline {
    /// The saved row of the same program.
    pub(super) fn row(&self, entrant: &Entrant) -> Option<&Row> {
        self.results.rows.iter().find(|old| old.is_of(&entrant.name, Some(entrant.kind())))
    }

    /// The sizes at which any program has a saved time.
    pub fn sizes(&self) -> Vec<u32> {
        self.results
            .rows
            .iter()
            .flat_map(|row| row.growth.times())
            .map(|timed| timed.input.size)
            .collect()
    }

    /// The saved time of the same program on the same input.
    pub(super) fn time_on(&self, entrant: &Entrant, input: &Input) -> Option<Saved<'_>> {
        let row = self.row(entrant)?;
        let mut times = row.growth.times().chain(row.ranked().and_then(Measurement::timed));
        let old: &Timed = times.find(|old| input.is_called(&old.input))?;
        let Timed { yardstick, bytes, .. } = *old;
        let is_wall_time = old.cpu_seconds.is_none();
        Some(Saved { baseline: self, row, seconds: old.figure(), is_wall_time, yardstick, bytes })
    }

    /// The saved CPU time of the same program on all the tests.
    pub(super) fn time_on_tests(&self, entrant: &Entrant) -> Option<Saved<'_>> {
        let row = self.row(entrant)?;
        let cost = row.test_cost?;
        let (seconds, yardstick) = (cost.cpu_seconds, Some(cost.yardstick));
        Some(Saved {
            baseline: self,
            row,
            seconds,
            is_wall_time: false,
            yardstick,
            bytes: cost.bytes,
        })
    }

    /// What a program loses by being rejected now: any of the times that it had.
    pub(super) fn loss_of(&self, entrant: &Entrant) -> Option<Change> {
        let old = self.row(entrant).filter(|old| old.is_accepted())?;
        let on_tests = old.test_cost.map(|cost| cost.cpu_seconds);
        old.growth.times().next().map(Timed::figure).or(on_tests).map(lost)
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
        if let Some(other) = self.results.problem_with_rules().filter(|other| *other != problem) {
            return refuse(&format!("holds results for `{other}`, not `{problem}`"));
        }
        let has_same_tests = |saved: TestSet| {
            saved.sizes == TestSet::of(judge).sizes
                && self.results.batch == Some(judge.tests.batch())
        };
        if !self.results.tests.is_none_or(has_same_tests) {
            return refuse("was judged on other tests; leave out --batch and --size");
        }

        let kind = kind_under_test(entrants.iter().map(|entrant| Some(entrant.kind())));
        let under_test = || entrants.iter().filter(|entrant| entrant.kind() == kind);
        if under_test().all(|entrant| self.row(entrant).is_none()) {
            let names: Vec<_> =
                self.results.rows.iter().map(|old| format!("`{}`", old.name)).collect();
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return refuse(&format!(
                "has no {kind} of this run to compare; its programs are {names}"
            ));
        }
        let has_growth =
            |entrant| self.row(entrant).is_some_and(|old| old.growth.times().next().is_some());
        let has_an_input =
            |entrant| inputs.known.iter().any(|input| self.time_on(entrant, input).is_some());
        if !inputs.known.is_empty()
            && under_test().any(has_growth)
            && !under_test().any(has_an_input)
        {
            return refuse(
                "has no times for these inputs; leave out --sizes and --turns, or give the same --input",
            );
        }
        Ok(())
    }

    /// What has become of the program of this `new` row.
    pub fn development(&self, new: &Row) -> Development {
        let Some(old) = self.results.rows.iter().find(|old| old.is_of(&new.name, new.kind)) else {
            return Development::NotCompared;
        };
        match (old.is_accepted(), new.is_accepted()) {
            (true, false) => Development::NowRejected,
            (false, false) => Development::StillRejected,
            (_, true) if new.has_fallen_behind() => Development::Slower,
            (false, true) => Development::NowAccepted,
            (true, true) if new.changes().next().is_some() => Development::NoSlower,
            (true, true) => Development::NotCompared,
        }
    }

    /// Whether any of the programs under test in `new` was compared.
    pub fn has_compared(&self, new: &Results) -> bool {
        let kind = kind_under_test(new.rows.iter().map(|row| row.kind));
        let mut under_test = new.rows.iter().filter(|row| row.kind == Some(kind));
        under_test.any(|row| self.development(row) != Development::NotCompared)
    }

    /// What takes the baseline's place: the `new` results, with the rows of the programs that were not run. It is
    /// `None` if nothing was compared, or if a program has fallen behind.
    pub fn renewed_by(&self, new: &Results) -> Option<Results> {
        let is_worse =
            |row| matches!(self.development(row), Development::Slower | Development::NowRejected);
        if !self.has_compared(new) || new.rows.iter().any(is_worse) {
            return None;
        }
        let mut rows: Vec<Row> = self.results.rows.iter().map(|old| self.kept(old, new)).collect();
        for row in &new.rows {
            match rows.iter_mut().find(|old| old.is_of(&row.name, row.kind)) {
                Some(old) => *old = row.clone(),
                None => rows.push(row.clone()),
            }
        }
        Some(Results { rows, ..new.clone() })
    }

    /// A saved row, as it stands among the `new` results.
    fn kept(&self, old: &Row, new: &Results) -> Row {
        let mut row = old.clone();
        row.machine = row.machine.or(self.results.machine.clone());
        row.machine.take_if(|own| Some(&*own) == new.machine.as_ref());
        // A rank by another figure says nothing beside the new ones.
        if let Outcome::Accepted(ranked @ Ranked::AsSaved(_)) = &mut row.outcome {
            *ranked = Ranked::NotTimed;
        }
        row
    }

    /// A number that no saved run has.
    pub(super) fn next_run(&self) -> u32 {
        let latest = self.results.rows.iter().filter_map(|row| row.run).max();
        latest.unwrap_or(0).wrapping_add(1)
    }
}

/// Where there are peers, the strategies beside them are only there for scale.
fn kind_under_test(mut kinds: impl Iterator<Item = Option<Kind>>) -> Kind {
    if kinds.any(|kind| kind == Some(Kind::Peer)) { Kind::Peer } else { Kind::Strategy }
}

/// How many times as slow the machine is with this `yardstick` as it was for a `saved` row.
pub(super) fn machine_slowdown(
    yardstick: Option<f64>,
    saved: &Row,
    saved_yardstick: Option<f64>,
) -> f64 {
    match (yardstick, saved.run, saved_yardstick) {
        (Some(now), Some(_), Some(before)) => now / before,
        _ => 1.0,
    }
}

fn lost(seconds: f64) -> Change {
    Change { seconds, slower: true, ratio: None, ratio_range: None }
}

impl Saved<'_> {
    /// Compares runs of so many `processes` each, made while the yardstick took this long. There is at least one.
    pub fn compare(&self, costs: &[Cost], processes: usize, yardstick: f64) -> Comparison {
        // A busy machine stretches the wall time, and several threads add to the CPU time.
        let time = |cost: &Cost| if self.is_wall_time { cost.cpu.min(cost.wall) } else { cost.cpu };
        let samples: Vec<f64> = costs.iter().map(|cost| time(cost).as_secs_f64()).collect();
        let Baseline { results, threshold, .. } = self.baseline;
        let margin = ranking::margin(*threshold, processes, results.machine.as_ref());
        let slowdown = machine_slowdown(Some(yardstick), self.row, self.yardstick);
        Comparison::unpaired(&samples, self.seconds, slowdown, margin)
    }

    pub fn change(&self, comparison: Comparison) -> Change {
        Change {
            seconds: self.seconds,
            slower: comparison.standing() == Standing::Slower,
            ratio: Some(comparison.ratio()),
            ratio_range: comparison.range(),
        }
    }

    /// The change of a program that now fails on this input.
    pub fn loss(&self) -> Change {
        lost(self.seconds)
    }

    /// The limits for a run that is compared with this, which may have been made under higher ones.
    pub fn with_room(&self, limits: Limits) -> Limits {
        Limits {
            cpu: limits.cpu.max(Duration::from_secs_f64(self.seconds) * ROOM),
            memory: limits.memory.max(self.bytes.unwrap_or(0).saturating_mul(ROOM.into())),
            ..limits
        }
    }
}
