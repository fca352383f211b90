//! The ID to offer for the next participant.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Roster, RosterEntry};
use crate::protocol::IdPattern;
use crate::session::event::Origin;

/// An ID such as P007.
#[derive(Clone, Copy, Default)]
struct NumberedId<'a> {
    prefix: &'a str,
    number: u64,
    digits: usize,
}

impl Roster {
    /// Counts on in the commonest form of ID, so that one typo does not set the next.
    pub fn next_free_id(&self, origin: Origin, first: &str) -> String {
        self.count_on(origin, first, |_| true)
    }

    /// `None` if counting leads to no ID of the study's form.
    pub fn next_participant_id(&self, pattern: Option<&IdPattern>) -> Option<String> {
        let Some(pattern) = pattern else {
            return Some(self.next_free_id(Origin::Participant, "P001"));
        };
        let fits = |id: &str| pattern.fit(id).is_some();
        let first = pattern.first();
        NumberedId::parse(&first)?;
        pattern.fit(&self.count_on(Origin::Participant, &first, fits))
    }

    fn count_on(&self, origin: Origin, first: &str, is_model: impl Fn(&str) -> bool) -> String {
        let mut seen = BTreeSet::new();
        let people = self
            .cohort(origin)
            .filter(|entry| seen.insert(entry.id_in_any_case()))
            .map(|entry| entry.header.participant_id.as_str());
        let models = people.filter(|id| is_model(id));
        let latest = latest_of_commonest_form(models.filter_map(NumberedId::parse));
        let mut id = latest.or(NumberedId::parse(first)).unwrap_or_default();
        let entries = self.entries.iter();
        let taken: BTreeSet<String> = entries.map(RosterEntry::id_in_any_case).collect();
        while taken.contains(&id.text().to_lowercase()) {
            id.number += 1;
        }
        id.text()
    }
}

/// `ids` are oldest first. Of two forms that are as common, the older is the one that was meant.
fn latest_of_commonest_form<'a>(
    ids: impl Iterator<Item = NumberedId<'a>>,
) -> Option<NumberedId<'a>> {
    let mut forms = BTreeMap::<_, Vec<(usize, NumberedId)>>::new();
    for (place, id) in ids.enumerate() {
        let form = forms.entry((id.prefix, id.digits)).or_default();
        form.push((place, id));
    }
    let commonest = forms.into_values().max_by_key(|members| {
        let (first_place, _) = members[0];
        (members.len(), Reverse(first_place))
    });
    let (_, latest) = commonest?.pop()?;
    Some(latest)
}

impl NumberedId<'_> {
    fn parse(id: &str) -> Option<NumberedId<'_>> {
        let prefix = id.trim_end_matches(|character: char| character.is_ascii_digit());
        let digits = &id[prefix.len()..];
        Some(NumberedId {
            prefix,
            number: digits.parse::<u32>().ok()?.into(),
            digits: digits.len(),
        })
    }

    fn text(&self) -> String {
        let NumberedId {
            prefix,
            number,
            digits,
        } = self;
        format!("{prefix}{number:0digits$}")
    }
}
