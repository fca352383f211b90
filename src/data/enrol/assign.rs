//! Gives the next participant a group, an order of blocks and a seed, balanced against the
//! participants who have been run already.

use super::enrolment::Enrolment;
use super::fresh_problems::Avoid;
use super::group_counts::GroupCounts;
use crate::base::random::Random;
use crate::data::error::{EnrolError, Error, UnknownGroup};
use crate::data::folder::entry::RosterEntry;
use crate::data::roster::Roster;
use crate::data::system::draw_seed;
use crate::engine::plan::Plan;
use crate::engine::session::event::{Header, Origin};
use crate::study::{BlockOrder, Group, Protocol};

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
        header.groups = (protocol.groups.iter())
            .filter(|group| !group.name.is_empty())
            .map(|group| (group.name.clone(), group.formerly.clone()))
            .collect();
        // A participant ID keeps the letter case that it had at the first visit.
        if let Some(first) = self.visits(enrolment).next() {
            header.participant_id = first.header.participant_id.clone();
        }
        let group = self.group_for(counts, protocol, enrolment, header.seed)?;
        header.group = group.name.clone();
        if group.blocks_in(header.visit).next().is_none() {
            return Err(EnrolError::EmptyVisit(header.visit).into());
        }
        if protocol.block_order == BlockOrder::Latin {
            // Ties between the rows of the Latin square are broken at random. Rows that were given
            // out in turn would reveal the order in which people came, and so their IDs.
            let mut rows = Vec::from_iter(0..group.latin_rows(header.visit));
            header
                .session_seed()
                .random_for(&["row"])
                .shuffle(&mut rows);
            let users = |&row: &usize| counts.users_of_row(&header, row);
            header.latin_row = rows.into_iter().min_by_key(users);
        }
        let seed = header.session_seed();
        let given = self.problems_given(avoid, group, enrolment, header.visit)?;
        let plan = protocol
            .plan(group, seed, header.latin_row.unwrap_or(0), &given)
            .map_err(EnrolError::from)?;
        header.questions = plan.questions().cloned().collect();
        header.trial_questions = plan.trial_questions();
        header.tags = plan.tags();
        header.has_own_pages = plan.has_own_pages();
        header.has_probes = plan.has_probes();
        header.count_minima = plan.count_minima();
        header.puzzles = plan.puzzles();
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
    /// known.
    pub fn check_group(&self, protocol: &Protocol, enrolment: &Enrolment) -> Result<(), Error> {
        self.group_for(&GroupCounts::default(), protocol, enrolment, 0)?;
        Ok(())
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
        if let Some(name) = &enrolment.group {
            return find_group(protocol, name)
                .map_err(|unknown| EnrolError::UnknownGroup(unknown).into());
        }
        let has_groups = !protocol.groups[0].name.is_empty();
        let mut earlier_groups = self.visits(enrolment).map(|entry| &entry.header.group);
        if has_groups && let Some(name) = earlier_groups.rfind(|name| !name.is_empty()) {
            return find_group(protocol, name).map_err(|unknown| {
                Error::Enrol(EnrolError::FormerGroupGone {
                    participant: enrolment.participant.clone(),
                    group: unknown.name,
                })
            });
        }
        if enrolment.origin.is_real() {
            self.check_no_group_renamed(protocol)?;
        }
        let least_filled = least_filled(counts, &protocol.groups, enrolment.origin);
        let mut random = Random::new(seed, &["group", &enrolment.participant]);
        Ok(*random.pick(&least_filled))
    }
}

fn least_filled<'a>(counts: &GroupCounts, groups: &'a [Group], origin: Origin) -> Vec<&'a Group> {
    let size_of = |group: &Group| counts.members(origin, &group.name);
    let sizes: Vec<usize> = groups.iter().map(size_of).collect();
    let smallest = sizes.iter().min();
    groups
        .iter()
        .zip(&sizes)
        .filter(|&(_, size)| Some(size) == smallest)
        .map(|(group, _)| group)
        .collect()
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
