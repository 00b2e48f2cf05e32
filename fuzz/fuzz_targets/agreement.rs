//! All strategies give the same answer to any small question.
#![no_main]

use sumprod::{Ending, Equal, Game, Player, Question, crosscheck, strategies};

libfuzzer_sys::fuzz_target!(|bytes: [u8; 5]| {
    let [min, width, unknowns, ending, flags] = bytes;
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let min = u32::from(min) << if flag(0) && flag(1) { flags >> 4 } else { 0 };
    let max = flag(0).then_some(min + u32::from(width / 2));
    let equal = if flag(2) { Equal::Allowed } else { Equal::Forbidden };
    let first = if flag(3) { Player::Sum } else { Player::Product };
    let unknowns =
        if unknowns < 240 { u64::from(unknowns % 20) } else { u64::MAX >> (255 - unknowns) };
    let ending = Ending::ALL[usize::from(ending) % Ending::ALL.len()];
    let game = Game::new(min, max, equal, first);
    if let Ok(question) = game.and_then(|game| Question::from_parts(game, unknowns, ending)) {
        let all = [strategies::compiled(), &[&sumprod_bitset::ScaledDown]].concat();
        assert_eq!(crosscheck::agree(&all, &question).unwrap(), all.len());
    }
});
