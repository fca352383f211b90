//! Gives the sessions of a renamed group its present name, which later sessions have recorded.
//! A change of letter case alone needs no `formerly`.

use std::collections::{BTreeMap, BTreeSet};

use super::Member;
use crate::session::event::Origin;
use crate::store::Note;

/// The present name of each renamed group, by an earlier name in lower case.
#[derive(Default)]
struct PresentNames(BTreeMap<String, String>);

/// Renames the members' groups, and returns a note for each name that has changed.
pub fn rename_groups(mut members: Vec<&mut Member>) -> Vec<Note> {
    members.sort_by_key(|member| member.started);
    let mut names = BTreeMap::<(String, Origin), PresentNames>::new();
    let key_of = |member: &Member| (member.study.clone(), member.origin.cohort());
    for member in &members {
        names.entry(key_of(member)).or_default().follow(member);
    }
    let mut changes = BTreeSet::new();
    for member in members {
        let present = names[&key_of(member)].0.get(&member.group.to_lowercase());
        if let Some(present) = present.filter(|&present| *present != member.group) {
            let former = std::mem::replace(&mut member.group, present.clone());
            changes.insert((member.study.clone(), former, present.clone()));
        }
    }
    let note = |(study, former, present)| Note::GroupRenamed {
        study,
        former,
        present,
    };
    changes.into_iter().map(note).collect()
}

impl PresentNames {
    /// Takes in the groups of the next session's file.
    fn follow(&mut self, member: &Member) {
        // An import names only its own group, and so does a session before data format 3.
        let mut groups = member.groups.clone();
        groups.entry(member.group.clone()).or_default();
        for (name, formerly) in &groups {
            // A file that is older than a renaming must not undo it. One that has the new name too
            // has given the old name to another group.
            let is_outdated = self.0.get(&name.to_lowercase()).is_some_and(|present| {
                present.to_lowercase() != name.to_lowercase() && !groups.contains_key(present)
            });
            if is_outdated && formerly.is_empty() {
                continue;
            }
            for former in formerly.iter().chain([name]) {
                self.rename(former.to_lowercase(), name);
            }
        }
    }

    fn rename(&mut self, former: String, present: &str) {
        for own in self.0.values_mut() {
            if own.to_lowercase() == former {
                present.clone_into(own);
            }
        }
        self.0.insert(former, present.to_owned());
    }
}
