//! Shows on a terminal how far a long check or race is, and what it is asking.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Nothing is shown until the work has run for this long.
const QUIET: Duration = Duration::from_secs(3);

/// When the progress begins to be shown.
#[derive(Clone, Copy)]
pub struct Screen {
    /// `None` if standard error is no terminal.
    from: Option<Instant>,
}

impl Screen {
    /// For work that begins now.
    pub fn start() -> Self {
        Self { from: io::stderr().is_terminal().then(|| Instant::now() + QUIET) }
    }

    pub fn is_due(self) -> bool {
        self.from.is_some_and(|from| Instant::now() >= from)
    }
}

/// One line of standard error, which is rewritten in place. The test harness captures only the print macros, so
/// this gets past it. If the process dies, the line stays.
#[derive(Default)]
pub struct Line {
    text: String,
}

impl Line {
    pub fn show(&mut self, text: String) {
        if text != self.text {
            // The spaces cover the text before, and part this one from any last words of the process.
            self.write(&text, "  ");
            self.text = text;
        }
    }

    pub fn clear(&mut self) {
        if !self.text.is_empty() {
            self.write("", "\r");
            self.text.clear();
        }
    }

    fn write(&self, text: &str, end: &str) {
        let width = self.text.chars().count();
        // Progress that cannot be shown is no reason to fail.
        let _ = io::stderr().write_all(format!("\r{text:width$}{end}").as_bytes());
    }
}
