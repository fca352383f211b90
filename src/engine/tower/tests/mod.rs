//! Tests of the solver, and the helpers that they share.

mod facts;
mod notation;
mod plain_search;
mod public;
mod three_pegs;

use super::*;

fn hanoi(pegs: u8) -> Rules {
    Rules::Hanoi(pegs.try_into().unwrap())
}

fn london(capacities: &str) -> Rules {
    Rules::London(capacities.parse().unwrap())
}

fn board(text: &str) -> State {
    text.parse().unwrap()
}

fn problem(rules: Rules, start: &str, goal: &str) -> Problem {
    Problem::new(rules, board(start), board(goal)).unwrap()
}
