//! Compares the solver with a plain search that shares no code with it. The plain search keeps
//! boards as lists of lists, and searches from the start instead of from the goal.

use std::collections::{HashMap, VecDeque};

use super::*;
use crate::base::random::Random;

type Stacks = Vec<Vec<u8>>;

/// A puzzle as the plain search sees it. Hanoi has no capacities.
struct Plain {
    pegs: usize,
    pieces: u8,
    capacities: Option<&'static [usize]>,
}

/// The shortest paths to one board.
#[derive(Clone, Copy)]
struct Found {
    length: u32,
    paths: u64,
    conflicts: u32,
}

impl Plain {
    fn rules(&self) -> Rules {
        match self.capacities {
            Some(capacities) => london(&format!("{capacities:?}")),
            None => hanoi(self.pegs as u8),
        }
    }

    fn takes(&self, stacks: &Stacks, peg: usize, piece: u8) -> bool {
        match self.capacities {
            Some(capacities) => stacks[peg].len() < capacities[peg],
            None => stacks[peg].last().is_none_or(|&top| top > piece),
        }
    }

    fn any_board(&self, random: &mut Random) -> Stacks {
        let mut pieces: Vec<u8> = (1..=self.pieces).rev().collect();
        if self.capacities.is_some() {
            random.shuffle(&mut pieces);
        }
        let mut stacks = vec![vec![]; self.pegs];
        for piece in pieces {
            let open = (0..self.pegs).filter(|&peg| self.takes(&stacks, peg, piece));
            let open: Vec<usize> = open.collect();
            stacks[*random.pick(&open)].push(piece);
        }
        stacks
    }

    fn written(&self, stacks: &Stacks) -> State {
        if self.capacities.is_none() {
            let peg_of = |disk| stacks.iter().position(|stack| stack.contains(&disk));
            let letter = |disk| char::from(b"ABCDE"[peg_of(disk).unwrap()]);
            return board(&(1..=self.pieces).map(letter).collect::<String>());
        }
        let letter = |&ball: &u8| char::from(b"RGBYP"[usize::from(ball) - 1]);
        let letters = |stack: &Vec<u8>| stack.iter().map(letter).collect();
        board(
            &stacks
                .iter()
                .map(letters)
                .collect::<Vec<String>>()
                .join("/"),
        )
    }

    fn is_top_at_goal(&self, stacks: &Stacks, peg: usize, goal: &Stacks) -> bool {
        let level = stacks[peg].len() - 1;
        match self.capacities {
            Some(_) => goal[peg].get(level) == stacks[peg].last(),
            None => goal[peg].contains(&stacks[peg][level]),
        }
    }

    fn search(&self, start: &Stacks, goal: &Stacks) -> HashMap<Stacks, Found> {
        let at_start = Found {
            length: 0,
            paths: 1,
            conflicts: 0,
        };
        let mut found = HashMap::from([(start.clone(), at_start)]);
        let mut queue = VecDeque::from([start.clone()]);
        while let Some(stacks) = queue.pop_front() {
            let here = found[&stacks];
            let pairs = (0..self.pegs).flat_map(|from| (0..self.pegs).map(move |to| (from, to)));
            for (from, to) in pairs.filter(|(from, to)| from != to) {
                let mut next = stacks.clone();
                match next[from].pop() {
                    Some(piece) if self.takes(&stacks, to, piece) => next[to].push(piece),
                    _ => continue,
                }
                let there = found.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    Found {
                        length: here.length + 1,
                        paths: 0,
                        conflicts: u32::MAX,
                    }
                });
                if there.length == here.length + 1 {
                    let is_conflict = self.is_top_at_goal(&stacks, from, goal);
                    there.paths += here.paths;
                    there.conflicts = there.conflicts.min(here.conflicts + u32::from(is_conflict));
                }
            }
        }
        found
    }

    /// Checks that the solver agrees with the plain search on one problem. Returns whether the goal
    /// could be reached.
    fn compare(&self, start: &Stacks, goal: &Stacks) -> bool {
        let rules = self.rules();
        let found = self.search(start, goal);
        let from_start = rules.distances_to(self.written(start));
        for (stacks, there) in &found {
            assert_eq!(from_start.of(self.written(stacks)), Some(there.length));
        }

        let made = Problem::new(rules, self.written(start), self.written(goal));
        let Some(at_goal) = found.get(goal) else {
            assert!(matches!(made, Err(ProblemError::Unreachable { .. })));
            return false;
        };
        let problem = made.unwrap();
        let structure = problem.structure();
        assert_eq!(problem.minimum(), at_goal.length, "{problem}");
        assert_eq!(structure.shortest_paths, at_goal.paths, "{problem}");
        assert_eq!(structure.goal_conflicts, at_goal.conflicts, "{problem}");
        let way_there = from_start.of(structure.subgoal).unwrap();
        assert_eq!(
            way_there + problem.distance_from(structure.subgoal),
            at_goal.length
        );

        let mut stacks = start.clone();
        for (step, after) in problem.path() {
            assert_eq!(stacks[step.from.index()].pop(), Some(step.piece));
            assert!(
                self.takes(&stacks, step.to.index(), step.piece),
                "{problem}"
            );
            stacks[step.to.index()].push(step.piece);
            assert_eq!(self.written(&stacks), after);
        }
        assert_eq!(&stacks, goal);
        assert_eq!(problem.path().count() as u32, at_goal.length);
        true
    }

    /// Compares the solver with the plain search on seeded random problems. Returns how many of the
    /// goals could be reached.
    fn compare_seeded_pairs(&self, pairs: usize) -> usize {
        let mut random = Random::new(1, &["pairs"]);
        let mut compare =
            || self.compare(&self.any_board(&mut random), &self.any_board(&mut random));
        (0..pairs).filter(|_| compare()).count()
    }
}

#[test]
fn the_solver_equals_the_plain_search_for_hanoi_on_seeded_pairs() {
    for (pegs, pieces, pairs) in [
        (3, 3, 60),
        (3, 6, 20),
        (3, 10, 1),
        (4, 3, 60),
        (4, 5, 15),
        (4, 7, 2),
        (5, 3, 30),
        (5, 6, 2),
    ] {
        let capacities = None;
        let puzzle = Plain {
            pegs,
            pieces,
            capacities,
        };
        assert_eq!(puzzle.compare_seeded_pairs(pairs), pairs);
    }
}

#[test]
fn the_solver_equals_the_plain_search_for_london_on_seeded_pairs() {
    let compare = |capacities: &'static [usize], pieces, pairs| {
        let puzzle = Plain {
            pegs: capacities.len(),
            pieces,
            capacities: Some(capacities),
        };
        puzzle.compare_seeded_pairs(pairs)
    };
    assert_eq!(compare(&[3, 2, 1], 3, 200), 200);
    assert_eq!(compare(&[4, 3, 2], 4, 40), 40);
    assert_eq!(compare(&[5, 4, 3], 5, 8), 8);
    assert_eq!(compare(&[1, 3, 2, 1], 4, 20), 20);
    assert_eq!(compare(&[5, 5, 5, 5, 5], 5, 1), 1);
    // With one free place, only some boards can be reached.
    assert!((1..40).contains(&compare(&[2, 2, 2], 5, 40)));
}

/// Checks the plain search on six disks. The solver's own count of these pairs is tested only up to
/// five disks, because six would take minutes.
#[test]
fn the_plain_searchs_pairs_of_six_disks_with_two_shortest_paths_match_oeis_a340309() {
    let puzzle = Plain {
        pegs: 3,
        pieces: 6,
        capacities: None,
    };
    let tower = vec![vec![6, 5, 4, 3, 2, 1], vec![], vec![]];
    let starts = puzzle.search(&tower, &tower).into_keys();
    let pairs = starts.flat_map(|start| puzzle.search(&start, &tower).into_values());
    assert_eq!(pairs.filter(|found| found.paths == 2).count(), 7302);
}
