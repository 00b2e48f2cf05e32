//! What makes the definition quick enough to use. Each shortcut names the fact that allows it.

use hashbrown::HashMap;
use sumprod_core::{Answer, Board, Ending, Game, Pair, Pairs, Player, Playout, Progress, Question};

use crate::definition;

/// About how many bytes the allocator takes for one short dialogue.
const DIALOGUE_BYTES: usize = 32;

/// The definition, with its answers remembered.
///
/// The fact: what is said on a turn depends on nothing but the pair.
struct Memo {
    game: Game,
    board: Board,
    /// For each pair, as many turns of its dialogue as have been needed.
    dialogues: HashMap<Pair, Vec<Answer>>,
}

impl Memo {
    /// What the speaker of `turn` says, when the numbers are `pair`.
    fn said(&mut self, pair: Pair, turn: usize) -> Answer {
        loop {
            let dialogue = self.dialogues.entry(pair).or_default();
            if let Some(&answer) = dialogue.get(turn) {
                return answer;
            }
            let heard = dialogue.clone();
            let answer = self.next_answer(pair, &heard);
            self.dialogues.entry(pair).or_default().push(answer);
        }
    }

    fn next_answer(&mut self, pair: Pair, heard: &[Answer]) -> Answer {
        let speaker = self.game.speaker(heard.len() as u64);
        if speaker == Player::Sum && self.is_hopeless(pair.sum(), heard) {
            return Answer::No;
        }
        definition::answer(self.board, speaker, pair, heard, |other, turn| self.said(other, turn))
    }

    /// This lets a game without an upper bound be played on a finite board.
    ///
    /// The fact: a sum past the horizon keeps two pairs for as long as nobody has said "I know".
    fn is_hopeless(&self, sum: u64, heard: &[Answer]) -> bool {
        self.board.is_past_horizon(sum) && !heard.contains(&Answer::Yes)
    }
}

/// Sorts the pairs by the turn of their first "I know".
pub(crate) struct DecidedByTurn {
    memo: Memo,
    /// For each turn so far, the pairs whose first "I know" comes on it.
    decided: Vec<Vec<Pair>>,
    undecided: Vec<Pair>,
}

impl DecidedByTurn {
    pub(crate) fn new(game: Game) -> Self {
        let memo = Memo { game, board: game.board(), dialogues: HashMap::new() };
        Self { memo, decided: Vec::new(), undecided: game.board().pairs().collect() }
    }

    /// Goes on until `turns` turns have been searched, or the game is over.
    fn search(&mut self, turns: usize, progress: &Progress) {
        while self.decided.len() < turns && !self.is_over() {
            let turn = self.decided.len();
            progress.begin(self.undecided.len() as u64);
            let known = self.undecided.extract_if(.., |pair| {
                progress.advance(1);
                self.memo.said(*pair, turn) == Answer::Yes
            });
            self.decided.push(known.collect());
        }
    }

    /// This makes any count of "I don't know"s cost the same.
    ///
    /// The fact: after two turns in a row that decide nothing, both players face just what they
    /// faced before, so no turn ever will.
    fn is_over(&self) -> bool {
        self.decided.ends_with(&[Vec::new(), Vec::new()])
    }
}

impl Playout for DecidedByTurn {
    /// A question holds only the `N`s and an [`Ending`], so a dialogue is never followed further.
    ///
    /// The fact: from the answer after the first "I know" on, both players repeat themselves.
    fn answer(&mut self, question: &Question, progress: &Progress) -> Pairs {
        let turn = usize::try_from(question.unknowns()).unwrap_or(usize::MAX);
        let reply = match question.ending() {
            Ending::Impossible => return Vec::new().into(),
            Ending::Open => {
                self.search(turn, progress);
                let later = self.decided.iter().skip(turn).flatten();
                return later.chain(&self.undecided).copied().collect::<Vec<_>>().into();
            }
            Ending::Y => None,
            Ending::YY => Some(Answer::Yes),
            Ending::YN => Some(Answer::No),
        };
        self.search(turn.saturating_add(1), progress);
        let mut pairs = self.decided.get(turn).cloned().unwrap_or_default();
        pairs.retain(|&pair| reply.is_none_or(|reply| self.memo.said(pair, turn + 1) == reply));
        pairs.into()
    }

    fn bytes(&self) -> usize {
        // A pair has a slot in the memo, a dialogue, and a place in one list.
        self.memo.dialogues.capacity() * size_of::<(Pair, Vec<Answer>)>()
            + self.memo.dialogues.len() * DIALOGUE_BYTES
            + self.undecided.capacity() * size_of::<Pair>()
    }
}
