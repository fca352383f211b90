//! Who holds a place in each group, and in each row of a Latin square.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::session::event::{Header, Origin};

/// The people in each, counted once however many sessions they have.
#[derive(Default)]
pub struct GroupCounts {
    /// By cohort and the group's name in lower case.
    in_groups: BTreeMap<(Origin, String), BTreeSet<String>>,
    in_rows: BTreeMap<LatinRow, BTreeSet<String>>,
}

/// Each group has a square of its own for each visit.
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
    /// `group` is the name that the session's group has now.
    pub fn add(&mut self, session: &Header, group: &str) {
        let cohorts_group = (session.origin.cohort(), group.to_lowercase());
        let members = self.in_groups.entry(cohorts_group).or_default();
        members.insert(session.participant_id.to_lowercase());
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

    /// How many people of the same group have had this row at the same visit.
    pub(super) fn users_of_row(&self, new: &Header, row: usize) -> usize {
        let users = self.in_rows.get(&LatinRow::of(new, &new.group, row));
        users.map_or(0, BTreeSet::len)
    }
}
