//! Counts the people in each group and in each row of a Latin square, so that new participants can
//! be balanced against them.

use std::collections::{BTreeMap, BTreeSet};

use crate::data::folder::standing::Standing;
use crate::data::roster::Roster;
use crate::engine::blueprint::Balance;
use crate::engine::session::event::{Header, Origin};
use crate::study::Protocol;

/// The people in each group and each row of a Latin square. A person counts once, however many
/// sessions they have.
#[derive(Default)]
pub struct GroupCounts {
    /// The participant IDs in each group, by cohort and by the group's name in lower case.
    in_groups: BTreeMap<(Origin, String), BTreeSet<String>>,
    in_rows: BTreeMap<LatinRow, BTreeSet<String>>,
}

/// The people who have dropped out, by cohort and by their ID in lower case.
pub type Dropouts = BTreeSet<(Origin, String)>;

/// One row of a Latin square. Each group has a separate square for each visit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LatinRow {
    cohort: Origin,
    group: String,
    visit: u32,
    row: usize,
}

impl LatinRow {
    fn of(session: &Header, group: &str, row: usize) -> LatinRow {
        LatinRow {
            cohort: session.origin.cohort(),
            group: group.to_lowercase(),
            visit: session.visit,
            row,
        }
    }
}

impl GroupCounts {
    /// Counts a session's participant. `group` is the name that the session's group has now, which
    /// may differ from the recorded one.
    pub fn add(&mut self, session: &Header, group: &str) {
        let cohorts_group = (session.origin.cohort(), group.to_lowercase());
        // Somebody who returns to a station is counted by the station that gave them their group.
        if session.id_prefix.is_none() || session.visit == 1 {
            let members = self.in_groups.entry(cohorts_group).or_default();
            members.insert(session.participant_id.to_lowercase());
        }
        if let Some(row) = session.latin_row {
            let users = self
                .in_rows
                .entry(LatinRow::of(session, group, row))
                .or_default();
            users.insert(session.participant_id.to_lowercase());
        }
    }

    /// How many people a group has.
    pub fn members(&self, origin: Origin, group: &str) -> usize {
        let group = (origin.cohort(), group.to_lowercase());
        self.in_groups.get(&group).map_or(0, BTreeSet::len)
    }

    /// Counts the people who have had this row of the Latin square, in the same group and at the
    /// same visit as the `new` session.
    pub(in crate::data) fn users_of_row(&self, new: &Header, row: usize) -> usize {
        let users = self.in_rows.get(&LatinRow::of(new, &new.group, row));
        users.map_or(0, BTreeSet::len)
    }
}

impl Roster {
    /// Counts the people in the study's groups. If the study balances on completed sessions, people
    /// who have dropped out are not counted.
    pub fn group_counts(&self, protocol: &Protocol) -> GroupCounts {
        let dropouts = match protocol.balance {
            Balance::Started => Dropouts::new(),
            Balance::Completed => self.dropouts(),
        };
        self.group_counts_without(&dropouts, protocol)
    }

    pub(super) fn group_counts_without(
        &self,
        dropouts: &Dropouts,
        protocol: &Protocol,
    ) -> GroupCounts {
        let mut counts = GroupCounts::default();
        // A station counts only its own sessions. If each made up for the gaps of the whole study,
        // every gap would be filled several times over.
        let station = protocol.station.as_ref().map(|station| &station.name);
        for entry in &self.entries {
            let is_own = station.is_none() || entry.header.id_prefix.as_ref() == station;
            if is_own && !dropouts.contains(&entry.person_in_any_case()) {
                counts.add(&entry.header, protocol.present_name(&entry.header.group));
            }
        }
        counts
    }

    /// Lists the people who have dropped out, meaning that every session of one of their visits is
    /// unfinished or excluded.
    pub fn dropouts(&self) -> Dropouts {
        let mut is_visit_good = BTreeMap::<_, bool>::new();
        for entry in &self.entries {
            let visit = (entry.person_in_any_case(), entry.header.visit);
            let is_good = !entry.is_excluded() && entry.standing() != Standing::Unfinished;
            *is_visit_good.entry(visit).or_default() |= is_good;
        }
        is_visit_good.retain(|_, is_good| !*is_good);
        is_visit_good
            .into_keys()
            .map(|(person, _)| person)
            .collect()
    }
}
