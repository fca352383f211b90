//! Seeded randomness. Stored seeds must give the same orders in every release, so the shuffle is
//! written out here: a library's may change between versions, while ChaCha's stream and SHA-256
//! cannot.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// A stream of random draws. The same seed and purpose give the same draws in every release.
pub struct Random(ChaCha8Rng);

impl Random {
    /// Starts the stream for one purpose. Streams with the same seed and different purposes are
    /// independent.
    pub fn new(seed: u64, purpose: &[&str]) -> Random {
        let mut hash = Sha256::new();
        hash.update(seed.to_le_bytes());
        for part in purpose {
            // Hashing each part's length keeps ["ab", "c"] apart from ["a", "bc"].
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Random(ChaCha8Rng::from_seed(hash.finalize().into()))
    }

    /// Draws a whole number that is at least 0 and less than `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        // The draw is taken as a fraction of 2^64, and the bound is multiplied by that fraction.
        let draw = u128::from(self.0.next_u64());
        ((draw * bound as u128) >> 64) as usize
    }

    pub fn uuid(&mut self) -> Uuid {
        let mut bytes = [0; 16];
        self.0.fill_bytes(&mut bytes);
        uuid::Builder::from_random_bytes(bytes).into_uuid()
    }

    /// Draws a seed of 63 bits, which is also a valid integer in TOML.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64() >> 1
    }

    /// Draws a number that is at least 0 and less than 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    /// Draws from the standard normal distribution, by the method of Box and Muller.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * (1.0 - self.fraction()).ln()).sqrt();
        radius * (std::f64::consts::TAU * self.fraction()).cos()
    }

    /// Draws one of the items. The list must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Draws a text of capital consonants. With no vowels or digits, it cannot be taken for a word,
    /// a number or a date.
    pub fn consonants(&mut self, count: usize) -> String {
        let mut draw = || char::from(*self.pick(b"BCDFGHJKLMNPQRSTVWXZ"));
        (0..count).map(|_| draw()).collect()
    }

    /// Puts the items in random order with the Fisher-Yates shuffle, working from the last item.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
