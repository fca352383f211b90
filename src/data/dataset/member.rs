//! One session of a data set, which may be stored in several folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use uuid::Uuid;

use super::draws::Draws;
use super::outcome::{DataSetOutcome, Note, SessionFault};
use crate::base::time::Timestamp;
use crate::data::error::{ConflictingAmendments, Error};
use crate::data::folder::amendments::{Amendments, most_amended};
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::manifest::Manifest;
use crate::data::folder::stored::Stored;
use crate::data::folder::warning::Warning;
use crate::data::roster::shared_ids::Identity;
use crate::engine::measure::{IdCodes, Layout, Scores, WITHHELD};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Origin, PersonId, Status};
use crate::engine::tower::Puzzle;

/// A session in a data set, as its first event and its amendments describe it.
pub struct Member {
    pub study: String,
    /// The participant ID, or the participant's code if the data set is de-identified.
    pub participant: String,
    /// The participant ID, even if the data set is de-identified.
    id: String,
    pub visit: u32,
    pub origin: Origin,
    pub puzzles: BTreeSet<Puzzle>,
    /// The present name of the session's group, which may have been renamed since the session.
    pub group: String,
    /// Each group in the session file that this session was run from, with that group's earlier
    /// names.
    pub(super) groups: BTreeMap<String, Vec<String>>,
    /// The reason why the researcher has excluded the session, if they have.
    pub exclusion: Option<String>,
    /// Whether the visit was run more than once, and another session represents it.
    pub is_superseded: bool,
    pub(super) identity: Identity,
    pub(super) draws: Draws,
    pub(super) withdrawn_before: Option<usize>,
    codes: Option<IdCodes>,
    pub(super) started: Timestamp,
    /// The amendments that this description is based on. A backup of the session may lack the
    /// latest of them.
    amendments: Amendments,
}

impl Member {
    pub(super) fn of(entry: RosterEntry) -> Member {
        let identity = Identity::of(&entry);
        let withdrawn_before = entry.withdrawn_before();
        let header = entry.header;
        Member {
            draws: Draws::of(&header),
            study: header.study,
            participant: header.participant_id.clone(),
            id: header.participant_id,
            visit: header.visit,
            origin: header.origin,
            puzzles: header.puzzles,
            group: header.group,
            groups: header.groups,
            exclusion: entry.amendments.exclusion().map(String::from),
            is_superseded: false,
            identity,
            withdrawn_before,
            codes: None,
            started: entry.started,
            amendments: entry.amendments,
        }
    }

    /// Merges two copies of one session. The participant ID and the visit come from the copy whose
    /// amendments count.
    pub(super) fn joined(mut self, mut later: Member) -> Member {
        let copies = [
            std::mem::take(&mut self.identity.folders),
            std::mem::take(&mut later.identity.folders),
        ];
        let mut best = most_amended(self, later);
        best.identity.folders = copies.concat();
        best
    }

    pub fn person(&self) -> PersonId<'_> {
        PersonId {
            study: &self.study,
            id: &self.participant,
            cohort: self.origin.cohort(),
        }
    }

    /// Whether this is the participant's ID, in any letter case. In a de-identified data set, their
    /// code is not.
    pub fn has_id(&self, id: &str) -> bool {
        self.id.to_lowercase() == id.to_lowercase()
    }

    pub fn session_id(&self) -> Uuid {
        self.identity.session_id
    }

    pub fn is_same_visit(&self, other: &Member) -> bool {
        self.person() == other.person() && self.visit == other.visit
    }

    /// Reads the session's plan. Returns `None` if no copy of the session has a readable
    /// session.json.
    pub fn plan(&self) -> Option<Plan> {
        let manifest = self
            .identity
            .folders
            .iter()
            .find_map(|folder| Manifest::read(folder).ok())?;
        Some(manifest.plan)
    }

    pub(super) fn sort_key(&self) -> impl Ord {
        (self.person(), self.visit, self.started)
    }

    /// Orders the sessions of a repeated visit. The lowest represents the visit, and a tie goes to
    /// the earliest. A readable session comes first, then one that is not excluded, and then a
    /// completed one.
    pub(super) fn rank_in_visit(&self) -> impl Ord + use<> {
        // Faults are dropped here, because they are reported when the session is scored.
        let stored = longest_copy(self, &mut DataSetOutcome::default());
        let status = stored.map(|stored| stored.scores.status());
        (
            status.is_none(),
            self.exclusion.is_some(),
            status != Some(Status::Completed),
        )
    }

    pub(super) fn deidentify(&mut self, codes: IdCodes) {
        self.participant.clone_from(&codes.participant);
        self.codes = Some(codes);
        if let Some(reason) = &mut self.exclusion {
            *reason = WITHHELD.to_owned();
        }
    }

    /// Scores the session from its log. Returns `None` if the session cannot be used, and adds the
    /// reason to `outcome`.
    pub(super) fn scores(&self, layout: &Layout, outcome: &mut DataSetOutcome) -> Option<Scores> {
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

/// Reads one session folder. Returns `None` if the folder holds no data or cannot be read, and adds
/// the reason to `outcome`.
pub(super) fn open(folder: &Path, outcome: &mut DataSetOutcome) -> Option<Stored> {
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

/// Reads every copy of a session, and returns the longest log together with the amendments that
/// count. A backup may have a shorter log or fewer amendments than the original. Any other
/// difference is a fault.
fn longest_copy(member: &Member, outcome: &mut DataSetOutcome) -> Option<Stored> {
    let faults_before = outcome.faults.len();
    let folders = member.identity.folders.iter();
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
            let conflict =
                SessionFault::ConflictingAmendments(ConflictingAmendments(original, copy.folder));
            outcome.faults.push(conflict);
            return None;
        }
        longest.amendments = most_amended(longest.amendments, copy.amendments);
        let copy = copy.folder;
        outcome.notes.push(Note::Copy { copy, original });
    }
    // If a copy with later or damaged amendments could not be read, a backup must not replace it:
    // the backup may lack a correction.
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
