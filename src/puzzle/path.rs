//! Shortest paths between any two states.

use serde::{Deserialize, Serialize};

use super::{Move, Peg, State};

impl State {
    /// The fewest moves from here to `goal`, in time linear in the disks. `None` if the disk counts differ.
    pub fn distance(self, goal: State) -> Option<u32> {
        (self.disks() == goal.disks()).then(|| distance(self.pegs(), goal.pegs()))
    }

    /// One shortest solution (some problems have two). `None` if the disk counts differ.
    pub fn solution(self, goal: State) -> Option<Vec<Move>> {
        Some(
            Problem::new(self, goal)?
                .path()
                .map(|(step, _)| step)
                .collect(),
        )
    }
}

fn distance(start: &[Peg], goal: &[Peg]) -> u32 {
    let Some(largest) = largest_difference(start, goal) else {
        return 0;
    };
    let (from, to) = (start[largest], goal[largest]);
    let (start, goal, spare) = (&start[..largest], &goal[..largest], from.third(to));
    let moving_once = gather(start, spare) + 1 + gather(goal, spare);
    // By way of the spare peg: two moves of its own, and a whole tower of the smaller disks between them.
    let moving_twice = gather(start, to) + 2 + ((1 << largest) - 1) + gather(goal, from);
    moving_once.min(moving_twice)
}

fn largest_difference(start: &[Peg], goal: &[Peg]) -> Option<usize> {
    start
        .iter()
        .zip(goal)
        .rposition(|(here, there)| here != there)
}

/// The fewest moves that gather the disks on `target`. Each disk out of place sets one bit.
fn gather(pegs: &[Peg], mut target: Peg) -> u32 {
    let mut moves = 0;
    for (smaller, &peg) in pegs.iter().enumerate().rev() {
        if peg != target {
            moves += 1 << smaller;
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

    pub fn default_name(self) -> String {
        format!("{}_{}", self.start, self.goal)
    }

    pub fn minimum(self) -> u32 {
        self.distance_from(self.start)
    }

    pub fn distance_from(self, state: State) -> u32 {
        distance(state.pegs(), self.goal.pegs())
    }

    /// A move that brings `state` closer to the goal, and the state after it.
    pub fn best_move(self, state: State) -> Option<(Move, State)> {
        let distance = self.distance_from(state);
        state
            .neighbours()
            .find(|&(_, next)| self.distance_from(next) < distance)
    }

    /// A shortest solution: each move with the state after it.
    pub fn path(self) -> impl Iterator<Item = (Move, State)> {
        std::iter::successors(self.best_move(self.start), move |&(_, state)| {
            self.best_move(state)
        })
    }

    /// How many nested subgoals the recursive strategy sets before it reaches a disk that can move.
    pub fn subgoal_depth(self, state: State) -> u32 {
        let (pegs, goal) = (state.pegs(), self.goal.pegs());
        largest_difference(pegs, goal).map_or(0, |largest| {
            gather(&pegs[..largest], pegs[largest].third(goal[largest])).count_ones()
        })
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

    /// Each state's distance from `start`, and its number of shortest paths.
    fn breadth_first(start: State) -> HashMap<State, (u32, u32)> {
        let mut seen = HashMap::from([(start, (0, 1))]);
        let mut queue = VecDeque::from([start]);
        while let Some(state) = queue.pop_front() {
            let (distance, paths) = seen[&state];
            for (_, next) in state.neighbours() {
                let entry = seen.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    (distance + 1, 0)
                });
                if entry.0 == distance + 1 {
                    entry.1 += paths;
                }
            }
        }
        seen
    }

    fn assert_solves(start: State, goal: State, moves: u32) {
        let solution = start.solution(goal).unwrap();
        assert_eq!(solution.len() as u32, moves, "{start} to {goal}");
        assert_eq!(
            solution.iter().fold(start, |state, step| state
                .after(step.from, step.to)
                .unwrap()),
            goal
        );
    }

    #[test]
    fn equals_breadth_first_search_on_all_pairs_up_to_five_disks() {
        for start in (1..=5).flat_map(State::all) {
            let found = breadth_first(start);
            assert_eq!(found.len(), 3usize.pow(start.disks().into()));
            for (goal, (distance, _)) in found {
                assert_eq!(start.distance(goal), Some(distance), "{start} to {goal}");
                assert_solves(start, goal, distance);
            }
        }
    }

    #[test]
    fn equals_breadth_first_search_on_seeded_pairs_up_to_ten_disks() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut any_state =
            |disks| State::from_fn(disks, |_| Peg::ALL[random.next_u32() as usize % 3]);
        for disks in (6..=10).flat_map(|disks| [disks; 3]) {
            let start = any_state(disks);
            let found = breadth_first(start);
            for (&goal, &(distance, _)) in &found {
                assert_eq!(start.distance(goal), Some(distance), "{start} to {goal}");
            }
            for goal in [(); 5].map(|()| any_state(disks)) {
                assert_solves(start, goal, found[&goal].0);
            }
        }
    }

    #[test]
    fn distances_sum_to_oeis_a290004_and_peak_at_the_tower_distance() {
        for (disks, expected) in (1..).zip([3u64, 72, 1419, 26580, 487839, 8867088, 160391235]) {
            let states: Vec<State> = State::all(disks).collect();
            let distances = states
                .iter()
                .flat_map(|a| states.iter().map(|b| distance(a.pegs(), b.pegs())));
            let (sum, farthest) =
                distances.fold((0, 0), |(sum, most), d| (sum + u64::from(d), d.max(most)));
            assert_eq!((sum / 2, farthest), (expected, (1 << disks) - 1));
        }
    }

    #[test]
    fn pairs_with_two_shortest_paths_match_oeis_a340309() {
        for (disks, expected) in (1..).zip([0, 6, 48, 282, 1476, 7302]) {
            let pairs = State::all(disks).flat_map(|start| breadth_first(start).into_values());
            assert_eq!(pairs.filter(|&(_, paths)| paths == 2).count(), expected);
        }
    }

    #[test]
    fn the_largest_disk_moves_twice_when_that_is_shorter() {
        assert_eq!(problem("AAB", "BBA").minimum(), 5);
        assert_eq!(problem("AAAAB", "BBBBA").minimum(), 17);
        assert_eq!(
            problem("AAB", "BBA")
                .path()
                .filter(|(step, _)| step.disk == 3)
                .count(),
            2
        );
    }

    #[test]
    fn different_disk_counts_have_no_distance() {
        assert_eq!(
            State::tower(2, Peg::A).distance(State::tower(3, Peg::A)),
            None
        );
    }

    #[test]
    fn subgoal_depth_counts_the_disks_in_the_way() {
        let tower = Problem::classic(3);
        let states = std::iter::once(tower.start()).chain(tower.path().map(|(_, state)| state));
        assert_eq!(
            states
                .map(|state| tower.subgoal_depth(state))
                .collect::<Vec<_>>(),
            [2, 1, 1, 0, 1, 0, 0, 0]
        );
    }
}
