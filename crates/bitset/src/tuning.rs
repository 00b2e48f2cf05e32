//! The sizes at which one method gives way to another. They change the speed, and never an answer.

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// With fewer products, as in the contests, rows are only a few words long and masks do not pay.
    pub fewest_products: u64,
    /// Past this step, setting single bits is quicker than a mask.
    pub largest_masked: u64,
    /// A mask repeats until it has at least this many words, so that vectors get a long run.
    pub shortest_mask: u64,
    /// With fewer rows, starting threads costs more than it saves.
    pub fewest_parallel_rows: usize,
}

impl Tuning {
    /// The tuning that ships.
    pub const FASTEST: Self = Self {
        fewest_products: 1 << 16,
        largest_masked: 256,
        shortest_mask: 128,
        fewest_parallel_rows: 1_000,
    };

    /// Makes small games take the paths of large ones.
    pub const SCALED_DOWN: Self =
        Self { fewest_products: 8, largest_masked: 5, shortest_mask: 1, fewest_parallel_rows: 100 };
}
