//! Tests of the puzzle language. They are one program, which is quicker to build than several.

mod definition;
mod language;
mod open;
