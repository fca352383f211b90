//! Gives the next participant a group, an order and a seed, by who has been run already.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use super::error::UnknownGroup;
use super::name::{self, IdError};
use super::visits::Avoid;
use super::{Error, Places, Roster};
use crate::protocol::{BlockOrder, Group, Plan, Protocol};
use crate::random::{Random, draw_seed};
use crate::session::event::{DATA_FORMAT, Header, Origin};

/// Who is to be run, with whatever the researcher has fixed for them.
#[derive(Clone, Debug, PartialEq)]
pub struct Enrolment {
    pub participant: String,
    /// `None` is the first, for somebody who is thought to be new.
    pub visit: Option<u32>,
    pub group: Option<String>,
    pub seed: Option<u64>,
    pub origin: Origin,
    pub experimenter: Option<String>,
}

impl Enrolment {
    pub fn new(participant: String, origin: Origin) -> Enrolment {
        Enrolment {
            participant,
            visit: None,
            group: None,
            seed: None,
            origin,
            experimenter: None,
        }
    }

    /// Takes an ID as it was typed. A pilot's need not have the study's form.
    pub fn set_id(&mut self, typed: &str, protocol: &Protocol) -> Result<(), IdError> {
        self.participant = name::id_in(typed, protocol, self.origin)?;
        Ok(())
    }

    /// The header of a new session with an ID of its own, but no group or session file yet.
    pub fn header(&self, study: &str) -> Header {
        Header {
            format: DATA_FORMAT,
            program: crate::VERSION.into(),
            session_id: Uuid::new_v4(),
            participant_id: self.participant.clone(),
            study: study.into(),
            visit: self.visit.unwrap_or(1),
            group: String::new(),
            origin: self.origin,
            seed: 0,
            latin_row: None,
            session_file_sha256: None,
            questions: vec![],
            trial_questions: vec![],
            tags: BTreeMap::new(),
            has_own_pages: false,
            has_probes: false,
            count_minima: BTreeSet::new(),
            puzzles: BTreeSet::new(),
            experimenter: self.experimenter.clone(),
        }
    }
}

impl Roster {
    pub fn assign(
        &self,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(Plan, Header), Error> {
        self.assign_among(&self.places(protocol.balance), protocol, enrolment)
    }

    /// The same, with the places counted already. The roster then needs only the participant's own
    /// sessions.
    pub fn assign_among(
        &self,
        places: &Places,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(Plan, Header), Error> {
        match self.assign_avoiding(Avoid::EverySession, places, protocol, enrolment) {
            // A false start must not keep anybody from a planned visit.
            Err(Error::NoFreshProblems(_)) => {
                self.assign_avoiding(Avoid::LatestOfOtherVisits, places, protocol, enrolment)
            }
            assigned => assigned,
        }
    }

    pub(super) fn assign_avoiding(
        &self,
        avoid: Avoid,
        places: &Places,
        protocol: &Protocol,
        enrolment: &Enrolment,
    ) -> Result<(Plan, Header), Error> {
        let mut header = enrolment.header(&protocol.study);
        header.seed = enrolment.seed.or(protocol.seed).unwrap_or_else(draw_seed);
        header.session_file_sha256 = Some(protocol.source.fingerprint());
        // An ID keeps the spelling of its first visit.
        if let Some(first) = self.visits(enrolment).next() {
            header.participant_id = first.header.participant_id.clone();
        }
        let group = self.group_for(places, protocol, enrolment, header.seed)?;
        header.group = group.name.clone();
        if group.blocks_in(header.visit).next().is_none() {
            return Err(Error::EmptyVisit(header.visit));
        }
        if protocol.block_order == BlockOrder::Latin {
            let rows = 0..group.latin_rows(header.visit);
            header.latin_row = rows.min_by_key(|&row| places.users_of_row(&header, row));
        }
        let seed = header.session_seed();
        let given = self.problems_given(avoid, protocol, group, enrolment, seed)?;
        let plan = protocol.plan(group, seed, header.latin_row.unwrap_or(0), &given)?;
        header.questions = plan.questions().cloned().collect();
        header.trial_questions = plan.trial_questions();
        header.tags = plan.tags();
        header.has_own_pages = plan.has_own_pages();
        header.has_probes = plan.has_probes();
        header.count_minima = plan.count_minima();
        header.puzzles = plan.puzzles();
        Ok((plan, header))
    }

    /// Refuses somebody who cannot be given a group, whatever their visit turns out to be.
    pub fn check_group(&self, protocol: &Protocol, enrolment: &Enrolment) -> Result<(), Error> {
        self.group_for(&Places::default(), protocol, enrolment, 0)?;
        Ok(())
    }

    /// The group that was asked for, else the participant's own, else one of the least filled.
    fn group_for<'a>(
        &self,
        places: &Places,
        protocol: &'a Protocol,
        enrolment: &Enrolment,
        seed: u64,
    ) -> Result<&'a Group, Error> {
        if let Some(name) = &enrolment.group {
            return find_group(protocol, name).map_err(Error::UnknownGroup);
        }
        let has_groups = !protocol.groups[0].name.is_empty();
        let mut earlier_groups = self.visits(enrolment).map(|entry| &entry.header.group);
        if has_groups && let Some(name) = earlier_groups.rfind(|name| !name.is_empty()) {
            return find_group(protocol, name).map_err(|group| Error::FormerGroupGone {
                participant: enrolment.participant.clone(),
                group,
            });
        }
        let least_filled = least_filled(places, &protocol.groups, enrolment.origin);
        let mut random = Random::new(seed, &["group", &enrolment.participant]);
        Ok(*random.pick(&least_filled))
    }
}

fn least_filled<'a>(places: &Places, groups: &'a [Group], origin: Origin) -> Vec<&'a Group> {
    let size_of = |group: &Group| places.members(origin, &group.name);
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
    let wanted = name.trim().to_lowercase();
    let groups = &protocol.groups;
    if let Some(group) = groups
        .iter()
        .find(|group| group.name.to_lowercase() == wanted)
    {
        return Ok(group);
    }
    let names = groups.iter().map(|group| group.name.clone());
    Err(UnknownGroup {
        name: name.to_owned(),
        known: names.filter(|name| !name.is_empty()).collect(),
    })
}
