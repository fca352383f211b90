//! Checks the solver against known figures for London, and for Hanoi on four and five pegs.

use std::collections::BTreeMap;

use super::*;

/// Renaming the balls changes no distance, so one goal for each pattern of stack heights is enough.
fn longest_shortest_path(rules: Rules, balls: u8) -> u32 {
    let goals = rules.states(balls);
    let in_order = goals.filter(|goal| goal.stacks().concat().is_sorted());
    let farthest = |goal| Search::towards(rules, goal).counts().into_keys().max();
    in_order.filter_map(farthest).max().unwrap()
}

#[test]
fn londons_graphs_have_their_known_boards_edges_and_diameters() {
    for (balls, capacities, boards, edges, diameter) in [
        (3, "3 2 1", 36, 54, 8),
        (3, "3 3 3", 60, 108, 7),
        (4, "4 3 2", 264, 504, 10),
        (5, "5 4 3", 2040, 4320, 13),
        (5, "5 5 5", 2520, 5400, 13),
    ] {
        let rules = london(capacities);
        assert_eq!(rules.states(balls).count(), boards, "{capacities}");
        let moves = rules
            .states(balls)
            .flat_map(|state| rules.neighbours(state));
        assert_eq!(moves.count(), 2 * edges, "{capacities}");
        assert_eq!(
            longest_shortest_path(rules, balls),
            diameter,
            "{capacities}"
        );
    }
}

#[test]
fn shallices_pairs_lie_at_their_known_distances() {
    let rules = london("3 2 1");
    let mut pairs = BTreeMap::<u32, usize>::new();
    for start in rules.states(3) {
        for goal in rules.states(3).filter(|&goal| goal != start) {
            let minimum = Problem::new(rules, start, goal).unwrap().minimum();
            *pairs.entry(minimum).or_default() += 1;
        }
    }
    let known = [108, 168, 216, 174, 168, 186, 174, 66];
    assert_eq!(pairs, (1..).zip(known).collect());
}

fn tower_minima(pegs: u8) -> Vec<u32> {
    let rules = hanoi(pegs);
    let minimum = |disks| Problem::tower(rules.peg_count(), disks).minimum();
    rules.piece_counts().map(minimum).collect()
}

#[test]
fn towers_on_four_pegs_take_their_known_moves() {
    assert_eq!(tower_minima(4), [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]);
}

#[test]
fn towers_on_five_pegs_take_their_known_moves() {
    assert_eq!(tower_minima(5), [1, 3, 5, 7, 11, 15, 19, 23]);
}

#[test]
fn every_board_has_its_own_number() {
    for (rules, pieces) in [(hanoi(3), 4), (hanoi(5), 3), (london("5 5 5 5"), 5)] {
        for (number, state) in rules.states(pieces).enumerate() {
            assert_eq!(rules.number(&state), number, "{state}");
        }
    }
}

#[test]
fn structure_counts_paths_and_the_moves_that_must_leave_the_goal() {
    for (rules, start, goal, paths, conflicts, subgoal) in [
        // The smallest disk goes to B first, and has to leave it again.
        (hanoi(3), "AAA", "BBB", 1, 1, "CCB"),
        (hanoi(3), "AA", "BB", 1, 0, "CB"),
        // The small disk waits on either of two pegs.
        (hanoi(4), "AA", "BB", 2, 0, "CB"),
        (london("3 2 1"), "RG/B/0", "R/BG/0", 1, 0, "R/BG/0"),
        // B has to free its peg, so that R and G can change places. Either of them can use it.
        (london("3 2 1"), "RG/0/B", "GR/0/B", 2, 1, "G/B/R"),
    ] {
        let found = problem(rules, start, goal).structure();
        let expected = Structure {
            shortest_paths: paths,
            goal_conflicts: conflicts,
            subgoal: board(subgoal),
        };
        assert_eq!(found, expected, "{start} to {goal}");
    }
}

#[test]
fn tight_pegs_leave_some_boards_out_of_reach() {
    let made = Problem::new(london("1 1 1"), board("R/G/B"), board("G/R/B"));
    let message = made.unwrap_err().to_string();
    assert_eq!(
        message,
        "G/R/B cannot be reached from R/G/B on pegs of 1-1-1"
    );
    assert_eq!(Problem::example(london("1 1 1"), 3), None);
    assert_eq!(Problem::example(london("2 1 1"), 5), None);
}

#[test]
fn a_minimum_needs_no_second_search_once_its_table_has_been_dropped() {
    let rules = Rules::Hanoi("4".parse().unwrap());
    let [start, goal] = ["AAAAA", "DCBDC"].map(|board| board.parse().unwrap());
    let problem = Problem::new(rules, start, goal).unwrap();
    let minimum = problem.minimum();
    Search::crowd_out();
    let searches = Search::made_on_this_thread();
    assert_eq!(problem.minimum(), minimum);
    assert_eq!(Search::made_on_this_thread(), searches);
}
