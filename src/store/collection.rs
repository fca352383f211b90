//! Many sessions as one data set: each once, in order, and one at a time in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::{Entry, Stored, find_sessions};
use crate::english::counted;
use crate::error::{Error, Result};
use crate::measure::{Layout, Scores};
use crate::session::event::Origin;
use crate::time::Timestamp;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Include {
    pub pilots: bool,
    /// Simulated sessions need this only where there are real ones beside them.
    pub simulated: bool,
}

/// What the analyst should know about a data set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remarks {
    pub sessions: usize,
    pub notes: Vec<String>,
    /// Sessions that could not be used.
    pub faults: Vec<String>,
}

pub struct Collection {
    pub members: Vec<Member>,
    pub layout: Layout,
    remarks: Remarks,
}

pub struct Member {
    pub study: String,
    pub participant: String,
    pub visit: u32,
    pub origin: Origin,
    started: Timestamp,
    copies: Vec<PathBuf>,
}

impl Collection {
    pub fn gather(folder: &Path, include: Include) -> Result<Collection> {
        let (mut remarks, mut by_id) = (Remarks::default(), BTreeMap::<Uuid, Member>::new());
        // Kept by origin, so that sessions which are left out add no columns and raise no notes.
        let mut extras = BTreeMap::<Origin, (Layout, BTreeSet<_>)>::new();
        let mut groups = Spellings::new();
        for folder in find_sessions(folder)? {
            let Some(Entry {
                folder,
                header,
                started,
            }) = Entry::peek(&folder)
            else {
                remarks.open(&folder);
                continue;
            };
            groups
                .entry((header.study.clone(), header.group.to_lowercase()))
                .or_default()
                .insert(header.group);
            let (layout, versions) = extras.entry(header.origin).or_default();
            layout.widen(&header.questions);
            versions.extend(
                header
                    .session_file_sha256
                    .map(|hash| (header.study.clone(), hash)),
            );
            let (study, participant, visit, origin) = (
                header.study,
                header.participant_id,
                header.visit,
                header.origin,
            );
            let member = Member {
                study,
                participant,
                visit,
                origin,
                started,
                copies: Vec::with_capacity(1),
            };
            by_id
                .entry(header.session_id)
                .or_insert(member)
                .copies
                .push(folder);
        }
        let mut members: Vec<Member> = by_id.into_values().collect();
        members
            .sort_unstable_by(|a, b| (a.visit_key(), a.started).cmp(&(b.visit_key(), b.started)));
        let mut leave_out = |members: &mut Vec<Member>, origin: Origin, flag: &str| {
            let count = members
                .extract_if(.., |member| member.origin == origin)
                .count();
            remarks.notes.extend((count > 0).then(|| {
                format!(
                    "left out {} ({flag} adds them)",
                    counted(count, &format!("{origin} session"))
                )
            }));
            extras.remove(&origin);
        };
        if !include.pilots {
            leave_out(&mut members, Origin::Pilot, "--include-pilots");
        }
        if !include.simulated
            && members
                .iter()
                .any(|member| member.origin != Origin::Simulated)
        {
            leave_out(&mut members, Origin::Simulated, "--include-simulated");
        }
        let (mut layout, mut versions) = (Layout::default(), BTreeSet::new());
        for (own_layout, own_versions) in extras.into_values() {
            layout.widen(own_layout.questions());
            versions.extend(own_versions);
        }
        remarks
            .notes
            .extend(oddities(&members, &Vec::from_iter(versions)));
        remarks.notes.extend(twin_groups(&groups));
        if members.is_empty() {
            let why = remarks
                .faults
                .iter()
                .chain(&remarks.notes)
                .map(|remark| format!("\n{remark}"));
            return Err(Error::Input(format!(
                "there are no sessions to use in {}{}",
                folder.display(),
                String::from_iter(why)
            )));
        }
        Ok(Collection {
            members,
            layout,
            remarks,
        })
    }

    /// Rebuilds each session from its log. `progress` is told how many are done, and of how many.
    pub fn each(
        &self,
        progress: &dyn Fn(usize, usize),
        mut take: impl FnMut(Scores) -> Result<()>,
    ) -> Result<Remarks> {
        let mut remarks = self.remarks.clone();
        for (done, member) in self.members.iter().enumerate() {
            if let Some(stored) = remarks.longest_copy(member) {
                remarks.notes.extend(
                    stored
                        .warnings
                        .iter()
                        .map(|warning| format!("{}: {warning}", stored.folder.display())),
                );
                remarks.sessions += 1;
                take(stored.scores)?;
            }
            progress(done + 1, self.members.len());
        }
        Ok(remarks)
    }
}

impl Member {
    fn visit_key(&self) -> (&str, &str, Origin, u32) {
        (
            &self.study,
            &self.participant,
            self.origin.cohort(),
            self.visit,
        )
    }
}

impl Remarks {
    pub fn summary(&self, out: &Path) -> String {
        format!(
            "wrote {} to {}",
            counted(self.sessions, "session"),
            out.display()
        )
    }

    fn open(&mut self, folder: &Path) -> Option<Stored> {
        let stored = Stored::open(folder)
            .map_err(|cause| self.faults.push(cause.to_string()))
            .ok()?;
        self.notes.extend(
            stored
                .is_none()
                .then(|| format!("{}: {}", folder.display(), Stored::EMPTY)),
        );
        stored
    }

    fn longest_copy(&mut self, member: &Member) -> Option<Stored> {
        let mut copies: Vec<Stored> = member
            .copies
            .iter()
            .filter_map(|folder| self.open(folder))
            .collect();
        copies.sort_by_key(|copy| copy.records.len());
        let longest = copies.pop()?;
        for copy in &copies {
            let (this, other) = (longest.folder.display(), copy.folder.display());
            if !longest.records.starts_with(&copy.records) {
                self.faults.push(format!(
                    "{this} and {other} conflict: they are one session, with logs that differ. Move one away"
                ));
                return None;
            }
            self.notes
                .push(format!("{other} is a copy of {this}, and counts once"));
        }
        Some(longest)
    }
}

/// For each study and each group's name in lower case, the ways in which it was written.
type Spellings = BTreeMap<(String, String), BTreeSet<String>>;

fn twin_groups(groups: &Spellings) -> Vec<String> {
    let mut notes = Vec::new();
    for ((study, _), spellings) in groups {
        for (one, other) in spellings.iter().zip(spellings.iter().skip(1)) {
            notes.push(format!(
                "{study} has both `{one}` and `{other}`, which count as two groups"
            ));
        }
    }
    notes
}

fn oddities(members: &[Member], versions: &[(String, String)]) -> Vec<String> {
    let changed = versions.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1).map(|same| {
        format!(
            "{} was run from {} different versions of its session file: see session_file_sha256",
            same[0].0,
            same.len()
        )
    });
    let repeated = members
        .chunk_by(|a, b| a.visit_key() == b.visit_key())
        .filter(|same| same.len() > 1)
        .map(|same| {
            format!(
                "{} has {} sessions for visit {} of {}",
                same[0].participant,
                same.len(),
                same[0].visit,
                same[0].study
            )
        });
    let simulated = members
        .iter()
        .filter(|member| member.origin == Origin::Simulated)
        .count();
    let studies = members.chunk_by(|a, b| a.study == b.study).count();
    let pooled = (studies > 1).then(|| {
        format!("this joins {studies} studies, whose IDs may overlap: see the column `study`")
    });
    changed
        .chain(repeated)
        .chain(pooled)
        .chain(
            (simulated > 0)
                .then(|| format!("this includes {}", counted(simulated, "simulated session"))),
        )
        .collect()
}
