//! Every choice that has been met, and how far it has been followed through the dialogue.

use super::interner::Interner;

/// The number of a choice. The candidates come first, in the order of the table.
pub(super) type ChoiceId = u32;

#[derive(Clone, Copy, Default)]
pub(super) struct Life {
    /// It is known to be alive at this moment.
    pub survived: u32,
    /// Whether the `say` of that moment drops it.
    pub is_dropped: bool,
}

pub(super) struct Choices {
    cells: Interner,
    pub lives: Vec<Life>,
    /// The moment since which no choice is known to have been dropped.
    pub latest_drop: usize,
}

impl Choices {
    /// With `room` for so many.
    pub fn new(variables: usize, room: usize) -> Self {
        Self { cells: Interner::new(variables, room), lives: Vec::new(), latest_drop: 0 }
    }

    pub fn id(&mut self, cells: &[i64]) -> ChoiceId {
        let id = self.cells.number(cells);
        self.lives.resize(self.cells.len(), Life::default());
        id
    }

    #[inline]
    pub fn cells(&self, id: ChoiceId) -> &[i64] {
        self.cells.row(id)
    }

    /// Notes the `truth` of the next `say` that a choice has not been tested on.
    pub fn advance(&mut self, id: ChoiceId, truth: bool) {
        let life = &mut self.lives[id as usize];
        debug_assert!(!life.is_dropped);
        if truth {
            life.survived += 1;
        } else {
            life.is_dropped = true;
            self.latest_drop = self.latest_drop.max(life.survived as usize + 1);
        }
    }
}
