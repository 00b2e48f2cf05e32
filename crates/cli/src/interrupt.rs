//! Puts off Ctrl-C and its kin while stopping would leave something behind: half a file, or a
//! process.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// Whether a signal may end this process at once.
static MAY_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// The signal that asked us to stop, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// While this lives, a signal only sets [`is_pending`]. When the outermost one is dropped, the
/// process ends as that signal would have ended it, so that a calling script stops too.
pub struct Deferred {
    is_outermost: bool,
}

impl Deferred {
    pub fn begin() -> io::Result<Self> {
        static HAS_HANDLERS: AtomicBool = AtomicBool::new(false);
        if !HAS_HANDLERS.swap(true, SeqCst) {
            platform::install_handlers()?;
        }
        Ok(Self { is_outermost: MAY_STOP.swap(false, SeqCst) })
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        MAY_STOP.store(self.is_outermost, SeqCst);
        if self.is_outermost && is_pending() {
            platform::die_of(SIGNAL.load(SeqCst));
        }
    }
}

/// Whether a signal is waiting for the work to be wound up.
pub fn is_pending() -> bool {
    SIGNAL.load(SeqCst) != 0
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::process::{Command, Stdio};
    use std::sync::Arc;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;

    use super::{MAY_STOP, SIGNAL};

    const SIGNALS: [(i32, &str); 4] =
        [(SIGHUP, "HUP"), (SIGINT, "INT"), (SIGQUIT, "QUIT"), (SIGTERM, "TERM")];

    pub fn install_handlers() -> io::Result<()> {
        // `nohup` and a script's `&` start us with signals ignored. They stay so, for our children
        // too.
        let ignored = ignored_signals().unwrap_or_default();
        for (signal, _) in SIGNALS.into_iter().filter(|(_, name)| !ignored.contains(name)) {
            flag::register_conditional_default(signal, Arc::clone(&MAY_STOP))?;
            flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
        }
        // With any handler, a write past `ulimit -f` fails like one to a full disk.
        flag::register(SIGXFSZ, Arc::default()).map(drop)
    }

    /// The names of those [`SIGNALS`] that we ignore. Safe Rust cannot ask that on every system. But a shell inherits
    /// it and may not trap such a signal, so one sends itself each and tells which it never got.
    fn ignored_signals() -> io::Result<String> {
        const SCRIPT: &str =
            r#"for name; do lost=$name; trap lost= $name; kill -s $name $$; echo $lost; done"#;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "sh"]).args(SIGNALS.map(|(_, name)| name)).env_clear();
        let mut shell = shell.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let names = shell.stdout.take().map_or(Ok(String::new()), io::read_to_string);
        // This fails if SIGCHLD is ignored, and then there is nothing to wait for.
        let _ = shell.wait();
        names
    }

    pub fn die_of(signal: usize) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// Nothing is put off. Ctrl-C reaches a program under test through the console that we share.
#[cfg(not(unix))]
mod platform {
    pub fn install_handlers() -> std::io::Result<()> {
        Ok(())
    }

    pub fn die_of(_signal: usize) {}
}
