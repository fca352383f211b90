//! The public functions, as a user of the library calls them.

use super::Peg::{A, B, C, D, E};
use super::*;

#[test]
fn only_a_top_disk_moves_and_never_onto_a_smaller_one() {
    let play = |from, to| Rules::CLASSIC.play(board("ABB"), from, to);
    assert_eq!(play(B, C), Ok(board("ACB")));
    assert_eq!(play(B, A), Err(IllegalMove::LargerOnSmaller.into()));
    assert_eq!(play(C, A), Err(IllegalMove::EmptyPeg.into()));
    assert_eq!(play(A, A), Err(IllegalMove::SamePeg.into()));
}

#[test]
fn a_problem_needs_the_same_pieces_at_its_start_and_its_goal() {
    let (start, goal) = (board("AAB"), board("AA"));
    assert_eq!(
        Problem::new(Rules::CLASSIC, start, goal),
        Err(ProblemError::PieceCounts { start, goal })
    );
}

#[test]
fn any_board_under_any_rules_gives_a_valid_result_or_an_error() {
    let boards = "A AAB BBA ADC EEA RG/B/0 0/0/BGR R/G/B R/G/B/0 YRGB/0/P 0/R/G/0/B".split(' ');
    let boards: Vec<State> = boards.map(board).collect();
    let londons = ["3 2 1", "1 1 1", "5 4 3", "1 1 1 1", "2 2 2 2 2"].map(london);
    for rules in [3, 4, 5].map(hanoi).into_iter().chain(londons) {
        for &start in &boards {
            check_moves_from(rules, start);
            let problems = boards.iter().map(|&goal| Problem::new(rules, start, goal));
            for problem in problems.flatten() {
                check_solution(problem, &boards);
            }
        }
    }
}

fn check_moves_from(rules: Rules, start: State) {
    let pegs = [A, B, C, D, E];
    for (from, to) in pegs.iter().flat_map(|&from| pegs.map(|to| (from, to))) {
        let is_listed = rules
            .moves(start)
            .any(|step| (step.from, step.to) == (from, to));
        match rules.play(start, from, to) {
            Ok(after) => {
                assert!(is_listed);
                assert_eq!(rules.check(after), Ok(()));
                assert_eq!(board(&after.to_string()), after);
            }
            Err(MoveError::Illegal(_)) => assert!(!is_listed),
            Err(MoveError::Board(_, cause)) => assert_eq!(rules.check(start), Err(cause)),
        }
    }
}

fn check_solution(problem: Problem, other_boards: &[State]) {
    let rules = problem.rules();
    let mut state = problem.start();
    for (step, _) in problem.path() {
        state = rules.play(state, step.from, step.to).unwrap();
    }
    assert_eq!(state, problem.goal());
    assert!(problem.structure().shortest_paths >= 1);
    for &other in other_boards {
        let from_there = Problem::new(rules, other, problem.goal());
        let has_a_way = from_there.is_ok_and(|problem| problem.minimum() > 0);
        assert_eq!(problem.best_move(other).is_some(), has_a_way, "{other}");
    }
}
