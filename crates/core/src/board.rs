use std::ops::RangeInclusive;

use crate::{Equal, Game, Pair, Player};

/// The finite set of pairs on which a game is played, and the ways to list them.
///
/// With an upper bound it is all of the game's pairs. Without one it is the pairs whose product
/// is no more than the largest that a sum below the [horizon](Game::horizon) can have. So it holds
/// every such sum whole, and every twin of its pairs, except that the endless row of the product 0
/// stops some way past the horizon. Sums from the horizon on are cut short, and a strategy must ask
/// [`Board::is_past_horizon`] before it lets one decide a pair.
///
/// ```
/// use sumprod_core::{Equal, Game, Pair, Player};
///
/// let board = Game::new(5, None, Equal::Allowed, Player::Sum)?.board();
/// let twins: Vec<Pair> = board.candidates(Player::Product, 60).collect();
/// assert_eq!(twins, [Pair::new(5, 12), Pair::new(6, 10)]);
/// # Ok::<(), sumprod_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Board {
    min: u64,
    largest: u64,
    largest_product: u64,
    /// The least `y - x`.
    gap: u64,
    horizon: u64,
}

impl Board {
    #[inline]
    pub(crate) fn of(game: &Game) -> Self {
        let min = u64::from(game.min());
        let gap = u64::from(game.equal() == Equal::Forbidden);
        let horizon = game.horizon().unwrap_or(u64::MAX);
        let (largest, largest_product) = match game.max().map(u64::from) {
            Some(max) => (max, max * (max - gap)),
            None => {
                let product = (horizon - 1).pow(2) / 4;
                (product / min.max(1), product)
            }
        };
        Self { min, largest, largest_product, gap, horizon }
    }

    /// The numbers that occur in pairs, from the least to the largest.
    pub fn numbers(&self) -> RangeInclusive<u32> {
        self.min as u32..=self.largest as u32
    }

    /// How many [`Self::numbers`] there are.
    pub fn width(&self) -> u64 {
        self.largest - self.min + 1
    }

    /// A range that holds the product of every pair.
    pub fn products(&self) -> RangeInclusive<u64> {
        self.min * (self.min + self.gap)..=self.largest_product
    }

    /// Whether `sum` is too large ever to decide a pair before the first "I know".
    #[inline]
    pub fn is_past_horizon(&self, sum: u64) -> bool {
        sum >= self.horizon
    }

    /// The sums that are not past the horizon. Each has at least one pair.
    pub fn sums(&self) -> RangeInclusive<u64> {
        2 * self.min + self.gap..=(2 * self.largest - self.gap).min(self.horizon - 1)
    }

    /// The values of `x`. Each has a [row](Self::row) that is not empty.
    pub fn rows(&self) -> RangeInclusive<u32> {
        let root = self.largest_product.isqrt();
        let last = root - u64::from(root * (root + self.gap) > self.largest_product);
        self.min as u32..=last as u32
    }

    /// The values of `y` that go with `x`, which must be one of the [`Self::rows`].
    #[inline]
    pub fn row(&self, x: u32) -> RangeInclusive<u32> {
        let x = u64::from(x);
        let is_cut = x * self.largest > self.largest_product;
        let last = if is_cut { self.largest_product / x } else { self.largest };
        (x + self.gap) as u32..=last as u32
    }

    /// Every pair, ascending.
    pub fn pairs(self) -> impl Iterator<Item = Pair> + Send {
        self.rows().flat_map(move |x| self.row(x).map(move |y| Pair::new(x, y)))
    }

    /// The pairs for which `player` would be `told` this number, ascending.
    ///
    /// It tries each `x` that could fit, so it takes at most [`Self::width`] steps.
    #[inline]
    pub fn candidates(self, player: Player, told: u64) -> impl Iterator<Item = Pair> + Send {
        let (xs, is_zero_row) = match player {
            Player::Sum => (told.saturating_sub(self.largest).max(self.min)..told / 2 + 1, false),
            Player::Product if told > self.largest_product => (0..0, false),
            Player::Product if told == 0 && self.min == 0 => (0..self.largest + 1, true),
            Player::Product => (told.div_ceil(self.largest).max(self.min)..told.isqrt() + 1, false),
        };
        xs.filter_map(move |n| {
            let (x, y) = match player {
                Player::Sum => (n, told - n),
                Player::Product if is_zero_row => (0, n),
                Player::Product if told.is_multiple_of(n) => (n, told / n),
                Player::Product => return None,
            };
            (x + self.gap <= y && x * y <= self.largest_product)
                .then(|| Pair::new(x as u32, y as u32))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games() -> Vec<Game> {
        let mut games = Vec::new();
        for equal in [Equal::Allowed, Equal::Forbidden] {
            let small = (0..7).flat_map(|min| (0..12).map(move |max| (min, Some(max))));
            let open = (0..12).map(|min| (min, None));
            for (min, max) in small.chain(open).chain([(u32::MAX - 5, Some(u32::MAX))]) {
                games.extend(Game::new(min, max, equal, Player::Sum));
            }
        }
        games
    }

    #[test]
    fn candidates_are_the_pairs_that_share_a_sum_or_a_product() {
        for game in games() {
            let board = game.board();
            let pairs: Vec<Pair> = board.pairs().collect();
            assert!(pairs.is_sorted() && pairs.iter().all(|&pair| game.contains(pair)));
            assert!(board.rows().all(|x| !board.row(x).is_empty()));
            for player in [Player::Sum, Player::Product] {
                let told = pairs.iter().map(|&pair| player.told(pair));
                for told in told.chain(0..50).chain([u64::MAX]) {
                    let expected = pairs.iter().copied().filter(|&pair| player.told(pair) == told);
                    assert!(board.candidates(player, told).eq(expected), "{game}: {player} {told}");
                }
            }
        }
    }

    #[test]
    fn a_board_holds_every_sum_below_the_horizon_and_its_twins() {
        for game in games().into_iter().filter(|game| game.min() < 100) {
            let on_board: Vec<Pair> = game.board().pairs().collect();
            let all = (0..60).flat_map(|x| (x..60).map(move |y| Pair::new(x, y)));
            let all: Vec<Pair> = all.filter(|&pair| game.contains(pair)).collect();
            for low in all.iter().filter(|pair| !game.board().is_past_horizon(pair.sum())) {
                assert!(on_board.contains(low) && game.board().sums().contains(&low.sum()));
                let mut twins = all.iter().filter(|twin| twin.product() == low.product());
                assert!(low.x() == 0 || twins.all(|twin| on_board.contains(twin)), "{game}: {low}");
            }
        }
    }

    #[test]
    fn the_largest_unbounded_board_fits_in_u32() {
        let game = Game::new(Game::LARGEST_UNBOUNDED_MIN, None, Equal::Allowed, Player::Sum);
        assert_eq!(*game.unwrap().board().numbers().end(), 2_250_000_013);
    }
}
