//! Groups the choices that look alike to a player.

use crate::eval::table::{Rows, rows};

/// What a player has seen.
#[derive(Clone)]
pub(super) struct View {
    /// For each row that was alive at the last `sees`, a number below `groups`.
    pub group: Vec<u32>,
    pub groups: usize,
}

impl View {
    /// The view of a player who has seen nothing.
    pub fn blind(rows: usize) -> Self {
        Self { group: vec![0; rows], groups: 1 }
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

    /// Those of the `alive` rows that look like one of the `wanted`.
    pub fn look_alikes(&self, wanted: &Rows, alive: &Rows) -> Rows {
        if wanted == alive {
            return alive.clone();
        }
        let touched = self.touched_by(wanted);
        self.filter(alive, |group| touched[group])
    }
}
