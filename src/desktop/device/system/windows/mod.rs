//! Support for Windows.

#![expect(unsafe_code, reason = "Windows' own functions are written in C")]

pub mod console;
mod frames;
mod stamps;

use std::io;

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    INPUT, INPUT_0, INPUT_KEYBOARD, KEYBDINPUT, KEYEVENTF_EXTENDEDKEY, KEYEVENTF_KEYUP, SendInput,
    VK_RIGHT,
};

use super::{FrameReport, KeyPresser, ListedMonitor, Listener, System, SystemResult, monitor};
use crate::engine::session::event::{DisplayServer, OnsetSource};

/// The position of the right arrow key, among the extended keys.
const RIGHT_ARROW_SCAN_CODE: u16 = 0x4D;

/// The window system of Windows, which needs no connection.
pub struct Windows;

impl System for Windows {
    fn name(&self) -> DisplayServer {
        DisplayServer::Windows
    }

    fn listener(&self) -> SystemResult<Listener> {
        Ok(Box::new(stamps::listen))
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>> {
        monitor::list()
    }

    fn key_presser(&self) -> SystemResult<KeyPresser> {
        Ok(Box::new(press_right_arrow))
    }

    fn report_next_frame(&self) -> SystemResult<FrameReport> {
        Ok(FrameReport {
            source: OnsetSource::WindowsDwm,
            wait: Box::new(frames::refresh_that_shows_frame),
        })
    }
}

fn press_right_arrow() -> SystemResult<()> {
    let press_and_release = [0, KEYEVENTF_KEYUP].map(|direction| INPUT {
        r#type: INPUT_KEYBOARD,
        Anonymous: INPUT_0 {
            ki: KEYBDINPUT {
                wVk: VK_RIGHT,
                wScan: RIGHT_ARROW_SCAN_CODE,
                dwFlags: direction | KEYEVENTF_EXTENDEDKEY,
                ..KEYBDINPUT::default()
            },
        },
    });
    let count = press_and_release.len() as u32;
    // SAFETY: the count and the size are those of the array.
    let sent = unsafe { SendInput(count, press_and_release.as_ptr(), size_of::<INPUT>() as i32) };
    if sent != count {
        return Err(io::Error::last_os_error().into());
    }
    Ok(())
}
