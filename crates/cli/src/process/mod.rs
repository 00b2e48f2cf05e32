//! Runs other people's programs, and survives whatever they do.
//!
//! A [`Launch`] says what to start, and `diagnosis` why it cannot be started. The [`Runner`] gives
//! it its input and keeps its limits, with `capture` reading what it writes and `tree` ending
//! what it leaves behind. A [`stopwatch`] tells what a run cost, and [`failure`] why it
//! failed. [`repeat`] writes a run as a line for the user's shell.

mod capture;
mod diagnosis;
pub mod failure;
mod launch;
pub mod repeat;
mod runner;
pub mod stopwatch;
mod tree;
pub mod words;

pub use launch::{FileNames, Launch};
pub use runner::{Limits, Runner, Worst};
pub use stopwatch::Cost;
