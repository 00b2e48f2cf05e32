//! Judges several programs, ranks them by their CPU time on a part of the tests, and then measures their growth.
//!
//! | Module | Job |
//! |---|---|
//! | `session` | Goes through those steps |
//! | `inputs`, `timing` | What programs are timed on, and the timing of all of them on one input |
//! | `results`, `measurement` | One outcome for each program, and what was measured |
//! | `ranking`, `growth`, `baseline` | What follows from those, by [`sumprod::timing`] |
//! | `stored` | The file of saved results |
//! | `machine` | What the machine is, and how fast it is just now |

mod baseline;
mod entrant;
mod growth;
mod inputs;
mod machine;
mod measurement;
mod ranking;
mod results;
mod session;
mod stored;
mod timing;

pub use baseline::{Baseline, DEFAULT_THRESHOLD, Development};
pub use entrant::Entrant;
pub use growth::Growth;
pub use inputs::{Input, Inputs, Request};
pub use machine::{Machine, yardstick};
pub use measurement::{Change, Failed, InputName, Measurement, Status, Timed};
pub use ranking::Ranking;
pub use results::{Kind, Outcome, Ranked, RankedWork, Results, Row, TestCost, TestSet, Tested};
pub use session::Bench;
