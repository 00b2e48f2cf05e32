//! Turns samples into one time for each entrant, and those times into ranks.

use std::cmp::Reverse;

use super::ratio::{Estimate, Precision, Ratio, log};
use super::statistics::{TrimmedMean, median, outside_slow_spells};

/// A shared rank is in doubt if its times differ by more than this ratio.
const WORTH_TELLING: f64 = 1.1;

/// What a table says if any of its places [is in doubt](Place::is_in_doubt).
pub const TOO_BUSY: &str =
    "The machine was too busy to part some times that differ by over a tenth.";

/// The time of each entrant, given its samples from the first rounds. Each has a sample.
///
/// The entrant with most rounds gets the trimmed mean of its samples, on a log scale. Each of the others is measured
/// against the pace that those before it had in the same rounds, so a slow spell favours nobody. All the times are
/// then given at the pace that the machine had [`outside_slow_spells`], so that another run can be held against them.
pub fn times(samples: &[&[f64]]) -> Vec<f64> {
    let mut most_rounds_first: Vec<usize> = (0..samples.len()).collect();
    most_rounds_first.sort_by_key(|&entrant| Reverse(samples[entrant].len()));
    let rounds = samples.iter().map(|own| own.len()).max().unwrap_or(0);

    // For each round, how far the samples so far lie from their entrants' times.
    let mut paces: Vec<Vec<f64>> = vec![Vec::new(); rounds];
    let mut log_times = vec![0.0; samples.len()];
    for entrant in most_rounds_first {
        let logs = samples[entrant].iter().map(|&seconds| log(seconds));
        let at_usual_pace = logs.clone().zip(&paces).map(|(own, pace)| own - median(pace));
        let log_time = TrimmedMean::of(at_usual_pace.collect()).mean;
        for (own, pace) in logs.zip(&mut paces) {
            pace.push(own - log_time);
        }
        log_times[entrant] = log_time;
    }
    let quick_pace = outside_slow_spells(&Vec::from_iter(paces.iter().map(|pace| median(pace))));
    log_times.iter().map(|log_time| (log_time + quick_pace).exp()).collect()
}

/// Where an entrant stands among others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// One more than the number of entrants in better ranks.
    pub rank: usize,
    /// Its time over that of the best.
    pub ratio: Ratio,
    /// Whether it shares its rank with one that looks clearly faster, as its range is too wide.
    pub is_in_doubt: bool,
}

/// The place of each entrant. Going down from the least time, an entrant starts a new rank if it takes over `margin`
/// times as long as the first of the rank above, and the runs show that it is slower.
pub fn places(entrants: &[Estimate], margin: f64, tick: f64) -> Vec<Place> {
    let precision = Precision::of_ranking(entrants.len(), tick);
    let ratio =
        |own: usize, other: usize| Ratio::between(entrants[own], entrants[other], precision);
    let mut order: Vec<usize> = (0..entrants.len()).collect();
    order.sort_by(|&a, &b| entrants[a].seconds.total_cmp(&entrants[b].seconds));
    let Some(&best) = order.first() else { return Vec::new() };

    let mut places = vec![Place { rank: 1, ratio: Ratio::ONE, is_in_doubt: false }; order.len()];
    let mut first_of_rank = best;
    for (ahead, &own) in order.iter().enumerate().skip(1) {
        let to_first = ratio(own, first_of_rank);
        places[own].ratio = ratio(own, best);
        if to_first.value > margin && to_first.is_above(1.0) {
            places[own].rank = ahead + 1;
            first_of_rank = own;
        } else {
            places[own].rank = places[first_of_rank].rank;
            places[own].is_in_doubt = to_first.value > WORTH_TELLING;
        }
    }
    places
}
