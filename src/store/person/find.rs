//! Finds the folders that hold one person's sessions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::survey::Survey;
use super::{Person, PersonsFolder, Sought};
use crate::files::{absolute, files_in};
use crate::store::search::{folders_named_for, study_folder_of};
use crate::store::{Error, RosterEntry, data_folders, moves, name, rescue_folders};

impl Person {
    /// This changes nothing, and refuses whatever `delete` would.
    pub fn find(sought: &Sought) -> Result<Person, Error> {
        let mut survey = Survey::default();
        survey.add_below(&absolute(&sought.folder))?;
        survey.add_all(moves::continuations(&sought.folder));
        let id = &survey.spelling_of(&sought.id);

        let first_found = survey.copies_of(id);
        let Some(study) = only_study_of(&first_found, id)? else {
            survey.check_amendments(id)?;
            return Err(sought.nobody());
        };
        let is_participant = match sought.origin {
            Some(origin) => origin.counts(),
            None => first_found.iter().any(|copy| copy.header.origin.counts()),
        };
        let study_folder = study_folder_of(&first_found);

        let places = own_places(&study_folder, &study);
        for place in &places {
            // A session's folder may have been copied anywhere, and all around it is then not ours.
            if place.ends_with(name::safe(&study)) {
                survey.add_below(place)?;
            }
        }
        survey.add_all(moves::continuations(&study_folder));
        survey.follow_moves(id);
        let elsewhere = survey.add_copies_below(&other_places(&study_folder, &study), &study, id);
        survey.keep_study(&study);
        survey.check_amendments(id)?;

        let is_theirs = |copy: &&RosterEntry| is_participant || !copy.header.origin.counts();
        let (mut copies, namesakes): (Vec<_>, Vec<_>) =
            survey.copies_of(id).into_iter().partition(is_theirs);
        if copies.is_empty() {
            return Err(sought.nobody());
        }
        survey.check_one_person(&copies)?;
        copies.sort_by_key(|copy| copy.amendments.rows().len());
        let mut folders: Vec<PersonsFolder> = copies.iter().copied().map(readable).collect();
        // A name does not tell a pilot from a participant.
        if namesakes.is_empty() {
            folders.extend(unreadable_in(&places, id)?);
        }

        let mut holders = folders_named_for(&copies);
        holders.insert(&study_folder);
        let person = Person {
            id: id.clone(),
            results_folders: holders.into_iter().map(name::results_folder).collect(),
            study_folder,
            folders,
            mistaken: paths_of(survey.mistaken_for(id)),
            alike: paths_of(survey.alike(id)),
            namesakes: paths_of(namesakes),
            elsewhere,
            out_of_reach: out_of_reach(&copies),
        };
        person.check_deletable()?;
        Ok(person)
    }
}

impl Sought {
    fn nobody(&self) -> Error {
        Error::NobodyCalled {
            id: self.id.clone(),
            folder: self.folder.clone(),
        }
    }
}

/// The folders in which any session under their ID is theirs.
fn own_places(study_folder: &Path, study: &str) -> Vec<PathBuf> {
    let mut places = vec![study_folder.to_owned()];
    places.extend(
        rescue_folders()
            .iter()
            .map(|rescue| name::study_folder(rescue, study)),
    );
    places.retain(|place| place.is_dir());
    places
}

/// The folders that may hold copies: the data folder, and the study's others on this computer.
fn other_places(study_folder: &Path, study: &str) -> Vec<PathBuf> {
    let mut places = data_folders::of_study(study);
    if study_folder.ends_with(name::safe(study)) {
        places.extend(study_folder.parent().map(Path::to_owned));
    }
    places
}

fn out_of_reach(copies: &[&RosterEntry]) -> Vec<PathBuf> {
    let missing = |copy: &&RosterEntry| {
        let place = moves::noted_in(&copy.folder)?;
        let is_continuation = |other: &&RosterEntry| {
            other.header.session_id == copy.header.session_id
                && moves::noted_in(&other.folder).is_none()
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

fn only_study_of(copies: &[&RosterEntry], id: &str) -> Result<Option<String>, Error> {
    let mut studies = BTreeSet::from_iter(copies.iter().map(|copy| copy.header.study.clone()));
    if studies.len() > 1 {
        return Err(Error::InSeveralStudies {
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

fn unreadable_in(places: &[PathBuf], id: &str) -> Result<Vec<PersonsFolder>, Error> {
    let wanted = name::safe(id);
    let mut paths = Vec::new();
    for place in places {
        paths.extend(files_in(place)?);
    }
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
