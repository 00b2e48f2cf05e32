//! Tells which of several entrants is faster. One is called faster than another only when repeated runs show it.
//!
//! Every ranking, baseline and race goes through here. This module sees no process and no clock, only seconds.
//!
//! | Step | From | To |
//! |---|---|---|
//! | [`take_samples`] | Entrants that can each be run once, and a [`Budget`] | Samples, taken in rounds |
//! | [`times`] | The samples | One time for each entrant |
//! | `places` | The times and the samples | Ranks, and each entrant's [`Ratio`] to the best |
//! | [`Trend::of`] | A ratio to a saved time | A verdict |
//! | [`SIZES`], [`forecast`], [`exponent`] | Times over sizes | How far to go, and how the times grow |

mod growth;
mod places;
mod ratio;
mod rounds;
mod statistics;
#[cfg(test)]
mod tests;

pub use growth::{NoExponent, SIZES, exponent, forecast};
pub use places::{Place, TOO_BUSY, places, times};
pub use ratio::{Estimate, Precision, Ratio, Trend};
pub use rounds::{Budget, Run, Sample, in_rounds, take_samples};
pub use statistics::{median, outside_slow_spells, quantile};
