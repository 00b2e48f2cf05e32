//! The two contest problems, UVa 1657 and BJOI2018, as thin cases of a [`sumprod::Question`]: reading
//! their inputs, judging outputs, choosing tests and shrinking failures.
//!
//! ```
//! use sumprod::Solver;
//! use sumprod_judge::{Cases, Problem};
//!
//! let (mut solver, mut output) = (Solver::new(), Vec::new());
//! for case in Cases::new(Problem::Bjoi, "5 Bob 2\n2 Alice 3\n".as_bytes()) {
//!     let (_line, case) = case?;
//!     case.answer(&mut solver)?.write(&mut output)?;
//! }
//! assert_eq!(output, b"6 10\n4 4\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bjoi;
mod case;
mod check;
mod contest;
mod error;
mod input;
mod lines;
mod listing;
mod problem;
mod rejection;
mod reply;
mod scope;
mod stress;
mod suite;
mod uva;
mod value;
mod words;

pub use case::Case;
pub use check::{CheckError, can_judge, check};
pub use error::InputError;
pub use input::Cases;
pub use listing::write_json_fields;
pub use problem::Problem;
pub use rejection::Rejection;
pub use reply::Reply;
pub use scope::Scope;
pub use stress::{Failure, Program, Run, Stress, Verdict, output_limit};
pub use suite::Suite;
