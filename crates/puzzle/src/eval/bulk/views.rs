//! Sorts the choices into the views of a player.

use crate::eval::table::{Rows, rows};

/// All the views of one player, each as a numbered group of rows.
#[derive(Clone)]
pub(super) struct Views {
    /// For each row that was alive at the last `sees`, a number below `groups`.
    pub group: Vec<u32>,
    pub groups: usize,
}

impl Views {
    /// Those of a player who has seen nothing, which are just one.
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

    /// Those of the `alive` rows that share a view with one of the `wanted`.
    pub fn members(&self, wanted: &Rows, alive: &Rows) -> Rows {
        if wanted == alive {
            return alive.clone();
        }
        let touched = self.touched_by(wanted);
        self.filter(alive, |group| touched[group])
    }
}
