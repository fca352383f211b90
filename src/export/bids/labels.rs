//! The labels that stand for participants in BIDS, which hold only letters and digits.

use std::collections::{BTreeMap, BTreeSet};

use crate::digest::sha256;
use crate::session::event::Origin;

/// An ID is one person's only within a study and a cohort.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Person {
    study: String,
    cohort: Origin,
    id: String,
}

impl Person {
    pub fn new(study: &str, origin: Origin, id: &str) -> Person {
        Person {
            study: study.to_owned(),
            cohort: origin.cohort(),
            id: id.to_owned(),
        }
    }

    /// An ID gets a hash if it is not a label, or if it is shared. So no two people become one.
    fn label(&self, is_id_shared: bool) -> String {
        let Person { study, cohort, id } = self;
        let plain: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
        if plain == *id && !is_id_shared {
            return plain;
        }
        let hash = sha256(format!("{study}\n{cohort}\n{id}").as_bytes());
        format!("{plain}x{hash:.8}")
    }
}

/// Gives each person a label that differs from all the others in more than case.
pub fn assign(people: BTreeSet<Person>) -> BTreeMap<Person, String> {
    let mut people_per_id = BTreeMap::<String, usize>::new();
    for person in &people {
        *people_per_id.entry(person.id.to_lowercase()).or_default() += 1;
    }
    let mut labels = BTreeMap::new();
    for person in people {
        let is_id_shared = people_per_id[&person.id.to_lowercase()] > 1;
        let label = person.label(is_id_shared);
        labels.insert(person, label);
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_people_share_a_label() {
        let people = BTreeSet::from([
            Person::new("a", Origin::Participant, "P_01"),
            Person::new("a", Origin::Participant, "P-01"),
            Person::new("a", Origin::Participant, "P01"),
            Person::new("a", Origin::Participant, "p01"),
            Person::new("b", Origin::Participant, "P01"),
            Person::new("a", Origin::Participant, "被"),
            Person::new("a", Origin::Participant, "试"),
            Person::new("a", Origin::Participant, "P02"),
            Person::new("a", Origin::Pilot, "P01"),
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
