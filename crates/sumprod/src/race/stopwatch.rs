//! Times calls inside this process.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::timing::{self, Budget, Estimate, Place, Precision, Ratio, Run, Sample};

/// Two copies of one function differ by up to a hundredth, as their memory lies elsewhere.
const MARGIN: f64 = 1.015;

/// Calls may be long, so only a wide difference is worth any cost.
const SURE_RATIO: f64 = 2.0;

/// More rounds than this would add little.
const MOST_ROUNDS: usize = 1_000;

/// A sample has at most so many calls, whatever the clock says.
const MOST_CALLS: u32 = 1 << 20;

/// A way to read the time. A web page has no clock but its own.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Gives the time since any fixed moment.
    pub now: fn() -> Duration,
    /// Gives the CPU time of the whole process, where that can be read finely.
    pub cpu: Option<fn() -> Duration>,
    /// The shortest time that it measures well. A quick call is repeated for that long.
    pub shortest: Duration,
}

impl Clock {
    /// The system's. Samples are kept short, so that few of them are interrupted.
    pub const SYSTEM: Self = Self {
        now: || {
            static START: LazyLock<Instant> = LazyLock::new(Instant::now);
            START.elapsed()
        },
        cpu: PROCESS_CPU,
        shortest: Duration::from_micros(250),
    };

    /// What `work` gives, and the seconds that it took: the lesser of the wall's time and the CPU time. Waiting for
    /// a core then costs nothing, and threads still count where they help.
    pub(super) fn time<T>(&self, work: impl FnOnce() -> T) -> (T, f64) {
        let cpu_start = self.cpu.map(|cpu| cpu());
        let start = (self.now)();
        let result = work();
        let wall = (self.now)().saturating_sub(start);
        let cpu = self.cpu.zip(cpu_start).map(|(cpu, start)| cpu().saturating_sub(start));
        (result, cpu.map_or(wall, |cpu| cpu.min(wall)).as_secs_f64())
    }
}

#[cfg(unix)]
const PROCESS_CPU: Option<fn() -> Duration> = Some(|| {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
});

/// Windows counts CPU time in ticks that are far longer than a sample.
#[cfg(not(unix))]
const PROCESS_CPU: Option<fn() -> Duration> = None;

/// What each entrant took, beside the others.
pub(super) struct Times {
    /// The seconds of one call.
    pub seconds: Vec<f64>,
    pub places: Vec<Place>,
    samples: Vec<Vec<f64>>,
}

impl Times {
    fn of(samples: Vec<Vec<f64>>) -> Self {
        let seconds = timing::times(&samples.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let unplaced = Self { seconds, places: Vec::new(), samples };
        let estimates: Vec<_> =
            (0..unplaced.seconds.len()).map(|one| unplaced.estimate(one)).collect();
        Self { places: timing::places(&estimates, MARGIN, 0.0), ..unplaced }
    }

    fn estimate(&self, entrant: usize) -> Estimate<'_> {
        Estimate { seconds: self.seconds[entrant], samples: &self.samples[entrant] }
    }

    pub fn ratio(&self, own: usize, other: usize) -> Ratio {
        let precision = Precision::of_ranking(self.seconds.len(), 0.0);
        Ratio::between(self.estimate(own), self.estimate(other), precision)
    }
}

/// Times so many `entrants`, and spends up to about the `budget` on the `favoured`, or else on those that are close.
/// `seconds_of` is given an entrant and a number of calls, and tells how long they took in a row.
pub(super) fn time<E>(
    entrants: usize,
    favoured: Range<usize>,
    clock: Clock,
    budget: Duration,
    mut seconds_of: impl FnMut(usize, u32) -> Result<f64, E>,
) -> Result<Times, E> {
    let seconds = budget.as_secs_f64();
    let budget =
        Budget { least_rounds: 1, sure_ratio: SURE_RATIO, seconds, most_rounds: MOST_ROUNDS };
    let mut counts = vec![1; entrants];
    let samples = timing::take_samples(entrants, favoured, budget, |Run { entrant, .. }| {
        let calls = &mut counts[entrant];
        let mut seconds = seconds_of(entrant, *calls)?;
        while seconds < clock.shortest.as_secs_f64() && *calls < MOST_CALLS {
            *calls *= 2;
            seconds = seconds_of(entrant, *calls)?;
        }
        Ok(Some(Sample { seconds, calls: *calls }))
    })?;
    Ok(Times::of(samples))
}
