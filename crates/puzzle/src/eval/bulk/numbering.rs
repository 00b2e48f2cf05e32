//! Three ways to number the groups of a view, once one more value splits them.
//!
//! A row's *key* is its old group together with the new value. Keys that lie close together serve
//! as they are. Thinner ones are ranked through a bit set, and scattered ones go through a hash map.

use hashbrown::HashMap;

use super::views::Views;
use crate::budget::Share;
use crate::cost;
use crate::error::Fault;
use crate::eval::table::columns::Reader;
use crate::eval::table::{Rows, rows};
use crate::limits::SCATTERED_VALUES;
use crate::model::Typed;

/// Keys are numbered through a bit set if it has at most this many bits for each row.
const MOST_BITS_PER_ROW: u128 = 64;

/// A value that is seen in some rows.
pub(super) struct Split<'s> {
    pub value: &'s Typed,
    pub reader: Reader<'s>,
    pub alive: &'s Rows,
    pub budget: &'s Share,
}

impl Split<'_> {
    /// Splits the groups of the rows that are alive by the value.
    pub fn renumber(&self, view: &mut Views) -> Result<(), Fault> {
        let pass = cost::pass(self.alive);
        let seeing = cost::pass_with(self.alive, self.value.term.extent(self.reader.arena).cost);
        self.budget.spend(cost::PASSES_TO_SEE * seeing, self.value.span)?;
        let (low, high) = self.extremes()?;
        let width = u128::from(high.abs_diff(low)) + 1;
        let keys = width * view.groups as u128;
        if keys > (MOST_BITS_PER_ROW * u128::from(pass)).min(u32::MAX.into()) {
            self.budget.spend(pass * cost::PASSES_TO_HASH, self.value.span)?;
            return self.number_by_hash(view);
        }
        let occurring = self.number_by_key(view, low, width as u64)?;
        let count: u64 = occurring.iter().map(|word| u64::from(word.count_ones())).sum();
        if 2 * u128::from(count) < keys {
            self.number_by_rank(view, &occurring);
        }
        Ok(())
    }

    fn extremes(&self) -> Result<(i64, i64), Fault> {
        let mut extremes = (i64::MAX, i64::MIN);
        rows::each_block(self.alive, |block| {
            let values = self.reader.values(self.value.term, block)?;
            extremes = values.iter().fold(extremes, |(low, high), &v| (low.min(v), high.max(v)));
            Ok::<_, Fault>(())
        })?;
        Ok(extremes)
    }

    /// Makes each row's key its group, for `width` values from `low` on. Returns a bit for each key,
    /// which says whether it occurs.
    fn number_by_key(&self, view: &mut Views, low: i64, width: u64) -> Result<Vec<u64>, Fault> {
        let (is_first, group) = (view.groups == 1, view.group.as_mut_slice());
        view.groups *= width as usize;
        let mut occurring = vec![0u64; view.groups.div_ceil(64)];
        self.reader.each_value(self.value.term, self.alive, |row, value| {
            // Reading fresh zeroed memory before writing it would fault each page in twice.
            let old = if is_first { 0 } else { u64::from(group[row]) };
            let key = (old * width + value.abs_diff(low)) as usize;
            group[row] = key as u32;
            occurring[key / 64] |= 1 << (key % 64);
        })?;
        Ok(occurring)
    }

    /// Replaces each key by its rank among those `occurring`.
    fn number_by_rank(&self, view: &mut Views, occurring: &[u64]) {
        let mut so_far = 0;
        let before_word = Vec::from_iter(occurring.iter().map(|word| {
            so_far += word.count_ones();
            so_far - word.count_ones()
        }));
        let group = view.group.as_mut_slice();
        rows::each(self.alive, |row| {
            let (word, bit) = (group[row] as usize / 64, group[row] % 64);
            group[row] = before_word[word] + (occurring[word] & ((1 << bit) - 1)).count_ones();
        });
        view.groups = (so_far as usize).max(1);
    }

    /// Numbers the keys in the order met.
    fn number_by_hash(&self, view: &mut Views) -> Result<(), Fault> {
        let mut numbers: HashMap<(u32, i64), u32> = HashMap::new();
        rows::each_block(self.alive, |block| {
            let values = self.reader.values(self.value.term, block)?;
            for (&row, seen) in block.iter().zip(values) {
                let (next, group) = (numbers.len() as u32, &mut view.group[row as usize]);
                *group = *numbers.entry((*group, seen)).or_insert(next);
            }
            if numbers.len() <= SCATTERED_VALUES {
                return Ok(());
            }
            let message =
                format!("this takes more than {SCATTERED_VALUES} widely scattered values");
            Err(self.value.span.fault(message, "narrow the ranges").past_limit())
        })?;
        view.groups = numbers.len().max(1);
        Ok(())
    }
}
