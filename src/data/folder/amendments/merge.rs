//! Merges the amendments that two computers have made to the same session.

use super::Amendments;
use crate::base::time::Timestamp;
use crate::data::folder::amendment::{Amendment, Subject};
use crate::engine::session::event::Header;

impl Amendments {
    /// Lists the amendments of `other` that this list does not have. Their `from` is not compared,
    /// because merging may have changed it.
    pub(super) fn lacks<'a>(
        &'a self,
        other: &'a Amendments,
    ) -> impl Iterator<Item = &'a Amendment> {
        other.0.iter().filter(|row| {
            let mut own = self.0.iter();
            !own.any(|own| (&own.when, own.what, &own.to) == (&row.when, row.what, &row.to))
        })
    }

    /// Returns all the amendments of both lists. Those that the lists do not both begin with are
    /// put in the order of their times. `recorded` is the header in the log.
    pub(in crate::data) fn merged_with(&self, other: &Amendments, recorded: &Header) -> Amendments {
        if self.lacks(other).next().is_none() {
            return self.clone();
        }
        if other.lacks(self).next().is_none() {
            return other.clone();
        }
        let shared = self
            .0
            .iter()
            .zip(&other.0)
            .take_while(|(own, other)| own == other)
            .count();
        let mut rows = Vec::from_iter(self.0.iter().chain(self.lacks(other)));
        rows[shared..].sort_by_key(|row| row.when.parse::<Timestamp>().ok());
        let mut merged = Amendments::default();
        for row in rows {
            let from = merged.current(row.what, recorded);
            merged.0.push(Amendment {
                from,
                ..row.clone()
            });
        }
        merged
    }

    /// Lists the amendments of `merged` that decide a matter which the two lists settle differently,
    /// neither knowing of the other.
    pub(in crate::data) fn conflicts_with<'a>(
        &self,
        other: &Amendments,
        merged: &'a Amendments,
    ) -> Vec<&'a Amendment> {
        let is_in_conflict = |&subject: &Subject| {
            let is_about_it = |row: &Amendment| row.what == subject;
            self.latest(subject) != other.latest(subject)
                && self.lacks(other).any(is_about_it)
                && other.lacks(self).any(is_about_it)
        };
        let subjects = [
            Subject::ParticipantId,
            Subject::Visit,
            Subject::Group,
            Subject::Excluded,
        ]
        .into_iter();
        let latest = |subject| merged.about(subject).next_back();
        subjects.filter(is_in_conflict).filter_map(latest).collect()
    }
}
