//! Plays the turns, and reads answers from the record of them.

use sumprod_core::{Board, Ending, Game, Pair, Pairs, Player, Playout, Progress, Question};

use crate::grid::Grid;
use crate::tuning::Tuning;
use crate::{products, twins};

pub(crate) struct Elimination {
    game: Game,
    board: Board,
    tuning: Tuning,
    /// The pairs that every turn so far has left. It is made on the product player's first turn.
    /// Until then, all but the few removed pairs are alive.
    alive: Option<Grid>,
    /// The pairs that each turn removed. The list of the first product turn is empty: it removes
    /// too many, and they are the pairs that are neither alive nor listed.
    removed: Vec<Vec<Pair>>,
}

impl Elimination {
    pub(crate) fn new(game: Game, tuning: Tuning) -> Self {
        Self { game, board: game.board(), tuning, alive: None, removed: Vec::new() }
    }

    /// The product player's first turn, which removes every pair without a twin.
    fn twin_turn(&self) -> usize {
        self.game.first_product_turn() as usize
    }

    /// The sum player's turn after that. That has changed every sum, so it is the last turn
    /// that must look at all of them.
    fn last_full_turn(&self) -> usize {
        self.twin_turn() + 1
    }

    /// Later turns only follow up on the one before, so one that removes nothing is the end.
    fn is_over(&self) -> bool {
        self.removed.len() > self.last_full_turn() && self.removed.last().is_some_and(Vec::is_empty)
    }

    fn play_turn(&mut self, progress: &Progress) {
        let turn = self.removed.len();
        let known = match (self.game.speaker(turn as u64), &self.alive) {
            (Player::Sum, None) => self.alone_at_the_start(),
            (Player::Product, None) => {
                let mut alive = self.pairs_with_twins(progress);
                alive.set(self.removed.iter().flatten().chain(&self.alone_with_zero()), false);
                self.alive = Some(alive);
                Vec::new()
            }
            (Player::Sum, Some(alive)) if turn == self.last_full_turn() => {
                self.below_horizon(alive.alone_in_sum())
            }
            (Player::Sum, Some(_)) => self.below_horizon(self.left_alone_by_last_turn(Player::Sum)),
            (Player::Product, Some(_)) => self.left_alone_by_last_turn(Player::Product),
        };
        if let Some(alive) = &mut self.alive {
            alive.set(&known, false);
        }
        self.removed.push(known);
    }

    /// The pairs of the whole board that have a twin, and all those with the product 0.
    fn pairs_with_twins(&self, progress: &Progress) -> Grid {
        let (least, most) = self.board.products().into_inner();
        if most - least < self.tuning.fewest_products {
            products::pairs_with_twins(&self.board, self.tuning)
        } else {
            twins::pairs_with_twins(&self.game, self.tuning, progress)
        }
    }

    /// On the whole board, sums have more pairs the further they are from both ends. The pairs at the
    /// ends have the least and the greatest products too, so none with a positive product is a twin.
    fn alone_at_the_start(&self) -> Vec<Pair> {
        let only = |sum| self.only_alive(Player::Sum, sum);
        let mut sums = self.board.sums();
        let mut pairs: Vec<_> = sums.by_ref().map_while(only).collect();
        pairs.extend(sums.rev().map_while(only));
        pairs
    }

    /// How many pairs the product player's first turn would remove. No turn may have been played yet.
    pub(crate) fn count_twin_turn(mut self, progress: &Progress) -> u64 {
        while self.removed.len() < self.twin_turn() {
            self.play_turn(progress);
        }
        let removed_earlier = self.removed.iter().flatten().filter(|pair| pair.x() > 0).count();
        twins::count_twinless(&self.game, self.tuning, progress) - removed_earlier as u64
            + u64::from(self.alone_with_zero().is_some())
    }

    /// The search for twins skips the product 0, so it misses a pair that is alone with that.
    fn alone_with_zero(&self) -> Option<Pair> {
        self.only_alive(Player::Product, 0)
    }

    /// A sum past the horizon has pairs that are not on the board, and never decides.
    fn below_horizon(&self, mut pairs: Vec<Pair>) -> Vec<Pair> {
        pairs.retain(|pair| !self.board.is_past_horizon(pair.sum()));
        pairs
    }

    /// Only a sum or product that has just lost a pair can have come down to one.
    fn left_alone_by_last_turn(&self, speaker: Player) -> Vec<Pair> {
        let last = self.removed.last().into_iter().flatten();
        let mut changed: Vec<u64> = last.map(|&pair| speaker.told(pair)).collect();
        changed.sort_unstable();
        changed.dedup();
        changed.into_iter().filter_map(|told| self.only_alive(speaker, told)).collect()
    }

    fn only_alive(&self, player: Player, told: u64) -> Option<Pair> {
        let mut alive = self.board.candidates(player, told).filter(|pair| match &self.alive {
            Some(alive) => alive.contains(*pair),
            None => !self.removed.iter().any(|removed| removed.contains(pair)),
        });
        let first = alive.next()?;
        alive.next().is_none().then_some(first)
    }

    /// The pairs that were alive when `turn` began.
    fn alive_before(&self, turn: usize) -> Grid {
        // Go back from now, or else forward from the start, so as not to cross the twins' turn.
        match &self.alive {
            Some(alive) if turn > self.twin_turn() => {
                let mut grid = alive.map(&self.board, self.tuning, |word| word);
                grid.set(self.removed.iter().skip(turn).flatten(), true);
                grid
            }
            Some(_) | None => {
                let mut grid = Grid::full(&self.board, self.tuning);
                grid.set(self.removed[..turn].iter().flatten(), false);
                grid
            }
        }
    }

    /// The answer when the first "I know" is the product player's first answer.
    fn known_on_twin_turn(&self, alive: &Grid, ending: Ending) -> Pairs {
        // That turn removed the pairs that are neither alive nor on another turn's list.
        let mut known = alive.map(&self.board, self.tuning, |word| !word);
        known.set(self.removed.iter().flatten(), false);
        match ending {
            Ending::YY => return known.alone_in_sum().into(),
            Ending::YN => known.set(&known.alone_in_sum(), false),
            Ending::Y | Ending::Open | Ending::Impossible => {}
        }
        known.into_pairs()
    }

    /// The answer when the first "I know" comes on any other turn.
    fn known_on(&self, turn: usize, ending: Ending) -> Pairs {
        let mut known = self.removed.get(turn).cloned().unwrap_or_default();
        if ending != Ending::Y {
            // The hearer knows too if no other of these pairs looks the same to them.
            let hearer = self.game.speaker(turn as u64).other();
            known.sort_unstable_by_key(|&pair| hearer.told(pair));
            let groups = known.chunk_by(|&a, &b| hearer.told(a) == hearer.told(b));
            let fitting = groups.filter(|group| (group.len() == 1) == (ending == Ending::YY));
            known = fitting.flatten().copied().collect();
        }
        known.into()
    }
}

impl Playout for Elimination {
    fn answer(&mut self, question: &Question, progress: &Progress) -> Pairs {
        let turn = usize::try_from(question.unknowns()).unwrap_or(usize::MAX);
        // A `Y` is said on the turn after the `N`s, which then has to be played too.
        let needed = turn.saturating_add(usize::from(question.ending() != Ending::Open));
        while self.removed.len() < needed && !self.is_over() {
            self.play_turn(progress);
        }
        match (question.ending(), &self.alive) {
            (Ending::Open, _) => self.alive_before(turn).into_pairs(),
            (ending, Some(alive)) if turn == self.twin_turn() => {
                self.known_on_twin_turn(alive, ending)
            }
            (ending, _) => self.known_on(turn, ending),
        }
    }

    fn bytes(&self) -> usize {
        self.alive.as_ref().map_or(0, Grid::bytes)
            + self.removed.iter().map(|list| size_of_val(&list[..])).sum::<usize>()
    }
}
