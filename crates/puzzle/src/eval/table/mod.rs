//! Choices, listed in ascending order.
//!
//! A `space` says which choices are wanted, and `enumerate` finds them. They are kept as `columns`,
//! one for each variable, and a set of them is a bit set of `rows`.

pub(crate) mod columns;
mod enumerate;
pub(crate) mod rows;
mod sink;
mod space;

use self::columns::{Column, Reader};
pub(crate) use self::rows::Rows;
pub(crate) use self::space::Space;
use crate::model::Arena;

pub(crate) struct Table {
    pub columns: Vec<Column<'static>>,
    pub count: usize,
}

impl Table {
    pub fn of_one(cells: &[i64]) -> Self {
        Self { columns: cells.iter().map(|&cell| Column::Same(cell)).collect(), count: 1 }
    }

    /// Some of its `rows`, which must ascend.
    pub fn part(&self, rows: &[u32]) -> Self {
        let column = |all: &Column| Column::Wide(all.gather(rows).into());
        Self { columns: self.columns.iter().map(column).collect(), count: rows.len() }
    }

    pub fn reader<'a>(&'a self, arena: &'a Arena) -> Reader<'a> {
        Reader::new(arena, &self.columns)
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = i64> {
        self.columns.iter().map(move |column| column.get(row))
    }

    /// The row of a choice that is in the table.
    pub fn row_of(&self, cells: &[i64]) -> usize {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            let is_before = self.cells(middle).lt(cells.iter().copied());
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        low
    }

    /// The rows that are in `part` too, which has no others.
    pub fn rows_of(&self, part: &Self) -> Rows {
        let (mut rows, mut next) = (Rows::with_capacity(self.count), 0);
        for row in 0..self.count {
            if next < part.count && self.cells(row).eq(part.cells(next)) {
                rows.insert(row);
                next += 1;
            }
        }
        rows
    }
}
