//! Finds the folders that hold one person's sessions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::delete::check_folder;
use super::error::WithdrawalError;
use super::survey::Survey;
use super::{Person, PersonQuery, PersonsFolder};
use crate::data::computer::relocations;
use crate::data::computer::rescue_folders::rescue_folders;
use crate::data::enrol::data_folders;
use crate::data::folder::continuation;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::search::find_every_session;
use crate::data::roster::study_folder::{folders_named_for, study_folder_of};
use crate::data::roster::withdrawn::Withdrawn;
use crate::data::{access, name};
use crate::files::{absolute, files_in};

impl Person {
    /// Finds a person's sessions, without changing anything. This fails in every case in which
    /// `delete` would refuse.
    pub fn find(query: &PersonQuery) -> Result<Person, WithdrawalError> {
        let mut survey = Survey::default();
        let top = absolute(&query.folder);
        survey.add_all(find_every_session(&top)?);
        let continuations = relocations::continuations(&top);
        survey.add_all(continuations.clone());
        let id = &survey.spelling_of(&query.id);

        let first_found = survey.copies_of(id);
        let Some(study) = only_study_of(&first_found, id)? else {
            survey.check_amendments(id)?;
            return Err(query.nobody());
        };
        let is_participant = match query.origin {
            Some(origin) => origin.is_real(),
            None => first_found.iter().any(|copy| copy.header.origin.is_real()),
        };
        let study_folder = original_study_folder(&first_found, &continuations);

        add_sessions_of_study(&mut survey, &study_folder, &study)?;
        survey.add_continuations(id);
        let own_copies = paths_of(survey.copies_of(id));
        let elsewhere = survey.add_copies_below(&other_places(&study_folder, &study), &study, id);
        survey.keep_study(&study);
        survey.check_amendments(id)?;

        let is_theirs = |copy: &&RosterEntry| is_participant || !copy.header.origin.is_real();
        let (mut copies, namesakes): (Vec<_>, Vec<_>) =
            survey.copies_of(id).into_iter().partition(is_theirs);
        survey.check_one_person(&copies)?;
        // A backup that cannot be deleted, in a folder that the user did not name, must not keep
        // the study's own data from being deleted.
        let is_stuck = |copy: &mut &RosterEntry| {
            !own_copies.contains(&copy.folder) && !can_be_deleted(&copy.folder)
        };
        let undeletable = paths_of(copies.extract_if(.., is_stuck).collect());
        if copies.is_empty() {
            return Err(query.nobody());
        }
        copies.sort_by_key(|copy| copy.amendments.precedence());
        let mut folders: Vec<PersonsFolder> = copies.iter().copied().map(readable).collect();
        // An unreadable folder is known only by its name, which does not tell a pilot from a
        // participant. Such folders are left alone if a participant has the same ID as this pilot.
        if namesakes.is_empty() {
            folders.extend(unreadable_in(&study_folder, id)?);
        }

        let mut holders = folders_named_for(&copies);
        holders.insert(&study_folder);
        let withdrawn = Withdrawn::read([&*study_folder]);
        let is_marked = |copy: &&RosterEntry| withdrawn.has_session(copy.header.session_id);
        let person = Person {
            is_recorded: copies.iter().all(is_marked) && withdrawn.has_recorded_all(),
            id: id.clone(),
            results_folders: holders.into_iter().map(name::results_folder).collect(),
            study_folder,
            folders,
            mistaken: paths_of(survey.mistaken_for(id)),
            alike: paths_of(survey.alike(id)),
            namesakes: paths_of(namesakes),
            elsewhere,
            undeletable,
            out_of_reach: out_of_reach(&copies),
        };
        person.check_deletable()?;
        Ok(person)
    }
}

impl PersonQuery {
    fn nobody(&self) -> WithdrawalError {
        WithdrawalError::NoSuchParticipant {
            id: self.id.clone(),
            folder: self.folder.clone(),
        }
    }
}

/// Returns the study folder in which the person's sessions began. A folder in which a session only
/// continued, such as a rescue folder, does not count.
fn original_study_folder(copies: &[&RosterEntry], continuations: &[PathBuf]) -> PathBuf {
    let mut at_home = copies.to_vec();
    at_home.retain(|copy| !continuations.contains(&copy.folder));
    if at_home.is_empty() {
        let mut sessions = copies.iter().map(|copy| copy.header.session_id);
        return sessions
            .find_map(relocations::origin_of)
            .unwrap_or_default();
    }
    study_folder_of(&at_home)
}

/// Adds the sessions that are known to belong to this study. Any of them that has the person's ID
/// is the person's.
fn add_sessions_of_study(
    survey: &mut Survey,
    study_folder: &Path,
    study: &str,
) -> Result<(), WithdrawalError> {
    // A session's folder may have been copied anywhere. The folder around it is searched only if it
    // has the study's name.
    if study_folder.is_dir() && study_folder.ends_with(name::safe(study)) {
        survey.add_all(find_every_session(study_folder)?);
    }
    survey.add_all(relocations::continuations(study_folder));
    // A rescued session from before data format 3 has no record of which study folder it came from,
    // so it is assumed to be this study's.
    let is_unclaimed = |session: &PathBuf| {
        let entry = RosterEntry::peek(session);
        entry.is_some_and(|entry| relocations::origin_of(entry.header.session_id).is_none())
    };
    for rescue in rescue_places(study).filter(|place| place.is_dir()) {
        survey.add_all(
            find_every_session(&rescue)?
                .into_iter()
                .filter(is_unclaimed)
                .collect(),
        );
    }
    Ok(())
}

/// Lists the folders that may hold copies of the study's sessions: its data folder, its other
/// folders on this computer, and the rescue folders.
fn other_places(study_folder: &Path, study: &str) -> Vec<PathBuf> {
    let mut places = data_folders::of_study(study);
    places.extend(rescue_places(study));
    if study_folder.ends_with(name::safe(study)) {
        places.extend(study_folder.parent().map(Path::to_owned));
    }
    places
}

fn rescue_places(study: &str) -> impl Iterator<Item = PathBuf> {
    let rescues = rescue_folders().into_iter();
    rescues.map(move |rescue| name::study_folder(&rescue, study))
}

fn can_be_deleted(folder: &Path) -> bool {
    let has_other_files = matches!(
        check_folder(folder),
        Err(WithdrawalError::MoreThanASession { .. })
    );
    !has_other_files && access::scratch_file(folder).is_ok()
}

fn out_of_reach(copies: &[&RosterEntry]) -> Vec<PathBuf> {
    let missing = |copy: &&RosterEntry| {
        let place = continuation::read_note(&copy.folder)?;
        let is_continuation = |other: &&RosterEntry| {
            other.header.session_id == copy.header.session_id
                && continuation::read_note(&other.folder).is_none()
        };
        if place.as_os_str().is_empty() {
            let is_found = copies.iter().any(is_continuation);
            return copy
                .folder
                .file_name()
                .filter(|_| !is_found)
                .map(PathBuf::from);
        }
        (!place.exists()).then_some(place)
    };
    copies.iter().filter_map(missing).collect()
}

fn only_study_of(copies: &[&RosterEntry], id: &str) -> Result<Option<String>, WithdrawalError> {
    let mut studies = BTreeSet::from_iter(copies.iter().map(|copy| copy.header.study.clone()));
    if studies.len() > 1 {
        return Err(WithdrawalError::InSeveralStudies {
            id: id.to_owned(),
            studies: studies.into_iter().collect(),
        });
    }
    Ok(studies.pop_first())
}

fn readable(copy: &RosterEntry) -> PersonsFolder {
    PersonsFolder {
        path: copy.folder.clone(),
        entry: Some(copy.clone()),
    }
}

fn unreadable_in(study_folder: &Path, id: &str) -> Result<Vec<PersonsFolder>, WithdrawalError> {
    let wanted = name::safe(id);
    if !study_folder.is_dir() {
        return Ok(vec![]);
    }
    let mut paths = files_in(study_folder)?;
    paths.retain(|path| {
        let is_theirs = name::id_in_folder_name(path) == Some(&wanted);
        is_theirs && path.is_dir() && RosterEntry::peek(path).is_none()
    });
    paths.sort();
    let folder_of = |path| PersonsFolder { path, entry: None };
    Ok(paths.into_iter().map(folder_of).collect())
}

fn paths_of(entries: Vec<&RosterEntry>) -> Vec<PathBuf> {
    entries.iter().map(|entry| entry.folder.clone()).collect()
}
