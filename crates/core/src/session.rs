use std::cell::Cell;
use std::fmt;

use crate::{Ending, Error, Game, Pair, Pairs, Playout, Progress, Question, Strategy};

/// Puts questions to one strategy, and keeps its work for as long as the game stays the same.
pub struct Session<'a> {
    strategy: &'a dyn Strategy,
    playout: Option<(Game, Box<dyn Playout>)>,
}

impl<'a> Session<'a> {
    /// A session that has done no work yet.
    pub fn new(strategy: &'a dyn Strategy) -> Self {
        Self { strategy, playout: None }
    }

    /// Every pair that fits.
    ///
    /// # Errors
    ///
    /// Those of the strategy.
    pub fn answer(&mut self, question: &Question, progress: &Progress) -> Result<Pairs, Error> {
        self.strategy.accepts(question)?;
        if question.ending() == Ending::Impossible {
            return Ok(Vec::new().into());
        }
        match self.ask_playout(question, progress) {
            Some(pairs) => Ok(pairs),
            None => solve_without_playout(self.strategy, question).map(Pairs::from),
        }
    }

    /// The answer of the strategy's [`Playout`] to a question that it accepts. `None` if it has no
    /// playout, or the ending is impossible. The cross-check tests playouts and `solve` apart.
    #[doc(hidden)]
    pub fn ask_playout(&mut self, question: &Question, progress: &Progress) -> Option<Pairs> {
        if question.ending() == Ending::Impossible {
            return None;
        }
        let game = question.game();
        self.playout.take_if(|(played, _)| *played != game);
        if self.playout.is_none() {
            self.playout = self.strategy.start(&game).map(|playout| (game, playout));
        }
        self.playout.as_mut().map(|(_, playout)| playout.answer(question, progress))
    }

    /// Answers one question and ends. A strategy that has a [`Playout`] can use this as its
    /// [`Strategy::solve`].
    ///
    /// # Errors
    ///
    /// Those of the strategy and of [`Pairs::into_vec`], and [`Error::NoPlayout`] if this is the
    /// strategy's `solve` but its [`start`](Strategy::start) gives nothing.
    pub fn solve(mut self, question: &Question) -> Result<Vec<Pair>, Error> {
        self.answer(question, &Progress::default())?.into_vec()
    }

    /// About how much memory the kept work holds.
    pub fn bytes(&self) -> usize {
        self.playout.as_ref().map_or(0, |(_, playout)| playout.bytes())
    }
}

impl fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("strategy", &self.strategy.name())
            .field("game", &self.playout.as_ref().map(|(game, _)| game))
            .finish_non_exhaustive()
    }
}

/// How deep sessions may nest on one question. Strategies that wrap each other need a few levels.
const DEEPEST_NESTING: u32 = 32;

thread_local! {
    /// The question that this thread's innermost session has handed to [`Strategy::solve`], and how
    /// many sessions in a row have done so.
    static NESTING: Cell<Option<(Question, u32)>> = const { Cell::new(None) };
}

/// Calls `solve`, and notices if that only ever hands the question back to a session. The stack
/// would otherwise overflow, which nobody can catch.
fn solve_without_playout(strategy: &dyn Strategy, question: &Question) -> Result<Vec<Pair>, Error> {
    /// Puts the outer nesting back, also when `solve` panics.
    struct Restore(Option<(Question, u32)>);

    impl Drop for Restore {
        fn drop(&mut self) {
            NESTING.set(self.0);
        }
    }

    let outer = Restore(NESTING.get());
    let depth = outer.0.filter(|(asked, _)| asked == question).map_or(0, |(_, depth)| depth);
    if depth == DEEPEST_NESTING {
        return Err(Error::NoPlayout { strategy: strategy.name().to_owned() });
    }
    NESTING.set(Some((*question, depth + 1)));
    strategy.solve(question)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Equal, Player};

    /// Has the `solve` of a built-in strategy, but no `start`.
    struct HalfCopied;

    impl Strategy for HalfCopied {
        fn name(&self) -> &str {
            "half-copied"
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            Session::new(self).solve(question)
        }
    }

    /// Counts down to no `N`s, with a session for each step.
    struct Recursive;

    impl Strategy for Recursive {
        fn name(&self) -> &str {
            "recursive"
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            let Some(fewer) = question.unknowns().checked_sub(1) else {
                return Ok(vec![Pair::new(1, 2)]);
            };
            Session::new(self).solve(&Question::from_parts(question.game(), fewer, Ending::Y)?)
        }
    }

    #[test]
    fn only_a_solve_that_goes_in_a_circle_is_an_error() {
        let game = Game::new(1, Some(9), Equal::Allowed, Player::Sum).unwrap();
        let question = Question::from_parts(game, 100, Ending::Y).unwrap();
        let error = Error::NoPlayout { strategy: "half-copied".to_owned() };
        assert_eq!(HalfCopied.solve(&question), Err(error));
        assert_eq!(Session::new(&Recursive).solve(&question), Ok(vec![Pair::new(1, 2)]));
    }
}
