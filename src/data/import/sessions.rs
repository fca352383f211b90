//! Sorts trials into sessions, and numbers them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::fault::{Cause, Fault};
use super::messages::Messages;
use super::record::{Label, RecordedSession, RecordedTrial, SessionKey};
use super::spelling::normalized;
use crate::study::MAX_TRIALS;

const NAMED_BY_LABELS: &str = "the column `trial` does not count from 1, so its cells are used as \
    the problems' names. If those names differ between participants or contain an ID, add a column \
    `problem`";

/// Sorts trials into sessions, in the order in which the sessions first appear. A session may span
/// several files.
pub fn gather(trials: Vec<RecordedTrial>, messages: &mut Messages) -> Vec<RecordedSession> {
    let mut by_session: Vec<Vec<RecordedTrial>> = Vec::new();
    let mut indices = HashMap::<SessionKey, usize>::new();
    for trial in trials {
        let index = *indices
            .entry(trial.session_key.clone())
            .or_insert(by_session.len());
        if index == by_session.len() {
            by_session.push(Vec::new());
        }
        by_session[index].push(trial);
    }
    let session = |trials| session(trials, messages);
    by_session.into_iter().map(session).collect()
}

/// Makes one session of its trials. `trials` must not be empty.
fn session(mut trials: Vec<RecordedTrial>, messages: &mut Messages) -> RecordedSession {
    if let Some(trial) = trials.get(MAX_TRIALS) {
        let fault = Fault::in_cell(trial.row, "trial", Cause::TooManyTrials);
        messages.refuse(&trial.source.file, fault);
        trials.truncate(MAX_TRIALS);
    }
    check_keys(&trials, messages);
    let first = &trials[0];
    RecordedSession {
        source: first.source.clone(),
        row: first.row,
        participant: first.session_key.participant.clone(),
        visit: first.session_key.visit,
        group: group(&trials, messages),
        fields: vec![],
        trials: numbered(trials, messages),
    }
}

/// Refuses a trial whose rows are interrupted by those of another trial.
fn check_keys(trials: &[RecordedTrial], messages: &mut Messages) {
    let mut firsts = HashMap::new();
    for trial in trials {
        let first: &RecordedTrial = firsts.entry(&trial.key).or_insert(trial);
        if std::ptr::eq(first, trial) {
            continue;
        }
        let mut first_place = format!("row {}", first.row);
        if !Arc::ptr_eq(&first.source, &trial.source) {
            first_place += &format!(" of {}", first.source.file.display());
        }
        let fault = Fault::in_cell(trial.row, "trial", Cause::SplitTrial { first_place });
        messages.refuse(&trial.source.file, fault);
    }
}

/// Returns the group that the session's trials name. People often write the group in the first row
/// only.
fn group(trials: &[RecordedTrial], messages: &mut Messages) -> String {
    let mut named = trials
        .iter()
        .filter_map(|trial| Some((trial, trial.group.as_ref()?)));
    let Some((_, first)) = named.next() else {
        return String::new();
    };
    for (trial, other) in named.filter(|(_, other)| *other != first) {
        let file = &trial.source.file;
        if normalized(other) != normalized(first) {
            let cause = Cause::changes(first, other);
            messages.refuse(file, Fault::in_cell(trial.row, "group", cause));
            break;
        }
        messages.note_once(file, format!("the group `{other}` is taken for `{first}`"));
    }
    first.clone()
}

/// Numbers the trials. They keep the table's numbers if all of those differ, and are otherwise
/// counted in order.
fn numbered(trials: Vec<RecordedTrial>, messages: &mut Messages) -> Vec<(u32, RecordedTrial)> {
    let number = |trial: &RecordedTrial| match trial.key.label {
        Label::Number(number) => Some(number),
        Label::Text(_) => None,
    };
    let Some(numbers) = trials.iter().map(number).collect::<Option<Vec<u32>>>() else {
        if let Some(unnamed) = trials.iter().find(|trial| trial.name.is_none()) {
            messages.note_once(&unnamed.source.file, NAMED_BY_LABELS);
        }
        return (1..).zip(trials.into_iter().map(named_by_label)).collect();
    };
    if HashSet::<&u32>::from_iter(&numbers).len() < numbers.len() {
        return (1..).zip(trials).collect();
    }
    let mut numbered: Vec<_> = numbers.into_iter().zip(trials).collect();
    numbered.sort_by_key(|(number, _)| *number);
    numbered
}

fn named_by_label(mut trial: RecordedTrial) -> RecordedTrial {
    let label = match &trial.key.label {
        Label::Number(number) => number.to_string(),
        Label::Text(text) => text.clone(),
    };
    trial.name.get_or_insert(label);
    trial
}
