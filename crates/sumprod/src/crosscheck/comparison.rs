//! The one loop that puts a question to several strategies and compares what they say.

use std::fmt;
use std::time::Duration;

use super::guarded::{CheckedAnswer, GuardedStrategy, Keep};
use super::{Difference, Disagreement, Fault, Tally, threads};
use crate::{Pair, Progress, Question, Strategy};

/// Checks that all of the `strategies` that accept `question` answer it alike, and returns how many
/// those are. The first of them is the reference. **With fewer than two, nothing was compared**, so
/// a test should assert the number.
///
/// A strategy that has a [`Playout`](crate::Playout) answers through `solve` once, and through the
/// playout twice. All of this runs on a thread with a large stack.
///
/// # Errors
///
/// The first [`Disagreement`]. A panic is one too.
pub fn agree(
    strategies: &[&dyn Strategy],
    question: &Question,
) -> Result<usize, Box<Disagreement>> {
    threads::with_large_stack(|| {
        let mut comparison = Comparison::new(strategies);
        let accepting = comparison.accepting(question)?;
        comparison.put(question, &accepting, Routes::PlayoutAndSolve)?;
        if comparison.strategies.iter().any(|guarded| guarded.has_playout) {
            let mut again = accepting.clone();
            again
                .retain(|&index| index == accepting[0] || comparison.strategies[index].has_playout);
            comparison.put(question, &again, Routes::Playout)?;
        }
        Ok(accepting.len())
    })
}

/// Puts question after question to the same strategies, and times them.
///
/// Each strategy has one [`Session`](crate::Session), so neighbouring questions about one game
/// share their work.
///
/// ```
/// use sumprod::crosscheck::Comparison;
/// use sumprod::{Ending, Equal, Game, Player, Question, strategies};
///
/// let game = Game::new(1, Some(99), Equal::Allowed, Player::Product)?;
/// let mut comparison = Comparison::new(strategies::compiled());
/// for unknowns in [14, 2, 9] {
///     comparison.ask(&Question::from_parts(game, unknowns, Ending::Y)?)?;
/// }
/// assert!(comparison.tallies().all(|tally| tally.answered == 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Comparison<'a> {
    pub(super) strategies: Vec<GuardedStrategy<'a>>,
    /// The questions so far about the latest game.
    earlier: Vec<Question>,
    progress: Progress,
}

/// How to ask a strategy that has a playout. One that has none is always asked through `solve`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Routes {
    Playout,
    PlayoutAndSolve,
}

/// The first answer to a question, which all others must equal.
struct Expected {
    reference: String,
    pairs: Vec<Pair>,
}

impl<'a> Comparison<'a> {
    /// A comparison of `strategies`. For each question, the first that accepts it is the reference.
    pub fn new(strategies: &[&'a dyn Strategy]) -> Self {
        let strategies =
            strategies.iter().map(|&strategy| GuardedStrategy::new(strategy, None)).collect();
        Self { strategies, earlier: Vec::new(), progress: Progress::default() }
    }

    /// Makes the strategies report to `progress`, for another thread to watch.
    pub fn reporting_to(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Takes times from `clock`, which gives the time since any fixed moment. In a web page there is
    /// no other clock, and without this every time is zero.
    pub fn timed_by(mut self, clock: fn() -> Duration) -> Self {
        self.strategies.iter_mut().for_each(|guarded| guarded.clock = clock);
        self
    }

    /// Puts `question` to the strategies that accept it, and returns how many those are. With fewer
    /// than two, nothing was compared.
    ///
    /// # Errors
    ///
    /// The first [`Disagreement`].
    pub fn ask(&mut self, question: &Question) -> Result<usize, Box<Disagreement>> {
        let accepting = self.accepting(question)?;
        self.put(question, &accepting, Routes::Playout)?;
        Ok(accepting.len())
    }

    /// What each strategy has done so far, in the order given.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.strategies.iter().map(|guarded| &guarded.tally)
    }

    /// Drops all playouts and tallies.
    #[cfg(feature = "quickcheck")]
    pub(super) fn restart(&mut self) {
        self.earlier.clear();
        self.strategies
            .iter_mut()
            .for_each(|old| *old = GuardedStrategy::new(old.strategy, old.watchdog));
    }

    /// The indices of the strategies that accept `question`.
    fn accepting(&mut self, question: &Question) -> Result<Vec<usize>, Box<Disagreement>> {
        let mut accepting = Vec::new();
        for (index, guarded) in self.strategies.iter_mut().enumerate() {
            if guarded.accepts(question)? {
                accepting.push(index);
            } else {
                guarded.tally.skipped += 1;
            }
        }
        Ok(accepting)
    }

    /// Compares the answers of `accepting`, who all accept `question`. Returns the answer that two or
    /// more agree on.
    pub(super) fn put(
        &mut self,
        question: &Question,
        accepting: &[usize],
        routes: Routes,
    ) -> Result<Vec<Pair>, Box<Disagreement>> {
        if self.earlier.first().is_some_and(|first| first.game() != question.game()) {
            self.earlier.clear();
        }
        let keep = if accepting.len() > 1 { Keep::Pairs } else { Keep::Nothing };
        let mut expected = None;
        let outcome = accepting.iter().try_for_each(|&index| {
            let guarded = &mut self.strategies[index];
            let listing = guarded.answer(question, keep, &self.progress)?;
            let is_solve_due = routes == Routes::PlayoutAndSolve && listing.is_from_playout;
            judge(guarded, question, listing, &mut expected)?;
            if is_solve_due {
                let listing = guarded.solve(question, keep)?;
                judge(guarded, question, listing, &mut expected)?;
            }
            Ok(())
        });
        let outcome = outcome.map_err(|failure: Box<Disagreement>| {
            Box::new(Disagreement { earlier: self.earlier.clone(), ..*failure })
        });
        self.earlier.push(*question);
        outcome.map(|()| expected.map(|expected| expected.pairs).unwrap_or_default())
    }
}

/// Holds an answer against the `expected` one. The first answer becomes that.
fn judge(
    guarded: &GuardedStrategy,
    question: &Question,
    listing: CheckedAnswer,
    expected: &mut Option<Expected>,
) -> Result<(), Box<Disagreement>> {
    let fault = match (&expected, listing.first_repeat) {
        (Some(Expected { pairs, .. }), _) if *pairs == listing.pairs => return Ok(()),
        (Some(Expected { reference, pairs }), _) => Fault::Differs {
            reference: reference.clone(),
            difference: Difference::between(pairs, &listing.pairs),
        },
        (None, Some(pair)) => Fault::Repeats(pair),
        (None, None) => {
            let reference = guarded.tally.name.clone();
            *expected = Some(Expected { reference, pairs: listing.pairs });
            return Ok(());
        }
    };
    Err(guarded.blame(question, fault, listing.is_from_playout))
}

impl fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.tallies()).finish()
    }
}
