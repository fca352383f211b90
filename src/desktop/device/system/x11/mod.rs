//! Support for X11. It opens connections of its own to the X server, apart from iced's.

mod stamps;

use std::any::Any;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{self, ConnectionExt as _, ScreenSaver, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use super::{KeyPresser, ListedMonitor, Listener, System, SystemResult};
use crate::engine::session::event::DisplayServer;

/// How often the idle time is reset. It is shorter than any desktop waits before it blanks the
/// display.
const IDLE_RESET_INTERVAL: Duration = Duration::from_secs(20);

/// The key code of the right arrow key, which is the same in every keyboard layout.
const RIGHT_ARROW: u8 = 114;

/// Checks that the X server named by `DISPLAY` answers.
pub fn check_connection() -> SystemResult<()> {
    X11::open().map(drop)
}

/// A connection to the X server.
pub struct X11 {
    connection: RustConnection,
    root: Window,
}

impl X11 {
    pub fn open() -> SystemResult<X11> {
        let (connection, screen) = RustConnection::connect(None)?;
        let root = connection.setup().roots[screen].root;
        Ok(X11 { connection, root })
    }

    /// Describes the monitor on a RandR output. Returns `None` if the output is not in use.
    fn monitor(
        &self,
        output: randr::Output,
        modes: &[randr::ModeInfo],
    ) -> SystemResult<Option<ListedMonitor>> {
        let server = &self.connection;
        let now = x11rb::CURRENT_TIME;
        let output = server.randr_get_output_info(output, now)?.reply()?;
        if output.crtc == x11rb::NONE {
            return Ok(None);
        }
        let picture = server.randr_get_crtc_info(output.crtc, now)?.reply()?;
        let mode = modes.iter().find(|mode| mode.id == picture.mode);
        Ok(Some(ListedMonitor {
            pixels: [picture.width.into(), picture.height.into()],
            millimetres: [output.mm_width, output.mm_height],
            refresh_hz: mode.map_or(0.0, refresh_hz),
        }))
    }

    fn press_and_release(&self, key: u8) -> SystemResult<()> {
        for kind in [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT] {
            let now = x11rb::CURRENT_TIME;
            self.connection
                .xtest_fake_input(kind, key, now, self.root, 0, 0, 0)?;
        }
        Ok(self.connection.flush()?)
    }

    fn reset_idle_time(&self) -> SystemResult<()> {
        let request = self.connection.force_screen_saver(ScreenSaver::RESET)?;
        Ok(request.check()?)
    }
}

impl System for X11 {
    fn name(&self) -> DisplayServer {
        DisplayServer::X11
    }

    fn listener(&self) -> SystemResult<Listener> {
        let is_local = std::env::var("DISPLAY").is_ok_and(|display| display.starts_with(':'));
        if !is_local {
            return Err("the times of a remote display would hold the network's delay".into());
        }
        let X11 { connection, root } = X11::open()?;
        stamps::check_version(&connection)?;
        Ok(Box::new(move |stamper| {
            stamps::listen(&connection, root, stamper)
        }))
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>> {
        let request = self
            .connection
            .randr_get_screen_resources_current(self.root);
        let screen = request?.reply()?;
        let mut monitors = Vec::new();
        for &output in &screen.outputs {
            monitors.extend(self.monitor(output, &screen.modes)?);
        }
        Ok(monitors)
    }

    /// Suspends the X server's screen saver for as long as a new connection lasts. A desktop
    /// environment's own screen saver goes by the idle time, so a thread also resets that time
    /// regularly.
    fn keep_awake(&self) -> SystemResult<Box<dyn Any>> {
        let own = X11::open()?;
        own.connection.screensaver_suspend(1)?.check()?;
        let (release, released) = channel::<()>();
        std::thread::spawn(move || {
            while own.reset_idle_time().is_ok()
                && released.recv_timeout(IDLE_RESET_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
            }
        });
        Ok(Box::new(release))
    }

    fn key_presser(&self) -> SystemResult<KeyPresser> {
        let own = X11::open()?;
        own.connection.xtest_get_version(2, 2)?.reply()?;
        Ok(Box::new(move || own.press_and_release(RIGHT_ARROW)))
    }
}

fn refresh_hz(mode: &randr::ModeInfo) -> f64 {
    let dots_in_a_frame = u32::from(mode.htotal) * u32::from(mode.vtotal);
    if dots_in_a_frame == 0 {
        return 0.0;
    }
    f64::from(mode.dot_clock) / f64::from(dots_in_a_frame)
}
