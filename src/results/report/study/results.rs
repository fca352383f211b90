//! How the groups did. Nothing is pooled across blocks or visits, because groups often differ in
//! what they did elsewhere, as in training.

use maud::{Markup, html};

use super::breakdown::{self, BY_BLOCK, Breakdown};
use super::comparison::{self, Comparison};
use super::groups::{Groups, MAX_CURVE_TRIALS};
use super::measures::{self, LEARNING, Measure, RESULTS};
use super::{Study, manipulations};
use crate::engine::measure::TrialScore;
use crate::results::report::chart::MAX_POINTS;
use crate::results::report::played::{MAX_PROBLEMS, puzzles};

const BY_GROUP: Breakdown = Breakdown {
    class: "by-group",
    heading: "By group",
    note: "Excess moves are the moves beyond the minimum, and are counted only in trials that were \
           solved. The free first move is the planning time: the time until a piece was first \
           picked up, not counting any preview.",
    titles: BY_BLOCK,
    measures: &RESULTS,
};

const BY_TAG: Breakdown = Breakdown {
    class: "by-tag",
    heading: "By tag",
    note: "A tag is a label that the study gives to trials, such as their condition. The trials of \
           each block are split here by the values of each tag.",
    titles: &["Block", "Visit", "Tag"],
    measures: &RESULTS,
};

pub fn section(study: &Study) -> Markup {
    let sessions = Vec::from_iter(study.sessions);
    let groups = study.groups();
    let blocks = comparison::blocks(&sessions, TrialScore::is_scored);
    let mut trials = sessions.iter().flat_map(|scores| &scores.trials);
    let has_counts = trials.any(TrialScore::is_scored_count);
    html! {
        @if blocks.is_empty() && !has_counts {
            p {
                "There is no scored trial yet. Practice, demo, follow, interrupted and unfinished "
                "trials are not scored."
            }
        } @else {
            (how_to_read())
        }
        @if !blocks.is_empty() {
            (results(&groups, &blocks, &measures::violations(&puzzles(study.sessions))))
        }
        (manipulations::section(&sessions, &groups))
    }
}

fn how_to_read() -> Markup {
    html! {
        p.note {
            "Only scored trials count, and each try at a problem is one. Groups are compared "
            "within each block and visit. A "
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
    let mut cases = blocks.iter().flat_map(Comparison::cases);
    let by_violation = Breakdown {
        class: "violations",
        heading: "Violations by kind",
        note: "A violation is an attempted move that broke a rule of the puzzle.",
        titles: BY_BLOCK,
        measures: violations,
    };
    html! {
        (BY_GROUP.render(groups, blocks))
        (BY_TAG.render(groups, &comparison::tags(blocks)))
        h3 { "By problem" }
        (by_problem(groups, blocks))
        h3 { "Learning over trials" }
        (learning(groups, breakdown::drawn(blocks)))
        @if cases.any(|case| case.trial.violations().is_some()) {
            (by_violation.render(groups, blocks))
        } @else {
            h3 { (by_violation.heading) }
            p { "The imported logs do not record attempts that broke a rule." }
        }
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
