//! Gives the next participant a group, an order of blocks and a seed, balanced against the
//! participants who have been run already.

use super::enrolment::Enrolment;
use super::group_counts::GroupCounts;
use super::past::Avoid;
use super::stations::least_used;
use crate::data::error::{EnrolError, Error, UnknownGroup};
use crate::data::folder::entry::RosterEntry;
use crate::data::roster::Roster;
use crate::data::system::draw_seed;
use crate::engine::blueprint::{Assignment, Blueprint, Group};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Header, Origin};
use crate::study::Protocol;

impl Roster {
    pub fn assign(
        &self,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(Plan, Header), Error> {
        self.assign_among(&self.group_counts(protocol), protocol, enrolment)
    }

    /// Does the same as `assign`, with group counts that the caller has made. The roster then needs
    /// to hold only this participant's own sessions.
    pub fn assign_among(
        &self,
        counts: &GroupCounts,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(Plan, Header), Error> {
        match self.assign_avoiding(Avoid::EverySession, counts, protocol, enrolment) {
            // A session that was started over must not use up the problems that a planned visit
            // needs.
            Err(Error::Enrol(EnrolError::NoFreshProblems(_))) => {
                self.assign_avoiding(Avoid::LatestOfOtherVisits, counts, protocol, enrolment)
            }
            assigned => assigned,
        }
    }

    pub(in crate::data) fn assign_avoiding(
        &self,
        avoid: Avoid,
        counts: &GroupCounts,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(Plan, Header), Error> {
        let mut header = self.header_for(enrolment, &protocol.study);
        header.seed = enrolment.seed.unwrap_or_else(draw_seed);
        header.has_secret_seed = enrolment.seed.is_none();
        header.is_free_play = protocol.is_free_play();
        header.session_file_sha256 = Some(protocol.source.fingerprint());
        if let Some(station) = &protocol.station {
            header.id_prefix = Some(station.name.clone());
            header.station.get_or_insert(station.name.clone());
        }
        // A participant ID keeps the letter case that it had at the first visit.
        if let Some(first) = self.visits(enrolment).next() {
            header.participant_id = first.header.participant_id.clone();
        }
        let group = self.group_for(counts, protocol, enrolment, header.seed)?;
        header.group = group.name.clone();
        header.was_group_named = enrolment.group.is_some() || protocol.needs_group_named();
        if group.blocks_in(header.visit).next().is_none() {
            return Err(EnrolError::EmptyVisit(header.visit).into());
        }
        let rows = 0..protocol.latin_rows(group, header.visit);
        let users = Vec::from_iter(rows.map(|row| counts.users_of_row(&header, row)));
        let latin_row = match &protocol.station {
            Some(station) => {
                least_used(station, &users, &format!("{} {}", header.visit, group.name))
            }
            None => Blueprint::least_used_row(&users, &header),
        };
        let past = self.past(avoid, protocol, group, enrolment)?;
        let plan = protocol
            .draw_session(&mut header, Assignment { group, latin_row }, &past)
            .map_err(EnrolError::from)?;
        Ok((plan, header))
    }

    /// Returns the header for a new session, including which session it repeats and how many
    /// earlier holders of its ID may have withdrawn.
    pub fn header_for(&self, enrolment: &Enrolment, study: &str) -> Header {
        let mut header = enrolment.header(study);
        let earlier: Vec<&RosterEntry> = self.visits(enrolment).collect();
        let same_visit = earlier
            .iter()
            .find(|entry| entry.header.visit == header.visit);
        header.repeats =
            same_visit.map(|first| first.header.repeats.unwrap_or(first.header.session_id));

        let marks = self
            .withdrawn
            .marks_of(header.origin, &header.participant_id);
        header.withdrawn_before = match earlier.iter().find_map(|entry| entry.withdrawn_before()) {
            Some(count) => count,
            None if earlier.is_empty() => marks + self.withdrawn.unmarked(),
            None => marks,
        };
        header
    }

    /// Fails if this participant cannot be given a group. This can be checked before their visit is
    /// known, and before the experimenter has named their group.
    pub fn check_group(&self, protocol: &Protocol, enrolment: &Enrolment) -> Result<(), Error> {
        match self.group_for(&GroupCounts::default(), protocol, enrolment, 0) {
            Ok(_) | Err(Error::Enrol(EnrolError::GroupNeeded { .. })) => Ok(()),
            Err(cause) => Err(cause),
        }
    }

    /// The group that this participant had at their latest session, under its stored name.
    pub fn group_of(&self, enrolment: &Enrolment) -> Option<&String> {
        let mut groups = self.visits(enrolment).map(|entry| &entry.header.group);
        groups.rfind(|name| !name.is_empty())
    }

    /// Whether the experimenter has yet to say which group this participant is in.
    pub fn lacks_group(&self, protocol: &Protocol, enrolment: &Enrolment) -> bool {
        let is_known = enrolment.group.is_some() || self.group_of(enrolment).is_some();
        protocol.needs_group_named() && !is_known && enrolment.origin != Origin::Simulated
    }

    /// Chooses the group: the one that the researcher asked for, or else the one that the
    /// participant had before, or else one of the smallest at random.
    fn group_for<'a>(
        &self,
        counts: &GroupCounts,
        protocol: &'a Protocol,
        enrolment: &Enrolment,
        seed: u64,
    ) -> Result<&'a Group, Error> {
        self.check_station(protocol, enrolment)?;
        if let Some(name) = &enrolment.group {
            let named = find_group(protocol, name).map_err(EnrolError::UnknownGroup)?;
            // Where groups are kinds of people, nobody changes theirs between visits.
            let earlier = self
                .group_of(enrolment)
                .and_then(|earlier| protocol.group(earlier));
            return match earlier {
                Some(earlier) if protocol.needs_group_named() && earlier.name != named.name => {
                    Err(Error::Enrol(EnrolError::InOtherGroup {
                        participant: enrolment.participant.clone(),
                        group: earlier.name.clone(),
                    }))
                }
                _ => Ok(named),
            };
        }
        let has_groups = !protocol.groups[0].name.is_empty();
        if has_groups && let Some(name) = self.group_of(enrolment) {
            return find_group(protocol, name).map_err(|unknown| {
                Error::Enrol(EnrolError::FormerGroupGone {
                    participant: enrolment.participant.clone(),
                    group: unknown.name,
                })
            });
        }
        if self.lacks_group(protocol, enrolment) {
            let known = Vec::from_iter(protocol.groups.iter().map(|group| group.name.clone()));
            return Err(EnrolError::GroupNeeded { known }.into());
        }
        if enrolment.origin.is_real() {
            self.check_no_group_renamed(protocol)?;
        }
        let size_of = |group: &Group| counts.members(enrolment.origin, &group.name);
        let sizes = Vec::from_iter(protocol.groups.iter().map(size_of));
        if protocol.needs_group_named() {
            // Simulated participants take the groups in turn.
            let smallest = protocol.groups.iter().min_by_key(|group| size_of(group));
            return Ok(smallest.unwrap_or(&protocol.groups[0]));
        }
        let station = protocol.station.as_ref();
        Ok(
            match station.and_then(|station| least_used(station, &sizes, "group")) {
                Some(index) => &protocol.groups[index],
                None => protocol.smallest_group(&sizes, seed, &enrolment.participant),
            },
        )
    }
}

fn find_group<'a>(protocol: &'a Protocol, name: &str) -> Result<&'a Group, UnknownGroup> {
    if let Some(group) = protocol.group(name.trim()) {
        return Ok(group);
    }
    let names = protocol.groups.iter().map(|group| group.name.clone());
    Err(UnknownGroup {
        name: name.to_owned(),
        known: names.filter(|name| !name.is_empty()).collect(),
    })
}

impl Roster {
    /// Fails if the session file lacks a group that has participants, and also has a group with
    /// none. The empty group is then probably the missing one under a new name, and balancing would
    /// give it every new participant until it had caught up.
    fn check_no_group_renamed(&self, protocol: &Protocol) -> Result<(), Error> {
        let Some(lost) = self
            .lost_groups(protocol, Origin::Participant)
            .into_iter()
            .next()
        else {
            return Ok(());
        };
        let mut groups = protocol.groups.iter();
        let empty = groups.find(|group| {
            let mut sessions = self.cohort(Origin::Participant);
            !group.name.is_empty() && !sessions.any(|entry| group.goes_by(&entry.header.group))
        });
        match empty {
            Some(group) => Err(EnrolError::GroupRenamed {
                lost,
                empty: group.name.clone(),
            }
            .into()),
            None => Ok(()),
        }
    }
}
