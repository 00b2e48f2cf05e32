//! Lists the different values that some candidates give to what is asked.

use rayon::slice::ParallelSliceMut;

use super::Context;
use super::evaluator::Evaluator;
use super::table::Rows;
use super::table::columns::{self, Reader};
use crate::budget::Task;
use crate::error::Fault;
use crate::model::{FormulaId, Term, Typed};
use crate::{Answers, Whether, limits};

/// Refuses to keep so many more `bytes` about some `rows`, if results would then take too much memory.
pub(crate) fn allow(
    context: Context,
    asked: &[Typed],
    rows: &Rows,
    bytes: u64,
) -> Result<(), Fault> {
    if context.held + bytes <= limits::RESULT_BYTES {
        return Ok(());
    }
    let (count, width) = (rows.count_ones(..), asked.len());
    let beside = if context.held > 0 { ", beside the other results" } else { "" };
    let message =
        format!("{count} candidates remain, too many to list {width} values for each{beside}");
    Err(asked[0].span.fault(message, "`ask` for fewer, or narrow the ranges"))
}

pub(crate) fn list(
    context @ Context { model, budget, .. }: Context,
    asked: &[Typed],
    evaluator: &mut dyn Evaluator,
    rows: &Rows,
) -> Result<Answers, Fault> {
    let (count, width) = (rows.count_ones(..), asked.len());
    allow(context, asked, rows, count as u64 * (width * size_of::<i64>()) as u64)?;
    let mut cells = vec![0; count * width];
    let (budget, now) = (budget.for_task(Task::Answers), evaluator.timeline().now());
    for (column, asked) in asked.iter().enumerate() {
        let extent = asked.term.extent(&model.arena);
        budget.spend(count as u64 * extent.cost, asked.span)?;
        let find = |mention, rows: &Rows| evaluator.where_true(mention, rows, now);
        let truths = &columns::truths(extent, rows, (&budget, asked.span), find)?;
        let reader = Reader { truths, ..evaluator.table().reader(&model.arena) };
        let mut places = cells.iter_mut().skip(column).step_by(width);
        reader.each_value(asked.term, rows, |_, value| {
            places.next().into_iter().for_each(|place| *place = value);
        })?;
    }
    Ok(Answers {
        names: model.names(asked),
        kinds: asked.iter().map(|asked| asked.kind).collect(),
        formulas: asked.iter().map(|a| matches!(model.arena[a.term], Term::Truth(_))).collect(),
        strings: model.strings.clone(),
        cells: sorted_without_repeats(cells, width).into(),
    })
}

/// The first of the `rows` where `formula` is true, and the first where it is false.
pub(crate) fn whether(
    Context { model, .. }: Context,
    formula: FormulaId,
    evaluator: &mut dyn Evaluator,
    rows: &Rows,
) -> Result<Whether, Fault> {
    let true_rows = evaluator.where_true(formula, rows, evaluator.timeline().now())?;
    let candidate = |row| model.values(evaluator.table().cells(row));
    Ok(Whether {
        example: true_rows.minimum().map(candidate),
        counterexample: rows.difference(&true_rows).next().map(candidate),
    })
}

/// `cells` holds one row of `width` after another.
fn sorted_without_repeats(cells: Vec<i64>, width: usize) -> Vec<i64> {
    // Candidates are ascending and differ, so without `ask` this is done already.
    if cells.chunks(width).is_sorted_by(|a, b| a < b) {
        return cells;
    }
    match extremes(&cells, width) {
        Some(extremes) => sort_as_numbers(cells, &extremes),
        None => sort_by_place(&cells, width),
    }
}

/// The least value of each column and how many it spans, if the spans multiply to fit in 64 bits.
fn extremes(cells: &[i64], width: usize) -> Option<Vec<(i64, u64)>> {
    let column = |column: usize| {
        let values = || cells.iter().skip(column).step_by(width);
        let low = *values().min()?;
        Some((low, values().max()?.abs_diff(low).checked_add(1)?))
    };
    let extremes = (0..width).map(column).collect::<Option<Vec<_>>>()?;
    extremes.iter().try_fold(1u64, |product, (_, span)| product.checked_mul(*span))?;
    Some(extremes)
}

/// Reads each row as the digits of one number, since numbers sort many times as fast as rows.
fn sort_as_numbers(mut cells: Vec<i64>, extremes: &[(i64, u64)]) -> Vec<i64> {
    let number = |row: &[i64]| {
        let digits = row.iter().zip(extremes);
        digits.fold(0, |number, (cell, &(low, span))| number * span + cell.abs_diff(low))
    };
    let mut numbers = Vec::from_iter(cells.chunks(extremes.len()).map(number));
    numbers.par_sort_unstable();
    numbers.dedup();
    cells.truncate(numbers.len() * extremes.len());
    for (row, mut number) in cells.chunks_mut(extremes.len()).zip(numbers) {
        for (cell, &(low, span)) in row.iter_mut().zip(extremes).rev() {
            (*cell, number) = (low.wrapping_add_unsigned(number % span), number / span);
        }
    }
    cells.shrink_to_fit();
    cells
}

fn sort_by_place(cells: &[i64], width: usize) -> Vec<i64> {
    let row = |index: &u32| &cells[*index as usize * width..][..width];
    let mut order = Vec::from_iter(0..(cells.len() / width) as u32);
    order.par_sort_unstable_by_key(row);
    order.dedup_by(|a, b| row(a) == row(b));
    let mut sorted = Vec::with_capacity(order.len() * width);
    order.iter().for_each(|index| sorted.extend_from_slice(row(index)));
    sorted
}
