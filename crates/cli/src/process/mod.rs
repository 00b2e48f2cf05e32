//! Runs other people's programs, and survives whatever they do.
//!
//! A [`Launch`] says what to start, and `diagnosis` why it cannot be started. The [`Runner`] gives
//! it its input and keeps its limits, with `capture` reading what it writes and `family` ending
//! what it leaves behind. A [`stopwatch`] tells what a run cost.

mod capture;
mod diagnosis;
mod family;
mod launch;
mod runner;
pub mod stopwatch;

pub use launch::{FileNames, Launch};
pub use runner::Runner;
pub use stopwatch::Cost;
