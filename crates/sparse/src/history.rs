//! Keeps the turns that have been played, and reads answers from them.

use hashbrown::HashMap;
use sumprod_core::{Ending, Game, Pair, Pairs, Playout, Progress, Question};

use crate::{dense, events};

pub(crate) struct History {
    game: Game,
    /// For each turn, the pairs that its speaker would know, as [`events`] lists them.
    turns: Vec<Vec<Pair>>,
    /// Whether `turns` goes past the opening. After the survey the turns are cheap, so all of them
    /// are played at once, and the survey's memory is given back.
    is_complete: bool,
}

impl History {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, turns: events::opening(&game), is_complete: false }
    }
}

impl Playout for History {
    fn answer(&mut self, question: &Question, progress: &Progress) -> Pairs {
        // No game lasts as long as `usize::MAX` turns, so the answer is the same from there on.
        let turn = usize::try_from(question.unknowns()).unwrap_or(usize::MAX);
        if turn >= self.turns.len() && !self.is_complete {
            self.turns.extend(events::rest(&self.game, &self.turns, progress));
            self.is_complete = true;
        }
        if question.is_dense() {
            return dense::answer(
                question,
                &self.turns[..turn.saturating_add(1).min(self.turns.len())],
            );
        }

        let mut known = self.turns.get(turn).cloned().unwrap_or_default();
        if let ending @ (Ending::YY | Ending::YN) = question.ending() {
            // The hearer knows too if no other of these pairs looks the same to them.
            let hearer = self.game.speaker(question.unknowns()).other();
            let mut counts: HashMap<u64, u32> = HashMap::new();
            for &pair in &known {
                *counts.entry(hearer.told(pair)).or_default() += 1;
            }
            known.retain(|&pair| (counts[&hearer.told(pair)] == 1) == (ending == Ending::YY));
        }
        known.into()
    }

    fn bytes(&self) -> usize {
        self.turns.iter().map(|known| size_of_val(known) + size_of_val(&known[..])).sum()
    }
}
