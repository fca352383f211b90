//! A breadth-first search from a goal, which leaves every board's distance in a table. The tables
//! are kept for the whole program, because every move of every trial with that goal looks one up.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, LazyLock, Mutex};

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

/// The distance from each board to one goal.
pub struct Search {
    rules: Rules,
    pieces: u8,
    /// The distance of each board, indexed by the board's number.
    distances: Vec<u16>,
    /// The structure of each problem with this goal that has been asked about, by the problem's
    /// start.
    structures: Mutex<HashMap<State, Structure>>,
}

#[derive(Default)]
struct Cache {
    searches: HashMap<(Rules, State), Arc<Search>>,
    boards: usize,
}

impl Search {
    /// The search for a goal, taken from the cache or else run now. The rules must allow the goal.
    /// The search stays in the cache as long as the result is held.
    pub fn towards(rules: Rules, goal: State) -> Arc<Search> {
        if let Some(kept) = lock(&CACHE).searches.get(&(rules, goal)) {
            return kept.clone();
        }
        // The cache is not locked during a search, so that the window never waits for another
        // thread's search.
        let search = Search::run(rules, goal);
        lock(&CACHE).keep(goal, search)
    }

    fn run(rules: Rules, goal: State) -> Search {
        count_in_tests();
        let mut distances = vec![UNREACHED; rules.numbers(goal.pieces())];
        distances[rules.number(&goal)] = 0;
        let mut queue = VecDeque::from([(goal, rules.number(&goal))]);
        while let Some((state, number)) = queue.pop_front() {
            for step in rules.moves(state) {
                let next = rules.number_after(&state, number, step);
                if distances[next] == UNREACHED {
                    distances[next] = distances[number] + 1;
                    queue.push_back((state.moved(step.piece, step.to), next));
                }
            }
        }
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

impl Cache {
    fn keep(&mut self, goal: State, search: Search) -> Arc<Search> {
        if self.boards > MAX_BOARDS_KEPT {
            self.drop_unused();
        }
        let kept = self.searches.entry((search.rules, goal));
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
