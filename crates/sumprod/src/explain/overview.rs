//! The whole game, a turn at a time.

use super::{Count, Explainer, Sample};
use crate::{Ending, Equal, Error, Pair, Player, Question, Solver};

/// How many pairs are searched for examples on a turn that the solver cannot list.
const MOST_SEARCHED: usize = 100_000;

/// What one turn decides, after nothing but "I don't know".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnSummary {
    /// The turn.
    pub turn: u64,
    /// Who speaks.
    pub speaker: Player,
    /// The pairs that would make them say "I know".
    pub known: Sample<Pair>,
    /// With how many of those the other player would then know too.
    pub both_know: Count,
    /// How many pairs remain if they say "I don't know".
    pub remaining: Count,
}

impl Explainer {
    /// Every turn up to the last that decides a pair, with up to `shown` examples for each.
    ///
    /// The product player's first turn is a [dense](Question::is_dense) question. Where `solver`
    /// refuses it, it and all that depends on it are [`Count::Uncounted`].
    ///
    /// # Errors
    ///
    /// Those of [`Solver::answer`], other than that refusal.
    pub fn overview(&self, solver: &mut Solver, shown: usize) -> Result<Vec<TurnSummary>, Error> {
        let mut remaining = self.game.max().map_or(Count::Infinite, |_| {
            let rows = self.board.width() - u64::from(self.game.equal() == Equal::Forbidden);
            Count::Exactly((u128::from(rows) * u128::from(rows + 1) / 2) as u64)
        });
        let mut turns = Vec::new();
        for turn in 0..self.end {
            let mut ask = |ending, shown| {
                let question = Question::from_parts(self.game, turn, ending);
                let count = match question.and_then(|question| solver.answer(&question)) {
                    Ok(pairs) => {
                        let count = Count::Exactly(pairs.len());
                        return Ok(Sample { count, shown: pairs.take(shown).collect() });
                    }
                    Err(Error::Infinite) => Count::Infinite,
                    Err(Error::TooLarge(_)) => Count::Uncounted,
                    Err(other) => return Err(other),
                };
                Ok(Sample { count, shown: self.examples(turn, shown) })
            };
            let (known, both_know) = (ask(Ending::Y, shown)?, ask(Ending::YY, 0)?.count);
            remaining = match (remaining, known.count) {
                (Count::Exactly(before), Count::Exactly(known)) => Count::Exactly(before - known),
                (Count::Infinite, _) => Count::Infinite,
                _ => Count::Uncounted,
            };
            turns.push(TurnSummary {
                turn,
                speaker: self.game.speaker(turn),
                known,
                both_know,
                remaining,
            });
        }
        while turns.pop_if(|last| last.known.count == Count::Exactly(0)).is_some() {}
        Ok(turns)
    }

    /// The pairs with the least sums among those that `turn` decides.
    fn examples(&self, turn: u64, shown: usize) -> Vec<Pair> {
        let pairs = self.board.sums().flat_map(|sum| self.board.candidates(Player::Sum, sum));
        let known = pairs.take(MOST_SEARCHED).filter(|&pair| self.first_know(pair) == Some(turn));
        known.take(shown).collect()
    }
}
