//! Finds the folders that hold one person's sessions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::{Person, PersonsFolder, check_deletable, files_in};
use crate::files::absolute;
use crate::store::rescue::noted_move;
use crate::store::{Amendments, Error, RosterEntry, find_sessions, name, rescue_folders};

/// The readable session folders that have been looked at, by their paths.
#[derive(Default)]
struct Survey(BTreeMap<PathBuf, RosterEntry>);

impl Person {
    /// `folder` is a data folder, a study's folder or a session's. The ID is the corrected one.
    /// This changes nothing, and refuses whatever `delete` would.
    pub fn find(folder: &Path, id: &str) -> Result<Person, Error> {
        let mut survey = Survey::default();
        survey.add_below(&absolute(folder))?;
        let id = &survey.spelling_of(id);
        let home = survey.home_of(id, folder)?;
        let study = &home.header.study;
        let study_folder = home.folder.parent().unwrap_or(&home.folder).to_owned();

        let mut places = vec![study_folder.clone()];
        for rescue in rescue_folders() {
            places.push(name::study_folder(&rescue, study));
        }
        places.retain(|place| place.is_dir());
        for place in &places {
            // A session's folder may have been copied anywhere, and all around it is then not ours.
            if place.ends_with(name::safe(study)) {
                survey.add_below(place)?;
            }
        }
        survey.follow_moves(id);
        survey.0.retain(|_, entry| entry.header.study == *study);

        let mut folders = survey.folders_of(id)?;
        for place in &places {
            folders.extend(survey.unreadable_in(place, id)?);
        }
        for folder in &folders {
            check_deletable(&folder.path)?;
        }
        Ok(Person {
            id: id.clone(),
            study_folder,
            folders,
            mistaken: survey.mistaken_for(id),
            alike: survey
                .alike(id)
                .into_iter()
                .map(|entry| entry.folder.clone())
                .collect(),
        })
    }
}

impl Survey {
    fn add_below(&mut self, folder: &Path) -> Result<(), Error> {
        for session in find_sessions(folder)? {
            self.add(session);
        }
        Ok(())
    }

    fn add(&mut self, session: PathBuf) {
        if !self.0.contains_key(&session)
            && let Some(entry) = RosterEntry::peek(&session)
        {
            self.0.insert(session, entry);
        }
    }

    /// A session may have gone on in any folder, and from there in another.
    fn follow_moves(&mut self, id: &str) {
        loop {
            let before = self.0.len();
            let copies = self.copies_of(id).into_iter();
            let moves: Vec<PathBuf> = copies.filter_map(|copy| noted_move(&copy.folder)).collect();
            for place in moves {
                self.add(place);
            }
            if self.0.len() == before {
                return;
            }
        }
    }

    /// For each session, the copy that says whose it is: a backup may lack a correction.
    fn most_amended(&self) -> BTreeMap<Uuid, &RosterEntry> {
        let mut entries: Vec<&RosterEntry> = self.0.values().collect();
        entries.sort_by_key(|entry| entry.amendments.rows().len());
        let with_id = |entry: &&RosterEntry| entry.header.session_id;
        entries.iter().map(with_id).zip(entries.clone()).collect()
    }

    /// The sessions whose IDs differ from this in case alone. An import may hold two such people.
    fn alike(&self, id: &str) -> Vec<&RosterEntry> {
        let is_alike = |entry: &&RosterEntry| {
            entry.id_in_any_case() == id.to_lowercase() && entry.header.participant_id != id
        };
        self.most_amended().into_values().filter(is_alike).collect()
    }

    /// As it was typed, unless only one other spelling can be meant.
    fn spelling_of(&self, typed: &str) -> String {
        let alike = self.alike(typed).into_iter();
        let spellings: BTreeSet<&String> =
            alike.map(|entry| &entry.header.participant_id).collect();
        match spellings.first() {
            Some(&only) if spellings.len() == 1 && self.copies_of(typed).is_empty() => only.clone(),
            _ => typed.to_owned(),
        }
    }

    fn copies_of(&self, id: &str) -> Vec<&RosterEntry> {
        let sessions = self.most_amended();
        let is_theirs =
            |copy: &&RosterEntry| sessions[&copy.header.session_id].header.participant_id == id;
        self.0.values().filter(is_theirs).collect()
    }

    /// One of their sessions, in its study's own folder if any is.
    fn home_of(&self, id: &str, searched: &Path) -> Result<RosterEntry, Error> {
        let copies = self.copies_of(id);
        let studies = BTreeSet::from_iter(copies.iter().map(|copy| copy.header.study.clone()));
        if studies.len() > 1 {
            return Err(Error::InSeveralStudies {
                id: id.to_owned(),
                studies: studies.into_iter().collect(),
            });
        }
        let rank = |copy: &&RosterEntry| {
            let parent = copy.folder.parent().unwrap_or(&copy.folder);
            let is_at_home = parent.ends_with(name::safe(&copy.header.study));
            (is_at_home, copy.amendments.rows().len())
        };
        let home = copies.into_iter().max_by_key(rank);
        home.cloned().ok_or_else(|| Error::NobodyCalled {
            id: id.to_owned(),
            folder: searched.to_owned(),
        })
    }

    fn folders_of(&self, id: &str) -> Result<Vec<PersonsFolder>, Error> {
        // Amendments that cannot be read could make any session theirs, or somebody else's.
        for entry in self.0.values() {
            if entry.amendments.rows().is_empty() {
                Amendments::read(&entry.folder, &entry.header)?;
            }
        }
        let mut copies = self.copies_of(id);
        copies.sort_by_key(|copy| copy.amendments.rows().len());
        let folder_of = |copy: &RosterEntry| PersonsFolder {
            path: copy.folder.clone(),
            entry: Some(copy.clone()),
        };
        Ok(copies.into_iter().map(folder_of).collect())
    }

    fn unreadable_in(&self, place: &Path, id: &str) -> Result<Vec<PersonsFolder>, Error> {
        let wanted = name::safe(id);
        let mut paths = files_in(place)?;
        paths.retain(|path| {
            let is_theirs = name::id_in_folder_name(path) == Some(&wanted);
            is_theirs && path.is_dir() && RosterEntry::peek(path).is_none()
        });
        paths.sort();
        let folder_of = |path| PersonsFolder { path, entry: None };
        Ok(paths.into_iter().map(folder_of).collect())
    }

    fn mistaken_for(&self, id: &str) -> Vec<PathBuf> {
        let is_mistaken = |entry: &&RosterEntry| {
            entry.amendments.recorded_id() == Some(id) && entry.header.participant_id != id
        };
        let sessions = self.most_amended().into_values();
        sessions
            .filter(is_mistaken)
            .map(|entry| entry.folder.clone())
            .collect()
    }
}
