//! A Methods paragraph, written from the sessions' logs and plans. It says where they differ, and
//! nothing that they do not hold.

mod apparatus;
mod blocks;
mod conditions;
mod manipulations;
mod timing;
mod variants;

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use variants::Run;

use super::study::Study;
use crate::base::english::{counted, series};
use crate::engine::measure::TrialScore;
use crate::engine::session::event::{Origin, Outcome, PersonId};

pub fn section(study: &Study) -> Markup {
    let runs: Vec<Run> = Run::all(study);
    let sentences = [
        variants::tell(&runs, |run| Some(provenance(run))),
        vec![participants(study)],
        Vec::from_iter(losses(study)),
        Vec::from_iter(versions(study)),
        blocks::sentences(&runs),
        Vec::from_iter(unfinished_trials(study)),
        experimenters_part(study),
        apparatus::sentences(&runs),
        timing::sentences(&runs),
    ];
    html! {
        h2 { "Methods of " (study.name) }
        p.note {
            "This paragraph is written from what the sessions recorded, as a draft for your "
            "Methods section. Add what the program cannot know: recruitment, ethics approval, the "
            "room and the viewing distance. Click the paragraph to select all of it."
        }
        p.methods { (sentences.concat().join(" ")) }
    }
}

fn provenance(run: Run) -> String {
    let header = &run.scores.header;
    let mut program = format!("Hanoi Lab {}", header.program);
    for later in run
        .scores
        .resumed_by
        .iter()
        .filter(|&later| *later != header.program)
    {
        program += &format!(", and resumed with {later}");
    }
    match header.origin {
        Origin::Participant => format!("the task was run with {program}"),
        Origin::Pilot => format!("the task was run as a pilot with {program}"),
        Origin::Simulated => format!("no person took part: the moves were simulated by {program}"),
        Origin::Imported => {
            format!("the moves were recorded elsewhere, and imported into {program}")
        }
    }
}

fn participants(study: &Study) -> String {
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

fn losses(study: &Study) -> Option<String> {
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

fn unfinished_trials(study: &Study) -> Option<String> {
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

fn experimenters_part(study: &Study) -> Vec<String> {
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
    let stopped_elsewhere = stopped_in(true);
    let repeated = scored().filter(|score| score.is_second_showing()).count();
    let mut sentences = Vec::new();
    if stopped > 0 {
        let trials = counted(stopped, "trial");
        sentences.push(format!(
            "The experimenter stopped {trials}, which the scores count as failed."
        ));
    }
    if stopped_elsewhere > 0 {
        let trials = counted(stopped_elsewhere, "imported trial");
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

fn versions(study: &Study) -> Option<String> {
    let hashes = study
        .sessions
        .iter()
        .flat_map(|scores| &scores.header.session_file_sha256);
    let count = BTreeSet::from_iter(hashes).len();
    (count > 1).then(|| format!("The sessions were run from {count} versions of the session file."))
}
