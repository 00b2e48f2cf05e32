//! Finds the values that satisfy formulas, without trying each. Both evaluators use it.
//!
//! `linear` solves for one variable once all others have their values. `narrow` shrinks the bounds
//! of several variables at once, and can give ends to a range that had none. Where bounds are not
//! enough for that, `refute` tries algebra.

mod line;
mod linear;
mod narrow;
mod polynomial;
mod refute;
mod roots;

pub(crate) use line::Lines;
pub(crate) use linear::{Linear, Piece, Precision};
pub(crate) use narrow::{give_ends, narrow, root_bounds};
pub(crate) use refute::refute;
