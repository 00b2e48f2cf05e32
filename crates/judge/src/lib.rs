//! The two contest problems, UVa 1657 and BJOI2018, and the one judge behind `stress`, `bench`, `gen` and
//! `check`.
//!
//! | Value | Holds |
//! |---|---|
//! | [`Problem`] | A contest's format, the [`Rules`] of its game, and its ranges |
//! | [`Tests`] | The inputs, in order. They are a pure function of the problem and a [`Selection`]. |
//! | [`Limits`] | CPU time, memory and output |
//! | [`Verdict`] | Accepted with what it cost, or the first test that failed and how |
//!
//! A [`Judge`] puts its tests to a [`Program`], which [`process`] can make of any command or source file. [`bench`](mod@bench)
//! judges several, ranks them, and then measures their growth. [`check`](fn@check) judges one output.
//!
//! ```
//! use sumprod::Solver;
//! use sumprod_judge::{Cases, Contest};
//!
//! let (mut solver, mut output) = (Solver::new(), Vec::new());
//! for case in Cases::new(Contest::Bjoi.problem(), "5 Bob 2\n2 Alice 3\n".as_bytes()) {
//!     let (_line, case) = case?;
//!     case.answer(&mut solver)?.write(&mut output)?;
//! }
//! assert_eq!(output, b"6 10\n4 4\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bench;
mod bjoi;
mod case;
mod check;
mod contest;
mod error;
mod examine;
mod failure;
mod format;
mod input;
mod judge;
mod limits;
mod lines;
mod problem;
pub mod process;
mod program;
mod rejection;
mod reply;
mod rules;
mod shrink;
mod survey;
mod test_set;
pub mod units;
mod uva;
mod value;
mod verdict;
mod words;

pub use case::Case;
pub use check::{can_judge, check};
pub use contest::Contest;
pub use error::{Error, InputError};
pub use failure::{Failure, Fault, Notes, Seen};
pub use input::Cases;
pub use judge::Judge;
pub use limits::Limits;
pub use problem::Problem;
pub use program::{Cost, Observer, Program, Run, ShellLine};
pub use rejection::Rejection;
pub use reply::Reply;
pub use rules::Rules;
pub use test_set::{Amount, Coverage, Selection, Tests};
pub use verdict::{Accepted, Score, Verdict};
