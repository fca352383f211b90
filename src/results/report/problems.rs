//! The Problems section: for each problem, everybody's paths on one graph, and the most frequent
//! wrong moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use rayon::prelude::*;

use super::board;
use super::graph::{Edge, Paths};
use super::markup::table;
use super::played::has_shared_problems;
use crate::base::english::counted;
use crate::engine::measure::Scores;
use crate::engine::plan::Task;
use crate::engine::tower::{Move, Problem, Puzzle, Rules};
use crate::results::analysis::comparison;
use crate::results::analysis::session::SessionResult;

const MAX_PROBLEMS: usize = 30;
const MAX_WRONG_MOVES: usize = 8;
/// Paths are kept for only so many problems. A problem that everybody shares comes up long before
/// that, and the paths of each participant's own problems would fill the memory.
const MAX_KEPT: usize = 1000;

/// The moves that were made in the scored trials of each problem.
#[derive(Default)]
pub struct AllPaths(BTreeMap<Problem, Played>);

struct Played {
    paths: Paths,
    trials: usize,
    names: BTreeSet<String>,
}

impl AllPaths {
    pub fn add(&mut self, scores: &Scores) {
        for trial in scores.scored() {
            let problem = trial.problem();
            if self.0.len() >= MAX_KEPT && !self.0.contains_key(&problem) {
                continue;
            }
            let played = self.0.entry(problem).or_insert_with(|| Played {
                paths: Paths::of(problem, &[]),
                trials: 0,
                names: BTreeSet::new(),
            });
            played.paths.add(&trial.attempts);
            played.trials += 1;
            played.names.insert(trial.shown().name.clone());
        }
    }
}

pub fn section(sessions: &[&SessionResult], all: &AllPaths) -> Markup {
    let mut shared = BTreeSet::new();
    for study in sessions.chunk_by(|one, next| one.header.study == next.header.study) {
        let blocks = comparison::blocks(study, |trial| trial.is_scored);
        for block in blocks.iter().filter(|block| has_shared_problems(block)) {
            shared.extend(block.cases.iter().map(|case| case.trial.problem));
        }
    }
    let mut shown = Vec::from_iter(all.0.iter().filter(|(problem, _)| shared.contains(problem)));
    shown.sort_by_key(|(_, played)| Reverse(played.trials));
    shown.truncate(MAX_PROBLEMS);
    shown.sort_by_key(|(problem, _)| problem.minimum());
    let has_others = all.0.keys().any(|problem| !shared.contains(problem));
    html! {
        h2 #problems { "Problems" }
        @if has_others {
            p.note.left-out {
                "Left out where the participants had different problems: the graph of each problem. "
                "A participant's own paths are under Sessions."
            }
        }
        @if shared.len() > shown.len() {
            p.note {
                "Of the " (shared.len()) " problems, only the " (shown.len())
                " most often played are shown."
            }
        }
        @if !shown.is_empty() {
            (graphs(&shown))
        }
    }
}

fn graphs(shown: &[(&Problem, &Played)]) -> Markup {
    let has = |is_so: fn(Rules) -> bool| shown.iter().any(|(problem, _)| is_so(problem.rules()));
    let drawings: Vec<Markup> = shown
        .par_iter()
        .map(|&(&problem, played)| subsection(problem, played))
        .collect();
    html! {
        p.note {
            "Each graph shows the moves that were made on one problem. A junction is a board (an "
            "arrangement of the pieces), and a grey line between two boards is a legal move. A "
            "coloured line is a move that was made: the more often, the wider. It runs to the "
            "right of the grey line as seen in the direction of the move, so a move and its "
            "reverse both show. A wrong move is a legal move that came no closer to the goal."
            @if has(|rules| rules.puzzle() == Puzzle::Hanoi) {
                " A Tower of Hanoi board is written as the letter of each disk's peg, smallest "
                "disk first: AAB has the two small disks on peg A and the large one on peg B."
            }
            @if has(|rules| rules.puzzle() == Puzzle::London) {
                " A Tower of London board lists each peg's balls from the bottom up, with 0 for an "
                "empty peg, as in RG/B/0."
            }
            @if has(|rules| !rules.is_classic()) {
                " In a graph that is laid out in rows, the goal is at the bottom, and each row is "
                "one move further from it. If such a graph is too large to draw whole, it shows "
                "one shortest path and the boards in each row that were visited most often."
            }
        }
        @for drawing in drawings {
            (drawing)
        }
    }
}

fn subsection(problem: Problem, played: &Played) -> Markup {
    let default_name = problem.default_name();
    let names = played.names.iter().filter(|&name| *name != default_name);
    let names = Vec::from_iter(names.map(String::as_str));
    let trials = counted(played.trials, "scored trial");
    let caption = format!("All moves of {trials}, from every group, block and visit.");
    html! {
        h3 {
            (board::problem(problem))
            @if !names.is_empty() {
                (names.join(", ")) ": "
            }
            (Task::Fixed(problem))
        }
        div.row {
            (played.paths.figures(&caption))
            (most_frequent_wrong_moves(problem, &played.paths))
        }
    }
}

fn most_frequent_wrong_moves(problem: Problem, paths: &Paths) -> Markup {
    let mut wrong: Vec<(Edge, usize)> = paths.wrong_moves().collect();
    if wrong.is_empty() {
        return html! { p { "Every move was optimal." } };
    }
    wrong.sort_by_key(|&(_, count)| Reverse(count));
    wrong.truncate(MAX_WRONG_MOVES);

    let header = [
        "Board",
        "Most frequent wrong moves",
        "An optimal move instead",
        "Times made, of all moves from this board",
    ];
    let rules = problem.rules();
    let describe = |(step, _): (Move, _)| {
        let piece = rules.puzzle().name_of(step.piece);
        format!("{piece}, {} → {}", step.from, step.to)
    };
    let mut rows = Vec::new();
    for (Edge { from, to }, count) in wrong {
        let made = rules.neighbours(from).find(|&(_, next)| next == to);
        let optimal = problem.best_move(from);
        rows.push([
            from.to_string(),
            made.map(describe).unwrap_or_default(),
            optimal.map(describe).unwrap_or_default(),
            format!("{count} of {}", paths.moves_from(from)),
        ]);
    }
    table("wrong-moves", &header, rows)
}
