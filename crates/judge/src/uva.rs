//! UVa 1657, also POJ 1900 and Baekjoon 7403.
//!
//! The input `N M` asks for every pair of different numbers up to N with which the players say
//! "I don't know" M times, the sum player first, and then one of them knows. A variant has
//! other [`Rules`](crate::Rules).

use sumprod::Pair;
use sumprod::contest::ContestForm;
use sumprod::crosscheck::Difference;

use crate::format::{Format, Traps};
use crate::rejection::{Judged, Rejection};
use crate::value::Value;
use crate::words::{self, Words};
use crate::{Case, InputError, Problem, Reply};

pub(crate) static FORMAT: Format = Format {
    name: "uva",
    values: &["N", "M"],
    size_name: "N, the upper bound",
    form: ContestForm::Uva,
    samples: &[(10, None, 4)],
    cases_per_test: 10,
    promises_a_solution: false,
    read,
    size: |game| game.max().expect("every input gives an upper bound"),
    write: |case, f| write!(f, "{} {}", case.size(), case.question().unknowns()),
    reply: Reply::All,
    judge,
    traps: |_, _| Ok(Traps::default()),
};

/// How many pairs past the right count are read, to show as extra.
const MOST_EXTRA: u64 = 100_000;

fn read(problem: &Problem, values: &[Value]) -> Result<Case, InputError> {
    let (n, m) = (&values[0], &values[1]);
    if m.follows_bare_comma && m.text.len() == 3 && m.text.starts_with('0') {
        let advice = "write N and M without thousands separators";
        return Err(n.bad(format!("`{},{}` looks like one number; {advice}", n.text, m.text)));
    }
    let size = problem.read_size(n)?;
    let unknowns = m.number("M", 0..=u64::MAX)?;
    problem
        .case(size, problem.rules().openers()[0], unknowns)
        .map_err(|error| n.bad(error.to_string()))
}

/// An answer is a count and then that many pairs. No statement orders the pairs, or the two numbers
/// of one.
fn judge(fitting: &[Pair], is_last: bool, words: &mut Words) -> Judged {
    let (count, right) = (words::integer(words.next(), "the count")?, fitting.len() as u64);
    // After a wrong count, all that is left of the last answer can still be read as pairs.
    let to_read = if is_last && count != right.into() { i128::MAX } else { count };
    let (mut given, mut is_cut_short) = (Vec::new(), false);
    let listing = (0..to_read.min((right + MOST_EXTRA).into())).try_for_each(|_| {
        if let Some(pair) = words.plain_pair() {
            given.push(pair);
            return Ok(());
        }
        let (x, y) = (words.next(), words.next());
        is_cut_short = y.is_none();
        words::two_numbers(x, y).map(|(x, y)| given.push(Pair::new(x, y)))
    });
    let difference = Difference::between(fitting, &given);
    if count != right.into() {
        // Pairs that were never reached are not missing.
        let difference =
            if listing.is_ok() || is_cut_short { difference } else { Difference::default() };
        let cause = format!("the count is {count}, but should be {right}");
        return Err(Rejection::wrong(cause, difference));
    }
    listing?;
    let cause = match difference.repeated.first() {
        Some(pair) => format!("{pair} is listed twice"),
        None if difference.is_empty() => return Ok(()),
        None => "the count is right, but the pairs are not".to_owned(),
    };
    Err(Rejection::wrong(cause, difference))
}
