//! Lists the choices that satisfy `where`, in ascending order.
//!
//! Variables are chosen one after another, and each condition is tested as soon as its variables
//! are. A range is not walked value by value: it is halved until bounds on the conditions accept or
//! reject a part whole, or the part is short enough to test as a column.

use std::borrow::Cow;

use super::budget::Budget;
use super::columns::Column;
use super::rows::{self, Rows};
use super::truth::Truth;
use crate::arithmetic::Bounds;
use crate::error::Fault;
use crate::limits;
use crate::model::{Condition, Domain, Model};

/// A part of a range up to this long is tested and not halved.
const SHORTEST_HALVED: u64 = 128;

/// The longest run of accepted values that is passed on at once.
const LONGEST_RUN: u64 = 1 << 16;

/// Steps charged for each operation on bounds, and for going into each choice.
const BOUNDS_COST: u64 = 6;
const CHOICE_COST: u64 = 40;

/// A column for each variable, and the number of rows.
pub(super) fn candidates(model: &Model) -> Result<(Vec<Column<'static>>, usize), Fault> {
    let Some(ranges) = ranges(model) else {
        return Ok((vec![Column::Same(0); model.variables.len()], 0));
    };
    // Counting comes first, so that too many are refused before any is stored.
    let most =
        limits::CANDIDATES.min(limits::CELLS / (model.variables.len() + model.sights) as u64);
    let mut count = 0;
    Search::run(model, &ranges, &mut |_, rows| {
        count += rows.count_ones(..);
        if count as u64 <= most {
            return Ok(());
        }
        let span = model.choices[model.choices.len() - 1].span;
        Err(span.fault(
            format!("there are more than {most} candidates"),
            "narrow the ranges, or add a `where`",
        ))
    })?;

    let is_narrow = |&(low, high): &Bounds| i32::try_from(low).and(i32::try_from(high)).is_ok();
    let mut table = Vec::from_iter(ranges.iter().map(|range| match is_narrow(range) {
        true => Column::Narrow(Vec::with_capacity(count)),
        false => Column::Wide(Cow::Owned(Vec::with_capacity(count))),
    }));
    Search::run(model, &ranges, &mut |columns, rows| {
        let count = rows.count_ones(..);
        for (stored, column) in table.iter_mut().zip(columns) {
            match (stored, column) {
                (Column::Narrow(stored), &Column::Same(value)) => {
                    stored.extend(std::iter::repeat_n(value as i32, count))
                }
                (Column::Narrow(stored), &Column::Rising(first)) if count == rows.len() => {
                    stored.extend((0..count).map(|row| (first + row as i64) as i32));
                }
                (Column::Narrow(stored), _) => {
                    rows::each(rows, |row| stored.push(column.get(row) as i32))
                }
                (Column::Wide(stored), _) => {
                    rows::each(rows, |row| stored.to_mut().push(column.get(row)))
                }
                _ => {}
            }
        }
        Ok(())
    })?;
    Ok((table, count))
}

/// Bounds on each variable, or `None` if one can have no value.
fn ranges(model: &Model) -> Option<Vec<Bounds>> {
    let mut ranges = Vec::new();
    for choice in &model.choices {
        match &choice.domain {
            Domain::Range(first, last) => {
                let low = first.bounds(&ranges).map_or(i64::MIN, |(low, _)| low);
                let high = last.bounds(&ranges).map_or(i64::MAX, |(_, high)| high);
                ranges.push((low <= high).then_some((low, high))?);
            }
            Domain::List(columns) => {
                for column in columns.iter() {
                    ranges.push((*column.iter().min()?, *column.iter().max()?));
                }
            }
        }
    }
    Some(ranges)
}

/// Takes some rows of some columns.
type Sink<'s> = dyn FnMut(&[Column], &Rows) -> Result<(), Fault> + 's;

struct Search<'a, 's> {
    model: &'a Model<'a>,
    ranges: &'a [Bounds],
    /// For each choice, the conditions that can first be tested after it.
    due: &'a [Vec<&'a Condition>],
    /// What it costs to bound every condition once.
    bounds_cost: u64,
    /// Single values for the variables chosen so far, and whole ranges for those to come.
    bounds: Vec<Bounds>,
    columns: Vec<Column<'a>>,
    budget: Budget,
    sink: &'a mut Sink<'s>,
}

impl<'a> Search<'a, '_> {
    fn run(model: &Model, ranges: &[Bounds], sink: &mut Sink) -> Result<(), Fault> {
        let mut due = vec![Vec::new(); model.choices.len()];
        for condition in &model.conditions {
            let choices_needed =
                model.choices.partition_point(|choice| choice.first < condition.needs);
            due[choices_needed.saturating_sub(1)].push(condition);
        }
        let bounds_cost =
            BOUNDS_COST * model.conditions.iter().map(|c| c.formula.cost()).sum::<u64>();
        let (bounds, columns) = (ranges.to_vec(), vec![Column::Same(0); ranges.len()]);
        let budget = Budget::for_enumeration();
        Search { model, ranges, due: &due, bounds_cost, bounds, columns, budget, sink }
            .choose(0, None)
    }

    /// Makes the choices from `level` on.
    ///
    /// A condition that fails, say by dividing by zero, is an error only for a candidate that no
    /// other condition rejects. Until that is known, its fault is `pending`.
    fn choose(&mut self, level: usize, pending: Option<&Fault>) -> Result<(), Fault> {
        let choice = &self.model.choices[level];
        match &choice.domain {
            Domain::Range(first, last) => {
                self.budget.spend(CHOICE_COST + first.cost() + last.cost(), choice.span)?;
                let value = |index: usize| self.columns[index].get(0);
                let (low, high) = (first.value(&value)?, last.value(&value)?);
                if low <= high {
                    self.halve(level, (low, high), pending)?;
                }
            }
            Domain::List(columns) => {
                let count = columns[0].len();
                self.budget.spend(CHOICE_COST + count as u64 / 16, choice.span)?;
                let columns =
                    Vec::from_iter(columns.iter().map(|column| Column::Wide(column.into())));
                self.test(level, &columns, count, pending)?;
            }
        }
        self.bounds[choice.first..].copy_from_slice(&self.ranges[choice.first..]);
        Ok(())
    }

    fn halve(
        &mut self,
        level: usize,
        (low, high): Bounds,
        pending: Option<&Fault>,
    ) -> Result<(), Fault> {
        let choice = &self.model.choices[level];
        self.budget.spend(self.bounds_cost + 1, choice.span)?;
        self.bounds[choice.first] = (low, high);
        let mut is_accepted = true;
        for (later, conditions) in self.due[level..].iter().enumerate() {
            for condition in conditions {
                match condition.formula.decide(&self.bounds) {
                    Some(false) => return Ok(()),
                    None if later == 0 => is_accepted = false,
                    _ => {}
                }
            }
        }
        let (span, column) = (high.abs_diff(low), [Column::Rising(low)]);
        let is_last = level + 1 == self.model.choices.len();
        if is_accepted && span < if is_last { LONGEST_RUN } else { SHORTEST_HALVED } {
            self.accept(level, &column, &rows::all(span as usize + 1), pending)
        } else if span < SHORTEST_HALVED {
            self.test(level, &column, span as usize + 1, pending)
        } else {
            let middle = low + (span / 2) as i64;
            self.halve(level, (low, middle), pending)?;
            self.halve(level, (middle + 1, high), pending)
        }
    }

    fn place(&mut self, level: usize, columns: &[Column<'a>]) {
        self.columns[self.model.choices[level].first..][..columns.len()].clone_from_slice(columns);
    }

    /// Tests the conditions due at `level` on `count` rows of its `columns`.
    fn test(
        &mut self,
        level: usize,
        columns: &[Column<'a>],
        count: usize,
        pending: Option<&Fault>,
    ) -> Result<(), Fault> {
        self.place(level, columns);
        if let (rows, None) = self.satisfying(level, rows::all(count))? {
            return self.accept(level, columns, &rows, pending);
        }
        for row in 0..count {
            self.place(level, columns);
            let (rows, fault) = self.satisfying(level, rows::only(row, count))?;
            self.accept(level, columns, &rows, pending.or(fault.as_ref()))?;
        }
        Ok(())
    }

    /// The `rows` that no condition due at `level` rejects, and the first fault among them.
    fn satisfying(&self, level: usize, mut rows: Rows) -> Result<(Rows, Option<Fault>), Fault> {
        let mut first_fault = None;
        for condition in &self.due[level] {
            match Truth::timeless(&self.columns, &self.budget).holds(&condition.formula, &rows) {
                Ok(kept) => rows = kept,
                Err(fault) if self.budget.is_spent() => return Err(fault),
                Err(fault) => {
                    self.budget.spend(10 * CHOICE_COST, condition.statement)?;
                    first_fault.get_or_insert(fault);
                }
            }
        }
        Ok((rows, first_fault))
    }

    fn accept(
        &mut self,
        level: usize,
        columns: &[Column<'a>],
        rows: &Rows,
        pending: Option<&Fault>,
    ) -> Result<(), Fault> {
        if level + 1 == self.model.choices.len() {
            self.place(level, columns);
            return match pending {
                Some(fault) if !rows.is_clear() => Err(fault.clone()),
                _ => (self.sink)(&self.columns, rows),
            };
        }
        for row in rows.ones() {
            for (index, column) in (self.model.choices[level].first..).zip(columns) {
                let value = column.get(row);
                (self.columns[index], self.bounds[index]) = (Column::Same(value), (value, value));
            }
            self.choose(level + 1, pending)?;
        }
        Ok(())
    }
}
