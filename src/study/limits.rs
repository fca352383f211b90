//! The limits on the size of a study.

pub const MAX_BYTES: u64 = 1_000_000;

pub const MAX_TRIALS: usize = 10_000;

pub const MAX_BLOCKS: usize = 1000;
