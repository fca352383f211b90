//! Tests the model's predictions against the values that were published with its weights.

use std::collections::BTreeSet;

use super::*;
use crate::engine::tower::{Capacities, Problem, Rules, State};

const LONDON: Rules = Rules::London(Capacities::USUAL);

fn problem(rules: Rules, start: &str, goal: &str) -> Problem {
    Problem::new(rules, start.parse().unwrap(), goal.parse().unwrap()).unwrap()
}

fn all_london_problems() -> impl Iterator<Item = Problem> {
    let pairs = LONDON.states(3).flat_map(|start| {
        let goals = LONDON.states(3).filter(move |&goal| goal != start);
        goals.map(move |goal| (start, goal))
    });
    pairs.map(|(start, goal)| Problem::new(LONDON, start, goal).unwrap())
}

fn exact(prediction: &Prediction) -> f64 {
    mean_over_skill(|level| prediction.by_skill[level])
}

#[test]
fn the_chances_of_a_shortest_solution_are_those_of_the_fit() {
    for (rules, start, goal, expected) in [
        (LONDON, "RG/B/0", "0/BR/G", 939),
        (LONDON, "RG/B/0", "RBG/0/0", 867),
        (LONDON, "RG/B/0", "GR/B/0", 893),
        (LONDON, "RG/B/0", "BRG/0/0", 405),
        (LONDON, "RG/B/0", "B/R/G", 144),
        (Rules::CLASSIC, "AAA", "CCC", 688),
        (Rules::CLASSIC, "AAAA", "CCCC", 315),
    ] {
        let prediction = Prediction::work_out(problem(rules, start, goal));
        assert_eq!(prediction.thousandths, expected, "{start} to {goal}");
    }
}

#[test]
fn only_the_validated_puzzle_has_a_prediction() {
    let london = |capacities: &str| Rules::London(capacities.parse().unwrap());
    assert_eq!(
        problem(LONDON, "RG/B/0", "B/R/G").predicted_optimal(),
        Some(0.144)
    );
    for other in [
        problem(Rules::CLASSIC, "AAA", "CCC"),
        problem(LONDON, "RG/BY/0", "RGY/B/0"),
        problem(london("3 3 3"), "RG/B/0", "B/R/G"),
        problem(london("3 2 1 1"), "RG/B/0/0", "B/R/G/0"),
    ] {
        assert_eq!(other.predicted_optimal(), None, "{other}");
    }
}

#[test]
fn the_six_recolourings_of_a_problem_are_equally_hard() {
    let mut standards = BTreeSet::new();
    for problem in all_london_problems() {
        standards.insert(problem.in_standard_colours());
        let shared = exact(&Prediction::of(problem).unwrap());
        let own = exact(&Prediction::work_out(problem));
        assert!((shared - own).abs() < 1e-12, "{problem}");
    }
    assert_eq!(standards.len(), 1260 / 6);
}

#[test]
fn no_prediction_could_be_rounded_otherwise_on_another_computer() {
    for problem in all_london_problems() {
        let thousandths = 1000.0 * exact(&Prediction::of(problem).unwrap());
        assert!((thousandths.fract() - 0.5).abs() > 1e-6, "{problem}");
    }
}

/// A plain search over whole boards checks the shortcut that leaves out Hanoi's settled disks.
#[test]
fn a_move_approaches_the_subgoal_if_it_approaches_the_nearest_board_with_more_settled() {
    let four_pegs = Rules::Hanoi("4".parse().unwrap());
    let roomy = Rules::London("4 3 2".parse().unwrap());
    for (rules, goal) in [
        (Rules::CLASSIC, "BACA"),
        (four_pegs, "DAC"),
        (LONDON, "G/RB/0"),
        (roomy, "GY/B/R"),
    ] {
        let goal: State = goal.parse().unwrap();
        let boards = Vec::from_iter(rules.states(goal.pieces()));
        for &state in boards.iter().filter(|&&state| state != goal) {
            let better = boards
                .iter()
                .filter(|board| board.settled(&goal) > state.settled(&goal));
            let distance = |from| {
                let distances = rules.distances_to(from);
                better.clone().filter_map(|&to| distances.of(to)).min()
            };
            let found = Problem::new(rules, state, goal)
                .unwrap()
                .settling_distances(state);
            assert_eq!(found.of(state), distance(state), "{state} to {goal}");
            for (_, next) in rules.neighbours(state) {
                assert_eq!(
                    found.of(next) < found.of(state),
                    distance(next) < distance(state),
                    "{state} to {goal}, by {next}"
                );
            }
        }
    }
}
