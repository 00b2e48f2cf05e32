//! The part of a race at one size.

use std::hint::black_box;
use std::time::Duration;

use peakmem_alloc::PeakMemAllocTrait;

use super::Heap;
use super::results::{Point, Refusal, Results};
use super::stopwatch::{self, Clock};
use crate::Strategy;
use crate::crosscheck::Failure;
use crate::workload::{Fresh, Referee};

/// What is spent on close strategies at one size, and what on an author's versions where there are several.
const BUDGET: Duration = Duration::from_millis(100);
const BUDGET_FOR_VERSIONS: Duration = Duration::from_secs(1);

/// All that the race's thread needs. It owns that, as it may be left behind.
pub(super) struct Heat {
    pub size: u32,
    /// One for each curve.
    pub strategies: Vec<Fresh>,
    pub results: Results,
    pub heap: Option<&'static Heap>,
    pub clock: Clock,
}

impl Heat {
    /// The results, with a point or a refusal for each strategy that is still running.
    pub fn run(mut self, referee: &mut Referee) -> Result<Results, Failure> {
        let entered = self.enter(referee)?;
        // The user's strategies come last.
        let first_version =
            entered.iter().take_while(|&&one| self.results.curves[one].is_built_in).count();
        let versions =
            if entered.len() - first_version > 1 { first_version..entered.len() } else { 0..0 };
        let budget = if versions.is_empty() { BUDGET } else { BUDGET_FOR_VERSIONS };
        let times =
            stopwatch::time(entered.len(), versions, self.clock, budget, |entrant, calls| {
                referee
                    .solve(&self.strategies[entered[entrant]], calls, |run| self.clock.time(run).1)
            })?;

        let first_of_the_user = self.results.curves.iter().position(|curve| !curve.is_built_in);
        let first = entered.iter().position(|&one| Some(one) == first_of_the_user);
        for (entrant, &index) in entered.iter().enumerate() {
            let (strategy, place) = (&self.strategies[index], times.places[entrant]);
            let heap = self.heap.map(|heap| referee.solve(strategy, 1, |run| peak_of(run, heap)));
            self.results.curves[index].points.push(Point {
                size: self.size,
                time: Duration::from_secs_f64(times.seconds[entrant]),
                rank: place.rank,
                is_rank_in_doubt: place.is_in_doubt,
                ratio: place.ratio,
                ratio_to_first: first
                    .filter(|&first| first < entrant)
                    .map(|first| times.ratio(entrant, first)),
                heap: heap.transpose()?,
                judge: referee.judge_of(strategy).map(Strategy::name),
            });
        }
        Ok(self.results)
    }

    /// The indices of the strategies that are still running and accept the question. The refusals are noted.
    fn enter(&mut self, referee: &Referee) -> Result<Vec<usize>, Failure> {
        let mut entered = Vec::new();
        for (index, curve) in self.results.curves.iter_mut().enumerate() {
            if curve.too_slow_from.is_none() {
                match referee.refusal(&self.strategies[index])? {
                    Some(cause) => curve.refusals.push(Refusal { size: self.size, cause }),
                    None => entered.push(index),
                }
            }
        }
        Ok(entered)
    }
}

/// The most bytes that `run` holds.
fn peak_of(run: &mut dyn FnMut(), heap: &Heap) -> usize {
    heap.reset_peak_memory();
    run();
    heap.get_peak_memory()
}

/// Only the global allocator sees an allocation.
pub(super) fn is_global(heap: &Heap) -> bool {
    peak_of(&mut || drop(black_box(vec![0_u8; 1 << 16])), heap) > 0
}
