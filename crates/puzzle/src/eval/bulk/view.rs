//! Groups the candidates that look alike to a player.

use hashbrown::HashMap;

use super::budget::Budget;
use super::columns::{self, Column};
use super::rows::{self, Rows};
use crate::error::Fault;
use crate::limits::SCATTERED_VALUES;
use crate::model::Typed;

/// Keys are numbered through a bit set if it has at most this many bits for each row.
const MOST_BITS_PER_ROW: u128 = 64;

/// What a player has seen.
#[derive(Clone)]
pub(super) struct View<'a> {
    pub seen: Vec<&'a Typed>,
    /// For each row that was alive at the last `sees`, a number below `groups`.
    pub group: Vec<u32>,
    pub groups: usize,
}

impl<'a> View<'a> {
    /// The view of a player who has seen nothing.
    pub fn blind(rows: usize) -> Self {
        Self { seen: Vec::new(), group: vec![0; rows], groups: 1 }
    }

    /// Splits the groups of the `alive` rows by one more value.
    pub fn see(
        &mut self,
        value: &'a Typed,
        columns: &[Column],
        alive: &Rows,
        budget: &Budget,
    ) -> Result<(), Fault> {
        let (term, pass) = (&value.term, rows::cost(alive));
        budget.spend(pass * 2 * (term.cost() + 2), value.span)?;
        self.seen.push(value);
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        rows::each_block(alive, |block| {
            let values = columns::values(term, columns, block)?;
            (low, high) =
                values.iter().fold((low, high), |(low, high), &v| (low.min(v), high.max(v)));
            Ok::<_, Fault>(())
        })?;
        let width = u128::from(high.abs_diff(low)) + 1;
        let keys = width * self.groups as u128;
        let group = self.group.as_mut_slice();

        if keys > (MOST_BITS_PER_ROW * u128::from(pass)).min(u32::MAX.into()) {
            budget.spend(pass * 30, value.span)?;
            let mut numbers: HashMap<(u32, i64), u32> = HashMap::new();
            rows::each_block(alive, |block| {
                for (&row, seen) in block.iter().zip(columns::values(term, columns, block)?) {
                    let (next, group) = (numbers.len() as u32, &mut group[row as usize]);
                    *group = *numbers.entry((*group, seen)).or_insert(next);
                }
                if numbers.len() <= SCATTERED_VALUES {
                    return Ok(());
                }
                let message =
                    format!("this takes more than {SCATTERED_VALUES} widely scattered values");
                Err(value.span.fault(message, "narrow the ranges"))
            })?;
            self.groups = numbers.len().max(1);
            return Ok(());
        }

        // A group's number is the rank of its key among the keys that occur.
        let mut occurs = vec![0u64; (keys as usize).div_ceil(64)];
        let is_first = self.groups == 1;
        columns::each_value(term, columns, alive, |row, value| {
            // Reading fresh zeroed memory before writing it would fault each page in twice.
            let old = if is_first { 0 } else { u64::from(group[row]) };
            let key = (old * width as u64 + value.abs_diff(low)) as usize;
            group[row] = key as u32;
            occurs[key / 64] |= 1 << (key % 64);
        })?;
        let mut groups = 0;
        let ranks = Vec::from_iter(occurs.iter().map(|word| {
            groups += word.count_ones();
            groups - word.count_ones()
        }));
        if 2 * u128::from(groups) >= keys {
            // The keys are dense enough to serve as they are.
            self.groups = keys as usize;
            return Ok(());
        }
        rows::each(alive, |row| {
            let key = group[row] as usize;
            group[row] =
                ranks[key / 64] + (occurs[key / 64] & ((1 << (key % 64)) - 1)).count_ones();
        });
        self.groups = (groups as usize).max(1);
        Ok(())
    }

    /// For each group, whether it has one of these `rows`.
    pub fn touched_by(&self, rows: &Rows) -> Vec<bool> {
        let mut touched = vec![false; self.groups];
        rows::each(rows, |row| touched[self.group[row] as usize] = true);
        touched
    }

    /// Those of `rows` whose group passes `test`.
    #[inline]
    pub fn filter(&self, rows: &Rows, test: impl Fn(usize) -> bool) -> Rows {
        rows::filter(rows, |row| test(self.group[row] as usize))
    }
}
