//! The Methods sentences about what was analysed: the participants, and any sessions and trials
//! that were left out.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::english::{counted, sentence, series};
use crate::engine::session::event::{Header, Origin, Outcome, PersonId};
use crate::results::analysis::session::TrialResult;
use crate::results::report::study::StudyData;

pub fn participants(study: &StudyData) -> Vec<String> {
    let mut people = BTreeSet::new();
    let mut by_group = BTreeMap::<&str, BTreeSet<PersonId>>::new();
    let mut by_visit = BTreeMap::<u32, BTreeSet<PersonId>>::new();
    for header in study.sessions.iter().map(|session| &session.header) {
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
    let mut whole = format!("The sample had {}", counted(people.len(), "participant"));
    if by_group.len() > 1 {
        let size = |(&group, people): (&&str, &BTreeSet<_>)| match group {
            "" => format!("{} in no group", people.len()),
            named => format!("{} in the group “{named}”", people.len()),
        };
        whole += &format!(
            ", with {}",
            series(&Vec::from_iter(by_group.iter().map(size)), "and")
        );
    }
    let mut sentences = vec![whole + "."];
    if by_group.values().map(BTreeSet::len).sum::<usize>() > people.len() {
        sentences.push("Some of them were in more than one group.".to_owned());
    }
    if by_visit.len() > 1 {
        let size = |(visit, people): (&u32, &BTreeSet<_>)| {
            format!("{} took part in visit {visit}", people.len())
        };
        let sizes = series(&Vec::from_iter(by_visit.iter().map(size)), "and");
        sentences.push(format!("Of these participants, {sizes}."));
    }
    sentences
}

/// Says how the participants got their groups, which is decided at each one's first session.
pub fn assignment(study: &StudyData) -> Vec<String> {
    if study.groups().each().len() < 2 {
        return vec![];
    }
    let mut firsts = Vec::from_iter(study.sessions.iter().map(|session| &session.header));
    firsts.retain(|header| !header.group.is_empty());
    firsts.dedup_by_key(|header| header.person());
    let mut counts = BTreeMap::<&str, usize>::new();
    for header in &firsts {
        *counts.entry(how_assigned(header)).or_default() += 1;
    }
    let describe = |(clause, count): (&str, usize)| {
        if count == firsts.len() {
            format!("{}.", sentence(clause))
        } else {
            format!("For {}, {clause}.", counted(count, "participant"))
        }
    };
    counts.into_iter().map(describe).collect()
}

fn how_assigned(header: &Header) -> &'static str {
    if header.origin == Origin::Imported {
        "the groups were those of the imported data"
    } else if header.format < 3 {
        "it was not recorded whether the program or the experimenter chose the group"
    } else if header.was_group_named {
        "the experimenter chose each participant's group"
    } else if header.assigned_at_random {
        "each participant's group was drawn at random, without balancing"
    } else if header.id_prefix.is_some() {
        "each computer assigned its participants to the groups in balanced numbers, in a random order"
    } else {
        "the program assigned each participant to the group that had the fewest so far, and \
         broke ties at random"
    }
}

pub fn omissions(study: &StudyData) -> Option<String> {
    let sessions = || study.sessions.iter();
    let excluded = study
        .enrolled
        .iter()
        .filter(|member| member.exclusion.is_some())
        .count();
    let included_anyway = sessions()
        .filter(|session| session.exclusion.is_some())
        .count();
    let superseded = study
        .superseded
        .iter()
        .filter(|session| session.exclusion.is_none())
        .count();
    let left_out = excluded.saturating_sub(included_anyway);
    let unreadable = study
        .enrolled
        .len()
        .saturating_sub(sessions().len() + superseded + left_out);
    let incomplete = sessions()
        .filter_map(|session| session.why_incomplete)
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
    (!parts.is_empty()).then(|| format!("The analysis {}.", series(&parts, "and")))
}

pub fn unfinished_trials(study: &StudyData) -> Option<String> {
    let trials = study.sessions.iter().flat_map(|session| &session.trials);
    let tests = trials.filter(|trial| trial.is_a_test());
    let all = counted(tests.clone().count(), "test trial");
    let count = tests
        .filter(|trial| !trial.outcome.is_some_and(Outcome::ran_its_course))
        .count();
    (count > 0).then(|| {
        format!("The scores leave out {count} of the {all} for being unfinished or skipped.")
    })
}

pub fn stopped_and_repeated_trials(study: &StudyData) -> Vec<String> {
    let scored = || study.sessions.iter().flat_map(|session| session.scored());
    let is_stopped = |trial: &&TrialResult| trial.outcome == Some(Outcome::Stopped);
    let stopped_in = |is_imported| {
        let sessions = study.sessions.iter();
        let of_kind = sessions.filter(|session| session.is_imported() == is_imported);
        of_kind
            .flat_map(|session| session.scored())
            .filter(is_stopped)
            .count()
    };
    let stopped = stopped_in(false);
    let stopped_imports = stopped_in(true);
    let repeated = scored().filter(|trial| trial.is_second_showing).count();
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
        .flat_map(|session| &session.header.session_file_sha256);
    let count = BTreeSet::from_iter(hashes).len();
    (count > 1).then(|| format!("The sessions were run from {count} versions of the session file."))
}
