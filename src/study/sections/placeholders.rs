//! Checks that each placeholder in a page, such as `{disks}`, is known and has a value.

use std::collections::BTreeSet;

use crate::base::english::suggestion;
use crate::engine::blueprint::Group;
use crate::engine::language::{self, Vocabulary};
use crate::engine::plan::instructions::{TRIAL_PLACEHOLDERS, shared_value};
use crate::engine::plan::{Mode, Pages, TrialPlan};
use crate::study::reader::{Faults, Parsed, Place};

pub fn check_known(text: &str, known: &[&str]) -> Parsed<()> {
    for name in language::placeholders(text) {
        if !known.contains(&name.as_str()) {
            let advice = suggestion(&name, known);
            return Err(format!("has the unknown placeholder {{{name}}}: {advice}"));
        }
    }
    Ok(())
}

/// Records a fault for each placeholder in the pages that has no single value for these trials.
pub fn check(pages: &Pages, trials: &[TrialPlan], place: &Place, faults: &Faults) {
    let used: Vec<String> = pages
        .iter()
        .flat_map(|page| language::placeholders(&page.text))
        .collect();
    for name in TRIAL_PLACEHOLDERS {
        if used.iter().any(|used| used == name) && shared_value(name, trials).is_none() {
            let message = format!(
                "`instructions` use {{{name}}}, which is not set or differs between the trials"
            );
            faults.add(place, message);
        }
    }
    let vocabularies: BTreeSet<Vocabulary> = trials
        .iter()
        .map(|trial| trial.settings.vocabulary())
        .collect();
    if used.iter().any(|used| used == "rules") && vocabularies.len() > 1 {
        let message = "`instructions` use {rules}, which differ between the trials. Give each puzzle \
                       and skin a block, or leave the instructions out to have each one's rules shown";
        faults.add(place, message);
    }
}

/// Returns a message if the debrief shows a score that would be 0 for everybody, because no trial
/// counts towards it.
pub fn score_without_trials(debrief: &Pages, groups: &[Group]) -> Option<String> {
    let blocks = groups.iter().flat_map(|group| &group.blocks);
    let scored_blocks = blocks.filter(|block| !block.practice);
    let trials = Vec::from_iter(scored_blocks.flat_map(|block| &block.trials));
    let has_points = trials.iter().any(|trial| trial.settings.points.is_some());
    let has_play = trials.iter().any(|trial| trial.settings.mode == Mode::Play);
    let mut used = debrief
        .iter()
        .flat_map(|page| language::placeholders(&page.text));
    used.find_map(|name| {
        let lack = match name.as_str() {
            "points" if !has_points => "has `points`",
            "problems" | "solved" | "optimal" if !has_play => "is to be solved by moving pieces",
            _ => return None,
        };
        Some(format!(
            "`debrief` uses {{{name}}}, but no trial outside practice {lack}"
        ))
    })
}
