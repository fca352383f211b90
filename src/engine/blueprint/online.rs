//! How a study is run in a browser.

use serde::{Deserialize, Serialize};

use crate::engine::session::event::Device;

/// The parameter of the link that names the visit.
pub const VISIT_PARAMETER: &str = "visit";

/// The parameter of the link that names the group, in a study whose experimenter chooses it.
pub const GROUP_PARAMETER: &str = "group";

/// The parameter of the link that holds the code with which a session moves to another browser.
pub const RELEASE_PARAMETER: &str = "release";

/// The greatest length of the value of a parameter that is recorded.
pub const MAX_RECORDED_LENGTH: usize = 200;

pub const DEFAULT_MAX_PARTICIPANTS: u32 = 20_000;

/// The table `[online]` of a session file. The help of the keys in `study/sections/online.rs`
/// explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Online {
    pub id_from: String,
    pub ask_id: bool,
    pub record: Vec<String>,
    pub completion_code: Option<String>,
    pub completed_url: Option<String>,
    pub declined_url: Option<String>,
    pub devices: Option<Vec<Device>>,
    pub least_window: Option<[u32; 2]>,
    pub full_screen: bool,
    pub max_participants: u32,
}
