//! Runs other people's programs, and survives whatever they do.
//!
//! A [`Launch`] says what to start, and `diagnosis` why it cannot be started. The [`Runner`] gives
//! it its input and keeps its limits, with `capture` reading what it writes and `family` ending
//! what it leaves behind.

mod capture;
mod diagnosis;
mod family;
mod launch;
mod runner;

pub use launch::{FileNames, Launch};
pub use runner::Runner;
