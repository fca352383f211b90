//! Lists the sessions that were found, merges their copies, and selects those that go into the data
//! set.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use uuid::Uuid;

use super::member::Member;
use super::outcome::{DataSetOutcome, Note};
use super::{DataSet, Include};
use crate::data::folder::entry::RosterEntry;
use crate::data::roster::withdrawn::Withdrawn;
use crate::engine::measure::Layout;
use crate::engine::session::event::{Header, Origin};

/// What is known about the sessions from their first events alone.
#[derive(Default)]
pub struct Index {
    members: BTreeMap<Uuid, Member>,
    /// The designs are kept separately for each kind of session, so that sessions which are left
    /// out add no columns and cause no notes.
    designs: BTreeMap<Kind, Designs>,
}

/// The properties of a session that decide whether it is included.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    origin: Origin,
    is_excluded: bool,
}

/// What the session files of some sessions have in them, taken together.
#[derive(Default)]
struct Designs {
    layout: Layout,
    /// The hashes of each study's session files.
    versions: BTreeMap<String, BTreeSet<String>>,
    /// Pairs of a question and one of its choices, where the choice's code shows that it is not a
    /// point on the question's scale.
    off_the_scale: BTreeSet<(String, String)>,
}

impl Kind {
    fn of(member: &Member) -> Kind {
        Kind {
            origin: member.origin,
            is_excluded: member.exclusion.is_some(),
        }
    }
}

impl Index {
    pub fn add(&mut self, entry: RosterEntry) {
        let layout = Layout::of(&entry.header);
        let version = entry.header.session_file_sha256.clone();
        let off_the_scale = choices_off_the_scale(&entry.header);
        let mut member = Member::of(entry);

        let designs = self.designs.entry(Kind::of(&member)).or_default();
        designs.layout.widen(&layout);
        designs.off_the_scale.extend(off_the_scale);
        let versions = designs.versions.entry(member.study.clone()).or_default();
        versions.extend(version);

        if let Some(earlier) = self.members.remove(&member.identity.session_id) {
            member = earlier.joined(member);
        }
        self.members.insert(member.identity.session_id, member);
    }

    /// Leaves out the sessions that are withdrawn or not asked for, and adds a note about them. The
    /// sessions of the result are not sorted yet.
    pub fn select(mut self, include: Include, mut outcome: DataSetOutcome) -> DataSet {
        let study_folders = self.study_folders();
        let withdrawn = Withdrawn::read(study_folders.iter().map(PathBuf::as_path));
        for (_, member) in self
            .members
            .extract_if(.., |&id, _| withdrawn.has_session(id))
        {
            let copies = member.identity.folders.into_iter();
            outcome.notes.extend(copies.map(Note::Withdrawn));
        }

        let count = |left_out: &[Member]| Some(left_out.len()).filter(|&count| count > 0);
        if !include.pilots {
            let pilots = self.leave_out(|kind| kind.origin == Origin::Pilot);
            outcome
                .notes
                .extend(count(&pilots).map(Note::PilotsLeftOut));
        }
        let mut origins = self.members.values().map(|member| member.origin);
        if !include.simulated && origins.any(|origin| origin != Origin::Simulated) {
            let simulated = self.leave_out(|kind| kind.origin == Origin::Simulated);
            outcome
                .notes
                .extend(count(&simulated).map(Note::SimulatedLeftOut));
        }
        let excluded = self.leave_out(|kind| kind.is_excluded && !include.excluded);
        outcome
            .notes
            .extend(count(&excluded).map(Note::ExcludedLeftOut));

        let designs = Designs::joined(self.designs.into_values());
        outcome.notes.extend(designs.notes());
        DataSet {
            members: self.members.into_values().collect(),
            excluded,
            with_shared_ids: vec![],
            study_folders,
            layout: designs.layout,
            outcome,
        }
    }

    fn study_folders(&self) -> BTreeSet<PathBuf> {
        let mut holders = BTreeSet::new();
        for member in self.members.values() {
            let parents = member
                .identity
                .folders
                .iter()
                .filter_map(|folder| folder.parent());
            holders.extend(parents.map(|parent| (parent, member.study.as_str())));
        }
        Withdrawn::folders_around(holders)
    }

    fn leave_out(&mut self, is_unwanted: impl Fn(Kind) -> bool) -> Vec<Member> {
        self.designs.retain(|&kind, _| !is_unwanted(kind));
        let unwanted = self
            .members
            .extract_if(.., |_, member| is_unwanted(Kind::of(member)));
        unwanted.map(|(_, member)| member).collect()
    }
}

impl Designs {
    fn joined(parts: impl Iterator<Item = Designs>) -> Designs {
        let mut all = Designs::default();
        for part in parts {
            all.layout.widen(&part.layout);
            all.off_the_scale.extend(part.off_the_scale);
            for (study, hashes) in part.versions {
                all.versions.entry(study).or_default().extend(hashes);
            }
        }
        all
    }

    fn notes(&self) -> impl Iterator<Item = Note> {
        let changed = self.versions.iter().filter(|(_, hashes)| hashes.len() > 1);
        let of_versions = changed.map(|(study, hashes)| Note::Versions {
            study: study.clone(),
            count: hashes.len(),
        });
        let of_codes = self.off_the_scale.iter().cloned();
        of_versions.chain(of_codes.map(|(question, choice)| Note::OffTheScale { question, choice }))
    }
}

fn choices_off_the_scale(header: &Header) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for question in header.questions.iter().chain(&header.trial_questions) {
        for index in question.form.off_the_scale() {
            let choice = question.form.options().get(index).cloned();
            found.extend(choice.map(|choice| (question.name.clone(), choice)));
        }
    }
    found
}
