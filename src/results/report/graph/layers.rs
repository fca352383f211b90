//! Lays out the state graph of any puzzle in rows, one for each distance from the goal, with the
//! goal at the bottom. If the graph is large, only one shortest path and the most visited boards
//! are kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::arrangement::{Arrangement, Position, WIDTH};
use super::{Edge, Paths};
use crate::engine::tower::{Problem, State};

/// A graph with at most this many boards is drawn whole, unless one of its rows is too long.
const MAX_BOARDS_DRAWN_WHOLE: usize = 64;
const MAX_BOARDS_IN_A_ROW: usize = 20;
/// How many boards each row keeps when a graph is not drawn whole. Rows that are too close together
/// for names keep fewer, to avoid a tangle of lines.
const BOARDS_KEPT_IN_A_ROW: usize = 7;
const BOARDS_KEPT_IN_A_CLOSE_ROW: usize = 4;
/// A row with fewer boards than this is not spread over the whole width.
const FULL_ROW: usize = 5;
/// The space above the first row. This and the next six lengths are in pixels.
const TOP: f64 = 44.0;
const BELOW_LAST_ROW: f64 = 60.0;
const ROW_HEIGHT: f64 = 42.0;
const MIN_ROW_HEIGHT: f64 = 14.0;
const MIN_ROW_HEIGHT_FOR_NAMES: f64 = 28.0;
const USUAL_HEIGHT_OF_ROWS: f64 = 620.0;
const WIDTH_OF_A_LETTER: f64 = 6.6;
/// How many times the rows are sorted. Each pass brings neighbouring boards closer together, so
/// that fewer lines cross.
const SWEEPS: usize = 6;

/// A layout in rows: which boards are drawn, and where.
pub struct Layers {
    problem: Problem,
    /// The boards of each row. The index is the distance from the goal.
    rows: Vec<Vec<State>>,
    positions: BTreeMap<State, Position>,
    row_height: f64,
    pub is_whole: bool,
}

impl Layers {
    pub fn of(paths: &Paths) -> Layers {
        let problem = paths.problem;
        let whole = whole_graph(problem);
        let is_whole = whole.is_some();
        let rows = whole.unwrap_or_else(|| most_visited(paths));
        let mut layers = Layers {
            problem,
            row_height: row_height(rows.len()),
            rows,
            positions: BTreeMap::new(),
            is_whole,
        };
        for _ in 0..SWEEPS {
            for distance in 0..layers.rows.len() {
                layers.arrange_row(distance, paths);
            }
        }
        layers
    }

    /// Sorts a row's boards by the positions of their neighbours, and spaces them evenly.
    fn arrange_row(&mut self, distance: usize, paths: &Paths) {
        let mut row = std::mem::take(&mut self.rows[distance]);
        let pull = |state| self.mean_x_of_neighbours(state, paths);
        row.sort_by(|&one, &other| pull(one).total_cmp(&pull(other)));
        let rows_above = self.rows.len() - 1 - distance;
        let y = TOP + rows_above as f64 * self.row_height;
        let gap = WIDTH / row.len().max(FULL_ROW) as f64;
        let first = (WIDTH - gap * (row.len() as f64 - 1.0)) / 2.0;
        for (index, &state) in row.iter().enumerate() {
            let x = first + gap * index as f64;
            self.positions.insert(state, Position { x, y });
        }
        self.rows[distance] = row;
    }

    /// Returns the mean x position of a board's neighbours. A neighbour weighs more the more often
    /// the move between the two was made, so that frequent moves are drawn straight.
    fn mean_x_of_neighbours(&self, state: State, paths: &Paths) -> f64 {
        let uses = |from, to| paths.uses.get(&Edge { from, to }).copied().unwrap_or(0);
        let mut pull = 0.0;
        let mut weights = 0.0;
        for (_, next) in self.problem.rules().neighbours(state) {
            if let Some(position) = self.positions.get(&next) {
                let weight = (1 + uses(state, next) + uses(next, state)) as f64;
                pull += weight * position.x;
                weights += weight;
            }
        }
        if weights > 0.0 {
            pull / weights
        } else {
            WIDTH / 2.0
        }
    }
}

impl Arrangement for Layers {
    fn height(&self) -> f64 {
        TOP + (self.rows.len() - 1) as f64 * self.row_height + BELOW_LAST_ROW
    }

    fn edge_length(&self) -> f64 {
        self.row_height / 2.0
    }

    fn position(&self, state: State) -> Option<Position> {
        self.positions.get(&state).copied()
    }

    fn outline(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for &from in self.positions.keys() {
            let neighbours = self.problem.rules().neighbours(from);
            let onwards =
                neighbours.filter(|&(_, to)| from < to && self.positions.contains_key(&to));
            edges.extend(onwards.map(|(_, to)| Edge { from, to }));
        }
        edges
    }

    fn named(&self) -> BTreeSet<State> {
        let has_room = |row: &&Vec<State>| {
            let letters = row.iter().map(|state| state.to_string().len() + 1);
            let width = letters.sum::<usize>() as f64 * WIDTH_OF_A_LETTER;
            width <= WIDTH && self.row_height >= MIN_ROW_HEIGHT_FOR_NAMES
        };
        self.rows
            .iter()
            .filter(has_room)
            .flatten()
            .copied()
            .collect()
    }

    fn dots(&self) -> Vec<Position> {
        self.positions.values().copied().collect()
    }

    fn is_in_last_row(&self, state: State) -> bool {
        state == self.problem.goal()
    }

    fn has_rows(&self) -> bool {
        true
    }
}

fn row_height(rows: usize) -> f64 {
    (USUAL_HEIGHT_OF_ROWS / rows as f64).clamp(MIN_ROW_HEIGHT, ROW_HEIGHT)
}

/// Returns all boards of the puzzle in rows, or `None` if the graph is too large to draw whole.
fn whole_graph(problem: Problem) -> Option<Vec<Vec<State>>> {
    let rules = problem.rules();
    let boards = rules.states(problem.pieces());
    let boards: Vec<State> = boards.take(MAX_BOARDS_DRAWN_WHOLE + 1).collect();
    if boards.len() > MAX_BOARDS_DRAWN_WHOLE {
        return None;
    }
    let rows = in_rows(problem, boards);
    let have_room = rows.iter().all(|row| row.len() <= MAX_BOARDS_IN_A_ROW);
    have_room.then_some(rows)
}

fn most_visited(paths: &Paths) -> Vec<Vec<State>> {
    let problem = paths.problem;
    let mut visits = BTreeMap::<State, usize>::new();
    for (edge, count) in &paths.uses {
        *visits.entry(edge.to).or_default() += count;
    }
    let on_a_path = problem.path().map(|(_, state)| state);
    for state in on_a_path.chain([problem.start()]) {
        visits.insert(state, usize::MAX);
    }
    let mut rows = in_rows(problem, visits.keys().copied().collect());
    let kept = if row_height(rows.len()) < MIN_ROW_HEIGHT_FOR_NAMES {
        BOARDS_KEPT_IN_A_CLOSE_ROW
    } else {
        BOARDS_KEPT_IN_A_ROW
    };
    for row in &mut rows {
        row.sort_by_key(|state| Reverse(visits[state]));
        row.truncate(kept);
    }
    rows
}

/// Sorts boards into rows by their distance from the goal. Boards from which the goal cannot be
/// reached are left out.
fn in_rows(problem: Problem, boards: Vec<State>) -> Vec<Vec<State>> {
    let distances = problem.distances();
    let mut rows = Vec::new();
    for board in boards {
        let Some(distance) = distances.of(board) else {
            continue;
        };
        let distance = distance as usize;
        rows.resize(rows.len().max(distance + 1), Vec::new());
        rows[distance].push(board);
    }
    rows
}
