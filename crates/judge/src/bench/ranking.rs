//! Sets programs that were timed in the same rounds side by side.

use sumprod::timing::{self, Place};

use super::machine::Machine;
use super::measurement::{Measurement, Timed};
use super::results::Row;

/// Two copies of one program can differ by a few hundredths, as their pages lie elsewhere.
const MARGIN: f64 = 1.05;

/// Gives each of the `times` its ratio to the best of them, and returns their places.
pub(super) fn set_ratios(times: Vec<&mut Timed>, machine: &Machine) -> Vec<Place> {
    let estimates: Vec<_> = times.iter().map(|timed| timed.estimate()).collect();
    let places = timing::places(&estimates, MARGIN, machine.cpu_tick());
    for (timed, place) in times.into_iter().zip(&places) {
        timed.ratio = Some(place.ratio);
    }
    places
}

/// Ranks the `rows` by what they did on the ranked work. Those that could not finish it come last.
pub(super) fn set_ranks(rows: &mut [Row], machine: &Machine) {
    let times = rows.iter_mut().filter_map(|row| row.ranked.as_mut()?.timed_mut());
    let mut places = set_ratios(times.collect(), machine).into_iter();
    let last = places.len() + 1;
    for row in rows {
        (row.rank, row.is_rank_in_doubt) = match row.ranked {
            Some(Measurement::Timed(_)) => {
                let place = places.next().expect("each time has a place");
                (Some(place.rank), place.is_in_doubt)
            }
            Some(Measurement::Failed(_)) => (Some(last), false),
            None => (None, false),
        };
    }
}
