//! The results of whichever manipulations a study uses.

use maud::{Markup, html};

use super::breakdown::{BY_BLOCK, Breakdown};
use super::comparison::{self, Comparison};
use super::groups::Groups;
use super::measures::{COUNTING, POINTS, RESUMPTION, SECOND_TASK};
use crate::engine::measure::{Scores, TrialScore};

const POINTS_EARNED: Breakdown = Breakdown {
    class: "points",
    heading: "Points",
    note: "Of the trials that have points, less the cost of hints and requests.",
    titles: BY_BLOCK,
    measures: &POINTS,
};

const INTERRUPTIONS: Breakdown = Breakdown {
    class: "resumption",
    heading: "Resuming after an interruption",
    note: "The time to resume runs from the board's return to the next pick-up. The ordinary think \
           time runs from any other legal move to the next pick-up, in every scored trial.",
    titles: BY_BLOCK,
    measures: &RESUMPTION,
};

const PROBES: Breakdown = Breakdown {
    class: "second-task",
    heading: "The second task",
    note: "Signals whose window was cut short are left out. The latency of a tone \
           includes the delay of the sound output.",
    titles: BY_BLOCK,
    measures: &SECOND_TASK,
};

const COUNTING_TRIALS: Breakdown = Breakdown {
    class: "counting",
    heading: "Counting, by the fewest moves",
    note: "A trial that ran out of time or was given up is wrong, and has no time.",
    titles: &["Block", "Visit", "Minimum"],
    measures: &COUNTING,
};

/// It is empty for a study with none.
pub fn section(sessions: &[&Scores], groups: &Groups) -> Markup {
    let with_points = comparison::blocks(sessions, |trial| {
        trial.points().is_some() && (trial.is_scored() || trial.is_scored_count())
    });
    let with_probes = comparison::blocks(sessions, |trial| {
        trial.is_scored() && trial.shown().settings.probe.is_some()
    });
    let counted = comparison::blocks(sessions, TrialScore::is_scored_count);
    html! {
        (POINTS_EARNED.render(groups, &with_points))
        (INTERRUPTIONS.render(groups, &beside_interruptions(sessions)))
        (PROBES.render(groups, &with_probes))
        (COUNTING_TRIALS.render(groups, &comparison::minima(&counted)))
    }
}

/// Every block if there is any interruption, since the others are its control.
fn beside_interruptions<'a>(sessions: &[&'a Scores]) -> Vec<Comparison<'a>> {
    let mut trials = sessions.iter().flat_map(|scores| scores.scored());
    if trials.any(|trial| trial.shown().settings.interrupt.is_some()) {
        comparison::blocks(sessions, TrialScore::is_scored)
    } else {
        vec![]
    }
}
