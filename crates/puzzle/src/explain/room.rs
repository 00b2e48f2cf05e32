//! Keeps an explanation to a size that can be read.

use std::fmt::{self, Debug, Write};

/// The bytes that an explanation may still take. Data is measured as `Debug` writes it, which holds every
/// text and value that any report could print.
#[derive(Clone, Copy)]
pub(super) struct Room(usize);

impl Room {
    pub const fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    pub fn is_full(self) -> bool {
        self.0 == 0
    }

    /// Returns whether there is room for `data`. Once there is not, there never is again.
    pub fn take(&mut self, data: &impl Debug) -> bool {
        write!(self, "{data:?}").is_ok()
    }
}

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.saturating_sub(text.len());
        if self.is_full() { Err(fmt::Error) } else { Ok(()) }
    }
}
