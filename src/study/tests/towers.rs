//! Tests session files with the Tower of London, with more than three pegs, and with skins.

use std::collections::BTreeSet;

use super::loading::{faults, with_table};
use crate::engine::plan::{SessionSeed, Skin};
use crate::engine::tower::{Problem, Search};
use crate::study::Protocol;
use crate::testing::protocol;

const BALLS: &str = "start = 'RG/B/0', goal = 'R/B/G'";

fn problems(study: &Protocol, group: usize) -> Vec<Problem> {
    let blocks = study.groups[group].blocks.iter();
    blocks.flat_map(|block| block.problems()).collect()
}

fn in_words(problems: Vec<Problem>) -> Vec<String> {
    let in_words = |problem: Problem| format!("{problem}: {}", problem.minimum());
    problems.into_iter().map(in_words).collect()
}

#[test]
fn a_group_may_set_the_rules_of_shared_blocks() {
    let study = protocol(
        "group = [{ name = 'three' }, { name = 'four', pegs = 4 }]
         block = [
             { name = 'a', trials = { disks = 4 } },
             { name = 'b', generate = { count = 2, disks = 3, minimum_moves = 5 } },
         ]",
    )
    .unwrap();
    for (group, pegs, minima) in [(0, 3, [15, 5, 5]), (1, 4, [9, 5, 5])] {
        let found = problems(&study, group);
        assert!(found.iter().all(|own| own.rules().pegs().len() == pegs));
        assert!(found.iter().map(|own| own.minimum()).eq(minima));
    }
    assert_eq!(study.setup.keys.pegs.len(), 4);
}

#[test]
fn a_table_gives_each_trial_its_own_rules() {
    let table = "puzzle,pegs,capacities,start,goal\n\
                 London,,3 3 3,rgb/0/0,0/0/RGB\n\
                 london,4,\"2, 1, 1, 1\",RG/B/0/0,R/B/0/G\n\
                 ,5,,AAA,EEE\n";
    let trials = with_table(table.as_bytes()).unwrap();
    let found = trials.iter().map(|trial| trial.hardest()).collect();
    let expected = [
        "RGB/0/0 to 0/0/RGB on pegs of 3-3-3: 5",
        "RG/B/0/0 to R/B/0/G on pegs of 2-1-1-1: 1",
        "AAA to EEE on 5 pegs: 5",
    ];
    assert_eq!(in_words(found), expected);
}

#[test]
fn a_table_gives_a_skin_and_no_row_a_size_that_is_not_its_puzzles() {
    let trials = with_table(b"disks,skin\n2,Plates\n2,\n").unwrap();
    let skins = trials.iter().map(|trial| trial.settings.skin());
    assert!(skins.eq([Skin::Plates, Skin::Disks]));

    let mixed = "puzzle,pegs,capacities,start,goal\n\
                 london,4,3 3 3,RG/B/0,B/R/G\n\
                 hanoi,4,3 3 3,AAA,DDD\n";
    let refusal = with_table(mixed.as_bytes()).unwrap_err().to_string();
    assert!(refusal.contains("row 2, column `pegs`"), "{refusal}");
    assert!(refusal.contains("row 3, column `capacities`"), "{refusal}");
}

#[test]
fn giving_up_by_a_balls_letter_is_a_warning() {
    let study = format!("block = {{ puzzle = 'london', give_up = true, trials = {{ {BALLS} }} }}");
    let warnings = protocol(&study).unwrap().warnings;
    assert!(warnings[0].message.contains("the letter of a ball"));
    let mended = protocol(&format!("keys.give_up = 'q'\n{study}")).unwrap();
    assert!(mended.warnings.is_empty());
}

#[test]
fn rules_that_do_not_suit_their_trials_are_refused_with_the_cause() {
    for (block, words) in [
        (
            "trials = { BALLS }",
            "is a board of London, but `puzzle` is hanoi",
        ),
        (
            "puzzle = 'london', trials = { disks = 3 }",
            "needs a `start` and a `goal`",
        ),
        (
            "puzzle = 'london', trials = { start = 'AAA', goal = 'BBB' }",
            "is a board of Hanoi",
        ),
        (
            "puzzle = 'london', trials = { choose_disks = 3 }",
            "only for Hanoi",
        ),
        (
            "puzzle = 'london', capacities = [1, 2, 3], trials = { BALLS }",
            "2 balls on peg A",
        ),
        (
            "puzzle = 'london', capacities = [3, 2], trials = { BALLS }",
            "3 to 5 numbers",
        ),
        (
            "puzzle = 'london', capacities = 321, trials = { BALLS }",
            "3 to 5 numbers",
        ),
        (
            "puzzle = 'london', pegs = 4, trials = { BALLS }",
            "`pegs` has no effect in any trial",
        ),
        (
            "puzzle = 'london', trials = { BALLS, minimum_moves = 2 }",
            "takes 1",
        ),
        (
            "puzzle = 'london', trials = { BALLS, subgoal = 'AAB' }",
            "is a board of Hanoi",
        ),
        (
            "puzzle = 'london', capacities = [1, 1, 1], trials = { start = 'R/G/B', goal = 'G/R/B' }",
            "cannot be reached",
        ),
        (
            "puzzle = 'london', appearance.skin = 'plates', trials = { BALLS }",
            "balls have none",
        ),
        (
            "puzzle = 'london', generate = { count = 1, disks = 6 }",
            "from 3 to 5",
        ),
        (
            "puzzle = 'london', generate = { count = 67, minimum_moves = 8 }",
            "only 66 have 3 balls",
        ),
        (
            "puzzle = 'london', capacities = [1, 1, 1], generate = { count = 1 }",
            "none can have 3 balls",
        ),
        (
            "capacities = [3, 3, 3], trials = { disks = 3 }",
            "needs puzzle = \"london\"",
        ),
        ("pegs = 6, trials = { disks = 3 }", "must be 3, 4 or 5"),
        ("pegs = 5, trials = { disks = 9 }", "the limit is 8"),
        (
            "pegs = 5, trials = { choose_disks = [3, 9] }",
            "the limit is 8",
        ),
        (
            "pegs = 4, trials = { disks = 4, move_limit = 8 }",
            "needs at least 9",
        ),
        (
            "appearance.skin = 'pictures', trials = { disks = 2 }",
            "`pictures` lists 0",
        ),
        (
            "appearance.background = 'sea.png', trials = { disks = 2 }",
            "`background` sea.png",
        ),
        (
            "appearance.pictures = 'isomorphs/turtle1.svg', trials = { disks = 1 }",
            "would be shown in no trial",
        ),
        (
            "instructions = '{rules}', trials = [{ disks = 2 }, { puzzle = 'london', BALLS }]",
            "differ between the trials",
        ),
        ("instructions = ['![](move:AAA:AD)']", "has no peg D"),
        (
            "instructions = ['![](board:RGB/0/0:2,2,2)']",
            "has 3 balls on peg A",
        ),
    ] {
        let refusal = faults(&format!("block = {{ {} }}", block.replace("BALLS", BALLS)));
        assert!(refusal.contains(words), "{block}: {refusal}");
    }
}

#[test]
fn each_peg_needs_a_key_only_where_keys_move_disks() {
    let study = |input| {
        format!(
            "keys.pegs = ['a', 's', 'd']\n block = {{ pegs = 4, input = '{input}', trials = {{ disks = 2 }} }}"
        )
    };
    assert!(faults(&study("keys")).contains("lists 3 keys, but a trial has 4 pegs"));
    assert!(protocol(&study("drag")).is_ok());
    let in_a_scanner = "block = { pegs = 5, wait_for_scanner = true, trials = { disks = 2 } }";
    assert!(faults(in_a_scanner).contains("the key `5` has two jobs"));
}

#[test]
fn too_many_large_searches_are_refused_before_any_is_made() {
    let goals = ["B", "C", "D"].map(|peg| (1..=7).map(move |count| peg.repeat(count)));
    let trial = |goal: String| format!("{{ start = 'AAAAAAAAAA', goal = '{goal:A<10}' }}");
    let trials: Vec<String> = goals.into_iter().flatten().map(trial).collect();
    let searches = Search::made_on_this_thread();
    let refusal = faults(&format!(
        "block = {{ pegs = 4, trials = [{}] }}",
        trials.join(", ")
    ));
    assert!(refusal.contains("too many different goals"), "{refusal}");
    assert_eq!(Search::made_on_this_thread(), searches);
}

#[test]
fn one_wording_of_the_rules_for_two_skins_is_a_warning() {
    let study = protocol(
        "text.rules = 'Small on large.'
         block = [{ trials = { disks = 2 } }, { appearance.skin = 'reversed', trials = { disks = 2 } }]",
    )
    .unwrap();
    assert!(
        study.warnings[0]
            .message
            .contains("for disks and for reversed")
    );
    assert_eq!(
        study.groups[0].blocks[1].trials[0].settings.skin(),
        Skin::Reversed
    );
}

#[test]
fn generated_problems_are_distinct_and_spread_over_the_minima() {
    let every_longest = "puzzle = 'london', generate = { count = 66, minimum_moves = 8 }";
    let study = protocol(&format!("block = {{ {every_longest} }}")).unwrap();
    let distinct: BTreeSet<Problem> = problems(&study, 0).into_iter().collect();
    assert_eq!(distinct.len(), 66);
    assert!(distinct.iter().all(|problem| problem.minimum() == 8));

    let towers =
        "pegs = 4, generate = { count = 4, disks = 4, goal = 'tower', minimum_moves = [6, 9] }";
    let found = problems(&protocol(&format!("block = {{ {towers} }}")).unwrap(), 0);
    assert!(found.iter().map(|problem| problem.minimum()).eq(6..=9));
    assert!(found.iter().all(|problem| problem.goal().is_tower()));
}

#[test]
fn fresh_problems_of_london_never_repeat() {
    let study = protocol(
        "visits = 3
         [[block]]
         puzzle = 'london'
         generate = { count = 20, minimum_moves = 8, per_participant = true, fresh = true }",
    )
    .unwrap();
    for seed in 0..20 {
        let mut given = BTreeSet::new();
        for visit in 1..=3 {
            let seed = SessionSeed {
                seed,
                participant: "P1",
                visit,
            };
            let plan = study.plan(&study.groups[0], seed, 0, &given).unwrap();
            given.extend(plan.blocks[0].problems());
        }
        assert_eq!(given.len(), 60);
    }
}

/// If this test fails, existing studies would get other problems than before. Never change the
/// expected values.
#[test]
fn a_seed_gives_the_same_searched_problems_for_ever() {
    let study = protocol(
        "seed = 1
         block = [
             { name = 'a', puzzle = 'london', generate = { count = 2 } },
             { name = 'b', puzzle = 'london', generate = { count = 1, start = 'RG/B/0' } },
             { name = 'c', pegs = 4, generate = { count = 1, disks = 3 } },
             { name = 'd', puzzle = 'london', capacities = [5, 4, 3], generate = { count = 1, minimum_moves = 13 } },
         ]",
    )
    .unwrap();
    let expected = [
        "BG/0/R to BGR/0/0 on pegs of 3-2-1: 1",
        "0/BR/G to BR/0/G on pegs of 3-2-1: 8",
        "RG/B/0 to GB/R/0 on pegs of 3-2-1: 5",
        "ACC to ACD on 4 pegs: 3",
        "R/B/PGY to B/R/YGP on pegs of 5-4-3: 13",
    ];
    assert_eq!(in_words(problems(&study, 0)), expected);
}
