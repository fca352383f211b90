//! Keeps the IDs of packaged stations apart from each other's, and from the researcher's own computer's.

use std::collections::BTreeSet;

use super::data_folders;
use super::enrolment::Enrolment;
use super::next_id::first_id;
use crate::data::error::{EnrolError, Error};
use crate::data::name;
use crate::data::packaged::Packaged;
use crate::data::roster::Roster;
use crate::study::{DEFAULT_DATA, Protocol};

impl Packaged {
    /// Picks the names that stations can have. Those that have been given out come first, so that
    /// packaging again updates the same stations. A new name must not begin anybody's ID.
    pub fn free_station_names(
        &self,
        protocol: &Protocol,
        mut names: Vec<String>,
    ) -> Result<Vec<String>, Error> {
        let usual = [
            protocol.data_folder(None),
            self.folder.with_file_name(DEFAULT_DATA),
        ];
        let mut folders = BTreeSet::from_iter(data_folders::of_project(protocol));
        folders.extend(usual.map(|data| name::study_folder(&data, &protocol.study)));
        let mut ids = Vec::new();
        for folder in folders {
            let entries = Roster::in_folder(&folder, &protocol.study)?.entries;
            let people = entries
                .into_iter()
                .filter(|entry| entry.header.origin.is_real());
            ids.extend(people.map(|entry| entry.header.participant_id));
        }
        let mut free = self.stations();
        free.retain(|name| names.contains(name));
        let is_in_use = |name: &str| ids.iter().any(|id| protocol.is_in_series_of(name, id));
        names.retain(|name| !free.contains(name) && !is_in_use(name));
        Ok([free, names].concat())
    }
}

impl Roster {
    /// Fails if this computer would begin with somebody whose ID a station may give out, or would
    /// draw a group for somebody who has one elsewhere.
    pub(super) fn check_station(
        &self,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(), EnrolError> {
        let id = enrolment.participant.clone();
        let is_group_known = enrolment.group.is_some() || protocol.groups.len() == 1;
        let is_returning = self.visits(enrolment).next().is_some()
            || (enrolment.visit > Some(1) && is_group_known);
        if !enrolment.origin.is_real() || id.is_empty() || is_returning {
            return Ok(());
        }
        match &protocol.station {
            Some(station) if protocol.is_in_series_of(&station.name, &id) => Ok(()),
            Some(station) => {
                let prefix = station.name.clone();
                let example = first_id(protocol.id_pattern.as_ref(), Some(&prefix));
                Err(EnrolError::OtherStation {
                    id,
                    prefix,
                    example,
                })
            }
            None => match self.station_giving_out(protocol, &id) {
                Some(prefix) => Err(EnrolError::StationsId { id, prefix }),
                None => Ok(()),
            },
        }
    }

    /// Finds the station whose series has this ID, among those that have been packaged or collected.
    pub(super) fn station_giving_out(&self, protocol: &Protocol, id: &str) -> Option<String> {
        let packaged = Packaged::of(protocol).map_or(vec![], |record| record.stations());
        let collected = self
            .entries
            .iter()
            .flat_map(|entry| &entry.header.id_prefix);
        let mut stations = packaged.iter().chain(collected);
        stations
            .find(|station| protocol.is_in_series_of(station, id))
            .cloned()
    }
}
