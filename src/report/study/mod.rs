//! A study's results: who was run, and how the groups did. Nothing is pooled across blocks or
//! visits, because groups often differ in what they did elsewhere, as in training.

mod comparison;
mod groups;
mod manipulations;
mod measures;

use std::collections::BTreeMap;

use comparison::{Comparison, count_people};
use groups::{Groups, MAX_CURVE_TRIALS};
use maud::{Markup, html};
use measures::{LEARNING, Measure, RESULTS};

use super::chart::MAX_POINTS;
use super::parts::{MAX_PROBLEMS, puzzles, table};
use crate::measure::{Scores, TrialScore};
use crate::session::event::{Header, Status};

/// The tables have them all.
const MAX_DRAWN_BLOCKS: usize = 30;

/// `sessions` are those of one study, and there is at least one.
pub fn section(sessions: &[Scores]) -> Markup {
    let groups = Groups::of(sessions);
    let blocks = comparison::blocks(sessions, TrialScore::is_scored);
    let mut trials = sessions.iter().flat_map(|scores| &scores.trials);
    let has_counts = trials.any(TrialScore::is_scored_count);
    html! {
        h2 { "Results of " (sessions[0].header.study) }
        h3 { "Who was run" }
        (enrolment(sessions, &groups))
        @if blocks.is_empty() && !has_counts {
            p {
                "There is no scored trial yet. Practice, demo, follow, interrupted and unfinished "
                "trials are not scored."
            }
        } @else {
            (how_to_read())
        }
        @if !blocks.is_empty() {
            (results(&groups, &blocks, &measures::violations(&puzzles(sessions))))
        }
        (manipulations::section(sessions, &groups))
    }
}

fn enrolment(sessions: &[Scores], groups: &Groups) -> Markup {
    let mut by_group_and_visit = BTreeMap::<(&str, u32), Vec<&Scores>>::new();
    for scores in sessions {
        let Header { group, visit, .. } = &scores.header;
        let alike = by_group_and_visit.entry((group, *visit)).or_default();
        alike.push(scores);
    }
    let header = ["Group", "Visit", "Participants", "Sessions", "Completed"];
    let mut rows = Vec::new();
    for ((group, visit), sessions) in by_group_and_visit {
        let people = count_people(sessions.iter().map(|scores| &scores.header));
        let completed = sessions
            .iter()
            .filter(|scores| scores.status() == Status::Completed)
            .count();
        rows.push([
            groups.label(group).to_owned(),
            visit.to_string(),
            people.to_string(),
            sessions.len().to_string(),
            completed.to_string(),
        ]);
    }
    table("enrolment", &header, rows)
}

fn how_to_read() -> Markup {
    html! {
        p.note {
            "Only scored trials count, and groups are compared within each block and visit. A "
            "small point is one participant's mean (at most " (MAX_POINTS) " are drawn in a row). "
            "A large point is the mean of those."
        }
        p.note {
            "A line, a band or [brackets] give the 95% confidence interval across participants: "
            "Wilson's for a percentage, a quasi-Poisson score interval for a count, and Student's "
            "for points and, on a log scale, for a time. It takes three participants, who but for "
            "a percentage must differ. A wide one may run off its chart."
        }
    }
}

fn results(groups: &Groups, blocks: &[Comparison], violations: &[Measure]) -> Markup {
    let drawn = &blocks[..blocks.len().min(MAX_DRAWN_BLOCKS)];
    html! {
        h3 { "By group" }
        p.note {
            "Excess moves are of solved trials. The free first move is the time to the first "
            "pick-up, less any preview."
            @if drawn.len() < blocks.len() {
                " The charts show the first " (drawn.len()) " blocks."
            }
        }
        (groups.dot_plots(&RESULTS, drawn))
        (groups.table("by-group", &["Block", "Visit"], &RESULTS, blocks))
        h3 { "By problem" }
        (by_problem(groups, blocks))
        h3 { "Learning over trials" }
        (learning(groups, drawn))
        h3 { "Violations by kind" }
        (groups.dot_plots(violations, drawn))
        (groups.table("violations", &["Block", "Visit"], violations, blocks))
    }
}

fn by_problem(groups: &Groups, blocks: &[Comparison]) -> Markup {
    let problems = comparison::problems(blocks);
    html! {
        p.note {
            "Block by block, shortest problem first."
            @if problems.total > MAX_PROBLEMS {
                " These are the " (MAX_PROBLEMS) " most played of " (problems.total) "."
            }
        }
        (groups.dot_plots(&RESULTS, &problems.shown))
        details {
            summary { "The figures by problem" }
            (groups.table("by-problem", &["Block", "Visit", "Problem"], &RESULTS, &problems.shown))
        }
    }
}

fn learning(groups: &Groups, blocks: &[Comparison]) -> Markup {
    let is_cut_short = blocks
        .iter()
        .any(|block| block.longest_run() > MAX_CURVE_TRIALS);
    html! {
        p.note {
            "Each block of more than one trial has its curves. Where problems differ from trial to "
            "trial, these mix their difficulty with learning."
            @if is_cut_short {
                " The first " (MAX_CURVE_TRIALS) " trials are shown."
            }
        }
        @for block in blocks.iter().filter(|block| block.longest_run() > 1) {
            h4 { (block.label) }
            div.row {
                @for measure in &LEARNING {
                    (groups.learning_curves(measure, block))
                }
            }
        }
    }
}
