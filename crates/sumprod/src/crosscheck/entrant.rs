//! One strategy in a comparison. Every call into it goes through here, so that none can panic or
//! hang unnoticed.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::{Disagreement, Fault};
use crate::{Error, Pair, Pairs, Progress, Question, Session, Strategy};

/// What one strategy has done in a [`Comparison`](super::Comparison).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The name of the strategy.
    pub name: String,
    /// How many questions it answered.
    pub answered: u64,
    /// How many it did not accept.
    pub skipped: u64,
    /// How long it took over its answers, listing the pairs included.
    pub time: Duration,
}

/// The time since the first call. Bare WebAssembly has no clock, and asking for one would panic.
fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        Duration::ZERO
    } else {
        START.elapsed()
    }
}

/// Is told of each call into a strategy, and keeps its time limit.
pub(super) trait Timekeeper: Sync {
    /// A call about `question` begins.
    fn begin(&self, question: &Question);

    /// The call has ended. An error says that it was late.
    fn end(&self) -> Result<(), Fault>;
}

/// Whether the pairs of an answer are needed, or only their soundness.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Pairs,
    /// Nobody else answers. The pairs may be too many to hold.
    Nothing,
}

/// An answer that is in order and as long as it claims to be.
pub(super) struct Listing {
    pub pairs: Vec<Pair>,
    pub first_repeat: Option<Pair>,
    pub is_from_playout: bool,
}

pub(super) struct Entrant<'a> {
    strategy: &'a dyn Strategy,
    session: Session<'a>,
    timekeeper: Option<&'a dyn Timekeeper>,
    pub clock: fn() -> Duration,
    pub tally: Tally,
    /// Whether any answer has come from a playout.
    pub has_playout: bool,
}

impl<'a> Entrant<'a> {
    pub fn new(strategy: &'a dyn Strategy, timekeeper: Option<&'a dyn Timekeeper>) -> Self {
        let name = strategy.name().to_owned();
        let tally = Tally { name, answered: 0, skipped: 0, time: Duration::ZERO };
        Self {
            strategy,
            session: Session::new(strategy),
            timekeeper,
            clock: system_clock,
            tally,
            has_playout: false,
        }
    }

    pub fn accepts(&mut self, question: &Question) -> Result<bool, Box<Disagreement>> {
        let accepts = self.call(question, |entrant| Ok(entrant.strategy.accepts(question).is_ok()));
        accepts.map_err(|fault| self.blame(question, fault, false))
    }

    /// The answer of the playout, which keeps its work, or else that of `solve`.
    pub fn answer(
        &mut self,
        question: &Question,
        keep: Keep,
        progress: &Progress,
    ) -> Result<Listing, Box<Disagreement>> {
        let start = (self.clock)();
        let played = self.call(question, |entrant| {
            let pairs = entrant.session.ask_playout(question, progress);
            pairs.map(|pairs| list(pairs, keep)).transpose()
        });
        let listing = match played.map_err(|fault| self.blame(question, fault, true))? {
            Some(listing) => Listing { is_from_playout: true, ..listing },
            None => self.solve(question, keep)?,
        };
        self.has_playout |= listing.is_from_playout;
        self.tally.answered += 1;
        self.tally.time += (self.clock)().saturating_sub(start);
        Ok(listing)
    }

    /// The answer of `solve`, which any quick count must match.
    pub fn solve(&mut self, question: &Question, keep: Keep) -> Result<Listing, Box<Disagreement>> {
        let solved = self.call(question, |entrant| {
            let pairs = entrant.strategy.solve(question).map_err(Fault::Failed)?;
            let listed = pairs.len() as u64;
            let quick_count = entrant.strategy.quick_count(question, &Progress::default());
            if let Some(counted) = quick_count.filter(|&counted| counted != listed) {
                return Err(Fault::Miscounted { counted, listed });
            }
            // `Pairs::from` would sort them, and so hide a fault.
            list(Pairs::lazy(listed, pairs.into_iter()), keep)
        });
        solved.map_err(|fault| self.blame(question, fault, false))
    }

    pub fn blame(&self, question: &Question, fault: Fault, in_playout: bool) -> Box<Disagreement> {
        let mut disagreement = Disagreement::new(&self.tally.name, question, fault);
        disagreement.is_in_playout = in_playout;
        disagreement
    }

    /// Runs the strategy's code, and makes a fault of a panic or of lateness.
    fn call<T>(
        &mut self,
        question: &Question,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.timekeeper.inspect(|timekeeper| timekeeper.begin(question));
        // The playout is all that a panic can leave half changed on our side, and it is dropped.
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            self.session = Session::new(self.strategy);
            Err(Fault::Panicked(message_of(&*panic)))
        });
        self.timekeeper.map_or(Ok(()), Timekeeper::end).and(result)
    }
}

fn message_of(panic: &dyn Any) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("(no message)").to_owned()
}

/// Runs through `pairs`, and checks their order and their count.
fn list(pairs: Pairs, keep: Keep) -> Result<Listing, Fault> {
    let counted = pairs.len();
    if keep == Keep::Pairs && counted > Pairs::MOST_COLLECTED {
        return Err(Fault::Failed(Error::TooManyPairs { count: counted }));
    }
    let mut listing = Listing { pairs: Vec::new(), first_repeat: None, is_from_playout: false };
    let (mut listed, mut previous) = (0, None);
    for pair in pairs {
        if previous > Some(pair) {
            return Err(Fault::Unsorted);
        } else if previous == Some(pair) {
            listing.first_repeat.get_or_insert(pair);
        }
        if keep == Keep::Pairs {
            listing.pairs.push(pair);
        }
        (listed, previous) = (listed + 1, Some(pair));
    }
    if listed == counted { Ok(listing) } else { Err(Fault::Miscounted { counted, listed }) }
}
