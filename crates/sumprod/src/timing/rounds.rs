//! Decides who runs next, and when there have been enough runs.

use fastrand::Rng;

use super::{Comparison, Margin};

/// An entrant that can afford them gets this many rounds even if its place is clear sooner, so that its ratio has
/// a narrow range.
const USUAL_ROUNDS: usize = 8;

/// A difference that looks real but is not yet shown gets up to this many rounds, whatever they cost. Between two
/// entrants, it looks real if it is over this ratio and their margin.
const MOST_ROUNDS_OF_A_SUSPECT: usize = 12;
const SUSPECT_RATIO: f64 = 1.1;

/// How much may be spent on samples.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Every entrant gets this many rounds.
    pub least_rounds: usize,
    /// None gets more than this many.
    pub most_rounds: usize,
    /// Between those, each may take an equal share of these seconds with the others that are still running.
    pub seconds: f64,
}

impl Budget {
    /// As many rounds as these `seconds` allow, up to `most_rounds`, and at least the three that it takes to tell
    /// two entrants apart.
    pub fn of(seconds: f64, most_rounds: usize) -> Self {
        Self { least_rounds: 3, most_rounds, seconds }
    }

    /// Just so many rounds.
    pub fn exactly(rounds: usize) -> Self {
        Self { least_rounds: rounds, most_rounds: rounds, seconds: 0.0 }
    }
}

/// Samples that are taken in rotation, so that a slow spell of the machine falls on all entrants alike.
///
/// An entrant that has stopped never runs again. So its n-th sample is from the n-th round, as is everybody's.
#[derive(Debug)]
pub struct Rounds {
    entrants: Vec<Entrant>,
    /// How many rounds have begun.
    round: usize,
    budget: Budget,
    margin: Margin,
    /// Whoever follows a large program meets cold caches, so the order changes from round to round.
    order: Rng,
}

#[derive(Clone, Debug, Default)]
struct Entrant {
    samples: Vec<f64>,
    spent: f64,
    has_stopped: bool,
}

impl Rounds {
    /// Rounds for so many entrants, who are known by their indices.
    pub fn new(count: usize, budget: Budget, margin: Margin) -> Self {
        let entrants = vec![Entrant::default(); count];
        Self { entrants, round: 0, budget, margin, order: Rng::with_seed(1) }
    }

    /// Who runs in the next round, in order. For each of them, [`add`](Self::add) a sample or
    /// [`withdraw`](Self::withdraw) it. It is `None` once everybody has had enough.
    ///
    /// `to_saved` compares an entrant's runs so far with its time in an earlier run, if it has one.
    pub fn next_round(
        &mut self,
        to_saved: impl Fn(usize) -> Option<Comparison>,
    ) -> Option<Vec<usize>> {
        let is_suspect = |index: usize| {
            self.round < MOST_ROUNDS_OF_A_SUSPECT
                && to_saved(index).is_some_and(|saved| saved.is_suspect())
        };
        let mut next = self.running();
        next.retain(|&index| self.is_due(index) || is_suspect(index));
        for (index, entrant) in self.entrants.iter_mut().enumerate() {
            entrant.has_stopped = !next.contains(&index);
        }
        self.round += 1;
        self.order.shuffle(&mut next);
        (!next.is_empty()).then_some(next)
    }

    /// Notes that an entrant took these `seconds` for so many `runs` in a row. Their mean is its sample.
    pub fn add(&mut self, index: usize, seconds: f64, runs: u32) {
        let entrant = &mut self.entrants[index];
        entrant.samples.push(seconds / f64::from(runs));
        entrant.spent += seconds;
    }

    /// Takes an entrant out, as it has failed.
    pub fn withdraw(&mut self, index: usize) {
        self.entrants[index].has_stopped = true;
    }

    /// The seconds of one run of an entrant, in each round that it was in.
    pub fn samples(&self, index: usize) -> &[f64] {
        &self.entrants[index].samples
    }

    /// Compares two entrants that have samples.
    pub fn compare(&self, own: usize, other: usize) -> Comparison {
        Comparison::paired(self.samples(own), self.samples(other), self.margin)
    }

    fn running(&self) -> Vec<usize> {
        (0..self.entrants.len()).filter(|&index| !self.entrants[index].has_stopped).collect()
    }

    fn is_due(&self, index: usize) -> bool {
        if self.round < self.budget.least_rounds {
            return true;
        }
        if self.round >= self.budget.most_rounds {
            return false;
        }
        // No further round could add to a comparison with one that has stopped.
        let running = self.running();
        let mut rivals = running.iter().copied().filter(|&other| other != index);
        if self.entrants[index].spent < self.budget.seconds / running.len() as f64 {
            self.round < USUAL_ROUNDS || rivals.any(|rival| !self.compare(index, rival).is_clear())
        } else {
            self.round < MOST_ROUNDS_OF_A_SUSPECT
                && rivals
                    .any(|rival| self.is_suspect(index, rival) || self.is_suspect(rival, index))
        }
    }

    fn is_suspect(&self, own: usize, other: usize) -> bool {
        let comparison = self.compare(own, other);
        comparison.is_suspect() && comparison.ratio() > SUSPECT_RATIO
    }
}
