//! What each piece of work is charged, in steps.
//!
//! These prices and the [`limits`](crate::limits) decide which puzzles are refused, so raising one
//! can turn a user's file into an error. The test of the stored files guards against that. Work
//! that keeps memory is charged about a step for each byte.

use fixedbitset::FixedBitSet;

use crate::arithmetic::Op;

pub(crate) fn operation(op: Op) -> u64 {
    match op {
        Op::Add | Op::Subtract | Op::Multiply | Op::Min | Op::Max | Op::Abs => 1,
        Op::Divide | Op::Remainder | Op::Power => 3,
        Op::Isqrt | Op::IsSquare | Op::DigitSum | Op::Digit => 8,
        Op::Gcd => 30,
        Op::IsPrime => 80,
    }
}

/// What `prime` costs on top of that, for an odd `number` of over 32 bits. Nearly any composite fails the
/// first round of the test, and a prime takes more rounds the larger it is.
pub(crate) fn large_prime_test(number: i64, is_prime: bool) -> u64 {
    let bits = number.checked_ilog2().map_or(0, |log| u64::from(log) + 1);
    if bits <= 32 || number % 2 == 0 {
        return 0;
    }
    let rounds = if is_prime { (bits - 28) / 2 } else { 1 };
    2 * bits * rounds
}

/// Checking a file again, for each part of its model.
pub(crate) const CHECKED_PART: u64 = 200;

/// A term that is worked out a choice at a time, and not a column at a time.
pub(crate) const ROW_BY_ROW: u64 = 8;
/// Passing over a `sees` that has been played.
pub(crate) const SKIPPED_SEES: u64 = 8;

// Listing choices.
pub(crate) const CHOICE: u64 = 40;
pub(crate) const FAILED_CONDITION: u64 = 400;
pub(crate) const LISTED_VALUES_PER_STEP: u64 = 16;

// Playing in bulk.
pub(crate) const PASSES_TO_KNOW: u64 = 4;
pub(crate) const PASSES_TO_SEE: u64 = 2;
pub(crate) const PASSES_TO_HASH: u64 = 30;
pub(crate) const GROUPS_PER_STEP: u64 = 8;

/// One pass over some `rows`.
pub(crate) fn pass(rows: &FixedBitSet) -> u64 {
    (rows.count_ones(..) + rows.len() / 64) as u64 + 32
}

/// A pass that works out a term of this `cost`, and uses its value.
pub(crate) fn pass_with(rows: &FixedBitSet, cost: u64) -> u64 {
    pass(rows) * (cost + 2)
}

/// Keeping a set of rows, of which a formula may need thousands at once.
pub(crate) fn stored_rows(rows: &FixedBitSet) -> u64 {
    rows.len() as u64 / 2
}

// Playing on demand.
pub(crate) const POLYNOMIAL: u64 = 200;
pub(crate) const VISIT: u64 = 1;
pub(crate) const VIEW_LOOKUP: u64 = 20;
pub(crate) const NEW_VIEW: u64 = 16;
pub(crate) const MEMBER: u64 = 4;
pub(crate) const NEW_MEMBER: u64 = 8;
pub(crate) const REMEMBERED_KNOWLEDGE: u64 = 60;

/// Keeping a row of `width` values in a hash table.
pub(crate) fn stored_row(width: usize) -> u64 {
    16 + 12 * width as u64
}

/// Keeping a choice, and how far it has been followed.
pub(crate) fn stored_choice(variables: usize) -> u64 {
    stored_row(variables) + 16
}

// Each of these multiplies the cost of the terms or formulas that are worked on.
pub(crate) const EVALUATING: u64 = 2;
pub(crate) const SOLVING: u64 = 2;
pub(crate) const BOUNDING: u64 = 6;
pub(crate) const NARROWING: u64 = 30;
pub(crate) const CONSTRAINING: u64 = 200;
