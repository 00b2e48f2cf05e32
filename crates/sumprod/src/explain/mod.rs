//! Who knew what, and why, as data. Turns count from 0.
//!
//! ```
//! use sumprod::explain::Explainer;
//! use sumprod::{Answer, Equal, Game, Pair, Player, Solver};
//!
//! let game = Game::new(5, None, Equal::Allowed, Player::Sum)?;
//! let story = Explainer::new(game, &mut Solver::new())?.story(Pair::new(6, 10), 8)?;
//! let third = &story.steps[2];
//! assert_eq!(third.says, Answer::Yes);
//! let products: Vec<u64> = third.dropped.shown.iter().map(|witness| witness.told).collect();
//! assert_eq!(products, [55, 63, 64]);
//! # Ok::<(), sumprod::Error>(())
//! ```

mod factors;
mod overview;
mod story;

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;

pub use overview::TurnSummary;
pub use story::{Because, Step, Story, Witness};

use self::factors::{Primes, SIEVED_AT_ONCE};
use crate::{Board, Ending, Error, Game, Pair, Player, Question, Solver};

/// Trying this many divisors takes about as long as factorising a product.
const FEW_MULTIPLES: u64 = 100;

/// How many there are of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// This many.
    Exactly(u64),
    /// Infinitely many.
    Infinite,
    /// Finitely many, but past what the solver can count.
    Uncounted,
}

/// The start of a list, and the length of the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample<T> {
    /// The length of the whole list.
    pub count: Count,
    /// A few of its items.
    pub shown: Vec<T>,
}

impl<T> Sample<T> {
    fn of(mut items: impl Iterator<Item = T>, most: usize) -> Self {
        let shown: Vec<T> = items.by_ref().take(most).collect();
        Self { count: Count::Exactly((shown.len() + items.count()) as u64), shown }
    }

    fn map<U>(self, f: impl FnMut(T) -> U) -> Sample<U> {
        Sample { count: self.count, shown: self.shown.into_iter().map(f).collect() }
    }
}

/// A game that has been played to its end, ready to be asked about.
pub struct Explainer {
    game: Game,
    /// The game's pairs as far as `u32` reaches: uncut, unlike the game's own board.
    board: Board,
    /// The turn that decides each pair, except those of the product player's first turn.
    decided: HashMap<Pair, u64>,
    /// The sums of those pairs, in ascending order, which spares most look-ups.
    decided_sums: Vec<u64>,
    /// No turn from this one on decides anything.
    end: u64,
    primes: Primes,
    /// The largest prime factors of the game's least numbers.
    factors: Vec<u32>,
}

impl fmt::Debug for Explainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explainer").field("game", &self.game).finish_non_exhaustive()
    }
}

impl Explainer {
    /// Plays `game`, which takes as long as solving it.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::answer`].
    pub fn new(game: Game, solver: &mut Solver) -> Result<Self, Error> {
        let (mut decided, mut end) = (HashMap::new(), 0);
        loop {
            if end != game.first_product_turn() {
                let known = solver.answer(&Question::from_parts(game, end, Ending::Y)?)?;
                if known.is_empty() && end > game.first_product_turn() {
                    break;
                }
                decided.extend(known.map(|pair| (pair, end)));
            }
            end += 1;
        }
        let mut decided_sums: Vec<u64> = decided.keys().map(|pair| pair.sum()).collect();
        decided_sums.sort_unstable();
        let max = game.max().or(Some(u32::MAX));
        let board = Game::new(game.min(), max, game.equal(), game.first())?.board();
        let primes = Primes::for_numbers_up_to(*board.numbers().end());
        let last =
            game.min().saturating_add(SIEVED_AT_ONCE as u32).min(*game.board().numbers().end());
        let factors = primes.largest_factors(game.min()..=last);
        Ok(Self { game, board, decided, decided_sums, end, primes, factors })
    }

    /// The game.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The turn of the first "I know" when the numbers are `pair`. `None` if nobody ever knows, or
    /// if it is not one of the game's pairs.
    pub fn first_know(&self, pair: Pair) -> Option<u64> {
        self.game.contains(pair).then(|| self.first_know_given(pair, self.known_factors(pair)))?
    }

    /// The largest prime factor of each number, or 1 where that is not at hand.
    fn known_factors(&self, pair: Pair) -> [u32; 2] {
        [pair.x(), pair.y()]
            .map(|n| self.factors.get((n - self.game.min()) as usize).map_or(1, |&p| p))
    }

    /// The pairs with this `sum`, ascending, each with the turn of its first "I know".
    fn first_knows_of_sum(&self, sum: u64) -> impl Iterator<Item = (Pair, Option<u64>)> {
        let mut pairs = self.board.candidates(Player::Sum, sum);
        // The first batches are short, as a caller may want only a few pairs.
        let lengths =
            std::iter::successors(Some(64), |length| Some(SIEVED_AT_ONCE.min(length * 4)));
        let batches = lengths.map_while(move |length| {
            let batch: Vec<_> = pairs.by_ref().take(length).collect();
            let (first, last) = (batch.first()?, batch.last()?);
            let of_xs = self.primes.largest_factors(first.x()..=last.x());
            let of_ys = self.primes.largest_factors(last.y()..=first.y());
            Some(batch.into_iter().zip(of_xs.into_iter().zip(of_ys.into_iter().rev())))
        });
        batches.flatten().map(|(pair, factors)| (pair, self.first_know_given(pair, factors.into())))
    }

    fn first_know_given(&self, pair: Pair, factors: [u32; 2]) -> Option<u64> {
        if let Some(turn) = self.listed_turn(pair) {
            return Some(turn);
        }
        let turn = self.game.first_product_turn();
        let stands = |twin| self.listed_turn(twin).is_none_or(|decided| decided > turn);
        let search = self.visit_product(pair, factors, |twin| match twin {
            Some(twin) if twin == pair || !stands(twin) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        search.is_continue().then_some(turn)
    }

    fn listed_turn(&self, pair: Pair) -> Option<u64> {
        self.decided_sums.binary_search(&pair.sum()).ok()?;
        self.decided.get(&pair).copied()
    }

    /// Visits each pair with the product of `pair`, or `None` for one too large for a [`Pair`]. A pair
    /// may be visited twice.
    fn visit_product(
        &self,
        pair: Pair,
        factors: [u32; 2],
        mut visit: impl FnMut(Option<Pair>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let product = pair.product();
        if product == 0 {
            return self
                .board
                .candidates(Player::Product, 0)
                .try_for_each(|twin| visit(Some(twin)));
        }
        let least = self
            .game
            .max()
            .map_or(0, |max| product.div_ceil(max.into()))
            .max(self.game.min().into());
        let mut visit_divisor = |divisor: u64| {
            let (x, y) = (divisor.min(product / divisor), divisor.max(product / divisor));
            match u32::try_from(y).map(|y| Pair::new(x as u32, y)) {
                Ok(twin) if !self.game.contains(twin) => ControlFlow::Continue(()),
                twin => visit(twin.ok()),
            }
        };
        // Each prime factor divides one number of every twin. A large one has few multiples in range.
        let (prime, most) = (u64::from(factors[0].max(factors[1])), product / least.max(1));
        if most - least < FEW_MULTIPLES * prime {
            let multiples =
                (least.max(1).div_ceil(prime)..most / prime + 1).map(|times| times * prime);
            return multiples.filter(|&n| product.is_multiple_of(n)).try_for_each(visit_divisor);
        }
        self.primes.divisors(pair, factors, least..=product.isqrt(), &mut visit_divisor)
    }
}
