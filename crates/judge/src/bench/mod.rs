//! Judges several programs, ranks them by their CPU time on a part of the tests, measures their growth, and compares
//! them with a baseline. Each module uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `machine` | What the machine is, and how fast it is just now |
//! | `measurement`, `growth`, `results` | What one run can give |
//! | `stored` | The file of saved results |
//! | `inputs`, `contestant` | What is timed, and on what |
//! | `runs`, `ranking` | The timed runs on one input, and the places that follow, by [`sumprod::timing`] |
//! | `baseline` | What saved results hold for a program |
//! | `session`, `comparing` | The steps of a benchmark |

mod baseline;
mod comparing;
mod contestant;
mod growth;
mod inputs;
mod machine;
mod measurement;
mod ranking;
mod results;
mod runs;
mod session;
mod stored;

pub use baseline::{Baseline, DEFAULT_THRESHOLD, Development};
pub use contestant::Contestant;
pub use growth::Growth;
pub use inputs::{Input, Inputs, Request};
pub use machine::{Machine, yardstick};
pub use measurement::{Change, Compared, Failed, InputName, Measurement, Status, Timed};
pub use results::{Kind, RankedWork, Results, Row, TestCost, TestSet, Tested};
pub use session::Bench;
