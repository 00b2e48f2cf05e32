use std::fmt;

use crate::{Dialogue, Ending, Error, Game};

/// Which pairs of this game give exactly these answers?
///
/// Only finitely many pairs fit a question that exists.
///
/// ```
/// use sumprod_core::{Equal, Error, Game, Player, Question};
///
/// let game = Game::new(5, None, Equal::Allowed, Player::Sum)?;
/// assert_eq!(Question::new(game, &"NNYY".parse()?)?.unknowns(), 2);
/// assert_eq!(Question::new(game, &"NN".parse()?), Err(Error::Infinite));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    game: Game,
    unknowns: u64,
    ending: Ending,
}

impl Question {
    /// The question of which pairs in `game` make the players say `says`.
    ///
    /// # Errors
    ///
    /// [`Error::Infinite`] if infinitely many do. That takes a game without an upper bound in
    /// which nobody says `Y`, or the product player says it on their first turn.
    pub fn new(game: Game, says: &Dialogue) -> Result<Self, Error> {
        Self::from_parts(game, says.unknowns(), says.ending())
    }

    /// The same for `unknowns` times `N` and then `ending`.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    #[inline]
    pub fn from_parts(game: Game, unknowns: u64, ending: Ending) -> Result<Self, Error> {
        let question = Self { game, unknowns, ending };
        if game.max().is_some() || !question.is_dense() {
            Ok(question)
        } else if ending == Ending::YN && game.min() <= 1 {
            // Any product p is also 1 · p, so the product player can only have known a pair
            // (1, p). No two of those share a sum: the sum player cannot fail to know.
            Ok(Self { ending: Ending::Impossible, ..question })
        } else {
            Err(Error::Infinite)
        }
    }

    /// The game.
    pub fn game(&self) -> Game {
        self.game
    }

    /// How many `N`s open the dialogue. Counted from 0, it is also the turn of the first `Y`.
    pub fn unknowns(&self) -> u64 {
        self.unknowns
    }

    /// What follows the `N`s.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// Whether the answer rests on a large share of all the pairs: nobody says `Y`, or the product
    /// player says it on their first turn. Other answers hold at most as many pairs as there are sums.
    pub fn is_dense(&self) -> bool {
        match self.ending {
            Ending::Open => true,
            Ending::Impossible => false,
            _ => self.unknowns == self.game.first_product_turn(),
        }
    }

    /// The shortest dialogue with this question's `N`s and ending, as [`Dialogue`] reads it.
    pub fn says(&self) -> String {
        let ending = match self.ending {
            Ending::Open => "",
            Ending::Y => "Y",
            Ending::YY => "YY",
            Ending::YN => "YN",
            Ending::Impossible => "YNN",
        };
        match self.unknowns {
            0 if !ending.is_empty() => ending.to_owned(),
            unknowns @ 1..=4 => "N".repeat(unknowns as usize) + ending,
            unknowns => format!("{unknowns}N{ending}"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, saying {}", self.game, self.says())
    }
}
