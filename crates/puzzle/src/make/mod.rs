//! Serves an author: finds needless lines, and invents a puzzle.

mod anneal;
mod invent;
mod needed;
mod print;

pub use invent::Invention;
pub use needed::{Need, Shorter};
