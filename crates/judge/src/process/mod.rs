//! Runs other people's programs, and survives whatever they do.
//!
//! | Module | Job |
//! |---|---|
//! | `launch`, `words`, `diagnosis` | What to start, and why it cannot be started |
//! | `language`, `java`, `header`, `build` | How a source file becomes a program |
//! | `runner`, `scratch`, `stack` | A [`Process`], which gives a run its files and its stack |
//! | `supervisors`, `supervisor` | The small processes of ours that start a program, keep its limits and tell what it cost |
//! | `tree`, `census` | End all that a program has started, and find what that uses |
//! | `repeat` | Writes a run as a line for the user's shell |

mod build;
mod census;
mod diagnosis;
mod header;
mod java;
mod language;
mod launch;
mod repeat;
mod runner;
mod scratch;
mod stack;
mod supervisor;
mod supervisors;
mod tree;
mod words;

pub use launch::{FileNames, Launch};
pub use runner::Process;
pub use supervisor::serve_as_supervisor;
pub use supervisors::{Supervisors, own_executable};
