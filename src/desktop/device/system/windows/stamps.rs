//! Times raw input on Windows, through a window that is never shown.
//!
//! A process has only one raw-input window for each class of device. This module must therefore
//! start after the toolkit has registered its own window, whose raw input iced does not use.

use std::collections::HashSet;
use std::io;
use std::ptr::{null, null_mut};
use std::time::Instant;

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::UI::Input::{
    GetRawInputData, HRAWINPUT, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RID_INPUT,
    RIM_TYPEKEYBOARD, RIM_TYPEMOUSE, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DispatchMessageW, GetMessageW, HWND_MESSAGE, MSG, RI_KEY_BREAK, WM_INPUT,
};
use windows_sys::w;

use crate::desktop::device::system::SystemResult;
use crate::desktop::device::{InputKind, Moment, Stamper};
use crate::engine::session::event::StampSource;

/// The USB page and usages of a mouse and a keyboard.
const GENERIC_DESKTOP: u16 = 1;
const MOUSE_AND_KEYBOARD: [u16; 2] = [2, 6];

/// Each of a mouse's buttons has two flags: one for a press, and the next for a release.
const MOUSE_BUTTONS: u16 = 5;

/// The key code that a keyboard sends as an extra part of some other key's report.
const NO_KEY: u16 = 0xFF;

/// A message that is older than this on arrival was delayed. Windows stamps messages in steps of 16
/// ms, which is too coarse for timing input but fine enough to show such a delay.
const HELD_UP_MS: u32 = 40;

/// What a mouse or a keyboard has reported.
enum RawInput {
    Mouse { button_flags: u16 },
    Key { position: u16, is_down: bool },
}

/// Queues the time of every press, release and key.
pub fn listen(stamper: &Stamper) -> SystemResult<()> {
    register(create_hidden_window()?)?;
    // The keys that are down are tracked only to tell a key that auto-repeats from a new press.
    let mut keys_down = HashSet::new();
    loop {
        let message = next_message()?;
        let received = Instant::now();
        if let Some(raw) = raw_input_of(&message) {
            for kind in inputs_of(&raw, &mut keys_down) {
                stamper.push(kind, moment(&message, received));
            }
        }
        // SAFETY: the message is as it was received. This frees its input.
        unsafe { DispatchMessageW(&raw const message) };
    }
}

fn inputs_of(raw: &RawInput, keys_down: &mut HashSet<u16>) -> Vec<InputKind> {
    let mut inputs = Vec::new();
    match *raw {
        RawInput::Mouse { button_flags } => {
            for button in 0..MOUSE_BUTTONS {
                let own_flags = button_flags >> (2 * button);
                inputs.extend((own_flags & 0b01 != 0).then_some(InputKind::Press));
                inputs.extend((own_flags & 0b10 != 0).then_some(InputKind::Release));
            }
        }
        RawInput::Key { position, is_down } => {
            if !is_down {
                keys_down.remove(&position);
            } else if keys_down.insert(position) {
                inputs.push(InputKind::Key);
            }
        }
    }
    inputs
}

fn moment(message: &MSG, received: Instant) -> Moment {
    // SAFETY: it only reads a clock.
    let age_ms = unsafe { GetTickCount() }.wrapping_sub(message.time);
    if age_ms > HELD_UP_MS {
        return Moment::in_window(received);
    }
    Moment::new(received, StampSource::Windows)
}

/// Creates a window that only receives messages. It lasts as long as the calling thread.
fn create_hidden_window() -> io::Result<HWND> {
    // SAFETY: the class is one of Windows' own, and every pointer but its name may be null.
    let window = unsafe {
        CreateWindowExW(
            0, // extended style
            w!("Message"),
            null(), // title
            0,      // style
            0,      // x
            0,      // y
            0,      // width
            0,      // height
            HWND_MESSAGE,
            null_mut(), // menu
            null_mut(), // module
            null(),     // data
        )
    };
    if window.is_null() {
        return Err(io::Error::last_os_error());
    }
    Ok(window)
}

fn register(window: HWND) -> io::Result<()> {
    let devices = MOUSE_AND_KEYBOARD.map(|usage| RAWINPUTDEVICE {
        usUsagePage: GENERIC_DESKTOP,
        usUsage: usage,
        // With no flag, input comes only while one of this program's windows has the focus. Asking
        // for other programs' input is what a keylogger does, and security software ends programs
        // that do so.
        dwFlags: 0,
        hwndTarget: window,
    });
    let size = size_of::<RAWINPUTDEVICE>() as u32;
    // SAFETY: the count and the size are those of the array.
    match unsafe { RegisterRawInputDevices(devices.as_ptr(), devices.len() as u32, size) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn next_message() -> io::Result<MSG> {
    let mut message = MSG::default();
    // SAFETY: it writes one message, and a null window means any of this thread's.
    match unsafe { GetMessageW(&raw mut message, null_mut(), 0, 0) } {
        1.. => Ok(message),
        _ => Err(io::Error::last_os_error()),
    }
}

fn raw_input_of(message: &MSG) -> Option<RawInput> {
    if message.message != WM_INPUT {
        return None;
    }
    let mut input = RAWINPUT::default();
    let mut size = size_of::<RAWINPUT>() as u32;
    // SAFETY: the message holds a handle until it is dispatched, and `size` is the room in `input`.
    let copied = unsafe {
        GetRawInputData(
            message.lParam as HRAWINPUT,
            RID_INPUT,
            (&raw mut input).cast(),
            &raw mut size,
            size_of::<RAWINPUTHEADER>() as u32,
        )
    };
    if copied == u32::MAX {
        return None;
    }
    match input.header.dwType {
        RIM_TYPEMOUSE => {
            // SAFETY: the header says that the data is a mouse's.
            let button_flags = unsafe { input.data.mouse.Anonymous.Anonymous.usButtonFlags };
            Some(RawInput::Mouse { button_flags })
        }
        RIM_TYPEKEYBOARD => {
            // SAFETY: the header says that the data is a keyboard's.
            let key = unsafe { input.data.keyboard };
            let is_up = RI_KEY_BREAK as u16;
            // The other flags tell keys with one code apart, such as the two Enter keys.
            let prefix = key.Flags & !is_up;
            (key.VKey != NO_KEY).then_some(RawInput::Key {
                position: prefix << 8 | key.MakeCode,
                is_down: key.Flags & is_up == 0,
            })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::UI::Input::GetRegisteredRawInputDevices;
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        RI_MOUSE_LEFT_BUTTON_UP, RI_MOUSE_RIGHT_BUTTON_DOWN, RI_MOUSE_WHEEL,
    };

    use super::*;

    #[test]
    fn no_input_that_is_meant_for_another_program_is_asked_for() {
        register(create_hidden_window().unwrap()).unwrap();
        let mut devices = [RAWINPUTDEVICE::default(); 4];
        let mut room = devices.len() as u32;
        let size = size_of::<RAWINPUTDEVICE>() as u32;
        // SAFETY: the room and the size are those of the array.
        let count =
            unsafe { GetRegisteredRawInputDevices(devices.as_mut_ptr(), &raw mut room, size) };
        let registered = devices[..count as usize].iter();
        let flags = Vec::from_iter(registered.map(|device| (device.usUsage, device.dwFlags)));
        assert_eq!(flags, [(2, 0), (6, 0)]);
    }

    #[test]
    fn each_button_counts_and_the_wheel_does_not() {
        let flags = RI_MOUSE_LEFT_BUTTON_UP | RI_MOUSE_RIGHT_BUTTON_DOWN | RI_MOUSE_WHEEL;
        let button_flags = flags as u16;
        let inputs = inputs_of(&RawInput::Mouse { button_flags }, &mut HashSet::new());
        assert_eq!(inputs, [InputKind::Release, InputKind::Press]);
    }

    #[test]
    fn a_key_that_is_held_down_counts_once() {
        let mut keys_down = HashSet::new();
        let raw_inputs = [(2, true), (2, true), (3, true), (2, false), (2, true)];
        let counts = raw_inputs.map(|(position, is_down)| {
            inputs_of(&RawInput::Key { position, is_down }, &mut keys_down).len()
        });
        assert_eq!(counts, [1, 0, 1, 0, 1]);
    }
}
