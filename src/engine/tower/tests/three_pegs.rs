//! The formula for Hanoi on three pegs.

use super::*;

const RULES: Rules = Rules::CLASSIC;

fn all_problems(disks: u8) -> impl Iterator<Item = Problem> {
    RULES.states(disks).flat_map(move |start| {
        let goals = RULES.states(disks);
        goals.map(move |goal| Problem::new(RULES, start, goal).unwrap())
    })
}

#[test]
fn the_formula_equals_the_search_on_all_pairs_up_to_five_disks_and_on_some_goals_up_to_ten() {
    for disks in 1..=10 {
        let states: Vec<State> = RULES.states(disks).collect();
        let stride = if disks <= 5 { 1 } else { states.len() / 3 + 17 };
        for &goal in states.iter().rev().step_by(stride) {
            let search = Search::towards(RULES, goal);
            let formula = RULES.distances_to(goal);
            for &start in &states {
                assert_eq!(
                    formula.of(start),
                    search.distance(&start),
                    "{start} to {goal}"
                );
            }
        }
    }
}

#[test]
fn distances_sum_to_oeis_a290004_and_peak_at_the_tower_distance() {
    for (disks, expected) in (1..).zip([3u64, 72, 1419, 26580, 487839, 8867088, 160391235]) {
        let states: Vec<State> = RULES.states(disks).collect();
        let mut sum = 0;
        let mut farthest = 0;
        for start in &states {
            for goal in &states {
                let moves = formula::distance(start.pegs(), goal.pegs());
                sum += u64::from(moves);
                farthest = farthest.max(moves);
            }
        }
        // Each pair was counted in both directions.
        assert_eq!(sum / 2, expected);
        assert_eq!(farthest, (1 << disks) - 1);
    }
}

#[test]
fn pairs_with_two_shortest_paths_match_oeis_a340309() {
    for (disks, expected) in (1..).zip([0, 6, 48, 282, 1476]) {
        let paths = all_problems(disks).map(|problem| problem.structure().shortest_paths);
        assert_eq!(paths.filter(|&count| count == 2).count(), expected);
    }
}

#[test]
fn the_largest_disk_moves_twice_when_that_is_shorter() {
    assert_eq!(problem(RULES, "AAB", "BBA").minimum(), 5);
    assert_eq!(problem(RULES, "AAAAB", "BBBBA").minimum(), 17);
    let path = problem(RULES, "AAB", "BBA").path();
    let moves_of_largest = path.filter(|(step, _)| step.piece == 3);
    assert_eq!(moves_of_largest.count(), 2);
}

#[test]
fn the_subgoal_is_the_nearest_board_on_a_shortest_path_with_the_largest_disk_home() {
    let length = |from, to| RULES.distances_to(to).of(from).unwrap();
    let states: Vec<State> = RULES.states(4).collect();
    for problem in all_problems(4).filter(|problem| problem.minimum() > 0) {
        let start = problem.start();
        let goal = problem.goal();
        let disk = (1..=4).rfind(|&disk| start.peg_of(disk) != goal.peg_of(disk));
        let is_home = |board: State| board.peg_of(disk.unwrap()) == goal.peg_of(disk.unwrap());
        let is_on_the_way = |board| length(start, board) + length(board, goal) == problem.minimum();
        let nearest = states
            .iter()
            .filter(|&&board| is_home(board) && is_on_the_way(board))
            .min_by_key(|&&board| length(start, board));
        assert_eq!(Some(&problem.structure().subgoal), nearest, "{problem}");
    }
}

#[test]
fn subgoal_depth_counts_the_disks_in_the_way_and_only_on_three_pegs() {
    let tower = Problem::classic(3);
    let boards = [tower.start()].into_iter();
    let boards = boards.chain(tower.path().map(|(_, state)| state));
    let depths: Vec<u32> = boards
        .filter_map(|state| tower.subgoal_depth(state))
        .collect();
    assert_eq!(depths, [2, 1, 1, 0, 1, 0, 0, 0]);
    assert_eq!(
        problem(hanoi(4), "AAA", "BBB").subgoal_depth(board("AAA")),
        None
    );
}
