//! What the page and the server tell each other. Each request is a POST of JSON, and may be repeated
//! without harm. In a package the page answers its own requests, from a [`Bundle`].

mod answers;
mod bundle;
mod link;

pub use answers::made_up_id;
pub use bundle::Bundle;
pub use link::Link;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::base::time::Timestamp;
use crate::engine::plan::Plan;
use crate::engine::session::event::{Device, Header, Origin, Status};

/// The path of the request that asks what a link leads to. It takes a [`Visitor`], stores nothing,
/// and is answered with a [`Greeting`].
pub const HELLO: &str = "hello";

/// The path of the request that starts or continues a session. It takes a [`Visitor`], and is
/// answered with an [`Arrival`].
pub const ENROL: &str = "enrol";

/// The path of the request that delivers rows. It takes a [`Batch`], and is answered with a
/// [`Receipt`].
pub const ROWS: &str = "rows";

/// Somebody who has opened a link.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Visitor {
    /// The link's parameters, as they stand after its `?`.
    pub link: String,
    /// An ID that has been typed, which takes the place of the link's.
    pub typed_id: Option<String>,
    /// The random text by which this browser is known.
    pub key: String,
    /// Whether the browser had no key stored, and has just drawn this one.
    pub is_key_new: bool,
}

/// The server's answer to a visitor who has not yet asked to start.
#[derive(Debug, Serialize, Deserialize)]
pub struct Greeting {
    pub lobby: Lobby,
    pub arrival: Arrival,
    /// The key to use from now on. It differs from the visitor's if a cookie has kept an older one.
    pub key: String,
    /// The link to use from now on, which holds any ID that was typed.
    pub link: String,
}

/// All that anybody may see of a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lobby {
    /// A plan that has only the study's setup and its consent pages.
    pub plan: Plan,
    pub media: Vec<Medium>,
    pub origin: Origin,
    pub devices: Vec<Device>,
    pub least_window: Option<[u32; 2]>,
    pub full_screen: bool,
    /// Only free play has the demo, because it would show a study's participants the solution.
    pub has_demo: bool,
}

/// What a link leads to.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    /// The link has no ID.
    NeedsId,
    New(Box<Newcomer>),
    /// This browser has a session that it can continue.
    Unfinished,
    Admitted(Box<Admission>),
    Ended(Farewell),
    Refused(Refusal),
}

/// Somebody who may start a session, and about whom nothing has been stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Newcomer {
    /// A header with the participant's ID, which the consent pages may quote.
    pub header: Header,
    /// Whether the server has made the ID up, so that it means nothing to the participant.
    pub is_id_made_up: bool,
    /// They have agreed at an earlier visit, and the study does not ask again.
    pub has_consented: bool,
    pub declined_url: Option<String>,
}

/// All that the page needs in order to run a session.
#[derive(Debug, Serialize, Deserialize)]
pub struct Admission {
    pub header: Header,
    pub plan: Plan,
    /// The participant's ID, after any correction.
    pub id: String,
    /// The rows that the server has, without the log's header.
    pub rows: String,
    pub media: Vec<Medium>,
    /// The server's time, from which the page's timestamps count on.
    pub now: Timestamp,
}

/// Why a visitor cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// The text is no ID, or does not fit the study's pattern.
    UnfitId,
    /// The ID is another browser's, or this visit is not due. The answer is the same for each
    /// cause, so that it tells a stranger nothing of the ID's sessions.
    Unavailable,
    Full,
    /// The study cannot give this participant a session, and the researcher has been told why.
    Fault,
}

/// What a participant is shown once the whole of their session is on the server's disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Farewell {
    pub session: Uuid,
    pub status: Status,
    pub code: Option<String>,
    pub return_url: Option<String>,
    /// The link that starts another session of free play.
    pub again_url: Option<String>,
}

/// A picture, a sound or a font.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Medium {
    /// The name that the plan knows the file by.
    pub name: String,
    /// The file is fetched from `media/` and this hash, which only its own plans tell.
    pub sha256: String,
    #[serde(flatten)]
    pub kind: MediumKind,
}

/// What kind of file a [`Medium`] is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MediumKind {
    Picture { media_type: String, size: [f32; 2] },
    Sound,
    Font,
}

/// Some rows of a session's log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    pub session: Uuid,
    pub key: String,
    pub rows: String,
}

/// The server's answer to a [`Batch`]. Any other answer means that the rows must be sent again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Receipt {
    /// The rows are on the disk. There is a farewell if the log has ended.
    Stored {
        farewell: Option<Farewell>,
    },
    /// The log has only so many rows, and the rest must be sent first.
    Missing {
        stored: u64,
    },
    /// The log has gone on differently in another tab.
    Forked,
    /// The session has gone on in another browser or in the lab. The rows are on the disk, beside
    /// the log.
    Stray,
    /// The session belongs to another browser.
    NotYours,
    Withdrawn,
    /// The server has no such session. It may have been started with another data folder.
    Unknown,
    /// The rows break the rules or the plan, for this reason.
    Refused(String),
}

/// The name of the [`Medium`] that holds a built-in tone. No file can have such a name.
pub fn tone_name(tone: crate::player::Tone) -> String {
    format!("\n{tone}")
}
