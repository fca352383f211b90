//! Tests blocks that give each participant a sample of their trials.

use std::collections::{BTreeMap, BTreeSet};

use super::loading::faults;
use crate::engine::plan::{Block, SessionSeed};
use crate::study::Protocol;
use crate::testing::protocol;

/// A study whose list has the trials `t0` to `t11`: two of 1 move, and five each of 3 and of 7.
fn text(keys: &str) -> String {
    let disks = [1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3];
    let trial = |(number, disks)| format!("{{ name = 't{number}', disks = {disks} }},");
    let trials = String::from_iter(disks.into_iter().enumerate().map(trial));
    format!("[[block]]\n{keys}\ntrials = [{trials}]")
}

fn drawn(study: &Protocol, seed: u64) -> Block {
    let seed = SessionSeed {
        seed,
        participant: "P1",
        visit: 1,
    };
    let plan = study.plan(&study.groups[0], seed, 0, &BTreeSet::new());
    plan.unwrap().blocks.remove(0)
}

fn numbers(block: &Block) -> Vec<usize> {
    let names = block.trials.iter().flat_map(|trial| &trial.name);
    names.map(|name| name[1..].parse().unwrap()).collect()
}

#[test]
fn a_sample_is_as_even_over_the_minima_as_the_list_allows_and_every_trial_comes_up() {
    for (sample, expected) in [
        (2, [0, 1, 1]),
        (5, [1, 2, 2]),
        (9, [2, 3, 4]),
        (12, [2, 5, 5]),
    ] {
        let study = protocol(&text(&format!("sample = {sample}"))).unwrap();
        let mut times_drawn = BTreeMap::<usize, u32>::new();
        for seed in 0..600 {
            let block = drawn(&study, seed);
            let count = |minimum| {
                block
                    .problems()
                    .filter(|own| own.minimum() == minimum)
                    .count()
            };
            let mut counts = [1, 3, 7].map(count);
            counts.sort_unstable();
            assert_eq!((counts, block.sampled_from), (expected, Some(12)));
            assert!(numbers(&block).is_sorted_by(|one, next| one < next));
            for number in numbers(&block) {
                *times_drawn.entry(number).or_default() += 1;
            }
        }
        // The ten trials of 3 and of 7 moves all have the same chance.
        let alike = Vec::from_iter((2..12).map(|number| times_drawn[&number]));
        let mean = alike.iter().sum::<u32>() / 10;
        assert!(
            alike.iter().all(|times| times.abs_diff(mean) < 40),
            "{alike:?}"
        );
    }
}

/// A stored seed must give this sample in every release. Never change the expected values.
#[test]
fn a_seed_gives_the_same_sample_for_ever() {
    let study = protocol(&text("sample = 4")).unwrap();
    assert_eq!(numbers(&drawn(&study, 7)), [1, 4, 8, 11]);
}

#[test]
fn the_limits_of_a_block_go_by_its_sample() {
    assert!(
        faults(&text("sample = 13")).contains("`sample` is 13, but the block has only 12 trials")
    );
    assert!(faults(&text("sample = 0")).contains("from 1 to"));
    assert!(faults(&text("sample = 3\nuntil_passes = 4")).contains("at most 3 of its trials"));
    assert!(faults(&text("repeat = 1000")).contains("12000 trials"));
    protocol(&text("sample = 10\nrepeat = 1000")).unwrap();
}
