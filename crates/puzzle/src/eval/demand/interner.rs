//! Numbers rows of integers in the order met.

use std::hash::{BuildHasher, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

pub(super) struct Interner {
    width: usize,
    /// One row after another.
    cells: Vec<i64>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Interner {
    /// For rows of `width` cells, with room for `rows` of them.
    pub fn new(width: usize, rows: usize) -> Self {
        let (cells, numbers) = (Vec::with_capacity(width * rows), HashTable::with_capacity(rows));
        Self { width, cells, numbers, hasher: DefaultHashBuilder::default() }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub fn row(&self, number: u32) -> &[i64] {
        &self.cells[number as usize * self.width..][..self.width]
    }

    /// The number of `row`, which is added if it is new.
    #[inline]
    pub fn number(&mut self, row: &[i64]) -> u32 {
        let Self { width, cells, numbers, hasher } = self;
        let stored = |number: &u32| &cells[*number as usize * *width..][..*width];
        let (next, hash) = (numbers.len() as u32, |row: &[i64]| hash(hasher, row));
        let entry = numbers.entry(
            hash(row),
            |known| stored(known).iter().eq(row),
            |known| hash(stored(known)),
        );
        let number = *entry.or_insert(next).get();
        if number == next {
            cells.extend_from_slice(row);
        }
        number
    }
}

/// A cell at a time, which for short rows is quicker than hashing their bytes.
#[inline]
fn hash(hasher: &DefaultHashBuilder, row: &[i64]) -> u64 {
    let mut hasher = hasher.build_hasher();
    row.iter().for_each(|&cell| hasher.write_i64(cell));
    hasher.finish()
}
