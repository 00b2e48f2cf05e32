//! Lets tests reach the methods for large games with games that are small enough to check.

use sumprod_core::{Error, Game, Pair, Playout, Progress, Question, Session, Strategy};

use crate::Bitset;
use crate::elimination::Elimination;
use crate::tuning::Tuning;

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
