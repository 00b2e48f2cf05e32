//! Sets of candidates, and loops over them that work a word at a time.

use fixedbitset::FixedBitSet;

pub(crate) type Rows = FixedBitSet;

const WORD: usize = usize::BITS as usize;

pub(crate) fn all(count: usize) -> Rows {
    let mut rows = Rows::with_capacity(count);
    rows.insert_range(..);
    rows
}

pub(crate) fn only(row: usize, count: usize) -> Rows {
    let mut rows = Rows::with_capacity(count);
    rows.insert(row);
    rows
}

pub(crate) fn without(rows: &Rows, others: &Rows) -> Rows {
    let mut rest = rows.clone();
    rest.difference_with(others);
    rest
}

#[inline(always)]
fn each_bit(index: usize, mut word: usize, mut visit: impl FnMut(usize)) {
    if word == usize::MAX {
        return (index * WORD..(index + 1) * WORD).for_each(visit);
    }
    while word != 0 {
        visit(index * WORD + word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

#[inline]
pub(crate) fn each(rows: &Rows, mut visit: impl FnMut(usize)) {
    rows.as_slice().iter().enumerate().for_each(|(index, &word)| each_bit(index, word, &mut visit));
}

#[inline]
pub(crate) fn filter(rows: &Rows, keep: impl Fn(usize) -> bool) -> Rows {
    let words = rows.as_slice().iter().enumerate().map(|(index, &word)| {
        let mut kept = 0;
        each_bit(index, word, |row| kept |= usize::from(keep(row)) << (row % WORD));
        kept
    });
    Rows::with_capacity_and_blocks(rows.len(), words)
}

/// Passes the rows on in ascending blocks that are small enough for their values to stay in cache.
pub(crate) fn each_block<E>(
    rows: &Rows,
    mut visit: impl FnMut(&[u32]) -> Result<(), E>,
) -> Result<(), E> {
    const BLOCK: usize = 1024;
    let mut block = Vec::with_capacity(rows.len().min(BLOCK + WORD));
    for (index, &word) in rows.as_slice().iter().enumerate() {
        if word == usize::MAX {
            block.extend((index * WORD) as u32..((index + 1) * WORD) as u32);
        } else {
            each_bit(index, word, |row| block.push(row as u32));
        }
        if block.len() >= BLOCK {
            visit(&block)?;
            block.clear();
        }
    }
    if block.is_empty() { Ok(()) } else { visit(&block) }
}
