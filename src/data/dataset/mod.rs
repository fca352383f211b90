//! Joins many stored sessions into one data set, for an export or a report. Each session appears
//! once and in a fixed order, and only a few are in memory at a time.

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
use error::DataSetError;
use index::Index;
use key::KeyError;
use member::Member;
use outcome::{DataSetOutcome, SessionFault};

/// Which sessions go into a data set, and whether the data set is de-identified.
#[derive(Clone, Debug)]
pub struct Selection {
    /// A session folder, or any folder above some.
    pub folder: PathBuf,
    pub include: Include,
    pub deidentify: Option<Deidentify>,
}

/// Which sessions to include in addition to those of real participants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Include {
    pub pilots: bool,
    /// Whether to include simulated sessions beside real ones. If a folder has only simulated
    /// sessions, they are always included.
    pub simulated: bool,
    pub excluded: bool,
}

/// The sessions of a data set. Only the first event of each has been read so far.
pub struct DataSet {
    /// The sessions to use, sorted by study, participant and visit.
    pub members: Vec<Member>,
    /// The sessions that are left out only because the researcher has excluded them.
    pub excluded: Vec<Member>,
    /// The sessions that are left out because their participant ID may have been given to several
    /// people.
    pub with_shared_ids: Vec<Member>,
    /// Every folder in which a withdrawal of one of these sessions could be recorded.
    study_folders: BTreeSet<PathBuf>,
    /// The columns of the data set, which cover the questions of every session in it.
    pub layout: Layout,
    /// The notes and faults so far, before any whole log has been read.
    pub outcome: DataSetOutcome,
}

/// A callback that is given the number of sessions done so far, and the total number.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

impl Selection {
    /// Fails if the key would be written inside the output or in its place, where it would be
    /// shared along with the data.
    pub fn check_key_is_outside(&self, out: &Path) -> Result<(), DataSetError> {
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

impl DataSet {
    pub fn gather(selection: &Selection) -> Result<DataSet, DataSetError> {
        let mut outcome = DataSetOutcome::default();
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
            Ok::<(), DataSetError>(())
        })?;
        // A folder that has vanished meanwhile was probably withdrawn, and must not be named in a
        // message. Every other unreadable folder is opened in full, to find out what is wrong with
        // it.
        for session in unreadable.iter().filter(|session| session.exists()) {
            if let Some(stored) = member::open(session, &mut outcome) {
                index.add(RosterEntry::of(stored));
            }
        }

        let mut data_set = index.select(selection.include, outcome);
        data_set.sort();
        let everybody = data_set.members.iter_mut().chain(&mut data_set.excluded);
        let renamed = renaming::rename_groups(everybody.collect());
        data_set.outcome.notes.extend(renamed);
        data_set.leave_out_shared_ids();
        data_set.choose_among_repeats();
        let notes = notes::on_members(&data_set.members);
        data_set.outcome.notes.extend(notes);
        if data_set.members.is_empty() {
            return Err(DataSetError::NoSessionsToUse {
                folder: selection.folder.clone(),
                outcome: data_set.outcome,
            });
        }
        if let Some(request) = &selection.deidentify {
            data_set.deidentify(request)?;
            outputs::remember(&selection.folder, &request.key);
        }
        Ok(data_set)
    }

    fn sort(&mut self) {
        for members in [&mut self.members, &mut self.excluded] {
            members.sort_by(|one, other| one.sort_key().cmp(&other.sort_key()));
        }
    }

    fn leave_out_shared_ids(&mut self) {
        let mut uncertain = BTreeSet::new();
        for person in self
            .members
            .chunk_by(|one, next| one.person() == next.person())
        {
            for visit in person.chunk_by(Member::is_same_visit) {
                let [first, _, ..] = visit else { continue };
                let identities = Vec::from_iter(visit.iter().map(|member| &member.identity));
                let check = shared_ids::check_one_person(
                    &first.participant,
                    first.visit,
                    &identities,
                    false,
                );
                if let Err(shared) = check {
                    self.outcome.faults.push(SessionFault::SharedId(shared));
                    // The person's other visits are left out too, because nothing says which of the
                    // people they belong to.
                    uncertain.extend(person.iter().map(|member| member.identity.session_id));
                }
            }
        }
        let members = self.members.iter();
        let identities =
            Vec::from_iter(members.map(|member| (member.person(), member.visit, &member.identity)));
        for session in shared_ids::missed_corrections(&identities) {
            uncertain.insert(session.session_id);
            self.outcome
                .faults
                .push(SessionFault::MissedCorrection(session));
        }
        let is_uncertain = |member: &mut Member| uncertain.contains(&member.identity.session_id);
        self.with_shared_ids = self.members.extract_if(.., is_uncertain).collect();
    }

    /// Chooses the one session that represents each repeated visit, and marks the others as
    /// superseded. Every export and report uses this same choice.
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

    /// Fails if anybody in the data set has withdrawn since it was gathered. Call this once the
    /// output is in place.
    ///
    /// A withdrawal is recorded before it searches for outputs. So an output that passes this check
    /// either lacks the person, or will be found by their withdrawal.
    pub fn check_nobody_withdrew(&self) -> Result<(), DataSetError> {
        let withdrawn = self.withdrawn();
        let mut all = [&self.members, &self.excluded, &self.with_shared_ids]
            .into_iter()
            .flatten();
        if all.any(|member| withdrawn.has_session(member.identity.session_id)) {
            return Err(DataSetError::WithdrawnMeanwhile);
        }
        Ok(())
    }

    /// Scores each session from its log and passes it to `prepare`, in parallel. `take` receives
    /// the results in the order of `members`.
    pub fn each<'a, Prepared: Send, E>(
        &'a self,
        progress: Progress,
        prepare: impl Fn(&'a Member, Scores) -> Prepared + Sync,
        mut take: impl FnMut(Prepared) -> Result<(), E>,
    ) -> Result<DataSetOutcome, E> {
        let read = |member: &'a Member| {
            let mut outcome = DataSetOutcome::default();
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
