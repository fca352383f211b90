//! The first event of a log, which says whose session it is.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{DATA_FORMAT, Delivery, Origin};
use crate::engine::plan::{Feature, Plan, Question, SessionSeed};
use crate::engine::tower::Puzzle;

/// Who was run, in which study, and which columns their tables need. The log begins with this, so
/// that the tables can be computed from the log alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub program: String,
    pub session_id: Uuid,
    pub participant_id: String,
    pub study: String,
    pub visit: u32,
    pub group: String,
    pub origin: Origin,
    pub seed: u64,
    pub latin_row: Option<usize>,
    pub session_file_sha256: Option<String>,
    pub questions: Vec<Question>,
    #[serde(default)]
    pub trial_questions: Vec<Question>,
    /// The levels that each tag has in this session's trials.
    #[serde(default)]
    pub tags: BTreeMap<String, BTreeSet<String>>,
    #[serde(default)]
    pub has_own_pages: bool,
    #[serde(default)]
    pub has_probes: bool,
    /// The different minima of the session's counting trials.
    #[serde(default)]
    pub count_minima: BTreeSet<u32>,
    /// The puzzles of the session's trials. This is empty in data format 1, which has only Hanoi.
    #[serde(default)]
    pub puzzles: BTreeSet<Puzzle>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub experimenter: Option<String>,
    /// Whether the seed was drawn for this session alone, from so many that nobody could try them
    /// all.
    #[serde(default)]
    pub has_secret_seed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub station: Option<String>,
    /// The first session of the same participant and visit, if this session was knowingly started
    /// as a repeat of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Uuid>,
    /// How many withdrawn sessions may have had this ID when the participant was first run. In a
    /// de-identified data set, this gives the participant a different code from any earlier holder
    /// of the ID.
    #[serde(default)]
    pub withdrawn_before: usize,
    /// Whether this is the built-in session for free play, which belongs to no researcher's study.
    #[serde(default)]
    pub is_free_play: bool,
    /// Each group in the session file, with that group's earlier names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, Vec<String>>,
    /// How the session reached its participant. `None` means in the program's window, if the
    /// session was not imported or simulated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
    /// The value of each of the link's parameters that the study records.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub link: BTreeMap<String, String>,
    /// Whether the group and the row of the Latin square were drawn with no regard to how many
    /// people they had, because a package had no counts to go by.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assigned_at_random: bool,
    /// How the IDs begin at the packaged station that ran the session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id_prefix: Option<String>,
    /// The features that the study uses, in any of its groups and visits. They are not known before
    /// data format 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub features: Option<BTreeSet<Feature>>,
    /// Whether the experimenter named the group, so that the program did not assign it. That is not
    /// known before data format 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_group_named: bool,
    /// The other groups that would have got the same session, and so to which this one may be moved.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub groups_alike: BTreeSet<String>,
}

/// Identifies a person. An ID belongs to one person only within a study and a cohort (real, pilot
/// or simulated).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PersonId<'a> {
    pub study: &'a str,
    pub id: &'a str,
    pub cohort: Origin,
}

impl Header {
    /// The header of a first visit that has no study, group or plan yet.
    pub fn new(session_id: Uuid, participant_id: String, origin: Origin) -> Header {
        Header {
            format: DATA_FORMAT,
            program: crate::VERSION.into(),
            session_id,
            participant_id,
            study: String::new(),
            visit: 1,
            group: String::new(),
            origin,
            seed: 0,
            latin_row: None,
            session_file_sha256: None,
            questions: vec![],
            trial_questions: vec![],
            tags: BTreeMap::new(),
            has_own_pages: false,
            has_probes: false,
            count_minima: BTreeSet::new(),
            puzzles: BTreeSet::new(),
            experimenter: None,
            has_secret_seed: false,
            station: None,
            repeats: None,
            withdrawn_before: 0,
            is_free_play: false,
            groups: BTreeMap::new(),
            delivery: None,
            link: BTreeMap::new(),
            assigned_at_random: false,
            id_prefix: None,
            features: None,
            was_group_named: false,
            groups_alike: BTreeSet::new(),
        }
    }

    /// Notes what the tables need to know about the session's plan.
    pub fn describe(&mut self, plan: &Plan) {
        self.questions = plan.questions().cloned().collect();
        self.trial_questions = plan.trial_questions();
        self.tags = plan.tags();
        self.has_own_pages = plan.has_own_pages();
        self.has_probes = plan.has_probes();
        self.count_minima = plan.count_minima();
        self.puzzles = plan.puzzles();
    }

    /// The header as the session's browser is given it. It does not name the participant's group, nor
    /// tell anything else about the study that the page can do without.
    pub fn blinded(&self) -> Header {
        let is_pilot = self.origin == Origin::Pilot;
        Header {
            study: String::new(),
            group: if is_pilot {
                self.group.clone()
            } else {
                String::new()
            },
            groups: BTreeMap::new(),
            latin_row: None,
            session_file_sha256: None,
            experimenter: None,
            station: None,
            repeats: None,
            id_prefix: None,
            withdrawn_before: 0,
            features: None,
            was_group_named: false,
            groups_alike: BTreeSet::new(),
            ..self.clone()
        }
    }

    pub fn person(&self) -> PersonId<'_> {
        PersonId {
            study: &self.study,
            id: &self.participant_id,
            cohort: self.origin.cohort(),
        }
    }

    /// Whether this is a real participant in a study, who must not be shown anything that is meant
    /// for the researcher.
    pub fn is_blinded(&self) -> bool {
        self.origin == Origin::Participant && !self.is_free_play
    }

    /// Names the session for the researcher, as in "P1, visit 2".
    pub fn title(&self) -> String {
        format!("{}, visit {}", self.participant_id, self.visit)
    }

    /// How the session reached its participant. It is `None` for an import and for a simulation.
    pub fn delivered_by(&self) -> Option<Delivery> {
        self.origin
            .is_played()
            .then(|| self.delivery.unwrap_or(Delivery::Desktop))
    }

    pub fn session_seed(&self) -> SessionSeed<'_> {
        SessionSeed {
            seed: self.seed,
            participant: &self.participant_id,
            visit: self.visit,
        }
    }
}
