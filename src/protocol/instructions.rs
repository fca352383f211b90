//! Instructions and their placeholders.

use super::fault::{Faults, Place};
use super::plan::TrialPlan;
use super::value::{Keys, Node, Reading};
use crate::english::suggestion;
use crate::language::{self, Phrase, Words, markdown};

pub const PLACEHOLDERS: &[&str] = &[
    "rules",
    "participant",
    "trials",
    "disks",
    "minimum",
    "move_limit",
    "time_limit_s",
    "tries",
];

/// Reads a key that holds Markdown.
pub(super) fn page(keys: Keys, key: &str, read: fn(&Node) -> Reading<String>) -> Option<String> {
    keys.get(key, read)
        .inspect(|text| warn_of_losses(keys, key, text))
}

pub(super) fn warn_of_losses(keys: Keys, key: &str, text: &str) {
    for loss in markdown::parse(text).losses {
        keys.warn(key, format!("in `{key}`, {loss}"));
    }
}

pub(super) fn read(node: &Node) -> Reading<String> {
    let text = node.text()?;
    match language::placeholders(&text)
        .iter()
        .find(|name| !PLACEHOLDERS.contains(&name.as_str()))
    {
        Some(name) => Err(format!(
            "has the unknown placeholder {{{name}}}: {}",
            suggestion(name, PLACEHOLDERS)
        )),
        None => Ok(text),
    }
}

pub(super) fn check(text: &str, trials: &[TrialPlan], place: &Place, faults: &Faults) {
    let of_trials = &PLACEHOLDERS[2..];
    let used = language::placeholders(text);
    for name in of_trials
        .iter()
        .filter(|name| used.iter().any(|used| used == *name))
    {
        if shared_value(name, trials).is_none() {
            faults.add(
                place,
                format!(
                    "`instructions` use {{{name}}}, which is not set or differs between the trials"
                ),
            );
        }
    }
}

pub fn fill(text: &str, trials: &[TrialPlan], participant: &str, words: &Words) -> String {
    language::fill(text, |name| match name {
        "rules" => Some(words.get(Phrase::Rules)),
        // Escaped, so that an ID such as P_1_2 is not taken for formatting.
        "participant" => Some(
            participant
                .chars()
                .flat_map(|c| {
                    c.is_ascii_punctuation()
                        .then_some('\\')
                        .into_iter()
                        .chain([c])
                })
                .collect(),
        ),
        _ => shared_value(name, trials),
    })
}

fn shared_value(name: &str, trials: &[TrialPlan]) -> Option<String> {
    let value = |trial: &TrialPlan| {
        let problem = trial.task.fixed();
        match name {
            "trials" => Some(trials.len() as f64),
            "disks" => Some(problem?.disks().into()),
            "minimum" => Some(problem?.minimum().into()),
            "move_limit" => trial.move_limit().map(f64::from),
            "time_limit_s" => Some(trial.settings.time_limit?.as_s()),
            "tries" => Some(trial.settings.tries.into()),
            _ => None,
        }
    };
    let first = value(trials.first()?)?;
    trials
        .iter()
        .all(|trial| value(trial) == Some(first))
        .then(|| first.to_string())
}
