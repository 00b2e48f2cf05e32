//! Evaluates terms and formulas a column at a time, so that the tree is walked once for a block of
//! choices.

use std::borrow::Cow;

use super::rows::{self, Rows};
use crate::arithmetic::Op;
use crate::budget::Share;
use crate::cost;
use crate::error::{Fault, Span};
use crate::model::{Arena, Extent, Formula, FormulaId, Term, TermId, Truths};

/// One variable's value in each row.
#[derive(Clone)]
pub(crate) enum Column<'a> {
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

    pub(super) fn gather(&self, block: &[u32]) -> Vec<i64> {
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

/// Works out terms and formulas for the rows of some columns.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub arena: &'a Arena,
    pub columns: &'a [Column<'a>],
    /// For the mentions in those terms, the rows where each is true.
    pub truths: &'a Truths<Rows>,
}

/// Finds those of some rows where a formula holds that speaks of a player or a moment.
type Mentions<'m> = dyn Fn(FormulaId, &Rows) -> Result<Rows, Fault> + 'm;

/// For each mention in an `extent`, those of the `wanted` rows where it is true.
pub(crate) fn truths(
    extent: &Extent,
    wanted: &Rows,
    (budget, span): (&Share, Span),
    mut find: impl FnMut(FormulaId, &Rows) -> Result<Rows, Fault>,
) -> Result<Truths<Rows>, Fault> {
    budget.spend(extent.mentions.len() as u64 * cost::stored_rows(wanted), span)?;
    extent.truths(|mention| find(mention, wanted))
}

impl<'a> Reader<'a> {
    pub fn new(arena: &'a Arena, columns: &'a [Column<'a>]) -> Self {
        const NONE: &Truths<Rows> = &Truths::new();
        Self { arena, columns, truths: NONE }
    }

    pub fn value(self, term: TermId, row: usize) -> Result<i64, Fault> {
        term.value(self.arena, &|index| match self.columns.get(index) {
            Some(column) => column.get(row),
            None => self.truths[&index].contains(row).into(),
        })
    }

    /// The value of `term` in each row of `block`, which is ascending and not empty.
    pub fn values(self, term: TermId, block: &[u32]) -> Result<Vec<i64>, Fault> {
        let row_by_row = || block.iter().map(|&row| self.value(term, row as usize)).collect();
        let (first, rest) = match &self.arena[term] {
            Term::Constant(value) => return Ok(vec![*value; block.len()]),
            Term::Variable(index) => return Ok(self.columns[*index].gather(block)),
            Term::Chain(first, rest) => (*first, rest),
            Term::Truth(_) | Term::Spelling(..) | Term::Loop(_) => return row_by_row(),
        };
        let mut left = self.values(first, block)?;
        for (op, right, _) in rest {
            let right = self.values(*right, block)?;
            // The usual operations get a loop each, with no branch inside.
            let is_exact = match op {
                Op::Add => combine(&mut left, &right, |a, b| Op::Add.apply(a, b)),
                Op::Subtract => combine(&mut left, &right, |a, b| Op::Subtract.apply(a, b)),
                Op::Multiply => combine(&mut left, &right, |a, b| Op::Multiply.apply(a, b)),
                Op::IsPrime => combine(&mut left, &right, |a, _| self.arena.is_prime(a)),
                _ => combine(&mut left, &right, |a, b| op.apply(a, b)),
            };
            if !is_exact {
                // Go again, to find the operands at fault.
                return row_by_row();
            }
        }
        Ok(left)
    }

    /// Visits each of `rows`, ascending, with the value of `term` there.
    #[inline]
    pub fn each_value(
        self,
        term: TermId,
        rows: &Rows,
        mut visit: impl FnMut(usize, i64),
    ) -> Result<(), Fault> {
        rows::each_block(rows, |block| {
            let values = block.iter().zip(self.values(term, block)?);
            values.for_each(|(&row, value)| visit(row as usize, value));
            Ok(())
        })
    }

    /// [`Self::where_true`] for a formula that mentions no player.
    pub fn where_plainly_true(
        self,
        formula: FormulaId,
        wanted: &Rows,
        budget: &Share,
    ) -> Result<Rows, Fault> {
        debug_assert!(formula.extent(self.arena).is_plain());
        self.where_true(formula, wanted, budget, &|_, rows| Ok(rows.clone()))
    }

    /// Those of the `wanted` rows where `formula` holds. Nothing is evaluated for a row that cannot
    /// affect them, so `and` and `or` guard against division by zero.
    pub fn where_true(
        self,
        formula: FormulaId,
        wanted: &Rows,
        budget: &Share,
        mentions: &Mentions,
    ) -> Result<Rows, Fault> {
        let among = |rows: &Rows, part: &FormulaId| self.where_true(*part, rows, budget, mentions);
        match &self.arena[formula] {
            Formula::Compare(left, relation, right) => {
                let (extent, span) = (formula.extent(self.arena), left.span.to(right.span));
                budget.spend(cost::pass(wanted) * extent.cost, span)?;
                let found;
                let mut reader = self;
                if !extent.is_plain() {
                    found = truths(extent, wanted, (budget, span), mentions)?;
                    reader.truths = &found;
                }
                let mut kept = Rows::with_capacity(wanted.len());
                rows::each_block(wanted, |block| {
                    let (left, right) =
                        (reader.values(left.term, block)?, reader.values(right.term, block)?);
                    for ((&row, a), b) in block.iter().zip(left).zip(right) {
                        if relation.holds(a, b) {
                            kept.insert(row as usize);
                        }
                    }
                    Ok::<_, Fault>(())
                })?;
                Ok(kept)
            }
            Formula::Noted(part, _) => among(wanted, part),
            Formula::Not(part) => Ok(rows::without(wanted, &among(wanted, part)?)),
            Formula::All(parts) => {
                parts.iter().try_fold(wanted.clone(), |kept, part| among(&kept, part))
            }
            Formula::Any(parts) => {
                let undecided =
                    |rest: Rows, part| among(&rest, part).map(|r| rows::without(&rest, &r));
                Ok(rows::without(wanted, &parts.iter().try_fold(wanted.clone(), undecided)?))
            }
            Formula::Earlier(..) | Formula::Knows(..) => mentions(formula, wanted),
        }
    }
}

#[inline(always)]
fn combine(left: &mut [i64], right: &[i64], op: impl Fn(i64, i64) -> Option<i64>) -> bool {
    left.iter_mut().zip(right).fold(true, |is_exact, (a, &b)| {
        let result = op(*a, b);
        *a = result.unwrap_or(0);
        is_exact & result.is_some()
    })
}
