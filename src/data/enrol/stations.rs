//! Enrols people at packaged stations, which cannot see each other's sessions: their IDs are kept apart
//! from each other's and from the researcher's own computer's, and their groups stay balanced.

use std::collections::BTreeSet;

use super::data_folders;
use super::enrolment::Enrolment;
use super::next_id::{first_id, is_in_series_of};
use crate::base::random::Random;
use crate::data::error::{EnrolError, Error};
use crate::data::name;
use crate::data::packaged::Packaged;
use crate::data::roster::Roster;
use crate::study::{DEFAULT_DATA, Protocol, Station};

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
        let is_in_use = |name: &str| ids.iter().any(|id| is_in_series_of(protocol, name, id));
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
            Some(station) if is_in_series_of(protocol, &station.name, &id) => Ok(()),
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
            .find(|station| is_in_series_of(protocol, station, id))
            .cloned()
    }
}

/// Returns the index of one of the least used groups or rows, given how many of a station's
/// people each has.
///
/// In each round every station has the same random order, but begins at another place in it. So
/// stations that have run equally many people leave different groups short.
pub(super) fn least_used(station: &Station, counts: &[usize], purpose: &str) -> Option<usize> {
    let round = counts.iter().min()?.to_string();
    let mut order = Vec::from_iter(0..counts.len());
    Random::new(station.seed, &[purpose, &round]).shuffle(&mut order);
    order.rotate_left((station.index % station.count).saturating_mul(counts.len()) / station.count);
    order.into_iter().min_by_key(|&index| counts[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stations_that_have_run_equally_many_differ_by_at_most_one_overall() {
        for (count, groups) in (1..8).flat_map(|count| (1..8).map(move |groups| (count, groups))) {
            let mut own = vec![vec![0; groups]; count];
            for _ in 0..3 * groups {
                for (index, counts) in own.iter_mut().enumerate() {
                    let station = Station {
                        name: String::new(),
                        index,
                        count: count.try_into().unwrap(),
                        seed: 7,
                    };
                    let group = least_used(&station, counts, "group").unwrap();
                    counts[group] += 1;
                }
                let total = |group: usize| own.iter().map(|counts| counts[group]).sum::<usize>();
                let totals = Vec::from_iter((0..groups).map(total));
                let spread = totals.iter().max().unwrap() - totals.iter().min().unwrap();
                assert!(spread <= 1, "{count} stations have {totals:?}");
            }
        }
    }
}
