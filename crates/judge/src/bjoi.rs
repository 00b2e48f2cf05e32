//! BJOI2018, also Luogu P4459.
//!
//! The input `s Alice|Bob t` asks for the least pair from s up, with no upper bound, with which the
//! players say "I don't know" t times, the named one first, and then both know. A variant has other
//! [`Rules`](crate::Rules).

use sumprod::contest::ContestForm;
use sumprod::crosscheck::Difference;
use sumprod::{Ending, Error, Pair, Player, Question, Solver};

use crate::format::{Format, Traps};
use crate::rejection::{Judged, Rejection};
use crate::value::{Value, quoted};
use crate::words::{self, Words};
use crate::{Case, InputError, Problem, Reply};

pub(crate) static FORMAT: Format = Format {
    name: "bjoi",
    values: &["s", "Alice|Bob", "t"],
    size_name: "s, the lower bound",
    form: ContestForm::Bjoi,
    samples: &[(5, Some(Player::Sum), 2), (2, Some(Player::Product), 3)],
    cases_per_test: 1,
    promises_a_solution: true,
    read,
    size: |game| game.min(),
    write: |case, f| {
        write!(f, "{} {} {}", case.size(), case.first_name(), case.question().unknowns())
    },
    reply: |pairs| Reply::Least(least(pairs)),
    judge: |fitting, _, words| judge(fitting, words),
    traps,
};

pub(crate) fn name_of(player: Player) -> &'static str {
    match player {
        Player::Product => "Alice",
        Player::Sum => "Bob",
    }
}

/// The pair with the least sum, and then the least m.
fn least(pairs: impl Iterator<Item = Pair>) -> Option<Pair> {
    pairs.min_by_key(|pair| (pair.sum(), pair.x()))
}

fn read(problem: &Problem, values: &[Value]) -> Result<Case, InputError> {
    let (s, name, t) = (&values[0], &values[1], &values[2]);
    let size = problem.read_size(s)?;
    let mut players = problem.rules().openers().iter().copied();
    let first = players.find(|&player| name_of(player).eq_ignore_ascii_case(&name.text));
    let first = first.ok_or_else(|| {
        name.bad(format!("unknown name {}; expected Alice or Bob", quoted(&name.text)))
    })?;
    let unknowns = t.number("t", problem.least_unknowns()..=u64::MAX)?;
    problem.case(size, first, unknowns).map_err(|error| s.bad(error.to_string()))
}

/// An answer is `m n` with m ≤ n, or `none`.
fn judge(fitting: &[Pair], words: &mut Words) -> Judged {
    let least = least(fitting.iter().copied());
    let given = match words.next() {
        Some(word) if word.eq_ignore_ascii_case("none") => None,
        first => match words::two_numbers(first, words.next())? {
            (m, n) if m <= n => Some(Pair::new(m, n)),
            (m, n) => {
                let cause = format!("`{m} {n}` should have its smaller number first");
                return Err(Rejection::wrong(cause, Difference::default()));
            }
        },
    };
    let cause = match (given, least) {
        _ if given == least => return Ok(()),
        (None, _) => "the output says `none`, but a pair fits".to_owned(),
        (Some(given), None) => format!("{given} does not fit the dialogue, and no pair does"),
        (Some(given), Some(least)) if fitting.contains(&given) => {
            let by = if least.sum() < given.sum() {
                "a smaller sum"
            } else {
                "the same sum and a smaller m"
            };
            format!("{given} fits the dialogue but is not the least: {least} has {by}")
        }
        (Some(given), _) => format!("{given} does not fit the dialogue"),
    };
    Err(Rejection::wrong(cause, Difference::between(least.as_slice(), given.as_slice())))
}

fn traps(case: &Case, solver: &mut Solver) -> Result<Traps, Error> {
    let question = case.question();
    let fitting = solver.answer(&question)?.into_vec()?;
    let Some(answer) = least(fitting.iter().copied()) else { return Ok(Traps::default()) };
    let first_know = Question::from_parts(question.game(), question.unknowns(), Ending::Y)?;

    let has_equal_numbers = answer.x() == answer.y();
    let another_has_a_smaller_m = fitting[0] != answer;
    let another_has_the_same_sum = fitting.iter().any(|&p| p != answer && p.sum() == answer.sum());
    let the_second_know_matters = least(solver.answer(&first_know)?) != Some(answer);
    let are_set = vec![
        has_equal_numbers,
        another_has_a_smaller_m,
        another_has_the_same_sum,
        the_second_know_matters,
    ];
    Ok(Traps { are_set, largest_number: Some(answer.y()) })
}
