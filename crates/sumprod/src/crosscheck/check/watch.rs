//! Watches a check from another thread, for a call that hangs.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Checked, Plan, Report};
use crate::Question;
use crate::crosscheck::guarded::{Call, lock};
use crate::crosscheck::{Disagreement, Fault, threads};

/// What the present instance of the strategy has been asked, and the call that it is in.
#[derive(Default)]
pub(super) struct Watch {
    pub asked: Mutex<Vec<Question>>,
    pub call: Call,
}

/// Runs `plan` on a new thread, and leaves that behind if one call takes longer than `limit`.
pub(super) fn run(plan: Plan<'static>, limit: Duration) -> Checked<Report> {
    let (watch, (is_running, ended)) = (Arc::new(Watch::default()), mpsc::channel::<()>());
    let (watched, name, seed) = (Arc::clone(&watch), plan.name.clone(), plan.seed);
    // The channel closes when the thread ends, in whatever way.
    let thread = threads::builder().spawn(move || (plan.run(&watched), drop(is_running)).0);
    let thread = thread.expect("a time limit needs a thread");
    while ended.recv_timeout((limit / 20).max(Duration::from_millis(1)))
        == Err(RecvTimeoutError::Timeout)
    {
        if let Some((question, _)) = lock(&watch.call).take_if(|(_, start)| start.elapsed() > limit)
        {
            let failure = Disagreement::new(&name, &question, Fault::TimedOut(limit));
            return Err(Box::new(failure.with_history(seed, lock(&watch.asked).clone())));
        }
    }
    thread.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload))
}
