//! Puts what `sumprod` finds into words, JSON and pictures, for the command and the web page alike.
//! It does no reasoning, and touches no file or terminal.
//!
//! This crate exists to serve those two, and is published only because the command depends on it.
//! Any release may change it, so other programs should use `sumprod` itself.
//!
//! Turns count from 1 in all that it writes.

pub mod game;
pub mod json;
mod picture;
pub mod prose;
pub mod puzzle;
pub mod race;

pub use picture::board::Board;
