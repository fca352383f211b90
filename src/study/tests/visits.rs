//! Tests visits, parallel forms, and generated problems with a fixed start.

use std::collections::BTreeSet;

use crate::engine::plan::{Block, Plan, SessionSeed};
use crate::engine::tower::Problem;
use crate::study::Protocol;
use crate::testing::protocol;

fn plan(study: &Protocol, seed: u64, visit: u32, given: &BTreeSet<Problem>) -> Plan {
    let seed = SessionSeed {
        seed,
        participant: "P1",
        visit,
    };
    study.plan(&study.groups[0], seed, 0, given).unwrap()
}

fn minima(block: &Block) -> Vec<u32> {
    block.problems().map(|problem| problem.minimum()).collect()
}

/// Each kind of problem in this test is so scarce that, without `fresh`, most seeds would repeat a
/// problem by chance.
#[test]
fn over_a_thousand_seeds_fresh_repeats_no_problem_and_keeps_the_minima() {
    let kinds = [
        "disks = 3, goal = 'tower', minimum_moves = [4, 7], per_participant = true",
        "start = 'AAAA', minimum_moves = [12, 15], per_participant = true",
        "disks = 3, goal = 'tower', minimum_moves = [4, 7]",
    ];
    for kind in kinds {
        let study = protocol(&format!(
            "visits = 2
             block_order = 'random'
             block = [
                 {{ name = 'a', generate = {{ count = 4, fresh = true, {kind} }} }},
                 {{ name = 'b', generate = {{ count = 4, fresh = true, {kind} }} }},
                 {{ name = 'c', visits = [2], trials = [{{ disks = 3 }}, {{ disks = 4 }}] }},
             ]"
        ))
        .unwrap();
        let planned = minima(&study.groups[0].blocks[0]);
        let mut first_visits = BTreeSet::new();
        for seed in 0..1000 {
            let mut given = BTreeSet::new();
            for visit in [1, 2] {
                // Half of the participants have each visit on a computer that knows nothing of
                // their other visit.
                let known = if seed % 2 == 0 {
                    given.clone()
                } else {
                    BTreeSet::new()
                };
                let blocks = plan(&study, seed + 1000 * u64::from(visit), visit, &known).blocks;
                for block in &blocks {
                    assert!(
                        block.name == "c" || minima(block) == planned,
                        "{kind}, {seed}"
                    );
                    for problem in block.problems() {
                        assert!(given.insert(problem), "{kind}, {seed}: {problem:?}");
                    }
                }
                if visit == 1 {
                    first_visits.insert(given.clone());
                }
            }
            assert_eq!(given.len(), 18);
        }
        let is_drawn_for_each = kind.contains("per_participant");
        assert_eq!(first_visits.len() > 20, is_drawn_for_each, "{kind}");
        assert_eq!(first_visits.len() == 1, !is_drawn_for_each, "{kind}");
    }
}

#[test]
fn fresh_avoids_a_block_that_is_not_fresh_even_if_that_was_run_elsewhere() {
    let study = protocol(
        "block = [
             { visits = [1], generate = { count = 3, disks = 1, per_participant = true } },
             { visits = [2], generate = { count = 3, disks = 1, per_participant = true, fresh = true } },
         ]",
    )
    .unwrap();
    for seed in 0..50 {
        let plans = [1, 2].map(|visit| plan(&study, seed, visit, &BTreeSet::new()));
        let problems = plans.iter().flat_map(|plan| plan.blocks[0].problems());
        assert_eq!(BTreeSet::from_iter(problems).len(), 6);
    }
}

#[test]
fn a_fixed_start_can_give_every_goal_once() {
    let study = protocol("block = { generate = { count = 26, start = 'ABA' } }").unwrap();
    let problems: BTreeSet<Problem> = study.groups[0].blocks[0].problems().collect();
    assert_eq!(problems.len(), 26);
    assert!(
        problems
            .iter()
            .all(|problem| problem.start().to_string() == "ABA")
    );
}

#[test]
fn a_visit_has_its_own_blocks_and_pages_keep_their_places() {
    let study = protocol(
        "block_order = 'random'
         block = [
             { name = 'w', instructions = 'Welcome' },
             { name = 'a', visits = [1], trials = { disks = 1 } },
             { name = 'b', trials = { disks = 1 } },
             { name = 'c', visits = [2, 3], trials = { disks = 1 } },
             { name = 'q', questions = { name = 'q' } },
         ]",
    )
    .unwrap();
    assert_eq!(study.visits, Some(3));
    let orders = |visit| -> Vec<String> {
        let order = |seed| {
            let blocks = plan(&study, seed, visit, &BTreeSet::new()).blocks;
            blocks.into_iter().map(|block| block.name).collect()
        };
        BTreeSet::<String>::from_iter((0..20).map(order))
            .into_iter()
            .collect()
    };
    assert_eq!(orders(1), ["wabq", "wbaq"]);
    assert_eq!(orders(2), ["wbcq", "wcbq"]);
    assert_eq!(orders(4), ["wbq"]);
}
