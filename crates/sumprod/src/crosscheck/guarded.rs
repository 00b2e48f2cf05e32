//! One strategy in a comparison. Every call into it goes through here, so that none can panic or
//! hang unnoticed.

use std::any::Any;
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::threads::Watchdog;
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

/// Whether the pairs of an answer are needed, or only their soundness.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Pairs,
    /// Nobody else answers. The pairs may be too many to hold.
    Nothing,
}

/// An answer that is in order and as long as it claims to be.
pub(super) struct CheckedAnswer {
    pub pairs: Vec<Pair>,
    pub first_repeat: Option<Pair>,
    pub is_from_playout: bool,
}

pub(super) struct GuardedStrategy<'a> {
    pub strategy: &'a dyn Strategy,
    session: Session<'a>,
    pub watchdog: Option<&'a Watchdog>,
    pub clock: fn() -> Duration,
    pub tally: Tally,
    /// Whether any answer has come from a playout.
    pub has_playout: bool,
}

impl<'a> GuardedStrategy<'a> {
    pub fn new(strategy: &'a dyn Strategy, watchdog: Option<&'a Watchdog>) -> Self {
        let name = strategy.name().to_owned();
        let tally = Tally { name, answered: 0, skipped: 0, time: Duration::ZERO };
        Self {
            strategy,
            session: Session::new(strategy),
            watchdog,
            clock: system_clock,
            tally,
            has_playout: false,
        }
    }

    pub fn accepts(&self, question: &Question) -> Result<bool, Box<Disagreement>> {
        let accepts = call(self.watchdog, question, || Ok(self.strategy.accepts(question).is_ok()));
        accepts.map_err(|fault| self.blame(question, fault, false))
    }

    /// The answer of the playout, which keeps its work, or else that of `solve`.
    pub fn answer(
        &mut self,
        question: &Question,
        keep: Keep,
        progress: &Progress,
    ) -> Result<CheckedAnswer, Box<Disagreement>> {
        trace(&self.tally.name, question).map_err(|fault| self.blame(question, fault, false))?;
        let start = (self.clock)();
        let played = call(self.watchdog, question, || {
            let pairs = self.session.ask_playout(question, progress);
            pairs.map(|pairs| list(pairs, keep)).transpose()
        });
        if played.is_err() {
            self.session = Session::new(self.strategy);
        }
        let listing = match played.map_err(|fault| self.blame(question, fault, true))? {
            Some(listing) => CheckedAnswer { is_from_playout: true, ..listing },
            None => self.solve(question, keep)?,
        };
        self.has_playout |= listing.is_from_playout;
        self.tally.answered += 1;
        self.tally.time += (self.clock)().saturating_sub(start);
        Ok(listing)
    }

    /// The answer of `solve`, which any quick count must match.
    pub fn solve(
        &self,
        question: &Question,
        keep: Keep,
    ) -> Result<CheckedAnswer, Box<Disagreement>> {
        let solved = call(self.watchdog, question, || {
            let pairs = self.strategy.solve(question).map_err(Fault::Failed)?;
            let listed = pairs.len() as u64;
            let quick_count = self.strategy.quick_count(question, &Progress::default());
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
}

/// Runs a strategy's code, and makes a fault of a panic.
fn call<T>(
    watchdog: Option<&Watchdog>,
    question: &Question,
    work: impl FnOnce() -> Result<T, Fault>,
) -> Result<T, Fault> {
    // A watchdog stops listening once a call is late. The fault then ends the abandoned check.
    let tell = |message| watchdog.map_or(Ok(()), |watchdog| watchdog.send(message));
    tell(Some(*question)).map_err(|_| Fault::TimedOut(Duration::ZERO))?;
    // A playout is all that a panic can leave half changed on our side, and `answer` drops it.
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let _ = tell(None);
    result.unwrap_or_else(|panic| Err(Fault::Panicked(message_of(&*panic))))
}

/// Adds a line to the file that `SUMPROD_TRACE` names, if any. That outlives a process that dies.
fn trace(strategy: &str, question: &Question) -> Result<(), Fault> {
    static PATH: LazyLock<Option<OsString>> = LazyLock::new(|| env::var_os("SUMPROD_TRACE"));
    let Some(path) = PATH.as_ref().filter(|path| !path.is_empty()) else { return Ok(()) };
    let line = format!("{strategy} is asked {question}\n");
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(line.as_bytes())).map_err(|error| {
        Fault::NothingCompared(format!("cannot write SUMPROD_TRACE={}: {error}", path.display()))
    })
}

fn message_of(panic: &dyn Any) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("(no message)").to_owned()
}

/// Runs through `pairs`, and checks their order and their count.
fn list(pairs: Pairs, keep: Keep) -> Result<CheckedAnswer, Fault> {
    let counted = pairs.len();
    if keep == Keep::Pairs && counted > Pairs::MOST_COLLECTED {
        return Err(Fault::Failed(Error::TooManyPairs { count: counted }));
    }
    let mut listing =
        CheckedAnswer { pairs: Vec::new(), first_repeat: None, is_from_playout: false };
    let (mut listed, mut previous) = (0, None);
    // The list may go on past its count, and even for ever.
    for (_, pair) in (0..counted.saturating_add(Pairs::MOST_COLLECTED)).zip(pairs.into_uncounted())
    {
        if previous > Some(pair) {
            return Err(Fault::Unsorted);
        } else if previous == Some(pair) {
            listing.first_repeat.get_or_insert(pair);
        }
        if keep == Keep::Pairs && listed < counted {
            listing.pairs.push(pair);
        }
        (listed, previous) = (listed + 1, Some(pair));
    }
    if listed == counted { Ok(listing) } else { Err(Fault::Miscounted { counted, listed }) }
}
