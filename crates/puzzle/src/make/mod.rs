//! Serves an author: finds needless lines, invents a puzzle, and puts one into English.

mod anneal;
mod english;
mod invent;
mod needed;
mod print;
pub mod sheet;

pub use invent::Invention;
pub use needed::{Need, Shorter};
