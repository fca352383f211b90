//! A group at one of its visits.

use super::{Address, Step};
use crate::study::Protocol;
use crate::study::sections::top_level;

/// The group and the visit that a preview is played as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role {
    /// The group's index among the study's groups.
    pub group: usize,
    pub visit: u32,
}

impl Role {
    pub const FIRST: Role = Role { group: 0, visit: 1 };

    /// Lists every group at every visit, in the order of the session file.
    pub fn all_in(protocol: &Protocol) -> Vec<Role> {
        let visits = 1..=protocol.visits.unwrap_or(1);
        let roles_of = |group| visits.clone().map(move |visit| Role { group, visit });
        (0..protocol.groups.len()).flat_map(roles_of).collect()
    }

    /// Names the role, such as "control, visit 2". The visit is left out if the study has only one.
    pub fn describe(self, protocol: &Protocol) -> String {
        let group = match protocol.groups.get(self.group) {
            Some(group) if !group.name.is_empty() => &group.name,
            _ => "Everyone",
        };
        match protocol.visits {
            Some(2..) => format!("{group}, visit {}", self.visit),
            _ => group.to_owned(),
        }
    }

    /// Returns this role with the group that `part` belongs to. A part that belongs to no group
    /// leaves the role as it is.
    pub fn for_part(self, part: &Address) -> Role {
        match *part.steps() {
            [Step::Key(name), Step::Index(group), ..] if name == top_level::GROUPS.name => {
                Role { group, ..self }
            }
            _ => self,
        }
    }
}
