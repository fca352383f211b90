//! Sorts trials into sessions, and numbers them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::fault::{Cause, Fault};
use super::findings::Findings;
use super::record::{Label, RecordedSession, RecordedTrial, Whose};
use super::spelling::bare;
use crate::study::MAX_TRIALS;

const NAMED_BY_LABELS: &str = "`trial` does not count from 1, so it is taken for the problem's name. \
    If that is not the same for everybody, or holds an ID, add a column `problem`";

/// The sessions come in the order in which they are first met. One may span several files.
pub fn gather(trials: Vec<RecordedTrial>, findings: &mut Findings) -> Vec<RecordedSession> {
    let mut by_session: Vec<Vec<RecordedTrial>> = Vec::new();
    let mut indices = HashMap::<Whose, usize>::new();
    for trial in trials {
        let index = *indices
            .entry(trial.whose.clone())
            .or_insert(by_session.len());
        if index == by_session.len() {
            by_session.push(Vec::new());
        }
        by_session[index].push(trial);
    }
    let session = |trials| session(trials, findings);
    by_session.into_iter().map(session).collect()
}

/// There is at least one trial.
fn session(mut trials: Vec<RecordedTrial>, findings: &mut Findings) -> RecordedSession {
    if let Some(trial) = trials.get(MAX_TRIALS) {
        let fault = Fault::in_cell(trial.row, "trial", Cause::TooManyTrials);
        findings.refuse(&trial.source.file, fault);
        trials.truncate(MAX_TRIALS);
    }
    check_keys(&trials, findings);
    let first = &trials[0];
    RecordedSession {
        source: first.source.clone(),
        row: first.row,
        participant: first.whose.participant.clone(),
        visit: first.whose.visit,
        group: group(&trials, findings),
        trials: numbered(trials, findings),
    }
}

/// Refuses a trial that comes back after another.
fn check_keys(trials: &[RecordedTrial], findings: &mut Findings) {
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
        findings.refuse(&trial.source.file, fault);
    }
}

/// People often write it in the first row only.
fn group(trials: &[RecordedTrial], findings: &mut Findings) -> String {
    let mut named = trials
        .iter()
        .filter_map(|trial| Some((trial, trial.group.as_ref()?)));
    let Some((_, first)) = named.next() else {
        return String::new();
    };
    for (trial, other) in named.filter(|(_, other)| *other != first) {
        let file = &trial.source.file;
        if bare(other) != bare(first) {
            let cause = Cause::changes(first, other);
            findings.refuse(file, Fault::in_cell(trial.row, "group", cause));
            break;
        }
        findings.note_once(file, format!("the group `{other}` is taken for `{first}`"));
    }
    first.clone()
}

/// Trials keep their numbers if each has one of its own. Otherwise they are counted in order.
fn numbered(trials: Vec<RecordedTrial>, findings: &mut Findings) -> Vec<(u32, RecordedTrial)> {
    let number = |trial: &RecordedTrial| match trial.key.label {
        Label::Number(number) => Some(number),
        Label::Text(_) => None,
    };
    let Some(numbers) = trials.iter().map(number).collect::<Option<Vec<u32>>>() else {
        if let Some(unnamed) = trials.iter().find(|trial| trial.name.is_none()) {
            findings.note_once(&unnamed.source.file, NAMED_BY_LABELS);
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
