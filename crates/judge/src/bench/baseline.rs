//! What saved results hold for the programs of a new run.

use std::time::Duration;

use sumprod::timing::Trend;

use super::contestant::Contestant;
use super::inputs::{Input, Inputs};
use super::measurement::{Measurement, Timed};
use super::results::{Kind, Results, Row, TestSet};
use crate::{Error, Judge, Limits};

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
    /// Whether the new results are to be saved in its place.
    pub is_to_be_replaced: bool,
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
    /// It fails on an input on which it had a time.
    Fails,
    /// Its times were compared, and this is the worst that any of them shows.
    Timed(Trend),
}

impl Baseline {
    /// The saved row of the same program.
    pub(super) fn row(&self, name: &str, kind: Kind) -> Option<&Row> {
        let mut of_its_kind = self.results.rows.iter().filter(|old| old.kind == kind);
        let exact = of_its_kind.clone().find(|old| old.name == name);
        exact.or_else(|| of_its_kind.find(|old| are_one_name(&old.name, name)))
    }

    /// The sizes at which any program has a saved time.
    pub fn sizes(&self) -> Vec<u32> {
        self.growth_times().map(|timed| timed.input.size).collect()
    }

    fn growth_times(&self) -> impl Iterator<Item = &Timed> {
        self.results.rows.iter().flat_map(|row| row.growth.times())
    }

    /// The saved time of the same program on the same input.
    pub(super) fn time_on(&self, contestant: &Contestant, input: &Input) -> Option<&Timed> {
        let row = self.row(&contestant.name, contestant.kind())?;
        row.result_on(&input.label).and_then(Measurement::timed)
    }

    /// The `limits` for a run that is compared with the saved one, which may have been made under higher ones.
    pub(super) fn with_room(
        &self,
        limits: Limits,
        contestant: &Contestant,
        input: &Input,
    ) -> Limits {
        let Some(saved) = self.time_on(contestant, input) else { return limits };
        Limits {
            cpu: limits.cpu.max(Duration::from_secs_f64(saved.cpu_seconds) * ROOM),
            memory: limits.memory.max(saved.bytes.unwrap_or(0).saturating_mul(ROOM.into())),
            ..limits
        }
    }

    /// Refuses, before any work, a run that cannot be compared or that would lose a part of the file.
    pub(super) fn ensure_usable(
        &self,
        judge: &Judge,
        contestants: &[Contestant],
        inputs: &Inputs,
    ) -> Result<(), Error> {
        let cause = self
            .other_tests(judge)
            .or_else(|| self.nothing_to_compare(contestants, inputs))
            .or_else(|| self.loss_by_saving(contestants, inputs));
        cause.map_or(Ok(()), |cause| Err(Error::Unusable(format!("{} {cause}", self.name))))
    }

    fn other_tests(&self, judge: &Judge) -> Option<String> {
        let (saved, problem) = (&self.results, judge.problem.to_string());
        if saved.problem_with_rules() != problem {
            return Some(format!(
                "holds results for `{}`, not `{problem}`",
                saved.problem_with_rules()
            ));
        }
        let has_times_on_tests = saved.rows.iter().any(|old| old.test_cost.is_some());
        let are_same =
            (saved.tests.sizes, saved.batch) == (TestSet::of(judge).sizes, judge.tests.batch());
        (has_times_on_tests && !are_same)
            .then(|| "was judged on other tests; leave out --batch and --size".to_owned())
    }

    fn nothing_to_compare(&self, contestants: &[Contestant], inputs: &Inputs) -> Option<String> {
        let kind = kind_under_test(contestants.iter().map(Contestant::kind));
        let under_test = contestants.iter().filter(|contestant| contestant.kind() == kind);
        let rows: Vec<&Row> = under_test.filter_map(|one| self.row(&one.name, kind)).collect();
        if rows.is_empty() {
            let names = listed(self.results.rows.iter().map(|old| &old.name));
            let names = names.unwrap_or("none".to_owned());
            return Some(format!("has no {kind} of this run to compare; its programs are {names}"));
        }
        let times: Vec<&Timed> = rows.iter().flat_map(|old| old.growth.times()).collect();
        let is_disjoint = !times.iter().any(|timed| inputs.has(&timed.input));
        (is_disjoint && !times.is_empty() && !inputs.known.is_empty()).then(|| {
            "has no times for these inputs; leave out --sizes and --turns, or give the same --input"
                .to_owned()
        })
    }

    fn loss_by_saving(&self, contestants: &[Contestant], inputs: &Inputs) -> Option<String> {
        if !self.is_to_be_replaced {
            return None;
        }
        let is_run = |old: &Row| {
            contestants
                .iter()
                .any(|one| one.kind() == old.kind && are_one_name(&one.name, &old.name))
        };
        let programs = self.results.rows.iter().filter(|old| !is_run(old)).map(|old| &old.name);
        let mut labels = self.results.inputs();
        labels.retain(|label| {
            self.growth_times().any(|old| old.input.label == *label && !inputs.has(&old.input))
        });
        let lost: Vec<String> = [
            listed(programs).map(|names| format!("the results of {names}")),
            listed(labels.iter()).map(|labels| format!("the times on {labels}")),
        ]
        .into_iter()
        .flatten()
        .collect();
        (!lost.is_empty()).then(|| {
            format!("would lose {}; run those too, or --save to another file", lost.join(", and "))
        })
    }

    /// What has become of the program of this `new` row.
    pub fn development(&self, new: &Row) -> Development {
        let Some(old) = self.row(&new.name, new.kind) else { return Development::NotCompared };
        match (old.is_accepted(), new.is_accepted(), new.trend()) {
            (true, false, _) => Development::NowRejected,
            (false, false, _) => Development::StillRejected,
            (_, true, _) if new.lost_time().is_some() => Development::Fails,
            (false, true, None | Some(Trend::Unchanged | Trend::Faster)) => {
                Development::NowAccepted
            }
            (_, true, Some(trend)) => Development::Timed(trend),
            (true, true, None) => Development::NotCompared,
        }
    }

    /// Whether any of the programs under test in `new` was compared.
    pub fn has_compared(&self, new: &Results) -> bool {
        let kind = kind_under_test(new.rows.iter().map(|row| row.kind));
        let mut under_test = new.rows.iter().filter(|row| row.kind == kind);
        under_test.any(|row| self.development(row) != Development::NotCompared)
    }

    /// Whether the `new` results are shown to be no worse, so that they may take its place.
    pub fn is_matched_by(&self, new: &Results) -> bool {
        let is_no_worse = |row| match self.development(row) {
            Development::NotCompared | Development::NowAccepted | Development::StillRejected => {
                true
            }
            Development::NowRejected | Development::Fails => false,
            Development::Timed(trend) => matches!(trend, Trend::Unchanged | Trend::Faster),
        };
        self.has_compared(new) && new.rows.iter().all(is_no_worse)
    }
}

/// Where there are peers, the strategies beside them are only there for scale.
fn kind_under_test(mut kinds: impl Iterator<Item = Kind>) -> Kind {
    if kinds.any(|kind| kind == Kind::Peer) { Kind::Peer } else { Kind::Strategy }
}

/// `./sol.c` and `sol.c` are one file, also as a word of a command.
fn are_one_name(one: &str, other: &str) -> bool {
    fn words(name: &str) -> impl Iterator<Item = &str> {
        name.split(' ').map(|word| word.trim_start_matches("./").trim_start_matches(".\\"))
    }
    words(one).eq(words(other))
}

/// The `names` in quotes, if there are any.
fn listed<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    names.map(|name| format!("`{name}`")).reduce(|list, name| format!("{list}, {name}"))
}
