//! Times calls inside this process.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::timing::{self, Budget, Estimate, Place, Run, Sample};

/// Two copies of one function differ by up to a hundredth, as their memory lies elsewhere.
const MARGIN: f64 = 1.015;

/// Calls may be long, so only a wide difference is worth any cost.
const SURE_RATIO: f64 = 2.0;

/// More rounds than this would add little.
const MOST_ROUNDS: usize = 200;

/// A sample has at most so many calls, whatever the clock says.
const MOST_CALLS: u32 = 1 << 20;

/// A way to read the time. A web page has no clock but its own.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Gives the time since any fixed moment.
    pub now: fn() -> Duration,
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
        shortest: Duration::from_micros(250),
    };

    /// What `work` gives, and the seconds that it took.
    pub(super) fn time<T>(&self, work: impl FnOnce() -> T) -> (T, f64) {
        let start = (self.now)();
        let result = work();
        (result, (self.now)().saturating_sub(start).as_secs_f64())
    }
}

/// What one entrant took, beside the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timed {
    /// The seconds of one call.
    pub seconds: f64,
    pub place: Place,
}

/// Times so many `entrants`, and spends up to about the `budget` on those that are close. `seconds_of` is given an
/// entrant and a number of calls, and tells how long they took in a row.
pub(super) fn time(
    entrants: usize,
    clock: Clock,
    budget: Duration,
    mut seconds_of: impl FnMut(usize, u32) -> f64,
) -> Vec<Timed> {
    let seconds = budget.as_secs_f64();
    let budget =
        Budget { least_rounds: 1, sure_ratio: SURE_RATIO, seconds, most_rounds: MOST_ROUNDS };
    let mut counts = vec![1; entrants];
    let Ok(samples) = timing::take_samples(entrants, budget, |Run { entrant, .. }| {
        let calls = &mut counts[entrant];
        let mut seconds = seconds_of(entrant, *calls);
        while seconds < clock.shortest.as_secs_f64() && *calls < MOST_CALLS {
            *calls *= 2;
            seconds = seconds_of(entrant, *calls);
        }
        Ok::<_, std::convert::Infallible>(Some(Sample { seconds, calls: *calls }))
    });
    let samples: Vec<&[f64]> = samples.iter().map(Vec::as_slice).collect();
    let times = timing::times(&samples);
    let estimates: Vec<_> = times
        .iter()
        .zip(samples)
        .map(|(&seconds, samples)| Estimate { seconds, samples })
        .collect();
    let places = timing::places(&estimates, MARGIN, 0.0);
    times.into_iter().zip(places).map(|(seconds, place)| Timed { seconds, place }).collect()
}
