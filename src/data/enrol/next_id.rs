//! Suggests the ID for the next participant.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::data::folder::entry::RosterEntry;
use crate::data::roster::Roster;
use crate::engine::blueprint::IdPattern;
use crate::engine::session::event::Origin;
use crate::study::Protocol;

/// The greatest number of IDs that are skipped because they may belong to people who have
/// withdrawn.
const MAX_SKIPPED: usize = 10_000;

/// An ID that ends in a number, such as P007.
#[derive(Clone, Default)]
struct NumberedId {
    prefix: String,
    number: u64,
    digits: usize,
}

impl Roster {
    /// Lists unused IDs for pilots or simulations, beginning with `first` if there have been none.
    /// At a station they begin with its name.
    pub fn free_ids(
        &self,
        protocol: &Protocol,
        origin: Origin,
        first: &str,
    ) -> impl Iterator<Item = String> {
        let first = format!("{}{first}", prefix_of(protocol).unwrap_or_default());
        let ids = self.free_from(origin, self.count_on(protocol, origin, &first, |_| true));
        ids.map(|id| id.text())
    }

    /// Returns the ID to offer for the next real participant. Returns `None` if counting up leads
    /// to no ID that fits the study's `id_pattern` and is this computer's to give out.
    pub fn next_participant_id(&self, protocol: &Protocol) -> Option<String> {
        let fitted = |id: &str| {
            let is_own = prefix_of(protocol).is_none_or(|own| is_in_series_of(protocol, own, id));
            protocol
                .check_id(id, Origin::Participant)
                .ok()
                .filter(|_| is_own)
        };
        let first = first_id(protocol.id_pattern.as_ref(), prefix_of(protocol));
        NumberedId::parse(&first)?;
        let mut id = self.count_on(protocol, Origin::Participant, &first, |id| {
            fitted(id).is_some()
        });
        // Somebody who withdrew without leaving a mark may have had the very next ID, so one ID is
        // skipped for each such person.
        let newcomers = self.people(Origin::Participant).map(|entry| entry.started);
        id.number += self.withdrawn.unmarked_since(newcomers.last()) as u64;
        let id = fitted(&self.first_free(Origin::Participant, id).text())?;
        let is_own = protocol.station.is_some() || self.station_giving_out(protocol, &id).is_none();
        is_own.then_some(id)
    }

    /// Lists the first session of each person, oldest first.
    fn people(&self, origin: Origin) -> impl Iterator<Item = &RosterEntry> {
        let mut seen = BTreeSet::new();
        self.cohort(origin)
            .filter(move |entry| seen.insert(entry.id_in_any_case()))
    }

    /// Counts on in the form that most of this computer's IDs have, so that neither a mistyped ID
    /// nor another station's decides the next.
    fn count_on(
        &self,
        protocol: &Protocol,
        origin: Origin,
        first: &str,
        is_usable: impl Fn(&str) -> bool,
    ) -> NumberedId {
        let headers = self.people(origin).map(|entry| &entry.header);
        let own = headers.filter(|header| header.id_prefix.as_deref() == prefix_of(protocol));
        let models = own
            .map(|header| &*header.participant_id)
            .filter(|id| is_usable(id));
        let latest = latest_of_commonest_form(models.filter_map(NumberedId::parse));
        let start = latest.or(NumberedId::parse(first)).unwrap_or_default();
        self.first_free(origin, start)
    }

    fn first_free(&self, origin: Origin, id: NumberedId) -> NumberedId {
        self.free_from(origin, id.clone()).next().unwrap_or(id)
    }

    fn free_from(&self, origin: Origin, first: NumberedId) -> impl Iterator<Item = NumberedId> {
        let entries = self.entries.iter();
        let taken: BTreeSet<String> = entries.map(RosterEntry::id_in_any_case).collect();
        let ids = (first.number..).map(move |number| NumberedId {
            number,
            ..first.clone()
        });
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

fn prefix_of(protocol: &Protocol) -> Option<&str> {
    Some(&protocol.station.as_ref()?.name)
}

/// The ID of the first participant, at the station with this prefix if there is one.
pub fn first_id(pattern: Option<&IdPattern>, prefix: Option<&str>) -> String {
    let usual = pattern.map_or("P001".to_owned(), IdPattern::first);
    let prefix = prefix.unwrap_or_default().chars();
    String::from_iter(prefix.clone().chain(usual.chars().skip(prefix.count())))
}

/// Returns the latest of the IDs that have the commonest prefix and number of digits. `ids` must be
/// sorted oldest first. If two forms are equally common, the one that was used first wins.
fn latest_of_commonest_form(ids: impl Iterator<Item = NumberedId>) -> Option<NumberedId> {
    let mut forms = BTreeMap::<_, Vec<(usize, NumberedId)>>::new();
    for (place, id) in ids.enumerate() {
        let form = forms.entry((id.prefix.clone(), id.digits)).or_default();
        form.push((place, id));
    }
    let commonest = forms.into_values().max_by_key(|members| {
        let (first_place, _) = members[0];
        (members.len(), Reverse(first_place))
    });
    let (_, latest) = commonest?.pop()?;
    Some(latest)
}

impl NumberedId {
    fn parse(id: &str) -> Option<NumberedId> {
        let prefix = id.trim_end_matches(|character: char| character.is_ascii_digit());
        let digits = &id[prefix.len()..];
        Some(NumberedId {
            prefix: prefix.into(),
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

/// Whether an ID is in the series that the station with this name gives out.
pub(super) fn is_in_series_of(protocol: &Protocol, station: &str, id: &str) -> bool {
    let id = id.to_lowercase();
    let rest = id.strip_prefix(&station.to_lowercase());
    rest.is_some_and(|rest| protocol.id_pattern.is_some() || rest.parse::<u32>().is_ok())
}
