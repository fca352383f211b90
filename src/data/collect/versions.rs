//! The versions of a study that the packages had whose results have been found.

use std::collections::{BTreeMap, BTreeSet};

use super::copy::{Found, SessionCopy};
use super::refusal::Refusal;
use crate::data::Packaged;
use crate::engine::tower::Distances;
use crate::study::Protocol;

/// The present study, and each version of it that is needed, by its fingerprint.
pub struct Versions<'a> {
    pub present: &'a Protocol,
    /// The searches of each version's problems are held, so that they are made only once.
    known: BTreeMap<String, (Protocol, Vec<Distances>)>,
}

impl<'a> Versions<'a> {
    pub fn load(present: &'a Protocol, sessions: &[Found]) -> Versions<'a> {
        let copies = sessions.iter().flat_map(|found| &found.copies);
        let needed = BTreeSet::from_iter(copies.filter_map(|copy| match copy {
            SessionCopy::Pieces(pieces) => Some(&pieces.start.as_ref()?.0.version),
            SessionCopy::Folder(_) => None,
        }));
        let own_fingerprint = present.source.fingerprint();
        let load = |fingerprint: &String| {
            let protocol = if *fingerprint == own_fingerprint {
                present.clone()
            } else {
                Packaged::of(present)?.version(&present.study, fingerprint)?
            };
            let searches = protocol.everything().prepare();
            Some((fingerprint.clone(), (protocol, searches)))
        };
        let known = needed.into_iter().filter_map(load).collect();
        Versions { present, known }
    }

    pub fn get(&self, fingerprint: &str) -> Result<&Protocol, Refusal> {
        let unknown = || {
            let folder = Packaged::of(self.present).map(|record| record.folder);
            Refusal::UnknownVersion(folder.unwrap_or_default())
        };
        Ok(&self.known.get(fingerprint).ok_or_else(unknown)?.0)
    }
}
