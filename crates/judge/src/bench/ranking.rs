//! Sets the programs of some results side by side.

use sumprod::timing::{self, Comparison, Margin, Place};

use super::baseline::{self, DEFAULT_THRESHOLD};
use super::machine::Machine;
use super::measurement::Timed;
use super::results::{Outcome, Ranked, Results, Row};

/// Two copies of one program can differ by a few hundredths, as their pages lie elsewhere.
pub(super) const LEAST_RATIO: f64 = 1.05;

/// What starting a process costs differs by up to this many seconds, from one language or linker to another.
const START_DIFFERENCE: f64 = 0.001;

/// A difference counts if it is over this `ratio`, and is more than starting so many `processes` or reading the
/// `machine`'s clock could explain.
pub(super) fn margin(ratio: f64, processes: usize, machine: Option<&Machine>) -> Margin {
    let tick = machine.map_or(0.0, |machine| machine.cpu_tick().as_secs_f64());
    Margin { ratio, seconds: processes as f64 * START_DIFFERENCE.max(tick) }
}

/// A program's line in the ranking.
#[derive(Clone, Copy, Debug)]
pub struct Ranking<'a> {
    /// The program.
    pub row: &'a Row,
    /// Its rank, from 1.
    pub rank: Option<usize>,
    /// Its time on the ranked work, and how that stands to the others.
    pub time: Option<(&'a Timed, Place)>,
}

impl Results {
    /// A line for each row, in the order of the rows.
    pub fn ranks<'a>(&'a self) -> Vec<Ranking<'a>> {
        let processes = self.ranked.map_or(1, |work| work.processes);
        let times = self.side_by_side(|row| row.ranked()?.timed(), processes);
        let last = 1 + times.iter().flatten().count();
        let line = |(row, time): (&'a Row, Option<(&'a Timed, Place)>)| {
            let rank = match row.outcome {
                Outcome::Accepted(Ranked::By(_)) => {
                    Some(time.map_or(last, |(_, place)| place.rank))
                }
                Outcome::Accepted(Ranked::AsSaved(rank)) => Some(rank),
                Outcome::Accepted(Ranked::NotTimed)
                | Outcome::NotStarted(_)
                | Outcome::Rejected(_) => None,
            };
            Ranking { row, rank, time }
        };
        self.rows.iter().zip(times).map(line).collect()
    }

    /// The same lines, from the best to those without a rank. Programs that share a rank keep their order.
    pub fn ranking(&self) -> Vec<Ranking<'_>> {
        let mut lines = self.ranks();
        lines.sort_by_key(|line| (line.rank.unwrap_or(usize::MAX), !line.row.is_accepted()));
        lines
    }

    /// For each row, its place among those that have a time on the input with this `label`.
    pub fn places_on(&self, label: &str) -> Vec<Option<Place>> {
        let times = self.side_by_side(|row| row.growth.result_on(label)?.timed(), 1);
        times.into_iter().map(|time| Some(time?.1)).collect()
    }

    /// For each row, the time that `time_of` picks, and its place among the others.
    fn side_by_side(
        &self,
        time_of: impl Fn(&Row) -> Option<&Timed>,
        processes: usize,
    ) -> Vec<Option<(&Timed, Place)>> {
        let timed: Vec<(&Row, &Timed)> =
            self.rows.iter().filter_map(|row| Some((row, time_of(row)?))).collect();
        let medians: Vec<f64> = timed.iter().map(|(_, time)| time.figure()).collect();
        let compare = |own: usize, other: usize| self.compare(timed[own], timed[other], processes);
        let mut places = timing::places(&medians, compare).into_iter();
        self.rows.iter().map(|row| Some((time_of(row)?, places.next()?))).collect()
    }

    /// Rows of different runs meet in a baseline that was saved over.
    fn compare(&self, own: (&Row, &Timed), other: (&Row, &Timed), processes: usize) -> Comparison {
        let ((own_row, own), (other_row, other)) = (own, other);
        let margin = |ratio| margin(ratio, processes, self.machine.as_ref());
        if own_row.run == other_row.run {
            return Comparison::paired(&own.samples(), &other.samples(), margin(LEAST_RATIO));
        }
        let slowdown =
            baseline::machine_slowdown(own_row.run.and(own.yardstick), other_row, other.yardstick);
        Comparison::unpaired(&own.samples(), other.figure(), slowdown, margin(DEFAULT_THRESHOLD))
    }
}
