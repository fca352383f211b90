//! Instructions and their placeholders.

use super::plan::TrialPlan;
use super::reader::format::{Accepts, Custom};
use super::reader::{Entries, Faults, Key, Node, Place, Reading};
use crate::english::suggestion;
use crate::language::{self, Phrase, Words, markdown};

/// The placeholders that have a value in every session.
const OF_SESSION: &[&str] = &["rules", "participant"];

/// Those that have one only where all the trials agree.
const OF_TRIALS: &[&str] = &[
    "trials",
    "disks",
    "minimum",
    "move_limit",
    "time_limit_s",
    "tries",
];

/// Markdown that may use the placeholders.
pub(super) const WITH_PLACEHOLDERS: Custom<String> = Custom {
    accepts: Accepts::Markdown,
    read: with_known_placeholders,
};

pub(super) fn placeholders() -> Vec<&'static str> {
    [OF_SESSION, OF_TRIALS].concat()
}

fn with_known_placeholders(node: &Node) -> Reading<String> {
    let text = node.text()?;
    let known = placeholders();
    for name in language::placeholders(&text) {
        if !known.contains(&name.as_str()) {
            let advice = suggestion(&name, &known);
            return Err(format!("has the unknown placeholder {{{name}}}: {advice}"));
        }
    }
    Ok(text)
}

/// Reads a key that holds Markdown, and warns of anything in it that a page cannot show.
pub(super) fn read_page(entries: Entries, key: &Key<Option<String>>) -> Option<String> {
    let text = entries.get(key)?;
    warn_of_losses(entries, key.name, &text);
    Some(text)
}

pub(super) fn warn_of_losses(entries: Entries, key: &str, text: &str) {
    for loss in markdown::parse(text).losses {
        entries.warn(key, format!("in `{key}`, {loss}"));
    }
}

/// Reports each placeholder that has no value for these trials.
pub(super) fn check(text: &str, trials: &[TrialPlan], place: &Place, faults: &Faults) {
    let used = language::placeholders(text);
    for name in OF_TRIALS {
        if used.iter().any(|used| used == name) && shared_value(name, trials).is_none() {
            let message = format!(
                "`instructions` use {{{name}}}, which is not set or differs between the trials"
            );
            faults.add(place, message);
        }
    }
}

/// The text as the participant reads it.
pub fn fill(text: &str, trials: &[TrialPlan], participant: &str, words: &Words) -> String {
    language::fill(text, |name| match name {
        "rules" => Some(words.get(Phrase::Rules)),
        "participant" => Some(escape_markdown(participant)),
        _ => shared_value(name, trials),
    })
}

/// So that an ID such as P_1_2 is not taken for formatting.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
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
    let is_shared = trials.iter().all(|trial| value(trial) == Some(first));
    is_shared.then(|| first.to_string())
}
