//! The one loop that takes samples, and the pilot that decides how many.
//!
//! The counts are fixed before the first sample that is kept. To stop once a result looks clear would make the
//! ranges miss far more often than they say.

use std::ops::Range;

use fastrand::Rng;

use super::ratio::{Precision, log};
use super::statistics::TrimmedMean;

/// The pilot runs an entrant so many times, or until it has used this part of its share of the budget.
const PILOT_ROUNDS: usize = 3;
const PART_FOR_THE_PILOT: f64 = 0.1;

/// An entrant that can afford them gets this many rounds however far off the others are, for a narrow range.
const USUAL_ROUNDS: usize = 10;

/// The rounds are planned for a busy machine, on which the log of a round's ratio has this standard deviation.
const PLANNED_NOISE: f64 = 0.07;

/// A difference is seldom missed if the range reaches no further than this part of it.
const PART_FOR_THE_RANGE: f64 = 0.7;

/// What may be spent on samples.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Every entrant gets this many rounds.
    pub least_rounds: usize,
    /// Entrants that differ by this ratio get the rounds that show it, whatever they cost.
    pub sure_ratio: f64,
    /// Closer entrants get more, until all the rounds past the least number take these seconds.
    pub seconds: f64,
    /// None gets more than this many.
    pub most_rounds: usize,
}

/// One entrant's turn to run.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Its index.
    pub entrant: usize,
    /// The round, unless this is the pilot, whose samples are thrown away.
    pub round: Option<usize>,
}

/// What a run took.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The seconds of all its calls.
    pub seconds: f64,
    /// How many calls it made in a row.
    pub calls: u32,
}

impl Sample {
    fn seconds_of_a_call(self) -> f64 {
        self.seconds / f64::from(self.calls)
    }
}

/// For each of so many `entrants`, the seconds of a call in each round that it was in. An entrant for which `run`
/// gives `None` has failed, and does not run again. If any are `favoured`, the budget goes to them and not to close ones.
///
/// # Errors
///
/// The first error of `run`.
pub fn take_samples<E>(
    entrants: usize,
    favoured: Range<usize>,
    budget: Budget,
    mut run: impl FnMut(Run) -> Result<Option<Sample>, E>,
) -> Result<Vec<Vec<f64>>, E> {
    let mut pilots = Vec::new();
    for entrant in 0..entrants {
        let seconds = PART_FOR_THE_PILOT * budget.seconds / entrants as f64;
        pilots.push(pilot(seconds, || run(Run { entrant, round: None }))?);
    }
    in_rounds(&plan(&pilots, &favoured, budget), run)
}

/// The same with no pilot, given the number of `rounds` of each entrant. Entrants take turns, so that a slow spell
/// of the machine falls on all alike.
///
/// # Errors
///
/// The first error of `run`.
pub fn in_rounds<E>(
    rounds: &[usize],
    mut run: impl FnMut(Run) -> Result<Option<Sample>, E>,
) -> Result<Vec<Vec<f64>>, E> {
    let mut samples = vec![Vec::new(); rounds.len()];
    let mut running: Vec<usize> = (0..rounds.len()).collect();
    let mut rng = Rng::with_seed(1);
    for round in 0..rounds.iter().copied().max().unwrap_or(0) {
        // One that has failed lacks a sample.
        running.retain(|&entrant| round < rounds[entrant] && samples[entrant].len() == round);
        // Whoever follows a large program meets cold caches, so the order changes from round to round.
        rng.shuffle(&mut running);
        for &entrant in &running {
            let sample = run(Run { entrant, round: Some(round) })?;
            samples[entrant].extend(sample.map(Sample::seconds_of_a_call));
        }
    }
    Ok(samples)
}

/// The quickest of an entrant's first few runs, as a disturbance only ever adds time. It is `None` if one fails.
fn pilot<E>(
    seconds: f64,
    mut run: impl FnMut() -> Result<Option<Sample>, E>,
) -> Result<Option<Sample>, E> {
    let mut samples = Vec::new();
    let mut spent = 0.0;
    while samples.len() < PILOT_ROUNDS && spent <= seconds {
        let Some(sample) = run()? else { return Ok(None) };
        spent += sample.seconds;
        samples.push(sample);
    }
    Ok(samples.into_iter().min_by(|a, b| a.seconds_of_a_call().total_cmp(&b.seconds_of_a_call())))
}

/// The rounds that one entrant has to have, the most that it could use, and the seconds of each.
#[derive(Clone, Copy, Default)]
struct Need {
    least: usize,
    most: usize,
    seconds: f64,
}

/// The number of rounds for each entrant. They share the budget equally, and what one leaves goes to the others.
fn plan(pilots: &[Option<Sample>], favoured: &Range<usize>, budget: Budget) -> Vec<usize> {
    let needs: Vec<Need> =
        (0..pilots.len()).map(|own| need(own, pilots, favoured, budget)).collect();
    let cost = |entrant: usize, rounds: usize| {
        rounds.saturating_sub(budget.least_rounds) as f64 * needs[entrant].seconds
    };
    let wish = |entrant: usize| cost(entrant, needs[entrant].most);
    let mut modest_first: Vec<usize> = (0..needs.len()).collect();
    modest_first.sort_by(|&a, &b| wish(a).total_cmp(&wish(b)));

    let (mut rounds, mut seconds_left) = (vec![0; needs.len()], budget.seconds);
    for (served, &entrant) in modest_first.iter().enumerate() {
        let Need { least, most, seconds } = needs[entrant];
        let share = seconds_left / (needs.len() - served) as f64;
        let afforded = budget.least_rounds.saturating_add((share / seconds) as usize);
        rounds[entrant] = afforded.clamp(least, most);
        seconds_left -= cost(entrant, rounds[entrant]).min(share);
    }
    rounds
}

/// One that has failed needs no rounds.
fn need(own: usize, pilots: &[Option<Sample>], favoured: &Range<usize>, budget: Budget) -> Need {
    let Some(sample) = pilots[own] else { return Need::default() };
    let others = pilots.iter().enumerate().filter(|&(other, _)| other != own);
    let gaps = others.filter_map(|(_, other)| {
        Some((log(sample.seconds_of_a_call()) - log((*other)?.seconds_of_a_call())).abs())
    });
    let nearest = gaps.fold(f64::INFINITY, f64::min);

    let precision = Precision::of_ranking(pilots.len(), 0.0);
    let rounds_to_show = |gap: f64| {
        let is_enough = |&rounds: &usize| {
            TrimmedMean::expected(rounds, PLANNED_NOISE).half_width(precision.chance)
                <= PART_FOR_THE_RANGE * gap
        };
        (budget.least_rounds..budget.most_rounds).find(is_enough).unwrap_or(budget.most_rounds)
    };
    let least = rounds_to_show(nearest.max(budget.sure_ratio.ln()));
    let most = if favoured.contains(&own) {
        budget.most_rounds
    } else if favoured.is_empty() {
        // The true gap may well be half of the pilot's.
        rounds_to_show(nearest / 2.0).max(USUAL_ROUNDS)
    } else {
        USUAL_ROUNDS
    };
    Need { least, most: most.max(least), seconds: sample.seconds }
}
