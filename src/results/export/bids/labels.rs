//! The labels that identify participants in BIDS. A label may hold only letters and digits.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::digest::sha256;
use crate::engine::session::event::PersonId;

/// Returns a person's label. If their ID has other characters than letters and digits, or somebody
/// else has the same ID, a hash is added so that no two people get one label.
fn label(person: PersonId, is_id_shared: bool) -> String {
    let PersonId { study, cohort, id } = person;
    let plain: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
    if plain == id && !is_id_shared {
        return plain;
    }
    let hash = sha256(format!("{study}\n{cohort}\n{id}").as_bytes());
    format!("{plain}x{hash:.8}")
}

/// Gives each person a label. No two labels are the same, even if letter case is ignored.
pub fn assign(people: BTreeSet<PersonId>) -> BTreeMap<PersonId, String> {
    let mut people_per_id = BTreeMap::<String, usize>::new();
    for person in &people {
        *people_per_id.entry(person.id.to_lowercase()).or_default() += 1;
    }
    let mut labels = BTreeMap::new();
    for person in people {
        let is_id_shared = people_per_id[&person.id.to_lowercase()] > 1;
        labels.insert(person, label(person, is_id_shared));
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::session::event::Origin;

    #[test]
    fn no_two_people_share_a_label() {
        let person = |study, cohort, id| PersonId { study, id, cohort };
        let people = BTreeSet::from([
            person("a", Origin::Participant, "P_01"),
            person("a", Origin::Participant, "P-01"),
            person("a", Origin::Participant, "P01"),
            person("a", Origin::Participant, "p01"),
            person("b", Origin::Participant, "P01"),
            person("a", Origin::Participant, "被"),
            person("a", Origin::Participant, "试"),
            person("a", Origin::Participant, "P02"),
            person("a", Origin::Pilot, "P01"),
        ]);
        let labels: BTreeSet<String> = assign(people)
            .into_values()
            .map(|label| label.to_lowercase())
            .collect();
        assert_eq!(labels.len(), 9);
        assert!(labels.contains("p02"));
        for label in labels {
            assert!(label.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        }
    }
}
