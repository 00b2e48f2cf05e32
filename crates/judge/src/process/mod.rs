//! Runs other people's programs, and survives whatever they do.
//!
//! | Module | Job |
//! |---|---|
//! | `launch`, `words`, `diagnosis` | What to start, and why it cannot be started |
//! | `runner` | A [`Process`], which gives a run its files and hands it to a supervisor |
//! | `supervisor` | A small process of ours, which starts the program, keeps its limits and tells what it cost |
//! | `tree`, `census` | End all that a program has started, and add up what that uses |
//! | `repeat` | Writes a run as a line for the user's shell |

mod census;
mod diagnosis;
mod launch;
mod repeat;
mod runner;
mod supervisor;
mod tree;
mod words;

pub use launch::{FileNames, Launch};
pub use repeat::repeat_lines;
pub use runner::{Process, Supervisors};
pub use supervisor::serve_as_supervisor;
