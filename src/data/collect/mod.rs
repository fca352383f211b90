//! Many sessions as one data set: each once, in order, and only a few at a time in memory.

pub mod deidentify;
mod draws;
pub mod error;
mod index;
pub mod key;
pub mod member;
mod notes;
pub mod outcome;
mod renaming;
mod tracing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::data::computer::{outputs, relocations};
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::search::find_sessions;
use crate::data::parallel;
use crate::data::roster::shared_ids;
use crate::data::roster::withdrawn::Withdrawn;
use crate::engine::measure::{Layout, Scores};
use crate::files;
use deidentify::Deidentify;
use error::CollectError;
use index::Index;
use key::KeyError;
use member::Member;
use outcome::{CollectionOutcome, SessionFault};

/// Which sessions make a data set, and whether it may say who was run.
#[derive(Clone, Debug)]
pub struct Selection {
    /// A session folder, or any folder above some.
    pub folder: PathBuf,
    pub include: Include,
    pub deidentify: Option<Deidentify>,
}

/// Which sessions to use beside those of real participants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Include {
    pub pilots: bool,
    /// Simulated sessions need this only where there are real ones beside them.
    pub simulated: bool,
    pub excluded: bool,
}

/// The sessions below a folder, of which only the first events have been read.
pub struct Collection {
    /// By study, participant and visit.
    pub members: Vec<Member>,
    /// The sessions that are no members only because they are excluded.
    pub excluded: Vec<Member>,
    /// The sessions that are no members because they may be of several people with one ID.
    pub with_shared_ids: Vec<Member>,
    /// Wherever a withdrawal of any of them would leave its marks.
    study_folders: BTreeSet<PathBuf>,
    /// Wide enough for the questions of them all.
    pub layout: Layout,
    outcome: CollectionOutcome,
}

/// Is told how many sessions are done, and of how many.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

impl Selection {
    /// Refuses a key that lies in the output, or is the output.
    pub fn check_key_is_outside(&self, out: &Path) -> Result<(), CollectError> {
        match &self.deidentify {
            Some(Deidentify { key, .. })
                if files::resolved(key).starts_with(files::resolved(out)) =>
            {
                let key = key.clone();
                let out = out.to_owned();
                Err(KeyError::InOutput { key, out }.into())
            }
            _ => Ok(()),
        }
    }
}

impl Collection {
    pub fn gather(selection: &Selection) -> Result<Collection, CollectError> {
        let mut outcome = CollectionOutcome::default();
        let mut index = Index::default();
        let mut sessions = find_sessions(&selection.folder)?;
        sessions.extend(relocations::continuations(&selection.folder));
        let mut unreadable = Vec::new();
        let peek = |session: &PathBuf| RosterEntry::peek(session).ok_or(session.clone());
        parallel::in_order(&sessions, peek, |entry| {
            match entry {
                Ok(entry) => index.add(entry),
                Err(session) => unreadable.push(session),
            }
            Ok::<(), CollectError>(())
        })?;
        // One that has just been withdrawn must not be named. For the others, opening them in full
        // finds out what is wrong.
        for session in unreadable.iter().filter(|session| session.exists()) {
            if let Some(stored) = member::open(session, &mut outcome) {
                index.add(RosterEntry::of(stored));
            }
        }

        let mut collection = index.select(selection.include, outcome);
        collection.sort();
        let everybody = collection
            .members
            .iter_mut()
            .chain(&mut collection.excluded);
        let renamed = renaming::rename_groups(everybody.collect());
        collection.outcome.notes.extend(renamed);
        collection.leave_out_shared_ids();
        collection.choose_among_repeats();
        let notes = notes::on_members(&collection.members);
        collection.outcome.notes.extend(notes);
        if collection.members.is_empty() {
            return Err(CollectError::NoSessionsToUse {
                folder: selection.folder.clone(),
                outcome: collection.outcome,
            });
        }
        if let Some(request) = &selection.deidentify {
            collection.deidentify(request)?;
            outputs::remember(&selection.folder, &request.key);
        }
        Ok(collection)
    }

    fn sort(&mut self) {
        for members in [&mut self.members, &mut self.excluded] {
            members.sort_by(|one, other| one.sort_key().cmp(&other.sort_key()));
        }
    }

    fn leave_out_shared_ids(&mut self) {
        let mut doubtful = BTreeSet::new();
        for person in self
            .members
            .chunk_by(|one, next| one.person() == next.person())
        {
            for visit in person.chunk_by(Member::is_same_visit) {
                let [first, _, ..] = visit else { continue };
                let claims = Vec::from_iter(visit.iter().map(|member| &member.claim));
                let check =
                    shared_ids::check_one_person(&first.participant, first.visit, &claims, false);
                if let Err(shared) = check {
                    self.outcome.faults.push(SessionFault::SharedId(shared));
                    // Nothing says which of them the other visits belong to.
                    doubtful.extend(person.iter().map(|member| member.claim.session_id));
                }
            }
        }
        let members = self.members.iter();
        let claims =
            Vec::from_iter(members.map(|member| (member.person(), member.visit, &member.claim)));
        for session in shared_ids::left_behind(&claims) {
            doubtful.insert(session.session_id);
            self.outcome.faults.push(SessionFault::LeftBehind(session));
        }
        let is_doubtful = |member: &mut Member| doubtful.contains(&member.claim.session_id);
        self.with_shared_ids = self.members.extract_if(.., is_doubtful).collect();
    }

    /// Every output goes by this choice of the one session that stands for a visit.
    fn choose_among_repeats(&mut self) {
        let visits = self.members.chunk_by_mut(Member::is_same_visit);
        for visit in visits.filter(|sessions| sessions.len() > 1) {
            let chosen = (0..visit.len()).min_by_key(|&place| visit[place].rank_in_visit());
            for (place, member) in visit.iter_mut().enumerate() {
                member.is_superseded = Some(place) != chosen;
            }
        }
    }

    fn withdrawn(&self) -> Withdrawn {
        Withdrawn::read(self.study_folders.iter().map(PathBuf::as_path))
    }

    /// Refuses if anybody in the data set has withdrawn since it was gathered.
    ///
    /// A withdrawal leaves its marks before it looks for outputs. So an output that passes this
    /// once it is in place either lacks the person, or is found by their withdrawal.
    pub fn check_nobody_withdrew(&self) -> Result<(), CollectError> {
        let withdrawn = self.withdrawn();
        let mut all = [&self.members, &self.excluded, &self.with_shared_ids]
            .into_iter()
            .flatten();
        if all.any(|member| withdrawn.has_session(member.claim.session_id)) {
            return Err(CollectError::WithdrawnMeanwhile);
        }
        Ok(())
    }

    /// Rebuilds each session from its log and has it `prepare`d, on every core. `take` gets the
    /// results in the members' order.
    pub fn each<'a, Prepared: Send, E>(
        &'a self,
        progress: Progress,
        prepare: impl Fn(&'a Member, Scores) -> Prepared + Sync,
        mut take: impl FnMut(Prepared) -> Result<(), E>,
    ) -> Result<CollectionOutcome, E> {
        let read = |member: &'a Member| {
            let mut outcome = CollectionOutcome::default();
            let scores = member.scores(&self.layout, &mut outcome);
            (scores.map(|scores| prepare(member, scores)), outcome)
        };
        let mut outcome = self.outcome.clone();
        let mut done = 0;
        parallel::in_order(&self.members, read, |(prepared, own_outcome)| {
            outcome.notes.extend(own_outcome.notes);
            outcome.faults.extend(own_outcome.faults);
            if let Some(prepared) = prepared {
                outcome.sessions += 1;
                take(prepared)?;
            }
            done += 1;
            progress(done, self.members.len());
            Ok(())
        })?;
        Ok(outcome)
    }
}
