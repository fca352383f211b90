//! What a log says about the equipment: the computer, its monitor and the window.

use serde::{Deserialize, Serialize};

use super::{Device, DisplayServer};
use crate::base::time::Micros;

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

impl FrameStats {
    /// Combines the frame statistics from before and after a resume. The counts add up, and each time
    /// is the worse of the two.
    pub fn combined(self, other: FrameStats) -> FrameStats {
        FrameStats {
            frames: self.frames.saturating_add(other.frames),
            frame_median_ms: self.frame_median_ms.max(other.frame_median_ms),
            frame_max_ms: self.frame_max_ms.max(other.frame_max_ms),
            stalls: self.stalls.saturating_add(other.stalls),
            longest_stall_ms: self.longest_stall_ms.max(other.longest_stall_ms),
        }
    }
}
