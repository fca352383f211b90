//! For each problem, everyone's paths on one graph, and where they go wrong.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::graph::Paths;
use super::{MAX_PROBLEMS, figure, most_played, table};
use crate::english::counted;
use crate::measure::{Scores, TrialScore};
use crate::protocol::Task;
use crate::puzzle::Problem;

pub fn section(sessions: &[Scores]) -> Markup {
    let mut problems = BTreeMap::<Problem, Vec<&TrialScore>>::new();
    sessions
        .iter()
        .flat_map(Scores::scored)
        .for_each(|trial| problems.entry(trial.problem()).or_default().push(trial));
    let total = problems.len();
    let mut problems = most_played(problems, Vec::len);
    problems.sort_by_key(|(problem, _)| problem.minimum());
    html! {
        h2 #problems { "Problems" }
        p.note {
            "Each junction of a triangle is a board, written as one peg letter per disk, smallest disk first. Each edge is a "
            "legal move. A line is wider the more often the move was made, and lies to the right of its direction."
            @if total > MAX_PROBLEMS { " These are the " (MAX_PROBLEMS) " most played of " (total) " problems." }
        }
        @for (problem, trials) in &problems { (one(*problem, trials)) }
    }
}

fn one(problem: Problem, trials: &[&TrialScore]) -> Markup {
    let paths = Paths::new(problem, trials.iter().flat_map(|trial| &trial.attempts));
    let mut wrong: Vec<_> = paths
        .uses
        .iter()
        .filter(|&(&step, _)| paths.is_wrong(step))
        .collect();
    wrong.sort_by_key(|&(_, &count)| Reverse(count));
    let rows = wrong.iter().take(8).map(|&(&(from, to), count)| {
        let step = from.neighbours().find(|&(_, next)| next == to);
        let [made, better] = [step, problem.best_move(from)].map(|step| {
            step.map(|(step, _)| format!("disk {}, {} → {}", step.disk, step.from, step.to))
                .unwrap_or_default()
        });
        let chances: usize = from
            .neighbours()
            .filter_map(|(_, next)| paths.uses.get(&(from, next)))
            .sum();
        [
            from.to_string(),
            made,
            better,
            format!("{count} of {chances}"),
        ]
    });
    let mut names: BTreeSet<&str> = trials
        .iter()
        .map(|trial| trial.shown().name.as_str())
        .collect();
    names.remove(problem.default_name().as_str());
    let played = counted(trials.len(), "scored trial");
    let caption = format!("All moves of {played}, from every group, block and visit.");
    html! {
        h3 { @if !names.is_empty() { (Vec::from_iter(names).join(", ")) ": " } (Task::Fixed(problem)) }
        div.row {
            (graphs(&paths, &caption))
            @if wrong.is_empty() { p { "Every move was optimal." } } @else {
                (table("wrong-moves", &["Board", "Commonest wrong moves", "An optimal move", "Moves from this board"], rows))
            }
        }
    }
}

pub fn graphs(paths: &Paths, caption: &str) -> Markup {
    html! {
        div {
            (figure(paths.svg(paths.whole()), caption))
            @if let Some(region) = paths.close_up() { (figure(paths.svg(region), "Close-up of the part with the most wrong moves.")) }
        }
    }
}
