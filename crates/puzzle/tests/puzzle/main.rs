//! Tests of the puzzle language. They are one program, which is quicker to build than several.

mod bounds;
mod counting;
mod cut;
mod definition;
mod evaluators;
mod inventing;
mod language;
mod open;
mod readings;
mod stored;
mod worked;
