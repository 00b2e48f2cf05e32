use crate::{Error, Game, Pair, Pairs, Progress, Question};

/// An algorithm that answers any [`Question`].
///
/// [`name`](Self::name) and [`solve`](Self::solve) are all that an implementation needs. Add
/// [`accepts`](Self::accepts) if it takes only some questions, and [`start`](Self::start) if
/// questions about one game can share their work.
pub trait Strategy: Sync {
    /// A short name, for messages and tables.
    fn name(&self) -> &str;

    /// Every pair that fits, ascending.
    ///
    /// # Errors
    ///
    /// If the answer cannot be given exactly. It is never approximate.
    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error>;

    /// Says at once, without allocating for the game, whether this strategy takes the question.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past its limit, or [`Error::Custom`] for a kind of question that it
    /// does not answer.
    fn accepts(&self, _question: &Question) -> Result<(), Error> {
        Ok(())
    }

    /// Sets up work that later questions about `game` can share, if this strategy has any.
    ///
    /// A [`Session`](crate::Session) calls this, and only once a question has been accepted.
    fn start(&self, _game: &Game) -> Option<Box<dyn Playout>> {
        None
    }

    /// The same as [`accepts`](Self::accepts), where only the count is wanted. For any further
    /// question that this takes, [`quick_count`](Self::quick_count) must give the count.
    ///
    /// # Errors
    ///
    /// As for [`accepts`](Self::accepts).
    fn accepts_count(&self, question: &Question) -> Result<(), Error> {
        self.accepts(question)
    }

    /// How many pairs fit an accepted question, if this strategy can tell with less work than it
    /// takes to find them.
    fn quick_count(&self, _question: &Question, _progress: &Progress) -> Option<u64> {
        None
    }

    /// Tells one implementation from another, which names cannot: anybody may call theirs `dp`.
    #[doc(hidden)]
    fn implementing_type(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// A strategy's work so far on one game.
pub trait Playout: Send {
    /// Every pair that fits, playing further turns as needed.
    ///
    /// A [`Session`](crate::Session) calls this. It passes only accepted questions about this game
    /// whose ending is not [`Impossible`](crate::Ending::Impossible). They come in any order, and
    /// may repeat.
    fn answer(&mut self, question: &Question, progress: &Progress) -> Pairs;

    /// About how much memory this holds.
    fn bytes(&self) -> usize;
}
