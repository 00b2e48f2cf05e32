//! A small language for knowledge puzzles, in which players see parts of a hidden choice and say
//! what they know.
//!
//! ```
//! # use sumprod_puzzle::{Puzzle, Value};
//! let puzzle = Puzzle::parse(
//!     "choose a, b, c in 1..36
//!      where a <= b <= c and a * b * c = 36
//!      Visitor sees a + b + c
//!      say Visitor does not know
//!      say b < c",
//! )?;
//! let solution = puzzle.solve()?;
//! assert_eq!(Vec::from_iter(solution.answers.rows()), [[2, 2, 9].map(Value::Integer)]);
//! # Ok::<(), sumprod_puzzle::Error>(())
//! ```
//!
//! A range needs no end. `secretly` then says how far to search, and the players know nothing of it:
//!
//! ```
//! # use sumprod_puzzle::Puzzle;
//! let puzzle = Puzzle::parse(
//!     "choose a, b in 1..
//!      where abs(a - b) = 1
//!      secretly a = 7 and b = 8
//!      Ann sees a
//!      Ben sees b
//!      repeat
//!        say Ann does not know
//!        say Ben does not know
//!      end",
//! )?;
//! let stops = puzzle.solve()?.stops.unwrap();
//! let (_, stop) = stops.iter().next().unwrap();
//! assert_eq!(stop.map(|stop| (stop.round, stop.line)), Some((4, 7))); // Ann knows first.
//! # Ok::<(), sumprod_puzzle::Error>(())
//! ```

// Text becomes a tree in `syntax`, a typed `model` in `check`, and a solution in `eval`. The modules are a
// stack, whose order is in `docs/architecture.md`.
mod arithmetic;
mod budget;
mod check;
mod cost;
mod error;
mod eval;
mod explain;
mod functions;
mod interval;
pub mod limits;
mod make;
mod model;
mod puzzle;
mod room;
mod solution;
mod solver;
mod source;
mod spelling;
mod sweep;
mod syntax;
mod value;
pub mod why;
pub mod worked;

pub use error::{Edit, Error, Location, Position, Spelling};
pub use make::{Invention, Need, Shorter};
pub use puzzle::Puzzle;
pub use solution::{Answers, AtStop, Fate, Knower, OneByOne, Solution, Step, Stop, Stops, Whether};
pub use sweep::Interval;
pub use value::{Line, Phrase, Value};

// These serve only our own crates: the tests and fuzzing, the reports, and the page's editor.
#[doc(hidden)]
pub use self::{eval::Method, syntax::editing, syntax::tree};
