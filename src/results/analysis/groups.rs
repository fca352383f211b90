//! A study's groups, and the samples of participants that a result can be about.

use std::collections::BTreeSet;

use crate::engine::session::event::Header;

/// The groups of a study, sorted by name. A group's place in that order decides its colour.
pub struct Groups<'a> {
    names: BTreeSet<&'a str>,
}

/// The participants that a result is about: one group, or everybody.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub label: &'a str,
    group: Option<&'a str>,
}

impl Sample<'_> {
    pub const EVERYBODY: Sample<'static> = Sample {
        label: "all",
        group: None,
    };

    pub fn has(self, session: &Header) -> bool {
        self.group.is_none_or(|group| group == session.group)
    }
}

impl<'a> Groups<'a> {
    pub fn of(names: impl Iterator<Item = &'a str>) -> Groups<'a> {
        Groups {
            names: names.collect(),
        }
    }

    /// Returns a sample for each group. A study without groups has one.
    pub fn each(&self) -> Vec<Sample<'a>> {
        let sample = |&name| Sample {
            label: self.label(name),
            group: Some(name),
        };
        self.names.iter().map(sample).collect()
    }

    /// Returns a sample of everybody, followed by a sample for each group if there are several.
    pub fn samples(&self) -> Vec<Sample<'a>> {
        if self.names.len() <= 1 {
            return vec![Sample::EVERYBODY];
        }
        let everybody = Sample {
            label: "all groups",
            group: None,
        };
        [vec![everybody], self.each()].concat()
    }

    /// Returns the name under which a group is shown. A group's own name may be empty.
    pub fn label(&self, group: &'a str) -> &'a str {
        match group {
            "" if self.names.len() == 1 => "all",
            "" => "(no group)",
            named => named,
        }
    }
}
