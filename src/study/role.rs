//! A group at one of its visits.

use super::Protocol;

/// A group and a visit, which together decide what a session holds.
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
}
