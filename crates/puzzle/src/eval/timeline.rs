//! What has been said and seen so far.
//!
//! Time is counted in *moments*. Moment m is just before the `say` with number m, counted from 0,
//! and after every `sees` that comes before that `say`.

use crate::Line;
use crate::error::Span;
use crate::model::{FormulaId, Typed};

/// A `say`, as it is played.
pub(crate) struct Said {
    pub formula: FormulaId,
    pub span: Span,
    pub line: Line,
    /// Whether it is inside a `repeat` without a count.
    pub may_stop: bool,
}

/// A `sees`, when it is first played.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub player: usize,
    pub values: &'a [Typed],
    pub span: Span,
}

pub(crate) struct Timeline {
    pub says: Vec<Said>,
    /// For each player, each value that they see, after the moment from which they do.
    seen: Vec<Vec<(usize, Typed)>>,
}

impl Timeline {
    pub fn new(players: usize) -> Self {
        Self { says: Vec::new(), seen: vec![Vec::new(); players] }
    }

    pub fn now(&self) -> usize {
        self.says.len()
    }

    pub fn add_sight(&mut self, sight: Sight) {
        let now = self.now();
        self.seen[sight.player].extend(sight.values.iter().map(|&value| (now, value)));
    }

    /// What `player` sees at a `moment`.
    pub fn seen(
        &self,
        player: usize,
        moment: usize,
    ) -> impl ExactSizeIterator<Item = Typed> + Clone {
        let seen = &self.seen[player];
        seen[..seen.partition_point(|&(from, _)| from <= moment)].iter().map(|&(_, value)| value)
    }
}
