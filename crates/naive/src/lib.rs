//! The reference strategy: ask of each pair what the players would say, straight from the rules.

use hashbrown::HashMap;
// Whoever depends on this crate alone needs these types to ask it anything.
#[doc(no_inline)]
pub use sumprod_core::*;

/// The most numbers that a game's [`Board`] may span.
const WIDEST: u64 = 2_000;

/// A depth-first search for each pair, memoized.
///
/// It takes games whose [`Board`] spans up to 2,000 numbers. For N numbers, a turn costs O(N³) time
/// at worst and O(N²) memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naive;

impl Strategy for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        // The work is in the playout that `start` gives.
        Session::new(self).solve(question)
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Ok(TooLarge::check(self.name(), question, |game| game.board().width() <= WIDEST)?)
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        let rules = Rules { game: *game, board: game.board(), said: HashMap::new() };
        Some(Box::new(Search { undecided: rules.board.pairs().collect(), decided: vec![], rules }))
    }
}

struct Rules {
    game: Game,
    board: Board,
    /// For each pair, as many turns of its dialogue as have been needed. `true` is "I know".
    said: HashMap<Pair, Vec<bool>>,
}

impl Rules {
    /// Whether the speaker of `turn` knows, when the numbers are `pair`.
    fn knows(&mut self, pair: Pair, turn: usize) -> bool {
        loop {
            let said = self.said.entry(pair).or_default();
            if let Some(&knows) = said.get(turn) {
                return knows;
            }
            let heard = said.clone();
            let knows = self.knows_after(pair, &heard);
            self.said.entry(pair).or_default().push(knows);
        }
    }

    /// A player knows when no other pair fits both what they were told and all that they `heard`.
    fn knows_after(&mut self, pair: Pair, heard: &[bool]) -> bool {
        let speaker = self.game.speaker(heard.len() as u64);
        let told = speaker.told(pair);
        if speaker == Player::Sum && self.board.is_past_horizon(told) && !heard.contains(&true) {
            return false;
        }
        !self.board.candidates(speaker, told).any(|other| {
            other != pair && heard.iter().enumerate().all(|(turn, &y)| self.knows(other, turn) == y)
        })
    }
}

struct Search {
    rules: Rules,
    /// For each turn so far, the pairs whose first "I know" comes on it.
    decided: Vec<Vec<Pair>>,
    undecided: Vec<Pair>,
}

impl Search {
    /// Searches the first `turns` turns, or stops when two in a row decide nothing.
    fn search(&mut self, turns: usize, progress: &Progress) {
        while self.decided.len() < turns && !self.decided.ends_with(&[vec![], vec![]]) {
            let turn = self.decided.len();
            progress.begin(self.undecided.len() as u64);
            let known = self.undecided.extract_if(.., |pair| {
                progress.advance(1);
                self.rules.knows(*pair, turn)
            });
            self.decided.push(known.collect());
        }
    }
}

impl Playout for Search {
    fn answer(&mut self, question: &Question, progress: &Progress) -> Pairs {
        let turn = usize::try_from(question.unknowns()).unwrap_or(usize::MAX);
        let ending = question.ending();
        if ending == Ending::Open {
            self.search(turn, progress);
            let later = self.decided.iter().skip(turn).flatten();
            return Vec::from_iter(later.chain(&self.undecided).copied()).into();
        }
        self.search(turn.saturating_add(1), progress);
        let mut pairs = self.decided.get(turn).cloned().unwrap_or_default();
        if ending != Ending::Y {
            pairs.retain(|&pair| self.rules.knows(pair, turn + 1) == (ending == Ending::YY));
        }
        pairs.into()
    }

    fn bytes(&self) -> usize {
        // A pair has a slot in the memo, a small allocation, and a place in one list.
        self.rules.said.capacity() * size_of::<(Pair, Vec<bool>)>()
            + self.rules.said.len() * 32
            + self.undecided.capacity() * size_of::<Pair>()
    }
}
