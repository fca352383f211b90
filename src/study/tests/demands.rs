//! Tests generated problems that must meet demands on their difficulty.

use std::collections::BTreeSet;

use super::loading::faults;
use crate::engine::tower::{Capacities, Problem, Rules};
use crate::testing::protocol;

const LONDON: Rules = Rules::London(Capacities::USUAL);

fn block(settings: &str, generate: &str) -> String {
    format!("[[block]]\n{settings}\ngenerate = {{ {generate} }}")
}

fn generated(settings: &str, generate: &str) -> Vec<Problem> {
    let study = protocol(&block(settings, generate)).unwrap();
    study.groups[0].blocks[0].problems().collect()
}

fn all_problems(rules: Rules, pieces: u8) -> impl Iterator<Item = Problem> {
    rules.states(pieces).flat_map(move |start| {
        let goals = rules.states(pieces).filter(move |&goal| goal != start);
        goals.map(move |goal| Problem::new(rules, start, goal).unwrap())
    })
}

fn predicted(problem: Problem) -> f64 {
    problem.predicted_optimal().unwrap()
}

#[test]
fn every_problem_that_meets_the_demands_can_be_had_and_one_more_is_refused_with_their_number() {
    type Test = fn(Problem) -> bool;
    let four_pegs = Rules::Hanoi("4".parse().unwrap());
    let london = "puzzle = 'london'";
    let cases: [(&str, &str, Rules, Test); 6] = [
        (
            london,
            "predicted_optimal = [0.2, 0.3]",
            LONDON,
            |problem| (0.2..=0.3).contains(&predicted(problem)),
        ),
        (london, "predicted_optimal = 0.41", LONDON, |problem| {
            (0.405..=0.415).contains(&predicted(problem))
        }),
        (
            london,
            "goal_conflicts = 0, shortest_paths = [2, 3], minimum_moves = [5, 6]",
            LONDON,
            |problem| {
                let found = problem.structure();
                let has_paths = (2..=3).contains(&found.shortest_paths);
                found.goal_conflicts == 0 && has_paths && (5..=6).contains(&problem.minimum())
            },
        ),
        (
            london,
            "start = 'RG/B/0', goal_conflicts = [1, 2]",
            LONDON,
            |problem| {
                problem.start().to_string() == "RG/B/0"
                    && (1..=2).contains(&problem.structure().goal_conflicts)
            },
        ),
        (
            "",
            "disks = 3, shortest_paths = 2",
            Rules::CLASSIC,
            |problem| problem.structure().shortest_paths == 2,
        ),
        (
            "pegs = 4",
            "disks = 3, goal = 'tower', goal_conflicts = 1",
            four_pegs,
            |problem| problem.goal().is_tower() && problem.structure().goal_conflicts == 1,
        ),
    ];
    for (settings, demands, rules, is_met) in cases {
        let expected =
            BTreeSet::from_iter(all_problems(rules, 3).filter(|&problem| is_met(problem)));
        let count = expected.len();
        let found = generated(settings, &format!("count = {count}, {demands}"));
        assert_eq!(BTreeSet::from_iter(found), expected, "{demands}");

        let refusal = faults(&block(
            settings,
            &format!("count = {}, {demands}", count + 1),
        ));
        assert!(
            refusal.contains(&format!("but only {count} have")),
            "{refusal}"
        );
        assert!(!refusal.contains("examined"), "{refusal}");
    }
}

#[test]
fn a_set_by_prediction_is_graded_spread_over_the_minima_and_free_of_recolourings() {
    let generate = "count = 40, minimum_moves = [4, 7], predicted_optimal = [0.2, 0.8]";
    let found = generated("puzzle = 'london'", generate);
    assert!(found.is_sorted_by(|&one, &next| predicted(one) >= predicted(next)));
    for minimum in 4..=7 {
        let alike = found.iter().filter(|problem| problem.minimum() == minimum);
        assert_eq!(alike.count(), 10);
    }
    let standards = found.iter().map(|problem| problem.in_standard_colours());
    assert_eq!(BTreeSet::from_iter(standards).len(), 40);
}

#[test]
fn a_large_puzzle_meets_its_demands_from_a_sample_and_says_so_if_that_has_too_few() {
    let demands = "disks = 8, minimum_moves = [3, 4]";
    let found = generated("", &format!("count = 6, {demands}, goal_conflicts = 1"));
    assert_eq!(found.len(), 6);
    assert!(
        found
            .iter()
            .all(|problem| problem.structure().goal_conflicts == 1)
    );

    let refusal = faults(&block(
        "",
        &format!("count = 6, {demands}, goal_conflicts = 9"),
    ));
    assert!(
        refusal.contains("only 0 have") && refusal.contains("that were examined"),
        "{refusal}"
    );
}

#[test]
fn fresh_blocks_of_different_difficulty_do_not_compete_for_problems() {
    let blocks = |hard: &str| {
        let of_range = |range| {
            let generate =
                format!("count = 60, minimum_moves = 6, fresh = true, predicted_optimal = {range}");
            block("puzzle = 'london'", &generate)
        };
        format!("{}\n{}", of_range("[0.4, 1]"), of_range(hard))
    };
    let study = protocol(&blocks("[0, 0.399]")).unwrap();
    assert_eq!(study.groups[0].trials().count(), 120);
    assert!(faults(&blocks("[0.4, 1]")).contains("`fresh` needs up to 120 problems"));
}

#[test]
fn demands_that_cannot_be_met_are_refused() {
    let london = "puzzle = 'london'";
    for (settings, keys, words) in [
        (
            "",
            "disks = 3, predicted_optimal = [0, 1]",
            "only London with three balls",
        ),
        (
            london,
            "disks = 4, predicted_optimal = 0.5",
            "only London with three balls",
        ),
        (london, "predicted_optimal = [40, 60]", "from 0 to 1"),
        (
            london,
            "predicted_optimal = [0.6, 0.4]",
            "must be [least, most]",
        ),
        (london, "predicted_optimal = nan", "from 0 to 1"),
        (london, "predicted_optimal = [0, 0.01]", "only 0 have"),
        (london, "shortest_paths = 0", "from 1 to"),
        (
            london,
            "match_difficulty = true",
            "needs `fresh` or `per_participant`",
        ),
        (
            "",
            "disks = 3, fresh = true, match_difficulty = true",
            "only London with three balls",
        ),
    ] {
        let refusal = faults(&block(settings, &format!("count = 2, {keys}")));
        assert!(refusal.contains(words), "{keys}: {refusal}");
    }
}
