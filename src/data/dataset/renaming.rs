//! Gives the sessions of a renamed group the group's present name. The renaming is known from later
//! sessions, which record each group's `formerly`. A name that changed only in letter case needs no
//! `formerly`.

use std::collections::{BTreeMap, BTreeSet};

use super::member::Member;
use super::outcome::Note;
use crate::engine::session::event::Origin;

/// The groups that one study and cohort has had. Each group has a number, which stays the same when
/// the group is renamed.
#[derive(Default)]
struct History {
    /// For each name in lower case, the number of the group that had this name most recently.
    by_name: BTreeMap<String, usize>,
    groups: Vec<NumberedGroup>,
}

#[derive(Default)]
struct NumberedGroup {
    latest_name: String,
    /// The number of the group that this one was merged into, by being listed under that group's
    /// `formerly`.
    part_of: Option<usize>,
}

/// Renames the members' groups, and returns a note for each name that has changed.
pub fn rename_groups(mut members: Vec<&mut Member>) -> Vec<Note> {
    members.sort_by_key(|member| member.started);
    let mut histories = BTreeMap::<(String, Origin), History>::new();
    let key_of = |member: &Member| (member.study.clone(), member.origin.cohort());
    let mut numbers = Vec::new();
    for member in &members {
        numbers.push(histories.entry(key_of(member)).or_default().follow(member));
    }
    let mut changes = BTreeSet::new();
    for (member, number) in members.into_iter().zip(numbers) {
        let present = histories[&key_of(member)].name_of(number);
        if present != member.group {
            let former = std::mem::replace(&mut member.group, present.to_owned());
            changes.insert((member.study.clone(), former, present.to_owned()));
        }
    }
    let note = |(study, former, present)| Note::GroupRenamed {
        study,
        former,
        present,
    };
    changes.into_iter().map(note).collect()
}

impl History {
    /// Updates the history with the groups in the next session's file, and returns the number of
    /// that session's own group.
    fn follow(&mut self, member: &Member) -> usize {
        // An imported session records only its own group, and so does a session from before data
        // format 3.
        let mut in_file = member.groups.clone();
        in_file.entry(member.group.clone()).or_default();
        for (name, formerly) in &in_file {
            // If the session file has both a group's old name and its new one, the old name now
            // belongs to a different group.
            let is_still_so_called = |&number: &usize| {
                let latest = self.name_of(number);
                latest == name || !in_file.contains_key(latest)
            };
            let known = self.number_of(name).filter(is_still_so_called);
            let number = known.unwrap_or(self.groups.len());
            if known.is_none() {
                self.groups.push(NumberedGroup::default());
            }
            self.groups[number].latest_name.clone_from(name);
            for former in formerly {
                if let Some(other) = self.number_of(former).filter(|&other| other != number) {
                    self.groups[other].part_of = Some(number);
                }
            }
            for own in formerly.iter().chain([name]) {
                self.by_name.insert(own.to_lowercase(), number);
            }
        }
        self.by_name[&member.group.to_lowercase()]
    }

    fn number_of(&self, name: &str) -> Option<usize> {
        Some(self.joined(*self.by_name.get(&name.to_lowercase())?))
    }

    fn name_of(&self, number: usize) -> &str {
        &self.groups[self.joined(number)].latest_name
    }

    /// Returns the number of the group that this group was merged into, or its own number if it was
    /// never merged.
    fn joined(&self, mut number: usize) -> usize {
        while let Some(next) = self.groups[number].part_of {
            number = next;
        }
        number
    }
}
