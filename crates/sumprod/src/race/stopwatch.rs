//! Times calls inside this process, in rounds.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::timing::{self, Budget, Margin, Place, Rounds};

/// Two copies of one function differ by up to a hundredth, as their memory lies elsewhere.
const MARGIN: Margin = Margin { ratio: 1.015, seconds: 0.0 };

/// More rounds than this would add next to nothing.
const MOST_ROUNDS: usize = 1_000;

/// A cold start adds nothing worth telling to a call of this many seconds.
const LONG_CALL: f64 = 0.1;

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

    /// The seconds that so many calls in a row take.
    fn time_calls(&self, call: &dyn Fn(), count: u32) -> f64 {
        let ((), seconds) = self.time(|| {
            for _ in 0..count {
                call();
            }
        });
        seconds
    }
}

/// A call to time.
pub(super) struct Call<'a> {
    pub run: &'a dyn Fn(),
    /// The seconds of the run that has been made already, to check or to weigh it.
    pub first_seconds: f64,
}

impl Call<'_> {
    fn is_long(&self) -> bool {
        self.first_seconds >= LONG_CALL
    }

    /// How many runs in a row the `clock` can measure.
    fn runs_in_a_sample(&self, clock: Clock) -> u32 {
        const MOST: u32 = 1 << 20;
        let is_long_enough =
            |count| clock.time_calls(self.run, count) >= clock.shortest.as_secs_f64();
        let mut count = 1;
        // It takes two tries, as one may have been interrupted.
        while !self.is_long() && count < MOST && !(0..2).all(|_| is_long_enough(count)) {
            count *= 2;
        }
        count
    }
}

/// What one call took, beside the others.
#[derive(Clone, Copy, Debug)]
pub struct Timed {
    /// The median seconds of one run.
    pub seconds: f64,
    /// Its rank, and its ratio to the best.
    pub place: Place,
}

/// Times the `calls` until their order is clear, or for about as long as the `budget`.
pub(super) fn time(calls: &[Call], clock: Clock, budget: Duration) -> Vec<Timed> {
    // Nobody waits for a long call again unless it is compared with another.
    let budget = match calls {
        [only] if only.is_long() => Budget::exactly(1),
        _ => Budget::of(budget.as_secs_f64(), MOST_ROUNDS),
    };
    let counts: Vec<u32> = calls.iter().map(|call| call.runs_in_a_sample(clock)).collect();
    let mut rounds = Rounds::new(calls.len(), budget, MARGIN);
    while let Some(order) = rounds.next_round(|_| None) {
        for index in order {
            let call = &calls[index];
            let seconds = if call.is_long() && rounds.samples(index).is_empty() {
                call.first_seconds
            } else {
                clock.time_calls(call.run, counts[index])
            };
            rounds.add(index, seconds, counts[index]);
        }
    }
    let medians: Vec<f64> = (0..calls.len()).map(|i| timing::median(rounds.samples(i))).collect();
    let places = timing::places(&medians, |own, other| rounds.compare(own, other));
    medians.into_iter().zip(places).map(|(seconds, place)| Timed { seconds, place }).collect()
}
