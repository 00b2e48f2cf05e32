use std::fmt;

use lru::LruCache;

use crate::strategies::{self, Wanted};
use crate::{Ending, Error, Game, Pairs, Progress, Question, Session, Strategy};

/// The most memory kept for games other than the latest.
const BUDGET: usize = 256 << 20;

/// Charged for each game on top of its work, so that tiny games cannot pile up without limit.
const OVERHEAD: usize = 512;

/// In a game whose products span less than this, about 140 numbers, it is quickest to look at every pair.
const SMALL_SPAN: u64 = 20_000;

/// Among several games the line lies at about 200 numbers. Up to there it costs less to look at every pair at once
/// than to play a game a second time, when a dense question about it follows.
const SMALL_SPAN_AMONG_SEVERAL: u64 = 40_000;

/// Answers many questions. Those about the same game share their work, in whatever order they come.
///
/// Besides the latest game it keeps up to 256 MiB of work, and drops the least recently used first.
///
/// ```
/// use sumprod::{Ending, Equal, Game, Player, Question, Solver};
///
/// let game = Game::new(1, Some(10), Equal::Forbidden, Player::Sum)?;
/// let mut solver = Solver::new();
/// for (unknowns, count) in [(4, 3), (0, 4), (1_000_000_000_000, 0)] {
///     let question = Question::from_parts(game, unknowns, Ending::Y)?;
///     assert_eq!(solver.answer(&question)?.len(), count);
/// }
/// # Ok::<(), sumprod::Error>(())
/// ```
pub struct Solver<'a> {
    /// Those to choose from, the best last.
    strategies: Vec<&'a dyn Strategy>,
    games: LruCache<Game, Kept<'a>>,
    bytes: usize,
    budget: usize,
    progress: Progress,
}

/// The work so far on one game.
struct Kept<'a> {
    /// The index of the strategy that has done it.
    strategy: usize,
    session: Session<'a>,
    /// The bytes that it is charged for.
    bytes: usize,
}

impl<'a> Solver<'a> {
    /// A solver that gives each question to the best compiled strategy that takes it.
    pub fn new() -> Self {
        Self::among(strategies::compiled().to_vec())
    }

    /// A solver that uses only `strategy`.
    pub fn with(strategy: &'a dyn Strategy) -> Self {
        Self::among(vec![strategy])
    }

    fn among(strategies: Vec<&'a dyn Strategy>) -> Self {
        let (games, progress) = (LruCache::unbounded(), Progress::default());
        Self { strategies, games, bytes: 0, budget: BUDGET, progress }
    }

    /// Makes the strategies report to `progress`, for another thread to watch.
    #[must_use]
    pub fn reporting_to(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Every pair that fits, ascending.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`], at once, if the question is past the limit.
    pub fn answer(&mut self, question: &Question) -> Result<Pairs, Error> {
        // Any strategy that has begun a game goes on with it quickly, unless the question is dense.
        if !question.is_dense()
            && let Some(kept) = self.games.get_mut(&question.game())
            && self.strategies[kept.strategy].accepts(question).is_ok()
        {
            let pairs = kept.answer(question, &self.progress, &mut self.bytes);
            self.make_room();
            return pairs;
        }
        let index = self.choose(question, Wanted::Pairs)?;
        let new_session = || Session::new(self.strategies[index]);
        let new = || Kept { strategy: index, session: new_session(), bytes: 0 };
        let kept = self.games.get_or_insert_mut(question.game(), new);
        if kept.strategy != index {
            (kept.strategy, kept.session) = (index, new_session());
        }
        let pairs = kept.answer(question, &self.progress, &mut self.bytes);
        self.make_room();
        pairs
    }

    /// Drops the least recently used games until the others fit the budget. The latest always stays.
    fn make_room(&mut self) {
        let latest = self.games.peek_mru().map_or(0, |(_, kept)| kept.bytes);
        while self.bytes - latest > self.budget {
            self.bytes -= self.games.pop_lru().map_or(0, |(_, kept)| kept.bytes);
        }
    }

    /// How many pairs fit. For some large answers this is quicker than [`Self::answer`], and
    /// takes larger games.
    ///
    /// # Errors
    ///
    /// As for [`Self::answer`].
    pub fn count(&mut self, question: &Question) -> Result<u64, Error> {
        let index = self.choose(question, Wanted::Count)?;
        match self.strategies[index].quick_count(question, &self.progress) {
            Some(count) => Ok(count),
            None => Ok(self.answer(question)?.len()),
        }
    }

    /// Whether `game` has ended by `turn`, so that nobody will know on it or on any later turn.
    ///
    /// From the third turn on, a turn that decides nothing leaves the other player facing just what
    /// they faced before.
    ///
    /// # Errors
    ///
    /// As for [`Self::answer`].
    pub fn is_over(&mut self, game: Game, turn: u64) -> Result<bool, Error> {
        Ok(turn >= 2 && self.answer(&Question::from_parts(game, turn, Ending::Y)?)?.is_empty())
    }

    /// Says at once whether [`Self::answer`] takes the question.
    ///
    /// # Errors
    ///
    /// The refusal that it would give.
    pub fn accepts(&self, question: &Question) -> Result<(), Error> {
        self.choose(question, Wanted::Pairs).map(drop)
    }

    /// The index of the best strategy that accepts the question.
    fn choose(&self, question: &Question, wanted: Wanted) -> Result<usize, Error> {
        let mut refusal: Option<crate::TooLarge> = None;
        let small_span = if self.games.is_empty() { SMALL_SPAN } else { SMALL_SPAN_AMONG_SEVERAL };
        for (index, strategy) in strategies::best_first(&self.strategies, question, small_span) {
            match wanted.ask(strategy, question) {
                Ok(()) => return Ok(index),
                Err(Error::TooLarge(new)) => {
                    refusal = refusal.filter(|old| old.most >= new.most).or(Some(new));
                }
                Err(other) => return Err(other),
            }
        }
        let best = strategies::NAMES[strategies::NAMES.len() - 1];
        let mut refusal = refusal.ok_or(Error::NotCompiled { feature: best })?;
        let able =
            strategies::compiled().iter().filter(|&&other| wanted.ask(other, question).is_ok());
        refusal.alternatives = able.map(|other| other.name().to_owned()).collect();
        refusal.left_out = strategies::left_out_for(question);
        Err(refusal.into())
    }
}

impl Kept<'_> {
    /// Answers, and keeps the `total` of all games' bytes up to date.
    fn answer(
        &mut self,
        question: &Question,
        progress: &Progress,
        total: &mut usize,
    ) -> Result<Pairs, Error> {
        let pairs = self.session.answer(question, progress);
        *total -= self.bytes;
        self.bytes = self.session.bytes() + OVERHEAD;
        *total += self.bytes;
        pairs
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("strategies", &self.strategies.iter().map(|s| s.name()).collect::<Vec<_>>())
            .field("bytes", &self.bytes)
            .finish_non_exhaustive()
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;
    use crate::{Equal, Pair, Player, Playout};

    /// Counts the games that it starts, each of which claims a megabyte.
    #[derive(Default)]
    struct Counting(AtomicU32);
    struct Megabyte;

    impl Strategy for Counting {
        fn name(&self) -> &str {
            "counting"
        }
        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            Session::new(self).solve(question)
        }
        fn start(&self, _: &Game) -> Option<Box<dyn Playout>> {
            self.0.fetch_add(1, Relaxed);
            Some(Box::new(Megabyte))
        }
    }

    impl Playout for Megabyte {
        fn answer(&mut self, _: &Question, _: &Progress) -> Pairs {
            Vec::new().into()
        }
        fn bytes(&self) -> usize {
            1_000_000
        }
    }

    #[test]
    #[cfg(all(feature = "bitset", feature = "sparse"))]
    fn a_game_stays_with_its_strategy_until_a_dense_question_needs_bitset() {
        let mut solver = Solver::new();
        for (max, says, expected) in [
            (190, "NNY", "sparse"),
            (190, "3NY", "sparse"),
            (191, "NNY", "bitset"),
            (999, "NNY", "sparse"),
            (999, "NY", "bitset"),
            (999, "3NY", "bitset"),
            (998, "9N", "bitset"),
        ] {
            let game = Game::new(1, Some(max), Equal::Allowed, Player::Sum).unwrap();
            solver.answer(&Question::new(game, &says.parse().unwrap()).unwrap()).unwrap();
            let strategy = solver.strategies[solver.games.peek(&game).unwrap().strategy];
            assert_eq!(strategy.name(), expected, "{max} {says}");
        }
        assert_eq!(solver.bytes, solver.games.iter().map(|(_, kept)| kept.bytes).sum());
    }

    #[test]
    fn games_are_kept_in_any_order_until_the_budget_is_full() {
        let strategy = Counting::default();
        let mut solver = Solver { budget: 2_500_000, ..Solver::with(&strategy) };
        let mut starts_after = |maxes: &[u32]| {
            for (unknowns, &max) in (0..).zip(maxes) {
                let game = Game::new(1, Some(max), Equal::Allowed, Player::Sum).unwrap();
                solver.answer(&Question::from_parts(game, unknowns, Ending::Y).unwrap()).unwrap();
            }
            strategy.0.load(Relaxed)
        };
        assert_eq!(starts_after(&[1, 2, 3, 2, 1, 3, 1]), 3);
        assert_eq!(starts_after(&[4, 3, 1]), 4);
        assert_eq!(starts_after(&[2]), 5);
    }
}
