//! Evaluates terms a column at a time, so that the tree is walked once for a block of candidates.

use std::borrow::Cow;

use super::rows::{self, Rows};
use crate::arithmetic::Op;
use crate::error::Fault;
use crate::model::Term;

/// One variable's value in each row.
#[derive(Clone)]
pub(super) enum Column<'a> {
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
pub(super) fn values(term: &Term, columns: &[Column], block: &[u32]) -> Result<Vec<i64>, Fault> {
    let (first, rest) = match term {
        Term::Constant(value) => return Ok(vec![*value; block.len()]),
        Term::Variable(index) => return Ok(columns[*index].gather(block)),
        Term::Chain(first, rest) => (first, rest),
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
            // Go again row by row, to find the operands at fault.
            return block
                .iter()
                .map(|&row| term.value(&|index| columns[index].get(row as usize)))
                .collect();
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
pub(super) fn each_value(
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
