//! Corrects, excludes or annotates a stored session, by adding rows to its amendments.csv.

use std::path::Path;

use crate::base::english::counted;
use crate::data::error::Error;
use crate::data::file_names::AMENDMENTS;
use crate::data::folder::amendment::{Amendment, Subject};
use crate::data::folder::amendments::file::is_a_table_of_the_study;
use crate::data::folder::amendments::{Amendments, most_amended};
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::lock::while_locked;
use crate::data::folder::search::find_only_session;
use crate::data::roster::Roster;
use crate::data::roster::study_folder::study_folder_of;
use crate::engine::session::event::{Header, Origin};
use crate::files::{OnPath, absolute};

/// One amendment that a researcher asks for. The caller has already checked the ID, visit or text
/// in it.
#[derive(Clone, Debug, PartialEq)]
pub enum AmendmentRequest {
    Participant(String),
    Visit(u32),
    /// Moves the session to another group, and with it the same person's other sessions.
    Group(String),
    Exclude(String),
    Include,
    Note(String),
}

/// The result of amending a session.
#[derive(Debug)]
pub struct Amended {
    /// The rows that were added. A request that would have changed nothing adds no row.
    pub added: Vec<Amendment>,
    /// Warnings about other sessions of the study that may need amending too.
    pub warnings: Vec<String>,
}

/// Amends the only session at or below `folder`. Either all the requests are stored, or none is.
pub fn amend(folder: &Path, changes: Vec<AmendmentRequest>) -> Result<Amended, Error> {
    let folder = absolute(&find_only_session(folder)?);
    let Some(before) = RosterEntry::as_recorded(&folder) else {
        return Err(Error::Empty(folder));
    };
    if is_a_table_of_the_study(&folder) {
        let cause = Err("the study has a file of its own by that name");
        return Ok(cause.cannot("write", &folder.join(AMENDMENTS))?);
    }
    // A study that cannot be read does not stop the amendment. The roster mainly serves the
    // warnings, and an export gives those as well.
    let study_folder = study_folder_of(&[&before]);
    let roster = Roster::in_folder(&study_folder, &before.header.study);
    // A change of group cannot do without it, because the person's other visits must move too.
    let moves_group = changes
        .iter()
        .any(|change| matches!(change, AmendmentRequest::Group(_)));
    let roster = if moves_group {
        roster?
    } else {
        roster.unwrap_or_default()
    };
    let others = others_to_move(&before, &roster, &changes)?;
    let added = while_locked(&folder, || append(&before, &roster, changes))?;
    let mut moved = Vec::new();
    for (other, change) in others {
        while_locked(&other.folder, || append(&other, &roster, vec![change]))?;
        moved.push(format!(
            "the group was also corrected for visit {}",
            other.header.visit
        ));
    }
    #[expect(
        clippy::let_underscore_must_use,
        reason = "the amendment is stored, and a server reads it when the study next changes"
    )]
    let _ = Roster::announce_amendment(&study_folder);
    let warnings = [moved, warnings(&folder, &roster, &added)].concat();
    Ok(Amended { added, warnings })
}

/// Lists the other sessions that a correction of the group applies to, each as it was recorded. Fails
/// if any of them cannot be moved. A session that is being given to another person moves alone.
fn others_to_move(
    session: &RosterEntry,
    roster: &Roster,
    changes: &[AmendmentRequest],
) -> Result<Vec<(RosterEntry, AmendmentRequest)>, Error> {
    let is_new_id = |change| matches!(change, &AmendmentRequest::Participant(_));
    let group = changes.iter().find_map(|change| match change {
        AmendmentRequest::Group(name) if !changes.iter().any(is_new_id) => Some(name),
        _ => None,
    });
    let (Some(group), Some(own)) = (group, RosterEntry::peek(&session.folder)) else {
        return Ok(vec![]);
    };
    let mut others = Vec::new();
    for entry in &roster.entries {
        let is_to_move = entry.person_in_any_case() == own.person_in_any_case()
            && entry.header.session_id != own.header.session_id
            && entry.header.group.to_lowercase() != group.trim().to_lowercase();
        if is_to_move && let Some(recorded) = RosterEntry::as_recorded(&entry.folder) {
            let name = group_to_move_to(&recorded.header, group)?;
            others.push((recorded, AmendmentRequest::Group(name)));
        }
    }
    Ok(others)
}

/// Spells a group's name as the session's study did. Fails if that group would have got another
/// session, because the data would then say that the person did what they did not.
fn group_to_move_to(recorded: &Header, wanted: &str) -> Result<String, Error> {
    let wanted = wanted.trim();
    // Nothing is known of what an imported session's groups did, so the researcher decides.
    if recorded.origin == Origin::Imported {
        return Ok(wanted.to_owned());
    }
    let mut alike = recorded.groups_alike.iter().chain([&recorded.group]);
    let found = alike.find(|name| name.to_lowercase() == wanted.to_lowercase());
    found.cloned().ok_or_else(|| Error::OtherSession {
        visit: recorded.visit,
        group: recorded.group.clone(),
        wanted: wanted.to_owned(),
    })
}

/// Writes the requests to amendments.csv, and returns the rows that were added. `session` must be
/// as it was recorded, with no amendments applied.
fn append(
    session: &RosterEntry,
    roster: &Roster,
    changes: Vec<AmendmentRequest>,
) -> Result<Vec<Amendment>, Error> {
    let folder = &session.folder;
    let recorded = &session.header;
    let mut amendments = Amendments::read(folder, recorded)?;
    // Another copy of the session may have later amendments. The new rows go after those, so that
    // the two copies do not come to conflict.
    for entry in &roster.entries {
        let is_same = entry.header.session_id == recorded.session_id;
        if is_same && entry.amendments.agree_with(&amendments) {
            amendments = most_amended(amendments, entry.amendments.clone());
        }
    }
    let earlier = amendments.rows().len();
    for change in changes {
        let (what, to) = match change {
            AmendmentRequest::Participant(id) => (Subject::ParticipantId, id),
            AmendmentRequest::Visit(visit) => (Subject::Visit, visit.to_string()),
            AmendmentRequest::Group(name) => (Subject::Group, group_to_move_to(recorded, &name)?),
            AmendmentRequest::Exclude(reason) => (Subject::Excluded, reason),
            AmendmentRequest::Include => (Subject::Excluded, String::new()),
            AmendmentRequest::Note(text) => (Subject::Note, text),
        };
        amendments.add(what, to, recorded);
    }
    if amendments.rows().len() > earlier {
        amendments.write(folder)?;
    }
    Ok(amendments.rows()[earlier..].to_vec())
}

/// Returns warnings about how a session's corrected ID or visit fits with the other sessions of its
/// study.
fn warnings(folder: &Path, roster: &Roster, added: &[Amendment]) -> Vec<String> {
    let correction_of = |subject| added.iter().find(|row| row.what == subject);
    let old_id = correction_of(Subject::ParticipantId).map(|row| &row.from);
    let is_corrected = old_id.is_some() || correction_of(Subject::Visit).is_some();
    let (true, Some(own)) = (is_corrected, RosterEntry::peek(folder)) else {
        return vec![];
    };
    let others: Vec<&Header> = roster
        .cohort(own.header.origin)
        .map(|entry| &entry.header)
        .filter(|other| other.session_id != own.header.session_id)
        .collect();

    let mut warnings = Vec::new();
    let id = &own.header.participant_id;
    for other in &others {
        if other.participant_id.to_lowercase() == id.to_lowercase() {
            warnings.extend(clash(&own.header, other));
        }
    }
    let has_old_id = |other: &&&Header| Some(&other.participant_id) == old_id;
    if let (Some(old_id), count @ 1..) = (old_id, others.iter().filter(has_old_id).count()) {
        let sessions = counted(count, "other session");
        warnings.push(format!("{old_id} is still the ID of {sessions}"));
    }
    warnings.dedup();
    warnings
}

/// Describes what is odd about two sessions that have the same ID, apart from letter case. Returns
/// `None` if nothing is.
fn clash(own: &Header, other: &Header) -> Option<String> {
    let id = &own.participant_id;
    if other.participant_id != *id {
        let spelling = &other.participant_id;
        Some(format!(
            "an export treats {id} and {spelling} as two different people"
        ))
    } else if other.visit == own.visit {
        Some(format!("{id} has another session for visit {}", own.visit))
    } else if other.group != own.group {
        Some(format!(
            "{id} was in another group at visit {}",
            other.visit
        ))
    } else {
        None
    }
}
