//! Races your strategy against the built-in ones, inside this process and over growing sizes.
//!
//! ```
//! use sumprod::race::Race;
//! use sumprod::workload::Workload;
//! # use sumprod_dp::Dp as Mine;
//!
//! let results = Race::new(Workload::uva).entrant(Mine::default).sizes([10, 30]).run()?;
//! println!("{results}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod heat;
mod questions;
mod results;
mod stopwatch;
mod table;

use std::alloc::System;
use std::fmt;
use std::time::Duration;

pub use error::RaceError;
use peakmem_alloc::PeakMemAlloc;
#[doc(hidden)]
pub use questions::{Questioning, Tallies, Tally};
pub use results::{Curve, Point, Refusal, Results};
#[doc(hidden)]
pub use stopwatch::Clock;

use self::heat::Heat;
use crate::crosscheck::screen::Screen;
use crate::crosscheck::watch::DEFAULT_CALL_LIMIT;
use crate::timing::{self, SIZES};
pub use crate::timing::{NoExponent, Ratio};
use crate::workload::{Fresh, Referee, Workload};
use crate::{Error, Strategy, strategies};

/// On the default sizes, a strategy stops once its next call is forecast to take this many seconds.
const LONGEST_CALL: f64 = 0.1;

/// So there a call that takes this long hangs.
const HANG_ON_DEFAULT_SIZES: Duration = Duration::from_secs(20);

/// An allocator that counts, for [`Race::heap`]. It passes every call on to the system's.
///
/// ```
/// use sumprod::race::{Heap, Race};
/// use sumprod::workload::Workload;
///
/// #[global_allocator]
/// static HEAP: Heap = Heap::system();
///
/// let results = Race::new(Workload::uva_dense).sizes([100]).heap(&HEAP).run()?;
/// // The answer alone holds over a thousand pairs.
/// assert!(results.curves[0].points[0].heap > Some(8_000));
/// # Ok::<(), sumprod::race::RaceError>(())
/// ```
pub type Heap = PeakMemAlloc<System>;

/// A race that is yet to be run. Every compiled strategy is in it.
#[must_use = "a race does nothing until it is run"]
pub struct Race<'a> {
    workload: Box<dyn Fn(u32) -> Result<Workload, Error> + 'a>,
    /// The built-in ones, and then the user's.
    strategies: Vec<Fresh>,
    sizes: Option<Vec<u32>>,
    heap: Option<&'static Heap>,
    clock: Clock,
    call_limit: Option<Duration>,
}

impl<'a> Race<'a> {
    /// A race on what `workload` gives for each size, such as [`Workload::uva`] or [`Workload::bjoi_near`].
    pub fn new(workload: impl Fn(u32) -> Result<Workload, Error> + 'a) -> Self {
        Self {
            workload: Box::new(workload),
            strategies: strategies::compiled().iter().copied().map(Fresh::built_in).collect(),
            sizes: None,
            heap: None,
            clock: Clock::SYSTEM,
            call_limit: None,
        }
    }

    /// Adds the strategy that `make` gives. Each call goes to a new instance, so a cache in it is always empty.
    /// If its name is taken, it gets a number. From the second on, each is also
    /// [compared with the first](Point::ratio_to_first).
    pub fn entrant<S: Strategy>(mut self, make: impl Fn() -> S + Send + Sync + 'static) -> Self {
        let taken: Vec<&str> = self.strategies.iter().map(Strategy::name).collect();
        self.strategies.push(Fresh::of(make, &taken));
        self
    }

    /// Races at just these sizes, where a call may take up to a minute. By default the sizes grow from 10, each
    /// strategy goes on for as long as a call takes a tenth of a second, and one that takes 20 s hangs.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u32>) -> Self {
        let mut sizes: Vec<u32> = sizes.into_iter().collect();
        sizes.sort_unstable();
        sizes.dedup();
        self.sizes = Some(sizes);
        self
    }

    /// Also shows the peak of the heap, from a call that is not timed. `heap` has to be the global allocator.
    /// What other threads allocate meanwhile is counted too.
    pub fn heap(self, heap: &'static Heap) -> Self {
        Self { heap: Some(heap), ..self }
    }

    /// Reads the time from this `clock`, and takes a call that runs for `call_limit` of real time to hang.
    #[doc(hidden)]
    pub fn clock(self, clock: Clock, call_limit: Duration) -> Self {
        Self { clock, call_limit: Some(call_limit), ..self }
    }

    /// Times each strategy at each size that it accepts, and checks every answer. As a
    /// [check](crate::crosscheck) does, it runs on a thread with a large stack, installs a panic hook, and shows its
    /// progress on a terminal after three seconds.
    ///
    /// # Errors
    ///
    /// If a strategy is wrong, fails, panics or hangs, if a size that was asked for has no workload, or if the heap
    /// is not the global allocator. A thread cannot be stopped, so a call that hangs goes on until the process ends.
    pub fn run(self) -> Result<Results, RaceError> {
        if self.heap.is_some_and(|heap| !heat::is_global(heap)) {
            return Err(RaceError::HeapIsNotGlobal);
        }
        let (mut results, screen) = (Results::before_a_race(&self.strategies), Screen::start());
        match &self.sizes {
            Some(sizes) => self.race_at(sizes, &mut results, screen)?,
            None => self.race_while_quick(&mut results, screen)?,
        }
        Ok(results)
    }

    fn workload_of(&self, size: u32) -> Result<Workload, RaceError> {
        (self.workload)(size).map_err(|source| RaceError::Workload { size, source })
    }

    fn race_at(
        &self,
        sizes: &[u32],
        results: &mut Results,
        screen: Screen,
    ) -> Result<(), RaceError> {
        // A size without a workload is told before any is timed.
        let workloads: Vec<_> =
            sizes.iter().map(|&size| self.workload_of(size)).collect::<Result<_, _>>()?;
        for (&size, workload) in sizes.iter().zip(workloads) {
            self.race_on(size, workload, results, screen)?;
        }
        Ok(())
    }

    fn race_while_quick(&self, results: &mut Results, screen: Screen) -> Result<(), RaceError> {
        let mut without_workload = Vec::new();
        for size in SIZES {
            for curve in results.curves.iter_mut().filter(|curve| curve.too_slow_from.is_none()) {
                let is_too_slow = timing::forecast(&curve.times(), size.into()) > LONGEST_CALL;
                curve.too_slow_from = is_too_slow.then_some(size);
            }
            if !has_more_to_show(results) {
                break;
            }
            match self.workload_of(size) {
                Ok(workload) => self.race_on(size, workload, results, screen)?,
                Err(error) => without_workload.push(error),
            }
        }
        if without_workload.len() == SIZES.len() {
            return Err(without_workload.swap_remove(0));
        }
        Ok(())
    }

    /// Adds one `size` to the `results`.
    fn race_on(
        &self,
        size: u32,
        workload: Workload,
        results: &mut Results,
        screen: Screen,
    ) -> Result<(), RaceError> {
        let heat = Heat {
            size,
            strategies: self.strategies.clone(),
            results: results.clone(),
            heap: self.heap,
            clock: self.clock,
        };
        let usual_limit =
            if self.sizes.is_some() { DEFAULT_CALL_LIMIT } else { HANG_ON_DEFAULT_SIZES };
        let limit = self.call_limit.unwrap_or(usual_limit);
        match Referee::run(workload.question(), limit, screen, |referee| heat.run(referee)) {
            Ok(with_this_size) => *results = with_this_size,
            Err(source) => {
                return Err(RaceError::Strategy { size, source, so_far: results.clone() });
            }
        }
        Ok(())
    }
}

/// The race is over when at most one built-in strategy is left with no rival, or only those that have refused all.
fn has_more_to_show(results: &Results) -> bool {
    let running: Vec<&Curve> =
        results.curves.iter().filter(|curve| curve.too_slow_from.is_none()).collect();
    let has_anybody_stopped = running.len() < results.curves.len();
    let has_no_rival = matches!(running[..], [only] if only.is_built_in);
    let is_anybody_timed = running.iter().any(|curve| !curve.points.is_empty());
    !has_anybody_stopped || (is_anybody_timed && !has_no_rival)
}

impl fmt::Debug for Race<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.strategies.iter().map(Strategy::name).collect();
        f.debug_struct("Race").field("strategies", &names).finish_non_exhaustive()
    }
}
