//! What the script tells the page.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::engine::session::event::{Region, Window};

/// Some news, with its times. Each time is in milliseconds.
#[derive(Deserialize)]
pub struct Envelope {
    /// The browser's monotonic clock, as the news is passed on.
    pub now: f64,
    /// The browser's wall clock at the same moment. It runs on while the computer sleeps.
    pub date: f64,
    /// When the event happened, by its own stamp on the monotonic clock.
    pub stamp: Option<f64>,
    pub news: News,
}

/// Something that has happened in the browser. A `control` is the number that a control was painted
/// with.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum News {
    Open(Opening),
    /// All that the browser's storage holds, which another tab may have changed.
    Stored {
        entries: BTreeMap<String, String>,
    },
    StorageFailed,
    Resized(Window),
    Visible {
        is_visible: bool,
    },
    Focus {
        is_focused: bool,
    },
    Sound {
        is_running: bool,
    },
    /// The sound with this ID will leave the loudspeakers at this time on the monotonic clock.
    SoundOnset {
        id: usize,
        onset: f64,
    },
    Pointer(PointerNews),
    Key(KeyNews),
    Click {
        control: usize,
    },
    /// A control has been given the browser's own focus.
    Reach {
        control: usize,
    },
    /// A slider has been set to this share of the way along its line, in reading order.
    Slide {
        control: usize,
        share: f32,
    },
    /// The text field has a new text.
    Type {
        text: String,
    },
    /// The end of the page is in view.
    EndShown,
    /// The time that the page asked to be woken at has come.
    Tick,
    /// A frame is about to be drawn. While tracing, it comes with the x, y, width and height of each
    /// element that is marked as a region.
    Frame {
        #[serde(default)]
        regions: Vec<(Region, [f32; 4])>,
    },
    /// The answer to a request. It has no body if the server could not be reached.
    Reply {
        id: u32,
        body: Option<String>,
    },
    Loaded(Loading),
}

/// What is known as the page opens.
#[derive(Deserialize)]
pub struct Opening {
    /// The link's parameters, as they stand after its `?`.
    pub link: String,
    pub language: String,
    /// Random texts: one names this tab, and one is the browser's key if it has none yet.
    pub tab: String,
    pub spare_key: String,
    /// All that the browser's storage holds. It is `None` if the page may not store anything.
    pub entries: Option<BTreeMap<String, String>>,
    pub window: Window,
    pub is_visible: bool,
    pub user_agent: String,
    pub touch_points: u32,
    /// The size of the whole screen, in the window's pixels.
    pub screen: [f32; 2],
    pub clock_step: f64,
    /// This is `None` if a server has sent the page.
    pub packaging: Option<Packaging>,
}

/// What is known only in a package.
#[derive(Deserialize)]
pub struct Packaging {
    /// The JSON of the package's `Bundle`.
    pub bundle: String,
    /// Whether the researcher has started the run with JATOS's own Run button.
    pub is_test_run: bool,
    /// How many minutes the device's time zone is ahead of UTC.
    pub utc_offset: i32,
}

/// Something that the mouse, a finger or a pen has done.
#[derive(Deserialize)]
pub struct PointerNews {
    pub phase: Phase,
    /// The number of the finger or the pen. It is `None` for the mouse.
    pub finger: Option<u64>,
    pub x: f32,
    pub y: f32,
    pub is_on_control: bool,
}

/// What a pointer has done.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
    /// The mouse has left the window.
    Leave,
}

/// A press of a key, with the W3C's names for the key and its position.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct KeyNews {
    pub key: String,
    pub code: String,
    pub shift: bool,
    pub control_key: bool,
    pub alt: bool,
    pub meta: bool,
    pub is_repeat: bool,
    /// The control that has the browser's focus.
    pub control: Option<usize>,
    pub is_in_field: bool,
}

/// How the loading of some media has ended.
#[derive(Deserialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Loading {
    /// Each picture has an address, by its hash.
    Done {
        urls: BTreeMap<String, String>,
    },
    Unreachable,
    /// The browser cannot read one of the files.
    Undecodable,
}

impl News {
    /// Whether this can change nothing but the place of a piece that is being dragged.
    pub fn only_moves_pointer(&self) -> bool {
        matches!(self, News::Pointer(pointer) if matches!(pointer.phase, Phase::Move | Phase::Leave))
    }

    /// Whether the browser has changed the state of one of its controls by itself.
    pub fn changes_control(&self) -> bool {
        matches!(self, News::Click { .. } | News::Type { .. })
    }
}
