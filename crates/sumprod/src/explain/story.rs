//! The dialogue that one pair causes.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Count, Explainer, Sample};
use crate::{Answer, Dialogue, Error, Game, Pair, Player};

/// The most candidates that a player may have for their pair to be explained.
const MOST_CANDIDATES: u64 = 5_000_000;

/// The dialogue that a pair causes, with each player's reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// The pair.
    pub pair: Pair,
    /// The turn of the first "I know", if it ever comes.
    pub first_know: Option<u64>,
    /// Each turn up to the one after that, or else until no candidate will ever be dropped again.
    pub steps: Vec<Step>,
}

/// One turn of a [`Story`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The turn.
    pub turn: u64,
    /// Who speaks.
    pub speaker: Player,
    /// Their sum or product.
    pub told: u64,
    /// Their candidates before they heard the last answer.
    pub before: Sample<Pair>,
    /// The candidates that the last answer rules out, each with what it would have caused instead.
    pub dropped: Sample<Witness>,
    /// The candidates that are left.
    pub left: Sample<Pair>,
    /// What they say.
    pub says: Answer,
}

/// What the speaker of a turn would say if the numbers were some pair, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// The pair supposed.
    pub pair: Pair,
    /// The turn.
    pub turn: u64,
    /// Who speaks.
    pub speaker: Player,
    /// The sum or product that they would have.
    pub told: u64,
    /// Why they would or would not know.
    pub because: Because,
}

/// Why a player would or would not know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Because {
    /// They would know. These are all their other candidates, each with the earlier turn whose
    /// answer rules it out. The latest come first, as the reasoning hangs on them.
    Alone(Sample<(Pair, u64)>),
    /// They would not know, since this other candidate would have caused the same answers so far.
    Rival(Pair),
}

impl Witness {
    /// What the speaker would say.
    pub fn says(&self) -> Answer {
        if matches!(self.because, Because::Alone(_)) { Answer::Yes } else { Answer::No }
    }
}

/// The turn on which the dialogues of two pairs part, given the turns of their first "I know". If
/// those are the same, and the pairs share a sum or a product, they never part.
fn parting(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).min().filter(|_| a != b)
}

impl Explainer {
    /// The dialogue that `pair` causes. Each list shows up to `shown` items.
    ///
    /// # Errors
    ///
    /// [`Error::NotInGame`], and [`Error::TooManyCandidates`] if a player would have over five
    /// million candidates or one with a number past `u32::MAX`.
    pub fn story(&self, pair: Pair, shown: usize) -> Result<Story, Error> {
        Self::accepts(self.game, pair)?;
        let first_know = self.first_know(pair);
        // For each player in order of speaking, each candidate with the turn that rules it out.
        let views = [0, 1].map(|turn| {
            let candidates = self.candidates(self.game.speaker(turn), pair);
            candidates
                .map(|(other, its_turn)| (other, parting(first_know, its_turn)))
                .collect::<Vec<_>>()
        });
        let last_drop = || views.iter().flatten().filter_map(|&(_, turn)| turn).max();
        let last_turn = first_know.or_else(last_drop).unwrap_or(0) + 1;

        let step = |turn: u64| {
            let speaker = self.game.speaker(turn);
            let list = |wanted: &dyn Fn(Option<u64>) -> bool| {
                let view = views[turn as usize % 2].iter().filter(|&&(_, turn)| wanted(turn));
                let mut sample = Sample::of(view.map(|&(other, _)| other), shown);
                // Nobody ever knows the pairs far along an endless row.
                if self.is_endless(speaker, pair) && wanted(first_know) {
                    sample.count = Count::Infinite;
                }
                sample
            };
            let left = list(&|out| out.is_none_or(|out| out >= turn));
            let dropped = list(&|out| out.is_some_and(|out| out + 1 == turn));
            Step {
                turn,
                speaker,
                told: speaker.told(pair),
                before: list(&|out| out.is_none_or(|out| out + 1 >= turn)),
                dropped: dropped.map(|other| self.reason(other, turn - 1, shown)),
                says: if left.count == Count::Exactly(1) { Answer::Yes } else { Answer::No },
                left,
            }
        };
        Ok(Story { pair, first_know, steps: (0..=last_turn).map(step).collect() })
    }

    /// What the speaker of `turn` says when the numbers are `pair`, and why.
    ///
    /// # Errors
    ///
    /// As for [`Self::story`].
    pub fn witness(&self, pair: Pair, turn: u64, shown: usize) -> Result<Witness, Error> {
        Self::accepts(self.game, pair)?;
        Ok(self.reason(pair, turn, shown))
    }

    /// The first turn on which `pair` would cause another answer than `says` has, or `None` if it
    /// fits.
    ///
    /// # Errors
    ///
    /// As for [`Self::story`].
    pub fn why_not(
        &self,
        pair: Pair,
        says: &Dialogue,
        shown: usize,
    ) -> Result<Option<Witness>, Error> {
        Self::accepts(self.game, pair)?;
        // The pair's answers are N, then Y, and then alternate with the answer after that Y.
        let first = self.first_know(pair).unwrap_or(u64::MAX);
        let second = first.checked_add(1).map(|turn| self.reason(pair, turn, 0).says());
        let answer = |turn: u64| match turn.checked_sub(first) {
            None => Some(Answer::No),
            Some(since) if since.is_multiple_of(2) => Some(Answer::Yes),
            Some(_) => second,
        };
        let mut start = 0;
        for (said, count) in says.runs() {
            let run = start..start + count;
            let changes = [start, start + 1, first].into_iter().filter(|turn| run.contains(turn));
            if let Some(turn) = changes.filter(|&turn| answer(turn) != Some(said)).min() {
                return Ok(Some(self.reason(pair, turn, shown)));
            }
            start = run.end;
        }
        Ok(None)
    }

    fn reason(&self, pair: Pair, turn: u64, shown: usize) -> Witness {
        let (speaker, first_know) = (self.game.speaker(turn), self.first_know(pair));
        let mut rival = None;
        let others = self.candidates(speaker, pair).filter(|&(other, _)| other != pair);
        let ruled_out = others.map_while(|(other, its_turn)| {
            let out = parting(first_know, its_turn).filter(|&out| out < turn);
            rival = out.is_none().then_some(other);
            out.map(|out| (other, out))
        });
        let mut ruled_out: Vec<(Pair, u64)> = ruled_out.collect();
        ruled_out.sort_by_key(|&(_, turn)| Reverse(turn));
        let mut ruled_out = Sample::of(ruled_out.into_iter(), shown);
        if self.is_endless(speaker, pair) {
            ruled_out.count = Count::Infinite;
        }
        let because = rival.map_or(Because::Alone(ruled_out), Because::Rival);
        Witness { pair, turn, speaker, told: speaker.told(pair), because }
    }

    /// Whether `player` has the product 0 in a game without an upper bound.
    fn is_endless(&self, player: Player, pair: Pair) -> bool {
        player == Player::Product && pair.x() == 0 && self.game.max().is_none()
    }

    /// The pairs that look like `pair` to `player`, ascending, each with the turn of its first
    /// "I know". An endless row stops well past both the pair and the horizon.
    fn candidates(
        &self,
        player: Player,
        pair: Pair,
    ) -> Box<dyn Iterator<Item = (Pair, Option<u64>)> + '_> {
        let with_turn = |other| (other, self.first_know(other));
        if player == Player::Sum {
            return Box::new(self.first_knows_of_sum(pair.sum()));
        } else if pair.x() == 0 {
            let most =
                if self.is_endless(player, pair) { pair.y() as usize + 1_000 } else { usize::MAX };
            return Box::new(self.board.candidates(player, 0).take(most).map(with_turn));
        }
        let mut twins = BTreeSet::new();
        let _ = self.visit_product(pair, self.known_factors(pair), |twin| {
            twins.extend(twin);
            ControlFlow::Continue(())
        });
        Box::new(twins.into_iter().map(with_turn))
    }

    /// Says at once, before the game is played, whether `pair` can be explained.
    ///
    /// # Errors
    ///
    /// Those that [`Self::story`] would give.
    pub fn accepts(game: Game, pair: Pair) -> Result<(), Error> {
        if !game.contains(pair) {
            return Err(Error::NotInGame { pair, game });
        }
        // The sum player's candidates have every x from the least that fits up to half the sum.
        let (half, max) = (pair.sum() / 2, u64::from(game.max().unwrap_or(u32::MAX)));
        let by_sum = half - pair.sum().saturating_sub(max).max(game.min().into());
        // The product player has many only with the product 0.
        let by_product = game.max().filter(|_| pair.x() == 0).map_or(0, u64::from);
        // The largest product among the sum's candidates, shared with the least number.
        let farthest_twin = half * pair.sum().div_ceil(2) / u64::from(game.min().max(1));
        let has_too_large_a_twin = game.max().is_none() && farthest_twin > u32::MAX.into();
        if by_sum.max(by_product) >= MOST_CANDIDATES || has_too_large_a_twin {
            return Err(Error::TooManyCandidates { pair });
        }
        Ok(())
    }
}
