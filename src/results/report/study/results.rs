//! The Results section: how the groups did, within each block and visit, and the differences.

use maud::{Markup, html};

use super::breakdown::{self, BY_BLOCK, Breakdown};
use super::side_by_side::{BOARDS, MAX_CURVE_TRIALS, estimates, learning_curves};
use super::{StudyData, differences, manipulations, paths, prediction};
use crate::results::analysis::comparison::{self, Comparison};
use crate::results::analysis::groups::Groups;
use crate::results::analysis::measures::{
    LEARNING, Measure, RESULTS, SOLVED, VIOLATIONS, kinds_of_violation,
};
use crate::results::analysis::session::SessionResult;
use crate::results::report::chart::MAX_POINTS;
use crate::results::report::left_out::LeftOut;
use crate::results::report::played::{has_shared_problems, puzzles};

const BY_GROUP: Breakdown = Breakdown {
    class: "by-group",
    heading: "By block and group",
    note: "A problem counts as solved, or as solved in the fewest moves, if any try at it was. Excess \
           moves are the moves beyond the minimum, in the trials that were solved. Planning time runs \
           until a piece was first picked up, and time per move from the previous legal move or the \
           trial's start. Neither counts while the board was locked. In summary.csv they are \
           median_free_first_move_ms and median_latency_ms.",
    titles: BY_BLOCK,
    measures: &RESULTS,
};

const BY_MINIMUM: Breakdown = Breakdown {
    class: "by-minimum",
    heading: "By minimum moves",
    note: "The problems of each block are split here by the length of their shortest solution.",
    titles: &["Block", "Visit", "Minimum"],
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

pub fn section(study: &StudyData) -> Markup {
    let groups = study.groups();
    let blocks = comparison::blocks(&study.sessions, |trial| trial.is_scored);
    let counted = comparison::blocks(&study.sessions, |trial| trial.is_scored_count);
    if blocks.is_empty() && counted.is_empty() {
        return html! { p { "No trial could be scored." } };
    }
    // Without limits every problem is solved, which need not be said again in every table.
    let trials = blocks
        .iter()
        .flat_map(|block| &block.cases)
        .map(|case| case.trial);
    let is_all_solved = SOLVED.score_of(trials) == Some(100.0);
    let mut measures = RESULTS.to_vec();
    measures.retain(|measure| !is_all_solved || measure.title != SOLVED.title);
    let measures = &measures;
    let by_tag = Vec::from_iter(blocks.iter().flat_map(Comparison::by_tag).flatten());
    html! {
        (how_to_read())
        (BY_GROUP.render(&groups, &blocks))
        (differences::section(&groups, &blocks, &counted))
        @if !blocks.is_empty() {
            (Breakdown { measures, ..BY_MINIMUM }.render(&groups, &by_minimum(&blocks)))
            (Breakdown { measures, ..BY_TAG }.render(&groups, &by_tag))
            (by_problem(&groups, &blocks, measures))
            (prediction::section(&blocks))
            (learning(&groups, breakdown::drawn(&blocks)))
            (violations(&study.sessions, &groups, &blocks))
        }
        (manipulations::section(&study.sessions, &groups))
        (paths::section(&study.sessions, &groups))
    }
}

fn how_to_read() -> Markup {
    html! {
        p.note {
            "The results use only scored trials, which leaves out practice and any trial that was "
            "skipped or not finished. A participant's score is their mean, or for a time their "
            "median, which a long pause does not move. A group's result is the mean of its "
            "participants' scores. A median of only one or two times can still be distorted by a pause. "
            "If most participants have so few times, the group's mean is trimmed: it leaves out the "
            "slowest and the fastest fifth of them, and at least one at each end, and is marked †. If "
            "only some have so few, the mean leaves out such a participant if they are slower than everybody "
            "who has more times."
        }
        p.note {
            "In a chart, a small point is one participant, up to " (MAX_POINTS) " of a group, and a "
            "large point is the mean. Lines, bands and [brackets] give its 95% confidence interval, "
            "if there are three or more participants. What lies far out is drawn at the chart's edge."
        }
    }
}

/// Splits the blocks by minimum, unless all problems have the same.
fn by_minimum<'a>(blocks: &[Comparison<'a>]) -> Vec<Comparison<'a>> {
    let parts = Vec::from_iter(blocks.iter().flat_map(Comparison::by_minimum));
    let has_several = parts.iter().any(|part| part.part != parts[0].part);
    if has_several { parts } else { vec![] }
}

fn by_problem(groups: &Groups, blocks: &[Comparison], measures: &[Measure]) -> Markup {
    let mut left_out = LeftOut::default();
    let mut problems = Vec::new();
    for block in blocks {
        if has_shared_problems(block) {
            problems.extend(block.by_problem());
        } else {
            let reason =
                "the participants had different problems, so that the results go by minimum moves";
            left_out.add(&format!("the block {}", block.block), reason);
        }
    }
    html! {
        h3 { "By problem" }
        @if !problems.is_empty() {
            @let titles = ["Block", "Visit", "Problem", BOARDS];
            (estimates(groups, "by-problem", &titles, measures, &problems))
        }
        (left_out.render())
    }
}

fn learning(groups: &Groups, blocks: &[Comparison]) -> Markup {
    let labelled = blocks.iter().zip(comparison::labels(blocks));
    let curved = Vec::from_iter(labelled.filter(|(block, _)| block.longest_run() > 1));
    let is_cut_short = blocks
        .iter()
        .any(|block| block.longest_run() > MAX_CURVE_TRIALS);
    html! {
        @if !curved.is_empty() {
            h3 { "Learning over trials" }
            p.note {
                "Optimal moves are those that came closer to the goal. If the problems differ from "
                "trial to trial, the curves reflect their difficulty as well as learning."
                @if is_cut_short {
                    " Only the first " (MAX_CURVE_TRIALS) " trials of a block are shown."
                }
            }
        }
        @for (block, label) in curved {
            h4 { (label) }
            (learning_curves(groups, &LEARNING, block))
        }
    }
}

fn violations(sessions: &[&SessionResult], groups: &Groups, blocks: &[Comparison]) -> Markup {
    let breakdown = Breakdown {
        class: "violations",
        heading: "Violations by kind",
        note: "A violation is an attempt that broke a rule: dropping a disk on a smaller one, \
               dropping a ball on a full peg, or trying to move a piece that another one covers.",
        titles: BY_BLOCK,
        measures: &kinds_of_violation(&puzzles(sessions)),
    };
    html! {
        @if blocks.iter().any(|block| VIOLATIONS.is_in(&block.cases)) {
            (breakdown.render(groups, blocks))
        } @else {
            h3 { (breakdown.heading) }
            p { "The imported logs do not record attempts that broke a rule." }
        }
    }
}
