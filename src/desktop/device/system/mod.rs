//! What a session needs of the system and the toolkit does not give: the times of input, a display
//! that stays awake, and the facts of the monitor.
//!
//! Each system has a module that implements [`System`]. No `unsafe` is allowed outside them.

mod awake;
#[cfg(target_os = "macos")]
mod macos;
mod monitor;
#[cfg(target_os = "linux")]
mod tick;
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
use monitor::ListedMonitor;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle};
#[cfg(target_os = "linux")]
pub use wayland::check_connection as check_wayland;
#[cfg(windows)]
pub use windows::console;
#[cfg(target_os = "linux")]
pub use x11::check_connection as check_x11;

use super::Stamper;
use crate::engine::session::event::{Computer, DisplayServer};

/// The toolkit's connection to the display, and its window. Each lives as long as it is held.
#[derive(Clone)]
pub struct Handles {
    pub display: Arc<dyn HasDisplayHandle + Send + Sync>,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Wayland needs it")
    )]
    pub window: Arc<dyn HasWindowHandle + Send + Sync>,
}

/// Presses and releases the right arrow key, as a keyboard would.
pub type KeyPresser = Box<dyn FnMut() -> Outcome<()> + Send>;

/// All that is asked of a system here can be done without, so nobody looks into a failure.
type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// The work of a thread that queues the time of every input, for as long as it can.
type Listener = Box<dyn FnOnce(&Stamper) -> Outcome<()> + Send>;

/// A display server.
trait System {
    fn name(&self) -> DisplayServer;

    fn listener(&self) -> Outcome<Listener>;

    fn monitors(&self) -> Outcome<Vec<ListedMonitor>>;

    /// Keeps the display on until the result is dropped, where [`Awake`]'s own way may not.
    fn keep_awake(&self) -> Outcome<Box<dyn Any>> {
        Err("there is no other way".into())
    }

    fn key_presser(&self) -> Outcome<KeyPresser> {
        Err("a program cannot press keys here".into())
    }

    /// Waits until the server has taken the latest frame, where presenting it does not.
    fn wait_for_server(&self) {}
}

/// The system that the window is on.
pub struct Desktop {
    system: Box<dyn System>,
    /// As of the start of the session, because asking takes time.
    monitors: Vec<ListedMonitor>,
}

impl Desktop {
    /// Starts the thread that gives `stamper` its times. Where there can be none, the window's own
    /// times stand. `None` on a system that is not known.
    pub fn open(handles: Handles, stamper: &Stamper) -> Option<Desktop> {
        let system = system_of(handles).ok()?;
        if let Ok(listener) = system.listener() {
            start_listening(listener, stamper.clone());
        }
        let monitors = vec![];
        Some(Desktop { system, monitors })
    }

    /// Looks at the monitors, and keeps the display on until the result is dropped.
    pub fn begin_session(&mut self) -> Awake {
        self.monitors = self.system.monitors().unwrap_or_default();
        Awake::start(self.system.keep_awake().ok())
    }

    /// `window` is its width and height in the monitor's own pixels.
    pub fn computer(&self, window: [f32; 2]) -> Computer {
        Computer {
            system: sysinfo::System::long_os_version(),
            display_server: Some(self.system.name()),
            monitor: monitor::showing(window, &self.monitors),
        }
    }

    /// Returns once the display server has taken the latest frame, or has gone.
    pub fn wait_for_server(&self) {
        self.system.wait_for_server();
    }

    /// `None` where the system lets no program press keys.
    pub fn key_presser(&self) -> Option<KeyPresser> {
        self.system.key_presser().ok()
    }
}

fn system_of(handles: Handles) -> Outcome<Box<dyn System>> {
    let display = handles.display.display_handle();
    Ok(match display.map_err(|cause| cause.to_string())?.as_raw() {
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_) => Box::new(x11::X11::open()?),
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Wayland(_) => Box::new(wayland::Wayland::open(handles)?),
        #[cfg(windows)]
        RawDisplayHandle::Windows(_) => Box::new(windows::Windows),
        #[cfg(target_os = "macos")]
        RawDisplayHandle::AppKit(_) => Box::new(macos::MacOs::open()),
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
