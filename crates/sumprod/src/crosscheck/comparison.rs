//! The one loop that puts a question to several strategies and compares what they say.

use std::fmt;
use std::time::Duration;

use super::guarded::{CheckedAnswer, GuardedStrategy, Keep};
use super::{Checked, Difference, Disagreement, Fault, Tally, threads};
use crate::strategies::Wanted;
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
        let mut calls = comparison.accepting(question, Routes::All)?;
        comparison.put(question, &calls)?;
        let (accepting, first) = (calls.len(), calls.first().copied());
        calls.retain(|call| comparison.strategies[call.0].has_playout);
        if let Some((first, _)) = first.filter(|_| !calls.is_empty()) {
            let again = [first].into_iter().chain(calls.iter().map(|call| call.0));
            comparison
                .put(question, &Vec::from_iter(again.map(|index| (index, Routes::Playout))))?;
        }
        Ok(accepting)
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
    /// The playout and any quick count.
    #[cfg(feature = "quickcheck")]
    Quick,
    /// Those two and `solve`.
    All,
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
        let calls = self.accepting(question, Routes::Playout)?;
        self.put(question, &calls).and(Ok(calls.len()))
    }

    /// What each strategy has done so far, in the order given.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.strategies.iter().map(|guarded| &guarded.tally)
    }

    /// The indices of the strategies that accept `question`, each with `routes`.
    fn accepting(&mut self, question: &Question, routes: Routes) -> Checked<Vec<(usize, Routes)>> {
        let mut accepting = Vec::new();
        for (index, guarded) in self.strategies.iter_mut().enumerate() {
            if guarded.accepts(question, Wanted::Pairs)? {
                accepting.push((index, routes));
            } else {
                guarded.tally.skipped += 1;
            }
        }
        Ok(accepting)
    }

    /// Holds the answers of the strategies in `calls` against the first. Returns how many pairs fit.
    pub(super) fn put(&mut self, question: &Question, calls: &[(usize, Routes)]) -> Checked<u64> {
        if self.earlier.first().is_some_and(|first| first.game() != question.game()) {
            self.earlier.clear();
        }
        let keep = if calls.len() > 1 { Keep::Pairs } else { Keep::Nothing };
        let mut expected = None;
        let outcome = calls.iter().try_fold(0, |_, &(index, routes)| {
            let guarded = &mut self.strategies[index];
            let listing = guarded.answer(question, keep, &self.progress)?;
            let (count, is_from_playout) = (listing.count, listing.is_from_playout);
            judge(&guarded.tally.name, question, listing, &mut expected)?;
            if is_from_playout && routes == Routes::All {
                judge(
                    &guarded.tally.name,
                    question,
                    guarded.solve(question, keep)?,
                    &mut expected,
                )?;
            } else if is_from_playout && routes != Routes::Playout {
                guarded.check_quick_count(question, count)?;
            }
            Ok(count)
        });
        let outcome = outcome.map_err(|failure: Box<Disagreement>| {
            Box::new(Disagreement { earlier: self.earlier.clone(), ..*failure })
        });
        self.earlier.push(*question);
        outcome
    }
}

/// Holds an answer against the `expected` one. The first answer becomes that, with its strategy's name.
fn judge(
    name: &str,
    question: &Question,
    given: CheckedAnswer,
    expected: &mut Option<(String, Vec<Pair>)>,
) -> Checked<()> {
    let fault = match (&expected, given.first_repeat) {
        (Some((_, pairs)), _) if *pairs == given.pairs => return Ok(()),
        (Some((reference, pairs)), _) => Fault::Differs {
            reference: reference.clone(),
            difference: Difference::between(pairs, &given.pairs),
        },
        (None, Some(pair)) => Fault::Repeats(pair),
        (None, None) => {
            *expected = Some((name.to_owned(), given.pairs));
            return Ok(());
        }
    };
    Err(Disagreement::new(name, question, fault).in_playout(given.is_from_playout))
}

impl fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.tallies()).finish()
    }
}
