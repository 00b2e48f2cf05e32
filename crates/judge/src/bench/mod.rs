//! Judges several programs, ranks them by their CPU time on the tests, and then measures their growth.
//!
//! | Module | Job |
//! |---|---|
//! | `session` | Goes through those steps |
//! | `inputs`, `timing` | What to measure growth on, and the timing of all programs on one input |
//! | `record`, `measurement`, `saved` | The results, and reading them back |
//! | `growth`, `baseline`, `machine` | How times grow, and how they stand to saved ones |

mod baseline;
mod entrant;
mod growth;
mod inputs;
mod machine;
mod measurement;
mod record;
mod saved;
mod session;
mod timing;

pub use baseline::Baseline;
pub use entrant::Entrant;
pub use growth::is_mostly_start;
pub use inputs::{Input, Inputs, Request};
pub use machine::{Conditions, Machine, ThisMachine};
pub use measurement::{Change, Measurement, Status};
pub use record::{Kind, ProgramResults, Record, TestCost, TestSet, Tested};
pub use session::{Bench, Ending};
