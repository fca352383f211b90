//! X11, on connections of the program's own.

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

use super::{KeyPresser, ListedMonitor, Listener, Outcome, System};
use crate::engine::session::event::DisplayServer;

/// Shorter than any desktop's time to blank.
const IDLE_RESET_INTERVAL: Duration = Duration::from_secs(20);

/// The right arrow key, whatever the layout.
const RIGHT_ARROW: u8 = 114;

/// Whether the server that `DISPLAY` names answers.
pub fn check_connection() -> Outcome<()> {
    X11::open().map(drop)
}

/// A connection to the X server.
pub struct X11 {
    connection: RustConnection,
    root: Window,
}

impl X11 {
    pub fn open() -> Outcome<X11> {
        let (connection, screen) = RustConnection::connect(None)?;
        let root = connection.setup().roots[screen].root;
        Ok(X11 { connection, root })
    }

    /// `None` for an output that shows nothing.
    fn monitor(
        &self,
        output: randr::Output,
        modes: &[randr::ModeInfo],
    ) -> Outcome<Option<ListedMonitor>> {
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

    fn press_and_release(&self, key: u8) -> Outcome<()> {
        for kind in [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT] {
            let now = x11rb::CURRENT_TIME;
            self.connection
                .xtest_fake_input(kind, key, now, self.root, 0, 0, 0)?;
        }
        Ok(self.connection.flush()?)
    }

    fn reset_idle_time(&self) -> Outcome<()> {
        let request = self.connection.force_screen_saver(ScreenSaver::RESET)?;
        Ok(request.check()?)
    }
}

impl System for X11 {
    fn name(&self) -> DisplayServer {
        DisplayServer::X11
    }

    fn listener(&self) -> Outcome<Listener> {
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

    fn monitors(&self) -> Outcome<Vec<ListedMonitor>> {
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

    /// The server's own saver is suspended for as long as the connection lasts. A desktop's goes by
    /// the idle time, which is reset again and again.
    fn keep_awake(&self) -> Outcome<Box<dyn Any>> {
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

    fn key_presser(&self) -> Outcome<KeyPresser> {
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
