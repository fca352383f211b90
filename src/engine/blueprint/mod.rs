//! A blueprint: all of a study that is needed to give a participant a group and draw their plan. A
//! package carries it into the browser, where there is no session file and no server.

mod assign;
mod block;
pub mod draw;
pub mod generator;
mod group;
mod id;
mod id_pattern;
pub mod online;

use serde::{Deserialize, Serialize};

pub use assign::{Assignment, Past};
pub use block::StudyBlock;
pub use draw::OutOfProblems;
pub use group::{Forms, Group};
pub use id::{IdError, participant_id};
pub use id_pattern::IdPattern;
use online::Online;

use crate::base::keyword::keyword_enum;
use crate::engine::plan::{Pages, Question, Setup};

/// The seed of the generated problems that all participants share, if the session file has no
/// `seed`.
pub const DEFAULT_SEED: u64 = 0;

/// What a study gives each of its groups, with no file attached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blueprint {
    pub study: String,
    pub seed: Option<u64>,
    pub consent: Option<Pages>,
    pub consent_items: Vec<String>,
    pub consent_once: bool,
    pub debrief: Pages,
    /// How many visits are planned. `None` means that the session file does not mention visits.
    pub visits: Option<u32>,
    pub assign: Assign,
    pub balance: Balance,
    pub id_pattern: Option<IdPattern>,
    pub fields: Vec<Question>,
    pub groups: Vec<Group>,
    pub block_order: BlockOrder,
    pub setup: Setup,
    pub online: Online,
}

keyword_enum! {
    /// How a participant's blocks are ordered.
    BlockOrder { Fixed, Random, Latin }
}

keyword_enum! {
    /// Who decides a new participant's group.
    Assign { Balanced, Experimenter }
}

keyword_enum! {
    /// Which participants count when groups and Latin squares are balanced: all who started, or
    /// only those who completed the study.
    Balance { Started, Completed }
}

impl Blueprint {
    /// Names each part of the study that needs equipment which a browser cannot reach, or an experimenter.
    pub fn parts_for_the_lab(&self) -> Vec<&'static str> {
        let markers = &self.setup.markers;
        let parts = [
            (markers.serial.is_some(), "markers on a serial port"),
            (markers.lsl.is_some(), "markers in an LSL stream"),
            (markers.photodiode.is_some(), "the patch for a photodiode"),
            (markers.scanner_key.is_some(), "the pulses of a scanner"),
            (
                self.fields
                    .iter()
                    .any(|field| !field.asked_of.is_participant()),
                "questions for the experimenter",
            ),
        ];
        let used = parts.into_iter().filter(|&(is_used, _)| is_used);
        used.map(|(_, part)| part).collect()
    }

    /// Whether a new participant's group has to be named.
    pub fn needs_group_named(&self) -> bool {
        self.assign == Assign::Experimenter && self.groups.len() > 1
    }

    /// Finds the group that has this name, or that had it earlier.
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.goes_by(name))
    }

    /// The present name of the group that a session was stored under. If the study no longer has
    /// that group, the stored name is returned.
    pub fn present_name<'a>(&'a self, stored: &'a str) -> &'a str {
        self.group(stored).map_or(stored, |group| &group.name)
    }
}
