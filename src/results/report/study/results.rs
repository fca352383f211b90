//! The Results section: how the groups did. Nothing is pooled across blocks or visits, because
//! groups often differ in what they did in other blocks, such as training.

use maud::{Markup, html};

use super::breakdown::{self, BY_BLOCK, Breakdown};
use super::comparison::{self, Comparison};
use super::groups::{Groups, MAX_CURVE_TRIALS};
use super::measures::{self, LEARNING, Measure, RESULTS};
use super::{StudyData, manipulations};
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

pub fn section(study: &StudyData) -> Markup {
    let sessions = Vec::from_iter(study.sessions);
    let groups = study.groups();
    let blocks = comparison::blocks(&sessions, TrialScore::is_scored);
    let mut trials = sessions.iter().flat_map(|scores| &scores.trials);
    let has_counts = trials.any(TrialScore::is_scored_count);
    html! {
        @if blocks.is_empty() && !has_counts {
            p {
                "There are no results yet, because no trial could be scored. Practice trials, "
                "demonstrations, trials with cued moves to follow, and interrupted or unfinished "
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
            "The results use only scored trials, which leaves out practice and any trial that was "
            "skipped or not finished. Each try at a problem counts as one trial. Groups are "
            "compared separately within each block and visit. In the charts, a small point is one "
            "participant's mean, and a large point is the mean of the participants' means. A row "
            "shows at most " (MAX_POINTS) " small points for each group."
        }
        p.note {
            "A line through a large point, a band around a curve, and numbers in [brackets] give "
            "the 95% confidence interval of the mean across participants. The method is Wilson's "
            "interval for percentages, a quasi-Poisson score interval for counts, Student's t "
            "interval for points, and Student's t interval on a log scale for times. An interval "
            "is shown only for three or more participants. If all participants have the same mean, "
            "an interval is shown only for a percentage. A wide interval may be cut off at the "
            "edge of its chart."
        }
    }
}

fn results(groups: &Groups, blocks: &[Comparison], violations: &[Measure]) -> Markup {
    let mut cases = blocks.iter().flat_map(Comparison::cases);
    let by_violation = Breakdown {
        class: "violations",
        heading: "Violations by kind",
        note: "A violation is an attempt that broke a rule: dropping a disk on a smaller one, \
               dropping a ball on a full peg, or trying to move a piece that another one covers.",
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
            "Within each block, the problems with the shortest solutions come first."
            @if problems.total > MAX_PROBLEMS {
                " Of the " (problems.total) " problems, only the " (MAX_PROBLEMS)
                " most often played are shown."
            }
        }
        (groups.dot_plots(&RESULTS, &problems.shown))
        details {
            summary { "Show the table of results by problem" }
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
            "Learning curves are drawn for each block that has more than one trial. Optimal moves "
            "are those that came closer to the goal. The median latency is a trial's median time "
            "per move, not counting any time during which the board was locked. If the problems "
            "differ from trial to trial, the curves reflect their difficulty as well as learning."
            @if is_cut_short {
                " Only the first " (MAX_CURVE_TRIALS) " trials of a block are shown."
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
