//! What a session needs from the operating system that iced does not provide: accurate times of
//! input and frames, a display that stays awake, and a description of the monitor.
//!
//! Each window system has a module that implements [`System`]. No `unsafe` code is allowed outside
//! those modules.

mod awake;
mod frames;
#[cfg(target_os = "macos")]
mod macos;
mod monitor;
#[cfg(target_os = "linux")]
mod tick;
#[cfg(any(target_os = "macos", test))]
mod uptime;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::any::Any;
use std::error::Error;
use std::sync::Arc;

pub use awake::Awake;
pub use frames::FrameReport;
use monitor::ListedMonitor;
pub use monitor::fills;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle};
#[cfg(target_os = "linux")]
pub use wayland::check_connection as check_wayland;
#[cfg(windows)]
pub use windows::console;
#[cfg(target_os = "linux")]
pub use x11::check_connection as check_x11;

use super::Stamper;
use crate::engine::session::event::{Computer, DisplayServer};

/// iced's connection to the display server, and its window. Both stay alive for as long as these
/// handles are held.
#[derive(Clone)]
pub struct Handles {
    pub display: Arc<dyn HasDisplayHandle + Send + Sync>,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Linux needs it")
    )]
    pub window: Arc<dyn HasWindowHandle + Send + Sync>,
}

/// Presses and releases the right arrow key, as a keyboard would.
pub type KeyPresser = Box<dyn FnMut() -> SystemResult<()> + Send>;

/// The result of a request to the window system. A session can do without any of these requests, so
/// callers never inspect the error.
type SystemResult<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// The function that the timing thread runs. It queues the time of every input until it fails.
type Listener = Box<dyn FnOnce(&Stamper) -> SystemResult<()> + Send>;

/// The operations that each window system implements: X11, Wayland, Windows and macOS.
trait System {
    fn name(&self) -> DisplayServer;

    fn listener(&self) -> SystemResult<Listener>;

    /// A second thread's function, on a system whose `listener` does not time the pointer's movements.
    fn movement_listener(&self) -> SystemResult<Listener> {
        Err("there is none".into())
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>>;

    /// Keeps the display on until the result is dropped. Only systems on which [`Awake`]'s own
    /// method may not work implement this.
    fn keep_awake(&self) -> SystemResult<Box<dyn Any>> {
        Err("there is no other way".into())
    }

    fn key_presser(&self) -> SystemResult<KeyPresser> {
        Err("a program cannot press keys here".into())
    }

    /// Waits until the display server has taken the latest frame. Only systems on which presenting
    /// a frame does not already wait implement this.
    fn wait_for_server(&self) {}

    /// Asks to be told when the frame that is about to be handed over reaches the screen.
    fn report_next_frame(&self) -> SystemResult<FrameReport> {
        Err("frames are not reported here".into())
    }

    /// Whether the display server may have lost some of the window's pixels since the last call, as
    /// it can while the window is covered.
    fn may_have_lost_pixels(&self) -> bool {
        true
    }
}

/// The window system that the program's window is on.
pub struct WindowSystem {
    system: Box<dyn System>,
    /// The monitors as they were at the start of the session. Listing them is too slow to repeat
    /// during a session.
    monitors: Vec<ListedMonitor>,
    is_timing_movements: bool,
}

impl WindowSystem {
    /// Connects to the window system, and starts the thread that gives `stamper` the times of
    /// input. Where no such thread is possible, the window's own times are used. Returns `None` on
    /// an unknown window system.
    pub fn open(handles: Handles, stamper: &Stamper) -> Option<WindowSystem> {
        let system = system_of(handles, stamper).ok()?;
        if let Ok(listener) = system.listener() {
            start_listening(listener, stamper.clone());
        }
        Some(WindowSystem {
            system,
            monitors: vec![],
            is_timing_movements: false,
        })
    }

    /// Starts any thread that the times of the pointer's movements need, unless it is running.
    pub fn time_movements(&mut self, stamper: &Stamper) {
        if !std::mem::replace(&mut self.is_timing_movements, true)
            && let Ok(listener) = self.system.movement_listener()
        {
            let stamper = stamper.clone();
            // If the thread fails, the window's own times take over.
            std::thread::spawn(move || listener(&stamper));
        }
    }

    /// Looks at the monitors, and keeps the display on until the result is dropped.
    pub fn begin_session(&mut self) -> Awake {
        self.monitors = self.system.monitors().unwrap_or_default();
        Awake::start(self.system.keep_awake().ok())
    }

    /// Describes the computer for the log. `window` is the window's width and height in physical
    /// pixels.
    pub fn computer(&self, window: [f32; 2]) -> Computer {
        Computer {
            browser: None,
            system: sysinfo::System::long_os_version(),
            display_server: Some(self.system.name()),
            monitor: monitor::showing(window, &self.monitors),
        }
    }

    /// Returns once the display server has taken the latest frame, or has gone.
    pub fn wait_for_server(&self) {
        self.system.wait_for_server();
    }

    /// Asks to be told when the frame that is about to be handed over reaches the screen. Returns
    /// `None` if the system cannot tell. A virtual screen, which has no refresh rate, would only make
    /// up a time.
    pub fn report_next_frame(&self) -> Option<FrameReport> {
        self.monitors
            .iter()
            .find(|listed| listed.refresh_hz > 0.0)?;
        self.system.report_next_frame().ok()
    }

    pub fn may_have_lost_pixels(&self) -> bool {
        self.system.may_have_lost_pixels()
    }

    /// Returns a function that presses a key, or `None` if the system does not let programs press
    /// keys.
    pub fn key_presser(&self) -> Option<KeyPresser> {
        self.system.key_presser().ok()
    }
}

#[cfg_attr(
    not(target_os = "macos"),
    expect(unused_variables, reason = "only macOS times input without a thread")
)]
fn system_of(handles: Handles, stamper: &Stamper) -> SystemResult<Box<dyn System>> {
    let display = handles.display.display_handle();
    Ok(match display.map_err(|cause| cause.to_string())?.as_raw() {
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_) => {
            Box::new(x11::X11::of_window(&handles)?)
        }
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Wayland(_) => Box::new(wayland::Wayland::open(handles)?),
        #[cfg(windows)]
        RawDisplayHandle::Windows(_) => Box::new(windows::Windows),
        #[cfg(target_os = "macos")]
        RawDisplayHandle::AppKit(_) => Box::new(macos::MacOs::open(stamper)),
        _ => return Err("this display server is not known".into()),
    })
}

fn start_listening(listener: Listener, stamper: Stamper) {
    stamper.set_fed(true);
    std::thread::spawn(move || {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "Linux allows it only to some users, and times are nearly as good without"
        )]
        let _ = thread_priority::ThreadPriority::Max.set_for_current();
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the window's own times take over, and the log names each time's source"
        )]
        let _ = listener(&stamper);
        stamper.set_fed(false);
    });
}
