//! A breadth-first search from a goal, which leaves every board's distance in a table. The tables are
//! kept for the whole program, because every move of every trial with that goal looks one up.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use super::{Problem, Rules, State, Structure};

/// Beyond so many boards in all, at two bytes each, the tables that nobody holds are dropped.
pub const MAX_BOARDS_KEPT: usize = 20_000_000;
const UNREACHED: u16 = u16::MAX;

static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);

/// These outlast the tables. A report asks for the minima of more problems than have room for tables.
static MINIMA: LazyLock<Mutex<HashMap<Problem, u32>>> = LazyLock::new(Mutex::default);

#[cfg(test)]
thread_local! {
    /// How many searches and walks this thread has made.
    static SEARCHES_MADE: std::cell::Cell<usize> = std::cell::Cell::default();
}

/// The distance from each board to one goal.
pub struct Search {
    rules: Rules,
    pieces: u8,
    /// By the boards' numbers.
    distances: Vec<u16>,
    /// That of each start that has been asked about.
    structures: Mutex<HashMap<State, Structure>>,
}

#[derive(Default)]
struct Kept {
    searches: HashMap<(Rules, State), Arc<Search>>,
    boards: usize,
}

impl Search {
    /// The goal must be one of the puzzle's boards. While the result is held, it is not made again.
    pub fn towards(rules: Rules, goal: State) -> Arc<Search> {
        if let Some(kept) = lock(&KEPT).searches.get(&(rules, goal)) {
            return kept.clone();
        }
        // The lock is free meanwhile, so that the window never waits for another thread's search.
        let search = Search::run(rules, goal);
        lock(&KEPT).keep(goal, search)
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

    /// The board must be one of the puzzle's. `None` if no moves lead from it to the goal.
    pub(super) fn distance(&self, state: &State) -> Option<u32> {
        let distance = self.distances[self.rules.number(state)];
        (distance != UNREACHED).then_some(distance.into())
    }

    /// How many boards lie at each distance, from 1.
    pub fn counts(&self) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        for &distance in &self.distances {
            if distance != 0 && distance != UNREACHED {
                *counts.entry(distance.into()).or_default() += 1;
            }
        }
        counts
    }

    /// One of the boards at a distance, by its place among them from 0.
    pub fn board_at(&self, distance: u32, place: usize) -> Option<State> {
        let numbers = 0..self.distances.len();
        let mut there = numbers.filter(|&number| u32::from(self.distances[number]) == distance);
        Some(self.rules.state(self.pieces, there.nth(place)?))
    }

    /// What `walk` finds, the first time that it is asked for this start.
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

/// What `search` finds, the first time that it is asked for this problem.
pub(super) fn minimum(problem: Problem, search: impl FnOnce() -> u32) -> u32 {
    if let Some(&known) = lock(&MINIMA).get(&problem) {
        return known;
    }
    let minimum = search();
    lock(&MINIMA).insert(problem, minimum);
    minimum
}

impl Kept {
    fn keep(&mut self, goal: State, search: Search) -> Arc<Search> {
        if self.boards > MAX_BOARDS_KEPT {
            self.drop_unheld();
        }
        let kept = self.searches.entry((search.rules, goal));
        let kept = kept.or_insert_with(|| {
            self.boards += search.distances.len();
            Arc::new(search)
        });
        kept.clone()
    }

    fn drop_unheld(&mut self) {
        self.searches.retain(|_, kept| Arc::strong_count(kept) > 1);
        let sizes = self.searches.values().map(|kept| kept.distances.len());
        self.boards = sizes.sum();
    }
}

/// A panic elsewhere cannot leave a wrong entry, since each is made whole before it goes in.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn count_in_tests() {
    #[cfg(test)]
    SEARCHES_MADE.set(SEARCHES_MADE.get() + 1);
}

#[cfg(test)]
impl Search {
    /// As if other searches had filled the room.
    pub fn crowd_out() {
        lock(&KEPT).drop_unheld();
    }

    pub fn made_on_this_thread() -> usize {
        SEARCHES_MADE.get()
    }
}
