//! The definition of the game, and nothing else.
//!
//! The players speak in turn. The speaker has been told the sum or the product, and has heard every
//! answer so far. They *know* the pair when no other pair would have given them the same number and
//! caused the same answers.
//!
//! For example, with the numbers 1 to 4 the sum 3 can only be 1 + 2, but the sum 4 has two pairs:
//!
//! ```
//! use sumprod_naive::{Equal, Game, Naive, Pair, Player, Question, Strategy};
//!
//! let game = Game::new(1, Some(4), Equal::Allowed, Player::Sum)?;
//! let known_at_once = Naive.solve(&Question::new(game, &"Y".parse()?)?)?;
//! assert!(known_at_once.contains(&Pair::new(1, 2)));
//! assert!(!known_at_once.contains(&Pair::new(1, 3)));
//! # Ok::<(), sumprod_naive::Error>(())
//! ```

use sumprod_core::{Answer, Board, Pair, Player};

/// What `speaker` says next, when the numbers are `pair` and the answers so far are `heard`.
///
/// The rule is recursive: `said(other, turn)` is what it gives on an earlier turn for another pair.
/// The caller ties that knot, and so can remember what has been worked out.
pub(crate) fn answer(
    board: Board,
    speaker: Player,
    pair: Pair,
    heard: &[Answer],
    mut said: impl FnMut(Pair, usize) -> Answer,
) -> Answer {
    let mut rivals = board.candidates(speaker, speaker.told(pair)).filter(|&other| other != pair);
    let sounds_the_same =
        |other| heard.iter().enumerate().all(|(turn, &answer)| said(other, turn) == answer);
    if rivals.any(sounds_the_same) { Answer::No } else { Answer::Yes }
}
