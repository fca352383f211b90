//! The placeholders of a page.

use std::collections::BTreeSet;

use super::plan::TrialPlan;
use super::reader::{Faults, Place, Reading};
use super::{Page, Pages};
use crate::base::english::suggestion;
use crate::engine::language::{self, Phrase, Vocabulary, Words, markdown};

/// The placeholders that have a value in every session.
pub(super) const OF_SESSION: &[&str] = &["rules", "participant"];

/// Those that have one only where all the trials agree.
const OF_TRIALS: &[&str] = &[
    "trials",
    "disks",
    "minimum",
    "move_limit",
    "time_limit_s",
    "tries",
];

pub(super) fn placeholders() -> Vec<&'static str> {
    [OF_SESSION, OF_TRIALS].concat()
}

pub(super) fn check_known(text: &str, known: &[&str]) -> Reading<()> {
    for name in language::placeholders(text) {
        if !known.contains(&name.as_str()) {
            let advice = suggestion(&name, known);
            return Err(format!("has the unknown placeholder {{{name}}}: {advice}"));
        }
    }
    Ok(())
}

/// Reports each placeholder that has no value for these trials.
pub(super) fn check(pages: &Pages, trials: &[TrialPlan], place: &Place, faults: &Faults) {
    let used: Vec<String> = pages
        .iter()
        .flat_map(|page| language::placeholders(&page.text))
        .collect();
    for name in OF_TRIALS {
        if used.iter().any(|used| used == name) && shared_value(name, trials).is_none() {
            let message = format!(
                "`instructions` use {{{name}}}, which is not set or differs between the trials"
            );
            faults.add(place, message);
        }
    }
    let guises: BTreeSet<Vocabulary> = trials.iter().map(|trial| trial.settings.guise()).collect();
    if used.iter().any(|used| used == "rules") && guises.len() > 1 {
        let message = "`instructions` use {rules}, which differ between the trials. Give each puzzle \
                       and skin a block, or leave the instructions out to have each one's rules shown";
        faults.add(place, message);
    }
}

/// The pages as the participant reads them. Empty ones are left out.
pub fn fill(pages: &Pages, trials: &[TrialPlan], participant: &str, words: &Words) -> Vec<Page> {
    let value_of = |name: &str| match name {
        "rules" => Some(words.get(Phrase::Rules)),
        "participant" => Some(markdown::escape(participant)),
        _ => shared_value(name, trials),
    };
    let filled = pages.iter().map(|page| Page {
        text: language::fill(&page.text, value_of),
        ..page.clone()
    });
    filled.filter(|page| !page.is_empty()).collect()
}

fn shared_value(name: &str, trials: &[TrialPlan]) -> Option<String> {
    let value = |trial: &TrialPlan| {
        let problem = trial.task.fixed();
        match name {
            "trials" => Some(trials.len() as f64),
            "disks" => Some(problem?.pieces().into()),
            "minimum" => Some(problem?.minimum().into()),
            "move_limit" => trial.move_limit().map(f64::from),
            "time_limit_s" => Some(trial.settings.time_limit?.as_s()),
            "tries" => Some(trial.settings.tries.into()),
            _ => None,
        }
    };
    let first = value(trials.first()?)?;
    let is_shared = trials.iter().all(|trial| value(trial) == Some(first));
    is_shared.then(|| first.to_string())
}
