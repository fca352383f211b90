//! Shortest paths between any two states.

use serde::{Deserialize, Serialize};

use super::{Move, Peg, State};

impl State {
    /// The fewest moves from here to `goal`, in time linear in the disks. `None` if the disk counts
    /// differ.
    pub fn distance(self, goal: State) -> Option<u32> {
        (self.disks() == goal.disks()).then(|| distance(self.pegs(), goal.pegs()))
    }

    /// One shortest solution (some problems have two). `None` if the disk counts differ.
    pub fn solution(self, goal: State) -> Option<Vec<Move>> {
        let problem = Problem::new(self, goal)?;
        Some(problem.path().map(|(step, _)| step).collect())
    }
}

/// The largest disk that is out of place moves either once or twice, and no larger one moves.
fn distance(start: &[Peg], goal: &[Peg]) -> u32 {
    let Some(largest) = largest_difference(start, goal) else {
        return 0;
    };
    let from = start[largest];
    let to = goal[largest];
    let spare = from.third(to);
    let smaller_at_start = &start[..largest];
    let smaller_at_goal = &goal[..largest];

    // Straight to its goal, while the smaller disks wait on the spare peg.
    let moving_once = gather(smaller_at_start, spare) + 1 + gather(smaller_at_goal, spare);
    // By way of the spare peg: two moves of its own, and a whole tower of the smaller disks between
    // them.
    let tower_moves = (1 << largest) - 1;
    let moving_twice =
        gather(smaller_at_start, to) + 2 + tower_moves + gather(smaller_at_goal, from);
    moving_once.min(moving_twice)
}

/// The index of the largest disk that is not on its goal peg.
fn largest_difference(start: &[Peg], goal: &[Peg]) -> Option<usize> {
    start
        .iter()
        .zip(goal)
        .rposition(|(here, there)| here != there)
}

/// The fewest moves that gather the disks on `target`. Each disk out of place sets one bit.
fn gather(pegs: &[Peg], mut target: Peg) -> u32 {
    let mut moves = 0;
    for (smaller_disks, &peg) in pegs.iter().enumerate().rev() {
        if peg != target {
            // The smaller disks gather on the third peg. Then this one moves, and their tower
            // follows.
            moves += 1 << smaller_disks;
            target = peg.third(target);
        }
    }
    moves
}

/// A start and a goal with the same disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Problem {
    start: State,
    goal: State,
}

/// A problem as a file has it.
#[derive(Deserialize)]
struct Unchecked {
    start: State,
    goal: State,
}

impl TryFrom<Unchecked> for Problem {
    type Error = &'static str;

    fn try_from(Unchecked { start, goal }: Unchecked) -> Result<Problem, Self::Error> {
        Problem::new(start, goal).ok_or("the start and the goal have different numbers of disks")
    }
}

impl Problem {
    /// `None` if the disk counts differ.
    pub fn new(start: State, goal: State) -> Option<Problem> {
        (start.disks() == goal.disks()).then_some(Problem { start, goal })
    }

    /// A tower from the first peg to the second.
    pub fn classic(disks: u8) -> Problem {
        Problem {
            start: State::tower(disks, Peg::A),
            goal: State::tower(disks, Peg::B),
        }
    }

    pub fn start(self) -> State {
        self.start
    }

    pub fn goal(self) -> State {
        self.goal
    }

    pub fn disks(self) -> u8 {
        self.start.disks()
    }

    /// The start and the goal, as in `AAA_BBB`.
    pub fn default_name(self) -> String {
        format!("{}_{}", self.start, self.goal)
    }

    /// The fewest moves that solve it.
    pub fn minimum(self) -> u32 {
        self.distance_from(self.start)
    }

    /// The fewest moves from `state` to the goal.
    pub fn distance_from(self, state: State) -> u32 {
        distance(state.pegs(), self.goal.pegs())
    }

    /// A move that brings `state` closer to the goal, and the state after it.
    pub fn best_move(self, state: State) -> Option<(Move, State)> {
        self.best_moves(state).next()
    }

    fn best_moves(self, state: State) -> impl Iterator<Item = (Move, State)> {
        let distance = self.distance_from(state);
        state
            .neighbours()
            .filter(move |&(_, next)| self.distance_from(next) < distance)
    }

    /// A shortest solution: each move with the state after it.
    pub fn path(self) -> impl Iterator<Item = (Move, State)> {
        let first = self.best_move(self.start);
        std::iter::successors(first, move |&(_, state)| self.best_move(state))
    }

    /// The first board on a shortest path that has the largest misplaced disk on its goal peg. Of
    /// two shortest paths, it is on the one that gets there sooner.
    pub fn first_with_largest_home(self) -> State {
        let goal = self.goal.pegs();
        let Some(largest) = largest_difference(self.start.pegs(), goal) else {
            return self.goal;
        };
        let mut boards = vec![self.start];
        loop {
            let is_home = |board: &&State| board.pegs()[largest] == goal[largest];
            if let Some(&board) = boards.iter().find(is_home) {
                return board;
            }
            let onwards = boards.into_iter().flat_map(|board| self.best_moves(board));
            boards = onwards.map(|(_, next)| next).collect();
        }
    }

    /// How many nested subgoals the recursive strategy sets before it reaches a disk that can move.
    pub fn subgoal_depth(self, state: State) -> u32 {
        let pegs = state.pegs();
        let goal = self.goal.pegs();
        let Some(largest) = largest_difference(pegs, goal) else {
            return 0;
        };
        let spare = pegs[largest].third(goal[largest]);
        // Each smaller disk that is in the way is a subgoal, and sets one bit.
        gather(&pegs[..largest], spare).count_ones()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    fn problem(start: &str, goal: &str) -> Problem {
        Problem::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap()
    }

    /// How long the shortest paths to a state are, and how many there are.
    #[derive(Clone, Copy)]
    struct ShortestPaths {
        length: u32,
        count: u32,
    }

    /// The shortest paths from `start` to each state.
    fn breadth_first(start: State) -> HashMap<State, ShortestPaths> {
        let empty_path = ShortestPaths {
            length: 0,
            count: 1,
        };
        let mut found = HashMap::from([(start, empty_path)]);
        let mut queue = VecDeque::from([start]);
        while let Some(state) = queue.pop_front() {
            let to_here = found[&state];
            let length = to_here.length + 1;
            for (_, next) in state.neighbours() {
                let to_next = found.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    ShortestPaths { length, count: 0 }
                });
                if to_next.length == length {
                    to_next.count += to_here.count;
                }
            }
        }
        found
    }

    fn assert_distance(start: State, goal: State, moves: u32) {
        assert_eq!(start.distance(goal), Some(moves), "{start} to {goal}");
    }

    fn assert_solves(start: State, goal: State, moves: u32) {
        let solution = start.solution(goal).unwrap();
        assert_eq!(solution.len() as u32, moves, "{start} to {goal}");
        let mut state = start;
        for step in solution {
            state = state.after(step.from, step.to).unwrap();
        }
        assert_eq!(state, goal);
    }

    #[test]
    fn equals_breadth_first_search_on_all_pairs_up_to_five_disks() {
        for start in (1..=5).flat_map(State::all) {
            let found = breadth_first(start);
            assert_eq!(found.len(), 3usize.pow(start.disks().into()));
            for (goal, paths) in found {
                assert_distance(start, goal, paths.length);
                assert_solves(start, goal, paths.length);
            }
        }
    }

    #[test]
    fn equals_breadth_first_search_on_seeded_pairs_up_to_ten_disks() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut any_state =
            |disks| State::from_fn(disks, |_| Peg::ALL[random.next_u32() as usize % 3]);
        for disks in 6..=10 {
            for _ in 0..3 {
                let start = any_state(disks);
                let found = breadth_first(start);
                for (&goal, paths) in &found {
                    assert_distance(start, goal, paths.length);
                }
                for _ in 0..5 {
                    let goal = any_state(disks);
                    assert_solves(start, goal, found[&goal].length);
                }
            }
        }
    }

    #[test]
    fn distances_sum_to_oeis_a290004_and_peak_at_the_tower_distance() {
        for (disks, expected) in (1..).zip([3u64, 72, 1419, 26580, 487839, 8867088, 160391235]) {
            let states: Vec<State> = State::all(disks).collect();
            let mut sum = 0;
            let mut farthest = 0;
            for start in &states {
                for goal in &states {
                    let moves = distance(start.pegs(), goal.pegs());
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
        for (disks, expected) in (1..).zip([0, 6, 48, 282, 1476, 7302]) {
            let pairs = State::all(disks).flat_map(|start| breadth_first(start).into_values());
            assert_eq!(pairs.filter(|paths| paths.count == 2).count(), expected);
        }
    }

    #[test]
    fn the_largest_disk_moves_twice_when_that_is_shorter() {
        assert_eq!(problem("AAB", "BBA").minimum(), 5);
        assert_eq!(problem("AAAAB", "BBBBA").minimum(), 17);
        let path = problem("AAB", "BBA").path();
        let moves_of_largest = path.filter(|(step, _)| step.disk == 3);
        assert_eq!(moves_of_largest.count(), 2);
    }

    #[test]
    fn different_disk_counts_have_no_distance() {
        let two_disks = State::tower(2, Peg::A);
        let three_disks = State::tower(3, Peg::A);
        assert_eq!(two_disks.distance(three_disks), None);
    }

    #[test]
    fn the_subgoal_is_the_nearest_board_on_a_shortest_path_with_the_largest_disk_home() {
        let states: Vec<State> = State::all(4).collect();
        let searches: HashMap<_, _> = states
            .iter()
            .map(|&state| (state, breadth_first(state)))
            .collect();
        let length = |from: State, to: State| searches[&from][&to].length;
        for &start in &states {
            for &goal in states.iter().filter(|&&goal| goal != start) {
                let disk = (1..=4).rfind(|&disk| start.peg_of(disk) != goal.peg_of(disk));
                let is_home =
                    |board: State| board.peg_of(disk.unwrap()) == goal.peg_of(disk.unwrap());
                let is_on_the_way =
                    |board| length(start, board) + length(board, goal) == length(start, goal);
                let nearest = states
                    .iter()
                    .filter(|&&board| is_home(board) && is_on_the_way(board))
                    .min_by_key(|&&board| length(start, board));
                let found = Problem::new(start, goal).unwrap().first_with_largest_home();
                assert_eq!(Some(&found), nearest, "{start} to {goal}");
            }
        }
    }

    #[test]
    fn subgoal_depth_counts_the_disks_in_the_way() {
        let tower = Problem::classic(3);
        let mut depths = vec![tower.subgoal_depth(tower.start())];
        for (_, state) in tower.path() {
            depths.push(tower.subgoal_depth(state));
        }
        assert_eq!(depths, [2, 1, 1, 0, 1, 0, 0, 0]);
    }
}
