//! For each problem, everyone's paths on one graph, and where they go wrong.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::graph::{Edge, Paths};
use super::parts::{MAX_PROBLEMS, most_played, table};
use crate::english::counted;
use crate::measure::{Scores, TrialScore};
use crate::protocol::Task;
use crate::puzzle::{Move, Problem};

const MAX_WRONG_MOVES: usize = 8;

pub fn section(sessions: &[Scores]) -> Markup {
    let mut problems = BTreeMap::<Problem, Vec<&TrialScore>>::new();
    for trial in sessions.iter().flat_map(Scores::scored) {
        problems.entry(trial.problem()).or_default().push(trial);
    }
    let total = problems.len();
    let mut shown = most_played(problems);
    shown.sort_by_key(|(problem, _)| problem.minimum());
    html! {
        h2 #problems { "Problems" }
        p.note {
            "Each junction of a triangle is a board, written as one peg letter per disk, smallest "
            "disk first. Each edge is a legal move. A line is wider the more often the move was "
            "made, and lies to the right of its direction."
            @if total > MAX_PROBLEMS {
                " These are the " (MAX_PROBLEMS) " most played of " (total) " problems."
            }
        }
        @for (problem, trials) in &shown {
            (subsection(*problem, trials))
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
    let mut rows = Vec::new();
    for (Edge { from, to }, count) in wrong {
        let made = from.neighbours().find(|&(_, next)| next == to);
        let optimal = problem.best_move(from);
        rows.push([
            from.to_string(),
            made.map(|(step, _)| describe(step)).unwrap_or_default(),
            optimal.map(|(step, _)| describe(step)).unwrap_or_default(),
            format!("{count} of {}", paths.moves_from(from)),
        ]);
    }
    table("wrong-moves", &header, rows)
}

fn describe(step: Move) -> String {
    format!("disk {}, {} → {}", step.disk, step.from, step.to)
}
