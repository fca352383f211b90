//! Checks that each manipulation has an effect somewhere. A manipulation that is set for a whole
//! study may have no effect in some trials, as points have none in a demonstration. It is removed
//! from those trials, and is a fault only if no trial is left that has it.

use crate::engine::blueprint::Group;
use crate::engine::plan::{MoveFeedback, Points, Settings, ShowGoal};
use crate::engine::tower::{Capacities, PegCount, Puzzle};
use crate::study::reader::Entries;

/// A manipulation, or a part of one, that has an effect only together with certain other settings.
struct Dependent {
    /// The manipulation's key, as a session file writes it with dots, such as `points.hint`.
    key: &'static str,
    is_set: fn(&Settings) -> bool,
    /// The other settings that a trial needs for the manipulation to have an effect, in words.
    needs: &'static str,
}

const PLAY: &str = "mode = \"play\"";

const DEPENDENTS: [Dependent; 13] = [
    Dependent {
        key: "move_feedback",
        is_set: |settings| settings.move_feedback != MoveFeedback::None,
        needs: "mode = \"play\", or \"count\" if it is \"always\"",
    },
    Dependent {
        key: "subgoal",
        is_set: |settings| settings.subgoal.is_some(),
        needs: PLAY,
    },
    Dependent {
        key: "reset",
        is_set: |settings| settings.reset,
        needs: PLAY,
    },
    Dependent {
        key: "show_goal",
        is_set: |settings| matches!(settings.show_goal, ShowGoal::Only(_)),
        needs: "mode = \"play\" or \"follow\", or \"count\" if it is \"preview\"",
    },
    Dependent {
        key: "interrupt",
        is_set: |settings| is_changed(settings.interrupt.as_ref()),
        needs: "`interrupt.after_move` or `interrupt.every`, and mode = \"play\" or \"follow\"",
    },
    Dependent {
        key: "probe",
        is_set: |settings| is_changed(settings.probe.as_ref()),
        needs: "`probe.every_s`, and mode = \"play\" or \"follow\"",
    },
    Dependent {
        key: "points",
        is_set: |settings| has(settings, |own| own.solved != 0 || !own.by_try.is_empty()),
        needs: "mode = \"play\" or \"count\"",
    },
    Dependent {
        key: "points",
        is_set: |settings| {
            has(settings, |own| {
                [own.closer, own.other, own.violation, own.spare_move] != [0; 4]
            })
        },
        needs: "mode = \"play\", in which moves earn points",
    },
    Dependent {
        key: "points.hint",
        is_set: |settings| has(settings, |own| own.hint != 0),
        needs: "hints = true, and mode = \"play\"",
    },
    Dependent {
        key: "points.feedback",
        is_set: |settings| has(settings, |own| own.feedback != 0),
        needs: "move_feedback = \"on_request\", and mode = \"play\"",
    },
    Dependent {
        key: "points.subgoal",
        is_set: |settings| has(settings, |own| own.subgoal != 0),
        needs: "a `subgoal`, and mode = \"play\"",
    },
    Dependent {
        key: "capacities",
        is_set: |settings| settings.capacities != Capacities::USUAL,
        needs: "puzzle = \"london\"",
    },
    Dependent {
        key: "pegs",
        is_set: |settings| {
            let repeats_capacities =
                settings.puzzle == Puzzle::London && settings.pegs == settings.capacities.pegs();
            settings.pegs != PegCount::THREE && !repeats_capacities
        },
        needs: "puzzle = \"hanoi\". London has a peg for each of its `capacities`",
    },
];

fn has(settings: &Settings, is_set: fn(&Points) -> bool) -> bool {
    settings.points.as_ref().is_some_and(is_set)
}

fn is_changed<Table: Default + PartialEq>(table: Option<&Table>) -> bool {
    table.is_some_and(|table| *table != Table::default())
}

/// Removes from each trial the settings that have no effect in it, and reports each manipulation
/// that has an effect in no trial.
pub fn drop_unused_settings(top: Entries, groups: &mut [Group]) {
    let written = which_are_set(groups);
    let tries_written = most_tries_with_points(groups);
    let blocks = groups.iter_mut().flat_map(|group| &mut group.blocks);
    for trial in blocks.flat_map(|block| &mut block.plan.trials) {
        trial.settings.drop_what_cannot_act();
    }
    // Another fault may have removed the trial that a manipulation was meant for, so nothing is
    // reported until the other faults are mended.
    if !top.faults.is_empty() {
        return;
    }
    let acting = which_are_set(groups);
    for (index, Dependent { key, needs, .. }) in DEPENDENTS.iter().enumerate() {
        if written[index] && !acting[index] {
            let setting = key.split('.').next().unwrap_or(key);
            let message = format!("`{key}` has no effect in any trial: it needs {needs}");
            top.faults.add(top.place_within(setting), message);
        }
    }
    let tries = most_tries_with_points(groups);
    if tries > 0 && tries < tries_written {
        let message = format!(
            "`points.by_try` lists {tries_written} tries, but `tries` is {tries} at the most"
        );
        top.faults.add(top.place_within("by_try"), message);
    }
}

fn most_tries_with_points(groups: &[Group]) -> usize {
    let trials = groups.iter().flat_map(Group::trials);
    let points = trials.flat_map(|trial| &trial.settings.points);
    points.map(|own| own.by_try.len()).max().unwrap_or(0)
}

/// Says for each entry of `DEPENDENTS` whether any trial has that manipulation.
fn which_are_set(groups: &[Group]) -> [bool; DEPENDENTS.len()] {
    DEPENDENTS.each_ref().map(|dependent| {
        let mut trials = groups.iter().flat_map(Group::trials);
        trials.any(|trial| (dependent.is_set)(&trial.settings))
    })
}
