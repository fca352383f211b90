//! Gives the sessions of a renamed group its present name, which later sessions have recorded.
//! A change of letter case alone needs no `formerly`.

use std::collections::{BTreeMap, BTreeSet};

use super::member::Member;
use super::outcome::Note;
use crate::engine::session::event::Origin;

/// The groups of one study and cohort. Each has a number, which it keeps when it is renamed.
#[derive(Default)]
struct History {
    /// The group that each name, in lower case, has stood for last.
    by_name: BTreeMap<String, usize>,
    groups: Vec<NumberedGroup>,
}

#[derive(Default)]
struct NumberedGroup {
    latest_name: String,
    /// The group that has taken it in, by naming it under `formerly`.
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
    /// Takes in the groups of the next session's file, and returns the number of the session's own.
    fn follow(&mut self, member: &Member) -> usize {
        // An import names only its own group, and so does a session before data format 3.
        let mut in_file = member.groups.clone();
        in_file.entry(member.group.clone()).or_default();
        for (name, formerly) in &in_file {
            // A file that has the new name too has given the old one to another group.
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

    /// The group that this one has become a part of, or else itself.
    fn joined(&self, mut number: usize) -> usize {
        while let Some(next) = self.groups[number].part_of {
            number = next;
        }
        number
    }
}
