//! Which rows were alive at which moment.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::eval::table::{Rows, rows};

pub(super) struct History {
    first: Rc<Rows>,
    /// The latest moments, of which the last is `now`.
    latest: VecDeque<Rc<Rows>>,
    /// How many of those are kept.
    kept: usize,
    now: usize,
    latest_change: usize,
    /// For each row, the last moment at which it was alive. It is empty unless all is remembered.
    last_moments: Vec<u32>,
}

impl History {
    /// For formulas that look back over at most `memory` statements.
    pub fn new(count: usize, memory: usize) -> Self {
        let first = Rc::new(rows::all(count));
        // The present, the moment of the latest `say`, and those that it looked back to.
        let (latest, kept) = ([first.clone()].into(), memory + 2);
        Self { first, latest, kept, now: 0, latest_change: 0, last_moments: Vec::new() }
    }

    pub fn remember_all(&mut self) {
        self.last_moments = vec![u32::MAX; self.first.len()];
    }

    /// The moment since which no row has been dropped.
    pub fn latest_change(&self) -> usize {
        self.latest_change
    }

    /// The number of the `say` that dropped `row`. All must be remembered.
    pub fn dropped_by(&self, row: usize) -> usize {
        self.last_moments[row] as usize
    }

    /// The steps that [`Self::at`] takes.
    pub fn cost_at(&self, moment: usize) -> u64 {
        if moment == 0 || self.now - moment < self.kept { 0 } else { self.first.len() as u64 }
    }

    /// The rows alive at the first moment, at one of the latest, or at any if all is remembered.
    pub fn at(&self, moment: usize) -> Rc<Rows> {
        match self.latest.iter().nth_back(self.now - moment) {
            Some(alive) => alive.clone(),
            None if moment == 0 => self.first.clone(),
            None => rows::filter(&self.first, |row| self.dropped_by(row) >= moment).into(),
        }
    }

    /// Goes on to the next moment.
    pub fn push(&mut self, alive: Rows) {
        let before = self.at(self.now);
        if alive != *before {
            self.latest_change = self.now + 1;
            if !self.last_moments.is_empty() {
                let dropped = rows::without(&before, &alive);
                rows::each(&dropped, |row| self.last_moments[row] = self.now as u32);
            }
        }
        if self.latest.len() == self.kept {
            self.latest.pop_front();
        }
        self.latest.push_back(alive.into());
        self.now += 1;
    }
}
