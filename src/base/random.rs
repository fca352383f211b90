//! Seeded randomness. Stored seeds must give the same orders in every release, so the shuffle is
//! written out here: a library's may change between versions, while ChaCha's stream and SHA-256
//! cannot.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

/// A stream of random draws, which its seed and its purpose fix for ever.
pub struct Random(ChaCha8Rng);

impl Random {
    /// An independent stream for each `purpose`.
    pub fn new(seed: u64, purpose: &[&str]) -> Random {
        let mut hash = Sha256::new();
        hash.update(seed.to_le_bytes());
        for part in purpose {
            // The length keeps ["ab", "c"] apart from ["a", "bc"].
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Random(ChaCha8Rng::from_seed(hash.finalize().into()))
    }

    /// From 0 up to, but never, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        // The draw is a fraction of 2^64, by which the bound is scaled.
        let draw = u128::from(self.0.next_u64());
        ((draw * bound as u128) >> 64) as usize
    }

    /// From 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    /// One of the items, of which there must be some.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// So many capital letters. With no vowels or digits, they are never a word, a number or a date.
    pub fn consonants(&mut self, count: usize) -> String {
        let mut draw = || char::from(*self.pick(b"BCDFGHJKLMNPQRSTVWXZ"));
        (0..count).map(|_| draw()).collect()
    }

    /// The Fisher-Yates shuffle, from the end.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed that nobody can guess, or find by trying them all. It has 63 bits, so that it is also a
/// whole number in TOML.
pub fn draw_seed() -> u64 {
    // The six fixed bits of a UUID lie at different places in its two halves.
    let (high, low) = uuid::Uuid::new_v4().as_u64_pair();
    (high ^ low) >> 1
}
