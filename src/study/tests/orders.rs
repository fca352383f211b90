//! Tests generated problems, random orders and Latin squares.

use std::collections::BTreeSet;

use crate::engine::plan::SessionSeed;
use crate::engine::tower::Problem;
use crate::study::Protocol;
use crate::testing::protocol;

fn seed_of(participant: &str, visit: u32) -> SessionSeed<'_> {
    SessionSeed {
        seed: 7,
        participant,
        visit,
    }
}

/// Joins the names of a participant's blocks, in the order in which they are run.
fn block_order(study: &Protocol, seed: SessionSeed, latin_row: usize) -> String {
    let plan = study
        .plan(&study.groups[0], seed, latin_row, &BTreeSet::new())
        .unwrap();
    plan.blocks.into_iter().map(|block| block.name).collect()
}

fn generated(per_participant: bool, participant: &str) -> BTreeSet<Problem> {
    let text = format!(
        "[[block]]
         [block.generate]
         count = 40
         disks = 4
         minimum_moves = [7, 9]
         goal = 'flat'
         per_participant = {per_participant}"
    );
    let study = protocol(&text).unwrap();
    let plan = study
        .plan(
            &study.groups[0],
            seed_of(participant, 1),
            0,
            &BTreeSet::new(),
        )
        .unwrap();
    let trials = plan.blocks[0].trials.iter();
    trials.map(|trial| trial.hardest()).collect()
}

#[test]
fn generated_problems_are_distinct_in_range_and_shared_unless_asked_otherwise() {
    let shared = generated(false, "a");
    assert_eq!(shared.len(), 40);
    for problem in &shared {
        assert!((7..=9).contains(&problem.minimum()));
        assert!(!problem.goal().is_tower());
    }
    assert_eq!(shared, generated(false, "b"));
    assert_ne!(generated(true, "a"), generated(true, "b"));
}

/// A stored seed must give these orders and problems in every release. Never change the expected
/// values.
#[test]
fn seeded_orders_and_problems_are_pinned() {
    let mut text = "seed = 3\nblock_order = 'random'\n".to_owned();
    for name in ["a", "b", "c", "d", "e"] {
        text += &format!("[[block]]\nname = '{name}'\n");
        text += "order = 'random'\ngenerate = { count = 6, disks = 3 }\n";
    }
    let study = protocol(&text).unwrap();
    let first_block = &study.groups[0].blocks[0];
    let orders = [
        ("P1", 1, "dbcea", [5, 1, 3, 4, 0, 2], [1, 0, 5, 3, 2, 4]),
        ("P1", 2, "dcabe", [3, 2, 1, 4, 5, 0], [4, 2, 0, 1, 5, 3]),
        ("P2", 1, "cedba", [1, 4, 0, 3, 2, 5], [4, 3, 5, 1, 2, 0]),
    ];
    for (participant, visit, blocks, first_time, second_time) in orders {
        let seed = seed_of(participant, visit);
        assert_eq!(block_order(&study, seed, 0), blocks);
        assert_eq!(first_block.trial_order(seed, 1), first_time);
        assert_eq!(first_block.trial_order(seed, 2), second_time);
    }
    let problems: Vec<String> = first_block
        .trials
        .iter()
        .map(|trial| trial.hardest().default_name())
        .collect();
    assert_eq!(
        problems.join(" "),
        "CBA_CAA CAA_BBA CCA_BBA ABC_AAB ABC_CCA CCC_BBB"
    );
}

#[test]
fn a_latin_square_balances_places_and_neighbours() {
    for size in 2..=5 {
        let letters = &["a", "b", "c", "d", "e"][..size];
        let mut text = "block_order = 'latin'\n".to_owned();
        text += "[[block]]\nname = 'p'\npractice = true\ntrials = { disks = 1 }\n";
        for letter in letters {
            text += &format!("[[block]]\nname = '{letter}'\ntrials = {{ disks = 1 }}\n");
        }
        let study = protocol(&text).unwrap();
        let rows: Vec<String> = (0..study.groups[0].latin_rows(1))
            .map(|row| block_order(&study, seed_of("", 1), row))
            .collect();
        assert!(rows.iter().all(|row| row.starts_with('p')), "{rows:?}");
        let fair_share = rows.len() / size;
        for letter in letters {
            for place in 1..=size {
                let there = rows.iter().filter(|row| row[place..].starts_with(letter));
                assert_eq!(there.count(), fair_share, "{letter} at {place} in {rows:?}");
            }
            for next in letters.iter().filter(|&next| next != letter) {
                let pair = format!("{letter}{next}");
                let together = rows.iter().filter(|row| row.contains(&pair));
                assert_eq!(together.count(), fair_share, "{pair} in {rows:?}");
            }
        }
    }
}
