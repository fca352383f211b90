//! Helpers shared by the unit tests.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// A property test that draws the same cases on every run.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        check(value);
        Ok(())
    });
    outcome.unwrap();
}

/// A file with a few stretches overwritten, removed, doubled or replaced by something awkward.
pub fn damaged(clean: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    const AWKWARD: [&str; 12] =
        ["\"", "\n", ",", "\0", "-1", "99999999999999999999", "1e308", "{", "[[", "é", "0", "255"];
    prop::collection::vec((any::<Index>(), 0..4, any::<u8>()), 1..4).prop_map(move |edits| {
        let mut bytes = clean.clone();
        for (place, kind, value) in edits {
            let start = place.index(bytes.len() + 1);
            let stretch = |length: u8| start..bytes.len().min(start + usize::from(length));
            let (range, replacement) = match kind {
                0 => (stretch(1), vec![value]),
                1 => (stretch(value), vec![]),
                2 => (stretch(0), bytes[stretch(value)].to_vec()),
                _ => (stretch(value % 2), AWKWARD[usize::from(value / 2) % AWKWARD.len()].into()),
            };
            bytes.splice(range, replacement);
        }
        bytes
    })
}
