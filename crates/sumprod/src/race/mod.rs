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

mod questions;
mod results;
mod stopwatch;

use std::alloc::System;
use std::fmt;
use std::hint::black_box;
use std::time::Duration;

pub use crate::timing::{NoExponent, Ratio};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
#[doc(hidden)]
pub use questions::{Questioning, Tallies, Tally};
pub use results::{Curve, End, Point, Results};
#[doc(hidden)]
pub use stopwatch::Clock;

use crate::crosscheck::{Failure, Fault};
use crate::timing::SIZES;
use crate::workload::{Entrant, Workload};
use crate::{Error, Strategy, contest, strategies};

/// How long strategies that are close to each other are timed for, at one size.
const BUDGET: Duration = Duration::from_millis(200);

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
pub struct Race<'a> {
    workload: Box<dyn Fn(u32) -> Result<Workload, Error> + 'a>,
    lanes: Vec<Lane<'a>>,
    sizes: Option<Vec<u32>>,
    heap: Option<&'a Heap>,
    clock: Clock,
}

/// Checks a strategy on a workload, and makes it ready to be timed.
type Enter<'a> = Box<dyn Fn(&Workload) -> Result<Entrant<'a>, Failure> + 'a>;

struct Lane<'a> {
    enter: Enter<'a>,
    is_built_in: bool,
    curve: Curve,
}

/// Why a race has no results.
pub enum RaceError {
    /// A size that was asked for has no workload, or none of the sizes has one.
    Workload(Error),
    /// A strategy is wrong.
    Check(Failure),
}

impl<'a> Race<'a> {
    /// A race on what `workload` gives for each size, such as [`Workload::uva`] or [`Workload::bjoi_near`].
    pub fn new(workload: impl Fn(u32) -> Result<Workload, Error> + 'a) -> Self {
        let lane = |&strategy: &&'static dyn Strategy| Lane {
            enter: Box::new(move |workload| workload.built_in_entrant(strategy)),
            is_built_in: true,
            curve: Curve::new(strategy.name()),
        };
        let lanes = strategies::compiled().iter().map(lane).collect();
        Self { workload: Box::new(workload), lanes, sizes: None, heap: None, clock: Clock::SYSTEM }
    }

    /// Adds the strategy that `make` gives. Each run is that of a new instance, so a cache in it is always empty.
    /// If its name is taken, it gets a number.
    pub fn entrant<S: Strategy>(mut self, make: impl Fn() -> S + Clone + 'a) -> Self {
        let own_name = make().name().to_owned();
        let (mut name, mut number) = (own_name.clone(), 1);
        while self.lanes.iter().any(|lane| lane.curve.name == name) {
            number += 1;
            name = format!("{own_name} ({number})");
        }
        let enter: Enter = Box::new(move |workload| workload.entrant(make.clone()));
        self.lanes.push(Lane { enter, is_built_in: false, curve: Curve::new(&name) });
        self
    }

    /// Races at just these sizes, however long they take. By default the sizes grow from 10, and each strategy
    /// goes on for as long as a run takes a fraction of a second.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u32>) -> Self {
        let mut sizes: Vec<u32> = sizes.into_iter().collect();
        sizes.sort_unstable();
        self.sizes = Some(sizes);
        self
    }

    /// Also shows the peak of the heap, from a run that is not timed. `heap` has to be the global allocator.
    /// What other threads allocate meanwhile is counted too.
    pub fn heap(self, heap: &'a Heap) -> Self {
        Self { heap: Some(heap), ..self }
    }

    /// Reads the time from this `clock`.
    #[doc(hidden)]
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Checks and times each strategy at each size. A refusal ends that strategy's curve, and no more.
    ///
    /// # Errors
    ///
    /// If a strategy gives a wrong answer, or a size that was asked for has no workload.
    pub fn run(mut self) -> Result<Results, RaceError> {
        match self.sizes.take() {
            Some(sizes) => self.race_at(&sizes)?,
            None => self.race_while_quick()?,
        }
        Ok(Results { curves: self.lanes.into_iter().map(|lane| lane.curve).collect() })
    }

    fn race_at(&mut self, sizes: &[u32]) -> Result<(), RaceError> {
        // A size without a workload is told before any is timed.
        let workloads: Result<Vec<_>, _> =
            sizes.iter().map(|&size| (self.workload)(size)).collect();
        let mut workloads = workloads.map_err(RaceError::Workload)?;
        workloads.dedup();
        workloads.iter().try_for_each(|workload| self.race_on(workload)).map_err(RaceError::Check)
    }

    fn race_while_quick(&mut self) -> Result<(), RaceError> {
        let mut refusals = Vec::new();
        for size in SIZES {
            for lane in &mut self.lanes {
                lane.curve.end_if_too_slow_for(size);
            }
            if !self.has_more_to_show() {
                break;
            }
            match (self.workload)(size) {
                Ok(workload) => self.race_on(&workload).map_err(RaceError::Check)?,
                Err(refusal) => refusals.push(refusal),
            }
        }
        if refusals.len() == SIZES.len() {
            return Err(RaceError::Workload(refusals.swap_remove(0)));
        }
        Ok(())
    }

    /// A built-in strategy that has outlasted all the others would run against nobody.
    fn has_more_to_show(&self) -> bool {
        let running: Vec<_> = self.lanes.iter().filter(|one| one.curve.end.is_none()).collect();
        match running[..] {
            [] => false,
            [only] => !only.is_built_in || self.lanes.len() == 1,
            _ => true,
        }
    }

    fn race_on(&mut self, workload: &Workload) -> Result<(), Failure> {
        let size = contest::size(workload.question().game());
        let mut entered = Vec::new();
        for lane in &mut self.lanes {
            if let Some(entrant) = lane.enter(workload)? {
                entered.push((&mut lane.curve, entrant));
            }
        }
        let run = |index: usize| _ = black_box(entered[index].1.run());
        let peaks: Vec<_> =
            (0..entered.len()).map(|index| peak_of(&|| run(index), self.heap)).collect();
        let times = stopwatch::time(entered.len(), self.clock, BUDGET, |index, calls| {
            self.clock.time(|| (0..calls).for_each(|_| run(index))).1
        });
        for (index, (curve, entrant)) in entered.iter_mut().enumerate() {
            curve.points.push(Point::new(size, times[index], peaks[index], entrant.judge()));
        }
        Ok(())
    }
}

impl<'a> Lane<'a> {
    /// The strategy, checked on `workload`, unless its curve has ended or ends here.
    fn enter(&mut self, workload: &Workload) -> Result<Option<Entrant<'a>>, Failure> {
        if self.curve.end.is_some() {
            return Ok(None);
        }
        match (self.enter)(workload) {
            Ok(entrant) => Ok(Some(entrant)),
            Err(failure) => match failure.disagreement().map(|found| &found.fault) {
                Some(Fault::Refused(refusal)) => {
                    let size = contest::size(workload.question().game());
                    self.curve.end = Some(End::Refused { size, refusal: refusal.clone() });
                    Ok(None)
                }
                _ => Err(failure),
            },
        }
    }
}

/// Calls `run`, and tells the most bytes that it held. Any answer takes some, so 0 means that `heap` is not the
/// global allocator.
fn peak_of(run: &dyn Fn(), heap: Option<&Heap>) -> Option<usize> {
    if let Some(heap) = heap {
        heap.reset_peak_memory();
    }
    run();
    heap.map(Heap::get_peak_memory).filter(|&bytes| bytes > 0)
}

impl fmt::Debug for Race<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.lanes.iter().map(|lane| &lane.curve.name).collect();
        f.debug_struct("Race").field("strategies", &names).finish_non_exhaustive()
    }
}

impl fmt::Display for RaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Workload(error) => error.fmt(f),
            Self::Check(failure) => failure.fmt(f),
        }
    }
}

/// The same as `Display`, since this is what `main` and `unwrap` show.
impl fmt::Debug for RaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RaceError {}
