//! Tells which of several entrants is faster. One is called faster than another only when repeated runs show it.
//!
//! Every ranking, baseline and race goes through here. This module sees no process and no clock, only seconds.
//!
//! | Piece | From | To |
//! |---|---|---|
//! | [`Rounds`] | Entrants that can each be run once, and a [`Budget`] | Samples, taken in rotation |
//! | [`Comparison`] | Two entrants' samples | A ratio with its uncertainty, and a [`Standing`] |
//! | [`places`] | The comparisons | Ranks, and each entrant's ratio to the best |
//! | [`exponent`], [`forecast`] | Times over sizes | How they grow |

mod comparison;
mod growth;
mod rounds;
#[cfg(test)]
mod tests;

pub use comparison::{Comparison, Margin, Place, Standing, median, places, quantile, ratio_text};
pub use growth::{exponent, forecast};
pub use rounds::{Budget, Rounds};
