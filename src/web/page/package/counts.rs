//! How many people have begun in each group and each row of its Latin square. JATOS's batch session
//! holds these counts. Every participant can read them, so they hold nothing else.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::blueprint::{Assignment, Blueprint, Group};
use crate::engine::session::event::{Header, Origin};

/// The counts of each group, by cohort and by the group's name in lower case.
#[derive(Default, Serialize, Deserialize)]
pub struct Counts(BTreeMap<Origin, BTreeMap<String, GroupCount>>);

#[derive(Default, Serialize, Deserialize)]
struct GroupCount {
    people: u16,
    rows: BTreeMap<usize, u16>,
}

impl Counts {
    /// Gives somebody one of the smallest groups and one of its least used rows, and counts them.
    pub fn assign<'a>(&mut self, study: &'a Blueprint, header: &Header) -> Assignment<'a> {
        let groups = self.0.entry(header.origin).or_default();
        let total = |group: &Group, count: &dyn Fn(&GroupCount) -> u16| {
            let own = groups.iter().filter(|(name, _)| group.goes_by(name));
            own.map(|(_, counts)| usize::from(count(counts))).sum()
        };
        let size_of = |group| total(group, &|counts| counts.people);
        let sizes = Vec::from_iter(study.groups.iter().map(size_of));
        let group = study.smallest_group(&sizes, header.seed, &header.participant_id);
        let users_of = |row| {
            total(group, &|counts| {
                counts.rows.get(&row).map_or(0, |&users| users)
            })
        };
        let users = Vec::from_iter((0..study.latin_rows(group, 1)).map(users_of));
        let latin_row = Blueprint::least_used_row(&users, header);

        let counts = groups.entry(group.name.to_lowercase()).or_default();
        counts.people = counts.people.saturating_add(1);
        if let Some(row) = latin_row {
            let users = counts.rows.entry(row).or_default();
            *users = users.saturating_add(1);
        }
        Assignment { group, latin_row }
    }
}
