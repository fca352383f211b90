//! All the boards of a London puzzle, and the moves between them. A ball's move can change several
//! digits of a board's number, so each move is worked out once here, and not again in every search.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use super::{Rules, State};
use crate::base::sync::lock;

/// The graphs are dropped when there are this many. The largest takes about 2 MB.
const MAX_GRAPHS_KEPT: usize = 16;

/// The graphs so far, by their rules and their number of balls.
type Graphs = HashMap<(Rules, u8), Arc<Graph>>;
static GRAPHS: LazyLock<Mutex<Graphs>> = LazyLock::new(Mutex::default);

/// The boards of one puzzle of London, and which of them are one move apart.
pub(super) struct Graph {
    /// Each board that the rules allow, with its number.
    pub boards: Vec<(usize, State)>,
    /// The numbers of the boards that are one move away, indexed by a board's number.
    pub neighbours: Vec<Vec<u32>>,
}

impl Graph {
    /// The graph of a puzzle, taken from the cache or else built now.
    pub fn of(rules: Rules, balls: u8) -> Arc<Graph> {
        if let Some(kept) = lock(&GRAPHS).get(&(rules, balls)) {
            return kept.clone();
        }
        let graph = Arc::new(Graph::build(rules, balls));
        let mut graphs = lock(&GRAPHS);
        if graphs.len() == MAX_GRAPHS_KEPT {
            graphs.clear();
        }
        graphs.insert((rules, balls), graph.clone());
        graph
    }

    fn build(rules: Rules, balls: u8) -> Graph {
        let numbered = |state| (rules.number(&state), state);
        let boards = Vec::from_iter(rules.states(balls).map(numbered));
        let mut neighbours = vec![Vec::new(); rules.numbers(balls)];
        for &(number, state) in &boards {
            let each = rules.neighbours(state);
            neighbours[number].extend(each.map(|(_, next)| rules.number(&next) as u32));
        }
        Graph { boards, neighbours }
    }
}
