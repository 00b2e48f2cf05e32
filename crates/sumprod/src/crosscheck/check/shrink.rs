//! Step 4: makes a failure small enough to follow by hand.

use std::mem::discriminant;

use super::Scope;
use super::games::{with_bounds, with_unknowns};
use super::plan::Ask;
use crate::Question;
use crate::crosscheck::disagreement::LISTED;
use crate::crosscheck::{Disagreement, Shrinking, drop_runs};

/// This many of the least sizes are tried one by one. A mistake that needs a deep game shows at
/// scattered sizes, which halving jumps over.
const SCANNED_SIZES: usize = 300;

/// The same for counts of `N`s.
const SCANNED_UNKNOWNS: u64 = 20;

/// The most questions that all the attempts together may ask. A failure may need a long run before it.
const MOST_REPLAYED: usize = 1_000_000;

/// Shrinking has run out of time or of attempts.
pub struct GaveUp;

/// Asks a new instance these questions, and gives its first mistake with the questions up to there.
pub type Replay<'a> = &'a dyn Fn(&[Ask]) -> Result<Option<(Disagreement, Vec<Ask>)>, GaveUp>;

/// The smallest mistake of the same kind that can be reached from this one, which the last of `asks` showed.
pub fn shrink(mistake: Disagreement, asks: &[Ask], scope: &Scope, replay: Replay) -> Disagreement {
    let mut shrinker = Shrinker { mistake, asks: asks.to_vec(), scope, replay, replayed: 0 };
    let shrinking = shrinker.run().unwrap_or(Shrinking::GaveUp);
    Disagreement { shrinking: Some(shrinking), ..shrinker.mistake }
}

struct Shrinker<'a> {
    mistake: Disagreement,
    /// What it takes to show the mistake. The last one fails.
    asks: Vec<Ask>,
    scope: &'a Scope,
    replay: Replay<'a>,
    replayed: usize,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<Shrinking, GaveUp> {
        if !self.keep_only_the_latest()? {
            return Ok(Shrinking::NotRepeated);
        }
        loop {
            let before = self.asks.clone();
            self.drop_earlier()?;
            self.move_to_the_start()?;
            self.lower_bounds()?;
            for index in (0..self.asks.len()).rev().take(LISTED) {
                self.lower_unknowns(index)?;
            }
            self.scan_least_sizes()?;
            if self.asks == before {
                return Ok(Shrinking::Finished);
            }
        }
    }

    /// Whether `asks` show a mistake of the same kind. If so, it takes the place of the present one.
    fn adopt(&mut self, asks: &[Ask]) -> Result<bool, GaveUp> {
        self.replayed += asks.len();
        if self.replayed > MOST_REPLAYED {
            return Err(GaveUp);
        }
        let kind =
            |mistake: &Disagreement| (mistake.strategy.clone(), discriminant(&mistake.fault));
        let Some((mistake, asks)) =
            (self.replay)(asks)?.filter(|(new, _)| kind(new) == kind(&self.mistake))
        else {
            return Ok(false);
        };
        self.asks = asks;
        self.mistake = mistake;
        Ok(true)
    }

    /// The same for the present questions after `edit`, which is given the index of each. They have to change,
    /// and to stay in the scope.
    fn adopt_edited(
        &mut self,
        edit: impl Fn(usize, Question) -> Option<Question>,
    ) -> Result<bool, GaveUp> {
        let edited = self.asks.iter().enumerate().map(|(index, ask)| {
            let question = edit(index, ask.question).filter(|q| self.scope.contains(q))?;
            Some(Ask { question, ..*ask })
        });
        match edited.collect::<Option<Vec<Ask>>>() {
            Some(asks) if asks != self.asks => self.adopt(&asks),
            Some(_) | None => Ok(false),
        }
    }

    /// Tries the last question alone, then the last two, the last four and so on. Says whether any of these
    /// repeats the mistake.
    fn keep_only_the_latest(&mut self) -> Result<bool, GaveUp> {
        let all = self.asks.clone();
        let mut length = 1;
        while length < all.len() {
            if self.adopt(&all[all.len() - length..])? {
                return Ok(true);
            }
            length *= 2;
        }
        self.adopt(&all)
    }

    fn drop_earlier(&mut self) -> Result<(), GaveUp> {
        let mut earlier = self.asks.clone();
        let last = earlier.split_off(earlier.len() - 1);
        drop_runs(earlier, |rest| self.adopt(&[rest, &last].concat()))
    }

    /// Tries games of the same width from 0, and then from 1.
    fn move_to_the_start(&mut self) -> Result<(), GaveUp> {
        for start in [0, 1] {
            let distance = self.mistake.question.game().min().saturating_sub(start);
            if self.adopt_edited(|_, question| moved_down(question, distance))? {
                break;
            }
        }
        Ok(())
    }

    /// Lowers the upper bounds, and then moves the games down as a whole, in steps that halve.
    /// Neighbouring games stay neighbours.
    fn lower_bounds(&mut self) -> Result<(), GaveUp> {
        for edit in [smaller, moved_down] {
            for bit in (0..u32::BITS).rev() {
                self.adopt_edited(|_, question| edit(question, 1 << bit))?;
            }
        }
        Ok(())
    }

    fn lower_unknowns(&mut self, index: usize) -> Result<(), GaveUp> {
        let Some(old) = self.asks.get(index).map(|ask| ask.question.unknowns()) else {
            return Ok(());
        };
        let halved = (1..u64::BITS).map(|bits| old - (old >> bits));
        for new in (0..SCANNED_UNKNOWNS).chain(halved).filter(|&new| new < old) {
            let edit = |i, question| {
                if i == index { with_unknowns(question, new) } else { Some(question) }
            };
            if self.adopt_edited(edit)? {
                break;
            }
        }
        Ok(())
    }

    fn scan_least_sizes(&mut self) -> Result<(), GaveUp> {
        let game = self.mistake.question.game();
        let above_least = game.max().map_or(game.min(), |max| max - game.min());
        for step in (1..=above_least).rev().take(SCANNED_SIZES) {
            if self.adopt_edited(|_, question| smaller(question, step))? {
                break;
            }
        }
        Ok(())
    }
}

/// `question` with `step` taken from its upper bound, or without one from its lower bound.
fn smaller(question: Question, step: u32) -> Option<Question> {
    match question.game().max() {
        Some(max) => with_bounds(question, question.game().min(), Some(max.checked_sub(step)?)),
        None => moved_down(question, step),
    }
}

/// `question` with `step` taken from both bounds.
fn moved_down(question: Question, step: u32) -> Option<Question> {
    let game = question.game();
    with_bounds(question, game.min().checked_sub(step)?, game.max().map(|max| max - step))
}
