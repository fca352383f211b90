//! A breadth-first search from a goal, which leaves every board's distance in a table. The tables
//! are kept for the whole program, because every move of every trial with that goal looks one up.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, LazyLock, Mutex};

use super::graph::Graph;
use super::{Rules, State, Structure};
use crate::base::sync::lock;

/// When the cached tables hold more than this many boards in all, at two bytes each, those that are
/// not in use are dropped.
pub const MAX_BOARDS_KEPT: usize = 20_000_000;
const UNREACHED: u16 = u16::MAX;

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

#[cfg(test)]
thread_local! {
    /// How many searches and walks this thread has made.
    static SEARCHES_MADE: std::cell::Cell<usize> = std::cell::Cell::default();
}

/// The distance from each board to one goal, or to the nearest board that matches it in part.
pub struct Search {
    rules: Rules,
    pieces: u8,
    /// The distance of each board, indexed by the board's number.
    distances: Vec<u16>,
    /// The structure of each problem with this goal that has been asked about, by the problem's
    /// start.
    structures: Mutex<HashMap<State, Structure>>,
}

/// The boards that a search starts from: those with at least `settled` pieces settled for `goal`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Target {
    rules: Rules,
    goal: State,
    settled: u8,
}

#[derive(Default)]
struct Cache {
    searches: HashMap<Target, Arc<Search>>,
    boards: usize,
}

impl Search {
    /// The search for a goal, taken from the cache or else run now. The rules must allow the goal.
    /// The search stays in the cache as long as the result is held.
    pub fn towards(rules: Rules, goal: State) -> Arc<Search> {
        Search::towards_settled(rules, goal, goal.pieces())
    }

    /// The search for the nearest board on which at least so many pieces are settled.
    pub(super) fn towards_settled(rules: Rules, goal: State, settled: u8) -> Arc<Search> {
        let target = Target {
            rules,
            goal,
            settled,
        };
        if let Some(kept) = lock(&CACHE).searches.get(&target) {
            return kept.clone();
        }
        // The cache is not locked during a search, so that the window never waits for another
        // thread's search.
        let search = Search::run(target);
        lock(&CACHE).keep(target, search)
    }

    fn run(target: Target) -> Search {
        count_in_tests();
        let Target { rules, goal, .. } = target;
        let distances = match rules {
            Rules::Hanoi(_) => target.search_by_moving_disks(),
            Rules::London(_) => target.search_the_graph(),
        };
        Search {
            rules,
            pieces: goal.pieces(),
            distances,
            structures: Mutex::default(),
        }
    }

    /// The fewest moves from a board, which the rules must allow, to the goal. `None` if no moves
    /// lead there.
    pub(super) fn distance(&self, state: &State) -> Option<u32> {
        let distance = self.distances[self.rules.number(state)];
        (distance != UNREACHED).then_some(distance.into())
    }

    /// How many boards lie at each distance from the goal, beginning with distance 1.
    pub fn counts(&self) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        for &distance in &self.distances {
            if distance != 0 && distance != UNREACHED {
                *counts.entry(distance.into()).or_default() += 1;
            }
        }
        counts
    }

    /// One of the boards at a distance from the goal. `place` says which of them, from 0.
    pub fn board_at(&self, distance: u32, place: usize) -> Option<State> {
        let numbers = 0..self.distances.len();
        let mut there = numbers.filter(|&number| u32::from(self.distances[number]) == distance);
        Some(self.rules.state(self.pieces, there.nth(place)?))
    }

    /// The structure of the problem that begins at `start`. `walk` computes it the first time, and
    /// the result is cached.
    pub(super) fn structure(&self, start: State, walk: impl FnOnce() -> Structure) -> Structure {
        if let Some(&known) = lock(&self.structures).get(&start) {
            return known;
        }
        count_in_tests();
        let structure = walk();
        lock(&self.structures).insert(start, structure);
        structure
    }
}

impl Target {
    fn includes(self, state: &State) -> bool {
        if self.is_the_goal() {
            return *state == self.goal;
        }
        state.settled(&self.goal) >= self.settled
    }

    fn is_the_goal(self) -> bool {
        self.settled == self.goal.pieces()
    }

    /// Hanoi has up to a million boards, which is too many to keep as a graph.
    fn search_by_moving_disks(self) -> Vec<u16> {
        let Target { rules, goal, .. } = self;
        let mut frontier = Frontier::new(self);
        let mut begin_at = |state: State| frontier.reach(rules.number(&state), 0, || state);
        if self.is_the_goal() {
            begin_at(goal);
        } else {
            let all = rules.states(goal.pieces());
            all.filter(|state| self.includes(state)).for_each(begin_at);
        }
        while let Some((number, distance, state)) = frontier.next() {
            for step in rules.moves(state) {
                let next = rules.number_after_moving_disk(number, step);
                frontier.reach(next, distance + 1, || state.moved(step.piece, step.to));
            }
        }
        frontier.distances
    }

    fn search_the_graph(self) -> Vec<u16> {
        let graph = Graph::of(self.rules, self.goal.pieces());
        let mut frontier = Frontier::new(self);
        for (number, state) in &graph.boards {
            if self.includes(state) {
                frontier.reach(*number, 0, || ());
            }
        }
        while let Some((number, distance, ())) = frontier.next() {
            for &next in &graph.neighbours[number] {
                frontier.reach(next as usize, distance + 1, || ());
            }
        }
        frontier.distances
    }
}

/// A search in progress: the distances so far, and the boards whose neighbours are still to be
/// reached. `Board` is what the search keeps of each of those beside its number.
struct Frontier<Board> {
    distances: Vec<u16>,
    queue: VecDeque<(usize, Board)>,
}

impl<Board> Frontier<Board> {
    fn new(target: Target) -> Frontier<Board> {
        Frontier {
            distances: vec![UNREACHED; target.rules.numbers(target.goal.pieces())],
            queue: VecDeque::new(),
        }
    }

    fn reach(&mut self, number: usize, distance: u16, board: impl FnOnce() -> Board) {
        if self.distances[number] == UNREACHED {
            self.distances[number] = distance;
            self.queue.push_back((number, board()));
        }
    }

    /// Takes the nearest board from the queue, with its number and its distance.
    fn next(&mut self) -> Option<(usize, u16, Board)> {
        let (number, board) = self.queue.pop_front()?;
        Some((number, self.distances[number], board))
    }
}

impl Cache {
    fn keep(&mut self, target: Target, search: Search) -> Arc<Search> {
        if self.boards > MAX_BOARDS_KEPT {
            self.drop_unused();
        }
        let kept = self.searches.entry(target);
        let kept = kept.or_insert_with(|| {
            self.boards += search.distances.len();
            Arc::new(search)
        });
        kept.clone()
    }

    fn drop_unused(&mut self) {
        self.searches.retain(|_, kept| Arc::strong_count(kept) > 1);
        let sizes = self.searches.values().map(|kept| kept.distances.len());
        self.boards = sizes.sum();
    }
}

fn count_in_tests() {
    #[cfg(test)]
    SEARCHES_MADE.set(SEARCHES_MADE.get() + 1);
}

#[cfg(test)]
impl Search {
    /// Drops the unused searches, as if other searches had filled the cache.
    pub fn crowd_out() {
        lock(&CACHE).drop_unused();
    }

    pub fn made_on_this_thread() -> usize {
        SEARCHES_MADE.get()
    }
}
