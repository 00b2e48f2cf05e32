//! Turns a panic into a fault that says where it happened.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::Fault;

thread_local! {
    static LATEST_LOCATION: Cell<Option<String>> = const { Cell::new(None) };
    static IS_SILENT: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and makes a fault of a panic.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    install_hook();
    LATEST_LOCATION.set(None);
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| Fault::Panicked {
        message: message_of(&*payload),
        location: LATEST_LOCATION.take(),
    })
}

/// From now on this thread's panics print nothing. Shrinking repeats a panic hundreds of times.
#[cfg(feature = "quickcheck")]
pub(super) fn silence_this_thread() {
    IS_SILENT.set(true);
}

/// Only a hook is told where a panic happened. Ours notes that, and then calls the one that was there.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // A thread that is ending has no such variable any more, and nobody to read it.
            let location = panic.location().map(ToString::to_string);
            let _ = LATEST_LOCATION.try_with(|latest| latest.set(location));
            if !IS_SILENT.get() {
                usual(panic);
            }
        }));
    });
}

fn message_of(payload: &dyn Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("(no message)").to_owned()
}
