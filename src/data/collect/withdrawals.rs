//! Keeps people who have withdrawn out of a collection, and passes withdrawals on between computers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use uuid::Uuid;

use super::Request;
use super::copy::Found;
use super::finds::Finds;
use super::outcome::Outcome;
use super::owner::Owner;
use crate::data::roster::withdrawn::{self, Withdrawn};
use crate::data::{Error, Roster, data_folders, name};
use crate::engine::session::event::Origin;

/// One session, under an ID that may be that of somebody who has withdrawn.
struct Suspect {
    session: Uuid,
    owner: Owner,
    is_marked: bool,
    is_stored: bool,
}

/// What is known of an ID's sessions that have no mark of their own.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    SomebodyElses,
    /// They are later visits of a session that has been withdrawn.
    Withdrawn,
    /// The ID fits a mark, as one in a thousand does by chance, or began more than one session.
    InDoubt,
    /// The same, but the study has such a session already, which is left as it is.
    Stored,
}

/// Takes over the sources' withdrawals. Then removes everybody who has withdrawn from `sessions`,
/// and from the roster's entries.
pub fn apply(
    request: &Request,
    finds: &Finds,
    roster: &mut Roster,
    sessions: &mut Vec<Found>,
    outcome: &mut Outcome,
) -> Result<(), Error> {
    let folder = name::study_folder(request.data, &request.protocol.study);
    for other in data_folders::of_project(request.protocol) {
        withdrawn::merge_folder(&folder, &other)?;
    }
    for (source, record) in &finds.withdrawals {
        let mut stored = roster.entries.iter().map(|entry| entry.header.session_id);
        let is_beside = |found: &Found| {
            found
                .copies
                .iter()
                .any(|copy| copy.path().parent() == Some(source))
        };
        let is_this_study = source.file_name() == folder.file_name()
            || sessions.iter().any(is_beside)
            || stored.any(|session| withdrawn::is_among(&record.marks, session));
        if is_this_study {
            let rows = record
                .record
                .as_ref()
                .and_then(|rows| finds.spool.read(rows).ok());
            withdrawn::merge(&folder, &record.marks, &rows.unwrap_or_default())?;
            outcome.has_found_withdrawals = true;
        }
    }
    let earlier = std::mem::replace(&mut roster.withdrawn, Withdrawn::read([&*folder]));
    let verdicts = judge(request, roster, sessions);
    for header in roster.entries.iter().map(|entry| &entry.header) {
        let marks_in =
            |withdrawn: &Withdrawn| withdrawn.marks_of(header.origin, &header.participant_id);
        let verdict = verdicts.get(&header.session_id);
        if verdict == Some(&Verdict::Stored) && marks_in(&roster.withdrawn) > marks_in(&earlier) {
            outcome.warn(&format!(
                "the ID {} fits a withdrawal on another computer. If that was theirs, withdraw them here too",
                header.participant_id
            ));
        }
    }
    mark_later_visits(&folder, roster, &verdicts)?;

    let marks = &roster.withdrawn;
    let marked = roster
        .entries
        .extract_if(.., |entry| marks.has_session(entry.header.session_id));
    roster.withdrawn_copies.extend(marked);
    sessions.retain(|found| {
        match verdicts.get(&found.session).zip(found.owner.as_ref()) {
            _ if marks.has_session(found.session) => outcome.withdrawn += 1,
            Some((Verdict::Withdrawn, _)) => outcome.withdrawn += 1,
            Some((Verdict::InDoubt, owner)) => outcome.in_doubt.extend([owner.id.clone()]),
            Some((Verdict::SomebodyElses | Verdict::Stored, _)) | None => return true,
        }
        false
    });
    Ok(())
}

/// Gives a verdict on each unmarked session whose ID fits a mark, or is also that of a marked session.
/// The two differ if the ID was corrected before the withdrawal, and a copy lacks the correction.
fn judge(request: &Request, roster: &Roster, sessions: &[Found]) -> BTreeMap<Uuid, Verdict> {
    let marks = &roster.withdrawn;
    let entries = roster.entries.iter().chain(&roster.withdrawn_copies);
    let stored = entries.map(|entry| {
        (
            entry.header.session_id,
            Owner::of(&entry.header, entry.started),
            true,
        )
    });
    let found = sessions
        .iter()
        .filter_map(|found| Some((found.session, found.owner.clone()?, false)));
    let mut people = BTreeMap::<(Origin, String), Vec<Suspect>>::new();
    let mut seen = BTreeSet::new();
    // A stored session comes first, because its ID may have been corrected here.
    for (session, owner, is_stored) in stored.chain(found) {
        if seen.insert(session) && marks.count() > 0 {
            let person = (owner.origin.cohort(), owner.id.to_lowercase());
            let is_marked = marks.has_session(session);
            people.entry(person).or_default().push(Suspect {
                session,
                owner,
                is_marked,
                is_stored,
            });
        }
    }
    let mut verdicts = BTreeMap::new();
    for ((cohort, id), suspects) in people {
        if marks.marks_of(cohort, &id) == 0 && !suspects.iter().any(|suspect| suspect.is_marked) {
            continue;
        }
        let is_cleared = request
            .not_withdrawn
            .iter()
            .any(|own| own.to_lowercase() == id);
        let verdict = match verdict_on(&suspects, marks) {
            Verdict::InDoubt if is_cleared => Verdict::SomebodyElses,
            verdict => verdict,
        };
        let unmarked = suspects.iter().filter(|suspect| !suspect.is_marked);
        verdicts.extend(unmarked.map(|suspect| (suspect.session, verdict)));
    }
    verdicts
}

fn verdict_on(suspects: &[Suspect], marks: &Withdrawn) -> Verdict {
    let (marked, others): (Vec<_>, Vec<_>) = suspects.iter().partition(|suspect| suspect.is_marked);
    let first_visit =
        |suspects: &[&Suspect]| suspects.iter().map(|suspect| suspect.owner.visit).min();
    // Somebody who began where the withdrawal was known has it counted in their header.
    let counts = marked.iter().map(|suspect| suspect.owner.withdrawn_before);
    let known_before = counts.fold(marks.unmarked(), usize::max);
    let is_newcomer = |suspect: &&Suspect| {
        let owner = &suspect.owner;
        let began_afterwards = marks.latest().is_some_and(|latest| owner.started > latest);
        owner.withdrawn_before > known_before || (owner.visit == 1 && began_afterwards)
    };
    if others.iter().any(is_newcomer) {
        Verdict::SomebodyElses
    } else if !marked.is_empty() && first_visit(&others) > first_visit(&marked) {
        Verdict::Withdrawn
    } else if others.iter().any(|other| other.is_stored) {
        Verdict::Stored
    } else {
        Verdict::InDoubt
    }
}

/// Marks the visits that were run here after one which has been withdrawn on another computer.
fn mark_later_visits(
    folder: &Path,
    roster: &mut Roster,
    verdicts: &BTreeMap<Uuid, Verdict>,
) -> Result<(), Error> {
    let headers = roster.entries.iter().map(|entry| &entry.header);
    let later = Vec::from_iter(
        headers.filter(|header| verdicts.get(&header.session_id) == Some(&Verdict::Withdrawn)),
    );
    if !later.is_empty() {
        withdrawn::mark(folder, &later)?;
        roster.withdrawn = Withdrawn::read([folder]);
    }
    Ok(())
}
