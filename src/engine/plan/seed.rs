//! The seed from which a session's orders, problems and waits are drawn.

use crate::base::random::Random;

/// Everything that the random draws of one session may depend on.
#[derive(Clone, Copy)]
pub struct SessionSeed<'a> {
    pub seed: u64,
    pub participant: &'a str,
    pub visit: u32,
}

impl SessionSeed<'_> {
    /// A stream of random numbers for one `purpose`, independent of the streams for all other
    /// purposes.
    pub fn random_for(self, purpose: &[&str]) -> Random {
        let visit = self.visit.to_string();
        let session = [self.participant, &visit];
        Random::new(self.seed, &[&session, purpose].concat())
    }
}
