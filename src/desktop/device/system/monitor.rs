//! Which monitor shows the window, and what is known of it.

use crate::engine::session::event::Monitor;

/// With display scaling, rounding can make a full-screen window's size differ from its monitor's by
/// up to this many pixels.
const SIZE_TOLERANCE: f32 = 4.0;

/// A full-screen window stays below a MacBook's notch, which takes up to this share of the height.
const NOTCH: f32 = if cfg!(target_os = "macos") { 0.05 } else { 0.0 };

/// Whether a window has all of a monitor that it can get.
pub fn fills(window: [f32; 2], monitor: [f32; 2]) -> bool {
    fills_below(NOTCH, window, monitor)
}

fn fills_below(notch: f32, window: [f32; 2], [width, height]: [f32; 2]) -> bool {
    let heights = (1.0 - notch) * height - SIZE_TOLERANCE..height + SIZE_TOLERANCE;
    (width - window[0]).abs() < SIZE_TOLERANCE && heights.contains(&window[1])
}

/// A monitor as the system lists it. What the system does not know is 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListedMonitor {
    pub pixels: [u32; 2],
    pub millimetres: [u32; 2],
    pub refresh_hz: f64,
}

impl ListedMonitor {
    fn is_filled_by(&self, window: [f32; 2]) -> bool {
        fills(window, self.pixels.map(|side| side as f32))
    }

    fn facts(&self) -> Monitor {
        let [width, height] = self.millimetres;
        let [width_px, height_px] = self.pixels;
        let to_hundredths = (self.refresh_hz * 100.0).round() / 100.0;
        Monitor {
            // Windows says 1 for "the hardware's default".
            refresh_hz: (to_hundredths > 1.0).then_some(to_hundredths),
            monitor_width_mm: (width > 0).then_some(width),
            monitor_height_mm: (height > 0).then_some(height),
            monitor_width_px: (width_px > 0).then_some(width_px),
            monitor_height_px: (height_px > 0).then_some(height_px),
        }
    }
}

/// Describes the monitor that shows the window. The candidates are the monitors that the window
/// fills, or all monitors if it fills none. If the candidates differ from each other, the
/// description is empty.
pub fn showing(window: [f32; 2], monitors: &[ListedMonitor]) -> Monitor {
    let fills_any = monitors.iter().any(|listed| listed.is_filled_by(window));
    let mut candidates = monitors
        .iter()
        .filter(|listed| !fills_any || listed.is_filled_by(window))
        .map(ListedMonitor::facts);
    let first = candidates.next().unwrap_or_default();
    if candidates.all(|other| other == first) {
        first
    } else {
        Monitor::default()
    }
}

/// Lists the monitors on Windows or macOS.
#[cfg(not(target_os = "linux"))]
pub fn list() -> super::SystemResult<Vec<ListedMonitor>> {
    let displays = display_info::DisplayInfo::all().map_err(|cause| cause.to_string())?;
    let listed = |display: display_info::DisplayInfo| {
        // macOS gives the size in points.
        let scale = if cfg!(windows) {
            1.0
        } else {
            display.scale_factor
        };
        ListedMonitor {
            pixels: [display.width, display.height].map(|side| (side as f32 * scale) as u32),
            millimetres: [display.width_mm, display.height_mm].map(i32::unsigned_abs),
            refresh_hz: display.frequency.into(),
        }
    };
    Ok(displays.into_iter().map(listed).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAPTOP: ListedMonitor = ListedMonitor {
        pixels: [1920, 1200],
        millimetres: [302, 189],
        refresh_hz: 59.9502,
    };
    const PROJECTOR: ListedMonitor = ListedMonitor {
        pixels: [1920, 1080],
        millimetres: [0, 0],
        refresh_hz: 120.0,
    };

    #[test]
    fn a_window_below_a_notch_fills_the_monitor_only_where_there_can_be_one() {
        let macbook = [1512.0, 982.0];
        let below_notch = [1512.0, 945.0];
        assert!(fills_below(0.05, below_notch, macbook));
        assert!(!fills_below(0.0, below_notch, macbook));
        assert!(fills_below(0.0, macbook, macbook));
        assert!(!fills_below(0.05, [1024.0, 576.0], macbook));
        assert!(!fills_below(0.05, [1512.0, 870.0], macbook));
    }

    #[test]
    fn a_monitor_is_named_only_if_the_window_can_be_on_no_other() {
        let laptop = Monitor {
            refresh_hz: Some(59.95),
            monitor_width_mm: Some(302),
            monitor_height_mm: Some(189),
            monitor_width_px: Some(1920),
            monitor_height_px: Some(1200),
        };
        let projector = Monitor {
            refresh_hz: Some(120.0),
            monitor_width_px: Some(1920),
            monitor_height_px: Some(1080),
            ..Monitor::default()
        };
        let both = [LAPTOP, PROJECTOR];
        assert_eq!(showing([1919.5, 1200.0], &both), laptop);
        assert_eq!(showing([1920.0, 1080.0], &both), projector);
        assert_eq!(showing([1024.0, 576.0], &[LAPTOP]), laptop);
        assert_eq!(showing([1024.0, 576.0], &both), Monitor::default());
        assert_eq!(showing([1024.0, 576.0], &[]), Monitor::default());
    }
}
