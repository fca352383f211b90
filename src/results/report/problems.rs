//! The Problems section: for each problem, everybody's paths on one graph, and the most frequent
//! wrong moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use rayon::prelude::*;

use super::graph::{Edge, Paths};
use super::markup::table;
use super::played::{MAX_PROBLEMS, most_played};
use crate::base::english::counted;
use crate::engine::measure::{Scores, TrialScore};
use crate::engine::plan::Task;
use crate::engine::tower::{Move, Problem, Puzzle, Rules};

const MAX_WRONG_MOVES: usize = 8;

pub fn section(sessions: &[Scores]) -> Markup {
    let mut problems = BTreeMap::<Problem, Vec<&TrialScore>>::new();
    for trial in sessions.iter().flat_map(Scores::scored) {
        problems.entry(trial.problem()).or_default().push(trial);
    }
    let total = problems.len();
    let mut shown = most_played(problems);
    shown.sort_by_key(|(problem, _)| problem.minimum());
    let has = |is_so: fn(Rules) -> bool| shown.iter().any(|(problem, _)| is_so(problem.rules()));
    let drawings: Vec<Markup> = shown
        .par_iter()
        .map(|(problem, trials)| subsection(*problem, trials))
        .collect();
    html! {
        h2 #problems { "Problems" }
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
            @if total > MAX_PROBLEMS {
                " Of the " (total) " problems, only the " (MAX_PROBLEMS)
                " most often played are shown."
            }
        }
        @for drawing in drawings {
            (drawing)
        }
    }
}

fn subsection(problem: Problem, trials: &[&TrialScore]) -> Markup {
    let paths = Paths::new(problem, trials.iter().flat_map(|trial| &trial.attempts));
    let names = given_names(problem, trials);
    let played = counted(trials.len(), "scored trial");
    let caption = format!("All moves of {played}, from every group, block and visit.");
    html! {
        h3 {
            @if !names.is_empty() {
                (names.join(", ")) ": "
            }
            (Task::Fixed(problem))
        }
        div.row {
            (paths.figures(&caption))
            (most_frequent_wrong_moves(problem, &paths))
        }
    }
}

/// Returns the names that the session files give to a problem, leaving out the default name that is
/// made of its start and goal.
fn given_names<'a>(problem: Problem, trials: &[&'a TrialScore]) -> Vec<&'a str> {
    let mut names: BTreeSet<&str> = trials
        .iter()
        .map(|trial| trial.shown().name.as_str())
        .collect();
    names.remove(problem.default_name().as_str());
    names.into_iter().collect()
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
