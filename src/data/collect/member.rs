//! One session of a data set, which may lie in several folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::draws::Draws;
use super::outcome::{CollectionOutcome, Note, SessionFault};
use crate::base::time::Timestamp;
use crate::data::folder::amendment::ConflictingAmendments;
use crate::data::folder::amendments::{Amendments, most_amended};
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::error::Error;
use crate::data::folder::manifest::Manifest;
use crate::data::folder::stored::Stored;
use crate::data::folder::warning::Warning;
use crate::data::roster::shared_ids::Claim;
use crate::engine::measure::{Codes, Layout, Scores, WITHHELD};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Origin, PersonId, Status};
use crate::engine::tower::Puzzle;

/// What a session's first event and its amendments say of it.
pub struct Member {
    pub study: String,
    /// In a de-identified data set, this is their code.
    pub participant: String,
    pub visit: u32,
    pub origin: Origin,
    pub puzzles: BTreeSet<Puzzle>,
    /// The name that its group has now.
    pub group: String,
    /// Each group of its session file, with that group's earlier names.
    pub(super) groups: BTreeMap<String, Vec<String>>,
    /// Why it is excluded.
    pub exclusion: Option<String>,
    /// Its visit was run more than once, and another session stands for it.
    pub is_superseded: bool,
    pub(super) claim: Claim,
    pub(super) draws: Draws,
    pub(super) withdrawn_before: Option<usize>,
    codes: Option<Codes>,
    pub(super) started: Timestamp,
    /// How many the copy has that this was read from. A backup may lack the latest.
    amendments: Amendments,
}

impl Member {
    pub(super) fn of(entry: RosterEntry) -> Member {
        let claim = Claim::of(&entry);
        let withdrawn_before = entry.withdrawn_before();
        let header = entry.header;
        Member {
            draws: Draws::of(&header),
            study: header.study,
            participant: header.participant_id,
            visit: header.visit,
            origin: header.origin,
            puzzles: header.puzzles,
            group: header.group,
            groups: header.groups,
            exclusion: entry.amendments.exclusion().map(String::from),
            is_superseded: false,
            claim,
            withdrawn_before,
            codes: None,
            started: entry.started,
            amendments: entry.amendments,
        }
    }

    /// Makes one member of two copies. The one with more amendments says who was run.
    pub(super) fn joined(mut self, mut later: Member) -> Member {
        let copies = [
            std::mem::take(&mut self.claim.folders),
            std::mem::take(&mut later.claim.folders),
        ];
        let mut best = most_amended(self, later);
        best.claim.folders = copies.concat();
        best
    }

    pub fn person(&self) -> PersonId<'_> {
        PersonId {
            study: &self.study,
            id: &self.participant,
            cohort: self.origin.cohort(),
        }
    }

    pub fn is_same_visit(&self, other: &Member) -> bool {
        self.person() == other.person() && self.visit == other.visit
    }

    /// What the participant was to do. `None` if no copy has a session.json that can be read.
    pub fn plan(&self) -> Option<Plan> {
        let manifest = self
            .claim
            .folders
            .iter()
            .find_map(|folder| Manifest::read(folder).ok())?;
        Some(manifest.plan)
    }

    pub(super) fn sort_key(&self) -> impl Ord {
        (self.person(), self.visit, self.started)
    }

    /// Of the sessions of one visit, the lowest stands for it, or else the earliest.
    pub(super) fn rank_in_visit(&self) -> impl Ord + use<> {
        // Whatever is wrong with it is told when it is scored.
        let stored = longest_copy(self, &mut CollectionOutcome::default());
        let status = stored.map(|stored| stored.scores.status());
        (
            status.is_none(),
            self.exclusion.is_some(),
            status != Some(Status::Completed),
        )
    }

    pub(super) fn deidentify(&mut self, codes: Codes) {
        self.participant.clone_from(&codes.participant);
        self.codes = Some(codes);
        if let Some(reason) = &mut self.exclusion {
            *reason = WITHHELD.to_owned();
        }
    }

    /// `None` if it cannot be used, and `outcome` then says why.
    pub(super) fn scores(
        &self,
        layout: &Layout,
        outcome: &mut CollectionOutcome,
    ) -> Option<Scores> {
        let stored = longest_copy(self, outcome)?;
        for warning in stored.warnings.iter().cloned() {
            let folder = stored.folder.clone();
            outcome.notes.push(Note::Session { folder, warning });
        }
        let mut scores = stored.into_amended_scores();
        scores.header.group.clone_from(&self.group);
        scores.is_superseded = self.is_superseded;
        if let Some(codes) = &self.codes {
            scores.deidentify(codes, layout);
        }
        Some(scores)
    }
}

impl AsRef<Amendments> for Member {
    fn as_ref(&self) -> &Amendments {
        &self.amendments
    }
}

/// `None` if it holds no data or cannot be read, which `outcome` is then told.
pub(super) fn open(folder: &Path, outcome: &mut CollectionOutcome) -> Option<Stored> {
    match Stored::open(folder) {
        Ok(Some(stored)) => return Some(stored),
        Ok(None) => outcome.notes.push(Note::Session {
            folder: folder.to_owned(),
            warning: Warning::Empty,
        }),
        Err(cause) => outcome.faults.push(SessionFault::Unreadable(cause)),
    }
    None
}

/// A backup may be shorter than its original, or lack its latest amendments, but must otherwise be
/// the same. The result has the most of both.
fn longest_copy(member: &Member, outcome: &mut CollectionOutcome) -> Option<Stored> {
    let faults_before = outcome.faults.len();
    let folders = member.claim.folders.iter();
    let mut copies: Vec<Stored> = folders.filter_map(|folder| open(folder, outcome)).collect();
    copies.sort_by_key(|copy| copy.records.len());
    let mut longest = copies.pop()?;
    for copy in copies {
        let original = longest.folder.clone();
        if !longest.records.starts_with(&copy.records) {
            let conflict = SessionFault::ConflictingCopies(original, copy.folder);
            outcome.faults.push(conflict);
            return None;
        }
        if !longest.amendments.agree_with(&copy.amendments) {
            longest.amendments = copy.amendments;
        } else if !longest
            .amendments
            .rows()
            .starts_with(copy.amendments.rows())
        {
            let conflict =
                SessionFault::ConflictingAmendments(ConflictingAmendments(original, copy.folder));
            outcome.faults.push(conflict);
            return None;
        }
        longest.amendments = most_amended(longest.amendments, copy.amendments);
        let copy = copy.folder;
        outcome.notes.push(Note::Copy { copy, original });
    }
    // A backup cannot stand in for a copy whose amendments it may lack.
    let mut new_faults = outcome.faults[faults_before..].iter();
    let has_lost_some = new_faults.any(|fault| {
        matches!(
            fault,
            SessionFault::Unreadable(Error::DamagedAmendments { .. })
        )
    });
    let has_all =
        !has_lost_some && longest.amendments.precedence() >= member.amendments.precedence();
    has_all.then_some(longest)
}
