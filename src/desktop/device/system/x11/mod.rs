//! Support for X11. It opens connections of its own to the X server, apart from iced's.

mod frames;
mod stamps;

use std::any::Any;
use std::rc::Rc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use frames::Frames;
use raw_window_handle::RawWindowHandle;
use x11rb::connection::Connection;
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{self, ConnectionExt as _, ScreenSaver, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use super::{FrameReport, Handles, KeyPresser, ListedMonitor, Listener, System, SystemResult};
use crate::desktop::device::Stamper;
use crate::engine::session::event::{DisplayServer, OnsetSource};

/// How often the idle time is reset. It is shorter than any desktop waits before it blanks the
/// display.
const IDLE_RESET_INTERVAL: Duration = Duration::from_secs(20);

/// The key code of the right arrow key, which is the same in every keyboard layout.
const RIGHT_ARROW: u8 = 114;

/// Checks that the X server named by `DISPLAY` answers.
pub fn check_connection() -> SystemResult<()> {
    Server::open().map(drop)
}

/// The X server that the program's window is on.
pub struct X11 {
    server: Server,
    frames: Rc<Frames>,
}

impl X11 {
    pub fn of_window(handles: &Handles) -> SystemResult<X11> {
        let window = match handles.window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => handle.window as Window,
            Ok(RawWindowHandle::Xcb(handle)) => handle.window.get(),
            _ => return Err("the window is not on X11".into()),
        };
        Ok(X11 {
            server: Server::open()?,
            frames: Rc::new(Frames::watch(window)?),
        })
    }
}

/// A connection to the X server.
struct Server {
    connection: RustConnection,
    root: Window,
}

impl Server {
    fn open() -> SystemResult<Server> {
        let (connection, screen) = RustConnection::connect(None)?;
        let root = connection.setup().roots[screen].root;
        Ok(Server { connection, root })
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
        listener_of(stamps::listen)
    }

    /// Movements have a connection of their own, so that a press never waits behind one.
    fn movement_listener(&self) -> SystemResult<Listener> {
        listener_of(stamps::listen_to_movements)
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>> {
        let Server { connection, root } = &self.server;
        let request = connection.randr_get_screen_resources_current(*root);
        let screen = request?.reply()?;
        let mut monitors = Vec::new();
        for &output in &screen.outputs {
            monitors.extend(self.server.monitor(output, &screen.modes)?);
        }
        Ok(monitors)
    }

    /// Suspends the X server's screen saver for as long as a new connection lasts. A desktop
    /// environment's own screen saver goes by the idle time, so a thread also resets that time
    /// regularly.
    fn keep_awake(&self) -> SystemResult<Box<dyn Any>> {
        let own = Server::open()?;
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
        let own = Server::open()?;
        own.connection.xtest_get_version(2, 2)?.reply()?;
        Ok(Box::new(move || own.press_and_release(RIGHT_ARROW)))
    }

    fn report_next_frame(&self) -> SystemResult<FrameReport> {
        if !is_local() || !self.frames.has_present() {
            return Err("this server gives no times on this computer's clock".into());
        }
        let frames = self.frames.clone();
        Ok(FrameReport {
            source: OnsetSource::X11Present,
            wait: Box::new(move |until| frames.next_refresh(until)),
        })
    }

    fn may_have_lost_pixels(&self) -> bool {
        self.frames.take_exposure().unwrap_or(true)
    }
}

fn listener_of(
    listen: fn(&RustConnection, Window, &Stamper) -> SystemResult<()>,
) -> SystemResult<Listener> {
    if !is_local() {
        return Err("the times of a remote display would hold the network's delay".into());
    }
    let Server { connection, root } = Server::open()?;
    stamps::check_version(&connection)?;
    Ok(Box::new(move |stamper| listen(&connection, root, stamper)))
}

fn is_local() -> bool {
    std::env::var("DISPLAY").is_ok_and(|display| display.starts_with(':'))
}

fn refresh_hz(mode: &randr::ModeInfo) -> f64 {
    let dots_in_a_frame = u32::from(mode.htotal) * u32::from(mode.vtotal);
    if dots_in_a_frame == 0 {
        return 0.0;
    }
    f64::from(mode.dot_clock) / f64::from(dots_in_a_frame)
}
