//! The results of whichever manipulations a study uses.

use maud::{Markup, html};

use super::breakdown::{BY_BLOCK, Breakdown};
use crate::results::analysis::comparison::{self, Comparison};
use crate::results::analysis::groups::Groups;
use crate::results::analysis::measures::{
    COUNTING, FALSE_ALARMS, POINTS, PROBE_LATENCY, PROBES_HIT, THINK_TIME, TIME_TO_RESUME,
};
use crate::results::analysis::session::SessionResult;

const POINTS_EARNED: Breakdown = Breakdown {
    class: "points",
    heading: "Points",
    note: "Only trials in which points could be earned are included. The cost of any hints and \
           requests for feedback has been subtracted.",
    titles: BY_BLOCK,
    measures: &[POINTS],
};

const INTERRUPTIONS: Breakdown = Breakdown {
    class: "resumption",
    heading: "Resuming after an interruption",
    note: "The time to resume runs from the moment that the board came back after an interruption \
           until a piece was next picked up. For comparison, the ordinary think time runs from a \
           legal move until the next pick-up, where no interruption came between them. It is taken \
           from all scored trials.",
    titles: BY_BLOCK,
    measures: &[TIME_TO_RESUME, THINK_TIME],
};

const PROBES: Breakdown = Breakdown {
    class: "second-task",
    heading: "The second task",
    note: "A probe is a signal to press a key while solving the problem. A hit is a press in time, \
           and a false alarm is a press when no probe was waiting for one. A probe is left out if \
           the time allowed for answering it was cut short, for example by the end of the trial.",
    titles: BY_BLOCK,
    measures: &[PROBES_HIT, PROBE_LATENCY, FALSE_ALARMS],
};

const COUNTING_TRIALS: Breakdown = Breakdown {
    class: "counting",
    heading: "Counting trials, by the length of the shortest solution",
    note: "In a counting trial, the participant states the minimum number of moves without moving \
           any piece. A trial that ran out of time or was given up counts as a wrong answer, and \
           has no time to answer.",
    titles: &["Block", "Visit", "Minimum"],
    measures: &COUNTING,
};

/// Renders a subsection for each manipulation that the sessions use, and nothing if they use none.
pub fn section(sessions: &[&SessionResult], groups: &Groups) -> Markup {
    let with_points = comparison::blocks(sessions, |trial| {
        trial.points.is_some() && (trial.is_scored || trial.is_scored_count)
    });
    let with_probes = comparison::blocks(sessions, |trial| {
        trial.is_scored && trial.false_alarms.is_some()
    });
    let counted = comparison::blocks(sessions, |trial| trial.is_scored_count);
    let by_minimum = Vec::from_iter(counted.iter().flat_map(Comparison::by_minimum));
    html! {
        (POINTS_EARNED.render(groups, &with_points))
        (INTERRUPTIONS.render(groups, &blocks_if_any_interruption(sessions)))
        (PROBES.render(groups, &with_probes))
        (COUNTING_TRIALS.render(groups, &by_minimum))
    }
}

/// Returns every block if any trial has an interruption, because the blocks without one are the
/// control condition. Otherwise it returns none.
fn blocks_if_any_interruption<'a>(sessions: &[&'a SessionResult]) -> Vec<Comparison<'a>> {
    let mut trials = sessions.iter().flat_map(|session| session.scored());
    if trials.any(|trial| trial.is_interruptible) {
        comparison::blocks(sessions, |trial| trial.is_scored)
    } else {
        vec![]
    }
}
