//! The results of whichever manipulations a study uses.

use maud::{Markup, html};

use super::comparison::{self, Comparison};
use super::groups::Groups;
use super::measures::{COUNTING, Measure, POINTS, RESUMPTION, SECOND_TASK};
use super::results::MAX_DRAWN_BLOCKS;
use crate::engine::measure::{Scores, TrialScore};

/// One manipulation's part of the page.
struct Part {
    class: &'static str,
    heading: &'static str,
    note: &'static str,
    /// Those of the cells that each comparison has of its own.
    titles: &'static [&'static str],
    measures: &'static [Measure],
}

const BY_BLOCK: &[&str] = &["Block", "Visit"];

const OF_POINTS: Part = Part {
    class: "points",
    heading: "Points",
    note: "Of the trials that have points, less the cost of hints and requests.",
    titles: BY_BLOCK,
    measures: &POINTS,
};

const OF_INTERRUPTIONS: Part = Part {
    class: "resumption",
    heading: "Resuming after an interruption",
    note: "The time to resume runs from the board's return to the next pick-up. The ordinary think \
           time runs from any other legal move to the next pick-up, in every scored trial.",
    titles: BY_BLOCK,
    measures: &RESUMPTION,
};

const OF_PROBES: Part = Part {
    class: "second-task",
    heading: "The second task",
    note: "Signals whose window was cut short are left out. The latency of a tone \
           includes the delay of the sound output.",
    titles: BY_BLOCK,
    measures: &SECOND_TASK,
};

const OF_COUNTING: Part = Part {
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
        (OF_POINTS.of(groups, &with_points))
        (OF_INTERRUPTIONS.of(groups, &beside_interruptions(sessions)))
        (OF_PROBES.of(groups, &with_probes))
        (OF_COUNTING.of(groups, &comparison::minima(&counted)))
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

impl Part {
    fn of(&self, groups: &Groups, comparisons: &[Comparison]) -> Markup {
        let drawn = &comparisons[..comparisons.len().min(MAX_DRAWN_BLOCKS)];
        html! {
            @if !comparisons.is_empty() {
                h3 { (self.heading) }
                p.note {
                    (self.note)
                    @if drawn.len() < comparisons.len() {
                        " The charts show the first " (drawn.len()) " rows."
                    }
                }
                (groups.dot_plots(self.measures, drawn))
                (groups.table(self.class, self.titles, self.measures, comparisons))
            }
        }
    }
}
