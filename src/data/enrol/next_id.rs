//! Suggests the ID for the next participant.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::data::folder::entry::RosterEntry;
use crate::data::roster::Roster;
use crate::engine::session::event::Origin;
use crate::study::IdPattern;

/// The greatest number of IDs that are skipped because they may belong to people who have
/// withdrawn.
const MAX_SKIPPED: usize = 10_000;

/// An ID that ends in a number, such as P007.
#[derive(Clone, Copy, Default)]
struct NumberedId<'a> {
    prefix: &'a str,
    number: u64,
    digits: usize,
}

impl Roster {
    /// Returns the next unused ID, or `first` if nobody has been run. Counting continues in the
    /// form that most IDs have, so that one mistyped ID does not decide the next.
    pub fn next_free_id(&self, origin: Origin, first: &str) -> String {
        self.count_on(origin, first, |_| true).text()
    }

    /// Lists unused IDs in the order in which they would be offered, starting with the one that
    /// `next_free_id` returns.
    pub fn free_ids<'a>(&'a self, origin: Origin, first: &'a str) -> impl Iterator<Item = String> {
        let ids = self.free_from(origin, self.count_on(origin, first, |_| true));
        ids.map(|id| id.text())
    }

    /// Returns the ID to offer for the next real participant. Returns `None` if counting up leads
    /// to no ID that fits the study's `id_pattern`.
    pub fn next_participant_id(&self, pattern: Option<&IdPattern>) -> Option<String> {
        let fitted = |id: &str| pattern.map_or(Some(id.to_owned()), |pattern| pattern.fit(id));
        let first = pattern.map_or("P001".to_owned(), IdPattern::first);
        NumberedId::parse(&first)?;
        let mut id = self.count_on(Origin::Participant, &first, |id| fitted(id).is_some());
        // Somebody who withdrew without leaving a mark may have had the very next ID, so one ID is
        // skipped for each such person.
        let newcomers = self.people(Origin::Participant).map(|entry| entry.started);
        id.number += self.withdrawn.unmarked_since(newcomers.last()) as u64;
        fitted(&self.first_free(Origin::Participant, id).text())
    }

    /// Lists the first session of each person, oldest first.
    fn people(&self, origin: Origin) -> impl Iterator<Item = &RosterEntry> {
        let mut seen = BTreeSet::new();
        self.cohort(origin)
            .filter(move |entry| seen.insert(entry.id_in_any_case()))
    }

    fn count_on<'a>(
        &'a self,
        origin: Origin,
        first: &'a str,
        is_usable: impl Fn(&str) -> bool,
    ) -> NumberedId<'a> {
        let people = self
            .people(origin)
            .map(|entry| entry.header.participant_id.as_str());
        let models = people.filter(|id| is_usable(id));
        let latest = latest_of_commonest_form(models.filter_map(NumberedId::parse));
        let start = latest.or(NumberedId::parse(first)).unwrap_or_default();
        self.first_free(origin, start)
    }

    fn first_free<'a>(&'a self, origin: Origin, id: NumberedId<'a>) -> NumberedId<'a> {
        self.free_from(origin, id).next().unwrap_or(id)
    }

    fn free_from<'a>(
        &'a self,
        origin: Origin,
        first: NumberedId<'a>,
    ) -> impl Iterator<Item = NumberedId<'a>> {
        let entries = self.entries.iter();
        let taken: BTreeSet<String> = entries.map(RosterEntry::id_in_any_case).collect();
        let ids = (first.number..).map(move |number| NumberedId { number, ..first });
        // Skipping is limited, because with thousands of withdrawals every ID could match a mark,
        // and the search would never end.
        let mut skips_left = MAX_SKIPPED;
        ids.filter(move |id| {
            let id = id.text().to_lowercase();
            if skips_left > 0 && self.withdrawn.marks_of(origin, &id) > 0 {
                skips_left -= 1;
                return false;
            }
            !taken.contains(&id)
        })
    }
}

/// Returns the latest of the IDs that have the commonest prefix and number of digits. `ids` must be
/// sorted oldest first. If two forms are equally common, the one that was used first wins.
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
