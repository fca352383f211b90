//! The Methods sentences about what was analysed: the participants, and any sessions and trials
//! that were left out.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::english::{counted, series};
use crate::engine::measure::TrialScore;
use crate::engine::session::event::{Outcome, PersonId};
use crate::results::report::study::StudyData;

pub fn participants(study: &StudyData) -> String {
    let mut people = BTreeSet::new();
    let mut by_group = BTreeMap::<&str, BTreeSet<PersonId>>::new();
    let mut by_visit = BTreeMap::<u32, BTreeSet<PersonId>>::new();
    for header in study.sessions.iter().map(|scores| &scores.header) {
        people.insert(header.person());
        by_group
            .entry(&header.group)
            .or_default()
            .insert(header.person());
        by_visit
            .entry(header.visit)
            .or_default()
            .insert(header.person());
    }
    let mut sentence = format!(
        "The analysis (Hanoi Lab {}) covers {} of {}",
        crate::VERSION,
        counted(study.sessions.len(), "session"),
        counted(people.len(), "participant")
    );
    if by_group.len() > 1 {
        let size = |(&group, people): (&&str, &BTreeSet<_>)| {
            let name = if group.is_empty() { "no group" } else { group };
            format!("{name} (n = {})", people.len())
        };
        let sizes: Vec<String> = by_group.iter().map(size).collect();
        sentence += &format!(" in the groups {}", series(&sizes, "and"));
        if by_group.values().map(BTreeSet::len).sum::<usize>() > people.len() {
            sentence += ", some of them in more than one";
        }
    }
    if by_visit.len() > 1 {
        let size =
            |(visit, people): (&u32, &BTreeSet<_>)| format!("{} at visit {visit}", people.len());
        let sizes: Vec<String> = by_visit.iter().map(size).collect();
        sentence += &format!(", with {}", series(&sizes, "and"));
    }
    sentence + "."
}

pub fn omissions(study: &StudyData) -> Option<String> {
    let sessions = || study.sessions.iter();
    let excluded = study
        .enrolled
        .iter()
        .filter(|member| member.exclusion.is_some())
        .count();
    let included_anyway = sessions()
        .filter(|scores| scores.exclusion.is_some())
        .count();
    let superseded = study
        .superseded
        .iter()
        .filter(|scores| scores.exclusion.is_none())
        .count();
    let left_out = excluded.saturating_sub(included_anyway);
    let unreadable = study
        .enrolled
        .len()
        .saturating_sub(sessions().len() + superseded + left_out);
    let incomplete = sessions()
        .filter_map(|scores| scores.why_incomplete())
        .count();
    let mut parts = Vec::new();
    for (count, verb, kind) in [
        (incomplete, "includes", "incomplete session"),
        (included_anyway, "includes", "excluded session"),
        (left_out, "leaves out", "excluded session"),
        (unreadable, "leaves out", "unreadable session"),
    ] {
        if count > 0 {
            parts.push(format!("{verb} {}", counted(count, kind)));
        }
    }
    for (count, reason) in [
        (superseded, "of a visit that was run more than once"),
        (
            study.with_shared_ids,
            "with an ID that several people may share",
        ),
    ] {
        if count > 0 {
            parts.push(format!("leaves out {} {reason}", counted(count, "session")));
        }
    }
    (!parts.is_empty()).then(|| format!("It {}.", series(&parts, "and")))
}

pub fn unfinished_trials(study: &StudyData) -> Option<String> {
    let trials = study.sessions.iter().flat_map(|scores| &scores.trials);
    let is_a_test = |score: &&TrialScore| {
        let shown = score.shown();
        !shown.practice && shown.settings.mode.is_a_test()
    };
    let tests = trials.filter(is_a_test);
    let all = counted(tests.clone().count(), "test trial");
    let count = tests
        .filter(|score| !score.trial.has_run_its_course())
        .count();
    (count > 0).then(|| {
        format!(
            "The scores leave out {count} of the {all} for being unfinished or \
                          skipped."
        )
    })
}

pub fn stopped_and_repeated_trials(study: &StudyData) -> Vec<String> {
    let scored = || study.sessions.iter().flat_map(|scores| scores.scored());
    let is_stopped = |score: &&TrialScore| score.trial.outcome == Some(Outcome::Stopped);
    let stopped_in = |is_imported| {
        let sessions = study.sessions.iter();
        let of_kind = sessions.filter(|scores| scores.is_imported() == is_imported);
        of_kind
            .flat_map(|scores| scores.scored())
            .filter(is_stopped)
            .count()
    };
    let stopped = stopped_in(false);
    let stopped_imports = stopped_in(true);
    let repeated = scored().filter(|score| score.is_second_showing()).count();
    let mut sentences = Vec::new();
    if stopped > 0 {
        let trials = counted(stopped, "trial");
        sentences.push(format!(
            "The experimenter stopped {trials}, which the scores count as failed."
        ));
    }
    if stopped_imports > 0 {
        let trials = counted(stopped_imports, "imported trial");
        sentences.push(format!(
            "In {trials} the moves stopped before the goal was reached, which the scores count as \
             a failure."
        ));
    }
    if repeated > 0 {
        let trials = counted(repeated, "trial");
        sentences.push(format!(
            "Scores of optimality and planning time leave out {trials} in which the participant \
             had already seen the problem, in a trial that was broken off."
        ));
    }
    sentences
}

pub fn versions(study: &StudyData) -> Option<String> {
    let hashes = study
        .sessions
        .iter()
        .flat_map(|scores| &scores.header.session_file_sha256);
    let count = BTreeSet::from_iter(hashes).len();
    (count > 1).then(|| format!("The sessions were run from {count} versions of the session file."))
}
