//! For each problem, everyone's paths on one graph, and where they go wrong.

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
            "Each junction is a board, and each edge is a legal move. A line is wider the more "
            "often the move was made, and lies to the right of its direction."
            @if has(|rules| rules.puzzle() == Puzzle::Hanoi) {
                " A board of Hanoi is written as one peg letter per disk, smallest disk first."
            }
            @if has(|rules| rules.puzzle() == Puzzle::London) {
                " A board of London is written as each peg's balls from the bottom, with 0 for none."
            }
            @if has(|rules| !rules.is_classic()) {
                " Where a graph is in rows, each is one move further from the goal. One that is too "
                "large has a shortest path, and the boards of each row that were visited most."
            }
            @if total > MAX_PROBLEMS {
                " These are the " (MAX_PROBLEMS) " most played of " (total) " problems."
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
            (commonest_wrong_moves(problem, &paths))
        }
    }
}

/// What the session files call a problem, other than by its boards.
fn given_names<'a>(problem: Problem, trials: &[&'a TrialScore]) -> Vec<&'a str> {
    let mut names: BTreeSet<&str> = trials
        .iter()
        .map(|trial| trial.shown().name.as_str())
        .collect();
    names.remove(problem.default_name().as_str());
    names.into_iter().collect()
}

fn commonest_wrong_moves(problem: Problem, paths: &Paths) -> Markup {
    let mut wrong: Vec<(Edge, usize)> = paths.wrong_moves().collect();
    if wrong.is_empty() {
        return html! { p { "Every move was optimal." } };
    }
    wrong.sort_by_key(|&(_, count)| Reverse(count));
    wrong.truncate(MAX_WRONG_MOVES);

    let header = [
        "Board",
        "Commonest wrong moves",
        "An optimal move",
        "Moves from this board",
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
