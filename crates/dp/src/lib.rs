//! The textbook strategy: fill the table `f[k][i][j]` turn by turn, then apply the `ck` check.
//!
//! `f[k][i][j]` is true when, with the numbers (i, j) and only "I don't know" heard, the speaker of
//! turn k knows them, on that turn or on an earlier one of theirs. The `ck` check, as the BJOI2018
//! editorials call it, gives the answer that follows the first "I know".
//!
//! # A tiny game
//!
//! Take the numbers from 1 to 4, with the sum player first. Each layer has a row for `i` and a
//! column for `j`, and a `1` where it is true:
//!
//! ```text
//!          f[0], sum    f[1], product    f[2], sum
//! j        1 2 3 4      1 2 3 4          1 2 3 4
//! i = 1    1 1 . .      . . 1 .          1 1 . 1
//! i = 2      . . .        . 1 1            1 . .
//! i = 3        . 1          1 .              . 1
//! i = 4          1            .                1
//! ```
//!
//! A pair is *open* on turn k if both layers before have it false. Layer k starts as a copy of
//! layer k − 2, and gains each open pair that shares the speaker's number with no other open pair.
//! After two turns only (1, 4) and (2, 2) are open. Their sums differ, so `f[2]` gains both.
//!
//! ```
//! use sumprod_dp::{Dp, Equal, Game, Pair, Player, Question, Strategy};
//!
//! let game = Game::new(1, Some(4), Equal::Allowed, Player::Sum)?;
//! let question = Question::new(game, &"NNY".parse()?)?;
//! assert_eq!(Dp.solve(&question)?, [Pair::new(1, 4), Pair::new(2, 2)]);
//! # Ok::<(), sumprod_dp::Error>(())
//! ```

// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The most numbers that a game's [`Board`] may span.
const WIDEST: u64 = 3_000;

/// Dynamic programming over turns and pairs.
///
/// It takes games whose [`Board`] spans up to 3,000 numbers. For N numbers, a turn costs O(N³) time
/// at worst and N² bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dp;

impl Strategy for Dp {
    fn name(&self) -> &str {
        "dp"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        // The work is in the playout that `start` gives.
        Session::new(self).solve(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Ok(TooLarge::check(self.name(), question, |game| game.board().width() <= WIDEST)?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(Table { game: *game, board: game.board(), f: vec![], idle_turns: 0 }))
    }
}

struct Table {
    game: Game,
    board: Board,
    /// Each layer is a square, indexed by [`Self::cell`].
    f: Vec<Vec<bool>>,
    /// How many of the latest layers have decided no new pair. After two, none will.
    idle_turns: u8,
}

impl Table {
    fn cell(&self, pair: Pair) -> usize {
        let min = self.game.min();
        (pair.x() - min) as usize * self.board.width() as usize + (pair.y() - min) as usize
    }

    /// Whether `pair` is still possible when turn `k` begins: neither player has known it.
    fn is_open(&self, k: usize, pair: Pair) -> bool {
        self.f[k.saturating_sub(2)..k].iter().all(|layer| !layer[self.cell(pair)])
    }

    /// Whether turn `k` is the first on which anybody knows `pair`.
    fn is_first_known(&self, k: usize, pair: Pair) -> bool {
        self.f[k][self.cell(pair)] && self.is_open(k, pair)
    }

    /// The pairs, other than `pair`, that look the same to the speaker of turn `k`.
    fn rivals(&self, k: usize, pair: Pair) -> impl Iterator<Item = Pair> {
        let speaker = self.game.speaker(k as u64);
        self.board.candidates(speaker, speaker.told(pair)).filter(move |&rival| rival != pair)
    }

    /// The transition: the speaker learns an open pair when none of its rivals is open.
    fn learns(&self, k: usize, pair: Pair) -> bool {
        let is_hopeless =
            self.game.speaker(k as u64) == Player::Sum && self.board.is_past_horizon(pair.sum());
        !is_hopeless
            && self.is_open(k, pair)
            && !self.rivals(k, pair).any(|rival| self.is_open(k, rival))
    }

    /// The check for the answer after the first "I know", said on turn `k`. `f[k + 1]` cannot give
    /// it, as that layer assumes that turn `k` was another "I don't know".
    fn ck(&self, k: usize, pair: Pair) -> bool {
        !self.rivals(k + 1, pair).any(|rival| self.is_first_known(k, rival))
    }

    /// Adds layers until there are as many as `layers`, or the game is over.
    fn fill(&mut self, layers: usize, progress: &Progress) {
        while self.f.len() < layers && self.idle_turns < 2 {
            let k = self.f.len();
            // A speaker still knows what they knew on their last turn.
            let mut layer = match k {
                0 | 1 => vec![false; self.board.width().pow(2) as usize],
                _ => self.f[k - 2].clone(),
            };
            self.idle_turns += 1;
            progress.begin(self.board.rows().count() as u64);
            for i in self.board.rows() {
                for pair in self.board.row(i).map(|j| Pair::new(i, j)) {
                    if self.learns(k, pair) {
                        layer[self.cell(pair)] = true;
                        self.idle_turns = 0;
                    }
                }
                progress.advance(1);
            }
            self.f.push(layer);
        }
    }
}

impl Playout for Table {
    fn answer(&mut self, question: &Question, progress: &Progress) -> Pairs {
        let k = usize::try_from(question.unknowns()).unwrap_or(usize::MAX);
        let ending = question.ending();
        // A `Y` is said on turn k itself, which then needs its layer too.
        self.fill(k.saturating_add(usize::from(ending != Ending::Open)), progress);
        if ending != Ending::Open && k >= self.f.len() {
            return Vec::new().into();
        }
        let fits = |&pair: &Pair| match ending {
            Ending::Open => self.is_open(k.min(self.f.len()), pair),
            Ending::Y => self.is_first_known(k, pair),
            Ending::YY => self.is_first_known(k, pair) && self.ck(k, pair),
            Ending::YN => self.is_first_known(k, pair) && !self.ck(k, pair),
            Ending::Impossible => false,
        };
        self.board.pairs().filter(fits).collect::<Vec<_>>().into()
    }

    fn bytes(&self) -> usize {
        self.f.iter().map(Vec::len).sum()
    }
}
