//! Seeded randomness. Stored seeds must give the same orders in every release, so the shuffle is written
//! out here: a library's may change between versions, while ChaCha's stream and SHA-256 cannot.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

pub struct Random(ChaCha8Rng);

impl Random {
    /// An independent stream for each `purpose`.
    pub fn new(seed: u64, purpose: &[&str]) -> Random {
        let mut hash = Sha256::new().chain_update(seed.to_le_bytes());
        for part in purpose {
            hash = hash
                .chain_update((part.len() as u64).to_le_bytes())
                .chain_update(part);
        }
        Random(ChaCha8Rng::from_seed(hash.finalize().into()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// From 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Small enough for a spreadsheet to keep every digit.
pub fn draw_seed() -> u64 {
    uuid::Uuid::new_v4().as_fields().0.into()
}
