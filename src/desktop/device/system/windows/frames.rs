//! Asks the Desktop Window Manager when a frame reaches the screen.

use std::ptr::null_mut;
use std::time::{Duration, Instant};

use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmFlush, DwmGetCompositionTimingInfo};
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};

use crate::desktop::device::system::{SystemResult, frames};

/// Waits until the manager has composed the window's latest frame, and then for the refresh that
/// shows what it has composed. Returns the time of that refresh.
pub fn refresh_that_shows_frame(until: Instant) -> SystemResult<Instant> {
    let mut timing = DWM_TIMING_INFO {
        cbSize: size_of::<DWM_TIMING_INFO>() as u32,
        ..DWM_TIMING_INFO::default()
    };
    let mut counter = 0;
    let mut ticks_a_second = 0;
    // SAFETY: each call only fills in its argument, and Windows requires the window to be null.
    let has_succeeded = unsafe {
        DwmFlush() >= 0
            && DwmGetCompositionTimingInfo(null_mut(), &raw mut timing) >= 0
            && QueryPerformanceFrequency(&raw mut ticks_a_second) != 0
            && QueryPerformanceCounter(&raw mut counter) != 0
    };
    let now = Instant::now();
    if !has_succeeded || timing.qpcVBlank == 0 {
        return Err("the desktop is not being composed".into());
    }
    let period = timing.qpcRefreshPeriod as i64;
    let ticks = frames::ticks_to_next_refresh(counter, timing.qpcVBlank as i64, period);
    let ticks = ticks.ok_or("the display has no refresh rate")?;
    let wait = Duration::try_from_secs_f64(ticks as f64 / ticks_a_second as f64)?;
    if now + wait > until {
        return Err("the next refresh is too far off".into());
    }
    std::thread::sleep(wait);
    Ok(now + wait)
}
