//! What the page asks the script to do.

use serde::Serialize;

use crate::engine::session::event::Status;
use crate::web::protocol::Medium;

/// The answer to one piece of news. The script carries the commands out in the order of these
/// fields, so a row is stored before its result is drawn.
#[derive(Default, Serialize)]
pub struct Commands {
    /// Entries of the browser's storage to set, or with no value to remove.
    pub store: Vec<(String, Option<String>)>,
    pub stop_speech: bool,
    pub play: Vec<Play>,
    /// The screen's HTML, if it has changed.
    pub html: Option<String>,
    /// The screen is another page, so nothing of the last is kept, such as how far it had scrolled.
    pub is_new_page: bool,
    /// The SVG of the board that is played on, if it has changed.
    pub stage: Option<String>,
    /// Words for a screen reader to say.
    pub announce: Option<String>,
    /// The control to give the browser's focus to.
    pub focus: Option<usize>,
    /// Scrolls to the element that is marked to be revealed.
    pub reveal: bool,
    /// Scrolls the page down by so many pixels.
    pub scroll: f32,
    /// Asks to be told once the end of the page is in view.
    pub awaits_end: bool,
    /// The key has had its job, so the browser must not give it another.
    pub is_used: bool,
    pub requests: Vec<Request>,
    pub load: Option<Vec<Medium>>,
    pub full_screen: bool,
    /// Parameters that a reload is to have. If they are empty, the page goes back to its link's own.
    pub link: Option<String>,
    pub download: Option<Download>,
    /// The session has ended in this way, and all its rows have been delivered.
    pub end_run: Option<Status>,
    /// An address to leave the page for.
    pub go_to: Option<String>,
    pub reload: bool,
    /// Some rows cannot be sent, so the browser should ask before it closes the page.
    pub is_stranded: bool,
    /// Asks for every position of the pointer, and for the regions of each frame.
    pub is_tracing: bool,
    pub wants_frame: bool,
    /// When the page needs a tick, on the browser's monotonic clock.
    pub wake_at: Option<f64>,
}

/// A sound to play at once. The script answers with its onset.
#[derive(Serialize)]
pub struct Play {
    pub id: usize,
    pub sha256: String,
    /// Speech replaces any that is playing.
    pub is_speech: bool,
}

/// A file for the browser to save.
#[derive(Serialize)]
pub struct Download {
    pub name: String,
    pub text: String,
}

/// A request to post to the server.
#[derive(Serialize)]
pub struct Request {
    pub id: u32,
    pub path: &'static str,
    pub body: String,
}
