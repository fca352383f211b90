//! The data that the larger events carry.

use serde::{Deserialize, Serialize};

use super::{
    Device, DisplayServer, Method, PageExit, PageKind, Reason, SoundCause, StampSource, Verdict,
};
use crate::base::time::Micros;
use crate::engine::tower::{Peg, State};

/// One visit to one page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageView {
    pub kind: PageKind,
    pub block: Option<String>,
    /// The trial that the page comes before, or interrupts.
    pub trial: Option<u32>,
    /// The page's position among the pages that are read together, from 1.
    pub page: usize,
    /// How long the page was shown, excluding pauses.
    pub shown_ms: Micros,
    pub exit: PageExit,
}

/// The answer to one question, with all its parts. In data format 1 it has only the name and the
/// value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub name: String,
    /// The answer to a question of one part. It is empty if the question was skipped, or has
    /// several parts.
    pub value: String,
    /// The answer to each item of the question, or to each choice of a `multiple` question.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_trial: Option<u32>,
    /// The trial that the question has interrupted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_trial: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiz_try: Option<u32>,
    /// Whether the interruption's time ran out before the question was answered. The answer is then
    /// empty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// The time from the question's appearance to the answer, excluding pauses.
    pub latency_ms: Option<Micros>,
}

/// The lifting of a piece from a peg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    pub disk: u8,
    pub from: Peg,
    pub source: Option<StampSource>,
}

/// One attempted move, whether legal or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub disk: Option<u8>,
    /// The peg where the attempt began. It can be `None` only in an imported session.
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    /// Why no piece moved. `None` for a legal move.
    pub reason: Option<Reason>,
    pub method: Option<Method>,
    pub source: Option<StampSource>,
    /// The board after the attempt.
    pub state: State,
}

/// The sound output's account of when a sound plays. The output may give it before that time or
/// after it, so the time of its own row says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundOnset {
    pub cause: SoundCause,
    /// The number of the `sound` event that asked for the sound.
    pub sound_seq: u64,
    /// When the sound begins, on the session's clock.
    pub onset_ms: Micros,
}

/// The window's size, and the display's scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub width: f32,
    pub height: f32,
    pub scale: f32,
}

/// The computer that a session runs on, as far as the operating system reports it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Computer {
    /// The operating system, with its version.
    pub system: Option<String>,
    pub display_server: Option<DisplayServer>,
    #[serde(flatten)]
    pub monitor: Monitor,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub browser: Option<Browser>,
}

/// The browser that a session runs in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Browser {
    /// The browser's name and major version, such as "Firefox 140".
    pub name: String,
    pub device: Device,
    /// The smallest difference between two readings of the browser's clock.
    pub clock_step_ms: Micros,
}

/// The monitor that shows the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Monitor {
    pub refresh_hz: Option<f64>,
    pub monitor_width_mm: Option<u32>,
    pub monitor_height_mm: Option<u32>,
    pub monitor_width_px: Option<u32>,
    pub monitor_height_px: Option<u32>,
}

/// The smallest and the largest size at which a trial's pieces are drawn, in the monitor's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceSizes {
    pub width_px: [u32; 2],
    pub height_px: [u32; 2],
}

/// How well the window kept up with drawing, from a session's start or resume until its next end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameStats {
    pub frames: u64,
    pub frame_median_ms: Option<Micros>,
    pub frame_max_ms: Option<Micros>,
    pub stalls: u64,
    pub longest_stall_ms: Option<Micros>,
}

impl Computer {
    /// Whether `other` has a different system, display server, monitor or kind of device. An
    /// unknown monitor is not a difference, and nothing differs from a computer of which nothing is
    /// known.
    pub fn differs_from(&self, other: &Computer) -> bool {
        let mut monitors = [self.monitor, other.monitor].into_iter();
        let are_monitors_known = monitors.all(|monitor| monitor != Monitor::default());
        let is_other_system = self.system != other.system
            || self.display_server != other.display_server
            || self.device() != other.device();
        let is_other_monitor = are_monitors_known && self.monitor != other.monitor;
        *self != Computer::default() && (is_other_system || is_other_monitor)
    }

    pub fn device(&self) -> Option<Device> {
        Some(self.browser.as_ref()?.device)
    }
}

impl Monitor {
    /// The size of one pixel. It is computed from the diagonal, because a rotated monitor swaps its
    /// width and height in pixels but not in millimetres, or the reverse.
    pub fn millimetres_per_pixel(&self) -> Option<f64> {
        let diagonal =
            |width: Option<u32>, height: Option<u32>| Some(f64::from(width?).hypot(height?.into()));
        let millimetres = diagonal(self.monitor_width_mm, self.monitor_height_mm)?;
        Some(millimetres / diagonal(self.monitor_width_px, self.monitor_height_px)?)
    }
}

impl Answer {
    /// The trial that the question followed or interrupted.
    pub fn trial(&self) -> Option<u32> {
        self.after_trial.or(self.in_trial)
    }

    /// The text that was given for each part of the question.
    pub fn given(&self) -> &[String] {
        if self.parts.is_empty() {
            std::slice::from_ref(&self.value)
        } else {
            &self.parts
        }
    }
}

impl Attempt {
    /// An attempt of which it is known only that the board stayed as it was.
    pub fn unplaced(state: State) -> Attempt {
        Attempt {
            disk: None,
            from: None,
            to: None,
            reason: Some(Reason::SamePeg),
            method: None,
            source: None,
            state,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.reason {
            None => Verdict::Legal,
            Some(reason) if reason.is_violation() => Verdict::Violation,
            Some(_) => Verdict::Cancelled,
        }
    }
}
