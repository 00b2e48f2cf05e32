//! The sizes at which one method gives way to another. They change the speed, and never an answer.

use sumprod_core::{Error, Game, Pair, Playout, Progress, Question, Session, Strategy};

use crate::Bitset;
use crate::elimination::Elimination;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// With fewer products, as in the contests, rows are only a few words long and masks do not pay.
    pub fewest_products: u64,
    /// Past this step, setting single bits is quicker than a mask.
    pub largest_masked: u64,
    /// A mask repeats until it has at least this many words, so that vectors get a long run.
    pub shortest_mask: u64,
    /// With fewer rows, starting threads costs more than it saves.
    pub fewest_parallel_rows: usize,
}

impl Tuning {
    /// That of [`Bitset`].
    pub const FASTEST: Self = Self {
        fewest_products: 1 << 16,
        largest_masked: 256,
        shortest_mask: 128,
        fewest_parallel_rows: 1_000,
    };

    const SCALED_DOWN: Self =
        Self { fewest_products: 8, largest_masked: 5, shortest_mask: 1, fewest_parallel_rows: 100 };
}

/// A [`Bitset`] that plays small games by the methods for large ones. Tests and fuzzing run both.
#[derive(Clone, Copy, Debug)]
pub struct ScaledDown;

impl Strategy for ScaledDown {
    fn name(&self) -> &str {
        "scaled-down bitset"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        Session::new(self).solve(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Bitset.accepts(question)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(Elimination::new(*game, Tuning::SCALED_DOWN)))
    }

    fn quick_count(&self, question: &Question, progress: &Progress) -> Option<u64> {
        crate::quick_count(question, Tuning::SCALED_DOWN, progress)
    }
}
