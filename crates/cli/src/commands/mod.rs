//! One module for each command, with its `Args` and its `run`. What they share is a level up.

pub mod bench;
pub mod check;
pub mod compare;
pub mod contest;
pub mod explain;
pub mod generate;
pub mod puzzle;
pub mod solve;
pub mod stress;
