//! Takes the choices that are found: first to count them, and then to store them.

use std::borrow::Cow;

use super::columns::Column;
use super::rows::{self, Rows};
use crate::interval::Interval;

pub(super) struct Sink {
    pub count: u64,
    /// There are none while it only counts.
    pub columns: Vec<Column<'static>>,
}

impl Sink {
    pub fn counting() -> Self {
        Self { count: 0, columns: Vec::new() }
    }

    /// For `count` choices whose variables lie within `ranges`.
    pub fn storing(ranges: &[Interval], count: usize) -> Self {
        let column =
            |range: &Interval| match i32::try_from(range.low).and(i32::try_from(range.high)) {
                Ok(_) => Column::Narrow(Vec::with_capacity(count)),
                Err(_) => Column::Wide(Cow::Owned(Vec::with_capacity(count))),
            };
        Self { count: 0, columns: ranges.iter().map(column).collect() }
    }

    /// Adds some `rows` of some `columns`.
    pub fn add_rows(&mut self, columns: &[Column], rows: &Rows) {
        let count = rows.count_ones(..);
        self.count += count as u64;
        for (stored, column) in self.columns.iter_mut().zip(columns) {
            match *column {
                Column::Same(value) => stored.extend(std::iter::repeat_n(value, count)),
                Column::Rising(first) if count == rows.len() => {
                    stored.extend((0..count).map(|row| first + row as i64));
                }
                _ => rows::each(rows, |row| stored.extend([column.get(row)].into_iter())),
            }
        }
    }

    /// Adds the choices that begin with `others`, and end in each value from `low` to `high`.
    #[inline]
    pub fn add_run(&mut self, others: &[i64], (low, high): (i64, i64)) {
        let count = high.abs_diff(low).saturating_add(1);
        self.count = self.count.saturating_add(count);
        if let Some((last, columns)) = self.columns.split_last_mut() {
            for (stored, &value) in columns.iter_mut().zip(others) {
                stored.extend(std::iter::repeat_n(value, count as usize));
            }
            last.extend(low..=high);
        }
    }
}
