//! Finds the twins of a small game, by counting its products in a byte each.

use sumprod_core::Board;

use crate::grid::{Grid, WORD_BITS, Word};
use crate::tuning::Tuning;

/// The pairs of the board that have a twin, and all those with the product 0.
pub(crate) fn pairs_with_twins(board: &Board, tuning: Tuning) -> Grid {
    let (least, most) = board.products().into_inner();
    // The places of a row's products, which are x apart.
    let places = |x: u32| {
        let place = |y: &u32| (u64::from(x) * u64::from(*y) - least) as usize;
        place(board.row(x).start())..place(board.row(x).end()) + 1
    };
    // Each pair shifts a bit into the byte of its product, which is then 1 only for a single pair.
    let mut seen = vec![0u8; (most - least) as usize + 1];
    for x in board.rows().filter(|&x| x > 0) {
        let (products, mut place) = (&mut seen[places(x)], 0);
        while let Some(byte) = products.get_mut(place) {
            *byte = *byte << 1 | 1;
            place += x as usize;
        }
    }
    Grid::from_rows(board, tuning, |(), x, words| {
        let (products, mut place) = (&seen[places(x)], 0);
        let mut bit: Word = 1 << ((u64::from(x) + u64::from(*board.row(x).start())) % WORD_BITS);
        for word in words {
            let mut twinless = 0;
            while bit != 0 && place < products.len() {
                twinless |= if products[place] == 1 { bit } else { 0 };
                (bit, place) = (bit << 1, place + x as usize);
            }
            (*word, bit) = (!twinless, 1);
        }
    })
}
