//! One strategy in a comparison. Every call into it goes through here, so that none can panic or
//! hang unnoticed.

use std::any::Any;
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Checked, Disagreement, Fault};
use crate::strategies::Wanted;
use crate::{Error, Pair, Pairs, Progress, Question, Session, Strategy};

/// The question of the call into a strategy that is under way, and when that began.
pub(super) type Call = Mutex<Option<(Question, Instant)>>;

/// No code that can panic runs under these locks.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
#[derive(Default)]
pub(super) struct CheckedAnswer {
    pub count: u64,
    pub pairs: Vec<Pair>,
    pub first_repeat: Option<Pair>,
    pub is_from_playout: bool,
}

pub(super) struct GuardedStrategy<'a> {
    strategy: &'a dyn Strategy,
    session: Session<'a>,
    call: Option<&'a Call>,
    pub clock: fn() -> Duration,
    pub tally: Tally,
    /// Whether any answer has come from a playout.
    pub has_playout: bool,
}

impl<'a> GuardedStrategy<'a> {
    pub fn new(strategy: &'a dyn Strategy, call: Option<&'a Call>) -> Self {
        let (name, session) = (strategy.name().to_owned(), Session::new(strategy));
        let tally = Tally { name, answered: 0, skipped: 0, time: Duration::ZERO };
        Self { strategy, session, call, clock: system_clock, tally, has_playout: false }
    }

    pub fn accepts(&self, question: &Question, wanted: Wanted) -> Checked<bool> {
        self.guard(question, || Ok(wanted.ask(self.strategy, question).is_ok()))
    }

    /// The answer of the playout, which keeps its work, or else that of `solve`.
    pub fn answer(
        &mut self,
        question: &Question,
        keep: Keep,
        progress: &Progress,
    ) -> Checked<CheckedAnswer> {
        self.guard(question, || trace(&self.tally.name, question))?;
        let start = (self.clock)();
        // A playout that fails may be half changed, so it is put back only if all goes well.
        let mut session = std::mem::replace(&mut self.session, Session::new(self.strategy));
        let play =
            || session.ask_playout(question, progress).map(|pairs| list(pairs, keep)).transpose();
        let listing =
            match self.guard(question, play).map_err(|failure| failure.in_playout(true))? {
                Some(listing) => CheckedAnswer { is_from_playout: true, ..listing },
                None => self.solve(question, keep)?,
            };
        self.session = session;
        self.has_playout |= listing.is_from_playout;
        self.tally.answered += 1;
        self.tally.time += (self.clock)().saturating_sub(start);
        Ok(listing)
    }

    /// The answer of `solve`, which any quick count must match.
    pub fn solve(&self, question: &Question, keep: Keep) -> Checked<CheckedAnswer> {
        let listing = self.guard(question, || {
            let pairs = self.strategy.solve(question).map_err(Fault::Failed)?;
            // `Pairs::from` would sort them, and so hide a fault.
            list(Pairs::lazy(pairs.len() as u64, pairs.into_iter()), keep)
        })?;
        self.check_quick_count(question, listing.count).and(Ok(listing))
    }

    pub fn check_quick_count(&self, question: &Question, listed: u64) -> Checked<()> {
        self.guard(question, || match self.strategy.quick_count(question, &Progress::default()) {
            Some(counted) if counted != listed => Err(Fault::Miscounted { counted, listed }),
            _ => Ok(()),
        })
    }

    /// The count of `reference`, which the strategy's must equal.
    #[cfg(feature = "quickcheck")]
    pub fn compare_count(&self, question: &Question, reference: &dyn Strategy) -> Checked<u64> {
        let count = || crate::Solver::with(reference).count(question).map_err(Fault::Failed);
        let right = GuardedStrategy::new(reference, None).guard(question, count)?;
        self.guard(question, || {
            trace(&self.tally.name, question)?;
            let counted = self.strategy.quick_count(question, &Progress::default());
            counted.filter(|&counted| counted == right).ok_or(Fault::WrongCount(counted, right))
        })
    }

    /// Runs the strategy's code, and makes a fault of a panic.
    fn guard<T>(&self, question: &Question, work: impl FnOnce() -> Result<T, Fault>) -> Checked<T> {
        self.call.inspect(|call| *lock(call) = Some((*question, Instant::now())));
        let result = match panic::catch_unwind(AssertUnwindSafe(work)) {
            // The watch takes a call away once it is late. The fault then ends the abandoned check.
            _ if self.call.is_some_and(|call| lock(call).take().is_none()) => {
                Err(Fault::NothingCompared("it was too slow".to_owned()))
            }
            result => result.unwrap_or_else(|panic| Err(Fault::Panicked(message_of(&*panic)))),
        };
        result.map_err(|fault| Disagreement::new(&self.tally.name, question, fault))
    }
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
    let mut listing = CheckedAnswer { count: counted, ..CheckedAnswer::default() };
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
