//! Evaluates terms and formulas a column at a time, so that the tree is walked once for a block of
//! choices.

use std::borrow::Cow;

use super::rows::{self, Rows};
use crate::arithmetic::Op;
use crate::error::Fault;
use crate::eval::budget::Budget;
use crate::model::{Formula, Term};

/// One variable's value in each row.
#[derive(Clone)]
pub(in crate::eval) enum Column<'a> {
    /// The same in every row.
    Same(i64),
    /// This in row 0, and one more in each row after.
    Rising(i64),
    /// Half the memory of [`Self::Wide`], where the values allow it.
    Narrow(Vec<i32>),
    Wide(Cow<'a, [i64]>),
}

impl Column<'_> {
    pub fn get(&self, row: usize) -> i64 {
        match self {
            Self::Same(value) => *value,
            Self::Rising(first) => first + row as i64,
            Self::Narrow(values) => values[row].into(),
            Self::Wide(values) => values[row],
        }
    }

    /// Adds to a column that stores its values. They must fit.
    #[inline]
    pub(super) fn extend(&mut self, added: impl Iterator<Item = i64>) {
        match self {
            Self::Narrow(values) => values.extend(added.map(|value| value as i32)),
            Self::Wide(values) => values.to_mut().extend(added),
            Self::Same(_) | Self::Rising(_) => {}
        }
    }

    fn gather(&self, block: &[u32]) -> Vec<i64> {
        let (first, last) = (block[0] as usize, block[block.len() - 1] as usize);
        match self {
            Self::Narrow(values) if last - first < block.len() => {
                values[first..=last].iter().map(|&v| v.into()).collect()
            }
            Self::Narrow(values) => block.iter().map(|&row| values[row as usize].into()).collect(),
            _ => block.iter().map(|&row| self.get(row as usize)).collect(),
        }
    }
}

/// The value of `term` in each row of `block`, which is ascending and not empty.
pub(in crate::eval) fn values(
    term: &Term,
    columns: &[Column],
    block: &[u32],
) -> Result<Vec<i64>, Fault> {
    let row_by_row =
        || block.iter().map(|&row| term.value(&|index| columns[index].get(row as usize))).collect();
    let (first, rest) = match term {
        Term::Constant(value) => return Ok(vec![*value; block.len()]),
        Term::Variable(index) => return Ok(columns[*index].gather(block)),
        Term::Chain(first, rest) => (first, rest),
        Term::Truth(_) | Term::Spelling(_) => return row_by_row(),
    };
    let mut left = values(first, columns, block)?;
    for (op, right, _) in rest {
        let right = values(right, columns, block)?;
        // The usual operations get a loop each, with no branch inside.
        let is_exact = match op {
            Op::Add => combine(&mut left, &right, |a, b| Op::Add.apply(a, b)),
            Op::Subtract => combine(&mut left, &right, |a, b| Op::Subtract.apply(a, b)),
            Op::Multiply => combine(&mut left, &right, |a, b| Op::Multiply.apply(a, b)),
            _ => combine(&mut left, &right, |a, b| op.apply(a, b)),
        };
        if !is_exact {
            // Go again, to find the operands at fault.
            return row_by_row();
        }
    }
    Ok(left)
}

#[inline(always)]
fn combine(left: &mut [i64], right: &[i64], op: impl Fn(i64, i64) -> Option<i64>) -> bool {
    left.iter_mut().zip(right).fold(true, |is_exact, (a, &b)| {
        let result = op(*a, b);
        *a = result.unwrap_or(0);
        is_exact & result.is_some()
    })
}

/// Visits each of `rows`, ascending, with the value of `term` there.
#[inline]
pub(in crate::eval) fn each_value(
    term: &Term,
    columns: &[Column],
    rows: &Rows,
    mut visit: impl FnMut(usize, i64),
) -> Result<(), Fault> {
    rows::each_block(rows, |block| {
        block
            .iter()
            .zip(values(term, columns, block)?)
            .for_each(|(&row, value)| visit(row as usize, value));
        Ok(())
    })
}

/// Those of the `wanted` rows where `formula` holds. Nothing is evaluated for a row that cannot
/// affect them, so `and` and `or` guard against division by zero.
///
/// `in_dialogue` does the same for each part that speaks of a player or an earlier moment.
pub(in crate::eval) fn where_true(
    formula: &Formula,
    columns: &[Column],
    wanted: &Rows,
    budget: &Budget,
    in_dialogue: &dyn Fn(&Formula, &Rows) -> Result<Rows, Fault>,
) -> Result<Rows, Fault> {
    let among = |rows: &Rows, part| where_true(part, columns, rows, budget, in_dialogue);
    match formula {
        Formula::Compare(left, relation, right) => {
            budget.spend(rows::cost(wanted) * formula.extent().cost, left.span.to(right.span))?;
            let mut kept = Rows::with_capacity(wanted.len());
            rows::each_block(wanted, |block| {
                let left = values(&left.term, columns, block)?;
                let right = values(&right.term, columns, block)?;
                for ((&row, a), b) in block.iter().zip(left).zip(right) {
                    if relation.holds(a, b) {
                        kept.insert(row as usize);
                    }
                }
                Ok::<_, Fault>(())
            })?;
            Ok(kept)
        }
        Formula::Fact(part, _) => among(wanted, part),
        Formula::Not(part) => Ok(rows::without(wanted, &among(wanted, part)?)),
        Formula::All(parts) => {
            parts.iter().try_fold(wanted.clone(), |kept, part| among(&kept, part))
        }
        Formula::Any(parts) => {
            let undecided = |rest: Rows, part| among(&rest, part).map(|r| rows::without(&rest, &r));
            Ok(rows::without(wanted, &parts.iter().try_fold(wanted.clone(), undecided)?))
        }
        Formula::Earlier(..) | Formula::Knows(..) => in_dialogue(formula, wanted),
    }
}
