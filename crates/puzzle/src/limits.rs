//! How large a puzzle may be. Past any of these it is refused with an error.

/// The bytes in a file.
pub const FILE_BYTES: usize = 1 << 20;

/// How deep brackets, prefixes and `repeat` may nest.
pub const NESTING: usize = 64;

/// How deep a `let`, a call or a quantifier may nest, with the names in it written out.
pub const LET_DEPTH: usize = 256;

/// The parts that are written out again: for each use of a `let`, each player of an `everybody`,
/// and each value of a list after `in`.
pub const COPIED_PARTS: u64 = 2_000_000;

/// The parts of functions and quantifiers, counted once for each call and each item of a list.
pub const EXPANDED_PARTS: u64 = 500_000;

/// The steps of one command, such as solving the puzzle again without each of its lines. Each task in it
/// also has a limit of its own.
pub const COMMAND_STEPS: u64 = 30_000_000_000;

/// The steps of a whole sweep.
pub const SWEEP_STEPS: u64 = 1_000_000_000_000;

/// About how many bytes an explanation, or the lists of candidates, may print. The rest is left out, with a sign.
pub const EXPLANATION_BYTES: usize = 4_000_000;

/// The steps spent in all on going through the ranges of quantifiers, and on testing large primes.
pub const LOOP_STEPS: u64 = 3_000_000_000;

/// The variables in a puzzle.
pub const VARIABLES: usize = 64;

/// The candidates that `choose` and `where` may leave.
pub const CANDIDATES: u64 = 50_000_000;

/// The candidates times the number of variables and `sees` lines. Each cell takes about four bytes.
pub const CELLS: u64 = 250_000_000;

/// The answers and stops that a command holds at one time. A value takes eight bytes, and a stop four.
pub const RESULT_BYTES: u64 = 1_000_000_000;

/// The different values that a player may see, where they lie too far apart to number by a bit set.
pub const SCATTERED_VALUES: usize = 14_000_000;

/// The steps spent on finding the candidates. A step is about one operation on one choice.
pub const ENUMERATION_STEPS: u64 = 2_000_000_000;

/// The steps spent on the dialogue, and again on the values of `ask`.
pub const DIALOGUE_STEPS: u64 = 5_000_000_000;

/// The steps spent on the dialogue of an open puzzle. Each takes longer, and some take memory.
pub const OPEN_DIALOGUE_STEPS: u64 = 1_500_000_000;

/// The `say`s played, counting each round of a `repeat`.
pub const SAYS: usize = 100_000;

/// The values in a sweep.
pub const SWEEP_VALUES: u64 = 100_000;

/// The `say`s played in a worked solution, counting each round of a `repeat`.
pub const WORKED_SAYS: usize = 2_000;

/// The `say` lines of a puzzle that is solved again without each.
pub const NEEDED_SAYS: usize = 200;

/// The choices that a puzzle is invented from.
pub const POOL: u64 = 5_000_000;

/// The choices that an invented puzzle lists.
pub const INVENTED_CHOICES: usize = 1_000;

/// The parts of a file that a puzzle is invented from, times its `say` lines.
pub const INVENTION_PARTS: u64 = 4_000_000;

/// The steps spent on inventing a puzzle.
pub const INVENTION_STEPS: u64 = 2_000_000_000;
